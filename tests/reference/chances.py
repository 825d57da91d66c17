"""Exact distributions, and the entries that the table of odds is made of."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import Callable, Generic, Iterable, Mapping, Sequence, TypeVar, Union

T = TypeVar("T")
U = TypeVar("U")


class Chances(Generic[T]):
    """The chance of each outcome. One that is listed with no chance stays listed, as do those that follow from it."""

    def __init__(self, weighted: Iterable[tuple[T, Fraction]]) -> None:
        totals: defaultdict[T, Fraction] = defaultdict(Fraction)
        for outcome, chance in weighted:
            totals[outcome] += chance
        self.of = dict(totals)

    def read(self, meaning: Callable[[T], U]) -> "Chances[U]":
        return Chances((meaning(outcome), chance) for outcome, chance in self.of.items())

    def then(self, step: Callable[[T], "Chances[U]"]) -> "Chances[U]":
        return Chances((later, chance * further) for outcome, chance in self.of.items()
                       for later, further in step(outcome).of.items())

    def repeated(self, times: int, step: Callable[[T], "Chances[T]"]) -> "Chances[T]":
        chances = self
        for _ in range(times):
            chances = chances.then(step)
        return chances


def certain(outcome: T) -> Chances[T]:
    return Chances([(outcome, Fraction(1))])


def die(faces: Sequence[T]) -> Chances[T]:
    return Chances((face, Fraction(1, len(faces))) for face in faces)


def total(times: int, each: Chances[int]) -> Chances[int]:
    """The sum of that many independent throws."""
    return certain(0).repeated(times, lambda so_far: each.read(lambda value: so_far + value))


def count(times: int, trial: Chances[bool]) -> Chances[int]:
    """How many of that many independent trials succeed."""
    return total(times, trial.read(int))


D6 = die(range(1, 7))
TWO_D6 = total(2, D6)


def at_least(score: int, modifier: int = 0) -> Chances[bool]:
    """Whether a modified D6 makes the score. No face succeeds or fails by itself."""
    chance = Fraction(sum(face + modifier >= score for face in D6.of), 6)
    return Chances([(True, chance), (False, 1 - chance)])


@dataclass
class Entry:
    """One procedure in one situation."""

    procedure: str
    situation: str
    reading: str  # The keys of the module's readings that it rests on, or "literal".
    chances: Mapping[Union[int, str], Fraction]


def entry(procedure: str, situation: str, reading: str, chances: Union[Chances[int], Chances[str]]) -> Entry:
    return Entry(procedure, situation, reading, {outcome: chance for outcome, chance in chances.of.items()})


def either(procedure: str, situation: str, reading: str, trial: Chances[bool], yes: str, no: str) -> Entry:
    """Lists both answers, even one that cannot happen."""
    chance = trial.of.get(True, Fraction(0))
    return Entry(procedure, situation, reading, {yes: chance, no: 1 - chance})
