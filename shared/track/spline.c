#include "shared/track/spline.h"

#include "shared/core/memory.h"
#include "shared/track/arc.h"

enum { ARCS_PER_SPAN = 2 };
static const float SPAN_MIN_M = 0.01f;
/* The cosine of the widest angle between a knot's direction and the line to its neighbour. */
static const float FACING_MIN = 0.01f;

struct Spline {
    Arc *arcs;
    int arc_count;
    float length_m;
    bool closed;
};

/* --- Building --- */

/* The tangent of the circle through a knot and its neighbours. */
static Vec3 forward_between(Vec3 before, Vec3 at, Vec3 after) {
    Vec3 in = vec3_sub(at, before);
    Vec3 out = vec3_sub(after, at);
    return vec3_step(vec3_scale(in, vec3_dot(out, out)), out, vec3_dot(in, in));
}

static Vec3 natural_forward(const SplineKnot *knots, int count, bool closed, int index) {
    Vec3 before = knots[(index + count - 1) % count].position;
    Vec3 at = knots[index].position;
    Vec3 after = knots[(index + 1) % count].position;
    if (!closed && index == 0) {
        return vec3_sub(after, at);
    }
    if (!closed && index == count - 1) {
        return vec3_sub(at, before);
    }
    return forward_between(before, at, after);
}

/* The knot with unit axes at right angles, and its roll applied. */
static SplineKnot settled_knot(const SplineKnot *knots, int count, bool closed, int index) {
    SplineKnot knot = knots[index];
    Vec3 natural = vec3_unit(natural_forward(knots, count, closed, index), VEC3_FORWARD);
    knot.forward = vec3_unit(knot.forward, natural);
    Quat facing = quat_look(knot.forward, vec3_unit(knot.up, VEC3_UP));
    Vec3 rolled = {maths_sin(knot.roll), maths_cos(knot.roll), 0.0f};
    knot.up = vec3_unit(vec3_flatten(quat_rotate(facing, rolled), knot.forward), VEC3_UP);
    return knot;
}

/* Spreads the twist and the change of width that bring the span's end to the knot `to`. */
static void fit_ribbon(Arc *first, Arc *second, const SplineKnot *from, const SplineKnot *to) {
    SplineFrame end = arc_frame(second, 0.0f, second->length_m);
    float twist = maths_atan2(vec3_dot(to->up, end.right), vec3_dot(to->up, end.up));
    float length_m = first->length_m + second->length_m;
    first->twist_per_m = twist / length_m;
    first->width_m = from->width_m;
    first->widening = (to->width_m - from->width_m) / length_m;
    second->lean += first->twist_per_m * first->length_m;
    second->twist_per_m = first->twist_per_m;
    second->width_m = first->width_m + first->widening * first->length_m;
    second->widening = first->widening;
}

/* Of all bi-arcs between two knots, this is the one whose four tangent legs are equally long. */
static bool build_span(Arc arcs[ARCS_PER_SPAN], const SplineKnot *from, const SplineKnot *to) {
    Vec3 chord = vec3_sub(to->position, from->position);
    float chord_m = vec3_length(chord);
    float facing_m = min_float(vec3_dot(chord, from->forward), vec3_dot(chord, to->forward));
    if (!(chord_m >= SPAN_MIN_M && facing_m >= FACING_MIN * chord_m)) {
        return false;
    }
    Vec3 sum = vec3_add(from->forward, to->forward);
    float ahead_m = vec3_dot(chord, sum);
    float spread_m = vec3_distance(from->forward, to->forward) * chord_m;
    float reach_m = chord_m * chord_m / (ahead_m + sqrtf(ahead_m * ahead_m + spread_m * spread_m));
    Vec3 joint_forward = vec3_unit(vec3_step(chord, sum, -reach_m), from->forward);

    arcs[0] = arc_between(from->position, from->forward, joint_forward, reach_m, from->up);
    SplineFrame joint = arc_frame(&arcs[0], 0.0f, arcs[0].length_m);
    arcs[1] = arc_between(joint.position, joint_forward, to->forward, reach_m, joint.up);
    fit_ribbon(&arcs[0], &arcs[1], from, to);
    return true;
}

static void measure(Spline *spline) {
    double along_m = 0.0;
    for (int i = 0; i < spline->arc_count; i++) {
        spline->arcs[i].along_m = (float)along_m;
        along_m += spline->arcs[i].length_m;
    }
    spline->length_m = (float)along_m;
}

Spline *spline_create(const SplineKnot *knots, int count, bool closed) {
    if (count < (closed ? 3 : 2)) {
        return NULL;
    }
    int span_count = closed ? count : count - 1;
    Spline *spline = NEW(Spline);
    spline->closed = closed;
    spline->arc_count = ARCS_PER_SPAN * span_count;
    spline->arcs = NEW_ARRAY(Arc, spline->arc_count);
    SplineKnot from = settled_knot(knots, count, closed, 0);
    for (int span = 0; span < span_count; span++) {
        SplineKnot to = settled_knot(knots, count, closed, (span + 1) % count);
        if (!build_span(&spline->arcs[ARCS_PER_SPAN * span], &from, &to)) {
            spline_destroy(spline);
            return NULL;
        }
        from = to;
    }
    measure(spline);
    return spline;
}

void spline_destroy(Spline *spline) {
    if (spline) {
        free(spline->arcs);
        free(spline);
    }
}

/* --- From track space to the world --- */

