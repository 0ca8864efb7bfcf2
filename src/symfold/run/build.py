"""Names the code that is installed, so that the machines of a cluster can be compared."""

import hashlib
from functools import cache
from importlib import metadata
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


@cache
def build_name() -> str:
    """The version, and a digest of the source: two clones can differ under one version number."""
    digest = hashlib.sha256()
    for name in sorted(file.relative_to(_PACKAGE).as_posix() for file in _PACKAGE.rglob("*.py")):
        digest.update((_PACKAGE / name).read_text(encoding="utf-8").encode())
    try:
        version = metadata.version("symfold")
    except metadata.PackageNotFoundError:  # run from a clone that is not installed
        version = "from source"
    return f"{version} (build {digest.hexdigest()[:8]})"
