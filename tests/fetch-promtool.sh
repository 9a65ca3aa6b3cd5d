#!/bin/sh
# Unpacks Debian's promtool into BUILD/tools. It comes in the prometheus package, and installing
# that would leave a Prometheus running. If it cannot be had, the tests that need it are skipped.
# Usage: fetch-promtool.sh BUILD
set -eu

mkdir -p "$1/tools"
tool="$(realpath "$1")/tools/promtool"
[ ! -x "$tool" ] || exit 0

for known in "$(command -v promtool || true)" "$PWD/build/tools/promtool"; do
    if [ -x "$known" ]; then
        ln -sf "$known" "$tool"
        exit 0
    fi
done

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# With package lists of its own it needs no root, and does not depend on the system's being fresh.
fetch() {
    mkdir -p lists/partial cache
    set -- -qq -o Acquire::Retries=3 -o "APT::Sandbox::User=$(id -un)"
    apt-get "$@" download prometheus 2>/dev/null && return
    set -- "$@" -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch/cache"
    apt-get "$@" update && apt-get "$@" download prometheus
}

echo "Unpacking promtool from Debian's prometheus package, which is not installed" >&2
if command -v apt-get >/dev/null && fetch >&2 &&
    dpkg-deb --fsys-tarfile prometheus_*.deb | tar -x ./usr/bin/promtool; then
    mv usr/bin/promtool "$tool.part"
    mv -f "$tool.part" "$tool"
else
    echo "promtool could not be fetched, so its tests will be skipped" >&2
fi
