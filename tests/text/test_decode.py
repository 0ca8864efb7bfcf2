import bz2
import gzip
import io
import lzma
import pickle
import random
import tarfile
import zipfile

import pytest

from symfold.text.decode import MAX_BYTES, decode, read_text, tidy
from symfold.text.errors import InputError

TEXT = "caf\xe9 \u2013 1 2 3\nsecond line\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends_give_one_text(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", [TEXT, "? ? ?\n? ? ?\n", "\x1b[1m1\x1b[0m 2\n"])
def test_a_wide_encoding_with_no_byte_order_mark_is_named(text, encoding):
    with pytest.raises(InputError, match="no byte-order mark"):
        decode(text.encode(encoding))


def test_another_code_page_is_named():
    with pytest.raises(InputError, match="code page"):
        decode("\u72fc\u3001\u7f8a".encode("shift_jis"))


def test_valid_utf_8_is_always_utf_8():
    rng = random.Random(0)
    for _ in range(300):
        text = "".join(
            rng.choices("12 a\n\u2502\u2500\xe9\xd7\u2192\xa0\u72fc", k=rng.randint(1, 20))
        )
        assert decode(text.encode()) == text


def zipped(data, names=("a.txt",)):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, data)
    return packed.getvalue()


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, zipped])
def test_a_compressed_file_is_read_whole_or_not_at_all(pack, monkeypatch):
    packed = pack(TEXT.encode("utf-16"))
    assert decode(packed) == TEXT
    with pytest.raises(InputError, match="cannot unpack"):
        decode(packed[:-9])
    monkeypatch.setattr("symfold.text.decode.MAX_BYTES", 2**16)
    with pytest.raises(InputError, match="limit"):
        decode(pack(b" " * 2**17))


def test_an_archive_of_several_files_is_named():
    with pytest.raises(InputError, match="holds 2 files"):
        decode(zipped(b"1 2", ["a.mtx", "readme.html"]))
    with pytest.raises(InputError, match="office document"):
        decode(zipped(b"", ["[Content_Types].xml", "xl/workbook.xml"]))
    with pytest.raises(InputError, match="tar archive"):
        decode(gzip.compress(tarfile.TarInfo("a").tobuf()))


def test_a_zero_byte_may_end_the_text_but_not_stand_in_it():
    assert decode(b"1 2\n2 1\0") == "1 2\n2 1"
    with pytest.raises(InputError, match="not text"):
        decode(b"1 2\n2\x001\n2 1\n1 2\n2")


@pytest.mark.parametrize(
    "text",
    ["", "12", "? ? ?\n? ? ?\n", "\x1b[1m1\x1b[0m 2\n", "\u250c\u2500\u2510\n", "\u2192 \u72fc\n"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_that_is_nothing_like_prose_is_read(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data", [pickle.dumps([[1, 2]]), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\x81\xff"]
)
def test_binary_data_is_refused(data):
    with pytest.raises(InputError, match=r"^f: .*not text"):
        decode(data, "f")


def test_files_that_cannot_be_read_are_named(tmp_path):
    (tmp_path / "big").write_bytes(b" " * (MAX_BYTES + 1))
    for name, cause in [("big", "16 MiB"), ("absent", "no such file"), ("", "cannot read")]:
        with pytest.raises(InputError, match=cause) as refusal:
            read_text(tmp_path / name)
        assert refusal.value.source == str(tmp_path / name)


def test_tidy_makes_look_alikes_plain_and_keeps_lines():
    odd = "\ufeff\x1b[1;34m\uff14\x1b[0m\xa0a\u2011b\u200b\r\n\n\u201ce\u0301\u201d\t\xb2"
    assert tidy(odd) == '4 a-b\n\n"\xe9"\t\xb2'
