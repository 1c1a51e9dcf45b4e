"""MediaWiki's XML dumps and exports: an article is a document."""

import re
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from typing import TextIO
from urllib.parse import quote
from xml.parsers import expat

from ordersql.errors import InputError, missing_extra
from ordersql.read.dumps.fields import keeper
from ordersql.read.files import Source
from ordersql.read.options import Notify, ReadOptions
from ordersql.read.pages import Markup
from ordersql.read.streams import open_text

ARTICLE_CHARACTERS = 2**24  # eight times what MediaWiki allows by default
_CHUNK_CHARACTERS = 2**18
_DEPTH = 20  # of elements; a dump has 5
_FILE_AND_CATEGORY = ("6", "14")
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_REDIRECT = re.compile(r"(?i)\s*#redirect\b")


def read(source: Source, options: ReadOptions, notify: Notify) -> Iterator[Markup]:
    if not find_spec("mwparserfromhell"):
        raise missing_extra(f"Reading the MediaWiki dump {source.name}", "dumps")
    from ordersql.read.dumps.wikitext import wiki_page

    metadata = keeper(source, options, ("title", "url", "date"))
    dump, is_empty = _Dump(source.name), True
    with open_text(source.path, source.name, options.encoding) as text:
        for page in dump.pages(text):
            if not dump.is_article(page):
                continue
            title, is_empty = page.get("title", ""), False
            url = dump.site and dump.site + quote(title.replace(" ", "_"), safe="/:,()")
            yield Markup(
                title,
                f"{source.name}, article {title}",
                partial(wiki_page, hidden=dump.hidden),
                page.get("text", ""),
                metadata({"title": title, "url": url, "date": page.get("timestamp", "")}),
            )
    if is_empty:
        notify(f"{source.name} has no articles: only the main namespace is read, less redirects.")


class _Dump:
    """Holds only the latest revision of a page, so that a dump with history fits in memory."""

    def __init__(self, name: str) -> None:
        self.site = ""
        self.hidden: frozenset[str] = frozenset()  # this wiki's words for File and Category
        self._namespaces: set[str] = set()
        self._name, self._key = name, ""
        self._path: list[str] = []
        self._pieces: list[str] = []
        self._page: dict[str, str] = {}
        self._revision: dict[str, str] = {}
        self._finished: list[dict[str, str]] = []
        self._unfinished_characters = 0

    def pages(self, text: TextIO) -> Iterator[dict[str, str]]:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._pieces.append
        chunk = _DECLARATION.sub("", text.read(_CHUNK_CHARACTERS))
        try:
            # A root of our own admits bare <page>s, and makes any entity declaration an error.
            parser.Parse("<dump>")
            while chunk:
                self._unfinished_characters += len(chunk)
                parser.Parse(chunk)
                if self._unfinished_characters > ARTICLE_CHARACTERS:
                    raise self._refusal(f"an element has over {ARTICLE_CHARACTERS:,} characters")
                yield from self._finished
                self._finished.clear()
                chunk = text.read(_CHUNK_CHARACTERS)
            if len(self._path) > 1:
                raise self._refusal(f"it ends at line {parser.CurrentLineNumber}, too early")
            parser.Parse("</dump>", True)
        except expat.ExpatError as error:
            reason = f"line {error.lineno}: {expat.ErrorString(error.code)}"
            if "<!DOCTYPE" in chunk:
                reason = "it has a DOCTYPE, whose entities could expand without limit"
            raise self._refusal(reason) from None

    def is_article(self, page: dict[str, str]) -> bool:
        # Before 2012, only a page's title gave its namespace.
        prefix, colon, _ = page.get("title", "").partition(":")
        is_main = page["ns"] == "0" if "ns" in page else not (colon and prefix in self._namespaces)
        is_redirect = "redirect" in page or _REDIRECT.match(page.get("text", ""))
        return is_main and not is_redirect and page.get("model", "wikitext") == "wikitext"

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._path.append(tag)
        self._pieces.clear()
        self._key = attributes.get("key", "")
        if len(self._path) > _DEPTH:
            raise self._refusal(f"its elements are nested over {_DEPTH} deep")

    def _end(self, tag: str) -> None:
        self._path.pop()
        content, self._unfinished_characters = "".join(self._pieces), 0
        self._pieces.clear()
        match self._path[-1] if self._path else "", tag:
            case "revision", "text" | "timestamp" | "model":
                self._revision[tag] = content
            case "page", "title" | "ns" | "redirect":
                self._page[tag] = content.strip()
            case "page", "revision":
                if self._revision.get("timestamp", "") >= self._page.get("timestamp", ""):
                    self._page.update(self._revision)
                self._revision = {}
            case _, "page":
                self._finished.append(self._page)
                self._page = {}
            case "siteinfo", "base":
                self.site = re.sub(r"[^/=]*$", "", content.strip())
            case "namespaces", "namespace":
                self._namespaces.add(content)
                if self._key in _FILE_AND_CATEGORY:
                    self.hidden |= {content.lower()}

    def _refusal(self, reason: str) -> InputError:
        return InputError(
            f"{self._name} is not a sound MediaWiki dump ({reason}). Export or download it again."
        )
