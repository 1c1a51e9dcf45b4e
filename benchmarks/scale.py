"""Loads wiki50, then copies of it under other names, within a memory limit.

python -m benchmarks.scale DATA WORK [--copies 1 10]
"""

import shutil
from functools import partial

import ordersql
from benchmarks.corpora import Bench, command_line
from benchmarks.pages import table
from benchmarks.timing import ORDERSQL, duration, run, size, warm


def measure(bench: Bench, copies: int) -> list[str]:
    limit = "2GB" if copies == 1 else "4GB"
    folder, db = bench.path(f"-copies-{copies}"), bench.path(f"-times-{copies}.duckdb")
    folder.mkdir(exist_ok=True)
    for number in range(copies):
        for file in bench.files:
            shutil.copyfile(file, folder / f"{number}-{file.name}")
    db.unlink(missing_ok=True)
    load = run([*ORDERSQL, "load", folder, "--memory-limit", limit, "--db", db])
    shutil.rmtree(folder)
    with ordersql.connect(db) as corpus:
        info = corpus.info()
        order, _ = warm(partial(corpus.order, ["pupa", "egg", "adult", "larva"]))
        expand, _ = warm(partial(corpus.expand, "food", "balapinc"))
    counts = [f"{info[name]:,}" for name in ("tokens", "weights")]
    costs = [duration(load.seconds), size(load.peak_bytes), size(info["bytes"])]
    return [f"{copies} × wiki50", *counts, limit, *costs, duration(order), duration(expand)]


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--copies", type=int, nargs="+", default=[1, 10])
    arguments = parser.parse_args()
    bench = Bench(arguments.data, arguments.work, "wiki50")
    header = ["Corpus", "Tokens", "Weights", "Limit", "Load", "Peak memory", "File"]
    rows = (measure(bench, copies) for copies in arguments.copies)
    print(table([*header, "`order`", "`expand`"], rows))


if __name__ == "__main__":
    main()
