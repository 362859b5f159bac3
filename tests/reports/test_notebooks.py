import re
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from analyzer import files
from analyzer.cli import lab

NOTEBOOKS = sorted(files.shipped("notebooks").glob("*.ipynb"))
each = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


@each
def test_it_runs_in_an_empty_folder_without_a_warning(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=900, resources={"metadata": {"path": tmp_path}}).execute()
    assert any("image/png" in output.get("data", {}) for output in outputs(notebook))
    assert not [output.text for output in outputs(notebook) if output.get("name") == "stderr"]
    assert not list(tmp_path.iterdir())


@each
def test_it_is_stored_ready_to_read_and_uses_only_public_names(path):
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert all(bool(cell.outputs) != ("workbench" in path.name) for cell in code)
    assert not any(re.search(r"from analyzer|import analyzer\.", cell.source) for cell in code)
    assert str(path.parents[1]) not in path.read_text(encoding="utf-8")


def test_lab_copies_the_notebooks_and_keeps_the_users_own(cli, tmp_path):
    (tmp_path / NOTEBOOKS[0].name).write_text("mine")
    assert "Copied 6 notebooks" in cli("lab", "--copy-only").out
    assert (tmp_path / NOTEBOOKS[0].name).read_text() == "mine"
    assert (tmp_path / NOTEBOOKS[-1].name).read_bytes() == NOTEBOOKS[-1].read_bytes()


def test_lab_starts_jupyter_in_that_folder(cli, tmp_path, monkeypatch):
    commands, start = [], subprocess.Popen

    def stand_in(command, cwd):
        commands.append(command)
        return start([sys.executable, "-c", "open('started', 'w')"], cwd=cwd)

    monkeypatch.setattr(subprocess, "Popen", stand_in)
    assert cli("lab", "new/folder").status == 0
    assert commands == [[sys.executable, "-m", "jupyterlab"]]
    assert (tmp_path / "new/folder/started").exists()


def test_lab_names_the_missing_extra(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(lab, "find_spec", lambda name: None)
    ran = cli("lab")
    assert (ran.status, "[lab]" in ran.err) == (2, True)
    assert not list(tmp_path.iterdir())
