"""Runs the manual's examples, a page at a time and in the page's order.

A `rules` block that starts with rules, variant or scenario begins a file named after its title, and any other
adds to the last file; each file must pass `ramrod test`. In a `console` block each `$ command` is run, and
the lines under it must appear in its output, in order. `...` stands for anything."""

import re
import shutil
from pathlib import Path
from typing import Optional

from harness import ROOT, RamrodTest

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
HEADER = re.compile(r'(?:\s*#.*\n)*\s*(?:rules|variant|scenario) +(?:"([^"]+)"|(\w+))')


def squeezed(line: str) -> str:
    return " ".join(line.split())


class Docs(RamrodTest):
    def run_console(self, block: str) -> None:
        for session in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, *shown = session.replace("\\\n", "").split("\n")
            output = self.run_program("bash", "-c", f"exec 2>&1; {command}", status=None)
            if output.returncode == 2:
                self.assertIn("error", "\n".join(shown), f"\n$ {command}\n{output.stdout}")
            remaining = iter(output.stdout.split("\n"))
            for line in map(squeezed, shown):
                pattern = ".*".join(re.escape(piece.strip()) for piece in line.split("..."))
                if line not in ("", "...") and not any(re.search(pattern, squeezed(out)) for out in remaining):
                    self.fail(f"the page shows: {line}\n$ {command}\n{output.stdout}")

    def run_page(self, page: Path) -> None:
        for folder in ("rules", "examples", "tests/samples"):
            if (ROOT / folder).exists():
                shutil.copytree(ROOT / folder, self.folder / folder)
        files: list[Path] = []
        current: Optional[Path] = None
        for language, block in BLOCK.findall(page.read_text(encoding="utf-8")):
            if language == "console":
                self.run_console(block)
            elif language == "rules":
                if header := HEADER.match(block):
                    title = (header[1] or header[2]).lower().replace("'", "")
                    current = self.write("-".join(re.findall(r"\w+", title)) + ".rules", b"")
                    files.append(current)
                if current is None:
                    self.fail(f"this block belongs to no file:\n{block}")
                with current.open("a", encoding="utf-8") as file:
                    file.write(block + "\n")
        for path in files:
            self.ramrod("test", path.name)


for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
    if path.exists() and re.search(r"^```(rules|console)$", path.read_text(encoding="utf-8"), re.MULTILINE):
        setattr(Docs, "test_" + re.sub(r"\W", "_", path.stem.lower()), lambda self, page=path: self.run_page(page))
