"""What the command says when the user or the machine stops it."""

import errno
import signal
from pathlib import Path


class Refusal(Exception):
    """A problem that the user can fix. The command prints it without a traceback."""


def is_full_disk(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT)


def explained(error: OSError) -> str:
    """The cause of a failed file operation, and what to do about it."""
    if is_full_disk(error):
        return "The disk is full, so free some space and run the command again."
    if error.filename is None:
        return str(error)
    return (
        f"{Path(error.filename)} cannot be used ({error.strerror}), so choose another place or fix this one."
    )


def stop_as_on_ctrl_c() -> None:
    """Clean up after a closed terminal or a request to terminate, in the same way as after Ctrl-C."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for name in ("SIGHUP", "SIGTERM", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is signal.SIG_DFL:  # nohup asks us to ignore SIGHUP
            signal.signal(number, lambda *_: signal.raise_signal(signal.SIGINT))
