"""Workers on a Dask cluster, checked before they are given any work."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import duckdb

from ordersql.errors import ClusterError, OrderSQLError, missing_extra
from ordersql.jobs.workers import Workers
from ordersql.support.resources import source_digest
from ordersql.version import __version__

CONNECT_SECONDS = 5
# Long enough for a restarted worker to come back.
NO_WORKERS_SECONDS = 30


def _release() -> str:
    """All that decides what a shard function writes. The parser's model is checked apart."""
    return f"{__version__} (source {source_digest()}, DuckDB {duckdb.__version__})"


def _run_checked(release: str, marker: Path, function: Callable[..., Any], *arguments: Any) -> Any:
    """Runs on a worker. Every task checks, because a worker may join at any time."""
    if _release() != release:
        raise ClusterError(
            f"A worker has ordersql {_release()}, but this is {release}. "
            "Install the same version on every worker."
        )
    if not os.access(marker, os.W_OK):
        raise ClusterError(
            f"A worker cannot see or write {marker.parent}. Put the database on storage that "
            "every worker mounts at the same path, and run the workers as the same user."
        )
    return function(*arguments)


class ClusterWorkers(Workers):
    def __init__(self, client: Any, marker: Path) -> None:
        super().__init__(client, sum(client.nthreads().values()))
        self._marker = marker
        self.futures: set[Any] = set()

    def submit(self, function: Callable[..., Any], *arguments: Any, **placement: Any) -> Any:
        checked = (_run_checked, _release(), self._marker, function)
        future = self._executor.submit(*checked, *arguments, pure=False, **placement)
        self.futures.add(future)
        return future

    def result(self, future: Any) -> Any:
        last_seen = time.monotonic()
        while time.monotonic() - last_seen < NO_WORKERS_SECONDS:
            with _plain_errors():
                try:
                    value = future.result(timeout=1)
                    self.futures.discard(future)  # or the cluster would keep every result
                    return value
                except TimeoutError:
                    if self._executor.nthreads():
                        last_seen = time.monotonic()
        raise ClusterError(
            "The cluster has lost all its workers. Start some, and run the command again to resume."
        )

    def on_each(self, function: Callable[..., Any], *arguments: Any) -> list[Any]:
        futures = [
            self.submit(function, *arguments, workers=[address], allow_other_workers=True)
            for address in self._executor.nthreads()
        ]
        return [self.result(future) for future in futures]


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except ClusterError:
        raise
    except OrderSQLError as error:
        raise ClusterError(f"On a worker: {error}") from error
    except Exception as error:
        raise ClusterError(
            f"The cluster failed ({type(error).__name__}: {error}). Check that the scheduler and "
            f"every worker run with ordersql {__version__}, then run the command again to resume."
        ) from error


@contextmanager
def connect_cluster(cluster: Any, shared_folder: Path) -> Iterator[Workers]:
    """A client that the caller made stays open; one made from an address is closed."""
    with ExitStack() as cleanup:
        client = cleanup.enter_context(_client(cluster)) if isinstance(cluster, str) else cluster
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError as error:
            raise ClusterError(
                "The scheduler has no workers. Start some with `dask worker ADDRESS`."
            ) from error
        marker = shared_folder / f"marker-{os.urandom(8).hex()}"
        marker.touch()
        cleanup.callback(marker.unlink, missing_ok=True)
        workers = ClusterWorkers(client, marker)
        cleanup.callback(lambda: [future.release() for future in workers.futures])
        with _plain_errors():
            client.run(_run_checked, _release(), marker, _release)
        yield workers


def _client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise missing_extra("--cluster", "cluster") from error
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(
            f"No Dask scheduler answers at {address}. "
            "Start one with `dask scheduler`, and give its address, such as tcp://HOST:8786."
        ) from error
