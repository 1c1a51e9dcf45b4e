"""Takes a remote source apart, and keeps its secrets out of what is shown and stored."""

import hashlib
import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit

from ordersql.errors import InputError
from ordersql.read.streams import encodable

_SCHEME = r"[a-z][a-z0-9+.-]+"
_REMOTE = re.compile(rf"({_SCHEME}::)*{_SCHEME}://|wikipedia:", re.I)
_CHAIN = re.compile(rf"::{_SCHEME}://", re.I)
# In a bucket or a repository, any other question mark is a wildcard.
_QUERY = re.compile(r"\?[\w.-]+=")
_ALREADY_QUOTED = "%/?:@!$&'()*+,;=[]"
_CREDENTIALS = {"s3": "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY", "hf": "HF_TOKEN"}

# Where the lemmas go by another code than Wikipedia does.
_LANGUAGES = {"simple": "en", "no": "nb", **dict.fromkeys(("bs", "hr", "sh", "sr"), "hbs")}


@dataclass(frozen=True)
class Address:
    scheme: str
    name: str  # to show and to store
    place: str  # the name, and a digest of the query if there is one
    target: str = field(repr=False)  # for the client alone


def is_remote(given: str) -> bool:
    return bool(_REMOTE.match(given))


def wiki_code(given: str) -> str | None:
    """`zh-yue` for `wikipedia:zh_yue`; None for any other kind of source."""
    prefix, colon, code = given.lower().partition(":")
    return code.strip(" /").replace("_", "-") if colon and prefix == "wikipedia" else None


def language_of(given: str) -> str | None:
    """The language that a source is known to be in. There may be no lemmas for it."""
    code = wiki_code(given)
    return _LANGUAGES.get(code, code) if code else None


def public_name(given: str) -> str:
    """Any source as a message may show it."""
    return parse(given).name if is_remote(given) and wiki_code(given) is None else given


def parse(given: str) -> Address:
    """A refusal never quotes the URL, as there is no telling which part of it is secret."""
    given = encodable(given.strip())
    scheme, _, rest = given.partition("://")
    scheme = scheme.lower()
    if _CHAIN.search(given):
        raise InputError(
            "Cannot read URLs that are chained with '::'. Give only the last one: "
            "an archive is read like a folder."
        )
    if scheme in ("http", "https"):
        return _web_address(scheme, given)
    if scheme not in _CREDENTIALS:
        raise InputError(
            f"Cannot read {scheme}:// URLs. Give a path, an https://, s3:// or hf:// URL, "
            "or wikipedia:LANGUAGE."
        )
    if not re.match(r"[\w.-]+(/|$)", rest) or _QUERY.search(rest):
        raise InputError(
            f"An {scheme}:// URL is a {'bucket' if scheme == 's3' else 'repository'} and a path, "
            f"with no password or query. Put credentials in {_CREDENTIALS[scheme]}."
        )
    return Address(scheme, f"{scheme}://{rest}", f"{scheme}://{rest}", rest.rstrip("/"))


def _web_address(scheme: str, given: str) -> Address:
    try:
        url = urlsplit(given)
        login, at, host = url.netloc.rpartition("@")
        if not url.hostname or url.port == 0:
            raise ValueError
        host = host.encode("idna").decode().lower()
    except ValueError:
        raise InputError(
            f"An {scheme}:// URL has no valid host and port. Check it; in a password, "
            "write / as %2F, ? as %3F and # as %23."
        ) from None
    # What is quoted stays as it is, or a signed URL would lose its validity.
    login, path, query = (quote(part, _ALREADY_QUOTED) for part in (login, url.path, url.query))
    path = path or "/"
    name = f"{scheme}://{host}{unquote(path)}" + "index" * path.endswith("/")
    place = f"{name}#{hashlib.sha256(query.encode()).hexdigest()}" if query else name
    target = f"{scheme}://{login}{at}{host}{path}" + f"?{query}" * bool(query)
    return Address(scheme, name, place, target)
