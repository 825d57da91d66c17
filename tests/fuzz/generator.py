"""Writes a random valid scenario. Each piece of it is also a function, which says what the piece should do."""

import sys
from dataclasses import dataclass, field
from typing import Any, Callable, NamedTuple

from expressions import CHART, GRADES, INCH, SPECIALS, Expressions, Frame, Scope, Term, clamped, constant
from reckoning import Dice, Modifiers

DICE = {"d2": [1, 2], "d3": [1, 2, 3], "d4": [1, 2, 3, 4], "d6": [1, 2, 3, 4, 5, 6], "d(odd)": [0, 3, 3, 5]}
# Words that C or the runtime has taken.
LOCALS = ["int", "static", "größe", "errno", "game", "frame", "move", "score", "dice", "NULL", "rr_dice", "unix"]


class Ended(Exception):
    def __init__(self, value: int) -> None:
        self.value = value


class Modifier(NamedTuple):
    operation: str
    amount: Term
    condition: Term


@dataclass
class Hookable:
    """A roll or a let, with all that modifies it, wherever that is written."""

    rounding: str
    modifiers: list[Modifier] = field(default_factory=list)

    def applying(self, frame: Frame) -> Modifiers:
        return Modifiers(self.rounding, [(each.operation, each.amount.run(frame)) for each in self.modifiers
                                         if each.condition.run(frame)])


class Question(NamedTuple):
    words: list[str]
    run: Callable[[Dice], Any]


def sequence(terms: list[Term]) -> Term:
    lines = "".join(f"\n{term.text}" for term in terms).replace("\n", "\n  ")
    return Term(f"{{{lines}\n}}", lambda frame: [term.run(frame) for term in terms])


def call(body: Term, dice: Dice, *arguments: Any) -> int:
    try:
        body.run(Frame(dice, dict(zip(["firer", "target", "n", "range"], arguments))))
    except Ended as ended:
        return ended.value
    raise AssertionError("every procedure ends with a result")


def draw_card(frame: Frame) -> int:
    deck = frame.dice.cards
    deck += [] if deck else [1, 1, 4]
    return deck.pop(frame.dice.throw(range(len(deck))))


KEPT_DICE = Term("firer.melee", lambda frame: frame.dice.throw(DICE["d3"]) + 1)
TABLE = Term("fortune(target)", lambda frame: [0, 0, 2, 5, 5][frame.dice.throw(DICE["d4"]) - frame.values["target"]["shaken"]])
CARD = Term("(if draw(cards) is ace then 4 else 1)", draw_card)


