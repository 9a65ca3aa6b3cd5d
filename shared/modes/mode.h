/* mode.h: a game, as a table of functions. Rooms, snapshots, replays, boards and the console know
 * a mode through this table alone. docs/architecture.md shows how to add one.
 *
 * A mode is a pure function of its world, rules, seats and inputs. It keeps nothing outside
 * Sim.state, allocates nothing in a step, and does its sums with core/maths.h. */
#pragma once

#include "shared/core/error.h"
#include "shared/core/hash.h"
#include "shared/core/schema.h"
#include "shared/game/frame.h"
#include "shared/game/results.h"

enum {
    TICK_HZ = 60,
    /* Every game opens with a countdown. Modes step through it, and their clocks start here. */
    GO_TICK = 3 * TICK_HZ,
    /* No game outlasts this, which bounds a replay and the work of checking it. */
    GAME_TICKS_MAX = 60 * 60 * TICK_HZ,
    TIME_LIMIT_S_MAX = GAME_TICKS_MAX / TICK_HZ - 60,
    LAPS_MAX = 20,
    SKILL_MAX = 100,
    VARIANTS_MAX = 8,
    INPUT_FIELDS_MAX = 32,
    EVENT_FIELDS_MAX = 8,
    EVENTS_PER_TICK_MAX = 64,
    OUTLINE_POINTS_MAX = 512,
    /* An INPUT_VIEW_LAG field counts in these parts of a tick. */
    VIEW_LAG_STEPS_PER_TICK = 4,
};
#define TICK_S (1.0f / (float)TICK_HZ)

/* --- What goes in --- */

typedef enum {
    INPUT_CONTROL,  /* a stick or button: falls to 0 when the player's input stops coming */
    INPUT_POSE,     /* where a head or hand is: stays as it was */
    INPUT_VIEW_LAG, /* how far behind this tick the player's picture was; the link fills it in */
} InputRole;

typedef struct {
    const char *name;
    int16_t min; /* the range holds 0, for a zeroed Input is the input of nobody */
    int16_t max;
    InputRole role;
    int step_bits; /* as in Field */
} InputField;

typedef struct {
    int16_t values[INPUT_FIELDS_MAX];
} Input;

typedef enum { SEAT_EMPTY, SEAT_PERSON, SEAT_BOT, OCCUPANT_COUNT } Occupant;

typedef struct {
    Occupant occupant;
    int32_t variant; /* which of Mode.variants */
    int32_t skill;   /* of a bot: 0 to SKILL_MAX */
} Seat;

typedef struct {
    uint64_t seed;
    int32_t laps; /* 0 in a mode that has none */
    /* From GO_TICK to the end, or 0 for none. An operator may raise it during the game. */
    int32_t time_limit_s;
    bool skip_briefing;
} Rules;

/* --- What comes out --- */

typedef struct {
    const char *name;
    const Field *fields;
    int field_count;
} EventKind;

typedef struct {
    uint32_t tick;
    int32_t kind;
    int32_t values[EVENT_FIELDS_MAX];
} Event;

typedef struct {
    Event items[EVENTS_PER_TICK_MAX];
    int count;
} EventList;

/* Adds an event, unless the tick has its fill. Values out of their field's range are clamped. */
static inline void events_add(EventList *events, Event event) {
    if (events->count < EVENTS_PER_TICK_MAX) {
        events->items[events->count++] = event;
    }
}

/* A course as a map shows it. */
typedef struct {
    float length_m;
    int entities;        /* things that its author placed */
    float floor_width_m; /* that players walk on, in a game that is played on foot; or 0 */
    float floor_length_m;
    bool closed;
    bool endless; /* the length and the points are only of how it begins */
    int point_count;
    Vec3 points[OUTLINE_POINTS_MAX];
} Survey;

/* --- The table --- */

/* One game in progress. A mode changes only what `state` points to. */
typedef struct {
    const void *world; /* from Mode.load. A practice room may swap it for one with other tuning. */
    void *state;       /* Mode.state_size bytes with no pointers, so that memcpy saves a game */
    uint32_t tick;     /* the tick that the next step simulates; that many are done */
    Rules rules;
    Seat seats[SEATS_MAX]; /* may change between steps, as players come and go */
} Sim;

