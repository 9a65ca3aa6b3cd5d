#include "tests/support/road_checks.h"

#include "shared/core/memory.h"
#include "tests/support/test.h"

/* The most that the road's direction, and its tilt, may change in a metre. */
static const float TURN_MAX_PER_M = 1.0f / 30.0f;
/* The most that a turn may tighten from one section to the next. */
static const float TURN_CHANGE_MAX = 0.1f;
static const float WIDENING_MAX = 0.1f;
/* Closer along the road than this, two sections are the same stretch of it. */
static const float SAME_STRETCH_M = 100.0f;

static void check_join(const SplineFrame *from, const SplineFrame *to, const Section *section,
                       const char *name) {
    float length_m = section->length_m;
    bool joined = fabsf(vec3_distance(from->position, to->position) - length_m) < 0.05f;
    bool smooth = vec3_distance(from->forward, to->forward) < TURN_MAX_PER_M * length_m &&
                  vec3_distance(from->up, to->up) < TURN_MAX_PER_M * length_m &&
                  fabsf(from->width_m - to->width_m) < WIDENING_MAX * length_m;
    assert_that(joined, "%s has a gap at %.0f m", name, section->along_m);
    assert_that(smooth, "%s has a kink at %.0f m", name, section->along_m);
}

/* Whether any of a's surface is in the space that a craft on b might use. */
static bool intrudes(const SplineFrame *a, const SplineFrame *b) {
    for (int across = -2; across <= 2; across++) {
        Vec3 point = vec3_step(a->position, a->right, a->width_m * (float)across / 4.0f);
        Vec3 offset = vec3_sub(point, b->position);
        float height_m = vec3_dot(offset, b->up);
        if (fabsf(vec3_dot(offset, b->forward)) < SECTION_M / 2.0f &&
            fabsf(vec3_dot(offset, b->right)) < b->width_m / 2.0f && height_m > -1.0f &&
            height_m < TRACK_HEADROOM_M) {
            return true;
        }
    }
    return false;
}

static void check_clearance(const Track *track, const SplineFrame *frames, const char *name) {
    for (int a = 0; a < track->section_count; a++) {
        for (int b = a + 1; b < track->section_count; b++) {
            float apart_m = vec3_distance(frames[a].position, frames[b].position);
            if (apart_m > TRACK_WIDTH_MAX_M) {
                b += (int)((apart_m - TRACK_WIDTH_MAX_M) / SECTION_MAX_M);
            } else if (fabsf(track_gap(track, frames[a].along_m, frames[b].along_m)) >
                       SAME_STRETCH_M) {
                assert_that(!intrudes(&frames[a], &frames[b]) && !intrudes(&frames[b], &frames[a]),
                            "%s overlaps itself at %.0f m and %.0f m", name, frames[a].along_m,
                            frames[b].along_m);
            }
        }
    }
}

RoadFacts road_check(const Track *track, const char *name) {
    int count = track->section_count;
    SplineFrame *frames = NEW_ARRAY(SplineFrame, count);
    for (int i = 0; i < count; i++) {
        frames[i] = spline_frame(track->spline, 0.0f, track->sections[i].along_m);
    }
    RoadFacts facts = {.tightest_m = INFINITY};
    float lowest_m = INFINITY;
    float highest_m = -INFINITY;
    for (int i = 0; i < count; i++) {
        const Section *section = &track->sections[i];
        check_join(&frames[i], &frames[(i + 1) % count], section, name);
        assert_that(fabsf(track->sections[(i + 1) % count].turn - section->turn) < TURN_CHANGE_MAX,
                    "%s has a sudden corner at %.0f m", name, section->along_m);
        facts.tightest_m = min_float(facts.tightest_m, section->length_m / fabsf(section->turn));
        facts.steepest_bank = max_float(facts.steepest_bank, fabsf(frames[i].right.y));
        facts.sections[section->kind]++;
        facts.upside_down |= frames[i].up.y < -0.9f;
        lowest_m = min_float(lowest_m, frames[i].position.y);
        highest_m = max_float(highest_m, frames[i].position.y);
    }
    facts.rise_m = highest_m - lowest_m;
    check_clearance(track, frames, name);
    free(frames);
    return facts;
}
