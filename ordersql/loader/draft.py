"""Builds the new database file, which nobody sees until it is renamed into place."""

from __future__ import annotations

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import pyarrow as pa

from ordersql.derive.counting import Counter
from ordersql.derive.features import write_features
from ordersql.errors import InputError
from ordersql.jobs.progress import notify, stage
from ordersql.loader.inputs import Inputs, SourceRow
from ordersql.read.counts import read_counts
from ordersql.store import index, macros
from ordersql.store.engine import Engine, literal
from ordersql.store.lemmas import NO_LANGUAGE, find_lemmas
from ordersql.store.settings import Settings
from ordersql.support.resources import ROOT, sql_text
from ordersql.version import FORMAT_VERSION, STORAGE_VERSION, __version__

# DuckDB skips whole row groups, so small ones make a look-up read less.
_INDEX_ROW_GROUP = 32768
_TEXT_ROW_GROUP = 2048


def attach_draft(engine: Engine, path: Path, row_group: int = _INDEX_ROW_GROUP) -> None:
    engine.run("use memory; detach database if exists draft")
    # A draft that holds the user's objects has its storage version already.
    version = "" if path.exists() else f"storage_version '{STORAGE_VERSION}', "
    engine.run(f"attach {literal(path)} as draft ({version}row_group_size {row_group}); use draft")


def create_schema(engine: Engine, sources: Sequence[SourceRow], build_id: str) -> None:
    engine.run("begin; create schema _osql")
    for path in sorted((ROOT / "sql" / "schema").glob("*.sql")):
        engine.run(sql_text(f"schema/{path.stem}"))
    with engine.lending(sources=pa.table(list(zip(*sources, strict=True)), SourceRow._fields)):
        engine.run("insert into _osql.sources from sources")
    public = [found[:3] for found in macros.definitions() if found.public]
    with engine.lending(public=pa.table(list(zip(*public, strict=True)), ["name", "kind", "help"])):
        engine.run("insert into _osql.installed from public")
    macros.install(engine, build_id)
    engine.run("commit")


def write_corpus(counter: Counter, path: Path, settings: Settings, segment_tokens: int) -> None:
    engine = counter.engine
    segments = index.plan_segments(counter.shards, segment_tokens)
    with stage("Indexing", total=len(segments)) as advance, ThreadPoolExecutor(1) as background:
        index.number_words(engine, segments)
        vocabulary = engine.arrow(
            r"select word_id, word from vocabulary where regexp_full_match(word, '\pL[\pL\pM]+')"
        )
        lemmas = background.submit(find_lemmas, vocabulary, settings.language or NO_LANGUAGE)
        for segment in segments:
            index.write_positions(engine, segment)
            advance(1)
        index.write_documents(engine, segments)
    with engine.lending(found_lemmas=lemmas.result()):
        engine.run(sql_text("load/words"))

    write_features(counter, settings)

    attach_draft(engine, path, _TEXT_ROW_GROUP)
    with stage("Storing the text", total=len(segments)) as advance:
        for segment in segments:
            index.write_passages(engine, segment)
            advance(1)


def stamp(engine: Engine, build_id: str, settings: Settings) -> None:
    engine.run(
        "insert into _osql.meta "
        "select ?, ?, ?, ?, ?, count(*), coalesce(sum(n_tokens), 0) from _osql.documents",
        [
            FORMAT_VERSION,
            __version__,
            build_id,
            macros.macros_digest(),
            json.dumps(asdict(settings)),
        ],
    )


def point_out_surprises(engine: Engine, settings: Settings) -> None:
    """What a user would otherwise find out from a poor answer."""
    documents, empty, terms = engine.rows(
        "select count(*), count(*) filter (n_tokens = 0), (select count(*) from _osql.terms) "
        "from _osql.documents"
    ).values[0]
    if empty:
        notify(f"Documents with empty text: {empty:,} of {documents:,}.")
    if documents == 1:
        notify(
            "The corpus is one document, so every df is 0 or 1; the default order method still "
            "works. For more documents, load it with --split paragraph or --split line."
        )
    if settings.language == "en" and engine.value(sql_text("load/seems_foreign")):
        notify(
            "The text does not read as English, which sets its lemmas and cue words. If it is not, "
            "run `ordersql refresh --language CODE`, with a code such as de, or none."
        )
    if not terms and settings.features != "none":
        notify(
            f"No term occurs {settings.min_term_count} times, so there is nothing to expand. "
            "Load more text, or run `ordersql refresh --min-term-count 2`."
        )


def write_given_counts(engine: Engine, inputs: Inputs) -> None:
    if inputs.kept:
        engine.run(
            "insert into _osql.counts from corpus._osql.counts semi join _osql.sources "
            "using (source_id)"
        )
    with stage("Reading counts"):
        for source, data in inputs.new:
            for batch in read_counts(data, inputs.options):
                with engine.lending(given=pa.table(batch)):
                    engine.run(
                        "insert into _osql.counts select ?, * from given", [source.source_id]
                    )
    if not engine.value("select count(*) from _osql.counts"):
        raise InputError("There are no counts to load. Give rows of term, feature and count.")
