import importlib
import os
import sys
import time

import pytest

from symfold.run import kernel_cache
from symfold.run.sources import source_files

KERNEL = """
from symfold.run.compiled import kernel
from toy.middle import STEP

@kernel
def following(number):
    return number + STEP
"""


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """A package with one kernel, whose constant comes from two imports away."""
    (tmp_path / "toy").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(kernel_cache, "cache_folder", lambda: tmp_path / "cache")

    def forget():
        kernel_cache._folder_for.cache_clear()
        for name in [name for name in sys.modules if name.partition(".")[0] == "toy"]:
            del sys.modules[name]

    def run(argument=1, *, is_new_process=True, **sources):
        """Change these files, and import afresh: the result, and whether it was compiled."""
        for name, text in sources.items():
            (tmp_path / "toy" / f"{name}.py").write_text(text)
            if is_new_process:
                os.utime(tmp_path / "toy" / f"{name}.py", (0, 0))
        forget()
        importlib.invalidate_caches()
        following = importlib.import_module("toy.kernels").following
        return following(argument), not following.stats.cache_hits

    sources = {"kernels": KERNEL, "middle": "from .far import STEP", "far": "STEP = 1"}
    assert run(__init__="", **sources) == (2, True)
    yield run
    forget()


def test_the_cache_goes_by_the_source_that_a_kernel_imports(toy):
    assert toy(unrelated="STEP = 7") == (2, False)
    assert toy(far="STEP = 2") == (3, True)
    assert toy(far="STEP = 1") == (2, False)


def test_each_signature_has_its_own_code(toy):
    assert toy(0.5) == (1.5, True)
    assert [toy(1), toy(0.5)] == [(2, False), (1.5, False)]


def test_source_that_changed_under_a_running_process_is_not_cached(toy):
    assert toy(far="STEP = 2", is_new_process=False) == (3, True)
    assert toy(far="STEP = 2") == (3, True)


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data[:900] + b"?!" + data[902:]],
    ids=["empty", "cut", "changed"],
)
def test_a_damaged_file_is_compiled_again_and_replaced(damage, toy, tmp_path):
    (file,) = tmp_path.glob("cache/*/*")
    file.write_bytes(damage(file.read_bytes()))
    assert [toy(), toy()] == [(2, True), (2, False)]


def test_a_cache_that_cannot_be_written_only_costs_a_compilation(toy, tmp_path, monkeypatch):
    (file,) = tmp_path.glob("cache/*/*")
    file.unlink()
    file.mkdir()
    assert toy() == (2, True)
    monkeypatch.setattr(kernel_cache, "cache_folder", lambda: tmp_path / "toy" / "far.py" / "in")
    assert toy() == (2, True)


def test_only_our_folders_that_went_unused_for_a_month_are_pruned(toy, tmp_path):
    (used,) = tmp_path.glob("cache/*")
    unused = used.with_name("toy.kernels-" + 20 * "0")
    foreign = used.with_name("notes")
    unused.mkdir()
    foreign.mkdir()
    for path in (used, *used.iterdir(), unused, foreign):
        os.utime(path, (0, time.time() - 40 * 86400))
    toy()
    toy(far="STEP = 2")
    assert [folder.exists() for folder in (used, unused, foreign)] == [True, False, True]


def test_numbas_variable_moves_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert kernel_cache.cache_folder().parent == tmp_path


def test_a_kernel_depends_on_its_imports_and_not_on_the_other_family():
    modules = source_files("symfold.boards.diagrams.kernels")
    assert {"symfold.boards.diagrams.kernels", "symfold.run.compiled"} <= modules.keys()
    assert "symfold.boards.model.lattice" in modules
    assert not any(name.startswith(("symfold.transport", "symfold.cli")) for name in modules)
