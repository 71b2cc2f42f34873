"""python -m benchmarks [PART]"""

import argparse
import os
import subprocess
import sys
from importlib import import_module

PARTS = ["speed", "size", "tables", "pages", "live", "waits"]

for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(name, "1")

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("part", nargs="?", choices=PARTS, help="default: all")
chosen = parser.parse_args().part
if chosen:
    import_module(f"benchmarks.{chosen}").main()
else:
    # On Linux a child's peak memory starts from the size of its parent, so each part needs a new process.
    for part in PARTS:
        subprocess.run([sys.executable, "-m", "benchmarks", part], check=True)
