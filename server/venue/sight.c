/* The venue as staff see it. */
#include "server/venue/state.h"

enum { BATTERY_LOW_PERCENT = 15 };

static double rounded(double value, double steps) {
    return round(value * steps) / steps;
}

static void add_link(cJSON *row, const Player *player) {
    bool connected = player && player->attending;
    cJSON_AddBoolToObject(row, "connected", connected);
    if (connected) {
        const Gauge *gauge = &player->session->line.gauge;
        cJSON_AddNumberToObject(row, "round_trip_ms", rounded(gauge->round_trip_ms, 10));
        cJSON_AddNumberToObject(row, "jitter_ms", rounded(gauge->jitter_ms, 10));
        cJSON_AddNumberToObject(row, "loss_percent", rounded(gauge_loss(gauge) * 100.0f, 10));
    }
}

static void add_report(cJSON *row, const Station *station) {
    static const char *const alignments[] = {"none", "good", "recentred", "not needed"};
    const StationReport *report = &station->report;
    int64_t age_ms = (station->arena->venue->server->now.us - station->tracked_us) / US_PER_MS;
    cJSON_AddBoolToObject(row, "worn", report->worn);
    cJSON_AddStringToObject(row, "alignment", alignments[report->alignment]);
    if (report->alignment == ALIGNMENT_GOOD) {
        cJSON_AddNumberToObject(row, "alignment_error_mm", report->alignment_error_mm);
    }
    if (station->tracked_us != 0) {
        cJSON_AddNumberToObject(row, "tracking_age_ms", (double)age_ms);
    }
    if (report->battery_percent != BATTERY_UNKNOWN) {
        cJSON_AddNumberToObject(row, "battery_percent", report->battery_percent);
    }
}

static void add_body(cJSON *row, const Station *station) {
    static const char *const parts[] = {"head", "left_hand", "right_hand"};
    static const char *const hazards[] = {"none", "person", "edge"};
    cJSON_AddBoolToObject(row, "lost", station->lost);
    cJSON_AddStringToObject(row, "hazard", hazards[station->hazard.kind]);
    cJSON *body = station->on_floor ? cJSON_AddObjectToObject(row, "body") : NULL;
    for (int part = 0; body && part < BODY_PART_COUNT; part++) {
        Vec3 at = station->body.parts[part].position;
        double metres[] = {rounded(at.x, 1000), rounded(at.y, 1000), rounded(at.z, 1000)};
        cJSON_AddItemToObject(body, parts[part], cJSON_CreateDoubleArray(metres, COUNT_OF(metres)));
    }
}

static void add_applicants(cJSON *row, const Station *station) {
    const Venue *venue = station->arena->venue;
    cJSON *codes = cJSON_AddArrayToObject(row, "applicants");
    for (int i = 0; i < APPLICANTS_MAX; i++) {
        const Applicant *applicant = &venue->applicants[i];
        const Player *player =
            applicant->station == station ? player_with_id(venue->server, applicant->player) : NULL;
        if (player) {
            char code[STATION_CODE_SIZE];
            station_code(&player->key, code);
            cJSON_AddItemToArray(codes, cJSON_CreateString(code));
        }
    }
}

static cJSON *station_json(const Station *station) {
    const Player *player = station_player(station);
    const char *reason = station_unready_reason(station);
    int seat = station_seat(station);
    cJSON *row = cJSON_CreateObject();
    cJSON_AddStringToObject(row, "name", station->name);
    cJSON_AddBoolToObject(row, "enrolled", station->enrolled);
    add_applicants(row, station);
    cJSON_AddBoolToObject(row, "ready", !reason);
    cJSON_AddStringToObject(row, "state", reason ? reason : "ready");
    cJSON_AddBoolToObject(row, "help", station->help_called);
    cJSON_AddStringToObject(row, "nickname", player && seat != NO_SEAT ? player->nickname : "");
    if (seat != NO_SEAT) {
        cJSON_AddNumberToObject(row, "seat", seat);
    }
    add_link(row, player);
    add_report(row, station);
    add_body(row, station);
    return row;
}

