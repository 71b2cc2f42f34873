"""A student's server under JupyterHub: run `python -m lecture_lib.course.hub` for jupyterhub-singleuser."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from .copies import hand_out
from .faults import Refusal
from .notebooks import first_notebook
from .server.app import course_config
from .server.own_files import prepare_own_files


def prepare_folder() -> None:
    """Update the student's folder, and tell the server what to open. No fault there may stop the server."""
    folder = Path.home() / "svm-lecture"
    try:
        print(*hand_out(folder), sep="\n", flush=True)
        if notebook := first_notebook(folder):
            os.environ.setdefault("JUPYTERHUB_DEFAULT_URL", f"/lab/tree/{quote(notebook.name)}")
    except (Refusal, OSError) as error:  # the student needs the server to repair the file
        print(error, flush=True)
    os.environ.setdefault("JUPYTERHUB_ROOT_DIR", str(folder if folder.is_dir() else Path.home()))


def main() -> None:
    from jupyterhub.singleuser.extension import JupyterHubSingleUser  # only a hub has this

    prepare_folder()
    config = course_config()
    config.ServerApp.jpserver_extensions[JupyterHubSingleUser.get_extension_package()] = True
    # Kernels that start at the same moment race for TCP ports. Socket files do not, and are private.
    config.KernelManager.transport = "ipc"
    config.MappingKernelManager.transport_encryption = "disabled"
    # The path of a socket has at most 107 bytes, and a home folder may have a long path.
    with TemporaryDirectory() as sockets:
        os.environ.setdefault("JUPYTER_RUNTIME_DIR", sockets)
        try:
            prepare_own_files(config)
        except Refusal as error:  # a student cannot change the server's environment
            print(error, flush=True)
        server = JupyterHubSingleUser.make_serverapp(config=config)
        server.no_browser_open_file = True  # nothing uses it, and a full disk has no room for it
        server.initialize(sys.argv[1:], starter_extension=JupyterHubSingleUser.name)
        server.start()


if __name__ == "__main__":
    main()
