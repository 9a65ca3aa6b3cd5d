#include "shared/modes/hover/hover.h"

#include "shared/core/memory.h"
#include "shared/core/text.h"
#include "shared/modes/hover/entities.h"
#include "shared/modes/hover/pilot.h"
#include "shared/modes/hover/race.h"

/* --- What goes in and comes out --- */

static const char *const variants[CRAFT_MODEL_COUNT] = {
    [CRAFT_KESTREL] = "kestrel",
    [CRAFT_COMET] = "comet",
    [CRAFT_HORNET] = "hornet",
};

static const InputField inputs[HOVER_INPUT_COUNT] = {
    [HOVER_INPUT_STEER] = {"steer", -HOVER_INPUT_FULL, HOVER_INPUT_FULL, INPUT_CONTROL, 2},
    [HOVER_INPUT_THROTTLE] = {"throttle", 0, HOVER_INPUT_FULL, INPUT_CONTROL, 4},
    [HOVER_INPUT_BRAKE] = {"brake", 0, HOVER_INPUT_FULL, INPUT_CONTROL, 4},
};

#define EVENT_FIELD(name, min, max)                                                                \
    { (name), (min), (max), BLEND_STEP, 0 }
#define SEAT_FIELD EVENT_FIELD("seat", 0, SEATS_MAX - 1)
#define SPEED_FIELD EVENT_FIELD("speed_mps", 0, UINT8_MAX)
#define TIME_FIELD EVENT_FIELD("time_ms", 0, RACE_TIME_MAX_MS)

static const Field checkpoint_fields[] = {SEAT_FIELD,
                                          EVENT_FIELD("number", 1, TRACK_CHECKPOINTS_MAX - 1)};
static const Field lap_fields[] = {SEAT_FIELD, EVENT_FIELD("number", 1, LAPS_MAX), TIME_FIELD,
                                   EVENT_FIELD("is_best", 0, 1)};
static const Field finish_fields[] = {SEAT_FIELD, EVENT_FIELD("place", 1, SEATS_MAX), TIME_FIELD};
static const Field wall_fields[] = {SEAT_FIELD, EVENT_FIELD("side", -1, 1), SPEED_FIELD};
static const Field contact_fields[] = {SEAT_FIELD, EVENT_FIELD("other_seat", 0, SEATS_MAX - 1),
                                       SPEED_FIELD};
static const Field respawn_fields[] = {SEAT_FIELD};
static const Field crash_fields[] = {
    SEAT_FIELD, EVENT_FIELD("obstacle", 0, OBSTACLE_KIND_COUNT - 1), SPEED_FIELD};

static const EventKind events[HOVER_EVENT_COUNT] = {
    [HOVER_EVENT_CHECKPOINT] = {"checkpoint", checkpoint_fields, COUNT_OF(checkpoint_fields)},
    [HOVER_EVENT_LAP] = {"lap", lap_fields, COUNT_OF(lap_fields)},
    [HOVER_EVENT_FINISH] = {"finish", finish_fields, COUNT_OF(finish_fields)},
    [HOVER_EVENT_WALL] = {"wall", wall_fields, COUNT_OF(wall_fields)},
    [HOVER_EVENT_CONTACT] = {"contact", contact_fields, COUNT_OF(contact_fields)},
    [HOVER_EVENT_RESPAWN] = {"respawn", respawn_fields, COUNT_OF(respawn_fields)},
    [HOVER_EVENT_CRASH] = {"crash", crash_fields, COUNT_OF(crash_fields)},
};

/* --- Boards --- */

static const char *const stats[HOVER_STAT_COUNT] = {
    [HOVER_STAT_BEST_LAP_MS] = "best_lap_ms",
    [HOVER_STAT_WALL_HITS] = "wall_hits",
};

static bool race_time(const Results *results, int seat, int32_t *value) {
    *value = results->seats[seat].time_ms;
    return results->seats[seat].finished;
}

static void race_rules(const Results *results, char text[RULES_TEXT_SIZE]) {
    int rivals = max_int(results_played(results) - 1, 0);
    text_format(text, RULES_TEXT_SIZE, "%d %s, %d %s", results->laps,
                results->laps == 1 ? "lap" : "laps", rivals, rivals == 1 ? "rival" : "rivals");
}

