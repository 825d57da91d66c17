"""Runs the manual's examples, a page at a time, in the page's order and in an empty folder; and follows its links.

A `rules` block that starts with rules, variant or scenario begins a file named after its title, and any other
adds to the last file; each file must pass `ramrod test`. In a `console` block each `$ command` is run, and
the lines under it must appear in its output, in order. `...` stands for anything."""

import re
from pathlib import Path
from typing import Optional

from harness import ROOT, RamrodTest
from links import dead_links

README, DOCS = ROOT / "README.md", ROOT / "docs"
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


class Links(RamrodTest):
    def test_those_in_the_manual_lead_within_it_since_it_is_installed_alone(self) -> None:
        self.assertEqual(dead_links(DOCS.rglob("*.md"), DOCS), [])

    def test_those_in_the_sources_lead_somewhere(self) -> None:
        self.assertEqual(dead_links([README, ROOT / "generated/README.md"], ROOT), [])

    def test_the_readme_lists_every_page(self) -> None:
        listed = re.findall(r"(?m)\]\(docs/([\w-]+\.md)\)", README.read_text(encoding="utf-8").split("## The manual")[1])
        self.assertEqual(set(listed), {page.name for page in DOCS.glob("*.md")})

    def test_the_workshop_names_pages_that_there_are(self) -> None:
        screens = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "compiler/web/src").rglob("*.tsx"))
        named = set(re.findall(r'addressOf\("manual/([\w-]+)', screens))
        self.assertIn("tutorial", named)
        self.assertEqual(named - {page.stem for page in DOCS.glob("*.md")}, {"notices"})

    def test_a_dead_link_is_found(self) -> None:
        self.write("outside.md", "")
        page = self.write("manual/page.md", """
            ## The `first` step, again
            [a](#the-first-step-again) [b](page.md#gone) ![c](gone.png) [d](../outside.md) `[e](code)`
            ```
            # gone
            ```
            """)
        self.assertEqual(dead_links([page], page.parent),
                         ["page.md: page.md#gone", "page.md: gone.png", "page.md: ../outside.md"])


for path in [README, *sorted(DOCS.glob("*.md"))]:
    if re.search(r"^```(rules|console)$", path.read_text(encoding="utf-8"), re.MULTILINE):
        setattr(Docs, "test_" + re.sub(r"\W", "_", path.stem.lower()), lambda self, page=path: self.run_page(page))
