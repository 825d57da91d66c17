"""Puts random valid rules through the whole compiler. Their C must compile without a warning and run clean
under the sanitizers, and their exact odds must agree with sampling and with the generator's own reckoning."""

import json
import math
import os
import shutil
import subprocess
import tempfile
import time
from fractions import Fraction
from pathlib import Path
from typing import Any, Optional

from generator import Program, Question
from reckoning import distribution

ROOT = Path(__file__).resolve().parents[2]
SANITIZED_CC = "cc -O0 -fsanitize=address,undefined -fno-sanitize-recover=all"
SAMPLES = 4000
MOST_KEPT_TRIED = 300


class Failure(Exception):
    pass


def output(*words: object, cc: str = "", may_refuse: bool = False) -> str:
    command = [str(word) for word in words]
    try:
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=120, check=False,
                              stdin=subprocess.DEVNULL,
                              env={**os.environ, "RAMROD_CC": cc, "RAMROD_SHOW_CC": "1"})
    except subprocess.TimeoutExpired as error:
        raise Failure(f"$ {' '.join(command)}\ntook too long") from error
    if done.returncode not in ((0, 1, 2) if may_refuse else (0,)):
        raise Failure(f"$ {' '.join(command)}\n{done.stdout[-1000:]}{done.stderr[:3000]}")
    return done.stdout


def chances(report: str, key: str) -> dict[Any, Fraction]:
    return {outcome["result"]: Fraction(outcome[key]) for outcome in json.loads(report)["outcomes"]}


def could_be_sampled(share: float, chance: float) -> bool:
    """By the Chernoff bound, an honest sample fails this less than once in a thousand million times."""
    if not 0 < chance < 1:
        return abs(share - chance) < 1e-9
    pairs = ((share, chance), (1 - share, 1 - chance))
    return SAMPLES * sum(seen * math.log(seen / due) for seen, due in pairs if seen > 0) < 22


def try_question(build: Path, path: Path, question: Question) -> bool:
    """Gives whether the generator could work the odds out too."""
    words = ["odds", path, *question.words, "--json"]
    exact = chances(output(build / "sanitized/ramrod", *words, "--exact", cc=SANITIZED_CC), "exact")
    doubles = chances(output(build / "ramrod", *words), "p")
    sampled = chances(output(build / "sanitized/ramrod", *words, "--sample", SAMPLES, cc=SANITIZED_CC), "p")
    expected = distribution(question.run)
    asked = " ".join(map(str, words))
    if expected is not None and expected != exact:
        raise Failure(f"{asked}\ngives {exact}\nand not {expected}")
    for result in {*exact, *doubles, *sampled}:
        chance = float(exact.get(result, 0))
        if abs(doubles.get(result, 0) - chance) > 1e-9 or not could_be_sampled(float(sampled.get(result, 0)), chance):
            raise Failure(f"{asked}\n{result} has a chance of {chance}, but {float(doubles.get(result, 0))} in "
                          f"doubles and {float(sampled.get(result, 0))} in a sample")
    return expected is not None


def try_games(build: Path, path: Path) -> None:
    sim = ["sim", path, "--games", 40, "--players", "tactics,random", "--json"]
    if output(build / "sanitized/ramrod", *sim, cc=SANITIZED_CC) != output(build / "ramrod", *sim):
        raise Failure("the games depend on the C compiler")
    record = path.with_suffix(".game")
    output(build / "sanitized/ramrod", "play", path, "--seed", 1, "--record", record, cc=SANITIZED_CC)
    output(build / "ramrod", "replay", record)


def try_program(build: Path, path: Path, program: Program) -> int:
    output(build / "sanitized/ramrod", "build", path, "--no-library", "-o", path.parent)
    for compiler, *flags in (("gcc", "-DRR_STRAIGHT"), ("gcc",), ("clang",)):
        output(compiler, *flags, "-std=c11", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/runtime/include", "-c",
               path.with_suffix(".c"), "-o", path.with_suffix(".o"))
    try_games(build, path)
    return sum(try_question(build, path, question) for question in program.questions)


def try_found(build: Path, path: Path) -> None:
    """Rules that pass the checker may well fail in play, but never in C, and never by crashing."""
    output(build / "ramrod", "build", path, "--no-library", "-o", path.parent)
    output("gcc", "-std=c11", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", f"-I{ROOT}/runtime/include",
           path.with_suffix(".c"))
    for words in (["check"], ["test"], ["print", "-o", f"{path}.html"], ["sim", "--games", "2"], ["play"]):
        output(build / "sanitized/ramrod", *words, path, may_refuse=True)


def run_corpus(build: Path, corpus: Path) -> bool:
    """Takes the newest of what libFuzzer kept through the commands that it does not run."""
    count = failed = 0
    with tempfile.TemporaryDirectory(prefix="ramrod-fuzz-") as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        for found in sorted(corpus.iterdir(), key=lambda each: -each.stat().st_mtime):
            path = Path(shutil.copy(found, f"{folder}/kept-{found.name[:8]}.rules"))
            if subprocess.run([build / "ramrod", "check", path], capture_output=True, check=False).returncode == 2:
                continue
            try:
                try_found(build, path)
            except Failure as failure:
                print(f"{shutil.copy(path, build / 'fuzz/found')}:\n{failure}", flush=True)
                failed += 1
            if (count := count + 1) == MOST_KEPT_TRIED:
                break
    print(f"rules: {count - failed} of {count} valid ones passed through the C compiler and the commands", flush=True)
    return failed == 0


def run(build: Path, seed: int, seconds: Optional[int], short_count: int) -> bool:
    deadline = time.monotonic() + (seconds or 0)
    count = reckoned = failed = 0
    while time.monotonic() < deadline if seconds else count < short_count:
        program = Program(seed + count)
        with tempfile.TemporaryDirectory(prefix="ramrod-fuzz-") as folder:
            os.environ["XDG_CACHE_HOME"] = folder
            path = Path(folder) / f"random-{seed + count}.rules"
            path.write_text(program.text, encoding="utf-8")
            try:
                reckoned += try_program(build, path, program)
            except Failure as failure:
                print(f"{shutil.copy(path, build / 'fuzz/found')}:\n{failure}", flush=True)
                failed += 1
        count += 1
    print(f"programs: {count - failed} of {count} passed, with {reckoned} distributions reckoned independently")
    return failed == 0
