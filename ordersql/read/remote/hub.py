"""Sets Hugging Face's client up for our requests, and puts it back for the user's own."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from huggingface_hub import constants, get_session

from ordersql.read.remote import transfers

# Xet is a second client, in native code, with hosts, time limits and telemetry of its own.
_SWITCHES = ("HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_XET")


@contextmanager
def hub_settings() -> Iterator[None]:
    with ExitStack() as restore:
        for switch in _SWITCHES:
            restore.callback(setattr, constants, switch, getattr(constants, switch))
            setattr(constants, switch, True)
        log = logging.getLogger("huggingface_hub")
        restore.callback(log.setLevel, log.level)
        log.setLevel(logging.CRITICAL)  # its warnings quote signed URLs
        hooks = get_session().event_hooks["request"]
        hooks.append(_limit_silence)
        restore.callback(hooks.remove, _limit_silence)
        yield


def _limit_silence(request: Any) -> None:
    """The client lists files with no time limit."""
    limits = request.extensions["timeout"]
    limits.update({step: transfers.STALL_SECONDS for step in limits if limits[step] is None})
