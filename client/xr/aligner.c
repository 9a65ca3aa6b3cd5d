#include "client/xr/aligner.h"

#include "client/xr/gestures.h"

#include <stdio.h>

#define STILL_M 0.012f

static bool same_marks(const FloorMark *a, const FloorMark *b) {
    bool same = true;
    for (int i = 0; i < ARENA_MARKS; i++) {
        same &= a[i].x_m == b[i].x_m && a[i].z_m == b[i].z_m;
    }
    return same;
}

static void begin_touch(Aligner *aligner, int mark) {
    aligner->mark = mark;
    aligner->armed = false;
    aligner->held_s = 0.0f;
    aligner->samples = 0;
}

static bool solve(Aligner *aligner) {
    Alignment alignment;
    bool good = alignment_solve(&aligner->touches, &alignment, &aligner->refusal);
    aligner->error_mm = alignment.error_mm;
    if (good) {
        aligner->state = ALIGNMENT_GOOD;
        aligner->placed = true;
        aligner->stage = alignment.stage;
        aligner->refusal = (Error){0};
        fprintf(stderr, "Aligned, with an error of %d mm.\n", alignment.error_mm);
    } else {
        fprintf(stderr, "The alignment is refused: %s.\n", aligner->refusal.text);
    }
    return good;
}

void aligner_set_marks(Aligner *aligner, const FloorMark marks[ARENA_MARKS]) {
    if (aligner->knows_marks && same_marks(aligner->touches.marks, marks)) {
        return;
    }
    *aligner = (Aligner){aligner->profile, aligner->station, .knows_marks = true};
    bool found;
    Error error;
    if (!alignment_load(aligner->profile, aligner->station, &found, &aligner->touches, &error)) {
        fprintf(stderr, "The station must be aligned again: %s\n", error.text);
    }
    if (found && same_marks(aligner->touches.marks, marks)) {
        solve(aligner);
    }
    memcpy(aligner->touches.marks, marks, sizeof aligner->touches.marks);
}

void aligner_restart(Aligner *aligner) {
    Error error;
    if (!alignment_forget(aligner->profile, aligner->station, &error)) {
        fprintf(stderr, "The old alignment cannot be removed: %s\n", error.text);
    }
    aligner->state = ALIGNMENT_NONE;
    aligner->error_mm = 0;
    aligner->refusal = (Error){0};
    begin_touch(aligner, 0);
}

void aligner_recentre(Aligner *aligner) {
    bool was_placed = aligner->placed || aligner->state == ALIGNMENT_RECENTRED;
    aligner_restart(aligner);
    aligner->placed = false;
    if (was_placed) {
        aligner->state = ALIGNMENT_RECENTRED;
        fputs("The runtime has recentred, so the station must be aligned again.\n", stderr);
    }
}

/* The lower of those whose triggers are held, or NULL. */
static const TrackedHand *touching_hand(const Tracking *tracking) {
    const TrackedHand *lowest = NULL;
    for (int side = 0; side < HAND_COUNT; side++) {
        const TrackedHand *hand = &tracking->hands[side];
        if (hand->trigger > GESTURE_PRESS &&
            (!lowest || hand->aim.position.y < lowest->aim.position.y)) {
            lowest = hand;
        }
    }
    return lowest;
}

static bool gather(Aligner *aligner, const TrackedHand *hand, float dt_s) {
    aligner->armed |= hand == NULL;
    if (!aligner->armed || !hand || !hand->tracked ||
        (aligner->samples > 0 && vec3_distance(hand->aim.position, aligner->mean) > STILL_M)) {
        aligner->held_s = 0.0f;
        aligner->samples = 0;
        return false;
    }
    aligner->samples++;
    aligner->mean = vec3_lerp(aligner->mean, hand->aim.position, 1.0f / (float)aligner->samples);
    aligner->held_s += dt_s;
    return aligner->held_s >= TOUCH_S;
}

AlignerNews aligner_update(Aligner *aligner, const Tracking *tracking, float dt_s) {
    if (!aligner->knows_marks || aligner->state == ALIGNMENT_GOOD ||
        !gather(aligner, touching_hand(tracking), dt_s)) {
        return ALIGNER_QUIET;
    }
    aligner->touches.touches[aligner->mark] = aligner->mean;
    fprintf(stderr, "Touched mark %d.\n", aligner->mark + 1);
    begin_touch(aligner, (aligner->mark + 1) % ARENA_MARKS);
    if (aligner->mark > 0) {
        return ALIGNER_TOUCHED;
    }
    if (!solve(aligner)) {
        return ALIGNER_REFUSED;
    }
    Error error;
    if (!alignment_save(aligner->profile, aligner->station, &aligner->touches, &error)) {
        fprintf(stderr, "The alignment holds until the program ends: %s\n", error.text);
    }
    return ALIGNER_ALIGNED;
}
