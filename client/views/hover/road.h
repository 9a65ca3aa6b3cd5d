/* road.h: the track as meshes: its surface, walls, lights and tunnels, in stretches that are each
 * built twice, for near and for far. */
#pragma once

#include "client/views/hover/look.h"

typedef struct Road Road;

/* It is painted with the five lanes of obstacles.h, or else with three. NULL on failure. */
Road *road_create(const Track *track, bool five_lanes, Renderer *renderer, Error *error);
/* Takes NULL. */
void road_destroy(Road *road);
void road_draw(Road *road, Renderer *renderer, const Camera *camera);

/* A point beside a frame of the centre line. */
static inline Vec3 road_point(const SplineFrame *frame, float across_m, float height_m) {
    return vec3_step(vec3_step(frame->position, frame->right, across_m), frame->up, height_m);
}
