"""The examples of the manual and of the docstrings."""

import doctest
import importlib
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet
import pytest

import sudoku_dlx

ROOT = Path(__file__).parents[2]
MANUAL = ROOT / "docs/python.md"


def blocks(page: Path, language: str) -> list[str]:
    found = re.findall(
        rf"^```{language}\n(.*?)^```$", page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    )
    assert found
    return found


def test_the_docstrings_are_true() -> None:
    found = pkgutil.iter_modules(sudoku_dlx.__path__, "sudoku_dlx.")
    modules = [sudoku_dlx, *(importlib.import_module(it.name) for it in found)]
    results = [doctest.testmod(module) for module in modules]
    assert sum(it.attempted for it in results) > 0
    assert sum(it.failed for it in results) == 0


@pytest.mark.parametrize(
    "page", [MANUAL, ROOT / "docs/own-rules.md", ROOT / "python/README.md"], ids=lambda it: it.name
)
def test_the_sessions_are_true(page: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks(page, "pycon"))
    session = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed == 0


def test_the_dask_example_equals_one_unbroken_run(tmp_path: Path) -> None:
    script, _ = blocks(MANUAL, "python")
    (tmp_path / "bank.py").write_text(script)
    subprocess.run([sys.executable, "bank.py"], cwd=tmp_path, check=True, timeout=300)
    table = pyarrow.parquet.read_table(tmp_path / "bank.parquet")
    unbroken = sudoku_dlx.create(2000, seed=42, difficulty="easy-hard")
    assert table.to_pydict() == unbroken.to_arrow().to_pydict()


def test_the_count_on_dask_adds_up(tmp_path: Path) -> None:
    _, script = blocks(MANUAL, "python")
    (tmp_path / "count.py").write_text(script)
    run = [sys.executable, "count.py"]
    assert subprocess.check_output(run, cwd=tmp_path, timeout=300) == b"73712\n"
    assert len(list(tmp_path.glob("part-*.save"))) == 8
