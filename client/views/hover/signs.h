/* signs.h: draws the neon signs, every glyph an instance of one square. */
#pragma once

#include "client/views/hover/city_plan.h"
#include "client/views/hover/look.h"

typedef struct Signs Signs;

/* NULL on failure. */
Signs *signs_create(Renderer *renderer, Error *error);
/* Takes NULL. */
void signs_destroy(Signs *signs);
/* The sign of a TOWER_SIGNED, on the walls that face the eye, at a step of sign_cycle.h. */
void signs_draw(const Signs *signs, Renderer *renderer, const Tower *tower, Vec3 eye, int step);
