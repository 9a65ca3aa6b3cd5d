/* arcade.h: craft among obstacles: what a crash does, and how a bot keeps out of one. */
#pragma once

#include "shared/modes/hover/craft.h"

typedef struct {
    ObstacleKind kind;
    float speed_mps; /* 0 if there was no crash */
} Crash;

/* For a settled craft that was at `from_m` along the track before the step that ends at `tick`.
 * It leaves the craft settled. */
Crash arcade_collide(const HoverWorld *world, Craft *craft, float from_m, uint32_t tick);
/* The line across the road, as near to `wanted_m` as is safe. */
float arcade_clear_line(const HoverWorld *world, const Craft *craft, float wanted_m, uint32_t tick);
