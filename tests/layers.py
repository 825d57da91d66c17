"""Checks that each folder uses only those below it, and that only a few of them touch the outside world.

Usage: layers.py BUILD, where BUILD holds the objects.
"""

import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Iterator

# Each folder may use those named, and all that they may. It can name only folders above it here, so there is no cycle.
LAYERS: dict[str, list[str]] = {
    "runtime/include": [],
    "runtime/platform": [],
    "runtime/base": ["runtime/platform"],
    "runtime/libraries": ["runtime/base", "runtime/include"],
    "runtime/core": ["runtime/include", "runtime/platform"],
    "runtime/battlefield": ["runtime/core"],
    "runtime/game": ["runtime/battlefield", "runtime/base"],
    "runtime/odds": ["runtime/game", "runtime/libraries"],
    "runtime/search": ["runtime/game"],
    "runtime/record": ["runtime/game"],
    "runtime/report": ["runtime/game", "runtime/libraries"],
    "runtime/sim": ["runtime/search"],
    "runtime/play": ["runtime/odds", "runtime/record", "runtime/report", "runtime/sim"],
    "compiler/support": ["runtime/libraries"],
    "compiler/wasm": ["compiler/support"],
    "compiler/toolchain": ["compiler/wasm"],
    "compiler/syntax": ["compiler/support", "runtime/core"],
    "compiler/roster": ["compiler/syntax"],
    "compiler/resolve": ["compiler/roster"],
    "compiler/model": ["compiler/resolve", "runtime/battlefield"],
    "compiler/check": ["compiler/model"],
    "compiler/proofread": ["compiler/model"],
    "compiler/army": ["compiler/model", "runtime/game"],
    "compiler/lookup": ["compiler/check"],
    "compiler/emit": ["compiler/model"],
    "compiler/specialise": ["compiler/model", "runtime/odds"],
    "compiler/study": ["compiler/resolve", "runtime/sim"],
    "compiler/print/english": ["compiler/model"],
    "compiler/print/markup": ["compiler/print/english"],
    "compiler/print/drawing": ["compiler/print/english"],
    "compiler/print/map": ["compiler/print/markup", "compiler/print/drawing"],
    "compiler/print/sheet": ["compiler/print/map", "compiler/army"],
    "compiler/print/replay": ["compiler/print/map", "runtime/report"],
    "compiler/print/charts": ["compiler/print/markup", "compiler/print/drawing", "compiler/study"],
    "compiler/layout": ["compiler/print/map"],
    "compiler/diff/changes": ["compiler/model"],
    "compiler/diff/odds": ["compiler/diff/changes", "runtime/odds", "runtime/sim"],
    "compiler/diff/effects": ["compiler/diff/odds"],
    "compiler/diff/report": ["compiler/diff/effects", "compiler/print/markup"],
    "compiler/ops": ["compiler/specialise",
                     "compiler/layout",
                     "compiler/lookup", "compiler/proofread", "compiler/emit", "compiler/toolchain", "runtime/play",
                     "compiler/print/sheet", "compiler/print/replay", "compiler/print/charts", "compiler/diff/report"],
    "compiler/lsp": ["compiler/ops"],
    "compiler/cli": ["compiler/lsp"],
    # The browser's stand-ins for the platform, the libraries and the toolchain, and its front ends.
    "compiler/web/engine/system": ["compiler/toolchain"],
    "compiler/web/engine/tools": ["runtime/libraries"],
    "compiler/web/engine/bridge": ["compiler/lsp"],
    "compiler/web/engine/node": ["compiler/cli"],
}

# A front end has the headers of the operations and the language server, a few plain helpers, and none of the stages.
FRONT_ENDS = {"compiler/cli", "compiler/web/engine/bridge"}
FOR_FRONT_ENDS = {"runtime/platform", "runtime/base", "runtime/libraries", "runtime/include", "compiler/support",
                  "compiler/web/engine/system"}
OPERATIONS_HEADER = Path("compiler/ops/ramrod_ops.h")
LANGUAGE_SERVER = {Path("compiler/lsp/server.h"), Path("compiler/lsp/server.c")}

