"""Prints every table of docs/evaluation.md.

python -m benchmarks.quality DATA WORK [--table NAME...] [--write]
"""

from benchmarks import pages
from benchmarks.corpora import Bench, command_line
from benchmarks.quality import expansion, lists, order, search, word_classes

TABLES = {
    make.__name__: make
    for make in (
        order.methods,
        order.gold_sets,
        order.cross_validation,
        order.calibration,
        order.columns,
        order.manuals,
        expansion.pairs,
        lists.lists,
        expansion.events,
        expansion.categories,
        expansion.events_by_features,
        expansion.samples,
        search.retrieval,
        word_classes.word_classes,
    )
}


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--table", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--write", action="store_true", help="also put the tables in the docs")
    arguments = parser.parse_args()
    for name in arguments.table:
        text = TABLES[name](Bench(arguments.data, arguments.work, "wiki50"))
        print(f"\n### {name}\n\n{text}", flush=True)
        if arguments.write:
            pages.place("evaluation.md", name, text)


if __name__ == "__main__":
    main()
