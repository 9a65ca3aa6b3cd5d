#!/bin/bash
# Takes the pictures of top for the docs: a real server with four autopilots, top in tmux, and
# Chromium to paint what tmux shows.
# Usage: picture-top.sh BUILD FOLDER
set -eu

build=$(realpath "$1")
pictures=$(realpath "$2")
scratch=$(mktemp -d)
export HOME=$scratch XDG_DATA_HOME=$scratch LC_ALL=C.UTF-8
cd "$scratch"

terminal() {
    tmux -u -f /dev/null -S "$scratch/tmux" "$@"
}

finish() {
    terminal kill-server || true
    jobs -p | xargs -r kill || true
    wait
    rm -rf "$scratch"
}
trap finish EXIT

# Colours and attributes become classes. Each character gets a box of one column, so a glyph from
# another font cannot move what follows.
as_html() {
    echo '<meta charset=utf-8><style>
body { margin: 12px; background: #12121f; font: 16px/19px "DejaVu Sans Mono"; white-space: pre }
div { height: 19px } i { display: inline-block; width: 10px; font-style: normal; --ink: #d8d8e4;
color: var(--ink); vertical-align: top } .c31 { --ink: #ff6670 } .c32 { --ink: #62d98b }
.c33 { --ink: #f2c55c } .c36 { --ink: #52cfe8 } .a1 { font-weight: bold } .a2 { opacity: 0.55 }
.a7 { background: var(--ink); color: #12121f }</style>'
    local line code ink='' manner=''
    while IFS= read -r line; do
        printf '<div>'
        while [ -n "$line" ]; do
            if [[ $line =~ ^$'\e'\[([0-9\;]*)m(.*) ]]; then
                line=${BASH_REMATCH[2]}
                for code in ${BASH_REMATCH[1]//;/ }; do
                    case $code in
                    0) ink='' manner='' ;;
                    3?) ink=c$code ;;
                    *) manner="$manner a$code" ;;
                    esac
                done
            else
                printf '<i class="%s">&#%d;</i>' "$ink$manner" "'${line:0:1}"
                line=${line:1}
            fi
        done
        printf '</div>'
    done
}

paint() {
    as_html <"$1.txt" >screen.html
    chromium --headless --no-sandbox --disable-gpu --hide-scrollbars --window-size=824,480 \
        --host-resolver-rules='MAP * ~NOTFOUND' --screenshot="$pictures/$1.png" screen.html 2>/dev/null
}

play() {
    "$build/slipwake" --headless --autopilot --connect "127.0.0.1:$port" --profile "$1" \
        --name "$@" >/dev/null 2>&1 &
}

echo '{"name": "Friday night"}' >server.json
mkfifo ready
"$build/slipwake-server" --json --bind 127.0.0.1 --port 0 --config server.json >ready 2>log &
port=$(head -n 1 ready | sed 's/^{"port":\([0-9]*\).*/\1/')
for name in Io Ganymede Καλλιστώ; do
    play "$name" --room final --course normal-4 --players 3 --laps 2
done
play Amalthea --room swamp --mode raft --bots 2
"$build/slipwake-ctl" create warm-up course=hard-3 practice=yes >/dev/null
echo '{"name": "Friday night", "port": -1}' >server.json
sleep 2
echo '{"name": "Friday night"}' >server.json
sleep 36

terminal new-session -d -x 80 -y 24 "$build/slipwake-ctl" top
sleep 2
terminal capture-pane -p -e -N >top.txt
terminal send-keys Enter
sleep 2
terminal capture-pane -p -e -N >top-map.txt
paint top
paint top-map

SLIPWAKE_BUILD=$build SLIPWAKE_PICTURES=$scratch "$build/tests/system/test_top_venue" >/dev/null
paint top-venue