typedef struct Mode {
    const char *name;
    const char *title;
    /* Names the step's code and the packing of course and tuning. See docs/replays.md. */
    int32_t physics_version;
    int seats_max;
    bool furthest_wins; /* its score is metres travelled, so a past run can be raced as a ghost */
    bool joinable_in_play; /* a latecomer takes an empty seat rather than watching */
    const char *default_course;
    int default_laps; /* 0 if the mode has no laps */
    int default_bots;
    int shortest_time_limit_s; /* 0 if the mode takes no limit */
    int default_time_limit_s;
    /* Its state and capacities are the same on every course, and its step copes when the course
     * changes under it. A practice room then takes a saved course in mid-game. */
    bool swaps_courses;
    int seat_hold_s; /* how long a dropped player's seat waits, unless a setting says otherwise */
    const char *const *variants; /* what a player chooses between; may be none */
    int variant_count;

    const InputField *inputs;
    int input_count;
    const EntityKind *kinds;
    int kind_count;
    const EventKind *events;
    int event_count;
    const Measure *measures; /* one board each; the first decides the game */
    int measure_count;
    const char *const *stats; /* JSON keys of SeatResult.stats */
    int stat_count;
    const Schema *tuning_schema;
    size_t tuning_size;

    /* Builds the unchanging world that rooms share. `course` may come from a stranger: check it,
     * and bound what it costs. `tuning` is in range, and outlives the world. NULL on failure. */
    void *(*load)(Bytes course, const void *tuning, Error *error);
    void (*unload)(void *world);
    void (*survey)(const void *world, Survey *survey);
    /* These two depend on the course alone, never on tuning. */
    int (*capacity)(const void *world, int kind);
    size_t (*state_size)(const void *world);

    /* The state is zeroed when this is called. */
    void (*start)(Sim *sim);
    /* Inputs are in range. Those of empty seats are zero. */
    void (*step)(Sim *sim, const Input inputs[SEATS_MAX], EventList *events);
    /* Comes true in bounded time whatever the players do, or fail to do. */
    bool (*over)(const Sim *sim);
    /* Covers what the state means, not how it is laid out. */
    void (*hash)(const Sim *sim, Hash *hash);
    /* The standing so far, into zeroed results. */
    void (*results)(const Sim *sim, Results *results);
    /* How much of the game is done, from 0 to 1. */
    float (*progress)(const Sim *sim);
    /* Where a seat is, in the frame of Survey.points. False if it is nowhere. */
    bool (*locate)(const Sim *sim, int seat, Vec3 *position);

    /* Plays a seat, for a bot on the server or an autopilot on a client's predicted game.
     * `skill` is 0 to 1. `memory` is pilot_size bytes of that seat's own, zero at first. */
    void (*drive)(const Sim *sim, int seat, float skill, void *memory, Input *input);
    size_t pilot_size;

    /* Writes every entity that exists into a cleared frame. */
    void (*capture)(const Sim *sim, Frame *frame);
    /* Optional. How much a seat cares about a member of a crowd, from 0 to 1. */
    float (*relevance)(const Sim *sim, int seat, int kind, int index);

    /* On a client: makes a started game what a snapshot says, exactly so for the `own` seats.
     * The frame's values are in range, but may be anything in range. */
    void (*adopt)(Sim *sim, const Frame *frame, SeatMask own);
    /* On a client: one tick of the `own` seats with the code of `step`, carrying along whatever
     * they can touch. The client then captures the result to draw it. */
    void (*predict)(Sim *sim, const Input inputs[SEATS_MAX], SeatMask own);
    /* How far to draw an entity as predicted (1) rather than interpolated in the past (0). */
    float (*foresight)(const Sim *sim, SeatMask own, int kind, int index);
} Mode;

/* The modes of this build. */
int mode_count(void);
const Mode *mode_at(int index);
/* NULL, with the choices in the error, if there is none of that name. */
const Mode *mode_find(const char *name, Error *error);
