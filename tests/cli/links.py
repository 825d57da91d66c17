"""Follows the links in Markdown pages."""

import re
from pathlib import Path
from typing import Iterable


def prose_of(page: Path) -> str:
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text(encoding="utf-8"))


def anchors_of(page: Path) -> list[str]:
    """As GitHub names them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def leads_somewhere(page: Path, link: str, folder: Path) -> bool:
    name, _, anchor = link.partition("#")
    target = (page.parent / name if name else page).resolve()
    return target.is_relative_to(folder.resolve()) and target.exists() and (not anchor or anchor in anchors_of(target))


def dead_links(pages: Iterable[Path], folder: Path) -> list[str]:
    """Those that lead to no file or heading within the folder. Links to the web are not followed."""
    return [f"{page.name}: {link}" for page in pages
            for link in re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"`[^`]*`", "", prose_of(page)))
            if not leads_somewhere(page, link, folder)]
