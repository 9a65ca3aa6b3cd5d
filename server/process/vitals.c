#include "server/process/vitals.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { HTTP_OK = 200, HTTP_UNAVAILABLE = 503, PROC_LINE_SIZE = 128 };
/* One tick in a hundred, which is where players begin to feel it. */
enum { LATE_TICKS_TOLERATED = RECENT_TICKS / 100 };

double process_cpu_s(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

double process_resident_bytes(void) {
    char line[PROC_LINE_SIZE] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file) {
        return 0.0;
    }
    const char *second_field = fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    fclose(file);
    return second_field ? strtod(second_field, NULL) * (double)sysconf(_SC_PAGESIZE) : 0.0;
}

int vitals_health(const Vitals *vitals, int64_t now_us, Buffer *body) {
    int64_t age_ms = (now_us - vitals->now.us) / US_PER_MS;
    bool ticking = age_ms < (int64_t)vitals->health_stall_s * MS_PER_S;
    buffer_printf(body, "{\"ok\":%s,\"ticks\":%llu,\"age_ms\":%lld,\"draining\":%s}\n",
                  ticking ? "true" : "false", (unsigned long long)vitals->ticks.count,
                  (long long)age_ms, vitals->draining ? "true" : "false");
    return ticking ? HTTP_OK : HTTP_UNAVAILABLE;
}

/* --- Status --- */

