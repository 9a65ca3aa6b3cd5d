/* sketch.h: a sample of how a seat's controls moved. One input changed early can send a copy down
 * a path of its own, but the rest of its inputs still give it away.
 *
 * A phrase is several changes of input in a row, with the ticks between them. A sketch keeps the
 * phrases whose hashes are lowest, so runs that share phrases tend to keep the same ones. */
#pragma once

#include "shared/modes/mode.h"

enum { PHRASE_CHANGES = 8, SKETCH_PHRASES = 256 };

/* A zeroed one is ready. */
typedef struct {
    int64_t phrases[SKETCH_PHRASES]; /* ascending, each once */
    int count;
    Input last;
    uint32_t last_tick;
    uint64_t changes[PHRASE_CHANGES]; /* a ring of hashes */
    uint32_t change_count;
} Sketch;

void sketch_add(Sketch *sketch, uint32_t tick, const Input *input);
