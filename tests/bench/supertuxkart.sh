#!/bin/bash
# The baseline for bench_server: Debian's SuperTuxKart server, idle and then hosting one race of
# eight clients. Prints one JSON object. Its LAN server broadcasts, so everything runs in a new
# network namespace that has only loopback.
set -euo pipefail

readonly game=/usr/games/supertuxkart stock=/usr/share/games/supertuxkart/data
readonly track=hacienda clients=8 states_per_s=10 port=2759
readonly settle_s=5 idle_s=10 race_s=15 patience_s=90

if [ "${1:-}" != --isolated ]; then
    exec unshare --map-root-user --net "$0" --isolated
fi
ip link set lo up
work=$(mktemp -d)
started=()
trap 'kill -9 "${started[@]}" 2>/dev/null; wait 2>/dev/null; rm -rf "$work"' EXIT

give_up() {
    echo "supertuxkart.sh: $1" >&2
    exit 1
}

# The lobby draws a track at random, so the game is shown only one.
offer_one_track() {
    mkdir -p "$work/data/tracks"
    find "$stock" -mindepth 1 -maxdepth 1 ! -name tracks -exec ln -s -t "$work/data" {} +
    ln -s "$stock/tracks/$track" "$work/data/tracks/"
}

write_server_config() {
    echo '<?xml version="1.0"?><server-config version="6">'
    printf '<%s value="%s"/>\n' server-port $port server-mode 3 server-difficulty 2 \
        server-max-players $clients min-start-game-players $clients state-frequency $states_per_s \
        owner-less true start-game-counter 1 voting-timeout 1 track-voting false \
        official-tracks-threshold 0 auto-game-time-ratio 1 wan-server false \
        firewalled-server false ipv6-connection false validating-player false sql-management false
    echo '</server-config>'
}

# launch NAME NICENESS FLAG...
launch() {
    local home=$work/$1 niceness=$2
    local config=$home/supertuxkart/config-0.10
    shift 2
    mkdir -p "$config"
    echo '<?xml version="1.0"?><stkconfig version="8"><enable_internet value="2"/></stkconfig>' \
        >"$config/config.xml"
    echo '<?xml version="1.0"?><players version="1"><current player="Bench"/>' \
        '<player name="Bench" guest="false" use-frequency="1" unique-id="1"/></players>' \
        >"$config/players.xml"
    env -i -C "$home" HOME="$home" XDG_CONFIG_HOME="$home" SUPERTUXKART_DATADIR="$work" \
        nice -n "$niceness" stdbuf -oL $game --no-graphics --no-sound --disable-polling "$@" \
        >"$home.log" 2>&1 </dev/null &
    started+=($!)
}

# await WHAT COMMAND...
await() {
    local deadline=$((SECONDS + patience_s))
    until "${@:2}"; do
        [ $SECONDS -lt $deadline ] || give_up "no $1 after $patience_s s"
        sleep 0.2
    done
}

server_cpu_ns() {
    awk '{ sum += $1 } END { printf "%.0f", sum }' "/proc/${started[0]}"/task/*/schedstat
}

cpu_ms_per_s() {
    local before_ns
    before_ns=$(server_cpu_ns)
    sleep "$1"
    awk -v ns=$(($(server_cpu_ns) - before_ns)) -v s="$1" 'BEGIN { print ns / s / 1e6 }'
}

loopback_bytes() {
    awk '$1 == "lo:" { print $2 }' /proc/self/net/dev
}

# A race's state takes over 400 bytes, and a lobby sends next to nothing.
is_racing() {
    local before
    before=$(loopback_bytes)
    sleep 2
    [ $(($(loopback_bytes) - before)) -gt $((2 * clients * states_per_s * 400)) ]
}

offer_one_track
write_server_config >"$work/server.xml"
launch server 0 --lan-server=bench --server-config="$work/server.xml"
await server grep -qs 'Listening has been started' "$work/server.log"
sleep $settle_s
idle=$(cpu_ms_per_s $idle_s)

# A race of nothing but its AI ends at once, so one client sits on the grid.
launch parked 10 --connect-now=127.0.0.1:$port --auto-connect
for number in $(seq 2 $clients); do
    launch "driver-$number" 10 --connect-now=127.0.0.1:$port --auto-connect --network-ai=1
done
await race is_racing
sleep $settle_s
race=$(cpu_ms_per_s $race_s)
is_racing || give_up "the race ended while it was being measured"
for process in "${started[@]}"; do
    kill -0 "$process" || give_up "a client ended while the race was being measured"
done
echo "{\"idle_cpu_ms_per_s\":$idle,\"race_cpu_ms_per_s\":$race}"
