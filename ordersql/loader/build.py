"""A load from start to finish: lock, map, merge into a draft, rename."""

from __future__ import annotations

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from ordersql.derive import counting
from ordersql.derive.features import write_features
from ordersql.errors import DatabaseError, InputError
from ordersql.jobs.memory import Budget
from ordersql.jobs.progress import notify
from ordersql.jobs.workers import Workers, cluster_or_threads, processes
from ordersql.jobs.workspace import Workspace, plain_system_errors, workspace
from ordersql.loader import draft, parser
from ordersql.loader.inputs import Inputs, plan_inputs
from ordersql.loader.prepare import prepare_shards
from ordersql.loader.previous import Previous, held, log_of
from ordersql.read.documents import ReadOptions
from ordersql.store.database import files_of
from ordersql.store.engine import Engine
from ordersql.store.settings import Settings
from ordersql.store.shards import Shard

Mode = Literal["create", "append", "replace", "refresh"]


@dataclass(frozen=True)
class Job:
    path: Path
    data: Any
    mode: Mode
    requested: Mapping[str, Any]  # fields of Settings; None where the user gave nothing
    encoding: str | None
    budget: Budget
    workers: int | None
    cluster: Any


def build(job: Job) -> None:
    """Whatever happens, the path holds the old corpus or the new one, whole."""
    with plain_system_errors(job.path), ExitStack() as cleanup:
        work = cleanup.enter_context(workspace(job.path, "load", costly="parses"))
        engine = cleanup.enter_context(_merge_engine(job, work))
        previous = cleanup.enter_context(held(engine, job.path))
        settings = _settings(job, previous)
        inputs = _inputs(job, settings, previous)
        if job.mode == "append" and not inputs.new:
            return
        draft_path = work.scratch / "draft.duckdb"
        if previous:
            previous.seed_with_users_objects(draft_path)
        n_threads = job.budget.workers(job.workers, counting.WORKER_BYTES)
        with cluster_or_threads(job.cluster, n_threads, work.scratch) as workers:
            shards: list[Shard] = []
            if settings.features != "counts":
                with _map_workers(job, settings, workers) as mappers:
                    shards, settings = prepare_shards(inputs, settings, previous, work, mappers)
            counter = counting.Counter(engine, workers, shards, work.scratch)
            _write_draft(job, counter, draft_path, inputs, settings, previous)
        _publish(draft_path, job.path, previous)


def _merge_engine(job: Job, work: Workspace) -> Engine:
    engine = Engine(
        spill_folder=work.scratch / "spill",
        memory_limit=f"{job.budget.merge_bytes}B",
        threads=job.budget.workers(job.workers, counting.WORKER_BYTES),
        # Lemma ids are dense, so sums by term can use an array in place of a hash table.
        perfect_ht_threshold=20,
    )
    engine.confine(files=files_of(job.path), folders=[work.scratch])
    return engine


def _settings(job: Job, previous: Previous | None) -> Settings:
    if previous and job.mode == "create":
        raise DatabaseError(
            f"{job.path} already holds a corpus. Add to it with --append, "
            "start again with --replace, or name another file with --db."
        )
    if previous and job.mode == "append":
        return previous.settings.for_append(job.requested)
    if previous and job.mode == "refresh":
        settings = previous.settings.changed(job.requested)
        if (settings.features == "counts") != (previous.settings.features == "counts"):
            raise InputError("A corpus cannot change between text and ready-made counts.")
        return settings
    return Settings().changed(job.requested)


def _inputs(job: Job, settings: Settings, previous: Previous | None) -> Inputs:
    options = ReadOptions(
        settings.text_column or None, settings.id_column or None, job.encoding, settings.split
    )
    stored = previous.sources() if previous and job.mode != "replace" else []
    if job.mode == "refresh":
        return Inputs(stored, [], options)
    return plan_inputs(job.data, options, stored)


@contextmanager
def _map_workers(job: Job, settings: Settings, workers: Workers) -> Iterator[Workers]:
    if settings.parser and job.mode != "refresh" and job.cluster is None:
        with processes(job.budget.workers(job.workers, parser.WORKER_BYTES)) as parsers:
            yield parsers
    else:
        yield workers


def _write_draft(
    job: Job,
    counter: counting.Counter,
    path: Path,
    inputs: Inputs,
    settings: Settings,
    previous: Previous | None,
) -> None:
    engine = counter.engine
    sources = [*inputs.kept, *(row for row, _ in inputs.new)]
    identity = [sources, settings, [shard.folder.name for shard in counter.shards]]
    if previous and job.mode != "replace":
        identity.append(previous.build_id)
    if settings.features == "counts" and not all(row.content_digest for row in sources):
        identity.append(os.urandom(8))
    build_id = hashlib.sha256(repr(identity).encode()).hexdigest()[:16]

    draft.attach_draft(engine, path)
    draft.create_schema(engine, sources, build_id)
    if settings.features == "counts":
        draft.write_given_counts(engine, inputs)
        write_features(counter, settings)
    else:
        draft.write_corpus(counter, path, settings, job.budget.segment_tokens)
    draft.stamp(engine, build_id, settings)
    draft.point_out_surprises(engine, settings)
    engine.run("checkpoint draft; use memory; detach draft")


def _publish(draft_path: Path, path: Path, previous: Previous | None) -> None:
    if previous:
        shutil.copymode(path, draft_path)
        if previous.has_thesaurus():
            notify("The stored thesaurus is dropped, as it is out of date: run it again.")
    elif path.exists():
        raise DatabaseError(f"{path} was created by another program meanwhile, and is untouched.")
    else:
        # Left by a database that was deleted; DuckDB would replay it into ours.
        log_of(path).unlink(missing_ok=True)
    draft_path.replace(path)
