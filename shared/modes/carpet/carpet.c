#include "shared/modes/carpet/carpet.h"

#include "shared/core/memory.h"
#include "shared/core/text.h"
#include "shared/modes/carpet/navigator.h"

/* --- What goes in and comes out --- */

static const InputField inputs[CARPET_INPUT_COUNT] = {
    [CARPET_INPUT_RIGHT] = {"right", -CARPET_INPUT_FULL, CARPET_INPUT_FULL, INPUT_CONTROL, 2},
    [CARPET_INPUT_UP] = {"up", -CARPET_INPUT_FULL, CARPET_INPUT_FULL, INPUT_CONTROL, 2},
};

static const Field event_fields[] = {
    [CARPET_EVENT_SEAT] = {"seat", 0, CARPET_SEATS - 1, BLEND_STEP, 0},
    [CARPET_BOUNCE_PERCENT] = {"percent", 0, 100, BLEND_STEP, 0},
};

static const EventKind events[CARPET_EVENT_COUNT] = {
    [CARPET_EVENT_BOUNCE] = {"bounce", event_fields, 2},
    [CARPET_EVENT_CRASH] = {"crash", event_fields, 1},
    [CARPET_EVENT_RESPAWN] = {"respawn", event_fields, 1},
    [CARPET_EVENT_BOOST] = {"boost", event_fields, 1},
    [CARPET_EVENT_FINISH] = {"finish", event_fields, 1},
};

static const char *const stats[CARPET_STAT_COUNT] = {
    [CARPET_STAT_BOUNCES] = "bounces",
    [CARPET_STAT_BOOSTS] = "boosts",
    [CARPET_STAT_SLIPSTREAM_MS] = "slipstream_ms",
};

static bool flight_time(const Results *results, int seat, int32_t *value) {
    *value = results->seats[seat].time_ms;
    return results->seats[seat].finished;
}

/* Rivals make slipstreams, so their number changes what time can be had. */
static void flight_rules(const Results *results, char text[RULES_TEXT_SIZE]) {
    int rivals = max_int(results_played(results) - 1, 0);
    text_format(text, RULES_TEXT_SIZE, "%d %s", rivals, rivals == 1 ? "rival" : "rivals");
}

static const Measure measures[] = {
    {"race", "Flight time", MEASURE_TIME_MS, flight_time, flight_rules},
};

/* --- The world --- */

static void *load(Bytes course, const void *tuning, Error *error) {
    Level *level = level_load(course, error);
    if (!level) {
        return NULL;
    }
    CarpetWorld *world = NEW(CarpetWorld);
    *world = (CarpetWorld){level, tuning};
    return world;
}

static void unload(void *world) {
    level_destroy(((CarpetWorld *)world)->level);
    free(world);
}

/* A map shows the road's bends, which the flight itself knows nothing of. */
static Vec3 map_point(const Level *level, float x_m, float y_m, float z_m, Survey *map) {
    enum { STRIDE_M = 8 };
    Vec3 at = VEC3_ZERO;
    float bearing = 0.0f;
    int rows_per_point = level->rows / (OUTLINE_POINTS_MAX - 2) + STRIDE_M;
    int row = 0;
    for (; (float)(row + rows_per_point) <= z_m; row += rows_per_point) {
        if (map) {
            map->points[map->point_count++] = at;
        }
        bearing += level_bend(level, row + rows_per_point / 2) * (float)rows_per_point;
        at = vec3_step(at, (Vec3){maths_sin(bearing), 0.0f, -maths_cos(bearing)},
                       (float)rows_per_point);
    }
    Vec3 forward = {maths_sin(bearing), 0.0f, -maths_cos(bearing)};
    at = vec3_step(at, forward, z_m - (float)row);
    return vec3_add(at, (Vec3){-forward.z * x_m, y_m, forward.x * x_m});
}

static void survey(const void *world, Survey *map) {
    const Level *level = ((const CarpetWorld *)world)->level;
    map->length_m = (float)level->rows;
    map->entities = level->thing_count;
    map->closed = false;
    map->point_count = 0;
    Vec3 end = map_point(level, 0.0f, 0.0f, map->length_m, map);
    if (map->point_count == 0) {
        map->points[map->point_count++] = VEC3_ZERO;
    }
    map->points[map->point_count++] = end;
}

static bool locate(const Sim *sim, int seat, Vec3 *position) {
    if (seat >= CARPET_SEATS) {
        return false;
    }
    const Rider *rider = &((const Duel *)sim->state)->riders[seat];
    const Flier *flier = &rider->flier;
    *position = map_point(((const CarpetWorld *)sim->world)->level, metres(flier->x),
                          metres(flier->y), metres(flier->z), NULL);
    return rider->flying;
}

static int capacity(const void *world, int kind) {
    (void)world;
    return kind == CARPET_KIND_TUMBLE ? TUMBLES_MAX : CARPET_SEATS;
}

static size_t state_size(const void *world) {
    (void)world;
    return sizeof(Duel);
}

/* Places and times are only ever the server's word. */
static float foresight(const Sim *sim, SeatMask own, int kind, int index) {
    (void)sim;
    (void)own;
    (void)index;
    return kind == CARPET_KIND_STANDING ? 0.0f : 1.0f;
}

const Mode carpet_mode = {
    .name = "carpet",
    .title = "Flying carpet",
    .physics_version = 1,
    .seats_max = CARPET_SEATS,
    .default_course = "bazaar",
    .default_bots = 1,
    .swaps_courses = true,
    .seat_hold_s = 30,

    .inputs = inputs,
    .input_count = COUNT_OF(inputs),
    .kinds = carpet_kinds,
    .kind_count = COUNT_OF(carpet_kinds),
    .events = events,
    .event_count = COUNT_OF(events),
    .measures = measures,
    .measure_count = COUNT_OF(measures),
    .stats = stats,
    .stat_count = COUNT_OF(stats),
    .tuning_schema = &carpet_tuning_schema,
    .tuning_size = sizeof(CarpetTuning),

    .load = load,
    .unload = unload,
    .survey = survey,
    .capacity = capacity,
    .state_size = state_size,

    .start = duel_start,
    .step = duel_step,
    .over = duel_over,
    .hash = duel_hash,
    .results = duel_results,
    .progress = duel_progress,
    .locate = locate,

    .drive = navigator_drive,
    .pilot_size = sizeof(Navigator),

    .capture = duel_capture,
    .adopt = duel_adopt,
    .predict = duel_predict,
    .foresight = foresight,
};
