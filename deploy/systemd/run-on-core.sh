#!/bin/sh
# Becomes the server of slipwake@CORE.service: held to that core, with its own port and config.
# Usage: run-on-core CORE CONFIG_FOLDER SERVER [FLAG]...
set -eu
core=$1
configs=$2
shift 2

case $core in
'' | *[!0-9]* | 0?*)
    echo "\"$core\" is not the number of a core, as in slipwake@1" >&2
    exit 2
    ;;
esac
if ! taskset --cpu-list "$core" true 2>/dev/null; then
    echo "there is no core $core for this service; they are numbered from 0" >&2
    exit 2
fi

config="$configs/core-$core.json"
[ -e "$config" ] || config="$configs/core.json"
# Each server has two numbers, the second for HTTP, and the main service has 7460 and 7461.
port=$((${SLIPWAKE_FIRST_PORT:-7462} + 2 * core))
exec taskset --cpu-list "$core" "$@" --config "$config" --port "$port"
