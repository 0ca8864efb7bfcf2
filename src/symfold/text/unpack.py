"""Compressed files, known by their first bytes. Only as much is unpacked as may be read."""

import importlib
import io
import re

from symfold.text.errors import InputError
from symfold.text.escape import quoted

# Each is the standard library's module of that name, imported only when it is needed.
_COMPRESSORS = {"gzip": rb"\x1f\x8b", "bz2": rb"BZh[1-9]1AY&SY", "lzma": rb"\xfd7zXZ\0"}
_ZIP = b"PK\x03\x04"
_NOT_UNPACKED = {
    "a tar archive": rb"(?s).{257}ustar[\0 ][0 ][0\0]",
    "a 7-Zip archive": rb"7z\xbc\xaf",
    "a RAR archive": rb"Rar!\x1a",
    "compressed with Zstandard": rb"\x28\xb5\x2f\xfd",
}


def unpacked(data: bytes, most: int, source: str | None) -> bytes:
    """The first `most` bytes of what gzip, bzip2, xz or zip packed. Other data stays as it is."""
    module = next((name for name, start in _COMPRESSORS.items() if re.match(start, data)), None)
    try:
        if module:
            with importlib.import_module(module).open(io.BytesIO(data)) as file:
                data = file.read(most)
        elif data.startswith(_ZIP):
            data = _only_member(data, most, source)
    except InputError:
        raise
    except Exception as error:  # each library has errors of its own, with no common base
        raise InputError(f"cannot unpack: {quoted(str(error), 120)}", source) from None
    for kind, start in _NOT_UNPACKED.items():
        if re.match(start, data):
            raise InputError(f"this is {kind}; unpack it, and name the file to read", source)
    return data


def _only_member(data: bytes, most: int, source: str | None) -> bytes:
    import zipfile

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = [name for name in archive.namelist() if not re.search("/$|^__MACOSX/", name)]
        if {"[Content_Types].xml", "mimetype"} & set(names):
            raise InputError("not text but an office document; save it as text or CSV", source)
        if len(names) != 1:
            cause = f"this archive holds {len(names)} files; unpack it, and name the one to read"
            raise InputError(cause, source)
        # The library unpacks only these two methods a piece at a time.
        if archive.getinfo(names[0]).compress_type not in (
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
        ):
            raise InputError("this archive is packed by a rare method; unpack it first", source)
        with archive.open(names[0]) as file:
            return file.read(most)
