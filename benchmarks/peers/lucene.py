"""Drives Debian's Lucene 8 (`apt-get install liblucene8-java default-jdk-headless`)."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any, Self

import ordersql

_PARTS = ("core", "queries", "analyzers-common")
_JARS = [jar for part in _PARTS for jar in Path("/usr/share/java").glob(f"lucene-{part}-8*.jar")]


def is_installed() -> bool:
    return len(_JARS) >= len(_PARTS) and shutil.which("javac") is not None


def java_command(folder: Path) -> list[str]:
    """Compiles the peer into `folder`, and returns the command that starts it."""
    class_path = ":".join(map(str, [folder, *_JARS]))
    if not (folder / "LucenePeer.class").exists():
        source = Path(__file__).with_name("LucenePeer.java")
        subprocess.run(["javac", "-cp", class_path, "-d", folder, source], check=True)
    return ["java", "-cp", class_path, "LucenePeer"]


class Lucene:
    """One JVM, which stays warm between questions."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._process = subprocess.Popen(
            java_command(folder), stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.seconds = 0.0  # of the last answer, timed inside the JVM

    def ask(self, *words: object) -> Any:
        print(*words, sep="\t", file=self._process.stdin, flush=True)
        nanoseconds, answer = self._process.stdout.readline().split("\t")
        self.seconds = int(nanoseconds) / 1e9
        return json.loads(answer)

    def index_tokens_of(self, corpus: ordersql.Corpus) -> int:
        """Tokenises the texts afresh, so that Lucene owes nothing to our index."""
        path = self._folder / "tokens.txt"
        lines = corpus.sql("select array_to_string(tokenize(text), ' ') from documents")
        with path.open("w", encoding="utf-8") as file:
            file.writelines(f"{line or ''}\n" for (line,) in lines.fetchall())
        return self.ask("index-tokens", path, self._folder / "tokens")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.communicate()
