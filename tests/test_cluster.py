"""Real scheduler and worker processes, on the loopback address only."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pandas as pd
import pytest

import ordersql
from ordersql.jobs import cluster as cluster_module
from ordersql.loader import parser, prepare

distributed = pytest.importorskip("distributed")

DEMO = Path(__file__).parent.parent / "data" / "demo.txt"
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        file = folder / "scheduler.json"
        self._start("dask_scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = distributed.Client(self.address, set_as_default=False)

    def _start(self, module, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.{module}", *LOOPBACK, *arguments]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL))

    def add_workers(self, count):
        wanted = len(self.client.nthreads()) + count
        for _ in range(count):
            self._start("dask_worker", self.address, "--no-nanny", "--nthreads", "1")
        self.client.wait_for_workers(wanted, timeout=120)

    def stop(self):
        self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    running = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        running.add_workers(2)
        yield running
    finally:
        running.stop()


@pytest.mark.parametrize("parsed", [False, True])
def test_tables_equal_a_local_load_though_a_worker_dies(
    cluster, tmp_path, contents, monkeypatch, request, parsed
):
    monkeypatch.setattr(prepare, "SHARD_BYTES", 1500)
    monkeypatch.setattr(prepare, "PARSER_SHARD_BYTES", 3000)
    model = request.getfixturevalue("spacy_model") if parsed else None
    options = {"split": "paragraph", "parser": model}
    ordersql.load(DEMO, tmp_path / "local.duckdb", **options).close()
    cluster.add_workers(2 - len(cluster.client.nthreads()))
    victim = min(cluster.client.run(os.getpid).values())
    shards = tmp_path / "spread.duckdb.work" / "shards"

    with ThreadPoolExecutor(1) as background:
        load = background.submit(
            ordersql.load, DEMO, tmp_path / "spread.duckdb", cluster=cluster.address, **options
        )
        wait_until(lambda: load.done() or any(shards.glob("*/lengths")))
        os.kill(victim, signal.SIGKILL)
        assert not load.done(), load.exception()
        load.result().close()

    assert contents(tmp_path / "spread.duckdb") == contents(tmp_path / "local.duckdb")


def test_thesaurus_on_a_client_equals_the_local_one(cluster, demo, tmp_path):
    demo.thesaurus(measure="balapinc", output=tmp_path / "local.parquet")
    demo.thesaurus(measure="balapinc", output=tmp_path / "spread.parquet", cluster=cluster.client)

    local, spread = (pd.read_parquet(tmp_path / f"{name}.parquet") for name in ("local", "spread"))
    assert len(local) > 1000
    pd.testing.assert_frame_equal(spread, local)


def test_a_worker_without_the_model(cluster, tmp_path):
    with pytest.raises(ordersql.ClusterError, match=r"On a worker.*spacy download xx_none_sm"):
        ordersql.load(
            db=tmp_path / "c.duckdb", texts=["a"], parser="xx_none_sm", cluster=cluster.client
        )


@pytest.mark.parametrize(
    ("owner", "name", "value", "shown"),
    [
        (cluster_module, "__version__", "99.0", "99.0"),
        (cluster_module, "source_digest", lambda: "f00", "source f00"),
        (duckdb, "__version__", "2.99", "DuckDB 2.99"),
    ],
)
def test_a_worker_of_another_version(cluster, tmp_path, monkeypatch, owner, name, value, shown):
    monkeypatch.setattr(owner, name, value)

    with pytest.raises(ordersql.ClusterError, match=rf"A worker has ordersql .*this is.*{shown}"):
        ordersql.load(db=tmp_path / "c.duckdb", texts=["a"], cluster=cluster.client)


def test_a_worker_with_another_spacy(cluster, tmp_path, monkeypatch, spacy_model):
    ours = parser.describe(spacy_model)._replace(library="spaCy 9.9")
    monkeypatch.setattr(prepare, "_model", lambda name, workers: ours)

    with pytest.raises(ordersql.ClusterError, match=r"On a worker.*others have .* on spaCy 9\.9"):
        ordersql.load(
            db=tmp_path / "c.duckdb", texts=["a"], parser=spacy_model, cluster=cluster.client
        )


def test_a_folder_that_workers_cannot_see(cluster, tmp_path, monkeypatch):
    # The workers run elsewhere, so for them this relative path leads nowhere.
    monkeypatch.chdir(tmp_path)

    with (
        pytest.raises(ordersql.ClusterError, match="cannot see or write"),
        cluster_module.connect_cluster(cluster.client, Path()),
    ):
        pass


def test_an_unreachable_scheduler(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 1)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"

        with pytest.raises(ordersql.ClusterError, match="No Dask scheduler answers"):
            ordersql.load(db=tmp_path / "c.duckdb", texts=["a"], cluster=address)

    assert not list(tmp_path.iterdir())
