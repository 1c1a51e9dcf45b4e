"""The commands that expand many seeds for use elsewhere."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ordersql.api.queries import Queries
from ordersql.cli.options import (
    ClusterOption,
    DbOption,
    EncodingOption,
    MeasureOption,
    MemoryOption,
    WorkersOption,
)
from ordersql.cli.output import say
from ordersql.expansion.measures import DEFAULT_MEASURE
from ordersql.expansion.synonyms.proposals import MIN_INCLUSION

commands = typer.Typer()


class When(StrEnum):
    QUERY = "query"
    INDEX = "index"


TermsOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Seeds, one a line; - for standard input.")
]
TopOption = Annotated[int, typer.Option(min=1, metavar="N", help="The most terms for each seed.")]


@commands.command()
def thesaurus(
    terms: TermsOption = None,
    measure: MeasureOption = DEFAULT_MEASURE,
    top: TopOption = 20,
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A .parquet or .csv file, in place of the database."),
    ] = None,
    encoding: EncodingOption = None,
    memory_limit: MemoryOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    db: DbOption = None,
) -> None:
    """Expand every term, or a list of them, into a table. An interrupted run resumes.

    \b
    Example: ordersql thesaurus --top 5 --output thesaurus.csv
    """
    with Queries(db) as corpus:
        n_rows = corpus.thesaurus(
            terms,
            measure,
            top,
            output=output,
            encoding=encoding,
            memory_limit=memory_limit,
            workers=workers,
            cluster=cluster,
        )
        say(f"Wrote {n_rows:,} rows to {output or f'the view `thesaurus` of {corpus.path.name}'}.")


@commands.command()
def synonyms(
    seeds: Annotated[
        list[str] | None, typer.Argument(metavar="SEED", help="What people search for.")
    ] = None,
    terms: TermsOption = None,
    when: Annotated[When, typer.Option(help="The analyzer that will hold the rules.")] = When.QUERY,
    measure: MeasureOption = DEFAULT_MEASURE,
    top: TopOption = 20,
    min_score: Annotated[
        float | None,
        typer.Option(
            help="Take the terms that the measure scores this high, whatever the evidence.",
            show_default=f"none for hybrid, else {MIN_INCLUSION}",
        ),
    ] = None,
    decisions: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="A CSV of accepted and rejected pairs. New candidates are added."
        ),
    ] = None,
    only_accepted: Annotated[
        bool, typer.Option("--only-accepted", help="Write no rule for an undecided pair.")
    ] = False,
    weights: Annotated[
        bool, typer.Option("--weights", help="Add Solr's delimited boosts, as in apple|0.4.")
    ] = False,
    encoding: EncodingOption = None,
    db: DbOption = None,
) -> None:
    """Print synonym rules for a search engine.

    The format is Solr's, which Elasticsearch and OpenSearch read too.

    \b
    Example: ordersql synonyms food animal --when query
    """
    given = seeds or terms
    if not given or (seeds and terms):
        raise typer.BadParameter("give either seeds or --terms FILE.")
    if seeds and "." in seeds[0] and os.path.isfile(seeds[0]):  # noqa: PTH113 (never raises)
        raise typer.BadParameter(f"to read seeds from a file, pass --terms {seeds[0]}.")
    with Queries(db) as corpus:
        rules = corpus.synonyms(
            given,
            when.value,
            measure=measure,
            top=top,
            min_score=min_score,
            decisions=decisions,
            only_accepted=only_accepted,
            weights=weights,
            encoding=encoding,
        )
    print(rules, end="")
