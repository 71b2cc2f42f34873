"""The files that Jupyter keeps for itself in the home folder."""

import secrets
from pathlib import Path
from tempfile import TemporaryFile

from jupyter_core.paths import jupyter_data_dir, jupyter_runtime_dir
from traitlets.config import Config

from ..faults import Refusal, is_full_disk
from .trust import trust_originals


def prepare_own_files(config: Config) -> None:
    """On a full disk Jupyter runs without them, so that the user can delete files in it."""
    for folder in (Path(jupyter_data_dir()), Path(jupyter_runtime_dir())):
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with TemporaryFile(dir=folder, buffering=0) as file:
                file.write(b"test")
        except OSError as error:
            if not is_full_disk(error):  # Jupyter's own errors would not name the folder
                raise Refusal(
                    f"Jupyter cannot write its own files to {folder} ({error.strerror}), so fix that folder, "
                    "or set the environment variable JUPYTER_DATA_DIR to a folder in which you can write."
                ) from error
            print(f"Warning: the disk of {folder} is full. Free some space before you work.", flush=True)
            _keep_keys_in_memory(config)
            config.FileContentsManager.delete_to_trash = False  # the trash needs space, and frees none
            return
    trust_originals()


def _keep_keys_in_memory(config: Config) -> None:
    """Jupyter would leave their files empty, and from then on use an empty key."""
    config.ServerApp.cookie_secret = secrets.token_bytes(32)
    config.NotebookNotary.secret = secrets.token_bytes(32)
    config.NotebookNotary.db_file = ":memory:"
