import importlib.util
import itertools
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import HealthCheck, settings

import ordersql

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the corpora and gold sets in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def loaded(tmp_path_factory):
    """Loads anything into a new file. A load takes about a second, so share corpora."""
    folder, numbers, opened = tmp_path_factory.mktemp("corpora"), itertools.count(), []

    def load(data, **options):
        opened.append(ordersql.load(data, folder / f"{next(numbers)}.duckdb", **options))
        return opened[-1]

    yield load
    for corpus in opened:
        corpus.close()


@pytest.fixture(scope="session")
def corpus_of(loaded):
    """A corpus with one document for each argument."""
    return lambda *texts, **options: loaded(pd.Series(texts), **options)


@pytest.fixture(scope="session")
def demo(loaded):
    return loaded(ROOT / "data" / "demo.txt", split="paragraph")


@pytest.fixture(scope="session")
def simplewiki(loaded, shared_data):
    """A default load of 126,049 articles, for the quality floors."""
    return loaded(shared_data / "corpora" / "simplewiki.parquet")


@pytest.fixture(scope="session")
def cli():
    """Runs the real command; the result has returncode, stdout and stderr."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "ordersql", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def require():
    """Skips a test when a tool is missing, except in CI, which installs them all."""

    def check(present, tool):
        if not present:
            stop = pytest.fail if os.environ.get("ORDERSQL_REQUIRE_TOOLS") else pytest.skip
            stop(f"needs {tool}; .ci/run shows how to install it")

    return check


@pytest.fixture(scope="session")
def spacy_model(require):
    require(importlib.util.find_spec("en_core_web_sm"), "the spaCy model en_core_web_sm")
    return "en_core_web_sm"


@pytest.fixture(scope="session")
def contents():
    """Every private table of a file, as sorted rows."""

    def read(path):
        with ordersql.connect(path) as corpus:
            names = "select table_name from duckdb_tables() where schema_name = '_osql'"
            return {
                name: corpus.sql(f"from _osql.{name} order by all").fetchall()
                for (name,) in corpus.sql(names).fetchall()
            }

    return read
