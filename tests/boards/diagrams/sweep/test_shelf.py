import numpy as np
import pytest

from symfold.boards.diagrams.sweep.shelf import Shelf, Spoilt

ARRAYS = np.arange(12, dtype=np.uint32).reshape(6, 2), np.zeros(0, np.int16)


def test_what_was_saved_outlives_later_changes(tmp_path):
    shelf = Shelf(tmp_path, memory=0)
    shelf["a"] = ARRAYS
    shelf.save({"at": 1})
    shelf["a"] = ARRAYS[1:]
    shelf["b"] = ARRAYS
    after_a_kill = Shelf(tmp_path, memory=0)
    assert after_a_kill.restore() == {"at": 1}
    assert "b" not in after_a_kill
    assert [array.tolist() for array in after_a_kill["a"]] == [array.tolist() for array in ARRAYS]
    after_a_kill.save(2)
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("spoil", [lambda data: data[:-1], lambda data: b"\1" + data[1:]])
def test_a_changed_file_is_noticed(tmp_path, spoil):
    shelf = Shelf(tmp_path, memory=0)
    shelf["a"] = ARRAYS
    (file,) = tmp_path.iterdir()
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(Spoilt):
        shelf["a"]


def test_so_is_a_changed_note(tmp_path):
    Shelf(tmp_path, memory=0).save({"least": 41})
    (index,) = tmp_path.iterdir()
    index.write_text(index.read_text().replace(":41", ":47"))
    with pytest.raises(Spoilt):
        Shelf(tmp_path, memory=0).restore()