static void PRINTF_LIKE(3) add_problem_if(bool present, cJSON *problems, const char *format, ...) {
    char text[2 * ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (present) {
        cJSON_AddItemToArray(problems, cJSON_CreateString(text));
    }
}

/* Worst first. docs/runbook.md has an entry for each. */
static void add_problems(cJSON *status, const Vitals *vitals, const TickSummary *recent) {
    const ScoresCounters *scores = &vitals->scores;
    const ReloadState *reloads = &vitals->reloads;
    cJSON *list = cJSON_AddArrayToObject(status, "problems");
    add_problem_if(scores->storage_failing, list, "results cannot be saved");
    add_problem_if(vitals->venue_problems > 0, list, "a station needs staff; `venue` says which");
    add_problem_if(recent->late > LATE_TICKS_TOLERATED, list, "%d late ticks in the last minute",
                   recent->late);
    add_problem_if(vitals->load_percent >= vitals->policy.max_load_percent, list,
                   "the core is %d%% busy, so new rooms are refused", vitals->load_percent);
    add_problem_if(reloads->failure.text[0], list, "reload failed: %s", reloads->failure.text);
    add_problem_if(vitals->fleet.failing, list, "requests to the Agones sidecar fail");
    add_problem_if(scores->hub_failing, list, "the hub is not taking results");
    add_problem_if(scores->outbox_parked > 0, list, "the hub has refused %lld runs",
                   (long long)scores->outbox_parked);
    add_problem_if(vitals->audit_failures > 0, list, "the audit log has missed %llu changes",
                   (unsigned long long)vitals->audit_failures);
    add_problem_if(vitals->census.players >= vitals->policy.max_clients, list,
                   "the server is full");
    add_problem_if(reloads->waiting.text[0], list, "a restart is needed for %s",
                   reloads->waiting.text);
}

static void add_count(cJSON *object, const char *key, uint64_t count) {
    cJSON_AddNumberToObject(object, key, (double)count);
}

static void add_tenths(cJSON *object, const char *key, double value) {
    cJSON_AddNumberToObject(object, key, round(value * 10.0) / 10.0);
}

static void add_identity(cJSON *status, const Vitals *vitals) {
    cJSON_AddStringToObject(status, "name", vitals->policy.name);
    cJSON_AddStringToObject(status, "state", vitals->draining ? "draining" : "running");
    cJSON_AddStringToObject(status, "version", SLIPWAKE_VERSION);
    cJSON_AddStringToObject(status, "key", key_text(&vitals->key).text);
    cJSON_AddNumberToObject(status, "uptime_s", (double)vitals->uptime_s);
    cJSON_AddNumberToObject(status, "port", vitals->ports.game);
    cJSON_AddNumberToObject(status, "http_port", vitals->ports.http);
    cJSON_AddNumberToObject(status, "rcon_port", vitals->ports.rcon);
}

static void add_census(cJSON *status, const Vitals *vitals) {
    cJSON_AddNumberToObject(status, "rooms", vitals->census.rooms);
    cJSON_AddNumberToObject(status, "max_rooms", vitals->policy.max_rooms);
    cJSON_AddNumberToObject(status, "players", vitals->census.players);
    cJSON_AddNumberToObject(status, "max_clients", vitals->policy.max_clients);
    cJSON_AddNumberToObject(status, "spectators", vitals->census.spectators);
    cJSON_AddNumberToObject(status, "away", vitals->census.away);
    cJSON_AddNumberToObject(status, "bots", vitals->census.bots);
    cJSON_AddNumberToObject(status, "bans", vitals->bans);
    add_count(status, "games_started", vitals->server.games_started);
    add_count(status, "games_finished", vitals->server.games_finished);
}

static void add_ticks(cJSON *tick, const Vitals *vitals, const TickSummary *recent) {
    const Ticks *ticks = &vitals->ticks;
    add_count(tick, "count", ticks->count);
    cJSON_AddNumberToObject(tick, "p50_us", recent->p50_us);
    cJSON_AddNumberToObject(tick, "p99_us", recent->p99_us);
    cJSON_AddNumberToObject(tick, "peak_us", recent->peak_us);
    cJSON_AddNumberToObject(tick, "budget_us", TICK_BUDGET_US);
    add_count(tick, "late", ticks->late);
    cJSON_AddNumberToObject(tick, "late_last_minute", recent->late);
    add_count(tick, "skipped", ticks->skipped);
    cJSON_AddNumberToObject(tick, "load_percent", vitals->load_percent);
}

static void add_process(cJSON *process, const Vitals *vitals) {
    cJSON_AddNumberToObject(process, "pid", getpid());
    add_tenths(process, "cpu_percent", vitals->rates.cpu_percent);
    cJSON_AddNumberToObject(process, "cpu_ms", round(process_cpu_s() * MS_PER_S));
    add_tenths(process, "memory_mb", process_resident_bytes() / MIB);
    cJSON_AddNumberToObject(process, "consoles", vitals->console.sessions);
    add_count(process, "log_dropped", vitals->log.dropped);
    add_count(process, "reloads", vitals->reloads.done);
    add_count(process, "reloads_failed", vitals->reloads.failed);
}

static void add_network(cJSON *network, const Vitals *vitals) {
    const ServerCounters *server = &vitals->server;
    uint64_t refusals = 0;
    for (int i = 0; i < REFUSAL_COUNT; i++) {
        refusals += server->refusals[i];
    }
    cJSON_AddNumberToObject(network, "bytes_in_per_s", roundf(vitals->rates.bytes_in_per_s));
    cJSON_AddNumberToObject(network, "bytes_out_per_s", roundf(vitals->rates.bytes_out_per_s));
    add_count(network, "inputs_on_time", server->inputs_on_time);
    add_count(network, "inputs_starved", server->inputs_starved);
    add_count(network, "malformed_packets", server->malformed_packets);
    add_count(network, "limited_packets", server->limited_packets);
    add_count(network, "socket_errors", server->traffic.errors);
    add_count(network, "half_open_resets", server->traffic.half_open_resets);
    add_count(network, "abandoned_handshakes", server->abandoned_handshakes);
    add_count(network, "refusals", refusals);
    add_count(network, "rejoins", server->rejoins);
}

static void add_scores(cJSON *status, const Vitals *vitals) {
    const ScoresCounters *counters = &vitals->scores;
    cJSON *scores = cJSON_AddObjectToObject(status, "scores");
    add_count(scores, "runs_saved", counters->runs_saved);
    add_count(scores, "save_failures", counters->save_failures);
    cJSON_AddNumberToObject(scores, "saves_waiting", (double)counters->saves_waiting);
    add_count(scores, "uploads_accepted", counters->uploads_accepted);
    add_count(scores, "uploads_refused", counters->uploads_refused);
    add_tenths(scores, "replays_mb", (double)counters->replay_bytes / MIB);

    cJSON *outbox = cJSON_AddObjectToObject(status, "outbox");
    cJSON_AddBoolToObject(outbox, "has_hub", vitals->has_hub);
    cJSON_AddNumberToObject(outbox, "queued", (double)counters->outbox_queued);
    cJSON_AddNumberToObject(outbox, "parked", (double)counters->outbox_parked);
    add_count(outbox, "delivered", counters->runs_delivered);
    add_count(outbox, "failures", counters->delivery_failures);
}

static void add_fleet(cJSON *agones, const FleetVitals *fleet) {
    cJSON_AddStringToObject(agones, "state", fleet_state_names[fleet->state]);
    add_count(agones, "failures", fleet->failures);
}

cJSON *vitals_status(const Vitals *vitals) {
    TickSummary recent = ticks_summary(&vitals->ticks);
    cJSON *status = cJSON_CreateObject();
    add_problems(status, vitals, &recent);
    add_identity(status, vitals);
    add_census(status, vitals);
    add_ticks(cJSON_AddObjectToObject(status, "tick"), vitals, &recent);
    add_process(cJSON_AddObjectToObject(status, "process"), vitals);
    add_network(cJSON_AddObjectToObject(status, "network"), vitals);
    add_scores(status, vitals);
    if (vitals->in_fleet) {
        add_fleet(cJSON_AddObjectToObject(status, "agones"), &vitals->fleet);
    }
    return status;
}
