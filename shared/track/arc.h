/* arc.h: one circular arc of a spline. It is kept as a start, a direction and a curvature rather
 * than a centre and a radius, so that precision holds as it becomes a straight line. */
#pragma once

#include "shared/track/spline.h"

typedef struct {
    Vec3 start;
    Vec3 forward;
    Vec3 inward; /* toward the centre */
    Vec3 axis;   /* forward x inward */
    float curvature;
    float length_m;
    float along_m; /* of its start, on the spline */
    float lean;    /* the ribbon's up at the start, as an angle from `inward` toward `axis` */
    float twist_per_m;
    float width_m;
    float widening; /* metres per metre */
} Arc;

/* The arc that turns from one unit direction to another, and whose end tangents meet `reach_m`
 * from both ends. Its ribbon starts with this `up`, and has no twist or width yet. */
Arc arc_between(Vec3 start, Vec3 forward, Vec3 end_forward, float reach_m, Vec3 up);

/* The centre line's frame `distance_m` from the start, with the normal at `across_m`. */
SplineFrame arc_frame(const Arc *arc, float across_m, float distance_m);
/* Leans a frame's normal as the arc's twist does at `across_m`. */
void arc_lean_normal(const Arc *arc, float across_m, SplineFrame *frame);
/* How far from the start the arc's whole circle comes closest to a point. It is outside
 * [0, length_m] if the point is off an end, and then on the side of the nearer end. */
float arc_project(const Arc *arc, Vec3 point);
