"""Students keep their copies of the notebooks, so the code of every release must keep working.

Each JSON file holds the code cells of one release, and is named after its commit. Never regenerate one.
"""

import json
from pathlib import Path

import pytest
from jupyter_client import KernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from lecture_lib.course.notebooks import ORIGINALS

NOTEBOOKS = {
    f"{record.stem}/{name}": sources
    for record in sorted(Path(__file__).parent.glob("*.json"))
    for name, sources in json.loads(record.read_text(encoding="utf-8")).items()
}
# An upgrade step in CHANGELOG.md tells the reader to delete these cells.
DELETED_CELLS = {"panels.real_differences(p, y_test)"}


@pytest.fixture(scope="module")
def kernel():
    """One kernel serves all notebooks, because its imports take about as long as a notebook's cells."""
    kernel = KernelManager(client_class="jupyter_client.asynchronous.AsyncKernelClient")
    kernel.start_kernel()
    yield kernel
    kernel.shutdown_kernel(now=True)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_notebook_keeps_its_name_and_its_code_runs_and_draws(name, kernel):
    assert (ORIGINALS / Path(name).name).exists()
    sources = [source for source in NOTEBOOKS[name] if source not in DELETED_CELLS]
    notebook = new_notebook(cells=[new_code_cell(source) for source in ["%reset -f", *sources]])
    client = NotebookClient(notebook, km=kernel)
    try:
        client.execute()  # a cell or a panel that fails raises
    finally:
        client.kc.stop_channels()

    calls = [cell for cell in notebook.cells if cell.source.startswith("panels.")]
    assert calls
    for cell in calls:
        assert any("image/png" in output.get("data", {}) for output in cell.outputs), cell.source
