#!/bin/sh
# Writes the notices of the libraries in the engine, from their installed packages.
# Usage: notices.sh MINI_GMP_SOURCE XXHASH_HEADER ESBUILD_METAFILE
set -eu

heading() {
    printf '\n==== %s ====\n\n' "$1"
}

heading "wasi-libc, with parts of musl, cloudlibc and dlmalloc"
cat /usr/share/doc/wasi-libc/copyright
heading "mini-gmp (its source is in GNU MP and Gnulib; Ramrod's builds the engine with any version of it)"
sed '/\*\//q' "$1"
heading "xxHash"
sed '/\*\//q' "$2"
heading "utf8proc, from whose Unicode data the table of characters is made"
cat /usr/share/doc/libutf8proc-dev/copyright
for package in $(grep -oE '[^" ]*node_modules/(@[^/]*/)?[^/]*' "$3" | sort -u); do
    heading "${package##*node_modules/}"
    cat "$package"/LICEN[CS]E*
done
for licence in Apache-2.0 LGPL-3 GPL-3; do
    heading "$licence"
    cat "/usr/share/common-licenses/$licence"
done
