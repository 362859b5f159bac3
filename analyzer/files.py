"""Reading users' files, and writing ours so that nothing is lost."""

import io
import os
import re
import secrets
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from analyzer import limits
from analyzer.errors import InputError, listed, nearest

SMART_QUOTES = "“”„‘’«»"
MOST_SLIPS = 20
CHART_ENDINGS = "png", "svg", "pdf"
REPORT_ENDINGS = "html", "md"
FLEET_ENDINGS = ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".numbers", ".xml", ".zip"


def shipped(folder_name: str) -> Path:
    """The "examples" or the "notebooks" that come with the package. A checkout keeps them beside it."""
    package = Path(__file__).parent
    if (package / folder_name).is_dir():
        return package / folder_name
    return package.parent / {"examples": "scenarios"}.get(folder_name, folder_name)


def example_or_path(path: str | PathLike[str]) -> Path:
    """A bare name that is no file here may be that of an example, with or without its ending."""
    given = Path(path)
    if len(given.parts) != 1 or os.path.exists(given):  # noqa: PTH110 - Path.exists raises on an overlong name
        return given
    examples = sorted(shipped("examples").glob("*.*"), key=lambda file: file.suffix != ".toml")
    return next((file for file in examples if given.name.casefold() in (file.name, file.stem)), given)


def names_a_file(name: str) -> bool:
    """As opposed to a ship or a variant, which some commands take in the same place."""
    return name.lower().endswith(".toml") or os.path.exists(example_or_path(name))  # noqa: PTH110


def is_folder(path: str | PathLike[str]) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises on an overlong name


def holds_a_fleet(path: Path) -> bool:
    """Whether it is a spreadsheet, an archive or a folder, which only an importer can read."""
    return path.suffix.lower() in FLEET_ENDINGS or is_folder(path)


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        beside = [*path.parent.glob("*"), *(shipped("examples").glob("*.*") if len(path.parts) == 1 else ())]
        # By stem, since a shared ending would make any two short names seem alike.
        names = {file.stem: file.name for file in sorted(beside, key=lambda file: file.suffix == path.suffix)}
        close = nearest(path.stem, names)
        cure = f"Did you mean {path.with_name(names[close[0]])}?" if close else "Check its name and folder."
        raise InputError(f"{path}: there is no such file. {cure}") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Name a file that you can open.") from None


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    with reading(path) as file:
        content = file.read(limit + 1)
    if len(content) > limit:
        raise InputError(
            f"{path}: is larger than the limit of {limit // 10**6} MB. Split it, or check that it is the right file."
        )
    return content


def read_text(path: Path) -> str:
    content = read_bytes(path)
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        cure = 'as "CSV UTF-8", or as xlsx' if path.suffix.lower() == ".csv" else "with the encoding UTF-8"
        raise InputError(f"{path}, line {line}: is not UTF-8 text. Save it again {cure}.") from None


