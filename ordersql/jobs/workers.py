"""Runs the same shard functions in threads, in processes or on a Dask cluster."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from ordersql.errors import OrderSQLError
from ordersql.support.progress import stage


class Workers:
    """Wraps anything that has `submit`, returning futures that have `result`."""

    def __init__(self, executor: Any, count: int) -> None:
        self._executor, self.count = executor, count

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Any:
        return self._executor.submit(function, *arguments)

    def result(self, future: Any) -> Any:
        try:
            return future.result()
        except BrokenExecutor as error:
            raise OrderSQLError(
                "A worker process died, perhaps for lack of memory. "
                "Run the command again to resume, with fewer --workers."
            ) from error

    def on_each(self, function: Callable[..., Any], *arguments: Any) -> list[Any]:
        """The result on every kind of worker there is. Local workers are all alike."""
        return [self.result(self.submit(function, *arguments))]

    def wait(self, label: str, futures: Sequence[Any]) -> None:
        with stage(label, total=len(futures)) as advance:
            for future in futures:
                self.result(future)
                advance(1)


@contextmanager
def threads(count: int) -> Iterator[Workers]:
    """For work done inside DuckDB, Arrow and NumPy, which release the GIL."""
    executor = ThreadPoolExecutor(count)
    try:
        yield Workers(executor, count)
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def processes(count: int) -> Iterator[Workers]:
    """For work in Python. Unlike multiprocessing, loky does not run the user's script again."""
    import loky

    executor = loky.ProcessPoolExecutor(
        count,
        initializer=_follow_parent,
        initargs=(os.getpid(),),
        env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
    )
    try:
        yield Workers(executor, count)
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def cluster_or_threads(cluster: Any, count: int, shared_folder: Path) -> Iterator[Workers]:
    """`cluster` is None, a scheduler's address or a Dask client."""
    if cluster is None:
        pool = threads(count)
    else:
        from ordersql.jobs.cluster import connect_cluster

        pool = connect_cluster(cluster, shared_folder)
    # BLAS's own threads would fight the workers for the cores, and vary the order of its sums.
    with threadpool_limits(1, "blas"), pool as workers:
        yield workers


def _follow_parent(parent: int) -> None:
    import signal

    # Ctrl-C reaches the whole process group; the parent decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def exit_when_orphaned() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=exit_when_orphaned, daemon=True).start()
