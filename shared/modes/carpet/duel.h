/* duel.h: one race of carpets. This is the mode's Sim.state. All of it is whole numbers, so a
 * client is told it exactly, and none of it depends on the level, which may change in mid-air. */
#pragma once

#include "shared/modes/carpet/carpet.h"
#include "shared/modes/carpet/touch.h"

enum {
    OFFSET_STEPS_MAX = 128 * STEPS_PER_M,
    SPEED_STEPS_MAX = 256 * STEPS_PER_M,
    Z_STEPS_MIN = CARPET_START_M * STEPS_PER_M,
    Z_STEPS_MAX = (LEVEL_ROWS_MAX + 1024) * STEPS_PER_M,
    DRAFT_FULL = 255,
    TIMER_TICKS_MAX = 10 * TICK_HZ,
    DUEL_TIME_MAX_MS = GAME_TICKS_MAX / TICK_HZ * MS_PER_S,
    DUEL_SPLITS = 4,
};

/* Each is a member, its range, how it blends, and Field.step_bits. */
#define FLIER_VALUES(VALUE)                                                                        \
    VALUE(x, -OFFSET_STEPS_MAX, OFFSET_STEPS_MAX, BLEND_LINEAR, 10)                                \
    VALUE(y, 0, OFFSET_STEPS_MAX, BLEND_LINEAR, 10)                                                \
    VALUE(z, Z_STEPS_MIN, Z_STEPS_MAX, BLEND_LINEAR, 13)                                           \
    VALUE(right_speed, -SPEED_STEPS_MAX, SPEED_STEPS_MAX, BLEND_LINEAR, 11)                        \
    VALUE(up_speed, -SPEED_STEPS_MAX, SPEED_STEPS_MAX, BLEND_LINEAR, 11)                           \
    VALUE(speed, 0, SPEED_STEPS_MAX, BLEND_LINEAR, 9)                                              \
    VALUE(steer_right, -CARPET_INPUT_FULL, CARPET_INPUT_FULL, BLEND_STEP, 5)                       \
    VALUE(steer_up, -CARPET_INPUT_FULL, CARPET_INPUT_FULL, BLEND_STEP, 5)                          \
    VALUE(draft, 0, DRAFT_FULL, BLEND_LINEAR, 5)                                                   \
    VALUE(boost_ticks, 0, TIMER_TICKS_MAX, BLEND_STEP, 4)                                          \
    VALUE(stagger_ticks, 0, TIMER_TICKS_MAX, BLEND_STEP, 4)                                        \
    VALUE(crash_ticks, 0, TIMER_TICKS_MAX, BLEND_STEP, 4) /* until the respawn */                  \
    VALUE(respawn_x, -OFFSET_STEPS_MAX, OFFSET_STEPS_MAX, BLEND_STEP, 13)                          \
    VALUE(respawn_y, 0, OFFSET_STEPS_MAX, BLEND_STEP, 13)                                          \
    VALUE(respawn_z, Z_STEPS_MIN, Z_STEPS_MAX, BLEND_STEP, 18)                                     \
    VALUE(crash_z, Z_STEPS_MIN, Z_STEPS_MAX, BLEND_STEP, 18)  /* of the furthest crash */          \
    VALUE(shield_z, Z_STEPS_MIN, Z_STEPS_MAX, BLEND_STEP, 18) /* nothing is solid before this */   \
    VALUE(bounces, 0, GAME_TICKS_MAX, BLEND_STEP, 2)                                               \
    VALUE(boosts, 0, GAME_TICKS_MAX, BLEND_STEP, 2)                                                \
    VALUE(respawns, 0, GAME_TICKS_MAX, BLEND_STEP, 2)

