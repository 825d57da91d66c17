"""Runs the fuzzers in turn. Without --seconds each makes a fixed number of seeded tries, as CI wants."""

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Callable, Iterator, Optional

import trials

ROOT = Path(__file__).resolve().parents[2]
LARGEST_INPUT = 6000
SHORT_RUNS = {"rules": 600, "roster": 800, "record": 3000, "lsp": 200}
SHORT_PROGRAMS = 1


def rules_seeds(build: Path) -> Iterator[bytes]:
    for folder in ("tests/samples", "tests/language", "examples", "rules"):
        paths = sorted((ROOT / folder).rglob("*.rules"))
        yield from (path.read_bytes() for path in paths if path.stat().st_size <= LARGEST_INPUT)
    for page in sorted((ROOT / "docs").glob("*.md")):
        yield b"".join(re.findall(rb"^```rules\n(.*?)^```$", page.read_bytes(), re.MULTILINE | re.DOTALL))


def roster_seeds(build: Path) -> Iterator[bytes]:
    for path in sorted((ROOT / "tests/data/rosters").glob("*.csv")):
        text = path.read_text(encoding="utf-8")
        yield from (text.encode(), text.encode("utf-16"), text.replace(",", "\t").encode("cp1252", "replace"))


def record_seeds(build: Path) -> Iterator[bytes]:
    record = build / "fuzz" / "seed.game"
    for scenario in ("examples/weehawken.rules", "tests/samples/meeting.rules"):
        record.unlink(missing_ok=True)
        subprocess.run([build / "ramrod", "play", scenario, "--seed", "1", "--record", record], check=True,
                       cwd=ROOT, stdout=subprocess.DEVNULL)
        yield record.read_bytes()
        yield b"".join(re.findall(rb"^[0-9a-f]{4} (.*\n)", record.read_bytes(), re.MULTILINE))


def lsp_seeds(build: Path) -> Iterator[bytes]:
    yield from (path.read_bytes() for path in sorted((ROOT / "tests/language/variants").rglob("*.rules")))
    about = b'"params":{"textDocument":{"uri":"file:///no/such/a.rules"},'
    start = b'{"line":0,"character":1}'
    yield b'{"id":1,"method":"textDocument/hover",%s"position":%s}}' % (about, start)
    yield (b'{"method":"textDocument/didChange",%s"contentChanges":[{"text":"a","range":{"start":%s,"end":%s}}]}}'
           % (about, start, start))


SEEDS: dict[str, Callable[[Path], Iterator[bytes]]] = {"rules": rules_seeds, "roster": roster_seeds,
                                                       "record": record_seeds, "lsp": lsp_seeds}


def write_dictionary(path: Path) -> None:
    words = re.findall(r'^    \{"(\w+)"', (ROOT / "compiler/syntax/keywords.c").read_text(), re.MULTILINE)
    words += re.findall(r'\{"([a-z_]+)"', (ROOT / "compiler/model/builtins.c").read_text())
    words += ["2d6", "5+", "9-11", '4"', "7.5cm", "½", "“", "”", "–", "rounded up", "at least", "is not", "## "]
    path.write_text("".join('"' + "".join(f"\\x{byte:02x}" for byte in word.encode()) + '"\n'
                            for word in sorted(set(words))))


def run_libfuzzer(name: str, build: Path, seconds: Optional[int], seed: int) -> bool:
    folder = build / "fuzz"
    # A long run goes on from what the last one found; a short one always starts afresh.
    corpus = folder / "corpus" / (name if seconds else "short")
    if not seconds:
        shutil.rmtree(corpus, ignore_errors=True)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, contents in enumerate(SEEDS[name](build)):
        (corpus / f"seed-{number}").write_bytes(contents[:LARGEST_INPUT])
    write_dictionary(folder / "words")
    length = f"-max_total_time={seconds}" if seconds else f"-runs={SHORT_RUNS[name]}"
    fuzzer = folder / ("O1" if seconds else "O0") / f"{name}_fuzzer"
    done = subprocess.run([fuzzer, corpus, length, f"-seed={seed}", f"-dict={folder}/words",
                           f"-max_len={LARGEST_INPUT}", "-mutate_depth=2", "-entropic=0", "-timeout=10",
                           "-rss_limit_mb=2500", "-verbosity=0", "-print_funcs=0", "-print_final_stats=1",
                           f"-artifact_prefix={folder}/found/{name}-"],
                          cwd=ROOT, stderr=subprocess.PIPE, encoding="utf-8", errors="replace", check=False)
    tries = re.search(r"number_of_executed_units: (\d+)", done.stderr)
    report = re.sub(r"(?m)^(INFO:|stat::|MS:|0x|Base64:|NOTE:|.*(fuzzer::|libc|BuildId)).*\n", "", done.stderr)
    print(report if done.returncode != 0 or tries is None else f"{name}: {int(tries[1]):,} inputs passed", flush=True)
    return done.returncode == 0 and (name != "rules" or not seconds or trials.run_corpus(build, corpus))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("names", nargs="*", help="some of rules, roster, record and programs")
    parser.add_argument("--seconds", type=int, help="how long each runs")
    parser.add_argument("--seed", type=int, help="1 for a short run, and otherwise random")
    options = parser.parse_intermixed_args()
    build = options.build.resolve()
    seed = options.seed or (random.randrange(1, 10**9) if options.seconds else 1)
    (build / "fuzz" / "found").mkdir(parents=True, exist_ok=True)
    os.environ.update(XDG_CACHE_HOME=str(build / "cache"), RAMROD_PATH=str(ROOT / "rules"),
                      ASAN_OPTIONS="malloc_context_size=0:quarantine_size_mb=16:exitcode=99",
                      UBSAN_OPTIONS="print_stacktrace=1:exitcode=99")
    print(f"seed {seed}", flush=True)
    passed = [trials.run(build, seed, options.seconds, SHORT_PROGRAMS) if name == "programs"
              else run_libfuzzer(name, build, options.seconds, seed)
              for name in options.names or [*SEEDS, "programs"]]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
