/* furniture.h: what stands on and under the road: the start, gates, lamps, bridges and pillars. */
#pragma once

#include "client/views/hover/look.h"

typedef struct Furniture Furniture;

Furniture *furniture_create(const Track *track);
/* Takes NULL. */
void furniture_destroy(Furniture *furniture);
/* The start's lights follow the countdown to GO_TICK. When `calm`, lamps shed no pools of light,
 * for those flicker by at speed. */
void furniture_draw(const Furniture *furniture, Renderer *renderer, const Camera *camera,
                    double tick, bool calm);
