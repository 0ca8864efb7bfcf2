"""The cores and the memory that this process may use, within a container's limits."""

import math
import os
from collections.abc import Iterator
from pathlib import Path

import psutil

_OWN_GROUPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")
_USABLE_SHARE = 0.9  # at the limit itself, the system kills a process of its own choosing


def usable_cores() -> int:
    """The number of cores, held to the process's affinity and to its container's quota."""
    cores = os.cpu_count() or 1
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    return min([cores, *_core_quotas()])


def usable_memory(budget: int) -> int:
    """The budget in bytes, or less if the machine or the container has less to give."""
    limit = min([psutil.virtual_memory().total, *_memory_limits()])
    held = psutil.Process().memory_info().rss
    return max(1, min(budget, int(limit * _USABLE_SHARE) - held))


def _core_quotas() -> Iterator[int]:
    """A quota is so much CPU time in each period. "max" and -1 stand for none."""
    for group in _groups("cpu"):
        quota, _, period = _contents(group / "cpu.max").partition(" ")
        if not quota:  # version 1
            quota = _contents(group / "cpu.cfs_quota_us")
            period = _contents(group / "cpu.cfs_period_us")
        if quota.isdigit() and period.isdigit():
            yield math.ceil(int(quota) / int(period))


def _memory_limits() -> Iterator[int]:
    for group in _groups("memory"):
        limit = _contents(group / "memory.max") or _contents(group / "memory.limit_in_bytes")
        if limit.isdigit():
            yield int(limit)


def _groups(controller: str) -> Iterator[Path]:
    """The folders of this process's control group on Linux, and of the groups above it."""
    for line in _contents(_OWN_GROUPS).splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers:  # version 2
            root = _GROUPS
        elif controller in controllers.split(","):
            root = _GROUPS / controller
        else:
            continue
        group = Path(path.lstrip("/"))
        yield from (root / folder for folder in (group, *group.parents))


def _contents(file: Path) -> str:
    try:
        return file.read_text(errors="replace").strip()
    except OSError:
        return ""
