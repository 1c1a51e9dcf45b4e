"""Wikipedia, from Wikimedia's Parquet dump on Hugging Face, through that client's cache."""

import difflib
import hashlib
import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal

from huggingface_hub import HfApi, constants, hf_hub_download, try_to_load_from_cache
from rich.filesize import decimal

from ordersql.errors import InputError
from ordersql.read.files import Source
from ordersql.read.options import Notify
from ordersql.read.remote import transfers
from ordersql.read.remote.hub import hub_settings
from ordersql.read.streams import shown
from ordersql.support.wording import counted, listed

REPOSITORY, DUMP = "wikimedia/wikipedia", "20231101"
_SHARD = re.compile(rf"{DUMP}\.([\w-]+)/(train-\d+-of-\d+\.parquet)")
_USUAL_CODES = {"nb": "no", "yue": "zh-yue", "nan": "zh-min-nan", "be-tarask": "be-x-old"}


@dataclass(frozen=True)
class Shard:
    code: str
    file: str
    commit: str
    size: int
    sha256: str

    def __str__(self) -> str:
        return f"wikipedia:{self.code}/{self.file}"

    @property
    def _path(self) -> str:
        return f"{DUMP}.{self.code}/{self.file}"

    def cached(self) -> Path | None:
        found = try_to_load_from_cache(REPOSITORY, self._path, None, self.commit, "dataset")
        if isinstance(found, str) and Path(found).stat().st_size == self.size:
            return Path(found)
        return None

    def open(self, mode: Literal["rb"]) -> IO[bytes]:
        with transfers.plain_failures(str(self)):
            return (self.cached() or self._download()).open(mode)

    def _download(self) -> Path:
        try:
            with hub_settings(), transfers.progress_bar(str(self)) as bar:
                found = hf_hub_download(
                    REPOSITORY,
                    self._path,
                    repo_type="dataset",
                    revision=self.commit,
                    tqdm_class=bar,
                )
        except Exception as error:
            if transfers.status_of(error) != 404:
                raise
            _listing_path(self.code).unlink(missing_ok=True)
            raise transfers.failure(str(self), "it has moved. Try again, to find it") from None
        path = Path(found)
        with path.open("rb") as file:  # the client checks only the size
            if hashlib.file_digest(file, "sha256").hexdigest() == self.sha256:
                return path
        path.resolve().unlink()
        path.unlink(missing_ok=True)
        raise transfers.failure(str(self), transfers.INCOMPLETE)


def shards(code: str, notify: Notify) -> list[Source]:
    if not re.fullmatch(r"[a-z-]+", code):
        raise InputError("Name a Wikipedia by its language's code: wikipedia:en, wikipedia:simple.")
    name = f"wikipedia:{code}"
    with transfers.plain_failures(name):
        found = _saved_listing(code) or _new_listing(code)
        to_fetch = sum(shard.size for shard in found if not shard.cached())
    size = f"{name} is {decimal(sum(s.size for s in found))} in {counted(len(found), 'file')}"
    if to_fetch:
        fewer = " With --max-words, only the files that are read are fetched." * (len(found) > 1)
        notify(f"{size}; {decimal(to_fetch)} to download into {constants.HF_HUB_CACHE}.{fewer}")
    else:
        notify(f"{size}, all in the cache.")
    return [Source(shard, str(shard), size=shard.size, fingerprint=shard.sha256) for shard in found]


def _listing_path(code: str) -> Path:
    return Path(constants.HF_ASSETS_CACHE, "ordersql", "wikipedia", f"{DUMP}.{code}.json")


def _saved_listing(code: str) -> list[Shard]:
    """A dated dump does not change, so what is cached needs no network."""
    try:
        return [Shard(**fields) for fields in json.loads(_listing_path(code).read_bytes())]
    except (OSError, ValueError, TypeError):
        return []


def _new_listing(code: str) -> list[Shard]:
    with hub_settings():
        info = HfApi().dataset_info(REPOSITORY, files_metadata=True)
    wikis: defaultdict[str, list[Shard]] = defaultdict(list)
    for file in sorted(info.siblings or (), key=lambda file: file.rfilename):
        if (match := _SHARD.fullmatch(file.rfilename)) and file.lfs and info.sha:
            shard = Shard(match[1], match[2], info.sha, file.lfs.size, file.lfs.sha256)
            wikis[shard.code].append(shard)
    if not wikis:
        raise transfers.failure(f"wikipedia:{code}", "the server has no dump. Check HF_ENDPOINT")
    if code not in wikis:
        raise _unknown(code, sorted(wikis))
    with suppress(OSError):  # a cache that is shared may be read-only
        _listing_path(code).parent.mkdir(parents=True, exist_ok=True)
        _listing_path(code).write_text(json.dumps([vars(shard) for shard in wikis[code]]))
    return wikis[code]


def _unknown(code: str, codes: list[str]) -> InputError:
    likely = [found for found in (_USUAL_CODES.get(code), code.partition("-")[0]) if found in codes]
    close = likely or difflib.get_close_matches(code, codes)
    hint = f" Did you mean {listed(close, 'or')}?" if close else ""
    return InputError(
        f"There is no Wikipedia with the code {shown(code)}.{hint} "
        f"The codes are: {', '.join(codes)}."
    )
