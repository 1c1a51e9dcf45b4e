"""The corpora that the benchmarks and quality tables use, loaded once into a work folder."""

import argparse
from dataclasses import dataclass
from pathlib import Path

import ordersql

PARTS = {
    "simplewiki": ["simplewiki"],
    "wiki50": ["simplewiki", "enwiki-1", "enwiki-2"],
    "recipes": ["recipes"],
    "reuters": ["reuters"],
}
MANUALS = ("postgresql", "git", "apache", "dnd", "maven", "rails", "k8s", "peps")
COLLECTIONS = ("med", "cranfield", "vaswani")
PARSER = "en_core_web_sm"


def command_line(description: str) -> argparse.ArgumentParser:
    """A parser with the two folders that every benchmark takes."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of corpora and gold sets")
    parser.add_argument("work", type=Path, help="a folder for databases, which later runs reuse")
    return parser


@dataclass(frozen=True)
class Bench:
    data: Path
    work: Path
    name: str

    @property
    def files(self) -> list[Path]:
        if self.name in COLLECTIONS:
            return [self.data / "retrieval" / self.name / "corpus.jsonl.gz"]
        if self.name in MANUALS:
            return [self.data / "manuals" / f"{self.name}.tar.gz"]
        return [self.data / "corpora" / f"{part}.parquet" for part in PARTS[self.name]]

    @property
    def gold(self) -> Path:
        """Of a manual."""
        return self.data / "manuals" / f"{self.name}.csv"

    def other(self, name: str) -> "Bench":
        return Bench(self.data, self.work, name)

    def open(self, parser: str | None = None) -> ordersql.Corpus:
        return ordersql.connect(self.database(parser))

    def path(self, suffix: str) -> Path:
        self.work.mkdir(parents=True, exist_ok=True)
        return self.work / f"{self.name}{suffix}"

    def database(self, parser: str | None = None) -> Path:
        """A file that is there already is kept; delete it after a change to the loader."""
        path = self.path("-parsed.duckdb" if parser else ".duckdb")
        if not path.exists():
            ordersql.load(self.files, path, parser=parser).close()
        return path
