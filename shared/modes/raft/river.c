#include "shared/modes/raft/river.h"

#include "shared/core/memory.h"
#include "shared/core/random.h"
#include "shared/modes/mode.h"

#include <assert.h>

enum {
    /* A bank moves from one width to the next over twice this many points. */
    WIDTH_BLEND_POINTS = 8,
    /* Trees grow at most one to a square plot, in this many columns either side of the river. */
    PLOT_COLUMNS = 14,
    PLOTS_PER_ROW = 2 * PLOT_COLUMNS + 1,
};

static const float SPEED_CHANGE_S = 8.0f;
static const float PLOT_M = 5.0f;
/* Leaves a metre between the stoutest trunks of two plots. */
static const float PLOT_JITTER_M = 1.0f;
static const float TRUNK_RADIUS_MIN_M = 0.3f;

/* The share of plots that have a tree. */
static const struct {
    float in_water;
    float on_land;
} woods[SCENERY_COUNT] = {
    [SCENERY_LANDING] = {0.0f, 0.25f},    [SCENERY_REEDS] = {0.0f, 0.08f},
    [SCENERY_MANGROVES] = {0.04f, 0.55f}, [SCENERY_CYPRESS] = {0.45f, 0.45f},
    [SCENERY_RUINS] = {0.02f, 0.2f},      [SCENERY_LAKE] = {0.0f, 0.45f},
};

/* The speed changes evenly from the last leg's to this one's, and then holds. */
static float distance_into(const Script *script, int index, float time_s) {
    const ScriptLeg *leg = &script->legs[index];
    float before_mps = index > 0 ? leg[-1].speed_mps : 0.0f;
    float change_s = min_float(SPEED_CHANGE_S, leg->duration_s);
    float changing_s = min_float(time_s, change_s);
    float gain_mps = (leg->speed_mps - before_mps) * changing_s / change_s;
    return (before_mps + gain_mps / 2) * changing_s + leg->speed_mps * (time_s - changing_s);
}

float river_distance_at(const Script *script, double clock) {
    float distance_m = 0.0f;
    for (int leg = 0; leg < script->leg_count && clock > 0.0; leg++) {
        double ticks = script_ticks(script->legs[leg].duration_s);
        distance_m += distance_into(script, leg, (float)(clock < ticks ? clock : ticks) * TICK_S);
        clock -= ticks;
    }
    return distance_m;
}

/* Everything but the centre. `ends_m` is the distance at the end of each leg. */
static RiverPoint describe(const Script *script, const float *ends_m, float distance_m) {
    int index = 0;
    while (index + 1 < script->leg_count && distance_m > ends_m[index]) {
        index++;
    }
    const ScriptLeg *leg = &script->legs[index];
    float start_m = index > 0 ? ends_m[index - 1] : 0.0f;
    float share = smoothstep(start_m, max_float(ends_m[index], start_m + 1.0f), distance_m);
    float heading_deg = lerp(index > 0 ? leg[-1].heading_deg : 0.0f, leg->heading_deg, share);
    return (RiverPoint){.bearing = heading_deg * RADIANS_PER_DEGREE,
                        .width_m = leg->width_m,
                        .scenery = (Scenery)leg->scenery};
}

static float blended_width(const Script *script, const float *ends_m, float distance_m) {
    float sum_m = 0.0f;
    for (int i = -WIDTH_BLEND_POINTS; i <= WIDTH_BLEND_POINTS; i++) {
        sum_m += describe(script, ends_m, distance_m + (float)i * RIVER_SPACING_M).width_m;
    }
    return sum_m / (2 * WIDTH_BLEND_POINTS + 1);
}

/* A script gives a heading for each distance, so the points are its integral. */
static void lay_points(River *river, const Script *script) {
    float ends_m[LEGS_MAX] = {0};
    for (int leg = 0; leg < script->leg_count; leg++) {
        ends_m[leg] = river_distance_at(script, script_leg_start(script, leg + 1));
        river->length_m = ends_m[leg];
    }
    river->point_count = (int)((river->length_m + 2 * RIVER_MARGIN_M) / RIVER_SPACING_M) + 2;
    river->points = NEW_ARRAY(RiverPoint, river->point_count);
    for (int i = 0; i < river->point_count; i++) {
        float distance_m = (float)i * RIVER_SPACING_M - RIVER_MARGIN_M;
        RiverPoint *point = &river->points[i];
        *point = describe(script, ends_m, distance_m);
        point->width_m = blended_width(script, ends_m, distance_m);
        point->centre = (Vec3){0.0f, 0.0f, RIVER_MARGIN_M};
        if (i > 0) {
            float bearing = (point[-1].bearing + point->bearing) / 2;
            point->centre = vec3_add(point[-1].centre, bearing_point(bearing, RIVER_SPACING_M, 0));
        }
    }
}

