"""Each sample file gives its right result, by both ways of reading it."""

import re

import pytest

from lecture_lib import TableError, load_table
from lecture_lib.tables.upload import Upload
from tests.tables.results import RESULTS
from tests.tables.uploading import send
from tests.tables.writing import FILES


def uploaded(path, **options):
    upload = Upload()
    send(upload, path.name, path.read_bytes())
    for name, value in options.items():
        upload.boxes[name].value = str(value)
    return upload.table


@pytest.mark.parametrize("read", [load_table, uploaded])
@pytest.mark.parametrize("result", RESULTS, ids=str)
def test_the_result(read, result):
    if result.X is None:
        with pytest.raises(TableError, match=result.says):
            read(FILES / result.file, **result.options)
        return
    table = read(FILES / result.file, **result.options)
    assert (table.X.tolist(), table.y.tolist()) == (result.X, result.y)
    assert re.search(result.says, repr(table))


def test_every_file_has_a_result():
    assert {result.file for result in RESULTS} == {path.name for path in FILES.glob("[!.]*")}
