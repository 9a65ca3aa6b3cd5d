#include "shared/modes/hover/obstacles.h"

#include "shared/core/memory.h"
#include "shared/core/random.h"
#include "shared/modes/mode.h"

enum { TRAFFIC_STREAM = 1000, SIGHT_SECTIONS = 12, BARRIER_LANES = 3 };
static const float CAR_SPACING_M = 140.0f;
static const float BARRIER_SPACING_M = 200.0f;
/* Each obstacle lies anywhere in this share of its stretch, so that no two are ever close. */
static const float SCATTER = 0.6f;
/* The field gets up to speed on a clear road, and no car reaches the grid before it has left. */
static const float CLEAR_AFTER_LINE_M = 220.0f;
static const float CLEAR_BEFORE_LINE_M = 260.0f;
/* A barrier is never hidden by more of a bend than this. */
static const float SIGHT_TURN_RAD = 0.6f;

static const struct {
    int lane;
    float speed_mps;
} traffic_lanes[] = {{1, 40.0f}, {3, 30.0f}};

static int stretch_count(const Track *track, float spacing_m) {
    float room_m = track->length_m - CLEAR_AFTER_LINE_M - CLEAR_BEFORE_LINE_M;
    return max_int((int)(room_m / spacing_m), 0);
}

static float place_in_stretch(Random *random, int stretch, float spacing_m) {
    return CLEAR_AFTER_LINE_M +
           spacing_m * ((float)stretch + random_between(random, 0.0f, SCATTER));
}

static bool is_in_plain_sight(const Track *track, float along_m) {
    float turn = 0.0f;
    for (int i = 0; i < SIGHT_SECTIONS; i++) {
        const Section *section = track_section_at(track, along_m - SECTION_M * (float)i);
        if (section->kind == SECTION_LOOP || section->kind == SECTION_CORKSCREW) {
            return false;
        }
        turn += fabsf(section->turn);
    }
    return turn < SIGHT_TURN_RAD;
}

/* Never twice running in one lane, so that no line is safe for long. */
static void add_barriers(Obstacles *obstacles, const Track *track, Random *random) {
    int choice = 0;
    for (int i = 0; i < stretch_count(track, BARRIER_SPACING_M); i++) {
        float along_m = place_in_stretch(random, i, BARRIER_SPACING_M);
        if (is_in_plain_sight(track, along_m)) {
            choice = (choice + 1 + random_below(random, BARRIER_LANES - 1)) % BARRIER_LANES;
            obstacles->items[obstacles->count++] =
                (Obstacle){.kind = OBSTACLE_BARRIER, .lane = 2 * choice, .start_m = along_m};
        }
    }
}

static void add_traffic(Obstacles *obstacles, const Track *track, Random *random) {
    for (int row = 0; row < COUNT_OF(traffic_lanes); row++) {
        for (int i = 0; i < stretch_count(track, CAR_SPACING_M); i++) {
            float along_m = place_in_stretch(random, i, CAR_SPACING_M);
            obstacles->items[obstacles->count++] =
                (Obstacle){OBSTACLE_CAR, traffic_lanes[row].lane, along_m,
                           traffic_lanes[row].speed_mps, (uint32_t)random_next(random)};
        }
    }
}

Obstacles obstacles_create(const Track *track) {
    int most = stretch_count(track, BARRIER_SPACING_M) +
               COUNT_OF(traffic_lanes) * stretch_count(track, CAR_SPACING_M);
    Obstacles obstacles = {.items = NEW_ARRAY(Obstacle, max_int(most, 1))};
    Random random = random_seeded(track->scenery_seed, TRAFFIC_STREAM);
    add_barriers(&obstacles, track, &random);
    add_traffic(&obstacles, track, &random);
    return obstacles;
}

int obstacles_near(const Obstacles *obstacles, const Track *track, double tick, float along_m,
                   float behind_m, float ahead_m, Sighting near[OBSTACLES_NEAR_MAX]) {
    double time_s = tick / TICK_HZ;
    double laps_per_m = 1.0 / track->length_m;
    int count = 0;
    for (int i = 0; i < obstacles->count && count < OBSTACLES_NEAR_MAX; i++) {
        const Obstacle *obstacle = &obstacles->items[i];
        double gap_m = obstacle->start_m + obstacle->speed_mps * time_s - along_m;
        gap_m -= track->length_m * floor((gap_m + behind_m) * laps_per_m);
        if (gap_m <= ahead_m) {
            near[count++] = (Sighting){obstacle, (float)gap_m};
        }
    }
    return count;
}
