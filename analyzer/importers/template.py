"""A sheet for the user to fill with ships."""

import csv
import io
from pathlib import Path
from typing import Any

from analyzer import files
from analyzer.loading.library import data_file


def write_template(path: Path, game: str, overwrite: bool) -> None:
    text = files.read_text(data_file(game, "template.csv"))
    ending = files.ending_of(path, ["csv", "xlsx"])
    with files.writing(path, overwrite) as draft:
        if ending == "csv":
            draft.write_text(text, encoding="utf-8-sig")  # the mark makes Excel save it as UTF-8 again
        else:
            _workbook(list(csv.reader(io.StringIO(text)))).save(draft)


def _workbook(rows: list[list[str]]) -> Any:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Ships", "B2"
    for row in rows:
        sheet.append([int(cell) if cell.lstrip("-").isdecimal() else cell or None for cell in row])
    for header, column in zip(sheet[1], zip(*rows, strict=True), strict=True):
        header.font = Font(bold=True)
        sheet.column_dimensions[header.coordinate[:-1]].width = max(map(len, column)) + 2
    return book