TOUCH_THE_OUTSIDE = {"runtime/platform", "runtime/libraries", "compiler/web/engine/system"} | FRONT_ENDS
PORTABLE_HEADERS = {"ctype.h", "errno.h", "float.h", "inttypes.h", "limits.h", "math.h", "stdalign.h", "stdarg.h",
                    "stdatomic.h", "stdbool.h", "stddef.h", "stdint.h", "stdio.h", "stdlib.h", "string.h", "strings.h"}
# Chosen by the compiler, with a portable path beside it.
PROCESSOR_HEADERS = {"immintrin.h"}
TERMINAL_OR_EXIT = {"stdin", "stdout", "stderr", "printf", "vprintf", "puts", "putchar", "perror", "getchar", "exit"}


def folder_of(path: Path) -> str:
    return str(path.parent)


@cache
def below(folder: str) -> frozenset[str]:
    return frozenset(LAYERS[folder]).union(*(below(lower) for lower in LAYERS[folder]))


def may_use(user: Path, used: Path) -> bool:
    if folder_of(user) in FRONT_ENDS and folder_of(used) != folder_of(user):
        return used == OPERATIONS_HEADER or used in LANGUAGE_SERVER or folder_of(used) in FOR_FRONT_ENDS
    return folder_of(used) == folder_of(user) or folder_of(used) in below(folder_of(user))


def table_faults(sources: list[Path]) -> Iterator[str]:
    for place, (folder, lower) in enumerate(LAYERS.items()):
        for name in set(lower) - set(list(LAYERS)[:place]):
            yield f"tests/layers.py: {folder} names {name}, which does not come before it"
    for folder in sorted({folder_of(source) for source in sources} ^ set(LAYERS)):
        yield f"tests/layers.py: {folder} must be both in the tree and among the layers"


def include_faults(source: Path) -> Iterator[str]:
    for number, line in enumerate(source.read_text(encoding="utf-8").split("\n"), 1):
        include = re.match(r'\s*#\s*include\s*([<"])(.*)[>"]', line)
        if include is None:
            continue
        if include[1] == "<":
            if include[2] not in PORTABLE_HEADERS | PROCESSOR_HEADERS and folder_of(source) not in TOUCH_THE_OUTSIDE:
                yield f"{source}:{number}: <{include[2]}> belongs behind runtime/platform or runtime/libraries"
            continue
        for header in (Path(root, include[2]) for root in ("compiler", "runtime", "runtime/include")):
            if header.exists() and not may_use(source, header):
                yield f"{source}:{number}: {folder_of(source)} may not include {header}"


def symbol_faults(sources: list[Path], build: Path) -> Iterator[str]:
    """A header can be shared, so a call that points up shows only in the objects."""
    objects = {str(build / source.with_suffix(".o")): source for source in sources
               if source.suffix != ".h" and not source.is_relative_to("compiler/web")}
    listing = subprocess.run(["nm", "--portability", "--print-file-name", "--extern-only", *objects],
                             capture_output=True, text=True, check=True).stdout
    symbols = [(objects[name[:-1]], symbol, kind) for name, symbol, kind, *_ in map(str.split, listing.splitlines())]
    homes = {symbol: source for source, symbol, kind in symbols if kind != "U"}
    for source, symbol, kind in symbols:
        home = OPERATIONS_HEADER if symbol.startswith("ramrod_") else homes.get(symbol)
        if kind == "U" and home is not None and not may_use(source, home):
            yield f"{source}: {folder_of(source)} may not use {symbol}, from {home}"
        if symbol in TERMINAL_OR_EXIT and folder_of(source) not in FRONT_ENDS and source.suffix == ".c":
            yield f"{source}: only a front end may use {symbol}"


def main() -> int:
    sources = sorted(path for top in ("compiler", "runtime") for path in Path(top).rglob("*.[chly]"))
    faults = list(table_faults(sources))
    if not faults:
        faults = [fault for source in sources for fault in include_faults(source)]
        faults += symbol_faults(sources, Path(sys.argv[1]))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
