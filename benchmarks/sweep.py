"""Times every method, measure, macro and input format, to find what is out of line.

python -m benchmarks.sweep DATA WORK [--corpus NAME...]
"""

import gzip
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import pandas as pd

import ordersql
from benchmarks.corpora import PARTS, Bench, command_line
from benchmarks.pages import table
from benchmarks.timing import ORDERSQL, duration, run, warm
from ordersql.api.order import METHODS
from ordersql.expansion.measures import MEASURES

KINDS = {
    "rare": ["dough", "yeast", "oven", "loaf"],
    "very common": ["the", "of", "and", "in"],
    "phrases": ["olive oil", "ice cream", "of the", "in a"],
}
COLUMN_ROWS = 10_000


def _cell(work: Callable[[], object]) -> str:
    def attempt() -> None:
        with suppress(ordersql.NoEvidenceError):  # a refusal takes time too
            work()

    return duration(warm(attempt, repeats=1)[0])


def queries(db: Path) -> Iterator[list[str]]:
    with ordersql.connect(db) as corpus:

        def sql(query: str, **frames: pd.DataFrame) -> Callable[[], object]:
            return lambda: corpus.sql(query, **frames).fetchall()

        def by_kind(name: str, work: Callable[[list[str]], Callable[[], object]]) -> list[str]:
            return [name, *(_cell(work(terms)) for terms in KINDS.values())]

        for method in METHODS:
            yield by_kind(
                f"Python `order`, {method}", lambda t, m=method: partial(corpus.order, t, m)
            )
        for name in MEASURES:
            yield by_kind(
                f"Python `expand`, {name}", lambda t, m=name: partial(corpus.expand, t[0], m)
            )
        yield by_kind("Python `sequence`", lambda t: partial(corpus.sequence, t[:2]))
        for expand in (True, False):
            yield by_kind(
                f"Python `search`, expand={expand}",
                lambda t, e=expand: partial(corpus.search, " ".join(t), expand=e),
            )
        yield by_kind("Python `score`", lambda t: partial(corpus.score, *t[:2]))
        for template in (
            "select df({0})",
            "select df({0}, max_gap := 3)",
            "from precedence({0})",
            "from precedence({0}, max_gap := 3)",
            "from runs({0})",
            "select ngd('{1}', '{2}')",
            "select balapinc('{1}', '{2}')",
            "from similarity('{1}', '{2}')",
        ):
            name = template.partition(" ")[2].format("…", "a", "b")
            yield by_kind(f"SQL `{name}`", lambda t, q=template: sql(q.format(t, *t)))
        for command in (
            "order {0}",
            "order {0} --explain",
            "search {0}",
            "expand {1} --measure balapinc",
            "score {1} {2} --explain",
        ):
            words = ("\t".join(terms) for terms in KINDS.values())
            lines = (command.replace(" ", "\t").format(all_, *all_.split("\t")) for all_ in words)
            times = (run([*ORDERSQL, *line.split("\t"), "--db", db]).seconds for line in lines)
            yield [f"command `{command.format('…', 'a', 'b')}`", *map(duration, times)]

        terms = corpus.sql("select term from terms where count >= 20 order by term").df()["term"]
        drawn = (terms.sample(COLUMN_ROWS, replace=True, random_state=seed) for seed in (0, 1))
        pairs = pd.DataFrame(dict(zip("ab", map(list, drawn), strict=True)))
        for call in ("df([a, b])", "ngd(a, b)", "balapinc(a, b)", "hybrid(a, b)"):
            cell = _cell(sql(f"select {call} from pairs", pairs=pairs))
            yield [f"SQL `{call}` on {COLUMN_ROWS:,} random rows", cell, "", ""]


def formats(bench: Bench) -> Iterator[list[str]]:
    frame = pd.read_parquet(bench.data / "corpora" / "reuters.parquet", columns=["id", "text"])
    frame["text"] = frame["text"].str.replace(r"[\x00-\x1f]", " ", regex=True)
    writers = {
        ".parquet": frame.to_parquet,
        ".csv": partial(frame.to_csv, index=False),
        ".jsonl": partial(frame.to_json, orient="records", lines=True),
        ".xlsx": partial(frame.to_excel, index=False),
        ".txt.gz": lambda path: path.write_bytes(gzip.compress("\n".join(frame.text).encode())),
    }
    paths = {f"reuters as `{suffix}`": bench.path(f"-format{suffix}") for suffix in writers}
    for write, path in zip(writers.values(), paths.values(), strict=True):
        write(path)
    paths["en_ewt as `.conllu.gz`"] = bench.data / "conllu" / "en_ewt.conllu.gz"
    for name, path in paths.items():
        (db := bench.path("-timed.duckdb")).unlink(missing_ok=True)
        yield [name, duration(run([*ORDERSQL, "load", path, "--db", db]).seconds)]


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--corpus", nargs="+", choices=PARTS, default=["recipes", "wiki50"])
    arguments = parser.parse_args()
    benches = [Bench(arguments.data, arguments.work, name) for name in arguments.corpus]
    for bench in benches:
        rows = queries(bench.database())
        print(f"\n### {bench.name}\n\n{table(['Query', *KINDS], rows)}", flush=True)
    print(f"\n### Formats\n\n{table(['Input', '`load`'], formats(benches[0]))}")


if __name__ == "__main__":
    main()
