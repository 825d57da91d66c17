"""The duel between Burr and Hamilton.

Where the text is unclear, we read it so:
D3  Modifiers add to the die, so a shot that needs 7 or 8 cannot hit.
D4  An aide flees at his own first wound.
D5  A 1 kills even an unwounded leader.
D6  A charge that fails makes no attack.
D7  The roll-off is a D6 each.
"""

from itertools import product
from typing import Iterator

from chances import D6, Chances, Entry, at_least, certain, die, either, entry

RANGE_MODIFIERS = {"short": +1, "standard": 0, "long": -1}
WOUND_ROLL = die(["killed", "wounded", "wounded", "wounded", "unharmed", "unharmed"])
WHAT_A_WOUND_DOES = {"aide": "fled", "fresh_leader": "wounded", "wounded_leader": "killed"}


def roll_off() -> Chances[str]:
    return D6.then(lambda first: D6.read(
        lambda second: "first" if first > second else "second" if second > first else "tie"))


def struck(target: str) -> Chances[str]:
    return WOUND_ROLL.read(lambda roll: WHAT_A_WOUND_DOES[target] if roll == "wounded" else roll)


def attack(hit: Chances[bool], target: str) -> Chances[str]:
    return hit.then(lambda hits: struck(target) if hits else certain("unharmed"))


def stab(charged: int) -> Chances[bool]:
    return at_least(4, charged)


def charge(on_contact: Chances[str]) -> Chances[str]:
    return at_least(4).then(lambda goes_home: on_contact if goes_home else certain("charge_fails"))


def leader_hit_again(state: str) -> Chances[str]:
    if state == "killed":
        return certain(state)
    target = "wounded_leader" if state == "wounded" else "fresh_leader"
    return struck(target).read(lambda effect: state if effect == "unharmed" else effect)


def shooting() -> Iterator[Entry]:
    for band, stationary, cover, obstructed in product(RANGE_MODIFIERS, (0, 1), (0, 1), (0, 1)):
        net = RANGE_MODIFIERS[band] + stationary - cover - obstructed
        situation = f"range={band} {stationary=} {cover=} {obstructed=} {net=:+}"
        hit = at_least(5, net)
        yield either("shoot_hit", situation, "D3", hit, "hit", "miss")
        for target in WHAT_A_WOUND_DOES:
            yield entry("shoot_effect", f"{situation} target={target}", "D3,D4,D5", attack(hit, target))


def daggers() -> Iterator[Entry]:
    for charged in (0, 1):
        yield either("dagger_hit", f"charge_succeeded={charged}", "literal", stab(charged), "hit", "miss")
    yield entry("charge", "declared, target in reach", "D6", charge(stab(1).read(lambda hit: "hit" if hit else "miss")))
    for target in WHAT_A_WOUND_DOES:
        yield entry("dagger_effect", f"move and attack target={target}", "D4,D5", attack(stab(0), target))
        yield entry("charge_effect", f"run and attack target={target}", "D4,D5,D6", charge(attack(stab(1), target)))


def entries() -> Iterator[Entry]:
    yield entry("roll_off", "one throw each", "D7", roll_off())
    yield entry("wound_roll", "any hit", "literal", WOUND_ROLL)
    for target in WHAT_A_WOUND_DOES:
        yield entry("wound_effect", f"target={target}", "D4,D5", struck(target))
    yield from shooting()
    yield from daggers()
    for hits in range(1, 7):
        yield entry("leader_after_hits", f"{hits=}", "D5", certain("unharmed").repeated(hits, leader_hit_again))
