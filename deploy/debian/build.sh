#!/bin/sh
# Builds the packages into OUTPUT. Debian's tools want debian/ at the top of the source, so they
# are given a copy of the source that has it there, and whose build/ is a link to OBJECTS.
# Usage: build.sh OUTPUT OBJECTS [FLAG OF dpkg-buildpackage]...
set -eu
source="$1/source"
objects=$2
shift 2
# Those of the make that runs this would override the package's own folders and flags.
unset MAKEFLAGS MAKELEVEL BUILD CFLAGS DESTDIR PREFIX

version=$(dpkg-parsechangelog --file deploy/debian/changelog --show-field Version)
if ! grep -qF "SLIPWAKE_VERSION \"$version\"" shared/core/base.h; then
    echo "deploy/debian/changelog:1: $version is not the version in shared/core/base.h" >&2
    exit 1
fi

rm -rf "$source" "$(dirname "$source")"/slipwake*_*
mkdir -p "$source" "$objects"
cp -a Makefile README.md LICENSE client deploy docs proto server shared tests "$source"
ln -sr "$objects" "$source/build"
cd "$source"
cp -a deploy/debian debian

libraries=$(awk '/^(server|client) (pkgconf|lib.*-dev)$/ && !/libc6/ { print $2 }' deploy/packages.txt)
sed -i "s/@LIBRARIES@/$(echo "$libraries" | paste -sd,)/" debian/control
{
    echo "Format: https://www.debian.org/doc/packaging-manuals/copyright-format/1.0/"
    printf 'Upstream-Name: Slipwake\n\nFiles: *\n'
    sed -n 's/^Copyright (c)/Copyright:/p' LICENSE
    echo "License: Expat"
    sed -n '/^Permission/,$ { s/^$/./; s/^/ /; p }' LICENSE
} >debian/copyright

dpkg-buildpackage --build=binary --no-sign --no-pre-clean "$@"
