"""The cores and the memory that this process may use, within a container's limits."""

from collections.abc import Iterator
from pathlib import Path

import psutil

_OWN_GROUPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")
_USABLE_SHARE = 0.9  # at the limit itself, the system kills a process of its own choosing


def usable_cores() -> int:
    """The number of cores, held to the process's affinity and to its container's quota."""
    import loky  # slow to import, and needed only when the caller names no number

    return int(loky.cpu_count())


def usable_memory(budget: int) -> int:
    """The budget in bytes, or less if the machine or the container has less to give."""
    limit = min([psutil.virtual_memory().total, *_group_limits()])
    held = psutil.Process().memory_info().rss
    return max(1, min(budget, int(limit * _USABLE_SHARE) - held))


def _group_limits() -> Iterator[int]:
    """The memory limits of this process's control group on Linux, and of the groups above it."""
    for line in _contents(_OWN_GROUPS).splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers:  # version 2
            root = _GROUPS
            name = "memory.max"
        elif "memory" in controllers.split(","):
            root = _GROUPS / "memory"
            name = "memory.limit_in_bytes"
        else:
            continue
        group = Path(path.lstrip("/"))
        for folder in (group, *group.parents):
            limit = _contents(root / folder / name)
            if limit.isdigit():
                yield int(limit)


def _contents(file: Path) -> str:
    try:
        return file.read_text(errors="replace").strip()
    except OSError:
        return ""
