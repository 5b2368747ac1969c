"""The numbered examples run, and print what their last comment says."""

import runpy
from pathlib import Path

import pytest

EXAMPLES = sorted((Path(__file__).parents[1] / "examples").glob("[0-9]*.py"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_example(path, capsys):
    runpy.run_path(str(path), run_name="__main__")
    expected = path.read_text(encoding="utf-8").rpartition("# Prints: ")[2].strip()
    assert expected in capsys.readouterr().out
