#!/bin/bash
# The life of an installation, from the packages in /srv to their purge. service.sh runs this in a
# scratch machine, and it is not for any other.
set -euo pipefail
[ "$(hostname)" = slipwake-guest ] || { echo "Run \`make check-service\` instead." >&2 && exit 2; }
export DEBIAN_FRONTEND=noninteractive
data=/var/lib/slipwake/server
config=/etc/slipwake/server.json
cd /tmp

report_failure() {
    echo "FAIL at line $1: $2"
    journalctl --no-pager --lines 30
}
set -o errtrace
trap 'report_failure $LINENO "$BASH_COMMAND"' ERR

# says TEXT COMMAND...: whether it succeeds or not.
says() {
    local output
    output=$("${@:2}" 2>&1) || true
    [[ $output == *"$1"* ]] || { echo "no \"$1\" in: $output" >&2 && return 1; }
}

fails() {
    ! "$@" 2>/dev/null
}

eventually() {
    for _ in $(seq 120); do
        ! "$@" >/dev/null 2>&1 || return 0
        sleep 1
    done
    "$@"
}

property() {
    systemctl show --value --property "$1" "${2:-slipwake}"
}

as() {
    runuser --user "$1" -- "${@:2}"
}

install_package() {
    apt-get -qq -y --no-install-recommends -o Dpkg::Options::=--force-unsafe-io install "$@" \
        >/dev/null
}

race() {
    as player slipwake --headless --autopilot --once --json --bots 0 --name Ann "$@"
}

the_server_installs_alone_and_does_not_start() {
    install_package /srv/slipwake-server_*.deb
    fails systemctl is-active --quiet slipwake
    fails systemctl is-enabled --quiet slipwake
    says "root slipwake 750" stat --format '%U %G %a' /etc/slipwake
    says state_hash slipwake-server simulate --mode hover --laps 1 --json
}

the_client_plays_solo_and_draws() {
    install_package /srv/slipwake_*.deb
    useradd --create-home player
    as player slipwake --autopilot --size 320x180 --screenshot /tmp/hover.png --at 0 >/dev/null
    test -s /tmp/hover.png
    test -s /home/player/.local/share/slipwake/profile/player.key
}

it_is_ready_as_soon_as_it_has_started() {
    echo '{"venue": "/usr/share/slipwake/venue.json", "rcon_password": "sesame"}' >$config
    systemctl enable --quiet --now slipwake
    says "rooms" slipwake-ctl status
    says slipwake stat --format %U "/proc/$(property MainPID)"
    says $'Seccomp:\t2' cat "/proc/$(property MainPID)/status"
    systemctl is-active --quiet slipwake-backup.timer
}

its_console_admits_the_group_and_nobody_else() {
    useradd --create-home --groups slipwake attendant
    as attendant slipwake-ctl ban 192.0.2.7 >/dev/null
    says attendant slipwake-ctl audit
    says "only the server's user and group" as player slipwake-ctl status
    says "Read-only file system" slipwake-ctl backup /tmp/lost.db
}

a_reload_tells_its_outcome() {
    cp $config good.json
    echo '{"max_room": 3}' >$config
    fails systemctl reload slipwake
    sed 's/{/{"name": "Reloaded", /' good.json >$config
    systemctl reload slipwake
    says Reloaded slipwake-ctl get name
    test "$(property NRestarts)" = 0
}

a_capability_opens_a_low_port() {
    local drop_in=/run/systemd/system/slipwake.service.d
    cp $config good.json
    echo '{"http": "127.0.0.1:443"}' >$config
    mkdir $drop_in
    printf '%s\n' '[Service]' {CapabilityBoundingSet,AmbientCapabilities}=CAP_NET_BIND_SERVICE \
        >$drop_in/override.conf
    systemctl daemon-reload
    systemctl restart slipwake
    says '"http_port":443' slipwake-ctl --json status
    rm -r $drop_in
    cp good.json $config
    systemctl daemon-reload
    systemctl restart slipwake
}

