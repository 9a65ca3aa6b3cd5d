#!/bin/sh
# Checks that includes point one way: server and client -> proto -> shared.
set -eu
cd "${1:-$(dirname "$0")/..}"
status=0

# forbid WHY PATTERN PATH...: reports the includes under the paths that match the pattern.
forbid() {
    why=$1
    pattern=$2
    shift 2
    found=$(grep -rnsE --include='*.[ch]' "^ *# *include +[\"<]($pattern)" "$@" || true)
    if [ -n "$found" ]; then
        echo "$found" | sed "s|\$|: $why|" >&2
        status=1
    fi
}

graphics='SDL|epoxy|GL/|AL/|cglm'
forbid "paths start at the top of the project" '\.' shared proto server client tests
forbid "shared includes only shared" 'proto/|server/|client/|tests/' shared
forbid "shared has no socket, clock, thread or SQL" \
    'enet|sys/socket|netinet|time\.h|sys/time|pthread|threads\.h|sqlite|curl' shared
forbid "proto includes only proto and shared" 'server/|client/|tests/' proto
forbid "the server never includes the client" 'client/|tests/' server
forbid "the client never includes the server" 'server/|tests/' client
forbid "nothing graphical here" "$graphics" shared proto server client/link client/ctl client/load
forbid "the spine names no mode" 'shared/modes/[a-z]+/' proto server client/link client/ctl client/load

for folder in shared/modes/*/; do
    mode=$(basename "$folder")
    for other in shared/modes/*/ client/views/*/; do
        if [ "$(basename "$other")" != "$mode" ]; then
            forbid "no mode includes another" "(shared/modes|client/views)/$mode/" "$other"
        fi
    done
done
exit $status