class Program(Expressions):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.hooks: dict[str, list[str]] = {name: [] for name in ["Always", *SPECIALS]}
        self.hooks["Always"] += ["modify unit.skill at most 4", "modify unit.skill -1 if unit.shaken"]
        self.hooks[SPECIALS[0]].append("modify unit.skill +2")
        self.procedures: dict[str, Term] = {}
        self.names = 0
        self.troops = {name: self.troop() for name in ("Foot", "Horse")}
        for self.procedure in ("skirmish", "volley", "charge", "melee"):
            scope = Scope(["n"], [])
            body = sequence([*self.statements(scope, 2), self.result(scope)])
            self.procedures[self.procedure] = self.with_triggers(body)
        self.questions = [self.question(name) for name in self.procedures]
        self.text = self.whole_text()

    def troop(self) -> dict[str, Any]:
        return {"hits": 0, "shaken": False, "skill": self.random.randint(-1, 3),
                "grade": self.random.choice(list(GRADES)), "has": tuple(self.random.sample(SPECIALS, 2))}

    def trigger(self, when: str, address: str, scope: Scope) -> Callable[[Frame], Any]:
        if self.random.random() < 0.7:
            return bool
        test, action = self.flag(scope), self.assignment(scope, to_unit=True)
        self.hooks["Always"].append(f"{when} {address} if {test.text} {{ {action.text} }}")
        return lambda frame: test.run(frame) and action.run(frame)

    def with_triggers(self, body: Term) -> Term:
        before = self.trigger("before", self.procedure, Scope(["n"], []))
        after = self.trigger("after", self.procedure, Scope(["result"], []))

        def run(frame: Frame) -> None:
            before(frame)
            try:
                body.run(frame)
            except Ended as ended:
                frame.values["result"] = ended.value
                after(frame)
                raise

        return Term(body.text, run)

    def question(self, name: str) -> Question:
        firer, target = self.random.choices(list(self.troops), k=2)
        n, inches = self.random.randint(0, 4), self.random.choice([1, 4, 5, 12, 13])
        return Question([name, f"firer={firer}", f"target={target}", f"n={n}", f"range={inches}in"],
                        lambda dice: call(self.procedures[name], dice, dict(self.troops[firer]),
                                          dict(self.troops[target]), n, inches * INCH))

    def new_name(self) -> str:
        self.names += 1
        return LOCALS[self.names] if self.names < len(LOCALS) else f"value_{self.names}"

    def modifier(self, scope: Scope, operation: str, rounding: str, least: int = -9) -> tuple[str, Modifier]:
        amount = {"*": constant(self.random.randint(2, 3)), "/": constant(self.random.randint(2, 3)),
                  "reroll": self.pattern(), "reroll failures": Term("", bool), "reroll successes": Term("", bool),
                  }.get(operation) or clamped(self.number(scope, 1), least, 9)
        text = f"{operation} {amount.text}" + (f" rounded {rounding}" if operation == "/" else "")
        if self.random.random() < 0.4 and operation != "=":
            return text, Modifier(operation, amount, Term("", lambda frame: True))
        condition = self.flag(scope)
        return f"{text} if {condition.text}", Modifier(operation, amount, condition)

    def hook(self, address: str, text: str, modifier: Modifier) -> Modifier:
        owner, unit = self.random.choice(list(self.hooks)), self.random.choice(["firer", "target"])
        if owner == "Always":
            self.hooks[owner].append(f"modify {address} {text}")
            return modifier
        self.hooks[owner].append(f"modify {address} as {unit} {text}")
        return modifier._replace(condition=Term("", lambda frame: owner in frame.values[unit]["has"]
                                                and modifier.condition.run(frame)))

    def ignored(self, address: str, modifier: Modifier) -> Modifier:
        special = self.random.choice(SPECIALS)
        self.hooks[special].append(f"ignore {address}")
        return modifier._replace(condition=Term("", lambda frame: special not in frame.values["firer"]["has"]
                                                and modifier.condition.run(frame)))

    def pool_size(self, scope: Scope, name: str, count: Term) -> Callable[[Frame], int]:
        place = Hookable("up")
        for operation in self.random.sample(["-", "/", "at most"], self.random.choice([0, 0, 1, 2])):
            text, modifier = self.modifier(scope, operation, place.rounding, least=0)
            place.modifiers.append(self.hook(f"{self.procedure}.{name}.dice", text, modifier))
        return lambda frame: place.applying(frame).modify(count.run(frame))

    def modified(self, scope: Scope, name: str, rerolls: list[str]) -> tuple[str, Hookable]:
        place = Hookable(self.random.choice(["up", "down"]))
        written: list[str] = []
        operations = ["+", "+", "-", "*", "/", "=", "at least", "at most", *rerolls]
        for operation in self.random.sample(operations, self.random.randint(0, 4)):
            text, modifier = self.modifier(scope, operation, place.rounding)
            if self.random.random() < 0.4:
                modifier = self.hook(f"{self.procedure}.{name}", text, modifier)
            else:
                label = f'"Modifier {len(written)}"'
                written.append(f"{label}: {text}")
                if self.random.random() < 0.2:
                    modifier = self.ignored(f"{self.procedure}.{name}.{label}", modifier)
            place.modifiers.append(modifier)
        return f" {{ {'; '.join(written)} }}" if written else "", place

    def roll(self, scope: Scope) -> Term:
        name, die = self.new_name(), self.random.choice(list(DICE))
        count = self.random.choice([constant(1), constant(2), clamped(self.number(scope, 1), -1, 3)])
        form, score = self.random.choice(["total", "total", "each", "each", "highest", "lowest"]), self.pattern()
        rerolls = ["reroll", "reroll"] + (["reroll failures", "reroll successes"] if form == "each" else [])
        modifiers, place = self.modified(scope, name, rerolls)
        pool, size = f"{count.text} {die}", self.pool_size(scope, name, count)
        scope.numbers.append(name)
        if form in ("total", "each"):
            scope.rolls.append(name)
        after = self.trigger("after", f"{self.procedure}.{name}", scope)

        def run(frame: Frame) -> None:
            applied, succeeds = place.applying(frame), score.run(frame) if form == "each" else None
            faces = frame.faces[name] = [applied.throw(frame.dice, DICE[die], succeeds) for _ in range(size(frame))]
            kept = faces if form == "total" else sorted(faces, reverse=form == "highest")[:2]
            frame.values[name] = (sum(succeeds(applied.modify(face)) for face in faces) if succeeds
                                  else applied.modify(sum(kept)))
            after(frame)

        text = {"total": pool, "each": f"{pool} each {score.text}"}.get(form, f"{form}(2, {pool})")
        return Term(f"roll {name} = {text}{modifiers}", run)

    def let(self, scope: Scope) -> Term:
        name, value = self.new_name(), self.number(scope)
        if self.procedures and self.random.random() < 0.4:
            callee, n = self.random.choice(list(self.procedures)), clamped(value, 0, 4)
            value = Term(f"{callee}(target, firer, {n.text}, range: range)",
                         lambda frame: call(self.procedures[callee], frame.dice, frame.values["target"],
                                            frame.values["firer"], n.run(frame), frame.values["range"]))
            modifiers, place = "", Hookable("down")
        else:
            value = self.random.choice([value, value, KEPT_DICE, TABLE, CARD])
            modifiers, place = self.modified(scope, name, [])
        scope.numbers.append(name)
        return Term(f"let {name} = {value.text}{modifiers}",
                    lambda frame: frame.values.update({name: place.applying(frame).modify(value.run(frame))}))

    def gift(self, scope: Scope) -> Term:
        unit, special = self.random.choice(["firer", "target"]), self.random.choice(SPECIALS)
        verb, change = self.random.choice([("gains", set.union), ("loses", set.difference)])
        return Term(f"{unit} {verb} {special}",
                    lambda frame: frame.values[unit].update(has=change(set(frame.values[unit]["has"]), {special})))

    def assignment(self, scope: Scope, to_unit: bool = False) -> Term:
        unit = self.random.choice(["firer", "target"] + ([] if to_unit else [""]))
        value = clamped(self.number(scope), -3, 6)
        name = "n" if not unit else self.random.choice(["hits", "shaken"])
        value = self.flag(scope) if name == "shaken" else value
        return Term(f"{unit + '.' if unit else ''}{name} = {value.text}",
                    lambda frame: (frame.values[unit] if unit else frame.values).update({name: value.run(frame)}))

    def result(self, scope: Scope) -> Term:
        value = self.number(scope)

        def run(frame: Frame) -> None:
            raise Ended(value.run(frame) + frame.values[scope.numbers[-1]] + frame.values["target"]["hits"])

        return Term(f"result {value.text} + {scope.numbers[-1]} + target.hits", run)

    def block(self, scope: Scope, depth: int, may_end: bool = False) -> Term:
        inner = scope.inner()
        statements = self.statements(inner, depth - 1) + [self.assignment(inner)]
        return sequence(statements + ([self.result(inner)] if may_end and self.random.random() < 0.4 else []))

    def branch(self, scope: Scope, depth: int) -> Term:
        first, second = self.block(scope, depth, may_end=True), self.block(scope, depth)
        if self.random.random() < 0.5:
            test = self.flag(scope)
            return Term(f"if {test.text} {first.text} else {second.text}",
                        lambda frame: (first if test.run(frame) else second).run(frame))
        fits = self.pattern()
        return Term(f"on d3 {{ {fits.text}: {first.text} }} else {second.text}",
                    lambda frame: (first if fits.run(frame)(frame.dice.throw(DICE["d3"])) else second).run(frame))

    def loop(self, scope: Scope, depth: int) -> Term:
        body, times = self.block(scope, 1), clamped(self.number(scope, 1), -1, 2)
        if self.random.random() < 0.75:
            start = self.random.choice(["repeat", f"for {self.new_name()} in 1 to"])
            return Term(f"{start} {times.text} {body.text}",
                        lambda frame: [body.run(frame) for _ in range(times.run(frame))])

        def run(frame: Frame) -> None:
            while frame.dice.throw(DICE["d3"]) == 3:
                body.run(frame)

        return Term(f"while d3 is 3 {body.text}", run)

    def statements(self, scope: Scope, depth: int) -> list[Term]:
        simple: list[Callable[[Scope], Term]] = [self.roll, self.roll, self.roll, self.let, self.let, self.assignment,
                                                 self.gift]
        nested: list[Callable[[Scope], Term]] = [lambda inner: self.branch(inner, depth),
                                                 lambda inner: self.loop(inner, depth)]
        count = self.random.randint(2, 3) if depth == 2 else self.random.randint(0, 1)
        return [self.random.choice(simple + (nested if depth > 0 else []))(scope) for _ in range(count)]

    def forces(self, side: str, y: int) -> str:
        units = (f'  unit "{side} {x}": {self.random.choice(list(self.troops))} {{ at: ({x}", {y}") }}\n'
                 for x in self.random.sample(range(3, 22, 3), self.random.randint(1, 3)))
        return f"side {side} {{\n{''.join(units)}}}"

    def whole_text(self) -> str:
        scope = Scope(["n"], [])
        parts = [PREAMBLE, self.random.choice(["", 'unit { base: 1" }', 'unit { base: 2" x 1" }'])]
        parts += [f"troop {name} {{ skill: {troop['skill']}, grade: {troop['grade']}, has {', has '.join(troop['has'])} }}"
                  for name, troop in self.troops.items()]
        parts += [f"procedure {name}(firer: unit, target: unit, n: number, range: length = distance(firer, target)) "
                  + body.text for name, body in self.procedures.items()]
        parts += [f"{'rule' if name == 'Always' else 'special'} {name} {sequence([Term(hook, bool) for hook in hooks]).text}"
                  for name, hooks in self.hooks.items()]
        parts += [GAME.format(*self.random.choices(list(self.procedures), k=2), self.flag(scope).text,
                              self.number(scope).text), self.forces("Blue", 4), self.forces("Red", 20)]
        return "\n\n".join(parts) + "\n"


