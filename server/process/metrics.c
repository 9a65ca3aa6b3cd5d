#include "server/process/metrics.h"

static void family(Buffer *out, const char *name, const char *help) {
    const char *type = text_ends_with(name, "_total") ? "counter" : "gauge";
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void gauge(Buffer *out, const char *name, double value, const char *help) {
    family(out, name, help);
    buffer_printf(out, "%s %.15g\n", name, value);
}

static void counter(Buffer *out, const char *name, uint64_t value, const char *help) {
    family(out, name, help);
    buffer_printf(out, "%s %llu\n", name, (unsigned long long)value);
}

static void labelled(Buffer *out, const char *name, const char *label, const char *word,
                     uint64_t value) {
    buffer_printf(out, "%s{%s=\"%s\"} %llu\n", name, label, word, (unsigned long long)value);
}

static void write_ticks(Buffer *out, const Vitals *vitals, int64_t now_us) {
    static const char name[] = "slipwake_tick_duration_seconds";
    const Ticks *ticks = &vitals->ticks;
    unsigned long long within = 0;
    unsigned long long count = ticks->count;
    buffer_printf(out, "# HELP %s The work of one tick.\n# TYPE %s histogram\n", name, name);
    for (int i = 0; i < TICK_BUCKETS; i++) {
        within += ticks->buckets[i];
        buffer_printf(out, "%s_bucket{le=\"%g\"} %llu\n", name,
                      (double)tick_bucket_us[i] / US_PER_S, within);
    }
    buffer_printf(out, "%s_bucket{le=\"+Inf\"} %llu\n%s_sum %.6f\n%s_count %llu\n", name, count,
                  name, (double)ticks->total_us / US_PER_S, name, count);
    counter(out, "slipwake_ticks_late_total", ticks->late,
            "Ticks that ended after the next was due.");
    counter(out, "slipwake_ticks_skipped_total", ticks->skipped,
            "Ticks written off after a stall.");
    gauge(out, "slipwake_tick_load_ratio", vitals->load_percent / 100.0,
          "The share of its time that a typical recent tick took.");
    gauge(out, "slipwake_tick_age_seconds", (double)(now_us - vitals->now.us) / US_PER_S,
          "How long ago the tick last published these numbers.");
}

static void write_games(Buffer *out, const Vitals *vitals) {
    const Census *census = &vitals->census;
    family(out, "slipwake_rooms", "Open rooms.");
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        labelled(out, "slipwake_rooms", "phase", phase_name((Phase)phase),
                 (uint64_t)census->rooms_by_phase[phase]);
    }
    gauge(out, "slipwake_max_rooms", vitals->policy.max_rooms, "The setting max_rooms.");
    gauge(out, "slipwake_players", census->players, "Clients, with spectators and those away.");
    gauge(out, "slipwake_max_clients", vitals->policy.max_clients, "The setting max_clients.");
    gauge(out, "slipwake_spectators", census->spectators, "Clients who only watch.");
    gauge(out, "slipwake_players_away", census->away, "Dropped players whose seat is held.");
    gauge(out, "slipwake_bots", census->bots, "Seats that bots fill.");
    counter(out, "slipwake_games_started_total", vitals->server.games_started, "Games started.");
    counter(out, "slipwake_games_finished_total", vitals->server.games_finished, "Games finished.");
}

static void write_links(Buffer *out, const Vitals *vitals) {
    const ServerCounters *server = &vitals->server;
    const Census *census = &vitals->census;
    float linked = census->linked > 0 ? (float)census->linked : 1.0f;
    gauge(out, "slipwake_round_trip_mean_seconds", census->round_trip_sum_ms / linked / MS_PER_S,
          "The mean round trip of linked clients.");
    gauge(out, "slipwake_round_trip_worst_seconds", census->round_trip_worst_ms / MS_PER_S,
          "The longest round trip of a linked client.");
    gauge(out, "slipwake_packet_loss_ratio", census->loss_sum / linked,
          "The mean share of their packets that linked clients lose.");
    counter(out, "slipwake_inputs_on_time_total", server->inputs_on_time,
            "Inputs applied on their own tick.");
    counter(out, "slipwake_inputs_starved_total", server->inputs_starved,
            "Ticks of a seat whose input had not come.");
    counter(out, "slipwake_snapshots_total", server->snapshots, "Snapshots sent.");
    counter(out, "slipwake_rejoins_total", server->rejoins, "Returns to a held seat.");
    family(out, "slipwake_refusals_total", "Refusals sent to clients.");
    for (int i = 0; i < REFUSAL_COUNT; i++) {
        labelled(out, "slipwake_refusals_total", "reason", refusal_word((RefusalReason)i),
                 server->refusals[i]);
    }
}

