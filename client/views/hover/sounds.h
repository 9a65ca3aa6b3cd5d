/* sounds.h: engines, wind, knocks and chimes. */
#pragma once

#include "client/views/hover/director.h"

typedef enum {
    CUE_COUNT_DOWN,
    CUE_GO,
    CUE_GATE,
    CUE_LAP,
    CUE_BEST_LAP,
    CUE_FINISH,
    CUE_WALL,
    CUE_CONTACT,
    CUE_RESPAWN,
    CUE_COUNT,
} Cue;

typedef struct Sounds Sounds;

Sounds *sounds_create(Audio *audio);
/* Takes NULL. */
void sounds_destroy(Sounds *sounds);
/* Once a frame. `volume` is 0 to 1, and holds for cues too. */
void sounds_update(Sounds *sounds, const Racers *racers, const Director *director, float volume,
                   float dt_s);
/* At a racer, or in the listener's head if that is NULL. */
void sounds_cue(Sounds *sounds, Cue cue, const Racer *racer, float gain);
