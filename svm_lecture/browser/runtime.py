"""Getting the files of Pyodide, which is Python for the browser. Downloads are checked and cached."""

import hashlib
import json
import logging
import shutil
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

import pooch
import requests

from lecture_lib.course.faults import Refusal

VERSION = "314.0.3"
ABI = "2026_0"  # JupyterLite's kernel and our tests fit the releases that have this binary interface
DISTRIBUTION = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
LOCK = "pyodide-lock.json"
INTERPRETER = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
ADVICE = "Nothing was written. Run the command again, or name another address or a folder with --pyodide."


class Runtime:
    """A Pyodide distribution, at a web address or in a folder."""

    def __init__(self, source: str | None) -> None:
        self._source = source or DISTRIBUTION
        self._is_remote = self._source.lower().startswith(("http://", "https://"))
        self._cache = pooch.os_cache("svm-lecture") / hashlib.sha256(self._source.encode()).hexdigest()[:16]
        pooch.get_logger().setLevel(logging.WARNING)
        self.lock: dict[str, Any] = json.loads(self._file(LOCK).read_bytes())
        if self.lock["info"].get("abi_version") != ABI:
            raise Refusal(
                f"{self._source} has a release of Pyodide that does not fit. Use Pyodide {VERSION}."
            )

    def copy(self, packages: set[str], destination: Path) -> None:
        """Copy the interpreter and these packages."""
        entries = [self.lock["packages"][name] for name in sorted(packages)]
        checksums = dict.fromkeys(INTERPRETER) | {entry["file_name"]: entry["sha256"] for entry in entries}
        for number, (name, checksum) in enumerate(checksums.items(), start=1):
            if self._is_remote and not (self._cache / name).exists():
                print(f"  Downloading {name} ({number} of {len(checksums)})", flush=True)
            shutil.copyfile(self._file(name, checksum), destination / name)
        _rename_modules(destination)

    def _file(self, name: str, checksum: str | None = None) -> Path:
        if Path(name).name != name:
            raise Refusal(f"The lock file of {self._source} names {name}, which is not beside it. {ADVICE}")
        path = self._download(name, checksum) if self._is_remote else Path(self._source).expanduser() / name
        if not path.is_file():
            raise Refusal(f"{self._source} is not a complete Pyodide folder, because it has no {name}.")
        content = path.read_bytes()
        is_whole = (
            hashlib.sha256(content).hexdigest() == checksum if checksum else _looks_right(name, content)
        )
        if not is_whole:
            raise self._damaged(name)
        return path

    def _download(self, name: str, checksum: str | None) -> Path:
        address = f"{self._source.rstrip('/')}/{name}"
        try:
            return Path(pooch.retrieve(address, checksum, name, self._cache))
        except requests.RequestException as error:
            reason = (
                type(error).__name__ if error.response is None else f"status {error.response.status_code}"
            )
            raise Refusal(f"{address} could not be downloaded ({reason}). {ADVICE}") from error
        except ValueError as error:  # pooch found another checksum
            raise self._damaged(name) from error

    def _damaged(self, name: str) -> Refusal:
        if self._is_remote:  # the cached lock file may be the one that is wrong
            for suspect in (name, LOCK, *INTERPRETER):
                (self._cache / suspect).unlink(missing_ok=True)
        return Refusal(f"The file {name} from {self._source} is damaged, or is not Pyodide's own. {ADVICE}")


def _rename_modules(folder: Path) -> None:
    """Some web servers, such as nginx, send .mjs files with a type that browsers refuse for a module."""
    for module in list(folder.glob("*.mjs")):
        module.with_suffix(".js").write_bytes(
            module.read_bytes().replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
        )
        module.unlink()


def _looks_right(name: str, content: bytes) -> bool:
    """The lock file has no checksum for these files. This catches an error page in their place."""
    if name == LOCK:
        try:
            return {"info", "packages"} <= set(json.loads(content))
        except (ValueError, TypeError):
            return False
    if name.endswith(".zip"):
        return is_zipfile(BytesIO(content))
    if name.endswith(".wasm"):
        return content.startswith(b"\0asm")
    return b"export" in content and not content.lstrip().startswith(b"<")
