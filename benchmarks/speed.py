"""Times ordersql beside its peers, checks that they agree, and prints Markdown tables.

python -m benchmarks.speed DATA WORK [--corpus NAME...] [--job NAME...] [--write]
"""

import os
from importlib.metadata import version

from benchmarks import expansion_jobs, format_jobs, load_jobs, order_jobs, pages
from benchmarks.corpora import PARTS, Bench, command_line
from benchmarks.peers.lucene import Lucene
from benchmarks.timing import HEADER

JOBS = {
    job.__name__: job
    for job in (
        load_jobs.index,
        load_jobs.vectors,
        load_jobs.append,
        order_jobs.counts,
        order_jobs.proofs,
        expansion_jobs.score,
        expansion_jobs.expand,
        expansion_jobs.thesaurus,
        order_jobs.kemeny,
        load_jobs.parse,
        format_jobs.html,
    )
}
# These say nothing new on a second corpus.
ONCE = ("kemeny", "parse", "html")


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--corpus", nargs="+", choices=PARTS, default=["simplewiki", "wiki50"])
    parser.add_argument("--job", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--write", action="store_true", help="also put the tables in the docs")
    arguments = parser.parse_args()

    arguments.work.mkdir(parents=True, exist_ok=True)
    packages = ("duckdb", "numpy", "scipy", "sparse-dot-topn", "spacy")
    with Lucene(arguments.work) as lucene:
        versions = [f"Lucene {lucene.ask('version')}", *(f"{p} {version(p)}" for p in packages)]
    print(f"{os.cpu_count()} cores; {', '.join(versions)}")
    for name in arguments.corpus:
        print(f"\n### {name}\n\n{HEADER}")
        lines = [HEADER]
        for job in arguments.job:
            if name == arguments.corpus[0] or job not in ONCE:
                for row in JOBS[job](Bench(arguments.data, arguments.work, name)):
                    print(row, flush=True)
                    lines.append(str(row))
        if arguments.write:
            pages.place("performance.md", name, "\n".join(lines))


if __name__ == "__main__":
    main()
