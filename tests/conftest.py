import os

import pytest
from hypothesis import settings

# The tests run side by side, and the problems are small.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


# Every test in these folders has the mark, so `python run.py test` leaves it out.
MARKS = {
    "browser": "integration",
    "course": "integration",
    "homework": "integration",
    "released": "integration",
    "live_site": "slow",
    "platforms": "slow",
}


class WorkedSolutions:
    """A notebook prints its saved results even if somebody has solved the tasks of an earlier one."""

    @pytest.hookimpl(trylast=True)
    def pytest_runtest_setup(self, item):
        if getattr(item, "cell_num", None) == 0:
            item.parent.kernel.kc.execute("%load_ext svm_lecture.extensions.worked", silent=True)


def pytest_configure(config):
    config.pluginmanager.register(WorkedSolutions())  # the hooks of this file do not reach notebooks/


def pytest_itemcollected(item):
    if mark := MARKS.get(item.path.parent.name):
        item.add_marker(mark)


def pytest_collection_modifyitems(items):
    """The slow files start first, so that one worker does not finish long after the other."""
    items.sort(key=lambda item: item.get_closest_marker("slow") is None)


def missing(reason):
    """Skip a test whose program is not installed. In CI, where everything must be installed, fail it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
