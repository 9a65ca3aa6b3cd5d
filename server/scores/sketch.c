#include "server/scores/sketch.h"

#include <string.h>

static void keep_if_low(Sketch *sketch, int64_t phrase) {
    int at = sketch->count;
    while (at > 0 && sketch->phrases[at - 1] > phrase) {
        at--;
    }
    if (at == SKETCH_PHRASES || (at > 0 && sketch->phrases[at - 1] == phrase)) {
        return;
    }
    sketch->count = min_int(sketch->count + 1, SKETCH_PHRASES);
    memmove(&sketch->phrases[at + 1], &sketch->phrases[at],
            (size_t)(sketch->count - at - 1) * sizeof phrase);
    sketch->phrases[at] = phrase;
}

void sketch_add(Sketch *sketch, uint32_t tick, const Input *input) {
    if (memcmp(input, &sketch->last, sizeof *input) == 0) {
        return;
    }
    Hash change = {0};
    hash_int(&change, tick - sketch->last_tick);
    for (int i = 0; i < INPUT_FIELDS_MAX; i++) {
        hash_int(&change, input->values[i]);
    }
    sketch->last = *input;
    sketch->last_tick = tick;
    sketch->changes[sketch->change_count++ % PHRASE_CHANGES] = change.value;
    if (sketch->change_count < PHRASE_CHANGES) {
        return;
    }
    Hash phrase = {0};
    for (uint32_t i = 0; i < PHRASE_CHANGES; i++) {
        hash_u64(&phrase, sketch->changes[(sketch->change_count + i) % PHRASE_CHANGES]);
    }
    keep_if_low(sketch, (int64_t)(phrase.value >> 1));
}