static const char *stage_of(const Arena *arena) {
    if (!arena->scribe) {
        return arena->room->phase == PHASE_RESULTS ? "results" : "free";
    }
    if (arena->restoring) {
        return "restored";
    }
    return arena->room->paused ? "paused" : "playing";
}

static void add_session(cJSON *row, const Arena *arena) {
    const Game *game = arena->room->match->game;
    int played_s = max_int((int)game->sim.tick - GO_TICK, 0) / TICK_HZ;
    cJSON *session = cJSON_AddObjectToObject(row, "session");
    cJSON_AddStringToObject(session, "id", arena->session.id);
    cJSON_AddStringToObject(session, "kind", arena->session.staff_test ? "staff test" : "paid");
    cJSON_AddStringToObject(session, "outcome", session_outcome_name(arena->session.outcome));
    cJSON_AddNumberToObject(session, "played_s", played_s);
    cJSON_AddNumberToObject(session, "time_limit_s", arena->room->plan.time_limit_s);
    cJSON_AddNumberToObject(session, "progress_percent",
                            floor(100.0 * game->mode->progress(&game->sim)));
    cJSON_AddNumberToObject(session, "team_score", game_results(game).team_score);
}

static cJSON *arena_json(const Arena *arena) {
    cJSON *row = cJSON_CreateObject();
    cJSON_AddStringToObject(row, "name", arena->plan.name);
    cJSON_AddStringToObject(row, "mode", arena->room->plan.mode);
    cJSON_AddStringToObject(row, "course", arena->room->plan.course);
    cJSON_AddNumberToObject(row, "width_m", rounded(arena->plan.width_m, 1000));
    cJSON_AddNumberToObject(row, "length_m", rounded(arena->plan.length_m, 1000));
    cJSON_AddStringToObject(row, "stage", stage_of(arena));
    if (arena->room->match) {
        add_session(row, arena);
    }
    cJSON *stations = cJSON_AddArrayToObject(row, "stations");
    for (int i = 0; i < arena->plan.station_count; i++) {
        cJSON_AddItemToArray(stations, station_json(&arena->stations[i]));
    }
    return row;
}

static void add_problem(cJSON *list, const Station *station, const char *what) {
    char text[NOTICE_SIZE + NAME_SIZE];
    text_format(text, sizeof text, "%s in %s: %s", station->name, station->arena->plan.name, what);
    cJSON_AddItemToArray(list, cJSON_CreateString(text));
}

static void add_station_problems(cJSON *list, const Station *station) {
    const char *reason = station_unready_reason(station);
    int32_t battery = station->report.battery_percent;
    bool playing = station->arena->scribe && station_seat(station) != NO_SEAT;
    if (station->help_called) {
        add_problem(list, station, "calls for help");
    }
    if (reason && (playing || station->lost)) {
        add_problem(list, station, reason);
    }
    if (battery != BATTERY_UNKNOWN && battery <= BATTERY_LOW_PERCENT) {
        add_problem(list, station, "its battery is low");
    }
}

static cJSON *problems_json(const Venue *venue) {
    cJSON *list = cJSON_CreateArray();
    for (const Arena *arena = venue->arenas; arena < venue->arenas + venue->arena_count; arena++) {
        for (int i = 0; i < arena->plan.station_count; i++) {
            add_station_problems(list, &arena->stations[i]);
        }
    }
    if (scribes_are_failing(venue)) {
        cJSON_AddItemToArray(list, cJSON_CreateString("the venue's journal cannot be written"));
    }
    return list;
}

cJSON *venue_json(const Venue *venue) {
    cJSON *root = cJSON_CreateObject();
    cJSON *arenas = cJSON_AddArrayToObject(root, "arenas");
    for (int i = 0; i < venue->arena_count; i++) {
        cJSON_AddItemToArray(arenas, arena_json(&venue->arenas[i]));
    }
    cJSON_AddItemToObject(root, "problems", problems_json(venue));
    return root;
}

int venue_problem_count(const Venue *venue) {
    cJSON *list = problems_json(venue);
    int count = cJSON_GetArraySize(list);
    cJSON_Delete(list);
    return count;
}

const ArenaPlan *venue_arena(const Venue *venue, int index) {
    return index < venue->arena_count ? &venue->arenas[index].plan : NULL;
}
