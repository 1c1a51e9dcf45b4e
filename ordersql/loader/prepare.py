"""Reads the inputs into shards, and has the workers tokenise and parse them."""

from __future__ import annotations

from dataclasses import replace

from ordersql.errors import InputError
from ordersql.jobs.progress import notify, stage
from ordersql.jobs.workers import Workers
from ordersql.jobs.workspace import Workspace
from ordersql.loader import parser
from ordersql.loader.inputs import Inputs
from ordersql.loader.previous import Previous
from ordersql.loader.tokens import prepare_shard
from ordersql.store import macros
from ordersql.store.lemmas import NO_LANGUAGE, known_language
from ordersql.store.settings import Settings
from ordersql.store.shards import (
    PARSER_SHARD_BYTES,
    SHARD_BYTES,
    Shard,
    batch_passages,
    content_digest,
)
from ordersql.support.paths import user_path


def prepare_shards(
    inputs: Inputs, settings: Settings, previous: Previous | None, work: Workspace, workers: Workers
) -> tuple[list[Shard], Settings]:
    """The corpus's finished shards, kept ones first, and the settings as the inputs decide them."""
    shards: list[Shard] = []
    if previous and inputs.kept:
        with stage("Reading the stored corpus"):
            shards += previous.export_shards([row.source_id for row in inputs.kept], work.scratch)

    # Stored parses need no model, so refreshing a parsed corpus works where spaCy is missing.
    model = _model(settings.parser, workers) if settings.parser and inputs.new else None
    salt = f"{macros.macros_digest()} {model and model.version}"
    futures, resumed = [], 0
    with stage("Reading"):
        size = PARSER_SHARD_BYTES if model else SHARD_BYTES
        for number, passages in enumerate(batch_passages(inputs.passages(), size)):
            shard = Shard(work.shards / f"{number}-{content_digest(passages, salt)}")
            shards.append(shard)
            if shard.finished:
                resumed += 1
                continue
            if model and previous:
                passages = previous.with_stored_parses(passages, model)
            shard.write("passages", passages)
            futures.append(workers.submit(prepare_shard, shard, model))
    work.keep_only(shard.folder for shard in shards)
    if resumed:
        notify(f"Resuming an interrupted load: {resumed:,} of {len(shards):,} shards were done.")
    workers.wait("Parsing" if model else "Tokenising", futures)

    if not any(shard.integers("lengths").any() for shard in shards):
        raise InputError("There is no text to load: the input is empty, or has only empty texts.")

    language = model.language if model else "en"
    return shards, replace(
        settings,
        features=_features(settings.features, shards),
        language=settings.language or (language if known_language(language) else NO_LANGUAGE),
    )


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


def _features(wanted: str | None, shards: list[Shard]) -> str:
    parsed = all(map(_is_parsed, shards))
    if wanted == "dependency" and not parsed:
        raise InputError(
            "Dependency features need a parse, and some of the text has none. Load it all with "
            "--parser en_core_web_sm, or with --features window."
        )
    if not (wanted or parsed) and any(shard.has("parses") for shard in shards):
        notify("Only some of the inputs are parsed, so all of them get window features.")
    return wanted or ("dependency" if parsed else "window")
