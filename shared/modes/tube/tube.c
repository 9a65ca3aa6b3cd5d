#include "shared/modes/tube/tube.h"

#include "shared/core/memory.h"
#include "shared/core/text.h"
#include "shared/modes/tube/entities.h"
#include "shared/modes/tube/pilot.h"
#include "shared/modes/tube/run.h"

enum { S_PER_MINUTE = 60, SURVEYED_SECTIONS = 8 };

/* --- What goes in and comes out --- */

static const char *const variants[TUBE_STYLE_COUNT] = {
    [TUBE_RING] = "ring",
    [TUBE_DUCK] = "duck",
    [TUBE_FLAMINGO] = "flamingo",
    [TUBE_SHARK] = "shark",
};

static const InputField inputs[TUBE_INPUT_COUNT] = {
    [TUBE_INPUT_STEER] = {"steer", -TUBE_STEER_FULL, TUBE_STEER_FULL, INPUT_CONTROL, 2},
};

static const Field event_fields[] = {
    [TUBE_EVENT_SEAT] = {"seat", 0, TUBE_SEATS - 1, BLEND_STEP, 0},
    [TUBE_EVENT_SPEED_MPS] = {"speed_mps", 0, UINT8_MAX, BLEND_STEP, 0},
};
#define EVENT(name)                                                                                \
    { (name), event_fields, COUNT_OF(event_fields) }

static const EventKind events[TUBE_EVENT_COUNT] = {
    [TUBE_EVENT_WALL] = EVENT("wall"),       [TUBE_EVENT_BUOY] = EVENT("buoy"),
    [TUBE_EVENT_CONTACT] = EVENT("contact"), [TUBE_EVENT_PUNCTURE] = EVENT("puncture"),
    [TUBE_EVENT_JUMP] = EVENT("jump"),       [TUBE_EVENT_LANDING] = EVENT("landing"),
    [TUBE_EVENT_FLAT] = EVENT("flat"),       [TUBE_EVENT_TIME_UP] = EVENT("time_up"),
};

/* --- Boards --- */

static const char *const stats[TUBE_STAT_COUNT] = {
    [TUBE_STAT_SECTIONS] = "sections",
    [TUBE_STAT_PUNCTURES] = "punctures",
};

static bool distance(const Results *results, int seat, int32_t *value) {
    *value = results->seats[seat].score;
    return results->seats[seat].finished;
}

static void distance_rules(const Results *results, char text[RULES_TEXT_SIZE]) {
    int rivals = max_int(results_played(results) - 1, 0);
    bool in_minutes = results->time_limit_s % S_PER_MINUTE == 0;
    text_format(text, RULES_TEXT_SIZE, "%d %s, %d %s",
                results->time_limit_s / (in_minutes ? S_PER_MINUTE : 1), in_minutes ? "min" : "s",
                rivals, rivals == 1 ? "rival" : "rivals");
}

static const Measure measures[] = {
    {.name = "distance",
     .title = "Distance",
     .unit = MEASURE_DISTANCE_M,
     .value = distance,
     .rules = distance_rules},
};

/* --- The world --- */

static void *load(Bytes course, const void *tuning, Error *error) {
    KitPlan *plan = NEW(KitPlan);
    Wire wire = wire_reader(course);
    tube_kit_plan_wire(&wire, plan);
    int faulty;
    Kit *kit = NULL;
    if (wire_finished(&wire)) {
        kit = tube_kit_build(plan, &faulty, error);
    } else {
        error_set(error, "the slide is damaged, or is from a newer version");
    }
    free(plan);
    if (!kit) {
        return NULL;
    }
    TubeWorld *world = NEW(TubeWorld);
    *world = (TubeWorld){kit, tuning};
    return world;
}

static void unload(void *world) {
    tube_kit_destroy(((TubeWorld *)world)->kit);
    free(world);
}

/* The slide has no end, so its map shows how it begins. */
static void survey(const void *world, Survey *map) {
    enum { POINTS_EACH = OUTLINE_POINTS_MAX / SURVEYED_SECTIONS };
    const Kit *kit = ((const TubeWorld *)world)->kit;
    SlideCursor cursor = {0};
    *map = (Survey){.length_m = SURVEYED_SECTIONS * SLIDE_SECTION_M, .endless = true};
    for (int index = 0; index < SURVEYED_SECTIONS; index++) {
        cursor_seek(&cursor, kit, index);
        for (int i = 0; i < POINTS_EACH; i++) {
            float along_m = (float)i * SLIDE_SECTION_M / POINTS_EACH;
            Vec3 point = section_query(kit, &cursor.section, 0.0f, along_m).frame.position;
            map->points[map->point_count++] = cursor_locate(&cursor, point);
        }
    }
    map->entities = kit->plan.segment_count;
}

static int capacity(const void *world, int kind) {
    (void)world;
    (void)kind;
    return TUBE_SEATS;
}

static size_t state_size(const void *world) {
    (void)world;
    return sizeof(TubeRun);
}

static bool locate(const Sim *sim, int seat, Vec3 *position) {
    const TubeRun *run = sim->state;
    if (seat >= TUBE_SEATS || !run->riders[seat].present) {
        return false;
    }
    const TubeRider *rider = &run->riders[seat];
    SplineFrame frame = rider_spot(sim->world, rider).frame;
    Vec3 afloat = vec3_step(frame.position, frame.right, rider->body.across_m);
    *position = cursor_locate(&rider->cursor, vec3_step(afloat, frame.up, rider->body.height_m));
    return true;
}

const Mode tube_mode = {
    .name = "tube",
    .title = "Tube slide",
    .physics_version = 1,
    .seats_max = TUBE_SEATS,
    .furthest_wins = true,
    .default_course = "lagoon",
    .default_bots = TUBE_SEATS - 1,
    .shortest_time_limit_s = 10,
    .default_time_limit_s = 10 * S_PER_MINUTE,
    .seat_hold_s = 30,
    .variants = variants,
    .variant_count = COUNT_OF(variants),

    .inputs = inputs,
    .input_count = COUNT_OF(inputs),
    .kinds = tube_kinds,
    .kind_count = COUNT_OF(tube_kinds),
    .events = events,
    .event_count = COUNT_OF(events),
    .measures = measures,
    .measure_count = COUNT_OF(measures),
    .stats = stats,
    .stat_count = COUNT_OF(stats),
    .tuning_schema = &tube_tuning_schema,
    .tuning_size = sizeof(TubeTuning),

    .load = load,
    .unload = unload,
    .survey = survey,
    .capacity = capacity,
    .state_size = state_size,

    .start = tube_run_start,
    .step = tube_run_step,
    .over = tube_run_over,
    .hash = tube_run_hash,
    .results = tube_run_results,
    .progress = tube_run_progress,
    .locate = locate,

    .drive = tube_drive,
    .pilot_size = sizeof(TubePilot),

    .capture = tube_capture,
    .adopt = tube_adopt,
    .predict = tube_run_predict,
    .foresight = tube_foresight,
};
