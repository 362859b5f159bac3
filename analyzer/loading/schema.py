"""A JSON Schema for scenarios and libraries, from which editors give completion and checks."""

from typing import Any

from pydantic import create_model
from pydantic.json_schema import GenerateJsonSchema

from analyzer.loading.campaigns import CampaignTable
from analyzer.loading.tables import library_table


class _ForToml(GenerateJsonSchema):
    """TOML has no null, and titles made from keys say nothing."""

    ignored_warning_kinds = GenerateJsonSchema.ignored_warning_kinds | {"non-serializable-default"}

    def nullable_schema(self, schema: Any) -> Any:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> Any:
        found = super().default_schema(schema)
        if found.get("default") is None or isinstance(found["default"], dict):
            found.pop("default", None)
        return found


def json_schema(game: str) -> dict[str, Any]:
    file = create_model("File", __base__=library_table(game), campaign=(CampaignTable | None, None))
    schema = file.model_json_schema(schema_generator=_ForToml)
    tables = schema["$defs"]
    for name, table in tables.items():
        table.pop("description", None)  # a docstring, which is for programmers
        if name == "Entry":
            tables[name] = {"anyOf": table["anyOf"]}
    # A `use` may bring any key, so only a vehicle without one must be complete.
    needed = tables["Vehicle"].pop("required")
    schema["properties"]["vehicles"]["additionalProperties"] = {
        "allOf": [{"$ref": "#/$defs/Vehicle"}, {"anyOf": [{"required": needed}, {"required": ["use"]}]}]
    }
    for key, part in ("weapons", "Weapon"), ("crew", "Person"):
        tables[part].pop("required")
        parts = tables["Vehicle"]["properties"][key]
        parts["additionalProperties"] = {"anyOf": [parts["additionalProperties"], {"const": False}]}
    title = f"A {game} scenario or library for the Vehicle Balance Analyzer"
    schema.pop("required", None)
    return {"$schema": "http://json-schema.org/draft-07/schema#"} | schema | {"title": title}
