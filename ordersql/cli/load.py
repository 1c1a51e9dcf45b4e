"""The commands that write a corpus."""

import time
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import ordersql
from ordersql.cli.options import (
    ClusterOption,
    DbOption,
    EncodingOption,
    MemoryOption,
    WorkersOption,
)
from ordersql.cli.output import say
from ordersql.support.wording import counted

commands = typer.Typer()


class Split(StrEnum):
    FILE = "file"
    PARAGRAPH = "paragraph"
    LINE = "line"


class Changed(StrEnum):
    ADD = "add"
    REPLACE = "replace"


class Features(StrEnum):
    WINDOW = "window"
    DEPENDENCY = "dependency"
    NONE = "none"


FeaturesOption = Annotated[
    Features | None,
    typer.Option(
        help="The contexts that `expand` compares.", show_default="dependency if parsed, or window"
    ),
]
LanguageOption = Annotated[
    str | None,
    typer.Option(
        metavar="CODE", help="For lemmas and cue words: en, de, fr... or none.", show_default="en"
    ),
]
MinTermOption = Annotated[
    int | None,
    typer.Option(min=0, metavar="N", help="Occurrences that a term needs.", show_default="10"),
]
MinFeatureOption = Annotated[
    int | None,
    typer.Option(
        min=0, metavar="N", help="Occurrences that a feature's term needs.", show_default="2"
    ),
]


@commands.command()
def load(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE", help="Files, folders, globs, archives, URLs or wikipedia:LANGUAGE."
        ),
    ],
    db: DbOption = None,
    append: Annotated[bool, typer.Option("--append", help="Add to the corpus.")] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the corpus; your own tables stay.")
    ] = False,
    changed: Annotated[
        Changed | None,
        typer.Option(help="With --append, for a file that has lost documents since it was loaded."),
    ] = None,
    text_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="A table's column of text.")
    ] = None,
    id_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="A table's column of document ids.")
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Store this column too, for --where; may be repeated."),
    ] = None,
    group_by: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Make one document of the rows that share this column's value."
        ),
    ] = None,
    sort_by: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Put a group's rows in the order of this time or number."
        ),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="GLOB", help="Leave out these files or folders; may be repeated."),
    ] = None,
    max_words: Annotated[
        str | None, typer.Option(metavar="N", help="Stop after this many words, such as 500M.")
    ] = None,
    split: Annotated[
        Split | None, typer.Option(help="What makes one document.", show_default="file")
    ] = None,
    encoding: EncodingOption = None,
    language: LanguageOption = None,
    parser: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Parse with this spaCy model or folder.")
    ] = None,
    features: FeaturesOption = None,
    counts: Annotated[
        bool, typer.Option("--counts", help="Read rows of term, feature, count in place of text.")
    ] = False,
    min_term_count: MinTermOption = None,
    min_feature_count: MinFeatureOption = None,
    memory_limit: MemoryOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
) -> None:
    """Load text into a corpus.

    Reads text, tables (CSV, JSON, Parquet, Excel), HTML, Markdown, reStructuredText, Word, PDF,
    mail, MediaWiki dumps, WET files and CoNLL-U, compressed or not.

    \b
    Example: ordersql load notes.txt --split paragraph --db notes.duckdb
    """
    if append and replace:
        raise typer.BadParameter("give --append or --replace, not both.")
    from ordersql.read.remote import is_remote

    started = time.monotonic()
    corpus = ordersql.load(
        [path if is_remote(path) else Path(path) for path in paths],
        db,
        append=append,
        replace=replace,
        changed=changed and changed.value,
        text_column=text_column,
        id_column=id_column,
        keep=keep,
        group_by=group_by,
        sort_by=sort_by,
        exclude=exclude,
        max_words=max_words,
        split=split and split.value,
        encoding=encoding,
        language=language,
        parser=parser,
        features=features and features.value,
        counts=counts,
        min_term_count=min_term_count,
        min_feature_count=min_feature_count,
        memory_limit=memory_limit,
        workers=workers,
        cluster=cluster,
    )
    summarise(corpus, started, suggest=True)


@commands.command()
def refresh(
    db: DbOption = None,
    features: FeaturesOption = None,
    language: LanguageOption = None,
    min_term_count: MinTermOption = None,
    min_feature_count: MinFeatureOption = None,
    memory_limit: MemoryOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
) -> None:
    """Rebuild a corpus, with the current macros or new settings.

    It needs no source file, and parses nothing again. A setting that you leave out stays as it is
    in the file; the defaults below are those of a new corpus.

    \b
    Example: ordersql refresh --min-term-count 5
    """
    started = time.monotonic()
    corpus = ordersql.refresh(
        db,
        features=features and features.value,
        language=language,
        min_term_count=min_term_count,
        min_feature_count=min_feature_count,
        memory_limit=memory_limit,
        workers=workers,
        cluster=cluster,
    )
    summarise(corpus, started)


def summarise(corpus: ordersql.Corpus, started: float, *, suggest: bool = False) -> None:
    with corpus:
        info = corpus.info()
    held = []
    if info["features"] != "counts":
        held += [counted(info["documents"], "document"), counted(info["tokens"], "token")]
    if info["features"] != "none":
        kind = "ready-made" if info["features"] == "counts" else info["features"]
        held.append(f"{counted(info['terms'], 'term')} with {kind} features")
    seconds = time.monotonic() - started
    if suggest and info["tokens"]:
        say("To see the sequences that the text holds, run `ordersql sequence` next.")
    say(f"{info['file']}: {', '.join(held)} ({info['bytes'] / 1e6:,.0f} MB, {seconds:.1f} s)")