static bool best_lap(const Results *results, int seat, int32_t *value) {
    *value = results->seats[seat].stats[HOVER_STAT_BEST_LAP_MS];
    return *value > 0;
}

/* A lap is a lap, however long the race and whoever else was in it. */
static void lap_rules(const Results *results, char text[RULES_TEXT_SIZE]) {
    (void)results;
    text_copy(text, RULES_TEXT_SIZE, "any race");
}

static const Measure measures[] = {
    {"race", "Race time", MEASURE_TIME_MS, race_time, race_rules},
    {"lap", "Best lap", MEASURE_TIME_MS, best_lap, lap_rules},
};

/* --- The world --- */

/* Any other first byte is the track's to judge. */
static HoverGame take_game(Bytes *course) {
    int game = course->size > 0 ? course->data[0] - HOVER_GAME_MARK : HOVER_RACE;
    if (game <= HOVER_RACE || game >= HOVER_GAME_COUNT) {
        return HOVER_RACE;
    }
    *course = (Bytes){course->data + 1, course->size - 1};
    return (HoverGame)game;
}

static void *load(Bytes course, const void *tuning, Error *error) {
    HoverGame game = take_game(&course);
    Track *track = track_load(course, error);
    if (!track) {
        return NULL;
    }
    HoverWorld *world = NEW(HoverWorld);
    *world = (HoverWorld){.track = track, .tuning = tuning, .game = game};
    if (game == HOVER_ARCADE) {
        world->obstacles = obstacles_create(track);
    }
    return world;
}

static void unload(void *world) {
    track_destroy(((HoverWorld *)world)->track);
    free(((HoverWorld *)world)->obstacles.items);
    free(world);
}

static void survey(const void *world, Survey *map) {
    const Track *track = ((const HoverWorld *)world)->track;
    map->length_m = track->length_m;
    map->entities = 0;
    map->closed = true;
    map->point_count = min_int(track->section_count, OUTLINE_POINTS_MAX);
    for (int i = 0; i < map->point_count; i++) {
        float along_m = track->length_m * (float)i / (float)map->point_count;
        map->points[i] = spline_frame(track->spline, 0.0f, along_m).position;
    }
}

static int capacity(const void *world, int kind) {
    (void)world;
    (void)kind;
    return SEATS_MAX;
}

static size_t state_size(const void *world) {
    (void)world;
    return sizeof(Race);
}

static bool locate(const Sim *sim, int seat, Vec3 *position) {
    const Racer *racer = &((const Race *)sim->state)->racers[seat];
    *position = racer->craft.body.position;
    return racer->on_track;
}

const Mode hover_mode = {
    .name = "hover",
    .title = "Hover race",
    .physics_version = 1,
    .seats_max = SEATS_MAX,
    .default_course = "easy-1",
    .default_laps = 3,
    .default_bots = SEATS_MAX - 1,
    .seat_hold_s = 30,
    .variants = variants,
    .variant_count = COUNT_OF(variants),

    .inputs = inputs,
    .input_count = COUNT_OF(inputs),
    .kinds = hover_kinds,
    .kind_count = COUNT_OF(hover_kinds),
    .events = events,
    .event_count = COUNT_OF(events),
    .measures = measures,
    .measure_count = COUNT_OF(measures),
    .stats = stats,
    .stat_count = COUNT_OF(stats),
    .tuning_schema = &hover_tuning_schema,
    .tuning_size = sizeof(HoverTuning),

    .load = load,
    .unload = unload,
    .survey = survey,
    .capacity = capacity,
    .state_size = state_size,

    .start = race_start,
    .step = race_step,
    .over = race_over,
    .hash = race_hash,
    .results = laps_results,
    .progress = laps_progress,
    .locate = locate,

    .drive = pilot_drive,
    .pilot_size = sizeof(PilotMemory),

    .capture = entities_capture,
    .adopt = entities_adopt,
    .predict = race_predict,
    .foresight = entities_foresight,
};
