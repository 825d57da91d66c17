"""Morale in the gridded house rules for the American War of Independence.

Where the text is unclear, we read it so:
G1  The target tests, if any die of the attack shows an unmodified 6.
G2  The penalties stack, and a test in cover with no penalty cannot fail.
"""

from itertools import product
from typing import Iterator

from chances import Chances, Entry, at_least, certain, count, either, entry

ATTACK_DICE = range(1, 7)


def forces_a_test(dice: int) -> Chances[bool]:
    return count(dice, at_least(6)).read(lambda sixes: sixes > 0)


def stands(net: int) -> Chances[bool]:
    return at_least(2, net)


def attack(dice: int, net: int) -> Chances[str]:
    test = stands(net).read(lambda passed: "stands" if passed else "retreats")
    return forces_a_test(dice).then(lambda forced: test if forced else certain("no_test"))


def entries() -> Iterator[Entry]:
    for dice in ATTACK_DICE:
        yield either("test_triggered", f"{dice=}", "G1", forces_a_test(dice), "test", "no_test")
    for cover, skirmishers, militia in product((0, 1), repeat=3):
        net = cover - skirmishers - militia
        situation = f"{cover=} {skirmishers=} {militia=} {net=:+}"
        yield either("morale", situation, "G2", stands(net), "stands", "retreats")
        for dice in ATTACK_DICE:
            yield entry("attack_then_morale", f"{dice=} {situation}", "G1,G2", attack(dice, net))
