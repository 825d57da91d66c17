"""Whether the shipped examples catch a small change to a rule, among the changes that alter play."""

import json
import random
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

from measure import EXAMPLES, RULES, Bench, ramrod

SEED = 1
MUTATIONS = 200
GAMES = 12
SECONDS = 20

# The files that are changed, and the scenario that plays each.
PLAYED_BY = {
    "banners.rules": "heron-bridge",
    "duel.rules": "weehawken",
    "dust-and-diesel.rules": "signal-hill",
    "galleys.rules": "strait-of-teeth",
    "one-hour.rules": "high-ground",
    "one-hour-awi.rules": "frontier",
    "one-hour-awi-grid.rules": "awi-grid",
    "major-dundee.rules": "rio-grande",
    "brigade.rules": "lundys-lane",
    "war-of-1812.rules": "lundys-lane",
    **{f"brigade/{name}.rules": "lundys-lane"
       for name in ("troops", "ground", "command", "movement", "fire", "melee", "morale")},
}
END_OF_THE_RULES = re.compile(r"# ---- (Tactics|How the computer plays|Examples)")
SWAPS = [(" and ", " or "), (" or ", " and "), (" not ", " "), (" <= ", " > "), (" >= ", " < "), (" += ", " -= "),
         (" +", " -"), (" yes", " no"), ("rounded up", "rounded down"), ("rounded down", "rounded up"),
         ("attacker", "target"), ("firer", "target"), ("target", "firer"), ("friends", "enemies"),
         ("enemies", "friends"), ("any(", "all("), ("after ", "before ")]


@dataclass(frozen=True)
class Mutation:
    file: str
    index: int
    line: str

    def __str__(self) -> str:
        return f"{self.file}:{self.index + 1}: {self.line.strip() or '(left out)'}"


def changes_to(line: str) -> Iterator[str]:
    """The line left out, without its condition, with a number one higher, or with a word swapped."""
    if line.startswith(" ") and line.count("{") == line.count("}"):
        yield ""
    if condition := re.search(r" if [^{}]*$", line):
        yield line[:condition.start()]
    names = [name.span() for name in re.finditer(r'(?<![\d½])"[^"]*"', line)]
    edits = [(number, str(int(number[0]) + 1)) for number in re.finditer(r"(?<![\w.])\d+", line)]
    edits += [(word, new) for old, new in SWAPS for word in re.finditer(re.escape(old), line)]
    for found, new in edits:
        if not any(start <= found.start() < end for start, end in names):
            yield line[:found.start()] + new + line[found.end():]


def all_mutations() -> Iterator[Mutation]:
    for file in PLAYED_BY:
        for index, line in enumerate((RULES / file).read_text(encoding="utf-8").split("\n")):
            if END_OF_THE_RULES.match(line):
                break
            code = line.partition("#")[0].rstrip()
            yield from (Mutation(file, index, changed) for changed in changes_to(code) if code)


def attempt(bench: Bench, *words: object) -> Optional["subprocess.CompletedProcess[str]"]:
    """Gives None if the mutation makes the command run on and on."""
    job = ramrod(*words, env={"RAMROD_CC": "tcc", "XDG_CACHE_HOME": str(bench.folder / "mutant-cache")})
    try:
        return subprocess.run(job.command, env=bench.environment(job), capture_output=True, text=True, check=False,
                              timeout=SECONDS)
    except subprocess.TimeoutExpired:
        return None


def play(bench: Bench, scenario: Path, players: str) -> object:
    done = attempt(bench, "sim", scenario, "--games", GAMES, "--players", players, "--jobs", 1, "--json")
    if done is None or done.returncode != 0:
        return None
    study = json.loads(done.stdout)
    return [study[key] for key in ("outcomes", "turns", "survival", "sides")]


def run(bench: Bench) -> None:
    rules = shutil.copytree(RULES, bench.folder / "mutants" / "rules")
    scenarios = {name: Path(shutil.copy(EXAMPLES / f"{name}.rules", rules)) for name in PLAYED_BY.values()}
    usual = {(name, players): play(bench, scenario, players)
             for name, scenario in scenarios.items() for players in ("tactics,tactics", "random,random")}
    mutations = list(all_mutations())
    random.Random(SEED).shuffle(mutations)

    made = caught = 0
    missed: list[Mutation] = []
    for mutation in mutations:
        name, file = PLAYED_BY[mutation.file], rules / mutation.file
        lines = file.read_text(encoding="utf-8").split("\n")
        lines[mutation.index] = mutation.line
        file.write_text("\n".join(lines), encoding="utf-8")
        # A scenario's run includes the examples of its rules, but for those that a variant replaces.
        tested = attempt(bench, "test", scenarios[name])
        if tested is None or tested.returncode != 2:
            made += 1
            if any(play(bench, scenarios[name], players) != games
                   for (scenario, players), games in usual.items() if scenario == name):
                if tested is not None and tested.returncode == 0:
                    missed.append(mutation)
                else:
                    caught += 1
        shutil.copy(RULES / mutation.file, file)
        if made >= MUTATIONS * bench.effort:
            break

    changed = caught + len(missed)
    bench.report("mutations that the examples catch", 100 * caught / max(changed, 1), "%", at_least=90,
                 note=f"{caught} of the {changed} that change play, of {made} that compile")
    for mutation in sorted(missed, key=lambda each: (each.file, each.index)):
        print(f"    missed {mutation}")
