"""Runs the Criterion program, the end-to-end tests and those of the workshop, and counts them together.

Usage: run.py [--unit PROGRAM] [--folder FOLDER]... [--workshop PAGE] [--times] [TEST...]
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
from functools import partial
from pathlib import Path
from typing import Callable, Iterator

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


def run_workshop_tests(page: str, path: Path) -> Outcome:
    done = subprocess.run(["node", "--test-reporter=tap", str(path)], capture_output=True, text=True,
                          errors="replace", check=False, env={**os.environ, "WORKSHOP": page})
    passed = re.search(r"^# pass (\d+)$", done.stdout, re.MULTILINE)
    outcome = Outcome(int(passed[1]) if passed else 0, name=path.name)
    if done.returncode != 0 or not passed:
        outcome.failed = max(len(re.findall(r"^not ok ", done.stdout, re.MULTILINE)), 1)
        outcome.notes.append(f"FAILED {path.name}\n{done.stdout}{done.stderr}")
    return outcome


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


def run_batch(batch: list[unittest.TestCase]) -> Outcome:
    result = unittest.TestResult()
    unittest.TestSuite(batch).run(result)
    faults = result.failures + result.errors
    failed = len({getattr(test, "test_case", test).id() for test, _ in faults})
    notes = [f"FAILED {test.id()}\n{trace}" for test, trace in faults]
    notes += [f"skipped {test.id()}: {reason}" for test, reason in result.skipped]
    passed = max(result.testsRun - failed - len(result.skipped), 0)
    return Outcome(passed, failed, notes, batch[0].id())


# The workers are forked, and so find their jobs here.
JOBS: list[Callable[[], Outcome]] = []


def run_job(index: int) -> Outcome:
    started = processor_seconds()
    outcome = JOBS[index]()
    outcome.seconds = processor_seconds() - started
    return outcome


def outcomes(options: argparse.Namespace) -> Iterator[Outcome]:
    if options.unit:
        yield run_unit_tests(options.unit)
    folders = [str(HERE / folder) for folder in options.folder or ["cli"]]
    sys.path[:0] = [*folders, str(HERE / "cli")]
    loader = unittest.defaultTestLoader
    suites = ([loader.loadTestsFromNames(options.tests)] if options.tests
              else [loader.discover(folder, top_level_dir=folder) for folder in folders])
    if options.workshop:
        JOBS.extend(partial(run_workshop_tests, options.workshop, path) for path in sorted(HERE.glob("web/*.test.mjs")))
    JOBS.extend(partial(run_batch, batch) for suite in suites for batch in share_out(suite))
    with multiprocessing.get_context("fork").Pool() as pool:
        yield from pool.imap_unordered(run_job, range(len(JOBS)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unit")
    parser.add_argument("--folder", action="append")
    parser.add_argument("--workshop", help="the built page, to run tests/web on")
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
