"""CoNLL-U: documents of parsed sentences (https://universaldependencies.org/format.html)."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby

from ordersql.errors import InputError
from ordersql.read.files import Source
from ordersql.read.limits import PASSAGE_CHARACTERS, SENTENCE_WORDS
from ordersql.read.options import Notify, ReadOptions
from ordersql.read.passages import Passage, Word
from ordersql.read.streams import open_text, read_lines, shown

_Fields = tuple[int, str, str, str, int, str]  # a Word, before its sentence has a number

_COLUMNS = 10
_DIGITS = 9  # so that a number fits in 31 bits
_NUMBER = f"[0-9]{{1,{_DIGITS}}}"
_BREAK = re.compile(r"#\s*new(doc|par)(?:[\s_]+id)?(?:\s*=\s*|\s+|$)(.*)")
_DOCUMENT_FIELD = re.compile(r"#\s*newdoc\s+(?!id\s*=)[\w:.-]+\s*=")  # such as its title
_OTHER_ID = re.compile(f"({_NUMBER})([-.])({_NUMBER})")


@dataclass
class _Sentence:
    document: str | None = None  # the id that its `# newdoc` gives, or "" for one with no id
    announced: bool = False  # by a `# newdoc` line that is more than a field of the document
    new_paragraph: bool = False
    rows: list[tuple[int, list[str]]] = field(default_factory=list)  # with their line numbers


def read_conllu(
    lines: Iterable[str], name: str, file_id: str, split: str = "file"
) -> Iterator[Passage]:
    """A document for each `# newdoc`, or each part of one, with a line for each sentence."""
    for document_id, sentences in _documents(_sentences(lines), file_id):
        if split == "file":
            yield from _passages(document_id, sentences, name)
            continue
        number = 0
        filled = (sentence for sentence in sentences if sentence.rows)
        for number, part in _runs(filled, lambda s: split == "line" or s.new_paragraph):
            yield from _passages(f"{document_id}#{number}", part, name)
        if not number:
            yield Passage(document_id, "", parse=[])


def _documents(
    sentences: Iterable[_Sentence], file_id: str
) -> Iterator[tuple[str, Iterable[_Sentence]]]:
    number = 0
    for number, run in _runs(sentences, lambda sentence: sentence.document is not None):
        first = next(run)
        given = file_id if first.document is None else first.document
        yield given or f"{file_id}#{number}", chain([first], run)
    if not number:
        yield file_id, []


def _runs(
    sentences: Iterable[_Sentence], starts: Callable[[_Sentence], bool]
) -> Iterator[tuple[int, Iterator[_Sentence]]]:
    """Divides the sentences before each one that `starts`, and numbers the runs from 1."""
    number = 0

    def run_of(sentence: _Sentence) -> int:
        nonlocal number
        number += starts(sentence) or not number
        return number

    return groupby(sentences, run_of)


def _passages(document_id: str, sentences: Iterable[_Sentence], name: str) -> Iterator[Passage]:
    texts: list[str] = []
    words: list[Word] = []
    size, continues = 0, False
    for sentence in sentences:
        text, parsed = _parse(sentence.rows, name)
        if not parsed:
            continue
        if sentence.new_paragraph and texts:
            text = "\n" + text
        if texts and size + len(text) > PASSAGE_CHARACTERS:
            yield Passage(document_id, "".join(texts), continues, words)
            texts, words, size, continues = [], [], 0, True
        words += [Word(len(texts), *word) for word in parsed]
        texts.append(text)
        size += len(text)
    yield Passage(document_id, "".join(texts), continues, words)


def _sentences(lines: Iterable[str]) -> Iterator[_Sentence]:
    sentence = _Sentence()
    for number, line in enumerate(lines, 1):
        row = line.lstrip("\ufeff ")  # joined files keep their byte-order marks
        line = row.rstrip()
        if line and line[0] != "#":
            cells = line.split("\t")
            if len(cells) < _COLUMNS <= row.count("\t") + 1:  # the last ones are empty, not missing
                cells += [""] * (_COLUMNS - len(cells))
            sentence.rows.append((number, cells))
            if len(sentence.rows) > SENTENCE_WORDS:
                break
            continue
        marker = _BREAK.match(line)
        is_field = _DOCUMENT_FIELD.match(line)
        new_document = marker and marker[1] == "doc" and not is_field
        ended = sentence.rows and (not line or marker)
        if ended or (new_document and sentence.announced):
            yield sentence
            sentence = _Sentence()
        if is_field:
            sentence.document = sentence.document or ""
        elif marker and new_document:
            sentence.document, sentence.announced = marker[2], True
        elif marker:
            sentence.new_paragraph = True
    if sentence.rows or sentence.document is not None:
        yield sentence


def _parse(rows: list[tuple[int, list[str]]], name: str) -> tuple[str, list[_Fields]]:
    """A sentence's surface text and its words."""

    def error(line: int, problem: str) -> InputError:
        return InputError(f"{name}, line {line}: {problem}")

    words: list[_Fields] = []
    surface, lines, heads = [], [], []
    covered = range_line = 0  # the last word that a range row spells, and that row's line
    for line, cells in rows:
        if len(cells) != _COLUMNS:
            raise error(
                line,
                f"{shown(chr(9).join(cells))} has {len(cells)} columns, but CoNLL-U has 10. "
                "Separate them with tabs, and write _ in the empty ones.",
            )
        word_id, form, lemma, pos, _, _, head, relation, _, misc = cells
        index = len(words) + 1
        if not form:
            raise error(line, "FORM is empty. Give the word, or remove the row.")
        if word_id == str(index):
            # A file that is tagged but not parsed has _ for every head.
            if head != "_" and not (head.isascii() and head.isdigit() and len(head) <= _DIGITS):
                raise error(line, f"HEAD is {shown(head)}. Give a word's ID, or 0 for the root.")
            lemma = form if lemma in ("_", "") else lemma
            heads.append(0 if head == "_" else int(head))
            words.append((index, form, lemma, pos, heads[-1], relation))
            lines.append(line)
            if index <= covered:
                continue
        else:
            other = _OTHER_ID.fullmatch(word_id)
            if other and other[2] == ".":  # an empty node is in neither the text nor the tree
                continue
            if not other or not covered < index == int(other[1]) <= int(other[3]):
                raise error(
                    line,
                    f"ID is {shown(word_id)}, where word {index} belongs. Number each sentence's "
                    "words from 1, and put a blank line between sentences.",
                )
            covered, range_line = int(other[3]), line
        surface.append(form if "SpaceAfter=No" in misc.split("|") else form + " ")
    if len(rows) > SENTENCE_WORDS:
        raise error(rows[0][0], f"the sentence has over {SENTENCE_WORDS:,} rows. Split it up.")
    if covered > len(words):
        raise error(range_line, f"the range ends at word {covered}, past its sentence. Correct it.")
    for line, parent in zip(lines, heads, strict=True):
        if parent > len(words):
            raise error(
                line,
                f"HEAD is {parent}, but the sentence ends at word {len(words)}. "
                "Give the ID of the head, or 0 for the root.",
            )
    if looped := _word_in_cycle(heads):
        raise error(lines[looped - 1], "HEAD leads back to this word. Make the sentence a tree.")
    return "".join(surface).removesuffix(" ") + "\n", words


def _word_in_cycle(heads: list[int]) -> int | None:
    reached_from = [-1] + [0] * len(heads)  # the root counts as reached
    for start in range(1, len(reached_from)):
        word = start
        while not reached_from[word]:
            reached_from[word] = start
            word = heads[word - 1]
        if reached_from[word] == start:
            return word
    return None


def read(source: Source, options: ReadOptions, notify: Notify) -> Iterator[Passage]:
    with open_text(source.path, source.name, options.encoding) as text:
        lines = read_lines(text, source.name)
        for passage in read_conllu(lines, source.name, source.id, options.split):
            yield passage
    if options.split == "file" and passage.id == source.id:
        notify(f"{source.name} has no `# newdoc` lines, so it is one document.")
    elif options.split == "paragraph" and passage.id == f"{source.id}#1":
        notify(
            f"{source.name} has no `# newpar` lines to divide it. "
            "For a document a sentence, pass --split line."
        )
