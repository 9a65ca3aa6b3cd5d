/* spline.h: a ribbon through space, open or closed. Each span between two knots is a bi-arc: two
 * circular arcs that meet at one tangent. Distance along an arc and the closest point on it both
 * have closed forms, so no query samples or refines the curve.
 *
 * Track space is (along, across, height) in metres: along the centre line from the first knot,
 * across it to the right, and up from the ribbon. A span depends on its own two knots alone, so
 * splines that share a knot join without a seam. */
#pragma once

#include "shared/core/vector.h"

typedef struct {
    Vec3 position;
    Vec3 forward; /* any length; zero takes the direction from the neighbouring knots */
    Vec3 up;      /* before the roll, and only roughly; zero is VEC3_UP */
    float roll;   /* radians; positive lowers the right edge, as in a banked right turn */
    float width_m;
} SplineKnot;

typedef struct {
    Vec3 position;
    Vec3 forward; /* these three are the centre line's axes: unit, and at right angles */
    Vec3 right;
    Vec3 up;
    Vec3 normal;   /* of the surface, which leans away from `up` off-centre where it twists */
    float along_m; /* within [0, length) on a closed spline */
    float width_m;
    float bend_per_m; /* curvature within the ribbon; positive turns right */
    float dip_per_m;  /* curvature out of it; positive in a valley or a loop */
} SplineFrame;

/* Where a point is in track space. */
typedef struct {
    SplineFrame frame; /* on the centre line, but with the normal under the point */
    float across_m;
    float height_m;
    int arc; /* the hint for the next spline_follow */
} SplinePlace;

typedef struct Spline Spline;

/* Copies what it needs. The ribbon twists the short way from knot to knot. NULL if there are under
 * two knots (three if closed), or if a knot is on top of the next or points away from it. */
Spline *spline_create(const SplineKnot *knots, int count, bool closed);
/* Takes NULL. */
void spline_destroy(Spline *spline);

float spline_length(const Spline *spline);
/* Knot `count` of a closed spline is the first again, a lap later. */
float spline_knot_along(const Spline *spline, int knot);
/* Two to a span: arc 2n starts at knot n. */
int spline_arc_count(const Spline *spline);
int spline_arc_at(const Spline *spline, float along_m);

/* A closed spline repeats, and an open one carries straight on past both ends. */
SplineFrame spline_frame(const Spline *spline, float across_m, float along_m);

/* The closest point of the whole centre line. Past an end of an open spline, `along_m` is negative
 * or more than the length. */
SplinePlace spline_nearest(const Spline *spline, Vec3 point);
/* The closest point of the stretch around `arc`, in constant time for something that moves a
 * little each tick. It stays on its own road where the spline crosses itself. Any hint is safe. */
SplinePlace spline_follow(const Spline *spline, Vec3 point, int arc);
