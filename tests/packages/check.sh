#!/bin/bash
# Packs the programs in BUILD as they are, and checks `make install` and both packages in a scratch
# folder. It needs no root, and installs nothing on this machine.
# Usage: check.sh BUILD
set -euo pipefail
build=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset MAKEFLAGS MAKELEVEL XDG_DATA_HOME XDG_CONFIG_HOME
export LC_ALL=C.UTF-8

fail() {
    echo "packages: $*" >&2
    exit 1
}

# quietly COMMAND...: its output is shown only if it fails.
quietly() {
    "$@" >"$scratch/log" 2>&1 || fail "$* failed:"$'\n'"$(tail -n 40 "$scratch/log")"
}

# silent COMMAND...: for checkers that warn and still succeed.
silent() {
    quietly "$@"
    [ ! -s "$scratch/log" ] || fail "$* says:"$'\n'"$(cat "$scratch/log")"
}

check_install_and_uninstall() {
    local stage="$scratch/a stage"
    quietly make install BUILD="$build" PREFIX=/opt/slipwake DESTDIR="$stage"
    [ "$(ls "$stage")/$(ls "$stage/opt")" = opt/slipwake ] || fail "files went outside PREFIX"
    grep -q '^ExecStart=/opt/slipwake/bin/slipwake-server ' \
        "$stage/opt/slipwake/lib/systemd/system/slipwake.service" || fail "a unit ignores PREFIX"
    ! grep -rlIF "$stage" "$stage" || fail "those files name DESTDIR"
    quietly make uninstall BUILD="$build" PREFIX=/opt/slipwake DESTDIR="$stage"
    silent find "$stage" ! -type d
}

# Fills $root with the packages' files.
check_packages() {
    DEB_BUILD_OPTIONS=noautodbgsym DPKG_DEB_COMPRESSOR_TYPE=gzip DPKG_DEB_COMPRESSOR_LEVEL=1 \
        quietly deploy/debian/build.sh "$scratch/deb" "$build"
    quietly lintian --allow-root --no-cfg --fail-on error,warning "$scratch"/deb/*.deb
    ! dpkg-deb --field "$scratch"/deb/slipwake-server_*.deb Depends | grep -iE 'sdl|libgl|x11' ||
        fail "the server's package needs a desktop"
    for package in "$scratch"/deb/*.deb; do
        dpkg-deb --extract "$package" "$root"
    done
    silent desktop-file-validate "$root/usr/share/applications/slipwake.desktop"
}

check_manual_pages() {
    local program page flag
    for program in "$root"/usr/bin/*; do
        page=$(gzip -dc "$root/usr/share/man/man1/${program##*/}.1.gz" | tr -d "\\\\")
        for flag in $("$program" --help | grep -oE '^  [-a-z]+'); do
            [[ $page == *"fB${flag}fR"* || $flag == slipwake* ]] || fail "$program: no $flag"
        done
    done
    zgrep -qF 'fBbackup\fR \fIFILE' "$root/usr/share/man/man1/slipwake-ctl.1.gz" ||
        fail "the console's page lacks its commands"
    zgrep -qF 'fBport\fR = 7460' "$root/usr/share/man/man5/slipwake-server.json.5.gz" ||
        fail "the config's page lacks its settings"
}

# They are installed under a PREFIX of their own, so that the programs that they name exist.
check_units() {
    local prefix="$scratch/prefix" unit
    local units="$prefix/lib/systemd/system"
    # A warning fails it, unless it is about one of this machine's own units.
    local verify=(systemd-analyze verify --man=no --recursive-errors=no)
    quietly make install BUILD="$build" PREFIX="$prefix"
    for unit in slipwake.service slipwake@1.service slipwake-backup.{service,timer}; do
        SYSTEMD_UNIT_PATH="$units:" quietly "${verify[@]}" "$unit"
    done
    XDG_RUNTIME_DIR=$scratch SYSTEMD_UNIT_PATH="$prefix/share/systemd/user:" \
        quietly "${verify[@]}" --user slipwake-station@red.service
    for unit in slipwake.service slipwake@.service slipwake-backup.service; do
        quietly systemd-analyze security --offline=yes --threshold=20 "$units/$unit"
    done
    quietly "$prefix/bin/slipwake-server" check "$prefix/share/slipwake/core.json"
}

root="$scratch/root"
check_install_and_uninstall
check_packages
check_manual_pages
check_units
echo "packages: clean"
