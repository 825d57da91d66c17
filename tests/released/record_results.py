"""Runs a release's commands.txt with the released program, and keeps what it gave in results/.

Usage: record_results.py PROGRAM FOLDER
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator

from promises import Command, abridged, read_commands, run, unpack


def unused_flags(program: Path, commands: list[Command]) -> Iterator[str]:
    """Whatever --help offers and no command tries would not be held."""
    def listed(pattern: str, *words: str) -> list[str]:
        return re.findall(pattern, subprocess.check_output([program, *words, "--help"], text=True), re.MULTILINE)

    for name in listed(r"^  ([a-z]+)  "):
        used = {word for command in commands if command.words[0] == name for word in command.words}
        for flags in listed(r"^  ((?:-\w, )?--[\w-]+)", name):
            yield from (f"{name} {flag}" for flag in flags.split(", ") if flag not in used)


def main() -> None:
    program, release = (Path(word).resolve() for word in sys.argv[1:])
    sections = read_commands(release)
    if unused := list(unused_flags(program, [command for section in sections.values() for command in section])):
        sys.exit(f"commands.txt never tries: {', '.join(unused)}")
    (release / "results").mkdir(exist_ok=True)
    for name, commands in sections.items():
        with tempfile.TemporaryDirectory() as scratch:
            unpack(release, Path(scratch))
            lines = []
            for command in commands:
                result, said = run(program, command, Path(scratch))
                if result["status"] != 0:
                    print(f"exit status {result['status']}: {command.line}\n{said}", end="")
                result["gave"] = abridged(result["gave"], values=command.hold != "keys")
                lines.append(json.dumps(result, ensure_ascii=False) + "\n")
        (release / "results" / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
