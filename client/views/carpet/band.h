/* band.h: the carpet's sounds: wind, the slipstream's hum, and a cue for each thing that happens.
 * Its tunes are in the Hijaz scale on D. */
#pragma once

#include "client/views/carpet/chase.h"

typedef struct Band Band;

Band *band_create(Audio *audio);
/* Takes NULL. */
void band_destroy(Band *band);
/* Once a frame, after the troupe and the chase. */
void band_play(Band *band, const Troupe *troupe, const Chase *chase, const ViewFrame *frame);
