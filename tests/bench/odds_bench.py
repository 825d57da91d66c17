"""The odds of the dice drills and of large cases, against other dice tools and against the yardstick."""

import json
import math
import os
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from typing import Any, Optional

from measure import EXAMPLES, RAMROD, ROOT, SAMPLES, Bench, Job, ramrod

DICE = SAMPLES / "dice.rules"
CASES = ROOT / "tests" / "data" / "odds-cases"
DRILLS = ["hundred_dice", "best_three", "attack_chain", "sustained_fire", "exchange", "firefight"]
LARGE = [("attack_chain", "attacks=600"), ("firefight", "blue=120", "red=150")]
VOLLEY = ("volley", "firer=Regulars", "target=Redcoats", "band=close", "muskets=24", "cover=trees")
PEER = "dice-pool-calc@1.0.0-alpha.2"

# Each is phrased the way that suits dicelab best. It has no natural way to say the two drills with loops.
DICELAB = {
    "hundred_dice": "sum(100#d6)",
    "best_three": "sum(high 3 20#d10)",
    "attack_chain": "sum(60#(count(>=4 d6)*count(>=3 d6)*count(<=4 d6)*d3))",
    "sustained_fire": "sum(sum(2#d6)#(let a=d6 in let h=sum(if (==1 a) then d6 else a) in "
                      "sum((count(>=3 h)+count(==6 h))#(count(>=4 d6)*count(<=3 d6)))))",
}
DICELAB_SECONDS, DICELAB_KILOBYTES = 5, 1_000_000


def install_peer(bench: Bench) -> Path:
    folder = RAMROD.parent / "peer"
    if not (folder / "node_modules" / "dice-pool-calc").exists():
        print(f"  Installing {PEER} in {folder}", flush=True)
        folder.mkdir(exist_ok=True)
        bench.output(Job(["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", "--prefix", folder, PEER]))
    return Path(shutil.copy(Path(__file__).with_name("drills_peer.mjs"), folder))


def require_agreement(bench: Bench, drill: str, ours: Job, peer: Job) -> None:
    """The two name some outcomes differently, so only the chances are compared."""
    found = sorted(outcome["p"] for outcome in bench.json(ours)["outcomes"])
    wanted = sorted(bench.json(peer).values())
    if len(found) != len(wanted) or not all(math.isclose(a, b, abs_tol=1e-9) for a, b in zip(found, wanted)):
        raise SystemExit(f"Ramrod and the peer disagree about {drill}")


def against_peer(bench: Bench, script: Path, drill: str) -> None:
    cache = bench.folder / "empty-cache"
    question = ("odds", DICE, drill, "--json")
    peer = Job(["node", script, drill])
    require_agreement(bench, drill, ramrod(*question), peer)
    theirs, *ours = bench.seconds(
        peer, ramrod(*question),
        ramrod(*question, env={"XDG_CACHE_HOME": str(cache), "RAMROD_CC": "tcc"},
               prepare=lambda: shutil.rmtree(cache, ignore_errors=True)),
        ramrod(*question, "--exact"))
    for seconds, how, target in zip(ours, ("", ", empty cache", ", --exact"), (25, 5, 3)):
        bench.report(f"{drill}{how}, against the peer", theirs / seconds, "times faster", at_least=target,
                     note=f"{seconds * 1000:.1f} and {theirs * 1000:.0f} ms")


def against_dicelab(bench: Bench, drill: str) -> None:
    scheme = bench.folder / f"{drill}.dicelab"
    scheme.write_text(DICELAB[drill], encoding="utf-8")
    job = Job(["dicelab", "--calc", "-f", scheme])
    limits = f'ulimit -v {DICELAB_KILOBYTES}; exec timeout {DICELAB_SECONDS} "$@"'
    if subprocess.run(["sh", "-c", limits, "sh", *job.command], capture_output=True, check=False).returncode != 0:
        print(f"  {drill}: dicelab does not finish in {DICELAB_SECONDS} seconds and 1 GB", flush=True)
        return
    ours, theirs = bench.seconds(ramrod("odds", DICE, drill, "--json"), job)
    bench.report(f"{drill}, against dicelab", theirs / ours, "times faster", at_least=1,
                 note=f"{ours * 1000:.1f} and {theirs * 1000:.1f} ms")


