"""Running a notebook's cells, and saving their outputs."""

import asyncio
import threading
import time
from base64 import b64decode, b64encode
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from io import BytesIO
from pathlib import Path
from queue import Empty
from subprocess import DEVNULL
from typing import Any

import nbformat
from jupyter_client import AsyncKernelClient, AsyncKernelManager
from jupyter_client.channels import AsyncZMQSocketChannel
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbconvert.preprocessors import ClearOutputPreprocessor
from PIL import Image

from lecture_lib.course.faults import Refusal
from lecture_lib.mime import DESCRIPTION, WIDGET

from .cells import has_tag

KERNEL = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
# What JupyterLab, Notebook, Colab and papermill record about a run. Colab's record names the user.
RECORDS_OF_A_RUN = {"execution", "ExecuteTime", "executionInfo", "papermill"}
CELL_SECONDS = 600
POLL_SECONDS = 0.1
NO_HISTORY = "--HistoryManager.hist_file=:memory:"  # two kernels could find its file locked
OTHER_PYTHON = (
    "Jupyter's kernel python3 does not have this version of svm-lecture. To see which Python it belongs to, "
    "run jupyter kernelspec list. Install svm-lecture there, or remove that kernel."
)

# Until a kernel is ready, the sockets of another one could take the ports that were chosen for it.
_starting = threading.Lock()


class CellFailure(Exception):
    """`errors` has nbclient's error for the index of each cell that failed, in order."""

    def __init__(self, errors: dict[int, Exception]) -> None:
        super().__init__(f"These cells failed: {', '.join(str(index + 1) for index in errors)}.")
        self.errors = errors


class _WakefulChannel(AsyncZMQSocketChannel):
    """Looks for a reply again every moment, instead of trusting the socket to signal it.

    For an Output widget, and so for `interact`, nbclient sends on this socket while it waits on
    it. ZeroMQ signals by edge, the send can swallow the edge, and the wait would never end.
    """

    async def get_msg(self, timeout: float | None = None) -> dict[str, Any]:  # type: ignore[override]
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while time.monotonic() + 0.1 < deadline:
            with suppress(Empty):
                return await super().get_msg(0.1)
        return await super().get_msg(max(deadline - time.monotonic(), 0))


@asynccontextmanager
async def connected(notebook: Any, kernel: Any, **options: Any) -> AsyncIterator[NotebookClient]:
    """A client that can run the notebook's cells in this kernel, which has been started."""
    client = NotebookClient(notebook, km=kernel, record_timing=False, coalesce_streams=True, **options)
    client.kc = kernel.client(shell_channel_class=_WakefulChannel)
    client.kc.start_channels(stdin=False)  # so that input() fails instead of waiting
    try:
        await client.kc.wait_for_ready(timeout=60)
        yield client
    finally:
        client.kc.stop_channels()


async def load_extension(client: NotebookClient, extension: str) -> bool:
    """Load this module of `extensions`, and return whether that worked. Arguments go to its line magic."""
    assert isinstance(client.kc, AsyncKernelClient)
    name, _, arguments = extension.partition(" ")
    code = f"%load_ext {__package__}.extensions.{name}"
    if arguments:
        code += f"\n%{name} {arguments}"
    reply = await client.kc.execute(code, silent=True, reply=True, timeout=60)
    return reply["content"]["status"] == "ok"


def clear_outputs(notebook: Any) -> None:
    ClearOutputPreprocessor(remove_metadata_fields=RECORDS_OF_A_RUN).preprocess(notebook, {})
    notebook.metadata.pop("widgets", None)


def execute(notebook: Any, folder: Path, extension: str = "", stop: threading.Event | None = None) -> None:
    """Give the notebook new outputs, by running it in this folder. Failures are raised at the end.

    Ctrl-C reaches only the main thread. On another thread, `stop` cancels the run in the same way.
    """
    clear_outputs(notebook)  # nbclient keeps those of a cell that is empty or has the tag skip-execution
    # ZeroMQ cannot use Windows' default event loop. The runner cancels the run on Ctrl-C.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_run(notebook, folder, extension, stop or threading.Event()))


def prepare_for_saving(notebook: Any) -> None:
    """Keep only what a file should hold: stills in place of widgets and frames, and the usual kernel."""
    notebook.metadata.update(nbformat.from_dict(KERNEL))
    for cell in notebook.cells:
        if cell.cell_type == "code":
            for output in cell.outputs:
                data = output.get("data", {})
                for form in (WIDGET, DESCRIPTION):
                    data.pop(form, None)
                if "image/png" in data and data.get("text/plain", "").startswith("<Panel"):
                    data["image/png"] = _with_palette(data["image/png"])
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]


def _with_palette(png: str) -> str:
    """The same picture in 256 colours, which needs a third of the space."""
    image = Image.open(BytesIO(b64decode(png))).convert("RGB")
    small = BytesIO()
    image.quantize(256, Image.Quantize.MAXCOVERAGE).save(small, "PNG", optimize=True)
    return b64encode(small.getvalue()).decode()


async def _run(notebook: Any, folder: Path, extension: str, stop: threading.Event) -> None:
    """Like `NotebookClient.execute`, whose own signal handlers would turn Ctrl-C into tracebacks."""
    kernel = AsyncKernelManager(kernel_name="python3", transport_encryption="auto")
    # Without `allow_errors`, the kernel may drop the request that follows an error.
    options = {"timeout": CELL_SECONDS, "allow_errors": True, "force_raise_errors": True}
    watcher = asyncio.create_task(_cancel_when(stop, asyncio.current_task()))
    try:
        async with AsyncExitStack() as stack:
            with _starting:
                # A cell's own errors reach its outputs. The kernel's log would only add tracebacks to ours.
                await kernel.start_kernel(cwd=str(folder), stderr=DEVNULL, extra_arguments=[NO_HISTORY])
                client = await stack.enter_async_context(connected(notebook, kernel, **options))
            if extension and not await load_extension(client, extension):
                raise Refusal(OTHER_PYTHON)
            await _run_cells(client, notebook.cells)
    finally:
        watcher.cancel()
        if kernel.has_kernel:
            await kernel.shutdown_kernel(now=True)


async def _cancel_when(stop: threading.Event, task: asyncio.Task[Any] | None) -> None:
    assert task
    while not stop.is_set():
        await asyncio.sleep(POLL_SECONDS)
    task.cancel()


async def _run_cells(client: NotebookClient, cells: list[Any]) -> None:
    """It goes on after an error, unless the kernel is dead or still busy."""
    errors: dict[int, Exception] = {}
    for index, cell in enumerate(cells):
        try:
            await client.async_execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
        except CellExecutionError as error:
            if not has_tag(cell, "raises-exception"):
                errors[index] = error
        except (CellTimeoutError, DeadKernelError) as error:
            task = asyncio.current_task()
            if task and task.cancelling():  # nbclient reports every cancellation as a dead kernel
                raise asyncio.CancelledError from None
            errors[index] = error
            break
    if errors:
        raise CellFailure(errors) from errors[min(errors)]
