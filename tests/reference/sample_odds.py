"""Works out the odds of tests/samples with no use of Ramrod: the samples' rules are written again here.

Usage: python3 tests/reference/sample_odds.py > tests/samples/expected.json
"""

import json
from collections import defaultdict
from fractions import Fraction
from functools import cache
from math import ceil, comb
from typing import Iterator, Union

from chances import D6, TWO_D6, Chances, at_least, certain, count, die, total

Answer = Union[Chances[int], Chances[str]]


def best_three(dice: int = 20, sides: int = 10) -> Chances[int]:
    """Goes down the faces, counting the ways in which each number of the dice that are left can show it."""
    ways = {(dice, 0): 1}
    for face in range(sides, 0, -1):
        later: defaultdict[tuple[int, int], int] = defaultdict(int)
        for (left, kept), number in ways.items():
            wanted = max(3 - (dice - left), 0)
            for showing in range(left + 1):
                later[left - showing, kept + face * min(showing, wanted)] += number * comb(left, showing)
        ways = later
    return Chances((kept, Fraction(number, sides**dice)) for (left, kept), number in ways.items() if left == 0)


def gets_through(*trials: Chances[bool]) -> Chances[bool]:
    through = certain(True)
    for trial in trials:
        through = through.then(lambda so_far: trial if so_far else certain(False))
    return through


def attack_chain() -> Chances[int]:
    unsaved = gets_through(at_least(4), at_least(3), D6.read(lambda face: face <= 4))
    return total(60, unsaved.then(lambda wounds: die([1, 2, 3]) if wounds else certain(0)))


def sustained_fire() -> Chances[int]:
    hits = D6.then(lambda face: D6 if face == 1 else certain(face)).read(lambda face: (face >= 3) + (face == 6))
    wounds = hits.then(lambda number: count(number, gets_through(at_least(4), D6.read(lambda face: face <= 3))))
    return TWO_D6.then(lambda attacks: total(attacks, wounds))


@cache
def volleys_to_inflict(hits: int) -> Chances[int]:
    if hits <= 0:
        return certain(0)
    further: Chances[int] = D6.then(lambda face: volleys_to_inflict(hits - face))
    return further.read(lambda volleys: volleys + 1)


def exchange() -> Chances[str]:
    needed = volleys_to_inflict(15)
    return needed.then(lambda first: needed.read(lambda second: "first_wins" if first <= second else "second_wins"))


@cache
def fire_of(figures: int) -> Chances[int]:
    return count(ceil(figures / 4), at_least(5))


@cache
def firefight(blue: int, red: int) -> Chances[str]:
    if blue <= 0 or red <= 0:
        return certain("blue_wins" if blue > 0 else "red_wins" if red > 0 else "both_fall")
    rounds = fire_of(red).then(lambda on_blue: fire_of(blue).read(lambda on_red: (blue - on_blue, red - on_red)))
    # A round without a hit is fought again, so its chance is shared among the others.
    idle = rounds.of[blue, red]
    eventful = Chances((left, chance / (1 - idle)) for left, chance in rounds.of.items() if left != (blue, red))
    return eventful.then(lambda left: firefight(*left))


def volley(modifier: int, figures: int = 24) -> Chances[int]:
    column = (0, 0, 1, 2) if figures <= 12 else (0, 1, 2, 3) if figures <= 24 else (1, 2, 3, 5)
    return TWO_D6.read(lambda score: column[sum(score + modifier >= start for start in (5, 8, 11))])


def rockets(on_three: str) -> Chances[str]:
    results = {2: "explosion", 3: on_three, 9: "hit", 10: "hit", 11: "hit", 12: "devastating"}
    return TWO_D6.read(lambda score: results.get(score, "miss"))


def answers() -> Iterator[tuple[str, Answer]]:
    yield "dice.rules hundred_dice", total(100, D6)
    yield "dice.rules best_three", best_three()
    yield "dice.rules attack_chain", attack_chain()
    yield "dice.rules sustained_fire", sustained_fire()
    yield "dice.rules exchange", exchange()
    yield "dice.rules firefight blue=8 red=6", firefight(8, 6)
    yield "dice.rules firefight", firefight(24, 30)

    buck_and_ball, steady_volleys, long_range, cover, open_order, twilight = +1, +1, -1, -2, -2, -2
    regulars = "musketry.rules volley firer=Regulars target=Redcoats"
    yield f"{regulars} range=3in", volley(buck_and_ball)
    yield f"{regulars} range=4in", volley(buck_and_ball)
    yield f"{regulars} range=10.2cm", volley(long_range)
    yield ("musketry.rules volley firer=Redcoats target=Riflemen range=12in",
           volley(steady_volleys + long_range + open_order))
    yield ("musketry.rules volley firer=Redcoats target=Regulars range=3in firer.formation=column firer.figures=40 "
           "turn=5", volley(twilight, figures=40))
    yield ("musketry.rules volley firer=Riflemen target=Redcoats range=17in target.in_cover=yes",
           volley(long_range + cover, figures=8))
    yield f"{regulars} range=3in firer.short_of_ammunition=yes", volley(buck_and_ball).read(lambda lost: lost // 2)
    yield (f"{regulars} range=3in firer.volleys=1 turn=5 --of firer.short_of_ammunition",
           TWO_D6.read(lambda natural: "yes" if natural == 2 else "no"))
    yield f"{regulars} range=3in --of firer.short_of_ammunition", certain("no")
    battery = "rockets battery=Rocketeers target=Regulars friend=Redcoats"
    yield f"musketry.rules {battery}", rockets(on_three="stray")

    wet_cover, rain = -1, -1
    yield f"{regulars} range=3in target.in_cover=yes --with wet-powder.rules", volley(wet_cover + rain)
    yield f"{regulars} range=8in target.in_cover=yes --with wet-powder.rules", volley(long_range + wet_cover + rain)
    yield f"wet-powder.rules {battery}", rockets(on_three="miss")


def main() -> None:
    rows = [{"odds": question, "exact": {str(result): str(chance) for result, chance in sorted(answer.of.items())}}
            for question, answer in answers()]
    print("[", ",\n".join(json.dumps(row) for row in rows), "]", sep="\n")


if __name__ == "__main__":
    main()