def find_icepool() -> Optional[Path]:
    """ICEPOOL may name a copy of its repository, or the folder that holds the package."""
    named = os.environ.get("ICEPOOL")
    if not named:
        print("  ICEPOOL does not name Icepool's folder, so the large cases are timed with nothing beside them", flush=True)
        return None
    for folder in (Path(named, "src"), Path(named), Path(named).resolve().parent):
        if (folder / "icepool" / "__init__.py").exists():
            return folder.resolve()
    raise SystemExit(f"ICEPOOL names {named}, which does not hold Icepool")


def require_values(name: str, found: dict[str, Any], wanted: dict[str, str]) -> None:
    if set(found) != set(wanted) or any(abs(Fraction(found[key]) - Fraction(wanted[key])) > 1e-11 for key in wanted):
        raise SystemExit(f"{name} does not give the values of expected.json")


def large_case(bench: Bench, case: dict[str, Any], icepool: Optional[Path]) -> None:
    name, is_exact, cache = case["peer_case"], case["icepool_finishes"], bench.folder / "empty-cache"
    ours = ramrod("odds", CASES / case["file"], *case["args"], "--json", *["--exact"] * is_exact,
                  env={"XDG_CACHE_HOME": str(cache)}, prepare=lambda: shutil.rmtree(cache, ignore_errors=True))
    require_values(name, {str(each["result"]): each["p"] for each in bench.json(ours)["outcomes"]}, case["outcomes"])
    work = f"{name}, {'--exact' if is_exact else 'in doubles'}, empty cache"
    if icepool is None:
        bench.report(work, bench.seconds(ours)[0] * 1000, "ms")
    else:
        peer = Job([sys.executable, CASES / "peer.py", name],
                   {"PYTHONPATH": str(icepool), "PYTHONPYCACHEPREFIX": str(bench.folder / "python"),
                    "PYTHONDONTWRITEBYTECODE": ""})
        require_values(f"peer.py {name}", bench.json(peer)["outcomes"], case["outcomes"])
        own, theirs = bench.seconds(ours, peer)
        bench.report(work, theirs / own, "times faster", at_least=5 if is_exact else 3,
                     note=f"{own * 1000:.1f} and {theirs * 1000:.0f} ms")
    if not is_exact:
        bench.report(f"{name}, peak memory", bench.megabytes(ours), "MB", at_most=500)


def large_cases(bench: Bench) -> None:
    icepool = find_icepool()
    for case in json.loads((CASES / "expected.json").read_text(encoding="utf-8")):
        large_case(bench, case, icepool)


def after_an_edit(bench: Bench) -> None:
    """Each run has a different number in one modifier, so its module has never been compiled."""
    variant = bench.folder / "edit.rules"
    cache = bench.folder / "edit-cache"
    edits = iter(range(100, 1_000_000))

    def edit() -> None:
        variant.write_text(f'variant "Edit" of "{EXAMPLES / "lundys-lane.rules"}"\n'
                           f'rule "Edited" {{ modify volley.fire -1 if turn is {next(edits)} }}\n', encoding="utf-8")

    job = ramrod("odds", variant, *VOLLEY, env={"XDG_CACHE_HOME": str(cache), "RAMROD_CC": "tcc"}, prepare=edit)
    bench.report("from an edit in Lundy's Lane to its odds", bench.yardstick_games(job), "yardstick games",
                 at_most=100_000)


def run(bench: Bench) -> None:
    large_cases(bench)
    script = install_peer(bench)
    for drill in DRILLS:
        against_peer(bench, script, drill)
    for drill in DICELAB:
        against_dicelab(bench, drill)
    for question in LARGE:
        job = ramrod("odds", DICE, *question, "--json")
        bench.report(" ".join(question), bench.yardstick_games(job), "yardstick games", at_most=500_000)
        bench.report(f"{' '.join(question)}, peak memory", bench.megabytes(job), "MB", at_most=500)
    after_an_edit(bench)
