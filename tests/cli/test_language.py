"""Runs each file under tests/language. A line that ends with `# error: text` or `# warning: text` must draw
that message from `ramrod check`, nothing else may draw an error (or, under warnings/, a warning), and the
examples of a file with no errors must pass.
Files in a folder called `parts` are only there for others to use."""

import re
from pathlib import Path

from harness import ROOT, RamrodTest

CASES = ROOT / "tests" / "language"
MARKER = re.compile(r"# (error|warning): ")
HEADLINE = re.compile(r"(?:(.*?):(\d+):\d+|.*?): (error|warning): ")


def expectations(text: str) -> list[tuple[int, str, str]]:
    found = []
    for number, line in enumerate(text.split("\n"), 1):
        pieces = MARKER.split(line)
        found += [(number, severity, words.strip()) for severity, words in zip(pieces[1::2], pieces[2::2])]
    return found


def messages(output: str, name: str) -> list[tuple[int, str, str]]:
    """Each with its hints and notes, but without the quoted lines, which hold the expectations themselves."""
    found: list[tuple[int, str, str]] = []
    for line in output.split("\n"):
        if re.match(r"\s*\d*\s\|", line):
            continue
        if headline := HEADLINE.match(line):
            found.append((int(headline[2]) if headline[1] == name else 0, headline[3], line))
        elif found:
            found[-1] = (*found[-1][:2], f"{found[-1][2]}\n{line}")
    return found


class Language(RamrodTest):
    def run_case(self, path: Path) -> None:
        text = path.read_text(encoding="utf-8", errors="replace")
        expected = expectations(text)
        has_errors = any(severity == "error" for _, severity, _ in expected)
        has_examples = re.search(r"^\s*example\b", text, re.MULTILINE | re.IGNORECASE)
        self.assertTrue(expected or has_examples, "the case has neither an example nor an expected message")

        output = self.ramrod("check", path.name, cwd=path.parent, status=2 if has_errors else 0).stderr
        said = messages(output, path.name)
        for line, severity, words in expected:
            match = next((each for each in said if each[:2] == (line, severity) and words in each[2]), None)
            if match is None:
                self.fail(f"line {line} drew no {severity} saying: {words}\n{output}")
            said.remove(match)
        if path.relative_to(CASES).parts[0] != "warnings":
            said = [each for each in said if each[1] == "error"]
        self.assertFalse(said, f"unexpected messages\n{output}")
        if has_examples and not has_errors:
            self.ramrod("test", path.name, cwd=path.parent)


for case in sorted(CASES.rglob("*.rules")):
    if "parts" not in case.relative_to(CASES).parts:
        label = re.sub(r"\W", "_", str(case.relative_to(CASES).with_suffix("")))
        setattr(Language, f"test_{label}", lambda self, path=case: self.run_case(path))
