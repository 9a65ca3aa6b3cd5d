#include "shared/modes/carpet/duel.h"

#include <string.h>

/* A Flier and a Tumble are their fields in order, so they are copied whole. */
#define VALUE_FIELD(name, min, max, blend, step_bits) {#name, (min), (max), (blend), (step_bits)},
#define FLIER_AT(member) (offsetof(Flier, member) / sizeof(int32_t))
#define TUMBLE_AT(member) (offsetof(Tumble, member) / sizeof(int32_t))

static const Field flier_fields[] = {FLIER_VALUES(VALUE_FIELD)};
static const Field tumble_fields[] = {TUMBLE_VALUES(VALUE_FIELD)};
_Static_assert(sizeof(Flier) == COUNT_OF(flier_fields) * sizeof(int32_t), "no padding");
_Static_assert(sizeof(Tumble) == COUNT_OF(tumble_fields) * sizeof(int32_t), "no padding");

enum { STANDING_PLACE, STANDING_SPLITS, STANDING_FINISH_MS, STANDING_COUNT };

static const Field standing_fields[STANDING_COUNT] = {
    [STANDING_PLACE] = {"place", 1, CARPET_SEATS, BLEND_STEP, 1},
    [STANDING_SPLITS] = {"splits", 0, DUEL_SPLITS, BLEND_STEP, 1},
    [STANDING_FINISH_MS] = {"finish_ms", 0, DUEL_TIME_MAX_MS, BLEND_STEP, 16},
};

const EntityKind carpet_kinds[CARPET_KIND_COUNT] = {
    [CARPET_KIND_FLIER] = {"flier", flier_fields, COUNT_OF(flier_fields), SENT_TO_ALL},
    [CARPET_KIND_STANDING] = {"standing", standing_fields, STANDING_COUNT, SENT_TO_ALL},
    [CARPET_KIND_TUMBLE] = {"tumble", tumble_fields, COUNT_OF(tumble_fields), SENT_TO_ALL},
};

void duel_capture(const Sim *sim, Frame *frame) {
    const Duel *duel = sim->state;
    for (int seat = 0; seat < CARPET_SEATS; seat++) {
        const Rider *rider = &duel->riders[seat];
        if (!rider->flying) {
            continue;
        }
        memcpy(frame_put(frame, CARPET_KIND_FLIER, seat, (uint32_t)rider->flier.respawns),
               &rider->flier, sizeof(Flier));
        int32_t *standing = frame_put(frame, CARPET_KIND_STANDING, seat, 0);
        standing[STANDING_PLACE] = duel_place(duel, seat);
        standing[STANDING_SPLITS] = rider->split_count;
        standing[STANDING_FINISH_MS] = rider->splits_ms[DUEL_SPLITS - 1];
    }
    for (int i = 0; i < TUMBLES_MAX; i++) {
        if (duel->tumbles[i].until_tick > (int32_t)sim->tick) {
            memcpy(frame_put(frame, CARPET_KIND_TUMBLE, i, 0), &duel->tumbles[i], sizeof(Tumble));
        }
    }
}

/* Wakes are not sent. A client draws each through the places that snapshots gave it. */
static void confirm_wake(Rider *rider, uint32_t tick) {
    Spot now = flier_spot(&rider->flier, tick);
    rider->wake.head = rider->confirmed;
    rider->wake.begun = rider->confirmed.tick > 0;
    wake_extend(&rider->wake, now);
    rider->confirmed = now;
}

void duel_adopt(Sim *sim, const Frame *frame, SeatMask own) {
    (void)own;
    Duel *duel = sim->state;
    for (int seat = 0; seat < CARPET_SEATS; seat++) {
        const int32_t *flier = frame_get(frame, CARPET_KIND_FLIER, seat);
        const int32_t *standing = frame_get(frame, CARPET_KIND_STANDING, seat);
        Rider *rider = &duel->riders[seat];
        rider->flying = flier && standing;
        rider->played = rider->flying;
        if (flier && standing) {
            memcpy(&rider->flier, flier, sizeof(Flier));
            rider->split_count = standing[STANDING_SPLITS];
            rider->splits_ms[DUEL_SPLITS - 1] = standing[STANDING_FINISH_MS];
            rider->draft_ticks = 0;
            confirm_wake(rider, frame->tick);
        }
    }
    for (int i = 0; i < TUMBLES_MAX; i++) {
        const int32_t *tumble = frame_get(frame, CARPET_KIND_TUMBLE, i);
        duel->tumbles[i] = (Tumble){0};
        if (tumble) {
            memcpy(&duel->tumbles[i], tumble, sizeof(Tumble));
        }
    }
}

