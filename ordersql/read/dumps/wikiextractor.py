"""WikiExtractor's output, as `<doc>` elements or as JSON Lines: an article is a document."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ordersql.errors import InputError
from ordersql.read.dumps.entities import unescaped
from ordersql.read.dumps.fields import keeper
from ordersql.read.files import Source
from ordersql.read.limits import CELL_CHARACTERS
from ordersql.read.options import Notify, ReadOptions
from ordersql.read.pages import Markup, Page, page_passages
from ordersql.read.passages import Passage
from ordersql.read.streams import encodable, open_text, read_lines

# Not XML: a title may hold quotes and ampersands as they are.
_START = re.compile(r'<doc id="(?P<id>[^"]*)"(?P<others>[^>]*?) title="(?P<title>.*)">\s*')
_URL = re.compile(r' url="([^"]*)"')
# It escapes the tags that it fails to remove.
_BREAK = re.compile(r"(?i)</?(?:br|li|p|div|d[dt]|t[dhr])\b[^<>\n]*>")
_LEFTOVER = re.compile(
    r"<ref\b[^<>]*(?<!/)>[^<]*</ref>|</?[a-zA-Z]\w*+(?:\s[^<>=\n]*+=[^<>\n]*+|\s*/?)>|__[A-Z]+__"
    r"|\b(?:formula|codice)_\d+\b|^Section::::|^BULLET::::",
    re.MULTILINE,
)

Lines = Iterable[tuple[int, str]]


def read(source: Source, options: ReadOptions, notify: Notify) -> Iterator[Passage]:
    metadata = keeper(source, options, ("title", "url", "id"))
    with open_text(source.path, source.name, options.encoding) as text:
        lines = enumerate(read_lines(text, source.name), 1)
        first = next((line for line in lines if line[1].strip()), (0, ""))
        parse = _records if first[1].lstrip().startswith("{") else _elements
        for article in parse(chain([first], lines), source.name):
            title = unescaped(article.get("title", ""))
            kept = metadata({**article, "title": title})
            markup = Markup(title, source.name, _page, article["text"], kept)
            yield from page_passages(markup, _page(article["text"]), options.split)


def _page(text: str) -> Page:
    return Page(_LEFTOVER.sub("", _BREAK.sub(" ", unescaped(text))).strip(), [])


def _elements(lines: Lines, name: str) -> Iterator[dict[str, str]]:
    lines = iter(lines)
    for number, line in lines:
        if not line.strip():
            continue
        if not (start := _START.fullmatch(line.lstrip())):
            raise _damaged(name, number, "there is text outside any <doc>")
        body, size = [], 0
        for _, line in lines:
            if line.rstrip().endswith("</doc>") or line.startswith('<doc id="'):
                break
            body.append(line)
            if (size := size + len(line)) > CELL_CHARACTERS:
                raise _damaged(name, number, f"the <doc> has over {CELL_CHARACTERS:,} characters")
        last, closed, _ = line.rpartition("</doc>")
        if not closed:
            raise _damaged(name, number, "the <doc> is never closed")
        url = "".join(_URL.findall(start["others"]))
        yield {**start.groupdict(), "url": url, "text": "".join(body) + last}


def _records(lines: Lines, name: str) -> Iterator[dict[str, str]]:
    for number, line in lines:
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            article = {key: encodable(str(record[key])) for key in ("id", "url", "title", "text")}
        except (ValueError, KeyError, TypeError, RecursionError):
            raise _damaged(name, number, "it is not JSON with id, url, title and text") from None
        yield article


def _damaged(name: str, number: int, reason: str) -> InputError:
    return InputError(f"{name}, line {number}: {reason}. Run WikiExtractor again.")
