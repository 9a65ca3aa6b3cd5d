/* history.h: a game's recent frames and events, which all of a room's snapshots are made from. */
#pragma once

#include "proto/state/snapshot.h"
#include "shared/game/game.h"

enum { EVENTS_KEPT = 512, CODE_BYTES = 56, CODES_PER_SLOT = 2 };

/* An entity of the newest frame as it was written for one client. Those with the same baseline,
 * who are most of a room, get a copy. */
typedef struct {
    uint32_t frame;
    uint16_t age;
    uint16_t bits; /* 0 if it is too long to keep */
    uint8_t bytes[CODE_BYTES];
} EntityCode;

typedef struct {
    const Mode *mode;
    Frame frames[FRAMES_KEPT]; /* by number; frame 0 is empty */
    uint32_t newest;
    uint32_t *changed_in; /* by slot: the last frame that differs from the one before */
    EntityCode *codes;    /* by slot, then by age */
    Event events[EVENTS_KEPT];
    uint32_t event_count;
} History;

History *history_create(const World *world);
/* Takes NULL. */
void history_destroy(History *history);
/* After each step. */
void history_add_events(History *history, const EventList *events);
void history_capture(History *history, const Game *game);
/* Writes a slot of the newest frame as a change from `age` frames before, or whole for 0. */
void history_write_entity(History *history, int slot, int32_t age, Wire *wire);

static inline Frame *history_frame(History *history, uint32_t number) {
    return &history->frames[number % FRAMES_KEPT];
}
