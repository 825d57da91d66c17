"""Rockets and ammunition at Lundy's Lane.

Where the text is unclear, we read it so:
L11  A rocket section makes one unmodified roll.
L12  A unit's first volley cannot leave it short; in a later one, any pair of dice that shows two 1s does.
"""

from typing import Iterator, NamedTuple

from chances import TWO_D6, Chances, Entry, certain, count, either, entry

ROCKET_TABLE = {
    2: "battery_destroyed",
    3: "friendly_hit",
    **dict.fromkeys(range(4, 9), "miss"),
    **dict.fromkeys(range(9, 12), "one_casualty_falter"),
    12: "devastating",
}
ENEMY_CASUALTIES = {"one_casualty_falter": 1, "devastating": 6}
ROCKET = TWO_D6.read(lambda score: ROCKET_TABLE[score])


class Battery(NamedTuple):
    intact: bool = True
    inflicted: int = 0


def fire_rocket(battery: Battery) -> Chances[Battery]:
    if not battery.intact:
        return certain(battery)
    return ROCKET.read(lambda result: Battery(result != "battery_destroyed",
                                              battery.inflicted + ENEMY_CASUALTIES.get(result, 0)))


def runs_short(volleys: int, pairs: int) -> Chances[bool]:
    return count((volleys - 1) * pairs, TWO_D6.read(lambda score: score == 2)).read(lambda doubles: doubles > 0)


def entries() -> Iterator[Entry]:
    yield entry("rocket", "one roll", "L11", ROCKET)
    for rolls in range(1, 9):
        after = certain(Battery()).repeated(rolls, fire_rocket)
        yield either("rocket_survival", f"{rolls=}", "L11", after.read(lambda battery: battery.intact),
                     "intact", "destroyed")
        if rolls <= 3:
            yield entry("rocket_enemy_casualties", f"{rolls=}, stops if destroyed, double-six table left out", "L11",
                        after.read(lambda battery: battery.inflicted))
    for pairs in range(1, 4):
        for volleys in range(1, 13):
            yield either("ammunition", f"{volleys=} 2D6_rolls_per_volley={pairs} no resting first exempt", "L12",
                         runs_short(volleys, pairs), "half", "full")
