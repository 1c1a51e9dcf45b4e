"""The three kinds of server, each through its fsspec file system."""

from collections.abc import Callable
from typing import Any, TypeVar

from ordersql.read.remote import transfers

Result = TypeVar("Result")

_S3_ATTEMPTS = 2  # by s3fs, each of which botocore makes as many times


class Server:
    file_system: Any

    def call(self, request: Callable[[Any], Result]) -> Result:
        return request(self.file_system)


class Web(Server):
    def __init__(self) -> None:
        from aiohttp import ClientTimeout
        from fsspec.implementations.http import HTTPFileSystem

        self.content_type = ""
        silence = transfers.STALL_SECONDS
        session = {
            # By default, a whole download may take five minutes.
            "timeout": ClientTimeout(total=None, connect=silence, sock_read=silence),
            "trust_env": True,  # for proxies
            "requote_redirect_url": False,
            "raise_for_status": self._note_type,
            # Our readers unpack, within limits.
            "auto_decompress": False,
            "headers": {"Accept-Encoding": "identity"},
        }
        self.file_system = HTTPFileSystem(
            client_kwargs=session, encoded=True, skip_instance_cache=True
        )

    async def _note_type(self, response: Any) -> None:
        self.content_type = response.content_type


class Hub(Server):
    def __init__(self) -> None:
        from huggingface_hub import HfFileSystem

        self.file_system = HfFileSystem(skip_instance_cache=True)

    def call(self, request: Callable[[Any], Result]) -> Result:
        from ordersql.read.remote.hub import hub_settings

        with hub_settings():
            return request(self.file_system)


class S3(Server):
    """Asks without credentials first: looking for them is slow, and may use the network."""

    def __init__(self) -> None:
        self.file_system = _s3(anonymous=True)

    def call(self, request: Callable[[Any], Result]) -> Result:
        from botocore.exceptions import NoCredentialsError

        try:
            return request(self.file_system)
        except OSError as refusal:
            # Stores differ in how they turn a stranger away: 400, 401, 403 or 404.
            status = transfers.status_of(refusal) or 404 * isinstance(refusal, FileNotFoundError)
            if not (self.file_system.anon and 400 <= status <= 404):
                raise
            self.file_system = _s3(anonymous=False)
            try:
                return request(self.file_system)
            except NoCredentialsError:
                raise refusal from refusal.__cause__


def _s3(*, anonymous: bool) -> Any:
    from s3fs import S3FileSystem

    config = {
        "connect_timeout": transfers.STALL_SECONDS,
        "read_timeout": transfers.STALL_SECONDS,
        "retries": {"total_max_attempts": _S3_ATTEMPTS},
    }
    # With more at once, s3fs holds half a gigabyte of a file in memory.
    file_system = S3FileSystem(
        anon=anonymous, config_kwargs=config, max_concurrency=1, skip_instance_cache=True
    )
    file_system.retries = _S3_ATTEMPTS
    return file_system
