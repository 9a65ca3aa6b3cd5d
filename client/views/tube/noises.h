/* noises.h: the slide's sound: rushing water, wind in a jump, the hiss of a leak, and each knock.
 */
#pragma once

#include "client/views/tube/lens.h"

/* The first are the Moments. */
typedef enum { NOISE_COUNT_DOWN = MOMENT_COUNT, NOISE_GO, NOISE_TIME_UP, NOISE_COUNT } Noise;

typedef struct Noises Noises;

Noises *tube_noises_create(Audio *audio);
/* Takes NULL. */
void tube_noises_destroy(Noises *noises);
/* Each frame: moves the listener, steers the loops, and plays what has just happened. */
void tube_noises_update(Noises *noises, const Party *party, const Lens *lens, float volume);
/* In the listener's head. */
void tube_noises_play(Noises *noises, Noise noise);
