#!/bin/bash
# Boots a minimal Debian 12 with systemd-nspawn, with no network but its own loopback, and runs
# in_guest.sh there on the packages in FOLDER. Nothing is installed on this machine.
# SLIPWAKE_GUEST may name such a Debian that is already made; a copy of it is used.
# Usage: service.sh FOLDER
set -euo pipefail
[ "$(id -u)" -eq 0 ] || { echo "Booting a container takes root." >&2 && exit 1; }
scratch=$(mktemp -d)
guest="$scratch/slipwake-guest"
nspawn=""

finish() {
    if [ -n "$nspawn" ]; then
        kill "$nspawn" 2>/dev/null || true
        wait "$nspawn" || true
    fi
    rm -rf --one-file-system "$scratch"
}
trap finish EXIT

if [ -n "${SLIPWAKE_GUEST:-}" ]; then
    cp -a "$SLIPWAKE_GUEST" "$guest"
else
    debootstrap --variant=minbase --include=systemd,systemd-sysv,dbus,libpam-systemd bookworm \
        "$guest" >/dev/null
fi
echo slipwake-guest >"$guest/etc/hostname"
cp "$1"/slipwake{,-server}_*.deb "$(dirname "$0")/in_guest.sh" "$guest/srv"
chroot "$guest" sh -c 'apt-get -qq update &&
    apt-get -qq -y --download-only --no-install-recommends install /srv/*.deb' >/dev/null

systemd-nspawn --boot --private-network --register=no --keep-unit --link-journal=no \
    --console=passive --quiet --directory "$guest" >"$1/boot.log" 2>&1 &
nspawn=$!

# inside COMMAND...
inside() {
    local init
    init=$(pgrep --parent "$nspawn" --exact systemd) &&
        nsenter --target "$init" --all env -i HOME=/root PATH=/usr/sbin:/usr/bin "$@"
}

for _ in $(seq 120); do
    ! inside systemctl is-active --quiet multi-user.target 2>/dev/null || break
    sleep 1
done
inside /srv/in_guest.sh
