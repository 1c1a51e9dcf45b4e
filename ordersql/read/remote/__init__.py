"""Sources on a server: URLs, and Wikipedia by its language."""

from contextlib import ExitStack
from importlib.util import find_spec

from ordersql.errors import missing_extra
from ordersql.read.files import Source
from ordersql.read.options import Notify
from ordersql.read.remote.addresses import is_remote, language_of, parse, public_name, wiki_code

__all__ = ["is_remote", "language_of", "public_name", "remote_files"]

_LIBRARIES = {
    "wikipedia": ("huggingface_hub",),
    "hf": ("fsspec", "tqdm", "huggingface_hub"),
    "s3": ("fsspec", "tqdm", "s3fs"),
    "http": ("fsspec", "tqdm", "aiohttp"),
    "https": ("fsspec", "tqdm", "aiohttp"),
}


def remote_files(given: str, notify: Notify, cleanup: ExitStack | None = None) -> list[Source]:
    """The files that `given` names, without their kinds. Each is fetched once, when needed.

    Temporary downloads go when `cleanup` closes, or else with the last of their Sources.
    """
    if (code := wiki_code(given)) is not None:
        _require("wikipedia", "Loading Wikipedia")
        from ordersql.read.remote.wikipedia import shards

        return shards(code, notify)
    address = parse(given)
    _require(address.scheme, "Loading a URL")
    from ordersql.read.remote.urls import url_files

    return url_files(address, cleanup)


def _require(scheme: str, feature: str) -> None:
    if not all(map(find_spec, _LIBRARIES[scheme])):
        raise missing_extra(feature, "remote")
