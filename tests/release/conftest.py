import pytest
from release.record import load, write_files


@pytest.fixture
def release_files(tmp_path):
    """The release's example files, in the folder where commands run."""
    write_files(load("manual")["files"], tmp_path)
