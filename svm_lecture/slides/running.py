"""Running a deck's notebook so that it never waits for ever, and its kernel never outlives it."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from tornado.web import HTTPError

from ..executing import connected, load_extension
from .saved_outputs import attach_stills, without_widgets

CELL_SECONDS = 60
CHECK_SECONDS = 0.5


async def run_cells(notebook: Any, kernel: Any) -> AsyncGenerator[str, None]:
    """Give each code cell its outputs, or its error, and say before each what is happening.

    If the kernel dies, the remaining cells keep their saved outputs, and `DeadKernelError` says where.
    """
    code = [(index, cell) for index, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    for _, cell in code:
        cell.outputs = without_widgets(cell)
    where = "while it started"
    try:
        options = {"allow_errors": True, "timeout": CELL_SECONDS, "interrupt_on_timeout": True}
        async with connected(notebook, kernel, **options) as client:
            await load_extension(client, "deck")  # a kernel that lacks our packages has no panels either
            for count, (index, cell) in enumerate(code, 1):
                yield f"Running cell {count} of {len(code)}…"
                where = f"in code cell {count} of {len(code)}"
                await _run_cell(client, cell, index)
    except (RuntimeError, TimeoutError):  # it died, never answered, or ignored the interrupt
        await kernel.shutdown_kernel(now=True)
        raise DeadKernelError(f"The kernel died {where}, so the slides show the saved results.") from None


async def _run_cell(client: NotebookClient, cell: Any, index: int) -> None:
    saved = cell.outputs
    cell.outputs = []
    try:
        await asyncio.wait_for(client.async_execute_cell(cell, index), CELL_SECONDS + 10)
    except (DeadKernelError, TimeoutError):
        cell.outputs = saved
        raise
    attach_stills(cell.outputs, saved)
    for output in cell.outputs:
        if output.get("ename") == "KeyboardInterrupt":
            output.update(ename="TimeoutError", evalue=f"It was stopped after {CELL_SECONDS} seconds.")


async def retire(kernels: Any, kernel_id: str, patience: float) -> None:
    """Shut the kernel down once it has died, or no page has been connected to it for `patience` seconds.

    We count checks and do not read the clock, because the clock also runs while a laptop sleeps.
    """
    missed = 0
    with suppress(HTTPError, KeyError):  # the page may have shut it down itself
        while missed * CHECK_SECONDS < patience and await kernels.get_kernel(kernel_id).is_alive():
            missed = 0 if kernels.kernel_model(kernel_id)["connections"] else missed + 1
            await asyncio.sleep(CHECK_SECONDS)
        await kernels.shutdown_kernel(kernel_id, now=True)
