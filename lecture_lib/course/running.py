"""Running a deck's notebook so that it never waits for ever, and its kernel never outlives it."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from queue import Empty
from typing import Any

from jupyter_client.channels import AsyncZMQSocketChannel
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_output
from tornado.web import HTTPError

CELL_SECONDS = 60


class WakefulChannel(AsyncZMQSocketChannel):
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


async def run_cells(notebook: Any, kernel: Any) -> AsyncGenerator[str, None]:
    """Give each code cell its outputs, or its error, and say before each what is happening."""
    code = [(index, cell) for index, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    for _, cell in code:
        cell.outputs = []
    client = NotebookClient(
        notebook,
        km=kernel,
        allow_errors=True,
        timeout=CELL_SECONDS,
        interrupt_on_timeout=True,
        coalesce_streams=True,
    )
    client.kc = kernel.client(shell_channel_class=WakefulChannel)
    client.kc.start_channels(stdin=False)  # so that input() fails instead of waiting
    try:
        await client.kc.wait_for_ready(timeout=60)
        for count, (index, cell) in enumerate(code, 1):
            yield f"Running cell {count} of {len(code)}…"
            try:
                await asyncio.wait_for(client.async_execute_cell(cell, index), CELL_SECONDS + 10)
            except (DeadKernelError, TimeoutError):  # one that ignores the interrupt is as good as dead
                text = "The kernel died here, so the later cells did not run."
                cell.outputs.append(new_output("error", ename="DeadKernelError", evalue=text, traceback=[]))
                raise DeadKernelError(text) from None
            for output in cell.outputs:
                if output.get("ename") == "KeyboardInterrupt":
                    output.update(
                        ename="TimeoutError", evalue=f"It was stopped after {CELL_SECONDS} seconds."
                    )
    except RuntimeError:  # it never answered, or it died
        await kernel.shutdown_kernel(now=True)
    finally:
        client.kc.stop_channels()


async def retire(kernels: Any, kernel_id: str, patience: float) -> None:
    """Shut the kernel down once it has died, or no page has been connected to it for a while."""
    deadline = time.monotonic() + patience
    with suppress(HTTPError, KeyError):  # the page may have shut it down itself
        while time.monotonic() < deadline and await kernels.get_kernel(kernel_id).is_alive():
            if kernels.kernel_model(kernel_id)["connections"]:
                deadline = time.monotonic() + 10
            await asyncio.sleep(0.5)
        await kernels.shutdown_kernel(kernel_id, now=True)
