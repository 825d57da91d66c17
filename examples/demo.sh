#!/bin/sh
# A tour of Ramrod, by way of the Weehawken duel. `make demo` runs it, and names the build folder.
set -eu
build=$1
PATH=$(cd "$build" && pwd):$PATH

show() {
    printf '\n$ %s\n' "$*"
    "$@"
}

show ramrod build examples/weehawken.rules -o "$build/demo"
show cc -I"$build/demo" -Iruntime/include examples/embed/*.c "$build/demo/weehawken.c" "$build/libramrod.a" -lm \
    -o "$build/demo/embed"
show "$build/demo/embed"
show ramrod play examples/weehawken.rules --seed 1804
show ramrod odds rules/duel.rules shoot firer=Leader target=Aide range=5in obstructed=no --explain
show ramrod sim examples/weehawken.rules --games 10000
