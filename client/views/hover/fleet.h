/* fleet.h: draws the craft, with their flames, trails, shadows and sparks. */
#pragma once

#include "client/views/hover/racers.h"

typedef struct Fleet Fleet;

Fleet *fleet_create(const HoverTuning *tuning);
/* Takes NULL. */
void fleet_destroy(Fleet *fleet);
/* Also moves the sparks on. */
void fleet_draw(Fleet *fleet, Renderer *renderer, const Racers *racers, const Camera *camera,
                float time_s, float dt_s);

/* `strength` is 0 to 1. */
void fleet_sparks(Fleet *fleet, Vec3 position, Vec3 velocity, float strength);
/* A shower of the racer's own colour, for a finish or a respawn. */
void fleet_glitter(Fleet *fleet, const Racer *racer);
/* Where a craft touches the wall on that side of the road: -1 is the left, and 1 the right. */
Vec3 fleet_flank(const Racer *racer, int side);
