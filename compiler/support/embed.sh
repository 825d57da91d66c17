#!/bin/sh
# Writes the files named as a C table, for assets.h.
set -eu

echo '#include "support/assets.h"'
number=0
for file; do
    echo "static const unsigned char bytes_$((number += 1))[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done

echo 'const Asset asset_table[] = {'
number=0
for file; do
    echo "{\"$file\", (const char *)bytes_$((number += 1)), sizeof bytes_$number - 1},"
done
echo '{NULL, NULL, 0}};'
