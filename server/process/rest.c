#include "server/process/rest.h"

#include "server/console/console.h"
#include "server/process/process.h"

#include <poll.h>

enum { DOZE_MS = 200, IDLE_AFTER_US = US_PER_S };

static bool has_work(Process *process) {
    const ReloadState *reloads = &process->reloads;
    ScoresCounters scores = scores_counters(process->scores);
    return server_room_count(process->server) + server_player_count(process->server) > 0 ||
           server_is_draining(process->server) || console_counters(process->console).sessions > 0 ||
           reloads->begun != reloads->done + reloads->failed ||
           scores.saves_waiting + scores.checks_waiting > 0 ||
           (scores.outbox_queued > 0 && !scores.hub_failing);
}

static bool is_idle(Process *process) {
    Rest *rest = &process->rest;
    uint64_t activity = server_counters(process->server).traffic.bytes_in +
                        (process->http ? http_counters(process->http).requests : 0);
    if (activity != rest->activity || has_work(process)) {
        *rest = (Rest){activity, process->now.us};
    }
    return process->now.us - rest->active_us >= IDLE_AFTER_US;
}

static void doze(Process *process) {
    struct pollfd game_port = {.fd = process->transport->descriptor, .events = POLLIN};
    int64_t planned_us = clock_now().us + (int64_t)DOZE_MS * US_PER_MS;
    poll(&game_port, 1, DOZE_MS);
    int64_t woke_us = clock_now().us;
    ticks_excuse(&process->ticks, woke_us < planned_us ? woke_us : planned_us);
}

void rest_until_tick(Process *process) {
    int64_t due_us = ticks_due_us(&process->ticks);
    if (clock_now().us < due_us && is_idle(process)) {
        doze(process);
    }
    if (clock_now().us < due_us) {
        clock_sleep_until(due_us);
    }
}
