"""Games played with tactics, against the same game written by hand."""

import os
import shlex
import shutil

from measure import EXAMPLES, SAMPLES, Bench, Job, ramrod, yardstick

MEETING_GAMES = 500_000
# A scenario, its target in yardstick games, and enough games that starting up hardly counts.
SCENARIOS = [("weehawken", 15, 30_000), ("pitched-battle", 100, 5_000), ("lundys-lane", 400, 500),
             ("rio-grande", 3_000, 200)]


def sim(scenario: object, games: int, jobs: int = 1) -> Job:
    return ramrod("sim", scenario, "--games", games, "--jobs", jobs, cores=jobs)


def compare_threads(bench: Bench, name: str, scenario: object, games: int) -> None:
    """Some machines can't run two processes at twice the speed, and then that sets the target."""
    half = shlex.join(sim(scenario, games // 2).command)
    one, two, apart = bench.seconds(Job(sim(scenario, games).words, cores=2), sim(scenario, games, 2),
                                    Job(["sh", "-c", f"{half} & {half}; wait"], cores=2))
    bench.report(f"two threads against one, {name}", one / two, "times", at_least=min(1.8, 0.9 * one / apart),
                 note=f"two processes: {one / apart:.2f}")


def repeat_a_short_run(bench: Bench, scenario: object) -> None:
    cache = bench.folder / "short-cache"
    words, env = sim(scenario, 50).words, {"XDG_CACHE_HOME": str(cache)}
    first, again = bench.seconds(Job(words, env, lambda: shutil.rmtree(cache, ignore_errors=True)), Job(words, env))
    bench.report("a short sim run again, against its first run", again / first, "times", at_most=1.2,
                 note=f"{first * 1000:.0f} and {again * 1000:.0f} ms")


def run(bench: Bench) -> None:
    meeting = SAMPLES / "meeting.rules"
    ours, by_hand = bench.seconds(sim(meeting, MEETING_GAMES), yardstick(MEETING_GAMES))
    bench.report("meeting, games a second against the yardstick", by_hand / ours, "times", at_least=1.25,
                 note=f"a yardstick game: {by_hand / MEETING_GAMES * 1e6:.2f} microseconds")
    for name, target, games in SCENARIOS:
        # A run that is repeated is optimised if it is long enough, and the module then serves shorter ones.
        for _ in range(2):
            bench.output(sim(EXAMPLES / f"{name}.rules", 2 * games))
        job = sim(EXAMPLES / f"{name}.rules", games)
        bench.report(f"one game of {name}", bench.yardstick_games(job) / games, "yardstick games", at_most=target)

    lundy = EXAMPLES / "lundys-lane.rules"
    repeat_a_short_run(bench, lundy)
    if len(os.sched_getaffinity(0)) >= 2:
        compare_threads(bench, "meeting", meeting, MEETING_GAMES)
        compare_threads(bench, "lundys-lane", lundy, 1_000)

    few, many = (bench.megabytes(ramrod("sim", lundy, "--games", games)) for games in (300, 3_000))
    bench.report("peak memory for ten times the games", many / few, "times", at_most=1.05)
    bench.report("peak memory, lundys-lane", many, "MB", at_most=50)
