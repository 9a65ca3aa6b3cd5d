/* A carpet comes back a few seconds along its wake, moved aside into a lane that is clear until
 * past what it hit. Where there is no such lane, or it crashes again without getting further, it
 * is shielded until past there. So every second crash, at worst, gets a player further. */
#include "shared/modes/carpet/duel.h"

enum {
    PAST_STEPS = 6 * STEPS_PER_M,
    LANE_RINGS = 24,
    /* Bounds the search in a level that is painted solid. */
    LOOKS_MAX = 20000,
};
static const float LANE_GAP_M = 1.0f;
static const float LANE_MARGIN_M = 0.8f;

typedef struct {
    const CarpetWorld *world;
    Slice ahead;
    int looks_left;
} Search;

/* Of all that can kill, in every frame and wherever it may roam. */
static bool blocks(const Level *level, const Thing *thing, HitBox box) {
    const ThingKind *kind = &level->kinds[thing->kind];
    if (kind->traits.nature != NATURE_SOLID) {
        return false;
    }
    Stance stance = thing_stance(level, thing, 0.0f);
    box.width_m += 4.0f * kind->traits.roam_m;
    for (stance.frame = 0; stance.frame < kind->traits.frames; stance.frame++) {
        if (touch_cover(kind, stance, box) > 0.0f) {
            return true;
        }
    }
    return false;
}

static bool is_clear_lane(Search *search, float x_m, float y_m) {
    const FlightTuning *flight = &search->world->tuning->flight;
    if (fabsf(x_m) > flight->half_width_m || y_m < metres(to_steps(flight->floor_m)) ||
        y_m > flight->ceiling_m) {
        return false;
    }
    HitBox box = {x_m, y_m, flight->body_width_m + LANE_MARGIN_M,
                  flight->body_height_m + LANE_MARGIN_M};
    for (const Thing *thing = search->ahead.first; thing < search->ahead.end; thing++) {
        if (search->looks_left-- <= 0 || blocks(search->world->level, thing, box)) {
            return false;
        }
    }
    return true;
}

/* In growing diamonds around the spot. */
static bool move_to_clear_lane(Search *search, Spot *spot) {
    for (int ring = 0; ring <= LANE_RINGS; ring++) {
        for (int i = 0; i < 2 * (2 * ring + 1); i++) {
            int up = ring - i / 2;
            int right = (ring - max_int(up, -up)) * (i % 2 ? -1 : 1);
            float x_m = metres(spot->x) + LANE_GAP_M * (float)right;
            float y_m = metres(spot->y) + LANE_GAP_M * (float)up;
            if (is_clear_lane(search, x_m, y_m)) {
                spot->x = to_steps(x_m);
                spot->y = to_steps(y_m);
                return true;
            }
        }
    }
    return false;
}

void respawn_plan(const Sim *sim, Rider *rider) {
    const CarpetWorld *world = sim->world;
    Flier *flier = &rider->flier;
    int32_t then = (int32_t)sim->tick - to_ticks(world->tuning->knocks.respawn_back_s);
    Spot spot = wake_back_to(&rider->wake, then);
    spot.z = min_int(spot.z, flier->z);
    bool stuck = flier->respawns > 0 && flier->z <= flier->crash_z + PAST_STEPS;
    flier->crash_z = max_int(flier->crash_z, flier->z);
    int32_t past_z = min_int(flier->crash_z + PAST_STEPS, Z_STEPS_MAX);

    Search search = {world, things_crossed(world->level, spot.z - 1, past_z), LOOKS_MAX};
    if (!move_to_clear_lane(&search, &spot) || stuck) {
        flier->shield_z = past_z;
    }
    flier->respawn_x = spot.x;
    flier->respawn_y = spot.y;
    flier->respawn_z = spot.z;
}
