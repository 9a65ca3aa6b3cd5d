/* gauges.h: the tube's HUD: distance, air, the way to the next pump, time, speed and standings. */
#pragma once

#include "client/views/tube/lens.h"
#include "shared/core/text.h"

/* Zero it to begin. */
typedef struct {
    const char *title; /* of the banner, or NULL */
    char detail[NAME_SIZE];
    Colour colour;
    float age_s;
    float life_s;
    float alarm; /* 1 at a puncture, and fading */
} Gauges;

/* `followed` may be NULL. */
void gauges_advance(Gauges *gauges, const Bather *followed, float dt_s);
/* The server's word that the followed rider's run is over. */
void gauges_end_run(Gauges *gauges, bool flat);
void gauges_draw(const Gauges *gauges, Canvas *canvas, const Party *party, const Slide *slide,
                 const Lens *lens, double tick);
