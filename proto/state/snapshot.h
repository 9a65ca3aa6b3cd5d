/* snapshot.h: the bits of a snapshot, which sender.h writes and receiver.h reads.
 *
 *     head | events not yet acknowledged | entities, in the order of their slots
 *
 * A room captures numbered frames. Each entity goes as a change from the last frame in which the
 * client acknowledged that entity, or whole if there is no such frame among the last few. */
#pragma once

#include "shared/modes/mode.h"

enum {
    TICKS_PER_SNAPSHOT = 2,
    FRAMES_KEPT = 32,
    GAME_BITS = 8,
    STREAM_BITS = 4,
    WIRE_TICK_MAX = (1 << 18) - 1,
};
_Static_assert((int)GAME_TICKS_MAX < (int)WIRE_TICK_MAX, "a game's ticks must fit the wire");

static inline uint32_t game_tag(uint32_t game) {
    return game % (1U << GAME_BITS);
}

/* What the server tells a client of its inputs. */
typedef struct {
    bool any;
    int32_t newest_tick; /* that has arrived */
    bool timed;          /* a packet came since the last snapshot, and the latest of those... */
    int32_t timed_tick;  /* ...had inputs up to this tick... */
    int32_t early_ticks; /* ...and came this long before that tick was simulated */
} InputReport;

typedef struct {
    uint32_t game;   /* game_tag */
    uint32_t stream; /* changes when the server starts afresh with this client */
    uint16_t number; /* of the frame */
    int32_t tick;
    bool running; /* not paused or over */
    InputReport inputs;
} SnapshotHead;

typedef struct {
    uint32_t stream;
    uint16_t newest;
    uint32_t applied; /* bit n is frame newest - n */
} SnapshotAck;

/* Where a list of entities has come to. Zero it first. */
typedef struct {
    int next_slot;
    int32_t age;
} EntityCursor;

void snapshot_wire_head(Wire *wire, SnapshotHead *head);
void snapshot_wire_event(Wire *wire, const Mode *mode, uint32_t snapshot_tick, Event *event);
/* Which entity, and how many frames back its baseline is: 0 for none. */
void snapshot_wire_place(Wire *wire, EntityCursor *cursor, int *slot, int32_t *age);
/* `baseline` is NULL for an entity that goes whole, with its life. */
void snapshot_wire_entity(Wire *wire, const EntityKind *kind, const int32_t *baseline,
                          uint8_t *life, int32_t *values);

/* The kind that a slot belongs to. */
int layout_kind_of(const FrameLayout *layout, int slot);
