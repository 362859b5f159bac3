"""Paths and metrics as a reader who has never seen the tool would put them."""

from collections.abc import Iterable, Mapping
from typing import Any

from analyzer.studies.stats import word_for
from analyzer.studies.study import Measure, opening
from analyzer.text import counted

INTERVALS = "Whiskers: 95% intervals."
SHADING = "Shading: 95% intervals."


def stat_name(path: str) -> str:
    """`courier.crew.ria.mec` is "ria's MEC (courier)"."""

    match path.split("."):
        case ["options", *rest]:
            return " ".join(rest).replace("_", " ")
        case ["homebrew", _, name, *rest]:
            return f"{name}: {' '.join(rest).replace('_', ' ')}"
        case [vehicle, "crew", person, key]:
            return f"{person}'s {word_for(key)} ({vehicle})"
        case [vehicle, "weapons", weapon, key]:
            return f"{weapon} {key} ({vehicle})"
        case [vehicle, key]:
            return f"{vehicle}'s {word_for(key)}"
    return path


def plainly(sentence: str, paths: Iterable[str]) -> str:
    """With stats' names in place of these paths."""
    for path in sorted(set(paths), key=len, reverse=True):
        sentence = sentence.replace(f"{path} = ", f"{stat_name(path)} at ").replace(path, stat_name(path))
    return sentence


def measure_of(attrs: Mapping[str, Any]) -> Measure:
    is_ratio = attrs["metric"].startswith(("hit_rate.", "stopped."))
    return Measure(attrs["metric"], attrs["label"], "ratio" if is_ratio else "rate" if attrs["is_share"] else "mean")


def played(attrs: Mapping[str, Any], each: str = "each") -> str:
    against = f", averaged over {attrs['against']}" if attrs.get("against") else ""
    return f"{counted(attrs['duels'], 'duel')} {each}{against}"


def level_note(attrs: Mapping[str, Any]) -> str:
    return f"{opening(str(measure_of(attrs)))}; {played(attrs)}."


def change_note(attrs: Mapping[str, Any], what: str = "Change in") -> str:
    return f"{what} {measure_of(attrs)}; {played(attrs)}. {INTERVALS}"


def change_scale(attrs: Mapping[str, Any]) -> tuple[str, str]:
    """The unit of a change, and the name of its axis."""
    return ("points", "percentage points") if attrs["is_share"] else ("change", attrs["label"])