def parse_toml(text: str, name: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{name}: its brackets are nested too deeply. Remove the extra ones.") from None
    except ValueError as error:
        lines = text.split("\n")
        found = re.search(r" \(at line (\d+), column \d+\)", str(error))
        number = int(found[1]) if found else len(text.rstrip().split("\n"))
        reason = re.sub(r" \(at .*\)", "", str(error))[:200]
        line = lines[number - 1].strip()
        message = f"{name}, line {number}: this is not valid TOML. {_cure(line, reason)}\n    {line[:200]}"
        raise InputError(message + _later_slips(lines, number, name)) from None


def read_toml(path: Path, name: str) -> tuple[dict[str, Any], str]:
    """A scenario's or a campaign's table, and its text. `name` is what the user called the file."""
    if holds_a_fleet(path):
        raise InputError(
            f"{name}: is {'a folder' if is_folder(path) else 'not TOML'}. Name a scenario's .toml file. If it holds "
            "ships, rank them with `analyzer roster`, or make a scenario of some with `analyzer new --from`."
        )
    text = read_text(path)
    return parse_toml(text, name), text


def _later_slips(lines: list[str], after: int, name: str) -> str:
    """The parser stops at its first error, so the settings further down are each tried alone."""
    if any(mark in line for line in lines for mark in ('"""', "'''")):  # text that runs over lines may hold anything
        return ""
    found: list[str] = []
    for number, line in enumerate(lines[after:], after + 1):
        if len(found) < MOST_SLIPS and re.match(r"\s*[\w.-]+\s*=", line) and line.count("[") == line.count("]"):
            try:
                tomllib.loads(line)
            except (ValueError, RecursionError):
                found.append(f"\n{name}, line {number}: {_cure(line, 'Nor is this')}\n    {line.strip()[:200]}")
    return "".join(found)


def _cure(whole_line: str, reason: str) -> str:
    line = re.sub(r'"[^"]*"|#.*', '""', whole_line[:1000])  # anything may stand in quotes or in a comment
    if curly := [quote for quote in SMART_QUOTES if quote in line]:
        return (
            f'It has smart quotes ({" ".join(curly)}), as a word processor types them. Retype them as plain quotes (").'
        )
    if line.startswith("```"):
        return "It is the fence around a pasted example. Remove the lines of backticks."
    if "\\" in whole_line:
        return "A backslash has a special meaning in quotes. Write / between folders."
    if "−" in line or "–" in line:
        return "It has a typeset minus sign or dash. Retype it as a plain hyphen (-)."
    if "\xa0" in line:
        return "It has a non-breaking space, as pasted from a web page. Retype the spaces."
    if re.search(r"=\s*(True|False|TRUE|FALSE)\b", line):
        return "Write true and false in small letters."
    if re.search(r"=\s*\d+([, ]\d{3})+[\s\"]*$", line):
        return "Write the number without separators, as in 120000."
    if "twice" in reason or "overwrite" in reason:
        return "This key or table is given twice. Remove or rename one."
    if bare := re.search(r"=\s*\[?\s*(\d+[dD][\d+-]*|(?!true|false)[^\W\d][\w -]*)", line):
        return f'Text and dice need quotes, as in "{bare[1].strip()}".'
    return f"{reason}. Check its quotes, brackets and equals sign."


def ending_of(path: Path, known: Sequence[str]) -> str:
    """Which of these formats an output file's name asks for."""
    ending = path.suffix.lower().removeprefix(".")
    if ending not in known:
        raise InputError(f"{path}: its ending names no format for this. End it in {listed(f'.{e}' for e in known)}.")
    return ending


def check_free(path: Path, overwrite: bool) -> None:
    """Refuse an output file now, before any time goes into filling it."""
    try:
        is_taken_by_folder = path.is_dir()
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}). Choose another name.") from None
    if is_taken_by_folder:
        raise InputError(f"{path}: is a folder. Name a file to write.")
    if path.exists() and not overwrite:
        raise InputError(f"{path}: already exists. Choose another name, or add --force to replace it.")
    if not path.parent.is_dir():
        raise InputError(f"{path}: its folder does not exist. Create the folder, or choose another.")


def check_apart(output: Path, source: str | None) -> None:
    """Not even `--force` lets a command replace the file that it reads."""
    with suppress(OSError):
        if source and output.samefile(source):
            raise InputError(f"{output}: is the file to be read. Name another to write.")


def charts_beside(report: Path) -> Path:
    """The folder for a Markdown report's pictures."""
    return report.with_name(f"{report.stem}-charts")


def check_report(path: Path, overwrite: bool) -> None:
    is_markdown, folder = ending_of(path, REPORT_ENDINGS) == "md", charts_beside(path)
    check_free(path, overwrite)
    if is_markdown and not overwrite and any(folder.glob("*.png")):
        raise InputError(f"{folder}: already holds pictures. Choose another name, or add --force to replace them.")


@contextmanager
def writing(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """Gives a temporary file that takes the place of `path` only once it is whole."""
    check_free(path, overwrite)
    draft = path.with_name(f".{secrets.token_hex(4)}{path.suffix}")
    try:
        yield draft
        check_free(path, overwrite)
        draft.replace(path)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}). Close it, or choose another place.") from None
    finally:
        if draft.exists():
            draft.unlink()


def write_text(path: Path, text: str, overwrite: bool = False) -> None:
    with writing(path, overwrite) as draft:
        draft.write_text(text, encoding="utf-8")