/* Through the points, so that the raft's path has no corner at any of them. */
static void lay_spline(River *river) {
    SplineKnot *knots = NEW_ARRAY(SplineKnot, river->point_count);
    for (int i = 0; i < river->point_count; i++) {
        const RiverPoint *point = &river->points[i];
        knots[i] = (SplineKnot){.position = point->centre,
                                .forward = bearing_point(point->bearing, 1.0f, 0.0f),
                                .width_m = point->width_m};
    }
    river->spline = spline_create(knots, river->point_count, false);
    assert(river->spline); /* a checked script's headings all lead on along -z */
    free(knots);
}

RiverPoint river_point_at(const River *river, float distance_m) {
    float along_m = clamp_float(distance_m + RIVER_MARGIN_M, 0.0f, spline_length(river->spline));
    SplineFrame frame = spline_frame(river->spline, 0.0f, along_m);
    int index = min_int((int)(along_m / RIVER_SPACING_M), river->point_count - 1);
    return (RiverPoint){.centre = frame.position,
                        .bearing = bearing_of(frame.forward),
                        .width_m = frame.width_m,
                        .scenery = river->points[index].scenery};
}

static int index_level_with(const River *river, float z) {
    int low = 0;
    int high = river->point_count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (river->points[middle].centre.z > z) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static float offset_from(const River *river, int index, Vec3 place) {
    return level_length(vec3_sub(place, river->points[index].centre));
}

RiverPoint river_point_near(const River *river, Vec3 place, float *offset_m) {
    int index = index_level_with(river, place.z);
    *offset_m = offset_from(river, index, place);
    for (int way = -1; way <= 1; way += 2) {
        while (index + way >= 0 && index + way < river->point_count &&
               offset_from(river, index + way, place) < *offset_m) {
            index += way;
            *offset_m = offset_from(river, index, place);
        }
    }
    return river->points[index];
}

static void add_sorted(River *river, Trunk trunk) {
    int at = river->trunk_count++;
    for (; at > 0 && river->trunks[at - 1].z > trunk.z; at--) {
        river->trunks[at] = river->trunks[at - 1];
    }
    river->trunks[at] = trunk;
}

static void plant_plot(River *river, Random *random, float x, float z) {
    Trunk trunk;
    trunk.x = x + random_between(random, -PLOT_JITTER_M, PLOT_JITTER_M);
    trunk.z = z + random_between(random, -PLOT_JITTER_M, PLOT_JITTER_M);
    trunk.radius_m = random_between(random, TRUNK_RADIUS_MIN_M, TRUNK_RADIUS_MAX_M);
    float offset_m;
    RiverPoint point = river_point_near(river, (Vec3){trunk.x, 0.0f, trunk.z}, &offset_m);
    bool in_water = offset_m < point.width_m / 2;
    float share = in_water ? woods[point.scenery].in_water : woods[point.scenery].on_land;
    /* The nearest point can be a little farther off than the line between two points. */
    float channel_m = RIVER_CHANNEL_M + trunk.radius_m + RIVER_SPACING_M / 8;
    if (random_chance(random, share) && offset_m > channel_m) {
        add_sorted(river, trunk);
    }
}

static void plant_trees(River *river, const Script *script) {
    Random random = random_seeded((uint64_t)script->seed, 0);
    float last_z = river->points[river->point_count - 1].centre.z;
    int rows = (int)((RIVER_MARGIN_M - last_z) / PLOT_M) + 1;
    river->trunks = NEW_ARRAY(Trunk, rows * PLOTS_PER_ROW);
    for (int row = 0; row < rows; row++) {
        float z = last_z + (float)row * PLOT_M;
        /* Rows slide sideways by chance, which hides the grid. */
        float middle_x = river->points[index_level_with(river, z)].centre.x +
                         random_between(&random, -PLOT_M / 2, PLOT_M / 2);
        for (int column = -PLOT_COLUMNS; column <= PLOT_COLUMNS; column++) {
            plant_plot(river, &random, middle_x + (float)column * PLOT_M, z);
        }
    }
}

River river_create(const Script *script) {
    River river = {0};
    lay_points(&river, script);
    lay_spline(&river);
    plant_trees(&river, script);
    return river;
}

void river_destroy(River *river) {
    spline_destroy(river->spline);
    free(river->points);
    free(river->trunks);
    *river = (River){0};
}
