import pickle

import pytest

from symfold.text.decode import MAX_BYTES, decode, read_text, tidy
from symfold.text.errors import InputError

TEXT = "caf\xe9 \u2013 1 2 3\nsecond line\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends_give_one_text(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize(
    "text", [TEXT, "? ? ?\n? ? ?\n", "\u2192 \u72fc 1 2\n", "\x1b[1m1\x1b[0m 2\n"]
)
def test_wide_encodings_need_no_byte_order_mark(text, encoding):
    assert decode(text.encode(encoding)) == text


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
    "data", [pickle.dumps([[1, 2]]), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\x03\x04", b"\x81\xff"]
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
