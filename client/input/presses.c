#include "client/input/presses.h"

#include <string.h>

#define REPEAT_DELAY_S 0.38f
#define REPEAT_INTERVAL_S 0.09f

void presses_add(Presses *presses, Press press) {
    if (press.kind == PRESS_NONE || presses->count == PRESSES_MAX) {
        return;
    }
    presses->items[presses->count++] = press;
    if (press.kind >= PRESS_UP && press.kind <= PRESS_RIGHT) {
        presses->repeating = press.kind;
        presses->held_s = 0.0f;
        presses->fresh = true;
    }
}

void presses_release(Presses *presses, PressKind kind) {
    if (presses->repeating == kind) {
        presses->repeating = PRESS_NONE;
    }
}

Press presses_take(Presses *presses, float dt_s) {
    presses->held_s += presses->fresh ? 0.0f : dt_s;
    presses->fresh = false;
    if (presses->count > 0) {
        Press press = presses->items[0];
        presses->count--;
        memmove(presses->items, presses->items + 1, (size_t)presses->count * sizeof press);
        return press;
    }
    if (presses->held_s < REPEAT_DELAY_S) {
        return (Press){.kind = PRESS_NONE};
    }
    presses->held_s = REPEAT_DELAY_S - REPEAT_INTERVAL_S;
    return (Press){.kind = presses->repeating};
}
