import asyncio

import pytest
from jupyter_client import AsyncKernelManager
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook, new_output

from svm_lecture.slides import running
from svm_lecture.slides.arranging import arrange


def run(*cells):
    """A string is the source of a cell that has never run."""
    notebook = new_notebook(cells=[new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells])

    async def go():
        kernel = AsyncKernelManager()
        await kernel.start_kernel()
        try:
            async for _ in running.run_cells(notebook, kernel):
                pass
        finally:
            await kernel.shutdown_kernel(now=True)

    asyncio.run(asyncio.wait_for(go(), 100))
    return notebook.cells


def test_a_cell_that_never_ends_is_stopped_and_the_rest_runs(monkeypatch):
    monkeypatch.setattr(running, "CELL_SECONDS", 3)
    endless, after = run("while True: pass", "print('after')")
    assert "stopped after" in endless.outputs[-1].evalue and after.outputs[0].text == "after\n"


def test_a_kernel_that_dies_says_where_and_the_later_cells_keep_their_saved_results():
    def saved(source):
        return new_code_cell(source, outputs=[new_output("stream", text="saved")], execution_count=1)

    cells = [saved("print('new', end='')"), saved("import os; os._exit(1)"), saved("1"), new_code_cell("2")]
    with pytest.raises(DeadKernelError, match="died in code cell 2 of 4"):
        run(*cells)
    texts = [cell.outputs[0].text for cell in cells]
    assert texts == ["new", "saved", "saved", "This cell did not run, and it has no saved result."]


@pytest.mark.parametrize("kind", ["skip", "notes"])
def test_the_error_of_a_hidden_cell_gets_a_slide(kind):
    cells = run("print(1)", "x = 1", "print(2)", "1 / 0")
    for cell, slide_type in zip(cells, ["slide", "slide", "-", kind], strict=True):
        cell.metadata["slideshow"] = {"slide_type": slide_type}
    shown = [(cell.source, cell.metadata.slideshow.slide_type) for cell in arrange(cells)]
    assert shown == [("print(1)", "-"), ("print(2)", "slide"), ("1 / 0", "slide")]
