#include "server/console/console.h"
#include "server/process/process.h"

#include <signal.h>
#include <unistd.h>

enum { PUBLISH_TICKS = TICK_HZ / 4 };

/* --- Vitals --- */

Ports process_ports(const Process *process) {
    return (Ports){process->transport->port, process->http ? http_port(process->http) : 0,
                   console_rcon_port(process->console)};
}

void process_take_vitals(Process *process, Census census, Vitals *vitals) {
    const Settings *settings = &process->config.settings;
    vitals->now = process->now;
    vitals->started_unix_ms = process->started.unix_ms;
    vitals->uptime_s = (process->now.us - process->started.us) / US_PER_S;
    vitals->policy = settings->policy;
    vitals->key = process->identity.key;
    vitals->ports = process_ports(process);
    vitals->draining = server_is_draining(process->server);
    vitals->load_percent = server_load_percent(process->server);
    vitals->has_hub = settings->scores.hub_url[0] != '\0';
    vitals->health_stall_s = settings->health_stall_s;
    vitals->venue_problems = process->venue ? venue_problem_count(process->venue) : 0;
    vitals->bans = process->bans.count;
    vitals->audit_failures = process->audit.failures;
    vitals->queries = process->queries.answered;
    vitals->census = census;
    vitals->rates = process->meter.rates;
    vitals->ticks = process->ticks;
    vitals->server = server_counters(process->server);
    vitals->scores = scores_counters(process->scores);
    vitals->http = process->http ? http_counters(process->http) : (HttpCounters){0};
    vitals->log = log_counters(process->log);
    vitals->console = console_counters(process->console);
    vitals->reloads = process->reloads;
    vitals->in_fleet = process->pod.fleet != NULL;
    vitals->fleet = process->pod.fleet ? fleet_vitals(process->pod.fleet) : (FleetVitals){0};
}

void process_publish(Process *process) {
    Vitals vitals;
    process_take_vitals(process, process->tally, &vitals);
    process->tally = (Census){0};
    queries_refresh(&process->queries, process->server, &vitals,
                    (A2sShows)process->config.settings.a2s);
    pthread_mutex_lock(&process->bulletin.lock);
    process->bulletin.vitals = vitals;
    pthread_mutex_unlock(&process->bulletin.lock);
}

static void measure_rates(Process *process) {
    const Meter *before = &process->meter;
    Meter after = {.taken_us = process->now.us,
                   .cpu_s = process_cpu_s(),
                   .traffic = server_counters(process->server).traffic};
    if (before->taken_us != 0) {
        float span_s = (float)(after.taken_us - before->taken_us) / US_PER_S;
        after.rates =
            (Rates){(float)(after.cpu_s - before->cpu_s) * 100.0f / span_s,
                    (float)(after.traffic.bytes_in - before->traffic.bytes_in) / span_s,
                    (float)(after.traffic.bytes_out - before->traffic.bytes_out) / span_s};
    }
    process->meter = after;
}

/* --- Signals and endings --- */

static sigset_t signals_taken(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGUSR1);
    return signals;
}

void process_hold_signals(void) {
    sigset_t signals = signals_taken();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    /* A closed pipe and a file over its limit are then errors, which their writers report. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void process_drain(Process *process, int64_t limit_s) {
    server_drain(process->server);
    process->drain_ends_us = limit_s ? process->now.us + limit_s * US_PER_S : 0;
}

/* A signal may shorten a drain that is under way, but never lengthens it. */
static void drain_by_signal(Process *process) {
    int64_t ends_us = process->drain_ends_us;
    process_drain(process, process->config.settings.drain_limit_s);
    if (ends_us != 0 && (process->drain_ends_us == 0 || ends_us < process->drain_ends_us)) {
        process->drain_ends_us = ends_us;
    }
}

static void take_signal(Process *process) {
    sigset_t signals = signals_taken();
    siginfo_t sent;
    int number = sigtimedwait(&signals, &sent, &(struct timespec){0});
    if (number < 0) {
        return;
    }
    Actor actor = {.has_user = sent.si_code == SI_USER, .user = sent.si_uid};
    text_format(actor.way, sizeof actor.way, "SIG%s", sigabbrev_np(number));
    if (number == SIGHUP) {
        reload_begin(process, &actor, NULL, NULL);
    } else if (number == SIGUSR1 || pod_drains_on(&process->pod, number)) {
        audit_record(&process->audit, &actor, "drain", true, "");
        drain_by_signal(process);
    } else {
        audit_record(&process->audit, &actor, "shutdown", true, "");
        process->stopping = true;
    }
}

/* NULL to go on. */
static const char *reason_to_stop(const Process *process) {
    if (process->stopping) {
        return "told to stop";
    }
    if (server_is_draining(process->server) && server_is_drained(process->server)) {
        return "the last game is over";
    }
    if (process->drain_ends_us != 0 && process->now.us >= process->drain_ends_us) {
        return "the drain has reached its limit";
    }
    if (process->sources->is_private && getppid() != process->parent) {
        return "the client that started this private server has ended";
    }
    return NULL;
}

/* --- The loop --- */

static ServiceState service_state(const Process *process) {
    const ReloadState *reloads = &process->reloads;
    return (ServiceState){.rooms = server_room_count(process->server),
                          .players = server_player_count(process->server),
                          .reloads_begun = reloads->begun,
                          .reloading = reloads->begun != reloads->done + reloads->failed,
                          .draining = server_is_draining(process->server)};
}

/* Players first: what operators ask for can only delay the sleep that follows. */
static void tick(Process *process) {
    queries_begin_tick(&process->queries, process->now.us);
    scores_update(process->scores, process->now);
    server_tick(process->server, process->now);

    jobs_collect(process->disk_jobs);
    take_signal(process);
    watch_update(process);
    console_update(process->console);
    pod_update(process);
    notifier_update(&process->notifier, service_state(process), process->now.us);
    if (process->ticks.count % TICK_HZ == 0) {
        measure_rates(process);
        bans_expire(&process->bans, process->now.unix_ms);
    }
    int part = (int)(process->ticks.count % PUBLISH_TICKS);
    census_add_part(&process->tally, process->server, part, PUBLISH_TICKS);
    if (part == PUBLISH_TICKS - 1) {
        process_publish(process);
    }
}

void process_run(Process *process) {
    const char *reason = NULL;
    ticks_start(&process->ticks, clock_now().us);
    process->rest.active_us = process->ticks.origin_us;
    while (!reason || !pod_leave(process)) {
        rest_until_tick(process);
        process->now = clock_now();
        tick(process);
        int64_t ended_us = clock_now().us;
        int64_t skipped = ticks_record(&process->ticks, process->now.us, ended_us);
        server_note_tick(process->server, ended_us - process->now.us);
        if (skipped > 0) {
            log_write(process->log, LOG_WARNING, "ticks_skipped",
                      "the server fell %lld ms behind, and games go on from where they were",
                      (long long)(skipped * MS_PER_S / TICK_HZ));
        }
        reason = reason ? reason : reason_to_stop(process);
    }
    log_write(process->log, LOG_INFO, "stopping", "%s", reason);
}
