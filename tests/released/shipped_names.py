"""Writes, for each shipped rule set, two variants that name all that it offers to other files.

Usage: shipped_names.py CHECKOUT FOLDER

NAME-hooks.rules reads every name and hooks every address, to no effect, so that it can be played.
NAME-edits.rules picks out the parts that only `change` and `remove` can name.
Lines are proposed from `ramrod check --flat`, and those that the release accepts are kept.
"""

import re
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator, Optional

NAME = r'(?:"(?:[^"]|"")*"|\w+)'
NEVER = "if turn < 0"


@dataclass
class Block:
    """A line of flat rules, and the lines that are indented under it."""

    text: str
    inside: list["Block"] = field(default_factory=list)

    def lines(self) -> list[str]:
        return [self.text, *("  " + line for block in self.inside for line in block.lines())]

    def entries(self) -> list[str]:
        """What its braces hold, whether on one line or on several."""
        if self.inside:
            return [block.text for block in self.inside]
        braces = re.search(r"\{ (.*) \}$", self.text)
        return braces[1].split(", ") if braces else []


def outline(flat: str) -> list[Block]:
    open_blocks = [Block("")]
    for line in flat.splitlines():
        if line.strip() and not line.lstrip().startswith("#"):
            del open_blocks[(len(line) - len(line.lstrip())) // 2 + 1:]
            open_blocks[-1].inside.append(Block(line.strip()))
            open_blocks.append(open_blocks[-1].inside[-1])
    return open_blocks[0].inside


def matches(pattern: str, texts: list[str]) -> list[str]:
    return [found[1] for text in texts if (found := re.match(pattern, text))]


def hooks_within(owner: str, blocks: list[Block]) -> Iterator[str]:
    for block in blocks:
        inner = [each.text for each in block.inside]
        for value in matches(rf"(?:let|roll) ({NAME})", [block.text]):
            yield f"after {owner}.{value} {{}}"
            yield from (f"modify {owner}.{value}{part} * 1 {NEVER}" for part in ("", ".dice"))
            yield f"modify {owner}.{value}.needs +0 {NEVER}"
            yield from (f"ignore {owner}.{value}.{label} {NEVER}" for label in matches(rf"({NAME}):", inner))
        yield from (f"allow {owner}.{label} {NEVER}" for label in matches(rf"need ({NAME}):", [block.text]))
        yield from (f"before {owner}.{phase} {{}}" for phase in matches(rf"phase ({NAME})", [block.text]))
        for choice in matches(rf"(?:.*: )?(?:may )?(?:choose|ask) ({NAME})", [block.text]):
            yield f"forbid {owner}.{choice} {NEVER}"
            if " from " not in block.text:
                yield from (f"forbid {owner}.{choice}.{option} {NEVER}" for option in matches(f"({NAME})", inner))
        yield from hooks_within(owner, block.inside)


def declarations(blocks: list[Block]) -> Iterator[tuple[str, str, Block]]:
    """Each declaration with its keyword and its name, which is empty for a block of fields."""
    for block in blocks:
        if head := re.match(rf"(\w+)(?: ({NAME}))?", block.text):
            yield head[1], head[2] or "", block


def hooks(blocks: list[Block]) -> Iterator[str]:
    for keyword, name, block in declarations(blocks):
        if keyword in ("procedure", "table", "chart"):
            parameters = re.findall(rf"(?:\(|, )({NAME}): ", block.text)
            yield f"before {name} {{ {'; '.join(f'let its_{each} = {each}' for each in parameters)} }}"
        if keyword == "table":
            yield f"modify {name}.roll +0 {NEVER}"
            yield f"after {name}.roll {{}}"
            yield from (f"ignore {name}.roll.{label} {NEVER}" for label in matches(r'("[^"]*"):', block.entries()))
        if keyword in ("rule", "special"):
            yield f"ignore {name} {NEVER}"
        if keyword == "let":
            yield f"modify {name} * 1 {NEVER}"
            yield from (f"ignore {name}.{label} {NEVER}" for label in matches(rf"({NAME}):", block.entries()))
        if keyword in ("procedure", "table", "each", "rule", "special"):
            yield from hooks_within(name, block.inside)


def values(blocks: list[Block]) -> Iterator[str]:
    """An expression for each member, field, setting and die."""
    for keyword, name, block in declarations(blocks):
        fields = matches(rf"({NAME}):", block.entries())
        if keyword in ("setting", "let", "die"):
            yield name
        elif keyword in ("troop", "terrain", "weapon") and name:
            yield f"{keyword}.{name}"
        elif keyword in ("kind", "deck"):
            yield from (f"{name}.{member}" for member in matches(rf"({NAME})(?:$| )", block.entries()))
            yield from (f"first(every({name})).{each}" for each in fields)
        elif keyword == "game":
            yield from fields
        elif keyword in ("unit", "side", "group", "area", "terrain", "weapon") and not name:
            yield from (f"first(every({keyword})).{each}" for each in fields)
        if keyword != "example":
            outcomes = re.findall(rf"\bresult ({NAME})$", "\n".join(block.lines()), re.MULTILINE)
            yield from (f"outcome.{outcome}" for outcome in outcomes)


def edits(blocks: list[Block]) -> Iterator[str]:
    """A part is changed to what it was, since only its address matters."""
    for keyword, name, block in declarations(blocks):
        if keyword == "example":
            yield f"remove example {name}"
        elif keyword == "setting":
            yield f"change {block.text}"
        elif keyword == "troop":
            for special in matches(r"(has .*)", block.entries()):
                yield f"remove from troop {name} {{ {special} }}"
        elif keyword == "weapon" and name:
            yield from (f"change weapon {name} {{ {entry} }}" for entry in block.entries())
        elif keyword == "chart":
            rows = "".join(f"  {row}\n" for row in block.entries() if not re.match(r"\| +\|", row))
            yield f"change chart {name} {{\n{rows}}}"
        elif keyword in ("rule", "special", "table", "tactics", "victory"):
            for part in block.inside:
                if not part.text.startswith("}"):
                    lines = [part.text + " }"] if part.inside and keyword != "table" else part.lines()
                    closing = "\n}" if part.inside and keyword == "table" else ""
                    yield f"change {keyword} {name}".rstrip() + " { " + "\n".join(lines) + closing + " }"


@dataclass
class Variant:
    ramrod: Path
    path: Path
    of: str
    kept: list[tuple[str, str]] = field(default_factory=list)  # Each line, after the block that it goes in.

    def write(self, lines: list[tuple[str, str]]) -> None:
        text = f'variant "{self.path.stem}" of "{self.of}"\n'
        for head in dict.fromkeys(head for head, _ in lines):
            own = [line for other, line in lines if other == head]
            text += "\n".join(["", f"{head} {{", *(f"  {line}" for line in own), "}\n"] if head else ["", *own, ""])
        self.path.write_text(text, encoding="utf-8")

    def offer(self, lines: list[tuple[str, str]]) -> None:
        """Keeps as many of the lines as the release accepts."""
        self.write(self.kept + lines)
        if subprocess.run([self.ramrod, "check", self.path], capture_output=True, check=False).returncode == 0:
            self.kept += lines
        elif len(lines) == 1:
            print(f"{self.path.stem}: left out: {lines[0][1]}")
            self.write(self.kept)
        else:
            self.offer(lines[:len(lines) // 2])
            self.offer(lines[len(lines) // 2:])


def write_variants(checkout: Path, folder: Path, rules: str, done: dict[str, dict[str, list[str]]]) -> None:
    """`done` has the proposals for each rule set so far, which a variant of it takes in by `use` where it can."""
    ramrod, source = checkout / "build" / "ramrod", checkout / "rules" / f"{rules}.rules"
    blocks = outline(subprocess.check_output([ramrod, "check", "--flat", source], encoding="utf-8"))
    found = re.search(r'^variant .* of "(.*)"', source.read_text(encoding="utf-8"), re.MULTILINE)
    base: Optional[str] = found[1] if found else None
    stem = rules.replace("/", "-")
    done[rules] = {"hooks": list(dict.fromkeys(hooks(blocks))), "values": list(dict.fromkeys(values(blocks))),
                   "edits": list(dict.fromkeys(edits(blocks)))}
    for kind, lists in (("hooks", ("hooks", "values")), ("edits", ("edits",))):
        variant = Variant(ramrod, folder / f"{stem}-{kind}.rules", rules)
        if base and kind == "hooks":
            variant.offer([("", f'use "{base}-hooks"')])
        inherited = done[base] if base and (variant.kept or kind == "edits") else {}
        for which in lists:
            lines = [line for line in done[rules][which] if line not in inherited.get(which, [])]
            if which == "values":
                lines = [f"let name_{number} = {value}" for number, value in enumerate(lines, 1)]
            head = {"hooks": f'rule "Hooks on {stem}"', "values": f'procedure "Names in {stem}"()', "edits": ""}[which]
            variant.offer([(head, line) for line in lines])
        if kind == "hooks":
            tactics = [name for keyword, name, _ in declarations(blocks) if keyword == "tactics" and not inherited]
            variant.offer([("", f'tactics "Heir {number}": {name} {{}}') for number, name in enumerate(tactics, 1)])


def main() -> None:
    checkout, folder = (Path(word).resolve() for word in sys.argv[1:])
    rules = checkout / "rules"
    done: dict[str, dict[str, list[str]]] = {}
    sources = sorted([*rules.glob("*.rules"), *rules.glob("common/*.rules")])
    for source in sorted(sources, key=lambda path: "\nvariant " in path.read_text(encoding="utf-8")):
        write_variants(checkout, folder, str(source.relative_to(rules).with_suffix("")), done)


if __name__ == "__main__":
    main()
