"""What the manual says that rolls and modifiers mean, worked out by trying every face of every die."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Callable, Optional, Sequence

MOST_PATHS, MOST_DICE = 8000, 14


class TooLarge(Exception):
    pass


class Dice:
    """Follows one path through the tree of throws, taking the first face wherever the path has no more to say."""

    def __init__(self, path: list[list[int]]) -> None:
        self.path, self.used = path, 0
        self.cards: list[int] = []

    def throw(self, faces: Sequence[int]) -> int:
        if self.used == MOST_DICE:
            raise TooLarge
        if self.used == len(self.path):
            self.path.append([0, len(faces)])
        self.used += 1
        return faces[self.path[self.used - 1][0]]


def distribution(run: Callable[[Dice], Any]) -> Optional[dict[Any, Fraction]]:
    """None if there are too many paths."""
    chances: dict[Any, Fraction] = defaultdict(Fraction)
    path: list[list[int]] = []
    for _ in range(MOST_PATHS):
        try:
            result = run(Dice(path))
        except TooLarge:
            return None
        chances[result] += Fraction(1, math.prod(sides for _, sides in path))
        while path and path[-1][0] + 1 == path[-1][1]:
            path.pop()
        if not path:
            return dict(chances)
        path[-1][0] += 1
    return None


def rounded(value: Fraction, way: str) -> int:
    return math.ceil(value) if way == "up" else math.floor(value)


@dataclass
class Modifiers:
    """Those that apply to one roll or value, as (operation, amount), in the order in which they are written."""

    rounding: str
    applied: list[tuple[str, Any]] = field(default_factory=list)

    def amounts(self, operation: str) -> list[Any]:
        return [amount for each, amount in self.applied if each == operation]

    def modify(self, value: int) -> int:
        value = (self.amounts("=") or [value])[0] + sum(self.amounts("+")) - sum(self.amounts("-"))
        value = rounded(Fraction(value * math.prod(self.amounts("*")), math.prod(self.amounts("/"))), self.rounding)
        return int(min([max([value, *self.amounts("at least")]), *self.amounts("at most")]))

    def throw(self, dice: Dice, faces: Sequence[int], succeeds: Optional[Callable[[int], bool]]) -> int:
        face = dice.throw(faces)
        again = any(fits(face) for fits in self.amounts("reroll"))
        if succeeds is not None:
            again = again or bool(self.amounts("reroll successes" if succeeds(self.modify(face)) else "reroll failures"))
        return dice.throw(faces) if again else face
