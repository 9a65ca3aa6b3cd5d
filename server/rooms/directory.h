/* directory.h: the server's rooms: finding, making and freeing them, and who may join which. */
#pragma once

#include "server/rooms/room.h"

Room *directory_find(const Server *server, const char *name, Error *error);
/* `maker` is NULL for an operator, and `name` may be "" for a player. */
Room *directory_make(Server *server, const char *name, const RoomPlan *plan, const Player *maker,
                     Error *error);
/* A player who is refused is left in no room. */
bool directory_join(Server *server, Player *player, const Join *join, Error *error);
/* Frees the rooms that have closed. */
void directory_sweep(Server *server);

/* Fills in the mode's defaults, and checks the plan against the mode. */
bool plan_complete(RoomPlan *plan, const Mode *mode, Error *error);
