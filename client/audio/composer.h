/* composer.h: improvises endless music from the styles in tunes.h. It needs no sound device, and
 * the same requests always give the same samples. */
#pragma once

#include "client/audio/music.h"

/* Music is made in blocks of this many pairs of left and right. */
enum { COMPOSER_BLOCK_FRAMES = 64 };
/* No sample is larger, which leaves room for the game's sounds. */
#define MUSIC_PEAK 0.3f

typedef struct Composer Composer;

/* Release by free. */
Composer *composer_create(void);
/* The next `block_count` blocks. Another tune comes in on the next beat, as the last dies away. */
void composer_play(Composer *composer, Music music, float *frames, int block_count);
