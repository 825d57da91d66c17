"""Measures Ramrod against its targets. Each NAME_bench.py beside this file is a section, with a run(bench)."""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path

from measure import Bench


def main() -> int:
    known = sorted(path.stem.removesuffix("_bench") for path in Path(__file__).parent.glob("*_bench.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"some of {', '.join(known)} (all)")
    parser.add_argument("--rounds", type=int, default=5, help="timed runs of each command (5)")
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a machine that is busy")
    parser.add_argument("--effort", type=float, default=1, help="scale the games that compare players (1)")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(known):
        parser.error(f"there is no section {unknown.pop()}; the sections are {', '.join(known)}")

    with tempfile.TemporaryDirectory(prefix="ramrod-bench-") as folder:
        bench = Bench(Path(folder), options.rounds, options.cpu, options.effort)
        for name in options.sections or known:
            section = importlib.import_module(f"{name}_bench")
            print(f"\n{name}: {(section.__doc__ or '').splitlines()[0]}", flush=True)
            section.run(bench)
    print(f"\nTargets missed: {'; '.join(bench.missed)}" if bench.missed else "\nEvery target was met.")
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
