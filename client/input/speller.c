#include "client/input/speller.h"

#include "shared/core/maths.h"

#include <string.h>

#define LEVEL 0.25f
#define TURN_BEGINS 0.35f
#define NOD 0.6f
#define SLOWEST_PER_S 1.5f
#define FASTEST_PER_S 9.0f
/* In steps: a tap, or a lean that is taken back at once, turns one letter. */
#define FIRST_STEP_PAUSE 1.5f

static const char wheel[] = "\nABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789- ";
enum { WHEEL_PLACES = sizeof wheel - 1 };

static int place_at(const Speller *speller, int places) {
    return ((speller->wheel + places) % WHEEL_PLACES + WHEEL_PLACES) % WHEEL_PLACES;
}

char speller_letter(const Speller *speller, int places) {
    return wheel[place_at(speller, places)];
}

static void nod(Speller *speller, bool up) {
    size_t length = strlen(speller->letters);
    char letter = speller_letter(speller, 0);
    if (speller->done) {
        speller->done = up;
    } else if (!up) {
        speller->letters[length - (length > 0)] = '\0';
    } else if (letter == SPELLER_END) {
        speller->done = true;
    } else if (length < SPELLER_LETTERS_MAX && (letter != ' ' || length > 0)) {
        speller->letters[length] = letter;
        speller->letters[length + 1] = '\0';
    }
}

static void turn(Speller *speller, float lean, float dt_s) {
    int direction = lean > 0.0f ? 1 : -1;
    float strength = min_float(fabsf(lean), 1.0f);
    if (strength < (speller->turning == direction ? LEVEL : TURN_BEGINS)) {
        speller->turning = 0;
        return;
    }
    speller->turned += dt_s * lerp(SLOWEST_PER_S, FASTEST_PER_S, smoothstep(LEVEL, 1.0f, strength));
    if (speller->turning != direction || speller->turned >= 1.0f) {
        speller->turned = speller->turning == direction ? 0.0f : -FIRST_STEP_PAUSE;
        speller->turning = direction;
        speller->wheel = place_at(speller, direction);
    }
}

void speller_update(Speller *speller, Stick lean, float dt_s) {
    float across = fabsf(lean.x);
    float along = fabsf(lean.y);
    speller->armed |= across < LEVEL && along < LEVEL;
    if (speller->armed && along > NOD && along > across) {
        speller->armed = false;
        nod(speller, lean.y > 0.0f);
    }
    /* A rug never nods quite straight. */
    bool may_turn = speller->armed && !speller->done && across > along;
    turn(speller, may_turn ? lean.x : 0.0f, dt_s);
}

void speller_name(const Speller *speller, char name[SPELLER_LETTERS_MAX + 1]) {
    size_t length = strlen(speller->letters);
    while (length > 0 && speller->letters[length - 1] == ' ') {
        length--;
    }
    memcpy(name, speller->letters, length);
    name[length] = '\0';
}
