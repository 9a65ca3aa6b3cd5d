/* engines.h: the sound of each craft. It starts up on the grid and settles to its idle, and as it
 * gathers speed its rev fades in over that and rises. */
#pragma once

#include "client/views/hover/director.h"

typedef struct Engines Engines;

Engines *engines_create(Audio *audio);
/* Takes NULL. */
void engines_destroy(Engines *engines);
/* Once a frame. `volume` is 0 to 1. */
void engines_update(Engines *engines, const Racers *racers, const Director *director, float volume,
                    float dt_s);

/* A racer as the director's camera hears it, for a listener that rests at the origin. The views of
 * a split screen share that one listener, and each still hears from its own camera. */
Emitter racer_emitter(const Racer *racer, const Director *director, float gain, float range_m);
