/* chimes.h: the sounds of the menus. */
#pragma once

#include "client/audio/audio.h"
#include "client/ui/ui.h"

typedef struct {
    Sound sounds[CUE_COUNT];
} Chimes;

/* They last as long as the Audio. */
Chimes chimes_create(Audio *audio);
void chimes_play(const Chimes *chimes, Audio *audio, Cue cue);