#define HASH_FLIER(name, min, max, blend, step_bits) hash_int(hash, rider->flier.name);
#define HASH_TUMBLE(name, min, max, blend, step_bits) hash_int(hash, duel->tumbles[i].name);

static void hash_rider(Hash *hash, const Rider *rider) {
    FLIER_VALUES(HASH_FLIER)
    wake_hash(&rider->wake, hash);
    hash_int(hash, rider->played);
    hash_int(hash, rider->flying);
    hash_int(hash, rider->draft_ticks);
    hash_int(hash, rider->steered_tick);
    for (int i = 0; i < rider->split_count; i++) {
        hash_int(hash, rider->splits_ms[i]);
    }
}

void duel_hash(const Sim *sim, Hash *hash) {
    const Duel *duel = sim->state;
    for (int seat = 0; seat < CARPET_SEATS; seat++) {
        hash_rider(hash, &duel->riders[seat]);
    }
    for (int i = 0; i < TUMBLES_MAX; i++) {
        TUMBLE_VALUES(HASH_TUMBLE)
    }
    hash_int(hash, duel->first_finish_tick);
    hash_int(hash, duel->awaited_until);
}

/* --- To a view --- */

const Wake *carpet_wake(const Sim *sim, int seat) {
    return &((const Duel *)sim->state)->riders[seat].wake;
}

static float in_metres(double steps) {
    return (float)(steps / STEPS_PER_M);
}

bool carpet_flier_in_scene(const CarpetWorld *world, const Scene *scene, int seat,
                           CarpetFlierView *flier) {
    if (seat < 0 || seat >= CARPET_SEATS) {
        return false;
    }
    const double *values = scene_get(scene, CARPET_KIND_FLIER, seat);
    const double *standing = scene_get(scene, CARPET_KIND_STANDING, seat);
    if (!values || !standing) {
        return false;
    }
    float crash_left_s = (float)values[FLIER_AT(crash_ticks)] * TICK_S;
    float crash_left = min_float(crash_left_s / (world->tuning->knocks.crash_s + TICK_S), 0.99f);
    *flier = (CarpetFlierView){
        .x_m = in_metres(values[FLIER_AT(x)]),
        .y_m = in_metres(values[FLIER_AT(y)]),
        .z_m = fmin(fmax(values[FLIER_AT(z)], Z_STEPS_MIN), Z_STEPS_MAX) / STEPS_PER_M,
        .right_mps = in_metres(values[FLIER_AT(right_speed)]),
        .up_mps = in_metres(values[FLIER_AT(up_speed)]),
        .speed_mps = max_float(in_metres(values[FLIER_AT(speed)]), 0.0f),
        .draft = clamp_float((float)values[FLIER_AT(draft)] / DRAFT_FULL, 0.0f, 1.0f),
        .crashed = crash_left > 0.0f ? 1.0f - crash_left : 0.0f,
        .boosted = values[FLIER_AT(boost_ticks)] > 0.0,
        .shielded = values[FLIER_AT(shield_z)] > fmax(values[FLIER_AT(z)], Z_STEPS_MIN),
        .bounces = (int)values[FLIER_AT(bounces)],
        .boosts = (int)values[FLIER_AT(boosts)],
        .respawns = (int)values[FLIER_AT(respawns)],
        .place = clamp_int((int)standing[STANDING_PLACE], 1, CARPET_SEATS),
        .finished = standing[STANDING_SPLITS] >= DUEL_SPLITS,
        .finish_ms = (int32_t)standing[STANDING_FINISH_MS],
    };
    return true;
}

bool carpet_tumble_in_scene(const Scene *scene, int index, CarpetTumbleView *tumble) {
    const double *values = scene_get(scene, CARPET_KIND_TUMBLE, index);
    if (values) {
        *tumble = (CarpetTumbleView){
            .row = (int)values[TUMBLE_AT(row)],
            .column = (int)values[TUMBLE_AT(column)],
            .tick = values[TUMBLE_AT(until_tick)] - TUMBLE_TICKS,
            .right_mps = in_metres(values[TUMBLE_AT(right_speed)]),
            .up_mps = in_metres(values[TUMBLE_AT(up_speed)]),
            .forward_mps = in_metres(values[TUMBLE_AT(speed)]),
        };
    }
    return values != NULL;
}
