#!/bin/sh
# Backs up each data folder under SERVICES into its namesake under BACKUPS, and keeps the newest
# KEEP of each. slipwake-backup.service runs it.
set -u
umask 077
export LC_ALL=C

if [ $# -ne 4 ] || ! [ "$4" -ge 1 ] 2>/dev/null; then
    echo "Usage: $0 SERVER_PROGRAM SERVICES BACKUPS KEEP, where KEEP is 1 or more" >&2
    exit 2
fi
program=$1
services=$2
backups=$3
keep=$4

# A file with any other kind of name is the operator's own. The new backup is spared by name, since
# a clock that has been put back makes it look the oldest.
prune() {
    new=$1
    set -- "$(dirname "$new")"/????-??-??T??????Z.db
    excess=$(($# - keep))
    for old in "$@"; do
        if [ "$excess" -gt 0 ] && [ "$old" != "$new" ]; then
            rm -- "$old" || return
            excess=$((excess - 1))
        fi
    done
}

# A backup does not hold the key. If it has changed, the old one may be what is wanted.
keep_key() {
    [ ! -e "$1/server.key" ] || cmp -s "$1/server.key" "$2/server.key" ||
        cp --backup=numbered "$1/server.key" "$2/server.key"
}

back_up() {
    folder="$backups/$(basename "$1")"
    file="$folder/$(date -u +%Y-%m-%dT%H%M%SZ).db"
    mkdir -p "$folder" &&
        rm -f "$folder"/*Z.db.part-* &&
        "$program" backup "$file" --data "$1" &&
        keep_key "$1" "$folder" &&
        prune "$file"
}

status=0
for data in "$services"/*; do
    if [ -e "$data/scores.db" ]; then
        back_up "$data" || status=1
    fi
done
exit "$status"
