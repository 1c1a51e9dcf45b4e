"""A load from start to finish: lock, read, write a draft, derive, rename.

An append adds segments to a copy of the old file. Whatever must take something out of the file, or
lay it out anew, starts an empty one and reads the stored text again.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

import pyarrow as pa

from ordersql.derive import batches, features
from ordersql.errors import DatabaseError, InputError
from ordersql.jobs.memory import Budget, budget
from ordersql.jobs.workers import Workers, cluster_or_threads, processes
from ordersql.jobs.workspace import Workspace, plain_system_errors, workspace
from ordersql.loader import converting, parser, prepare
from ordersql.loader.counts import write_counts
from ordersql.loader.inputs import Inputs
from ordersql.loader.keys import document_keys
from ordersql.loader.surprises import point_out_broken_views, point_out_surprises
from ordersql.read.archives import Shelf
from ordersql.read.cells import fold
from ordersql.read.options import ReadOptions
from ordersql.store import macros, segments
from ordersql.store.database import files_of
from ordersql.store.draft import INDEX_ROW_GROUP, Draft
from ordersql.store.engine import Engine
from ordersql.store.index import add_to_index
from ordersql.store.lemmas import NO_LANGUAGE
from ordersql.store.previous import Previous, held
from ordersql.store.settings import Settings
from ordersql.store.shards import Shard
from ordersql.support.files import is_read_only
from ordersql.support.progress import notify, stage
from ordersql.support.resources import sql_text
from ordersql.support.wording import listed
from ordersql.version import FORMAT_VERSION

Mode = Literal["create", "append", "replace", "refresh", "migrate"]


@dataclass(frozen=True)
class Job:
    path: Path
    mode: Mode
    data: Any = None
    requested: Mapping[str, Any] = field(default_factory=dict)  # of Settings; None if not given
    reading: ReadOptions = field(default_factory=ReadOptions)
    changed: str | None = None
    exclude: tuple[str, ...] = ()
    max_words: int | None = None
    budget: Budget = field(default_factory=lambda: budget(None))
    workers: int | None = None
    cluster: Any = None


def build(job: Job) -> None:
    """Whatever happens, the path holds the old corpus or the new one, whole."""
    with plain_system_errors(job.path), ExitStack() as cleanup:
        if is_read_only(job.path):
            raise DatabaseError(f"{job.path} is read-only. Change its mode, or pass another --db.")
        work = cleanup.enter_context(workspace(job.path, "load", costly="parses"))
        n_threads = job.budget.workers(job.workers, batches.WORKER_BYTES)
        engine = cleanup.enter_context(_merge_engine(job, work, n_threads))
        previous = cleanup.enter_context(held(engine, job.path))
        load = _Load(job, engine, work, previous, cleanup.enter_context(Shelf()))
        if load.has_work:
            with cluster_or_threads(job.cluster, n_threads, work.scratch) as workers:
                load.run(workers)


def _merge_engine(job: Job, work: Workspace, n_threads: int) -> Engine:
    engine = Engine(
        spill_folder=work.scratch / "spill",
        memory_limit=f"{job.budget.merge_bytes}B",
        threads=n_threads,
        # Lemma ids are dense, so sums by term can use an array in place of a hash table.
        perfect_ht_threshold=20,
    )
    engine.confine(files=files_of(job.path), folders=[work.scratch])
    return engine


def _settings(job: Job, previous: Previous | None) -> Settings:
    if not previous or job.mode == "replace":
        return Settings().changed(job.requested)
    if job.mode == "create":
        raise DatabaseError(
            f"{job.path} already holds a corpus. Add to it with --append, "
            "start again with --replace, or name another file with --db."
        )
    if job.mode == "append":
        return previous.settings.for_append(job.requested)
    settings = previous.settings.changed(job.requested)
    if (settings.features == "counts") != (previous.settings.features == "counts"):
        raise InputError("A corpus cannot change between text and ready-made counts.")
    return settings


class _Load:
    def __init__(
        self, job: Job, engine: Engine, work: Workspace, previous: Previous | None, shelf: Shelf
    ) -> None:
        self._job, self._engine, self._work, self._previous = job, engine, work, previous
        self._kept = None if job.mode == "replace" else previous  # whose documents stay
        self._settings = _settings(job, previous)
        self._is_counts = self._settings.features == "counts"
        if self._is_counts and (job.reading.keep or job.reading.group_by or job.max_words):
            raise InputError("--counts makes no documents to --keep, --group-by or cut short.")
        stored = {fold(name): name for name in self._kept.fields} if self._kept else {}
        keep = tuple(
            {fold(name): stored.get(fold(name), name) for name in job.reading.keep}.values()
        )
        options = replace(job.reading, split=self._settings.split, keep=keep)
        self._inputs = Inputs(options, job.changed, self._kept, job.max_words)
        if job.mode not in ("refresh", "migrate"):
            self._inputs.add(job.data, job.path, job.exclude, shelf)

    @property
    def has_work(self) -> bool:
        return (
            not self._kept
            or self._job.mode == "refresh"
            or self._kept.meta.format_version < FORMAT_VERSION
            or self._kept.sources() != list(self._inputs.sources.values())
        )

    def run(self, workers: Workers) -> None:
        engine, inputs, kept = self._engine, self._inputs, self._kept
        shards = [] if self._is_counts or not inputs.to_read else self._read(workers)
        is_stale = self._job.mode == "refresh" or bool(
            shards or inputs.removed or (self._is_counts and inputs.to_read)
        )
        language = self._settings.language
        # Another release may have folded this language's words otherwise.
        is_stale |= bool(kept and not kept.is_current and language in macros.language_folders())
        is_growing = bool(kept and kept.is_current) and not (
            self._job.mode == "refresh" or inputs.overwrites or self._is_counts
        )
        draft = Draft(engine, self._work.scratch / "draft.duckdb", self._build_id(shards))
        if kept and is_growing:
            draft.start_as_copy(kept)
        else:
            draft.start_empty(self._previous, language, may_refuse=self._job.mode != "migrate")
            if kept and not self._is_counts:
                shards[:0] = prepare.stored_shards(
                    kept, inputs.removed, language, self._work, workers
                )

        n_old_passages = engine.value("select count(*) from _osql.passages")
        if self._is_counts:
            draft.attach(INDEX_ROW_GROUP)
            write_counts(engine, inputs, keep_stored=bool(kept))
        draft.write_sources(list(inputs.sources.values()))
        if not self._is_counts:
            self._write_text(draft, shards, n_old_passages)
        if is_stale:
            tasks = batches.Tasks(engine, workers, self._work.scratch, n_old_passages)
            features.derive(tasks, self._settings)
        elif not is_growing:
            features.carry_over(engine)
        self._finish(draft, is_stale)

    def _read(self, workers: Workers) -> list[Shard]:
        job = self._job
        with ExitStack() as cleanup:

            def in_processes(bytes_each: int) -> Workers:
                if job.cluster is not None:
                    return workers
                return cleanup.enter_context(processes(job.budget.workers(job.workers, bytes_each)))

            mappers = in_processes(parser.WORKER_BYTES) if self._settings.parser else workers
            passages = partial(self._inputs.passages, lambda: in_processes(converting.WORKER_BYTES))
            shards, self._settings = prepare.new_shards(
                passages, self._settings, self._previous, self._work, mappers
            )
        return shards

    def _build_id(self, shards: Sequence[Shard]) -> str:
        sources = list(self._inputs.sources.values())
        identity = [sources, self._settings, [shard.folder.name for shard in shards]]
        identity.append(self._previous and self._previous.meta.build_id)
        if self._is_counts and not all(row.content_digest for row in sources):
            identity.append(os.urandom(8))
        return hashlib.sha256(repr(identity).encode()).hexdigest()[:16]

    def _write_text(self, draft: Draft, shards: Sequence[Shard], n_old_passages: int) -> None:
        engine, previous, kept = self._engine, self._previous, self._kept
        if not (n_old_passages or any(shard.integers("lengths").any() for shard in shards)):
            raise InputError(
                "There is no text to load: the input is empty, or has only empty texts."
            )
        chosen = prepare.choose_features(self._settings.features, shards)
        self._settings = replace(self._settings, features=chosen)
        next_key = previous.next_doc_id if previous else 0
        keys = document_keys(engine, shards, next_key, replacing=bool(previous and not kept))
        planned = segments.plan_segments(engine, shards, keys, self._job.budget.segment_tokens)
        with stage("Storing the text", total=len(planned)) as advance:
            for segment in planned:
                segments.write_text(engine, segment)
                advance(1)
        draft.attach(INDEX_ROW_GROUP)
        if planned:
            engine.run(f"create temp view known_words as from {'corpus.' * bool(kept)}_osql.words")
            language = self._settings.language or NO_LANGUAGE
            add_to_index(engine, planned, kept.next_word_id if kept else 0, language)
        if amended := self._inputs.amended:
            names = ["doc_id", "source_id", "metadata"]
            with engine.lending(amended=pa.table(list(zip(*amended, strict=True)), names)):
                engine.run(sql_text("store/amend"))

    def _finish(self, draft: Draft, is_stale: bool) -> None:
        previous, kept, settings = self._previous, self._kept, self._settings
        draft.stamp(
            settings,
            [*(kept.fields if kept else ()), *self._inputs.options.keep],
            previous.next_doc_id if previous else 0,
            kept.next_word_id if kept else 0,
        )
        if is_stale:
            point_out_surprises(self._engine, settings, is_prose=not self._job.reading.group_by)
        if previous and previous.meta.format_version < FORMAT_VERSION:
            point_out_broken_views(self._engine)
        drops_thesaurus = previous and is_stale and previous.has_thesaurus()
        draft.publish(self._job.path, previous)
        if drops_thesaurus:
            notify("The stored thesaurus is dropped, as it is out of date: run it again.")
        if previous and not kept and (changes := settings.differences(previous.settings)):
            notify(f"The new corpus has other settings than the old: {', '.join(changes)}.")
        if left_out := sorted(self._inputs.left_out):
            notify(
                f"Columns left out: {listed(left_out, most=20)}. To store one, pass --keep NAME."
            )
