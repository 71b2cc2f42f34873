"""An IPython extension with which a lesson uses the worked solutions, whatever the earlier notebooks hold."""

from typing import Any

from lecture_lib.own_code.stores import Store, choose_store


def load_ipython_extension(shell: Any) -> None:
    choose_store(Store())
