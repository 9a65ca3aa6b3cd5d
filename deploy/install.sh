#!/bin/sh
# The one list of what is installed, and where. install.mk sets the folders and calls this.
# Usage: install.sh install|uninstall server|client
set -eu
action=$1
part=$2
export LC_ALL=C

# copy MODE SOURCE TARGET
copy() {
    if [ "$action" = install ]; then
        echo "  INSTALL  $DESTDIR$3"
        install -D -m "$1" "$2" "$DESTDIR$3"
    else
        rm -f "$DESTDIR$3"
    fi
}

# fill TEMPLATE TARGET
fill() {
    [ "$action" = uninstall ] || awk -f deploy/template.awk "$1" >"$filled"
    copy 644 "$filled" "$2"
}

# own FOLDER...: nothing else uses these, so they go once they are empty.
own() {
    for folder in "$@"; do
        if [ "$action" = uninstall ] && [ -d "$DESTDIR$folder" ]; then
            rmdir --ignore-fail-on-non-empty "$DESTDIR$folder"
        fi
    done
}

program() {
    copy 755 "$BUILD/$1" "$BINDIR/$1"
    fill "deploy/man/$1.1" "$MANDIR/man1/$1.1"
    export PROGRAM="$1"
    fill deploy/completion/bash "$DATADIR/bash-completion/completions/$1"
    fill deploy/completion/zsh "$ZSHDIR/_$1"
    fill deploy/completion/fish "$DATADIR/fish/vendor_completions.d/$1.fish"
}

server() {
    program slipwake-server
    program slipwake-ctl
    program slipwake-load
    fill deploy/man/slipwake-server.json.5 "$MANDIR/man5/slipwake-server.json.5"

    for unit in slipwake.service slipwake@.service slipwake-backup.service slipwake-backup.timer; do
        fill "deploy/systemd/$unit" "$UNITDIR/$unit"
    done
    fill deploy/systemd/sysusers.conf "$PREFIX/lib/sysusers.d/slipwake.conf"
    fill deploy/systemd/tmpfiles.conf "$PREFIX/lib/tmpfiles.d/slipwake.conf"
    for script in systemd/run-on-core systemd/back-up completion/complete; do
        copy 755 "deploy/$script.sh" "$LIBEXECDIR/slipwake/${script#*/}"
    done

    for file in deploy/server.json deploy/venue.json deploy/systemd/core.json; do
        copy 644 "$file" "$DATADIR/slipwake/${file##*/}"
    done
    for file in deploy/monitoring/*; do
        copy 644 "$file" "$DATADIR/slipwake/${file#deploy/}"
    done
    for file in README.md LICENSE docs/*.md docs/images/*; do
        copy 644 "$file" "$DOCDIR/$file"
    done
    own "$LIBEXECDIR/slipwake" "$DATADIR/slipwake/monitoring" "$DATADIR/slipwake" \
        "$DOCDIR/docs/images" "$DOCDIR/docs" "$DOCDIR"
}

client() {
    program slipwake
    fill deploy/desktop/slipwake.desktop "$DATADIR/applications/slipwake.desktop"
    copy 644 deploy/desktop/slipwake.metainfo.xml "$DATADIR/metainfo/slipwake.metainfo.xml"
    copy 644 server/assets/web/icon.svg "$DATADIR/icons/hicolor/scalable/apps/slipwake.svg"
    copy 644 deploy/70-slipwake.rules "$UDEVDIR/70-slipwake.rules"
    fill deploy/systemd/slipwake-station@.service "$USERUNITDIR/slipwake-station@.service"
}

filled=$(mktemp)
trap 'rm -f "$filled"' EXIT
case $part in
server) server ;;
client) client ;;
*) exit 2 ;;
esac
