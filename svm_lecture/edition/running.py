"""Running several notebooks at the same time, each beside its own copy of the published files."""

import os
import shutil
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..executing import POLL_SECONDS, execute
from .staging import scratch_folder

MAX_KERNELS = 4  # each needs about 300 MB


@contextmanager
def started(notebooks: dict[Path, Any], published: Path, extension: str) -> Iterator[Callable[[Path], Path]]:
    """Run the notebooks in the background. The end of the block stops every kernel.

    The function waits for one notebook, and returns the folder in which it ran, or raises its failure.
    What a notebook writes in that folder is neither kept nor published.
    """
    stop = threading.Event()
    with scratch_folder() as scratch, ThreadPoolExecutor(min(cores(), MAX_KERNELS)) as pool:
        original = shutil.copytree(published, scratch / "course")  # the export goes on writing to `published`

        def run(notebook: Any) -> Path:
            with scratch_folder() as own:
                folder = shutil.copytree(original, own / "course")
                execute(notebook, folder, extension, stop)
            return folder

        def finished(path: Path) -> Path:
            while wait(
                [runs[path]], POLL_SECONDS
            ).not_done:  # on Windows, Ctrl-C cannot end a single long wait
                pass
            return runs[path].result()

        try:
            runs = {path: pool.submit(run, notebook) for path, notebook in notebooks.items()}
            yield finished
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
