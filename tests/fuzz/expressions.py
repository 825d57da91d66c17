"""Random values, conditions and patterns, each as its text and a function that works it out."""

import operator
import random
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Callable, NamedTuple

from reckoning import Dice, rounded

INCH = 25400
GRADES = {"Raw": -1, "Trained": 0, "Veteran": 2}
CHART = [[0, 1, 1], [1, 2, 4], [3, 3, 5]]
# They try the escaping of names.
SPECIALS = ['"Steady"', '"A & B\'s ""Own"" %s \\n"', '"*/ Jäger ??/"']
BANDS = {"close": 4 * INCH, "long": 12 * INCH}


@dataclass
class Frame:
    """One run of a procedure. Its units are dictionaries of their fields."""

    dice: Dice
    values: dict[str, Any]
    faces: dict[str, list[int]] = field(default_factory=dict)


class Term(NamedTuple):
    text: str
    run: Callable[[Frame], Any]


@dataclass
class Scope:
    numbers: list[str]
    rolls: list[str]

    def inner(self) -> "Scope":
        return Scope(list(self.numbers), list(self.rolls))


def as_read(unit: dict[str, Any], name: str) -> Any:
    """The generator's rule and its first special both modify skill as it is read."""
    if name != "skill":
        return unit[name]
    return min(4, unit[name] - unit["shaken"] + 2 * (SPECIALS[0] in unit["has"]))


def constant(number: int) -> Term:
    return Term(str(number) if number >= 0 else f"({number})", lambda frame: number)


def combined(template: str, function: Callable[..., Any], *terms: Term) -> Term:
    return Term(template.format(*(term.text for term in terms)),
                lambda frame: function(*(term.run(frame) for term in terms)))


def clamped(term: Term, low: int, high: int) -> Term:
    return combined(f"max({low}, min({high}, {{}}))", lambda value: max(low, min(high, value)), term)


class Expressions:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def unit_field(self, name: str) -> Term:
        unit = self.random.choice(["firer", "target"])
        return Term(f"{unit}.{name}", lambda frame: as_read(frame.values[unit], name))

    def query(self) -> Term:
        queries: list[tuple[str, Callable[[list[dict[str, Any]]], Any]]] = [
            ("count(u in [firer, target] where u.shaken)", lambda units: sum(u["shaken"] for u in units)),
            ("sum(u.skill for u in [firer, target])", lambda units: sum(as_read(u, "skill") for u in units)),
            ("max(u.hits for u in [target, firer])", lambda units: max(u["hits"] for u in units)),
            ("count([firer, target] - [firer])", lambda units: 1)]
        text, function = self.random.choice(queries)
        return Term(text, lambda frame: function([frame.values["firer"], frame.values["target"]]))

    def leaf(self, scope: Scope) -> Term:
        kind = self.random.randrange(10)
        if kind < 3:
            name = self.random.choice(scope.numbers)
            return Term(name, lambda frame: frame.values[name])
        if kind == 3:
            return self.unit_field(self.random.choice(["hits", "skill"]))
        if kind == 4:
            return combined("{}.nerve", GRADES.get, self.unit_field("grade"))
        if kind == 5 and scope.rolls:
            roll, fits = self.random.choice(scope.rolls), self.pattern()
            if self.random.random() < 0.5:
                return Term(f"natural({roll})", lambda frame: sum(frame.faces[roll]))
            return Term(f"count({roll}, {fits.text})", lambda frame: sum(map(fits.run(frame), frame.faces[roll])))
        if kind == 6:
            return self.query()
        if kind == 7:
            way, inches = self.random.choice(["up", "down"]), self.random.randint(2, 5)
            return Term(f'((range + 2.54cm) / {inches}" rounded {way})',
                        lambda frame: rounded(Fraction(frame.values["range"] + INCH, inches * INCH), way))
        return constant(self.random.randint(-2, 6))

    def number(self, scope: Scope, depth: int = 2) -> Term:
        if depth == 0 or self.random.random() < 0.3:
            return self.leaf(scope)
        a, b = self.number(scope, depth - 1), self.number(scope, depth - 1)
        way, divisor = self.random.choice(["up", "down"]), self.random.choice([2, 3, -2])
        return self.random.choice([
            combined("({} + {})", operator.add, a, b),
            combined("({} - {})", operator.sub, a, b),
            combined("({} * {})", operator.mul, a, clamped(b, -2, 3)),
            combined(f"({{}} / {divisor} rounded {way})", lambda x: rounded(Fraction(x, divisor), way), a),
            combined(f"(({{}} + 1½) rounded {way})", lambda x: rounded(x + Fraction(3, 2), way), a),
            combined(f"(30% of {{}} rounded {way})", lambda x: rounded(Fraction(30 * x, 100), way), a),
            combined("max({}, {})", max, a, b),
            combined("abs({})", abs, a),
            combined("(if {} then {} else {})", lambda c, x, y: x if c else y, self.flag(scope, depth - 1), a, b),
            combined("effect({}, {})", lambda x, grade: CHART[(x > 1) + (x > 4)][list(GRADES).index(grade)], a,
                     self.unit_field("grade")),
        ])

    def pattern(self) -> Term:
        """Its value is a function that says whether a number fits."""
        low = self.random.randint(1, 5)
        high = low + self.random.randint(1, 2)
        text, fits = self.random.choice([
            (f"{low}", range(low, low + 1)), (f"{low}+", range(low, 2**40)), (f"{high}-{low}", range(low, high + 1)),
            (f"{low} to {high}", range(low, high + 1)), (f"up to {low}", range(-2**40, low + 1)),
            (f"over {low}", range(low + 1, 2**40))])
        return Term(text, lambda frame: fits.__contains__)

    def flag(self, scope: Scope, depth: int = 1) -> Term:
        if depth > 0 and self.random.random() < 0.3:
            a, b = self.flag(scope, depth - 1), self.flag(scope, depth - 1)
            return self.random.choice([combined("(({}) and {})", lambda x, y: x and y, a, b),
                                       combined("(({}) or {})", lambda x, y: x or y, a, b),
                                       combined("(not {})", operator.not_, a)])
        a, b = self.number(scope, depth), self.leaf(scope)
        distance = Term("range", lambda frame: frame.values["range"])
        grade, inches = self.random.choice(list(GRADES)), self.random.randint(1, 12)
        band, special = self.random.choice(list(BANDS)), self.random.choice(SPECIALS)
        return self.random.choice([
            combined("{} < {}", operator.lt, a, b),
            combined("{} >= {}", operator.ge, a, b),
            combined("{} is {}", lambda x, fits: fits(x), a, self.pattern()),
            combined("{} is not {}", lambda x, fits: not fits(x), a, self.pattern()),
            combined("{} >= 40% of {}", lambda x, y: 100 * x >= 40 * y, a, b),
            combined(f"{{}} is {grade}", grade.__eq__, self.unit_field("grade")),
            combined(f'{{}} <= {inches}"', lambda x: x <= inches * INCH, distance),
            combined(f"band(Musket, {{}}) is {band}",
                     lambda x: band == next((name for name, end in BANDS.items() if x <= end), None), distance),
            self.unit_field("shaken"),
            Term(f"target has {special}", lambda frame: special in frame.values["target"]["has"]),
        ])
