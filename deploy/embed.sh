#!/bin/sh
# Prints C source that defines NAME, an AssetSet of every file under DIR.
# Usage: embed.sh NAME DIR
set -eu

name=$1
cd "$2"
files=$(find . -type f ! -name '.*' | sed 's|^\./||' | LC_ALL=C sort)

echo '#include "shared/core/assets.h"'
index=0
for file in $files; do
    echo "static const uint8_t file_${index}[] = {"
    od -An -v -tu1 "$file" | sed 's/\([0-9][0-9]*\)/\1,/g'
    echo "0};"
    index=$((index + 1))
done

echo "static const Asset files[] = {"
index=0
for file in $files; do
    echo "{\"$file\", {file_$index, sizeof file_$index - 1}},"
    index=$((index + 1))
done
echo "{0}};"
echo "const AssetSet $name = {files, $index};"
