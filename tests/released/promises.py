"""Reads and runs a release's commands, and says where a result breaks with what the release gave."""

import csv
import json
import math
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator, Mapping, Optional

HOLDS = ("same", "cells", "keys", "runs")
# What these keys hold is written for people, and may be put better.
WORDING = {"report", "effect"}


@dataclass
class Command:
    line: str
    hold: str
    words: list[str]
    typed: str


def read_commands(release: Path) -> dict[str, list[Command]]:
    """A line is a [section], or a hold and a command. Each word after a < is a line that a person types."""
    sections: dict[str, list[Command]] = {}
    for line in (release / "commands.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            section = sections.setdefault(line.strip("[]"), [])
        elif line and not line.startswith("#"):
            command, _, typed = line.partition(" < ")
            hold, *words = shlex.split(command)
            if hold not in HOLDS:
                raise ValueError(f"a command starts with one of {HOLDS}: {line}")
            section.append(Command(shlex.join(words), hold, words, "".join(f"{each}\n" for each in shlex.split(typed))))
    return sections


def unpack(release: Path, folder: Path) -> None:
    """Commands write files and go on with records, so they run in a copy."""
    shutil.copytree(release / "stored", folder, dirs_exist_ok=True)


def run(program: Path, command: Command, folder: Path,
        env: Optional[Mapping[str, str]] = None) -> tuple[dict[str, Any], str]:
    """Gives the result, and what was said on standard error."""
    before = set(folder.rglob("*"))
    done = subprocess.run([program, *command.words], input=command.typed, capture_output=True, encoding="utf-8",
                          cwd=folder, env=env, timeout=120, check=False)
    wrote = sorted(str(path.relative_to(folder)) for path in set(folder.rglob("*")) - before)
    gave = None
    if done.stdout and command.hold == "cells":
        gave = list(csv.DictReader(done.stdout.splitlines()))
    elif done.stdout and command.hold != "runs":
        gave = json.loads(done.stdout)
    return {"command": command.line, "status": done.returncode, "wrote": wrote, "gave": gave}, done.stderr


def shape(value: Any, path: str = "") -> set[str]:
    """Every key, and the type of what it holds unless that is null."""
    if value is None:
        return {path}
    kind = {bool: "flag", int: "number", float: "number", str: "text", list: "list", dict: "object"}[type(value)]
    found = {path, f"{path} as {kind}"}
    if isinstance(value, dict):
        return found.union(*(shape(inner, f"{path}.{key}") for key, inner in value.items()))
    if isinstance(value, list):
        return found.union(*(shape(inner, f"{path}[]") for inner in value))
    return found


def abridged(value: Any, values: bool) -> Any:
    """Where values are not held, a list keeps only the items that show something new of its shape."""
    if isinstance(value, dict):
        return {key: abridged(inner, values and key not in WORDING) for key, inner in value.items()}
    if not isinstance(value, list):
        return value
    kept: list[Any] = []
    for item in value:
        if values or not shape([item]) <= shape(kept):
            kept.append(abridged(item, values))
    return kept


def lost_keys(old: Any, new: Any, path: str = "") -> Iterator[str]:
    yield from (f"{lost} is no longer given" for lost in sorted(shape(old, path) - shape(new, path)))


def changed_values(old: Any, new: Any, path: str = "") -> Iterator[str]:
    """New keys are no change, nor is a difference in the last digits of a probability."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, inner in old.items():
            if key not in new:
                yield f"{path}.{key} is no longer given"
            else:
                yield from (lost_keys if key in WORDING else changed_values)(inner, new[key], f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield f"{path} had {len(old)} items, and has {len(new)}"
        for index, (was, now) in enumerate(zip(old, new)):
            yield from changed_values(was, now, f"{path}[{index}]")
    elif shape(old) != shape(new) or not (math.isclose(old, new) if isinstance(old, float) else old == new):
        yield f"{path} was {old!r}, and is {new!r}"


def breaks(hold: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    if new["status"] != old["status"]:
        yield f"the exit status was {old['status']}, and is {new['status']}"
        return
    yield from (f"{name} is no longer written" for name in old["wrote"] if name not in new["wrote"])
    yield from (lost_keys if hold == "keys" else changed_values)(old["gave"], new["gave"])
