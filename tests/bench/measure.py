"""Runs commands side by side, and prints each figure beside its target."""

import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable, Mapping, Optional, Sequence

ROOT = Path(__file__).resolve().parents[2]
RAMROD = Path(os.environ.get("RAMROD", ROOT / "build" / "ramrod")).resolve()
YARDSTICK = RAMROD.parent / "meeting_by_hand"
RULES = ROOT / "rules"
EXAMPLES = ROOT / "examples"
SAMPLES = ROOT / "tests" / "samples"

YARDSTICK_GAMES = 200_000


@dataclass
class Job:
    """A command to measure. `prepare` runs before each time, outside the measurement."""

    words: Sequence[object]
    env: Mapping[str, str] = field(default_factory=dict)
    prepare: Optional[Callable[[], object]] = None
    status: int = 0
    cores: int = 1

    @property
    def command(self) -> list[str]:
        return [str(word) for word in self.words]


def ramrod(*words: object, **options: Any) -> Job:
    return Job([RAMROD, *words], **options)


def yardstick(games: int = YARDSTICK_GAMES) -> Job:
    return Job([YARDSTICK, games])


@dataclass
class Bench:
    folder: Path  # For scratch files; it goes when the run ends.
    rounds: int
    counts_cpu: bool
    effort: float  # Scales the number of games in which players are compared.
    missed: list[str] = field(default_factory=list)

    def environment(self, job: Job) -> dict[str, str]:
        return {**os.environ, "XDG_CACHE_HOME": str(RAMROD.parent / "bench-cache"), **job.env}

    def output(self, job: Job) -> str:
        """Runs a job on all cores, untimed."""
        if job.prepare:
            job.prepare()
        done = subprocess.run(job.command, env=self.environment(job), capture_output=True, text=True, check=False)
        if done.returncode != job.status:
            sys.exit(f"{' '.join(job.command)} exited with {done.returncode}\n{done.stderr}")
        return done.stdout

    def json(self, job: Job) -> Any:
        return json.loads(self.output(job))

    def time_once(self, job: Job) -> float:
        if job.prepare:
            job.prepare()
        command, environment = job.command, self.environment(job)
        quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
        all_cores = os.sched_getaffinity(0)
        os.sched_setaffinity(0, sorted(all_cores)[-job.cores:])
        started = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawnp(command[0], command, environment, file_actions=quiet), 0)
        elapsed = time.perf_counter() - started
        os.sched_setaffinity(0, all_cores)
        if os.waitstatus_to_exitcode(status) != job.status:
            sys.exit(f"{' '.join(command)} exited with {os.waitstatus_to_exitcode(status)}")
        return float(usage.ru_utime + usage.ru_stime) if self.counts_cpu and job.cores == 1 else elapsed

    def seconds(self, *jobs: Job) -> list[float]:
        """The median time of each whole process. The jobs take turns, after a round that fills the caches."""
        rounds = [[self.time_once(job) for job in jobs] for _ in range(self.rounds + 1)]
        return [statistics.median(times) for times in zip(*rounds[1:])]

    def yardstick_games(self, job: Job) -> float:
        """A job's time, as a number of games of the yardstick."""
        own, standard = self.seconds(job, yardstick())
        return own / standard * YARDSTICK_GAMES

    def megabytes(self, job: Job) -> float:
        """Peak memory, by way of GNU time, since a child of Python would start with Python's peak."""
        record = self.folder / "peak"
        self.output(job)
        self.output(Job(["/usr/bin/time", "-f", "%M", "-o", record, *job.words], job.env, job.prepare, job.status))
        return int(record.read_text(encoding="utf-8").split()[-1]) * 1024 / 1e6

    def report(self, work: str, value: float, unit: str, *, at_least: Optional[float] = None,
               at_most: Optional[float] = None, note: str = "") -> None:
        """Prints a row. With neither bound, the figure is only for the record."""
        target = verdict = ""
        if at_least is not None:
            target, verdict = f"at least {figure(at_least)}", "met" if value >= at_least else "MISSED"
        if at_most is not None:
            target, verdict = f"at most {figure(at_most)}", "met" if value <= at_most else "MISSED"
        if verdict == "MISSED":
            self.missed.append(work)
        print(f"  {work:<52} {figure(value):>9} {unit:<16} {target:<16} {verdict:<6} {note}".rstrip(), flush=True)


def figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
