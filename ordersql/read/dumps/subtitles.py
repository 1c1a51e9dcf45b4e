"""SubRip and WebVTT subtitles: the file is a document, with a line for each cue."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ordersql.errors import InputError
from ordersql.read.dumps.entities import unescaped
from ordersql.read.files import Source
from ordersql.read.options import Notify, ReadOptions
from ordersql.read.passages import Passage, split_documents
from ordersql.read.streams import open_text, read_lines

_TIMING = re.compile(r"\s*\d+:[\d:.,]+\s*-->")
_WORD_TIME = re.compile(r"<\d+:[\d:.]+>")
_TAG = re.compile(r"<rt>[^<]*|</?[a-zA-Z][^<>]*>|<\d+:[\d:.]+>|\{\\[^{}]*\}")


def read(source: Source, options: ReadOptions, notify: Notify) -> Iterator[Passage]:
    # A sentence runs on from cue to cue, so they are paragraphs only to be split.
    end = "\n\n" if options.split == "paragraph" else "\n"
    with open_text(source.path, source.name, options.encoding) as text:
        cues = _spoken(_cues(read_lines(text, source.name), source.name))
        yield from split_documents(source.id, (cue + end for cue in cues), options.split)


def _cues(lines: Iterable[str], name: str) -> Iterator[list[str]]:
    """The lines of each cue, which lie between its timing and the next cue's number or name."""
    block: list[str] = []
    is_cue = has_cues = has_text = is_vtt = False
    for line in chain(lines, ["\n"]):
        is_timing = bool(_TIMING.match(line))
        # In WebVTT, a line of spaces does not end a cue.
        if not is_timing and (line.strip() or (is_vtt and line != "\n")):
            is_vtt = is_vtt or (not has_text and line.startswith("WEBVTT"))
            has_text = True
            if is_cue or (has_cues and not is_vtt):
                block.append(line.strip())
            continue
        if is_timing and block and block[-1].isdigit():
            block.pop()
        yield block
        block, is_cue, has_cues = [], is_timing, has_cues or is_timing
    if has_text and not (has_cues or is_vtt):
        raise InputError(
            f"{name} has no line of times, such as 00:00:01,000 --> 00:00:02,000. "
            "If it is plain text, name it .txt."
        )


def _spoken(cues: Iterable[list[str]]) -> Iterator[str]:
    last, is_rolling = "", False
    for cue in cues:
        # Automatic captions time each word, and show each line again as it scrolls up.
        is_rolling = is_rolling or any(map(_WORD_TIME.search, cue))
        lines = [text for line in cue if (text := unescaped(_TAG.sub("", line)).strip())]
        if is_rolling and lines[:1] == [last]:
            del lines[0]
        if lines:
            last = lines[-1]
            yield " ".join(lines)
