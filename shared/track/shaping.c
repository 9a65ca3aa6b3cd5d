#include "shared/track/shaping.h"

#include "shared/core/memory.h"

enum { BANK_BLUR_PASSES = 40, RAISES_MAX = 64 };
/* Roads side by side need this much between their walls. */
static const float SIDE_GAP_M = 3.0f;
static const float DECK_M = 2.0f;
/* Raising a little more than is needed ends the work in a few rounds. */
static const float RAISE_SPARE_M = 0.5f;
static const float RAISE_MAX_M = 45.0f;
/* The tightest crest or dip of a ramp. */
static const float RAMP_RADIUS_M = 350.0f;
/* An S-curve of length L and height H has a tightest radius of L * L / (6 * H). */
static const float S_CURVE_BEND = 6.0f;

static Vec3 level(Vec3 v) {
    return (Vec3){v.x, 0.0f, v.z};
}

static bool is_stunt(const RoadPoint *point) {
    return point->kind == SECTION_LOOP || point->kind == SECTION_CORKSCREW;
}

/* --- Banking --- */

float shaping_turn_at(const Blueprint *blueprint, int index) {
    Vec3 at = blueprint_at(blueprint, index)->position;
    Vec3 in = level(vec3_sub(at, blueprint_at(blueprint, index - 1)->position));
    Vec3 out = level(vec3_sub(blueprint_at(blueprint, index + 1)->position, at));
    return maths_atan2(vec3_cross(out, in).y, vec3_dot(in, out));
}

void shaping_blur(float *values, int count, int passes) {
    for (int pass = 0; pass < passes; pass++) {
        float first = values[0];
        float before = values[count - 1];
        for (int i = 0; i < count; i++) {
            float at = values[i];
            float after = i + 1 < count ? values[i + 1] : first;
            values[i] = (before + at + after) / 3.0f;
            before = at;
        }
    }
}

void shaping_bank(Blueprint *blueprint, float bank_rad, float full_radius_m) {
    float *rolls = NEW_ARRAY(float, blueprint->count);
    for (int i = 0; i < blueprint->count; i++) {
        float sharpness = shaping_turn_at(blueprint, i) * full_radius_m / SECTION_M;
        rolls[i] = is_stunt(&blueprint->points[i]) ? 0 : bank_rad * clamp_float(sharpness, -1, 1);
    }
    shaping_blur(rolls, blueprint->count, BANK_BLUR_PASSES);
    for (int i = 0; i < blueprint->count; i++) {
        Vec3 forward = vec3_unit(vec3_sub(blueprint_at(blueprint, i + 1)->position,
                                          blueprint_at(blueprint, i - 1)->position),
                                 VEC3_FORWARD);
        RoadPoint *point = &blueprint->points[i];
        point->up = quat_rotate(quat_about(forward, rolls[i]), point->up);
    }
    free(rolls);
}

/* --- Overlaps --- */

/* The first point from `from` on that is another part of the road and, seen from above, touches
 * point `index`; or -1. */
static int next_sharing_ground(const Blueprint *blueprint, int index, int from) {
    const RoadPoint *point = &blueprint->points[index];
    const float widest_m = (point->width_m + TRACK_WIDTH_MAX_M) / 2.0f + SIDE_GAP_M;
    for (int i = from; i < blueprint->count; i++) {
        const RoadPoint *other = &blueprint->points[i];
        float apart_m = vec3_length(level(vec3_sub(other->position, point->position)));
        float touching_m = (point->width_m + other->width_m) / 2.0f + SIDE_GAP_M;
        float along_m = SECTION_M * (float)ring_gap(index, i, blueprint->count);
        if (apart_m < touching_m && along_m > 2.0f * touching_m) {
            return i;
        }
        /* The road cannot come back any sooner than this. */
        i += (int)(max_float(apart_m - widest_m, 0.0f) / SECTION_MAX_M);
    }
    return -1;
}

/* How far its edges stand above and below its middle. */
static float half_depth(const RoadPoint *point) {
    return point->width_m / 2.0f * (is_stunt(point) ? 1.0f : vec3_length(level(point->up)));
}

/* How much higher `upper` would have to be to clear `lower`. */
static float shortfall(const RoadPoint *upper, const RoadPoint *lower) {
    float needed_m = half_depth(upper) + DECK_M + TRACK_HEADROOM_M + half_depth(lower);
    return lower->position.y + needed_m - upper->position.y;
}

static bool is_clear(const RoadPoint *a, const RoadPoint *b) {
    return shortfall(a, b) <= 0.0f || shortfall(b, a) <= 0.0f;
}

static bool find_overlap(const Blueprint *blueprint, Overlap *overlap) {
    for (int i = 0; i < blueprint->count; i++) {
        for (int other = next_sharing_ground(blueprint, i, i + 1); other >= 0;
             other = next_sharing_ground(blueprint, i, other + 1)) {
            if (!is_clear(&blueprint->points[i], &blueprint->points[other])) {
                *overlap = (Overlap){i, other};
                return true;
            }
        }
    }
    return false;
}

