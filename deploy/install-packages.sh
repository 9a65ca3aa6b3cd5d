#!/bin/sh
# Installs the Debian packages of the named groups (see packages.txt) that are missing.
# On another system it prints what is needed and lets the build try.
set -eu

list="$(dirname "$0")/packages.txt"
wanted=$(for group in "$@"; do awk -v group="$group" '$1 == group { print $2 }' "$list"; done)

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This is not Debian, so nothing is installed. Slipwake needs the equivalents of:" >&2
    echo "$wanted" | xargs | fold -s -w 78 | sed 's/^/  /' >&2
    exit 0
fi

set --
for package in $wanted; do
    if ! dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed'; then
        set -- "$@" "$package"
    fi
done
[ $# -gt 0 ] || exit 0

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    else
        sudo "$@"
    fi
}

if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
    echo "Packages are missing and there is no sudo. As root, run: apt-get install $*" >&2
    exit 1
fi

echo "Installing: $*" >&2
as_root apt-get -qq -o Acquire::Retries=3 update >&2
as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends \
    -o Acquire::Retries=3 -o DPkg::Lock::Timeout=120 install "$@" >/dev/null