a_stop_waits_for_the_race_and_saves_it() {
    race --connect 127.0.0.1 --room final --laps 2 >race.json &
    eventually says playing slipwake-ctl room final
    local began=$SECONDS
    systemctl stop slipwake
    echo "     the stop took $((SECONDS - began)) s, and TimeoutStopSec is $(property TimeoutStopUSec)"
    wait $!
    says '"saved":true' cat race.json
    test "$(property Result) $(property NRestarts)" = "success 0"
    systemctl start slipwake
    says Ann slipwake-ctl board
}

the_watchdog_replaces_a_hung_server() {
    kill -STOP "$(property MainPID)"
    eventually says 1 property NRestarts
    says "Watchdog timeout" journalctl --unit slipwake
    eventually says Ann slipwake-ctl board
}

each_core_has_its_server_and_they_share_the_boards() {
    sed -i 's|// "hub_url": "http://127.0.0.1|"hub_url": "http://localhost|' /etc/slipwake/core.json
    systemctl enable --quiet --now slipwake@0
    says $'Cpus_allowed_list:\t0\n' cat "/proc/$(property MainPID slipwake@0)/status"
    race --connect 127.0.0.1:7462 --name Bo --profile /home/player/bo --laps 1 --course easy-2 >/dev/null
    eventually says Bo slipwake-ctl board easy-2
    fails systemctl start slipwake@4096
    eventually says "there is no core 4096" journalctl --unit slipwake@4096
}

the_timers_backup_restores() {
    systemctl start slipwake-backup
    test -s /var/backups/slipwake/core-0/server.key
    systemctl stop slipwake
    rm -r $data/scores.db* $data/venue $data/bans.json
    slipwake-server restore /var/backups/slipwake/server/*Z.db --data $data >/dev/null
    test -s $data/venue/venue.db
    test -z "$(find $data ! -user slipwake)"
    systemctl start slipwake
    says Bo slipwake-ctl board easy-2
    says 192.0.2.7 slipwake-ctl bans
}

station() {
    as player env XDG_RUNTIME_DIR="/run/user/$(id -u player)" systemctl --user "$@"
}

a_station_comes_back() {
    as player mkdir -p /home/player/.config/slipwake
    printf 'SLIPWAKE_SERVER=127.0.0.1\nSLIPWAKE_FLAGS=--headless --autopilot\n' \
        >/home/player/.config/slipwake/station.env
    systemctl start "user@$(id -u player)"
    station start slipwake-station@red
    eventually slipwake-ctl enrol red
    station kill --signal KILL slipwake-station@red
    eventually says NRestarts=1 station show --property NRestarts slipwake-station@red
    eventually says '"connected":true' slipwake-ctl --json venue
    station stop slipwake-station@red
}

an_upgrade_restarts_what_runs_and_keeps_the_config() {
    local main core
    main=$(property MainPID)
    core=$(property MainPID slipwake@0)
    dpkg --install /srv/slipwake-server_*.deb >/dev/null
    systemctl is-active --quiet slipwake
    systemctl is-active --quiet slipwake@0
    test "$(property MainPID)" != "$main"
    test "$(property MainPID slipwake@0)" != "$core"
    says Reloaded slipwake-ctl get name
}

a_purge_keeps_the_scores_and_says_so() {
    says "/var/lib/slipwake has your data" apt-get -qq -y purge slipwake slipwake-server
    fails systemctl is-active --quiet slipwake slipwake@0 slipwake-backup.timer
    test -z "$(find /etc /usr -name '*slipwake*')"
    install_package /srv/slipwake-server_*.deb
    systemctl start slipwake
    says Bo slipwake-ctl board easy-2
}

for step in \
    the_server_installs_alone_and_does_not_start \
    the_client_plays_solo_and_draws \
    it_is_ready_as_soon_as_it_has_started \
    its_console_admits_the_group_and_nobody_else \
    a_reload_tells_its_outcome \
    a_capability_opens_a_low_port \
    a_stop_waits_for_the_race_and_saves_it \
    the_watchdog_replaces_a_hung_server \
    each_core_has_its_server_and_they_share_the_boards \
    the_timers_backup_restores \
    a_station_comes_back \
    an_upgrade_restarts_what_runs_and_keeps_the_config \
    a_purge_keeps_the_scores_and_says_so; do
    "$step"
    echo "ok   ${step//_/ }"
done
