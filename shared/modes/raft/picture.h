/* picture.h: a raft game's entities, and how a view reads them back as plain structs. */
#pragma once

#include "shared/game/scene.h"
#include "shared/modes/raft/things.h"

typedef enum {
    RAFT_KIND_VOYAGE,
    RAFT_KIND_PLAYER,
    RAFT_KIND_ITEM,
    RAFT_KIND_SECTION,
    RAFT_KIND_CREATURE,
    RAFT_KIND_GRENADE,
    RAFT_KIND_BAT,
    RAFT_KIND_COUNT,
} RaftKind;

extern const EntityKind raft_kinds[RAFT_KIND_COUNT];

/* Held items come out in their holders' hands. Moods are timed against Scene.tick. */
void raft_picture_read(const Scene *scene, const Deck *deck, RaftThings *things);
/* False if there is no bat in this slot, which is below RaftWorld.bat_capacity. scene_life tells
 * when the slot has a new bat, and flock/flight.h gives its bank and wingbeat. */
bool raft_picture_bat(const Scene *scene, int slot, Vec3 *position);

/* The same two from a snapshot. */
void raft_frame_read(const Frame *frame, const Deck *deck, RaftThings *things);
bool raft_frame_bat(const Frame *frame, int slot, Vec3 *position);

void raft_frame_write(Frame *frame, const RaftThings *things);
void raft_frame_put_bat(Frame *frame, int slot, uint32_t generation, Vec3 position);