PREAMBLE = f"""scenario "Random"

board: 24" x 24"
turns: 4
kind grade {{ nerve: 0, {', '.join(f'{name} {{ nerve: {nerve} }}' for name, nerve in GRADES.items())} }}
weapon Musket {{ close: up to 4", long: up to 12" }}
unit {{ hits: 0, skill: 0, shaken: no each turn, grade: Trained, melee: d3 + 1 }}
deck cards {{ pawn x 2, ace }}
die odd: 0, 3, 3, 5

table fortune(troops: unit) on d4 {{
  "Shaken": -1 if troops.shaken
  up to 1:  result 0
  2:        result 2
  3 or 4:   result 5
}}

chart effect(score: number, grade: grade) {{
  | | {' | '.join(GRADES)} |
""" + "".join(f"  | {row} | {' | '.join(map(str, cells))} |\n" for row, cells in zip(["up to 1", "2-4", "5+"], CHART)) + "}"

GAME = """procedure act(firer: unit, n: number) {{
  choose order for firer.side {{
    fire: {{
      may choose target for firer.side from firer.enemies {{
        let range = distance(firer, target)
        choose effort for firer.side from 0 to 2 {{
          if {0}(firer, target, effort) > {1}(target, firer, n) and ({2}) {{ remove target }}
        }}
      }}
    }}
    march: {{
      choose spot for firer.side from moves(firer, 6") {{ firer.at = spot }}
    }}
  }}
}}

each turn {{
  for troops in units {{ act(troops, turn) }}
}}

procedure worth(firer: unit, target: unit, n: number, range: length = distance(firer, target)) = {3}

tactics "Any" {{
  act.order.fire: n
  act.order.march: 2
  act.target: worth(firer, target, n)
}}

victory {{
  "Alone": each side wins if count(side.enemies) is 0
  "Hits":  each side scores sum(u.hits for u in side.enemies)
}}"""

if __name__ == "__main__":
    print(Program(int(sys.argv[1])).text, end="")