static void write_traffic(Buffer *out, const Vitals *vitals) {
    const ServerCounters *server = &vitals->server;
    counter(out, "slipwake_received_bytes_total", server->traffic.bytes_in,
            "UDP payload received.");
    counter(out, "slipwake_sent_bytes_total", server->traffic.bytes_out, "UDP payload sent.");
    counter(out, "slipwake_socket_errors_total", server->traffic.errors,
            "Datagrams that could not be read or sent.");
    counter(out, "slipwake_malformed_packets_total", server->malformed_packets,
            "Packets that were altered, repeated, cut short or out of place.");
    counter(out, "slipwake_limited_packets_total", server->limited_packets,
            "Packets over a link's rate.");
    counter(out, "slipwake_half_open_resets_total", server->traffic.half_open_resets,
            "Connects that were begun and never answered.");
    counter(out, "slipwake_abandoned_handshakes_total", server->abandoned_handshakes,
            "Handshakes that were not finished in time.");
    counter(out, "slipwake_a2s_queries_total", vitals->queries, "A2S queries answered in full.");
    counter(out, "slipwake_http_requests_total", vitals->http.requests, "HTTP requests.");
    counter(out, "slipwake_http_refused_total", vitals->http.refused, "HTTP answers of 4xx.");
    counter(out, "slipwake_http_failed_total", vitals->http.failed, "HTTP answers of 5xx.");
    counter(out, "slipwake_http_limited_total", vitals->http.limited,
            "HTTP requests turned away by a limit.");
}

static void write_scores(Buffer *out, const ScoresCounters *scores) {
    counter(out, "slipwake_runs_saved_total", scores->runs_saved, "Runs played here and saved.");
    counter(out, "slipwake_save_failures_total", scores->save_failures, "Writes that failed.");
    gauge(out, "slipwake_saves_waiting", (double)scores->saves_waiting, "Games not yet saved.");
    gauge(out, "slipwake_storage_failing", scores->storage_failing, "1 if the last write failed.");
    gauge(out, "slipwake_replay_bytes", (double)scores->replay_bytes, "The size of kept replays.");
    counter(out, "slipwake_replays_pruned_total", scores->replays_pruned,
            "Replays removed to keep within the budget.");
    gauge(out, "slipwake_outbox_queued", (double)scores->outbox_queued,
          "Runs that wait to go to the hub.");
    gauge(out, "slipwake_outbox_parked", (double)scores->outbox_parked,
          "Runs that the hub refused for good.");
    gauge(out, "slipwake_hub_failing", scores->hub_failing, "1 if the last delivery failed.");
    counter(out, "slipwake_runs_delivered_total", scores->runs_delivered,
            "Runs that the hub acknowledged.");
    counter(out, "slipwake_delivery_failures_total", scores->delivery_failures,
            "Deliveries to the hub that failed.");
    gauge(out, "slipwake_checks_waiting", (double)scores->checks_waiting,
          "Submitted runs that wait to be re-simulated.");
    family(out, "slipwake_uploads_total", "Runs submitted to this server.");
    labelled(out, "slipwake_uploads_total", "outcome", "accepted", scores->uploads_accepted);
    labelled(out, "slipwake_uploads_total", "outcome", "refused", scores->uploads_refused);
    labelled(out, "slipwake_uploads_total", "outcome", "limited", scores->uploads_limited);
}

static void write_operation(Buffer *out, const Vitals *vitals) {
    family(out, "slipwake_build_info", "Always 1.");
    labelled(out, "slipwake_build_info", "version", SLIPWAKE_VERSION, 1);
    gauge(out, "slipwake_sidecar_failing", vitals->fleet.failing,
          "1 while requests to the Agones sidecar fail.");
    gauge(out, "slipwake_draining", vitals->draining,
          "1 while the server finishes its last games.");
    gauge(out, "slipwake_reload_failing", vitals->reloads.failure.text[0] != '\0',
          "1 if the last reload failed.");
    counter(out, "slipwake_reloads_total", vitals->reloads.done, "Reloads that worked.");
    gauge(out, "slipwake_bans", vitals->bans, "Bans of a key or an address.");
    gauge(out, "slipwake_consoles", vitals->console.sessions, "Open consoles, RCON too.");
    counter(out, "slipwake_commands_total", vitals->console.commands, "Commands from consoles.");
    counter(out, "slipwake_rcon_refusals_total", vitals->console.rcon_refusals,
            "RCON logins that were refused.");
    counter(out, "slipwake_audit_failures_total", vitals->audit_failures,
            "Changes that could not be written to the audit log.");
    family(out, "slipwake_log_lines_total", "Lines logged.");
    for (int level = 0; level < LOG_LEVEL_COUNT; level++) {
        labelled(out, "slipwake_log_lines_total", "level", log_level_names[level],
                 vitals->log.lines[level]);
    }
    counter(out, "slipwake_log_dropped_total", vitals->log.dropped,
            "Lines lost while the log's output was blocked.");
}

/* Under the names that every Prometheus client library gives them. */
static void write_process(Buffer *out, const Vitals *vitals) {
    int64_t started_unix_s = vitals->started_unix_ms / MS_PER_S;
    gauge(out, "process_cpu_seconds_total", process_cpu_s(), "User and system time.");
    gauge(out, "process_resident_memory_bytes", process_resident_bytes(), "Resident memory.");
    gauge(out, "process_start_time_seconds", (double)started_unix_s, "The start, in Unix time.");
}

void metrics_write(const Vitals *vitals, int64_t now_us, Buffer *out) {
    write_ticks(out, vitals, now_us);
    write_games(out, vitals);
    write_links(out, vitals);
    write_traffic(out, vitals);
    write_scores(out, &vitals->scores);
    write_operation(out, vitals);
    write_process(out, vitals);
}
