/* loader.h: gets a room its world, off the tick. Rooms with the same content share one. */
#pragma once

#include "server/rooms/room.h"

/* When it is done the room has that course and the newest tuning. If it fails, a room that has a
 * world keeps it, and one that has none closes. A room loads one course at a time, and then only
 * the last that was asked for meanwhile. False if too many loads are waiting. */
bool loader_begin(Server *server, Room *room, const char *course, Error *error);
/* The world of a restored game, until the room is next in its lobby. */
void loader_impose(Room *room, World *world, const char *course);
/* Reloads if the library has changed and the room may take the change now. */
void loader_refresh(Server *server, Room *room);
