/* lagoon.h: the country that the slide runs down. Each section stands in a lagoon of its own, among
 * islands, and its jump crosses the falls to the next one. */
#pragma once

#include "client/render/renderer.h"
#include "client/views/tube/slide.h"

/* What must reach the lagoon below is made this long. */
#define LAGOON_DEPTH_MAX_M 260.0f

typedef struct Lagoons Lagoons;

/* NULL on failure. */
Lagoons *lagoons_create(Renderer *renderer, Error *error);
/* Takes NULL. */
void lagoons_destroy(Lagoons *lagoons);
void lagoons_draw(Lagoons *lagoons, const Slide *slide, Vec3 eye);
