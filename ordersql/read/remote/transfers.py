"""What every download shares: a progress bar, and plain words for its failure."""

import errno
import io
import re
import ssl
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from tqdm import tqdm

from ordersql.errors import InputError, OrderSQLError
from ordersql.support.progress import stage

STALL_SECONDS = 20.0  # of silence from a server
_QUIET_BYTES = 10**6  # a smaller download is over before a bar could be read

INCOMPLETE = "the download is incomplete or damaged. Try again"
MISSING = "there is no such file. Check the address"
_NO_ROOM = "there is no room for the download. Free some, or move TMPDIR or HF_HOME"
_ACCESS = {
    "s3": "your AWS credentials, such as AWS_PROFILE",
    "hf": "that HF_TOKEN has access, if the repository is private or gated",
}
# By the name of an error's class, since four clients have their own and only one need be there.
_REASONS = {
    "OfflineMode": "it is not in the cache, and HF_HUB_OFFLINE is set. Unset it",
    "Timeout": "the server stopped answering. Check the connection, and try again",
    "Payload|IncompleteRead|RemoteProtocol|Disconnected|ConnectionClosed|ReadError": INCOMPLETE,
    "Connect|Proxy": "the server cannot be reached. Check the address and the connection",
    "TooManyRedirects": "the server redirects without end. Check the address",
    "HfUri|HFValidation": "the address is not like hf://datasets/OWNER/NAME/PATH. Check it",
    "Profile|Credential|Token|ConfigParse": f"signing in failed. Check {_ACCESS['s3']}",
    "FileNotFound": MISSING,
}


def failure(name: str, reason: str) -> InputError:
    return InputError(f"Cannot fetch {name}: {reason}.")


@contextmanager
def plain_failures(name: str) -> Iterator[None]:
    """A client's own message is never shown: it may quote the URL, with its secrets."""
    try:
        yield
    except (OrderSQLError, MemoryError):
        raise
    except Exception as error:
        raise failure(name, _reason(error, name.partition(":")[0])) from None


def status_of(error: BaseException) -> int | None:
    """The HTTP status with which a server refused, if that is what happened."""
    for cause in _causes(error):
        response = getattr(cause, "response", None)
        if isinstance(response, dict):
            status = response.get("ResponseMetadata", {}).get("HTTPStatusCode")
        else:
            status = getattr(response, "status_code", None) or getattr(cause, "status", None)
        if isinstance(status, int) and status >= 400 and not _is_garbled(cause):
            return status
    return None


def _is_garbled(error: BaseException) -> bool:
    """aiohttp gives a status of 400 to an answer that it cannot parse."""
    return type(error.__cause__).__module__ == "aiohttp.http_exceptions"


def _reason(error: Exception, scheme: str) -> str:
    status = status_of(error)
    if status in (404, 410):
        return MISSING
    if status in (401, 403):
        access = _ACCESS.get(scheme, "that it needs no login and has not expired")
        return f"the server refused (HTTP {status}). Check the address, and {access}"
    if status:
        return f"the server answered HTTP {status}. Check the address, or try again later"
    causes = list(_causes(error))
    for cause in causes:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return "the server's certificate is not trusted. Name its issuer's in SSL_CERT_FILE"
        if isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT):
            return _NO_ROOM
        if isinstance(cause, OSError) and cause.errno and cause.filename:
            return f"{cause.filename} cannot be written ({cause.strerror}). Move TMPDIR or HF_HOME"
    classes = " ".join(type(cause).__name__ for cause in causes)
    found = (reason for pattern, reason in _REASONS.items() if re.search(pattern, classes))
    return next(found, f"it failed ({type(error).__name__}). Check the address, and try again")


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__


@contextmanager
def progress_bar(name: str) -> Iterator[Any]:
    """A tqdm class, which is what the clients take, that reports through `stage`."""
    label, is_over = f"Downloading {name.rpartition('/')[2]}", False
    with ExitStack() as cleanup:

        class Bar(tqdm):  # type: ignore[misc]
            def __init__(self, total: int | None = None, **_: object) -> None:
                super().__init__(total=total, disable=True, file=io.StringIO())
                self._advance: Callable[[float], None] = lambda amount: None
                if not is_over and (total is None or total > _QUIET_BYTES):
                    self._advance = cleanup.enter_context(stage(label, total))

            def update(self, n: int = 1) -> None:
                if is_over:  # after Ctrl-C, this ends the download on fsspec's own thread
                    raise InterruptedError
                self.n += n
                self._advance(n)

        try:
            yield Bar
        finally:
            is_over = True
