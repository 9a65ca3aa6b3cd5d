#include "shared/track/track.h"

#include "shared/core/memory.h"
#include "shared/track/blueprint.h"

/* The cosine of the most that direction or tilt may change within a section: about 37 degrees. */
static const float ALIGNMENT_MIN = 0.8f;
static const float CHECKPOINT_SPACING_M = 400.0f;

static bool check_section(const Blueprint *blueprint, int index, Error *error) {
    const RoadPoint *from = blueprint_at(blueprint, index);
    const RoadPoint *to = blueprint_at(blueprint, index + 1);
    Vec3 chord = vec3_sub(to->position, from->position);
    Vec3 next_chord = vec3_sub(blueprint_at(blueprint, index + 2)->position, to->position);
    Vec3 forward = vec3_unit(chord, VEC3_ZERO);
    float length_m = vec3_length(chord);
    if (length_m < SECTION_MIN_M || length_m > SECTION_MAX_M) {
        return error_set(error, "section %d of the track is %.1f m long, not %.0f to %.0f", index,
                         length_m, SECTION_MIN_M, SECTION_MAX_M);
    }
    if (vec3_dot(forward, vec3_unit(next_chord, VEC3_ZERO)) < ALIGNMENT_MIN) {
        return error_set(error, "section %d of the track turns too sharply", index);
    }
    if (vec3_dot(vec3_flatten(from->up, forward), to->up) < ALIGNMENT_MIN) {
        return error_set(error, "section %d of the track twists too sharply", index);
    }
    return true;
}

static Spline *spline_of(const Blueprint *blueprint, Error *error) {
    for (int i = 0; i < blueprint->count; i++) {
        if (!check_section(blueprint, i, error)) {
            return NULL;
        }
    }
    SplineKnot *knots = NEW_ARRAY(SplineKnot, blueprint->count);
    for (int i = 0; i < blueprint->count; i++) {
        const RoadPoint *point = &blueprint->points[i];
        knots[i] =
            (SplineKnot){.position = point->position, .up = point->up, .width_m = point->width_m};
    }
    Spline *spline = spline_create(knots, blueprint->count, true);
    free(knots);
    if (!spline) {
        error_set(error, "the track doubles back on itself");
    }
    return spline;
}

static void describe_sections(Track *track, const Blueprint *blueprint) {
    SplineFrame start = spline_frame(track->spline, 0.0f, 0.0f);
    track->low = start.position;
    track->high = start.position;
    for (int i = 0; i < track->section_count; i++) {
        float along_m = spline_knot_along(track->spline, i);
        float end_m = spline_knot_along(track->spline, i + 1);
        SplineFrame end = spline_frame(track->spline, 0.0f, end_m);
        Vec3 right = vec3_unit(vec3_add(start.right, end.right), start.right);
        track->sections[i] = (Section){
            .kind = blueprint->points[i].kind,
            .along_m = along_m,
            .length_m = end_m - along_m,
            .width_m = start.width_m,
            .turn = vec3_dot(vec3_sub(end.forward, start.forward), right),
        };
        Vec3 to_edge = vec3_scale(start.right, start.width_m / 2.0f);
        box_enclose(&track->low, &track->high, vec3_add(start.position, to_edge));
        box_enclose(&track->low, &track->high, vec3_sub(start.position, to_edge));
        start = end;
    }
}

static Track *track_of(const Blueprint *blueprint, Spline *spline) {
    Track *track = NEW(Track);
    track->spline = spline;
    track->length_m = spline_length(spline);
    track->scenery_seed = blueprint->scenery_seed;
    track->section_count = blueprint->count;
    track->sections = NEW_ARRAY(Section, blueprint->count);
    float per_sector = track->length_m / TRACK_SECTORS / CHECKPOINT_SPACING_M;
    track->checkpoint_count =
        TRACK_SECTORS * round_within(per_sector, 1, TRACK_CHECKPOINTS_MAX / TRACK_SECTORS);
    describe_sections(track, blueprint);
    return track;
}

Track *track_load(Bytes packed, Error *error) {
    Blueprint blueprint = {0};
    if (!blueprint_unpack(packed, &blueprint, error)) {
        return NULL;
    }
    Spline *spline = spline_of(&blueprint, error);
    Track *track = spline ? track_of(&blueprint, spline) : NULL;
    blueprint_destroy(&blueprint);
    return track;
}

void track_destroy(Track *track) {
    if (track) {
        spline_destroy(track->spline);
        free(track->sections);
        free(track);
    }
}

const Section *track_section_at(const Track *track, float along_m) {
    return &track->sections[spline_arc_at(track->spline, along_m) / 2];
}

float track_checkpoint_along(const Track *track, int checkpoint) {
    return (float)((double)track->length_m * checkpoint / track->checkpoint_count);
}

float track_gap(const Track *track, float from_m, float to_m) {
    float gap_m = to_m - from_m;
    return gap_m - track->length_m * floorf(gap_m / track->length_m + 0.5f);
}
