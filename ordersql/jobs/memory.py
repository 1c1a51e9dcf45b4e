"""Shares one memory limit among the merge and the workers."""

import re
from dataclasses import dataclass

import psutil

from ordersql.errors import InputError

DEFAULT_LIMIT = "4GB"
MINIMUM_BYTES = 10**9

_UNITS = {"m": 10**6, "g": 10**9, "t": 10**12, "mi": 2**20, "gi": 2**30, "ti": 2**40}
_LIBRARIES_BYTES = 300 * 10**6


@dataclass(frozen=True)
class Budget:
    limit: int

    @property
    def merge_bytes(self) -> int:
        """DuckDB's own limit, past which it spills to disk."""
        return (self.limit - _LIBRARIES_BYTES) // 2

    @property
    def segment_tokens(self) -> int:
        """How many positions are sorted at once."""
        return min(32 * 10**6, self.merge_bytes // 48)

    def workers(self, wanted: int | None, bytes_each: int) -> int:
        """As many as were asked for, or as there are cores, if they fit."""
        if wanted is not None and wanted < 1:
            raise InputError(f"--workers must be at least 1, not {wanted}.")
        fitting = max(1, (self.limit - _LIBRARIES_BYTES) // bytes_each)
        return min(wanted or psutil.cpu_count() or 1, fitting)


def budget(memory_limit: str | None) -> Budget:
    text = str(memory_limit or DEFAULT_LIMIT)
    size = re.fullmatch(r"(\d+(?:\.\d+)?) ?([mgt]i?)b?", text.strip().lower())
    if not size:
        raise InputError(f"--memory-limit takes a size such as 4GB or 1500MB, not {text!r}.")
    limit = int(float(size[1]) * _UNITS[size[2]])
    if limit < MINIMUM_BYTES:
        raise InputError(f"--memory-limit must be at least 1GB, not {text}.")
    return Budget(limit)