#define TUMBLE_VALUES(VALUE)                                                                       \
    VALUE(row, 0, LEVEL_ROWS_MAX - 1, BLEND_STEP, 10)                                              \
    VALUE(column, 0, LEVEL_COLUMNS_MAX - 1, BLEND_STEP, 6)                                         \
    VALUE(until_tick, 0, GAME_TICKS_MAX + TUMBLE_TICKS, BLEND_STEP, 12)                            \
    VALUE(right_speed, -SPEED_STEPS_MAX, SPEED_STEPS_MAX, BLEND_STEP, 13)                          \
    VALUE(up_speed, -SPEED_STEPS_MAX, SPEED_STEPS_MAX, BLEND_STEP, 13)                             \
    VALUE(speed, 0, SPEED_STEPS_MAX, BLEND_STEP, 15)

#define VALUE_MEMBER(name, min, max, blend, step_bits) int32_t name;

typedef struct {
    FLIER_VALUES(VALUE_MEMBER)
} Flier;

/* A creature is known by its place in the layers, which a reload of the level leaves alone. */
typedef struct {
    TUMBLE_VALUES(VALUE_MEMBER)
} Tumble;

typedef struct {
    bool played; /* the seat has had a carpet in this race */
    bool flying; /* and has it now */
    Flier flier;
    Wake wake;
    Spot confirmed; /* on a client: where the last snapshot put it */
    int32_t split_count;
    int32_t splits_ms[DUEL_SPLITS]; /* the last is the finish */
    int32_t draft_ticks;
    uint32_t steered_tick;
} Rider;

typedef struct {
    Rider riders[CARPET_SEATS];
    Tumble tumbles[TUMBLES_MAX];
    uint32_t first_finish_tick; /* of a person, or 0 */
    uint32_t awaited_until;     /* the last tick at which there was somebody to wait for */
} Duel;

static inline int32_t to_steps(float value) {
    return round_within(value * STEPS_PER_M, -SPEED_STEPS_MAX, SPEED_STEPS_MAX);
}

static inline int32_t to_ticks(float seconds) {
    return round_within(seconds * TICK_HZ, 0, GAME_TICKS_MAX);
}

static inline bool rider_has_finished(const Rider *rider) {
    return rider->split_count == DUEL_SPLITS;
}

static inline Spot flier_spot(const Flier *flier, uint32_t tick) {
    return (Spot){flier->x, flier->y, flier->z, (int32_t)tick};
}

static inline HitBox flier_box(const FlightTuning *flight, float x_m, float y_m) {
    return (HitBox){x_m, y_m, flight->body_width_m, flight->body_height_m};
}

/* The things past one place along the road, up to and at another. */
static inline Slice things_crossed(const Level *level, int32_t from_z, int32_t to_z) {
    return level_slice(level, floor_divide(from_z, STEPS_PER_M) + 1,
                       floor_divide(to_z, STEPS_PER_M) + 1);
}

/* duel.c: the race. */
void duel_start(Sim *sim);
void duel_step(Sim *sim, const Input inputs[SEATS_MAX], EventList *events);
void duel_predict(Sim *sim, const Input inputs[SEATS_MAX], SeatMask own);
bool duel_over(const Sim *sim);
/* From 1. Finishers rank by time, the rest by distance, and those who left come last. */
int duel_place(const Duel *duel, int seat);
void duel_results(const Sim *sim, Results *results);
float duel_progress(const Sim *sim);

enum { CARPET_STAT_BOUNCES, CARPET_STAT_BOOSTS, CARPET_STAT_SLIPSTREAM_MS, CARPET_STAT_COUNT };

/* flight.c: one carpet's tick, steered as its Flier says. */
void flight_step(const Sim *sim, int seat, EventList *events);
/* How deep a seat's carpet is in any rival's slipstream, from 0 to 1. */
float flight_draft(const Sim *sim, int seat);

/* sweep.c: what a carpet meets on its way from `from` to where it is now. */
void sweep_things(const Sim *sim, int seat, Spot from, EventList *events);

/* respawn.c: chooses where a carpet that has just crashed will come back. */
void respawn_plan(const Sim *sim, Rider *rider);

/* entities.c: the state, to frames and back. */
extern const EntityKind carpet_kinds[CARPET_KIND_COUNT];
void duel_capture(const Sim *sim, Frame *frame);
void duel_adopt(Sim *sim, const Frame *frame, SeatMask own);
void duel_hash(const Sim *sim, Hash *hash);
