/* history.h: a game's recent frames and events, which all of a room's snapshots are made from. */
#pragma once

#include "proto/state/snapshot.h"
#include "shared/game/game.h"

enum { EVENTS_KEPT = 512 };

typedef struct {
    const Mode *mode;
    Frame frames[FRAMES_KEPT]; /* by number; frame 0 is empty */
    uint32_t newest;
    uint32_t *changed_in; /* by slot: the last frame that differs from the one before */
    Event events[EVENTS_KEPT];
    uint32_t event_count;
} History;

History *history_create(const World *world);
/* Takes NULL. */
void history_destroy(History *history);
/* After each step. */
void history_add_events(History *history, const EventList *events);
void history_capture(History *history, const Game *game);

static inline Frame *history_frame(History *history, uint32_t number) {
    return &history->frames[number % FRAMES_KEPT];
}