/* The most that a point must rise to clear the road that it overlaps; 0 if there is none. */
static float rise_needed(const Blueprint *blueprint, int index) {
    int at = ring_index(index, blueprint->count);
    const RoadPoint *point = &blueprint->points[at];
    float rise_m = 0.0f;
    for (int other = next_sharing_ground(blueprint, at, 0); other >= 0;
         other = next_sharing_ground(blueprint, at, other + 1)) {
        if (!is_clear(point, &blueprint->points[other])) {
            rise_m = max_float(rise_m, shortfall(point, &blueprint->points[other]));
        }
    }
    return rise_m;
}

/* --- Bridges --- */

typedef struct {
    int first; /* either may be a lap out */
    int last;
    float rise_m;
} Deck;

/* Moves one end of the deck outward for as long as the overlap goes on. */
static int deck_end(const Blueprint *blueprint, int from, int direction, float *rise_m) {
    int end = from;
    for (int steps = 0; steps < blueprint->count / 4; steps++) {
        float needed_m = rise_needed(blueprint, end + direction);
        if (needed_m == 0.0f) {
            break;
        }
        *rise_m = max_float(*rise_m, needed_m);
        end += direction;
    }
    return end;
}

/* The higher part goes over; or, between equals, the one further from the start line. */
static Deck plan_deck(const Blueprint *blueprint, Overlap overlap) {
    float higher_m =
        blueprint->points[overlap.first].position.y - blueprint->points[overlap.second].position.y;
    bool further = ring_gap(0, overlap.first, blueprint->count) >
                   ring_gap(0, overlap.second, blueprint->count);
    int upper = higher_m > 0.0f || (higher_m == 0.0f && further) ? overlap.first : overlap.second;
    Deck deck = {.rise_m = rise_needed(blueprint, upper)};
    deck.first = deck_end(blueprint, upper, -1, &deck.rise_m);
    deck.last = deck_end(blueprint, upper, 1, &deck.rise_m);
    deck.rise_m += RAISE_SPARE_M;
    return deck;
}

/* `risen_m` holds each point's rise so far. */
static bool raise_deck(Blueprint *blueprint, Deck deck, float *risen_m) {
    float ramp_m = sqrtf(S_CURVE_BEND * RAMP_RADIUS_M * max_float(deck.rise_m, TRACK_HEADROOM_M));
    int ramp = 1 + (int)(ramp_m / SECTION_M);
    if (deck.last - deck.first + 2 * ramp >= blueprint->count) {
        return false;
    }
    for (int i = deck.first - ramp + 1; i < deck.last + ramp; i++) {
        int at = ring_index(i, blueprint->count);
        int outside = max_int(deck.first - i, i - deck.last);
        float rise_m = deck.rise_m * (1.0f - smoothstep(0.0f, (float)ramp, (float)outside));
        blueprint->points[at].position.y += rise_m;
        risen_m[at] += rise_m;
        if (is_stunt(&blueprint->points[at]) || risen_m[at] > RAISE_MAX_M) {
            return false;
        }
    }
    return true;
}

static bool raise_until_clear(Blueprint *blueprint, float *risen_m, Overlap *stuck) {
    for (int raises = 0; find_overlap(blueprint, stuck); raises++) {
        if (raises == RAISES_MAX || !raise_deck(blueprint, plan_deck(blueprint, *stuck), risen_m)) {
            return false;
        }
    }
    return true;
}

static bool mark_bridges(Blueprint *blueprint, Overlap *stuck) {
    for (int i = 0; i < blueprint->count; i++) {
        for (int other = next_sharing_ground(blueprint, i, i + 1); other >= 0;
             other = next_sharing_ground(blueprint, i, other + 1)) {
            RoadPoint *a = &blueprint->points[i];
            RoadPoint *b = &blueprint->points[other];
            if (is_stunt(a) != is_stunt(b)) {
                *stuck = (Overlap){i, other};
                return false;
            }
            if (!is_stunt(a)) {
                (a->position.y > b->position.y ? a : b)->kind = SECTION_BRIDGE;
            }
        }
    }
    return true;
}

bool shaping_bridge(Blueprint *blueprint, Overlap *stuck) {
    float *risen_m = NEW_ARRAY(float, blueprint->count);
    bool clear = raise_until_clear(blueprint, risen_m, stuck);
    free(risen_m);
    return clear && mark_bridges(blueprint, stuck);
}

void shaping_centre(Blueprint *blueprint) {
    Vec3 low = blueprint->points[0].position;
    Vec3 high = low;
    for (int i = 0; i < blueprint->count; i++) {
        box_enclose(&low, &high, blueprint->points[i].position);
    }
    Vec3 origin = vec3_lerp(low, high, 0.5f);
    origin.y = low.y;
    for (int i = 0; i < blueprint->count; i++) {
        blueprint->points[i].position = vec3_sub(blueprint->points[i].position, origin);
    }
}
