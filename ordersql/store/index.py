"""Adds segments to the index: words, postings, lines, documents and blocks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pyarrow as pa

from ordersql.store import macros
from ordersql.store import segments as layout
from ordersql.store.engine import Engine
from ordersql.store.lemmas import NO_LANGUAGE, find_lemmas
from ordersql.store.segments import LINE_TOKENS, OUTSIDE, Lines, Segment
from ordersql.store.shards import Integers
from ordersql.support.overlap import consume_behind
from ordersql.support.progress import stage
from ordersql.support.resources import sql_text

_PIECES = "doc_id, id, source_id, n_tokens, n_words, metadata, first_line"


def add_to_index(
    engine: Engine, segments: Sequence[Segment], next_word_id: int, language: str
) -> None:
    """The view `known_words` has the words that have ids already."""
    by_spelling = language in macros.language_folders()
    with stage("Indexing", total=len(segments)) as advance, ThreadPoolExecutor(2) as background:
        is_word = _number_words(engine, segments, next_word_id)
        unseen = engine.arrow(
            "select word_id, word from vocabulary "
            r"where is_new and regexp_full_match(word, '\pL[\pL\pM]+')"
        )
        lemmas = background.submit(find_lemmas, unseen, NO_LANGUAGE if by_spelling else language)
        spread = _Spread(len(is_word))
        for segment in segments:
            lines = layout.lay_out_lines(segment)
            lines_written = background.submit(layout.write_lines, engine, segment, lines)
            consume_behind(
                spread.counting(layout.postings(lines)), partial(layout.write_postings, engine)
            )
            spread.end_segment(lines)
            lines_written.result()
            layout.write_blocks(engine, segment)
            _stage_pieces(engine, segment, lines, is_word)
            advance(1)
        engine.run(sql_text("store/documents"))
    with engine.lending(found_lemmas=lemmas.result(), spread=spread.table()):
        engine.run(sql_text("store/words"))
    if by_spelling:
        _add_spellings(engine, segments, language)


def _add_spellings(engine: Engine, segments: Sequence[Segment], language: str) -> None:
    """They decide the lemmas, so new text may change that of an old word."""
    spellings = [shard.read("spellings") for segment in segments for shard in segment.shards]
    with engine.lending(shard_spellings=pa.concat_tables(spellings)):
        engine.run(sql_text("store/word_spellings"))
    found = find_lemmas(engine.arrow(sql_text("store/spelled_words")), language)
    with engine.lending(found_lemmas=found):
        engine.run(sql_text("store/new_lemmas"))


def _number_words(engine: Engine, segments: Sequence[Segment], next_word_id: int) -> Integers:
    """Stages `vocabulary`, and gives each shard its word ids. Returns 0 by id for punctuation."""
    engine.run("create temp table segment_words (word varchar, count bigint, n_capitals bigint)")
    for segment in segments:
        with engine.lending(shard_words=_words(segment)):
            engine.run("insert into segment_words from shard_words")
    engine.run(sql_text("store/vocabulary"), {"next_word_id": next_word_id})
    engine.run("drop table segment_words")
    for segment in segments:
        words = _words(segment)
        with engine.lending(shard_words=words.append_column("place", [np.arange(len(words))])):
            found = engine.arrays(
                "select place, word_id from shard_words join vocabulary using (word)"
            )
        word_ids = np.empty(len(words), np.int32)
        word_ids[found["place"]] = found["word_id"]
        ends = np.cumsum([len(shard.read("words")) for shard in segment.shards])
        for shard, ids in zip(segment.shards, np.split(word_ids, ends[:-1]), strict=True):
            shard.write("word_ids", pa.table({"word_id": ids}))
    used = engine.arrays(
        r"select word_id, regexp_matches(word, '^[\pL\pN]') as is_word from vocabulary"
    )
    # One more than there are ids, for the empty places of a line.
    is_word = np.zeros(used["word_id"].max(initial=-1) + 2, np.uint8)
    is_word[used["word_id"]] = used["is_word"]
    return is_word


def _words(segment: Segment) -> pa.Table:
    return pa.concat_tables(shard.read("words") for shard in segment.shards)


def _stage_pieces(engine: Engine, segment: Segment, lines: Lines, is_word: Integers) -> None:
    in_line = np.empty(len(lines.passage), np.uint8)
    for part in layout.in_cache_sized_parts(len(lines.codes)):
        found = is_word.take(lines.codes[part] >> 1).reshape(-1, LINE_TOKENS)
        in_line[part.start // LINE_TOKENS :][: len(found)] = found.sum(axis=1, dtype=np.uint8)
    n_words = np.bincount(lines.passage, in_line, len(segment.layout.n_tokens)).astype(np.int32)
    pieces = segment.passages("id", "source_id", "metadata").append_column("n_words", [n_words])
    with engine.lending(passages=pieces):
        engine.run(
            f"create temp table if not exists pieces as select {_PIECES} from passages limit 0"
        )
        engine.run(f"insert into pieces select {_PIECES} from passages")


class _Spread:
    """How many documents hold each word. One that runs on into the next segment counts once."""

    def __init__(self, n_ids: int) -> None:
        self._counts = np.zeros(n_ids, np.int64)
        self._open_document = OUTSIDE
        self._open_words: Integers = np.empty(0, np.int32)

    def counting(self, postings: Iterator[pa.Table]) -> Iterator[pa.Table]:
        for rows in postings:
            words = np.asarray(rows["word_id"].filter(rows["is_first"]))
            self._counts += np.bincount(words, minlength=len(self._counts))
            yield rows

    def end_segment(self, lines: Lines) -> None:
        def words_of(doc_id: int) -> Integers:
            codes = lines.codes.reshape(-1, LINE_TOKENS)[lines.doc_id == doc_id]
            return np.unique(codes[codes != OUTSIDE] >> 1)

        self._counts[np.intersect1d(words_of(self._open_document), self._open_words)] -= 1
        for last in lines.doc_id[-1:].tolist():
            earlier = self._open_words if last == self._open_document else self._open_words[:0]
            self._open_document, self._open_words = last, np.union1d(earlier, words_of(last))

    def table(self) -> pa.Table:
        used = np.flatnonzero(self._counts)
        return pa.table({"word_id": used, "n_documents": self._counts[used]})
