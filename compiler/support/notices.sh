#!/bin/sh
# Prints the notices of the libraries that may be linked into the program, as their packages give them.
set -eu

echo 'Ramrod is built with these libraries. `make ARCHIVES=no` links the shared ones, so that you can replace them.'
while read -r package name; do
    printf '\n======== %s\n\n' "$name"
    cat "/usr/share/doc/$package/copyright" 2>/dev/null || echo "Its notice comes with your system's $name package."
done <<LIBRARIES
libgmp-dev GMP
libjansson-dev Jansson
libffi-dev libffi
libutf8proc-dev utf8proc
libcsv-dev libcsv
libxxhash-dev xxHash
libedit-dev libedit
libncurses-dev ncurses
libbsd-dev libbsd
libmd-dev libmd
LIBRARIES
# Those notices leave the text of GNU's licences to these files.
for licence in LGPL-2.1 LGPL-3 GPL-3; do
    [ ! -e "/usr/share/common-licenses/$licence" ] || { printf '\n========\n\n'; cat "/usr/share/common-licenses/$licence"; }
done
