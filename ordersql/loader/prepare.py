"""Reads the inputs into shards, and has the workers tokenise and parse them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ordersql.errors import InputError
from ordersql.jobs.workers import Workers
from ordersql.jobs.workspace import Workspace
from ordersql.loader import parser
from ordersql.loader.tokens import prepare_shard
from ordersql.read.passages import Passage
from ordersql.store.lemmas import NO_LANGUAGE, known_language
from ordersql.store.previous import Previous
from ordersql.store.settings import Settings
from ordersql.store.shards import (
    PARSER_SHARD_BYTES,
    SHARD_BYTES,
    Shard,
    batch_passages,
    content_digest,
)
from ordersql.support.paths import user_path
from ordersql.support.progress import notify, stage
from ordersql.support.resources import source_digest


def new_shards(
    read: Callable[[str], Iterable[tuple[int, int | None, Passage]]],
    settings: Settings,
    previous: Previous | None,
    work: Workspace,
    workers: Workers,
) -> tuple[list[Shard], Settings]:
    """The inputs as finished shards, and the settings with the language that a parser brings."""
    model = _model(settings.parser, workers) if settings.parser else None
    language = settings.language or (model.language if model else "en")
    language = language if known_language(language) else NO_LANGUAGE
    salt = f"{source_digest()} {model} {language}"
    shards, futures = [], []
    with stage("Reading"):
        size = PARSER_SHARD_BYTES if model else SHARD_BYTES
        for number, passages in enumerate(batch_passages(read(language), size)):
            shards.append(Shard(work.shards / f"{number}-{content_digest(passages, salt)}"))
            if shards[-1].finished:
                continue
            if model and previous:
                digests = model.text_digests(passages["text"])
                passages = previous.with_stored_parses(passages, digests)
            shards[-1].write("passages", passages)
            futures.append(workers.submit(prepare_shard, shards[-1], language, model))
    work.keep_only(shard.folder for shard in shards)
    if resumed := len(shards) - len(futures):
        notify(f"Resuming an interrupted load: {resumed:,} of {len(shards):,} shards were done.")
    workers.wait("Parsing" if model else "Tokenising", futures)
    return shards, replace(settings, language=language)


def stored_shards(
    previous: Previous,
    removed: Sequence[int],
    language: str | None,
    work: Workspace,
    workers: Workers,
) -> list[Shard]:
    """The stored text as finished shards. Its parses come with it, so this needs no model."""
    shards, futures = [], []
    with stage("Reading the stored text"):
        for number, passages in enumerate(previous.passages(removed)):
            shards.append(Shard(work.scratch / f"stored-{number}"))
            shards[-1].write("passages", passages)
            futures.append(workers.submit(prepare_shard, shards[-1], language, None))
    workers.wait("Tokenising the stored text", futures)
    return shards


def _model(name: str, workers: Workers) -> parser.Model:
    # Workers have their own working directories.
    located = str(folder) if (folder := user_path(name)).is_dir() else name
    with stage("Loading the parser"):
        models: list[parser.Model] = workers.on_each(parser.describe, located)
    versions = sorted(set(map(str, models)))
    if len(versions) > 1:
        raise InputError(f"The workers have {' and '.join(versions)}. Install the same on all.")
    return models[0]


def _is_parsed(shard: Shard) -> bool:
    return shard.has("parses") and not shard.read("parses")["parse"].null_count


def choose_features(wanted: str | None, shards: Sequence[Shard]) -> str:
    parsed = all(map(_is_parsed, shards))
    if wanted == "dependency" and not parsed:
        raise InputError(
            "Dependency features need a parse, and some of the text has none. Load it all with "
            "--parser en_core_web_sm, or with --features window."
        )
    if not (wanted or parsed) and any(shard.has("parses") for shard in shards):
        notify("Only some of the inputs are parsed, so all of them get window features.")
    return wanted or ("dependency" if parsed else "window")
