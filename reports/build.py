"""Rebuild the finished reports, the README's chart and the notebooks' stored outputs: `make reports`."""

import base64
import io
import shutil
from pathlib import Path

import d6_study
import nbformat
from nbclient import NotebookClient
from PIL import Image

import analyzer
from analyzer.views import pages

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
# The workbench is live, so a stored output would show nothing.
LIVE = "7-workbench.ipynb"


def smaller(png):
    """With a palette, a chart looks the same at a third of the size."""
    content = io.BytesIO()
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(content, "png", optimize=True)
    return content.getvalue()


def build_reports():
    for folder in HERE.glob("*-charts"):
        shutil.rmtree(folder)
    pages.write(d6_study.page(), HERE / "d6-study.md", overwrite=True)
    for subject, name in (
        (analyzer.load("d6-courier"), "d6-courier.html"),
        (analyzer.load("genesys-starter"), "genesys-starter.html"),
        (analyzer.load_campaign("campaign-courier"), "campaign-courier.html"),
        (analyzer.load_fleet("fleet-genesys"), "fleet-genesys.html"),
    ):
        analyzer.report(subject, HERE / name, overwrite=True)
    for picture in HERE.glob("*-charts/*.png"):
        picture.write_bytes(smaller(picture.read_bytes()))


def build_readme_chart():
    fight = analyzer.duel("courier", "patrol-boat")
    grid = analyzer.sweep(fight, {"courier.defense": "10..19", "courier.armor": "0..7"})
    (ROOT / "docs" / "images" / "defense-and-armor.png").write_bytes(smaller(analyzer.chart(grid).image()))


def store_outputs(path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, resources={"metadata": {"path": path.parent}}).execute()
    notebook.metadata["language_info"] = {"name": "python"}
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        if png := output.get("data", {}).get("image/png"):
            output.data["image/png"] = base64.b64encode(smaller(base64.b64decode(png))).decode()
    nbformat.write(notebook, path)


if __name__ == "__main__":
    build_reports()
    build_readme_chart()
    for path in sorted((ROOT / "notebooks").glob("*.ipynb")):
        if path.name != LIVE:
            store_outputs(path)
