"""Clocks, memory gauges, and the rows of a report."""

import contextlib
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import psutil

ORDERSQL = [sys.executable, "-m", "ordersql"]


class Run(NamedTuple):
    seconds: float
    peak_bytes: int  # resident, summed over the process and its children
    output: str


class Row(NamedTuple):
    job: str
    ours: str
    peer: str
    ratio: float  # peer / ours: above 1, we are better
    target: float | None = None

    def __str__(self) -> str:
        target = f"{round(self.target, 2):g}" if self.target else ""
        verdict = self.target and ("met" if self.ratio >= self.target else "**missed**")
        ratio = f"{self.ratio:.2g}" if self.ratio < 0.1 else f"{round(self.ratio, 2):.3g}"
        return f"| {self.job} | {self.ours} | {self.peer} | {ratio} | {target} | {verdict or ''} |"


HEADER = "| Job | ordersql | Peer | Peer ÷ ours | Target | |\n|---|--:|--:|--:|--:|---|"


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def size(n_bytes: float) -> str:
    return f"{n_bytes / 1e6:,.0f} MB"


def time_row(job: str, ours: float, peer: float, target: float | None = None) -> Row:
    return Row(job, duration(ours), duration(peer), peer / ours, target)


def size_row(job: str, ours: float, peer: float, target: float | None = None) -> Row:
    return Row(job, size(ours), size(peer), peer / ours, target)


def peer_command(module: str, *arguments: object) -> list[object]:
    return [sys.executable, Path(__file__).parent / "peers" / f"{module}.py", *arguments]


def run(command: Sequence[object], stdin: str = "", repeats: int = 1) -> Run:
    """A whole process; of several runs, the median."""
    return sorted(_run_once(command, stdin) for _ in range(repeats))[repeats // 2]


def _run_once(command: Sequence[object], stdin: str) -> Run:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = psutil.Popen(
            list(map(str, command)), stdin=subprocess.PIPE, stdout=output, stderr=errors, text=True
        )
        process.stdin.write(stdin)
        process.stdin.close()
        peak = polls = 0
        family = [process]
        while process.poll() is None:
            time.sleep(0.003)
            polls += 1
            with contextlib.suppress(psutil.Error):
                if polls % 300 == 0:
                    family = [process, *process.children(recursive=True)]
                if polls % 10 == 0:
                    peak = max(peak, sum(member.memory_info().rss for member in family))
        seconds = time.perf_counter() - started
        errors.seek(0)
        output.seek(0)
        if process.returncode:
            raise SystemExit(f"{command} failed:\n{errors.read()}")
        return Run(seconds, peak, output.read())


def warm(work: Callable[[], Any], repeats: int = 7) -> tuple[float, Any]:
    """The median seconds of a call that has run once already, and its result."""
    result, times = work(), []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times), result


def agree(job: str, ours: Any, peer: Any) -> None:
    if ours != peer:
        raise SystemExit(f"{job}: the answers differ.\nours: {ours}\npeer: {peer}")
