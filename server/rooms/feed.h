/* feed.h: the state channel between a room and its members: inputs in, snapshots out. */
#pragma once

#include "server/rooms/player.h"

/* False if the packet is malformed. One for another game is merely ignored. */
bool feed_hear(Player *player, Wire *state);
/* Once a tick: sends snapshots when they are due. */
void feed_update(Server *server, Room *room);
