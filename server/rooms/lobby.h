/* lobby.h: a room between games: who is ready, what the maker arranges, and when to start. */
#pragma once

#include "server/rooms/room.h"

/* Once a tick, for a room that is not in a game. */
void lobby_update(Server *server, Room *room);
/* From any phase but a game's. */
void lobby_enter(Server *server, Room *room);
void lobby_set_ready(Player *player, bool ready);
bool lobby_arrange(Server *server, Room *room, const Arrangement *arrangement, Error *error);
bool lobby_remove(Server *server, Room *room, int seat, Error *error);
