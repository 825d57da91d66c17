"""Photographs some entries of a reference sheet. Usage: excerpt.py SHEET.html OUT.png HEADING..."""

import json
import sys
from pathlib import Path

from browser import Browser

WIDTH = 900

KEEP_ONLY = """(headings) => {
  const entries = headings.map((heading) =>
    [...document.querySelectorAll("article")].find((entry) => entry.firstChild.textContent.startsWith(heading)));
  const section = entries[0].closest("section");
  section.replaceChildren(section.firstChild, ...entries);
  section.parentElement.replaceChildren(section);
  document.querySelectorAll(".preface > p").forEach((story) => story.remove());
  return document.body.offsetHeight;
}"""


def main(sheet: str, picture: str, *headings: str) -> None:
    browser = Browser()
    try:
        browser.open(Path(sheet), WIDTH)
        height = browser.evaluate(f"({KEEP_ONLY})({json.dumps(headings)})")
        Path(picture).write_bytes(browser.screenshot(0, 0, WIDTH, height))
    finally:
        browser.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
