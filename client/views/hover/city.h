/* city.h: draws the towers of a CityPlan, their signs, and the streets below them. */
#pragma once

#include "client/views/hover/look.h"

typedef struct City City;

/* NULL on failure. */
City *city_create(const Track *track, Renderer *renderer, Error *error);
/* Takes NULL. */
void city_destroy(City *city);
/* When `calm`, signs and searchlights stand still. */
void city_draw(City *city, Renderer *renderer, const Camera *camera, float time_s, bool calm);
