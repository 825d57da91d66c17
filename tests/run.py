"""Runs the Criterion program and the end-to-end tests on all cores, and counts them together.

Usage: run.py [--unit PROGRAM] [--folder FOLDER] [--times] [TEST...]
A TEST is such as test_sim or test_sim.Shards.
"""

import argparse
import multiprocessing
import os
import re
import subprocess
import sys
import unittest
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

HERE = Path(__file__).resolve().parent


@dataclass
class Outcome:
    passed: int = 0
    failed: int = 0
    notes: list[str] = field(default_factory=list)
    name: str = "unit"
    seconds: float = 0


def processor_seconds() -> float:
    return sum(os.times()[:4])


def run_unit_tests(program: str) -> Outcome:
    done = subprocess.run([program, "--verbose", "--color=never", "--timeout=120"], capture_output=True, text=True,
                          errors="replace", check=False)
    totals = re.search(r"Passing: (\d+) \| Failing: (\d+)", done.stderr)
    passed, failed = (int(totals[1]), int(totals[2])) if totals else (0, 1)
    if done.returncode == 0 and failed == 0:
        return Outcome(passed)
    said = [line for line in done.stderr.split("\n") if not re.match(r"\[(RUN |PASS|====)\]", line)]
    return Outcome(passed, max(failed, 1), notes=["\n".join(said)])


def flattened(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from flattened(test)
        else:
            yield test


def share_out(suite: unittest.TestSuite) -> list[list[unittest.TestCase]]:
    """Tests run singly, but for those of a class that sets something up for them all."""
    batches: dict[object, list[unittest.TestCase]] = {}
    for test in flattened(suite):
        shares_setup = any("setUpClass" in vars(kind) for kind in type(test).__mro__ if kind is not unittest.TestCase)
        batches.setdefault(type(test) if shares_setup else test.id(), []).append(test)
    return list(batches.values())


# The workers are forked, and so find the tests here.
BATCHES: list[list[unittest.TestCase]] = []


def run_batch(index: int) -> Outcome:
    started = processor_seconds()
    result = unittest.TestResult()
    unittest.TestSuite(BATCHES[index]).run(result)
    faults = result.failures + result.errors
    failed = len({getattr(test, "test_case", test).id() for test, _ in faults})
    notes = [f"FAILED {test.id()}\n{trace}" for test, trace in faults]
    notes += [f"skipped {test.id()}: {reason}" for test, reason in result.skipped]
    passed = max(result.testsRun - failed - len(result.skipped), 0)
    return Outcome(passed, failed, notes, BATCHES[index][0].id(), processor_seconds() - started)


def outcomes(options: argparse.Namespace) -> Iterator[Outcome]:
    if options.unit:
        yield run_unit_tests(options.unit)
    folder = str(HERE / options.folder)
    sys.path[:0] = [folder, str(HERE / "cli")]
    loader = unittest.defaultTestLoader
    BATCHES.extend(share_out(loader.loadTestsFromNames(options.tests) if options.tests else loader.discover(folder)))
    with multiprocessing.get_context("fork").Pool() as pool:
        yield from pool.imap_unordered(run_batch, range(len(BATCHES)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unit")
    parser.add_argument("--folder", default="cli")
    parser.add_argument("--times", action="store_true", help="list the tests that take a second of processor time")
    parser.add_argument("tests", nargs="*")
    passed = failed = 0
    options = parser.parse_args()
    for outcome in outcomes(options):
        if options.times and outcome.seconds >= 1:
            print(f"{outcome.seconds:5.1f} s  {outcome.name}")
        for note in outcome.notes:
            print(note, flush=True)
        passed, failed = passed + outcome.passed, failed + outcome.failed
    print(f"{passed} passed, {failed} failed")
    return 0 if passed > 0 and failed == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