float spline_length(const Spline *spline) {
    return spline->length_m;
}

float spline_knot_along(const Spline *spline, int knot) {
    int arc = ARCS_PER_SPAN * knot;
    return arc < spline->arc_count ? spline->arcs[arc].along_m : spline->length_m;
}

int spline_arc_count(const Spline *spline) {
    return spline->arc_count;
}

static float within_lap(const Spline *spline, float along_m) {
    if (!spline->closed) {
        return along_m;
    }
    float wrapped_m = along_m - spline->length_m * floorf(along_m / spline->length_m);
    return wrapped_m >= 0.0f && wrapped_m < spline->length_m ? wrapped_m : 0.0f;
}

int spline_arc_at(const Spline *spline, float along_m) {
    float wanted_m = within_lap(spline, along_m);
    int first = 0;
    for (int count = spline->arc_count; count > 1; count -= count / 2) {
        int middle = first + count / 2;
        first = spline->arcs[middle].along_m <= wanted_m ? middle : first;
    }
    return first;
}

/* `distance_m` may be off the arc, which matters only at the ends of an open spline. */
static SplineFrame frame_on_arc(const Spline *spline, int index, float across_m, float distance_m) {
    const Arc *arc = &spline->arcs[index];
    float on_arc_m = clamp_float(distance_m, 0.0f, arc->length_m);
    SplineFrame frame = arc_frame(arc, across_m, on_arc_m);
    if (!spline->closed) {
        frame.position = vec3_step(frame.position, frame.forward, distance_m - on_arc_m);
        frame.along_m = arc->along_m + distance_m;
    } else if (frame.along_m >= spline->length_m) {
        frame.along_m = 0.0f;
    }
    return frame;
}

SplineFrame spline_frame(const Spline *spline, float across_m, float along_m) {
    int arc = spline_arc_at(spline, along_m);
    float distance_m = within_lap(spline, along_m) - spline->arcs[arc].along_m;
    SplineFrame frame = frame_on_arc(spline, arc, across_m, distance_m);
    frame.position = vec3_step(frame.position, frame.right, across_m);
    return frame;
}

/* --- From the world to track space --- */

static SplinePlace place_on_arc(const Spline *spline, int index, float distance_m, Vec3 point) {
    const Arc *arc = &spline->arcs[index];
    float on_arc_m = clamp_float(distance_m, 0.0f, arc->length_m);
    SplinePlace place = {.frame = frame_on_arc(spline, index, 0.0f, on_arc_m), .arc = index};
    bool before_start = index == 0 && distance_m < 0.0f;
    bool past_end = index == spline->arc_count - 1 && distance_m > arc->length_m;
    if (!spline->closed && (before_start || past_end)) {
        float beyond_m = vec3_dot(vec3_sub(point, place.frame.position), place.frame.forward);
        place.frame = frame_on_arc(spline, index, 0.0f, on_arc_m + beyond_m);
    }
    Vec3 offset = vec3_sub(point, place.frame.position);
    place.across_m = vec3_dot(offset, place.frame.right);
    place.height_m = vec3_dot(offset, place.frame.up);
    arc_lean_normal(arc, place.across_m, &place.frame);
    return place;
}

SplinePlace spline_nearest(const Spline *spline, Vec3 point) {
    int best = 0;
    float best_gap_m = INFINITY;
    /* The joints bound the answer, which rules out nearly every arc without a closer look. */
    for (int i = 0; i < spline->arc_count; i++) {
        float gap_m = vec3_distance(point, spline->arcs[i].start);
        if (gap_m < best_gap_m) {
            best = i;
            best_gap_m = gap_m;
        }
    }
    for (int i = 0; i < spline->arc_count; i++) {
        const Arc *arc = &spline->arcs[i];
        if (vec3_distance(point, arc->start) - arc->length_m > best_gap_m) {
            continue;
        }
        float distance_m = clamp_float(arc_project(arc, point), 0.0f, arc->length_m);
        float gap_m = vec3_distance(point, arc_frame(arc, 0.0f, distance_m).position);
        if (gap_m < best_gap_m) {
            best = i;
            best_gap_m = gap_m;
        }
    }
    return spline_follow(spline, point, best);
}

/* The arc before (-1) or after (1), or -1 at the end of an open spline. */
static int neighbour(const Spline *spline, int arc, int direction) {
    int next = arc + direction;
    if (next >= 0 && next < spline->arc_count) {
        return next;
    }
    return spline->closed ? next - direction * spline->arc_count : -1;
}

SplinePlace spline_follow(const Spline *spline, Vec3 point, int arc) {
    int index = clamp_int(arc, 0, spline->arc_count - 1);
    float distance_m = arc_project(&spline->arcs[index], point);
    int direction = distance_m < 0.0f ? -1 : 1;
    for (int walked = 0; walked < spline->arc_count; walked++) {
        bool off = direction < 0 ? distance_m < 0.0f : distance_m > spline->arcs[index].length_m;
        int next = off ? neighbour(spline, index, direction) : -1;
        if (next < 0) {
            break;
        }
        float next_distance_m = arc_project(&spline->arcs[next], point);
        /* Rounding can put a joint off both arcs. It goes to the later one from either side, so
         * that following from an answer gives the same answer. */
        if (direction < 0 && next_distance_m > spline->arcs[next].length_m) {
            break;
        }
        index = next;
        distance_m = next_distance_m;
    }
    return place_on_arc(spline, index, distance_m, point);
}
