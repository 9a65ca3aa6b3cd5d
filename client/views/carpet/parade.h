/* parade.h: everything that stands or flies, drawn back to front. The level's things are in order
 * already; whatever moves is added each frame, and merged with them. */
#pragma once

#include "client/views/carpet/decor.h"
#include "client/views/carpet/lens.h"

enum { FIGURES_MAX = 1024 };

typedef struct {
    const Art *art;
    int column, row;
    Place foot;
    float m_per_px;
    Colour colour;
    bool glows;
    float shadow_m; /* the width of its shadow, or 0 */
} Figure;

typedef struct {
    Figure figures[FIGURES_MAX];
    int count;
} Parade;

/* What does not fit is left out. */
void parade_add(Parade *parade, const Figure *figure);
/* A mote of this size, about its middle. */
void parade_add_mote(Parade *parade, const Decor *decor, MoteShape shape, Place middle,
                     float size_m, Colour colour);
/* Empties the parade. The scene, which may be NULL, says which creatures have been hit. */
void parade_draw(Parade *parade, Raster *raster, const Decor *decor, const Lens *lens,
                 const Scene *scene, double tick);
