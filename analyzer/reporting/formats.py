"""A page as one HTML file, or as Markdown with its charts in a folder beside it."""

import base64
import re
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from analyzer import __version__, files
from analyzer.charts import Chart
from analyzer.charts.canvas import POINTS, WIDTH
from analyzer.errors import InputError
from analyzer.reporting.page import Page
from analyzer.text import printable

_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
# What can start markup anywhere, what starts a link or an emoji, and what starts a list or a rule at a line's head.
_MARKUP = re.compile(
    r"[\\`*\[\]|$~#@<>&]|(?<![^\W_])_|_(?![^\W_])|:(?=[^\s])|(?<=www)\.|^[-+=](?!\d)|(?<=\d)[.)](?= |$)"
)


def markdown_text(text: str) -> str:
    """Text that Markdown shows as it is."""
    line = " ".join(printable(text).split())

    def escaped(found: re.Match[str]) -> str:
        ends_a_sentence = found[0] in ".)" and not line[: found.start()].isdigit() and line[found.start() - 1] != "w"
        return found[0] if ends_a_sentence else _ENTITIES.get(found[0], "\\" + found[0])

    return _MARKUP.sub(escaped, line)


def _fence(text: str) -> str:
    """Longer than any run of backticks in the text, so that the text cannot end its own block."""
    return "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])


def _svg_address(chart: Chart) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(chart.image("svg")).decode()


def _rendered(template: str, page: Page, **more: object) -> str:
    environment = Environment(
        loader=PackageLoader("analyzer.reporting"),
        autoescape=template.endswith(".html"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "kind": lambda block: type(block).__name__,
        "text": markdown_text,
        "fence": _fence,
        "svg": _svg_address,
        "is_wide": lambda chart: chart.figure.get_figwidth() * POINTS > WIDTH + 1,
    }
    return printable(environment.get_template(template).render(page=page, version=__version__, **more))


def as_html(page: Page) -> str:
    return _rendered("page.html", page)


def write(page: Page, path: Path, overwrite: bool = False) -> None:
    """Nothing on disk changes until all of it is ready."""
    if files.ending_of(path, files.REPORT_ENDINGS) == "html":
        files.write_text(path, as_html(page), overwrite)
        return
    folder, seen, pictures, links = files.charts_beside(path), Counter[str](), {}, {}
    for section, chart in page.charts():
        seen[section.anchor] += 1
        name = f"{section.anchor}-{seen[section.anchor]}.png"
        pictures[folder / name], links[chart] = chart.image("png"), quote(f"{folder.name}/{name}")
    text = _rendered("page.md", page, links=links)
    with ExitStack() as stack:
        if not folder.is_dir():
            _make_folder(folder, stack)
        # The text goes last in and so first out: if an editor holds it open, no picture has been replaced yet.
        for file, content in (pictures | {path: text.encode()}).items():
            stack.enter_context(files.writing(file, overwrite)).write_bytes(content)


def _make_folder(folder: Path, stack: ExitStack) -> None:
    def remove_if_empty() -> None:
        with suppress(OSError):
            folder.rmdir()

    try:
        folder.mkdir()
    except OSError as error:
        raise InputError(f"{folder}: cannot be made for the charts ({error.strerror}). Choose another place.") from None
    stack.callback(remove_if_empty)
