"""python -m benchmarks [speed | size]"""

import argparse
import os

for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(name, "1")

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("part", nargs="?", choices=["speed", "size"], help="default: both")
part = parser.parse_args().part
if part != "size":
    from . import speed

    speed.main()
if part != "speed":
    from . import size

    size.main()
