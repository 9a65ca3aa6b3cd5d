/* receiver.h: a client's copy of a game's recent frames and events, built from snapshots. */
#pragma once

#include "proto/state/snapshot.h"
#include "shared/game/scene.h"
#include "shared/game/world.h"

enum {
    /* Past the newest snapshot, things are carried on for this long and then stand still. */
    EXTRAPOLATION_TICKS_MAX = 6,
    CROWD_EXTRAPOLATION_TICKS_MAX = 30,
};

typedef struct Receiver Receiver;

Receiver *receiver_create(const World *world);
/* Takes NULL. */
void receiver_destroy(Receiver *receiver);
/* Reads what follows the head. Give it snapshots only in the order in which they were sent.
 * False, changing nothing, if this one is malformed. */
bool receiver_read(Receiver *receiver, const SnapshotHead *head, Wire *wire);
/* The next snapshot begins a stream, whichever it names. The frames stay until then. */
void receiver_forget_stream(Receiver *receiver);
/* NULL before the first snapshot. A crowd's members in it may be from earlier ticks. */
const Frame *receiver_newest(const Receiver *receiver);
SnapshotAck receiver_ack(const Receiver *receiver);
bool receiver_next_event(Receiver *receiver, Event *event);
/* The game at any tick, once there is a frame. */
void receiver_scene(const Receiver *receiver, double tick, Scene *scene);
