"""HTML's entities, in text that is not HTML."""

import html
import re

# With a semicolon, so that `?a=1&copy=2` stays. Exporters often escape an entity a second time.
_ENTITY = re.compile(r"&(?:amp;)?(#?\w{1,32};)")


def unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape("&" + entity[1]), text)
