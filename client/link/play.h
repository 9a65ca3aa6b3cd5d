/* play.h: one game, as a client takes part in it: snapshots in, inputs out, and the two clocks.
 *
 *     picture tick  <  newest snapshot  <  the server's tick  <  input tick
 *     (others)                                                   (own vehicle) */
#pragma once

#include "client/link/held_input.h"
#include "client/link/meter.h"
#include "proto/net/line.h"

typedef struct Play Play;

/* Borrows the meter and the controls, of which there are LOCAL_SEATS_MAX, or none (NULL) for an
 * autopilot. `lean` is as in LinkDef. */
Play *play_create(World *world, const RoomState *room, HeldInput *controls, Meter *meter,
                  bool lean);
/* Takes NULL. */
void play_destroy(Play *play);
/* False if the room has moved on to another game, or this link to other seats. */
bool play_follow(Play *play, World *world, const RoomState *room);
/* The next snapshot comes over a new line, and starts afresh. */
void play_restart(Play *play);

typedef enum { SNAPSHOT_APPLIED, SNAPSHOT_IGNORED, SNAPSHOT_MALFORMED } SnapshotFate;

SnapshotFate play_hear(Play *play, const Line *line, Heard *heard, int64_t now_us);
/* Simulates the ticks that are due. True if there were any. */
bool play_update(Play *play, int64_t now_us);
/* A snapshot has come on this line, so there is something to write. */
bool play_has_begun(const Play *play);
void play_write_inputs(Play *play, Wire *wire);

bool play_scene(Play *play, int64_t now_us, Scene *scene);
bool play_next_event(Play *play, Event *event);
float play_delay_ms(const Play *play, int64_t now_us);
