#include "server/process/pod.h"

#include "server/process/process.h"

#include <signal.h>
#include <stdlib.h>

/* How long a stop that was ordered outright still waits for the hub. */
enum { LAST_DELIVERY_US = 3 * US_PER_S };

bool pod_open(Process *process, Error *error) {
    uint16_t port = 0;
    Sidecar sidecar;
    if (!process->config.settings.agones) {
        return true;
    }
    if (!sidecar_port_parse(getenv(SIDECAR_PORT_VARIABLE), &port, error) ||
        !sidecar_open(port, &sidecar, error)) {
        return false;
    }
    process->pod.fleet = fleet_create(sidecar, JOBS_THREADED, process->log);
    return true;
}

void pod_announce(Process *process) {
    const Settings *settings = &process->config.settings;
    if (process->pod.fleet && !settings->scores.hub_url[0]) {
        log_write(process->log, LOG_WARNING, "fleet_without_hub",
                  "a pod's disk is not kept, so without --hub no result is saved");
    }
    if (process->pod.fleet && !settings->key_file[0]) {
        log_write(process->log, LOG_WARNING, "fleet_without_key",
                  "without key_file each pod has a new key, which players' pins and the hub's "
                  "trusted_keys will not match");
    }
}

static int64_t undelivered(Process *process) {
    ScoresCounters counters = scores_counters(process->scores);
    return counters.saves_waiting + counters.outbox_queued;
}

bool pod_close(Process *process) {
    Pod *pod = &process->pod;
    int64_t lost = pod->leaving ? undelivered(process) : 0;
    if (lost > 0) {
        log_write(process->log, LOG_ERROR, "results_undelivered",
                  "%lld had not reached the hub, and go with this pod's disk", (long long)lost);
    }
    fleet_destroy(pod->fleet);
    *pod = (Pod){0};
    return lost == 0;
}

/* With no room to spare, no matchmaker sends anyone. Agones refuses a count over the capacity,
 * which a lowered limit would give. */
static Counter counter_of(int count, int limit, bool is_closed) {
    return (Counter){count, is_closed || count > limit ? count : limit};
}

void pod_update(Process *process) {
    if (!process->pod.fleet) {
        return;
    }
    const Settings *settings = &process->config.settings;
    bool draining = server_is_draining(process->server);
    bool busy = server_load_percent(process->server) >= settings->policy.max_load_percent;
    int rooms = server_room_count(process->server);
    int players = server_player_count(process->server);
    FleetNeeds needs = {
        .counters[COUNTER_ROOMS] = counter_of(rooms, settings->policy.max_rooms, draining || busy),
        .counters[COUNTER_PLAYERS] = counter_of(players, settings->policy.max_clients, draining),
        .in_use = players > 0 || undelivered(process) > 0 ||
                  (draining && !server_is_drained(process->server)),
        .finished = process->pod.finished,
        .arrival_s = settings->agones_arrival_s,
    };
    fleet_update(process->pod.fleet, &needs, process->now.us);
}

bool pod_drains_on(Pod *pod, int signal_number) {
    bool is_notice = pod->fleet && signal_number == SIGTERM && !pod->terminated;
    pod->terminated |= is_notice;
    return is_notice;
}

static void end_games(Server *server) {
    server_drain(server);
    for (int i = 0; i < server_room_count(server); i++) {
        RoomInfo room = server_room(server, i);
        if (phase_in_game(room.state.phase)) {
            server_end_game(server, room.state.name, &(Error){0});
        }
    }
}

bool pod_leave(Process *process) {
    Pod *pod = &process->pod;
    if (!pod->fleet) {
        return true;
    }
    if (!pod->leaving) {
        pod->leaving = true;
        end_games(process->server);
        log_write(process->log, LOG_INFO, "fleet_leaving", "results yet to reach the hub: %lld",
                  (long long)undelivered(process));
    }
    if (process->stopping && pod->give_up_us == 0) {
        pod->give_up_us = process->now.us + LAST_DELIVERY_US;
    }
    bool receipts_told = process->stopping || server_is_drained(process->server);
    pod->finished |= (undelivered(process) == 0 && receipts_told) ||
                     (pod->give_up_us != 0 && process->now.us >= pod->give_up_us);
    return pod->finished && fleet_has_left(pod->fleet);
}
