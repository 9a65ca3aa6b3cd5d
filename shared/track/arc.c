#include "shared/track/arc.h"

/* A turn of fewer radians than this is rounding noise. */
static const float STRAIGHT_BELOW = 1e-6f;

Arc arc_between(Vec3 start, Vec3 forward, Vec3 end_forward, float reach_m, Vec3 up) {
    Vec3 change = vec3_sub(end_forward, forward);
    float half_sine = vec3_length(change) / 2.0f;
    float half_cosine = vec3_length(vec3_add(forward, end_forward)) / 2.0f;
    float half_turn = maths_atan2(half_sine, half_cosine);
    Arc arc = {.start = start, .forward = forward, .inward = up, .length_m = 2.0f * reach_m};
    if (half_turn > STRAIGHT_BELOW) {
        arc.inward = vec3_unit(vec3_flatten(change, forward), up);
        arc.length_m *= half_cosine * half_turn / half_sine;
        arc.curvature = 2.0f * half_turn / arc.length_m;
    }
    arc.axis = vec3_cross(forward, arc.inward);
    arc.lean = maths_atan2(vec3_dot(up, arc.axis), vec3_dot(up, arc.inward));
    return arc;
}

void arc_lean_normal(const Arc *arc, float across_m, SplineFrame *frame) {
    Vec3 upright = vec3_scale(frame->up, fabsf(1.0f - across_m * frame->bend_per_m));
    Vec3 leaning = vec3_step(upright, frame->forward, across_m * arc->twist_per_m);
    frame->normal = vec3_unit(leaning, frame->up);
}

SplineFrame arc_frame(const Arc *arc, float across_m, float distance_m) {
    float half_turn = arc->curvature * distance_m / 2.0f;
    float half_sine = maths_sin(half_turn);
    float half_cosine = sqrtf(max_float(1.0f - half_sine * half_sine, 0.0f));
    float sine = 2.0f * half_sine * half_cosine;
    float cosine = 1.0f - 2.0f * half_sine * half_sine;
    float chord_m = arc->curvature > 0.0f ? 2.0f * half_sine / arc->curvature : distance_m;
    Vec3 chord = vec3_step(vec3_scale(arc->forward, half_cosine), arc->inward, half_sine);
    Vec3 inward = vec3_step(vec3_scale(arc->inward, cosine), arc->forward, -sine);

    float lean = arc->lean + arc->twist_per_m * distance_m;
    float lean_sine = maths_sin(lean);
    float lean_cosine = maths_cos(lean);
    SplineFrame frame = {
        .position = vec3_step(arc->start, chord, chord_m),
        .forward = vec3_step(vec3_scale(arc->forward, cosine), arc->inward, sine),
        .right = vec3_step(vec3_scale(arc->axis, lean_cosine), inward, -lean_sine),
        .up = vec3_step(vec3_scale(inward, lean_cosine), arc->axis, lean_sine),
        .along_m = arc->along_m + distance_m,
        .width_m = arc->width_m + arc->widening * distance_m,
        .bend_per_m = -arc->curvature * lean_sine,
        .dip_per_m = arc->curvature * lean_cosine,
    };
    arc_lean_normal(arc, across_m, &frame);
    return frame;
}

float arc_project(const Arc *arc, Vec3 point) {
    Vec3 offset = vec3_sub(point, arc->start);
    float ahead_m = vec3_dot(offset, arc->forward);
    if (arc->curvature == 0.0f) {
        return ahead_m;
    }
    float inward_m = vec3_dot(offset, arc->inward);
    float turn = maths_atan2(arc->curvature * ahead_m, 1.0f - arc->curvature * inward_m);
    float opposite = arc->curvature * arc->length_m / 2.0f - PI;
    return (turn < opposite ? turn + TAU : turn) / arc->curvature;
}
