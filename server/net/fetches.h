/* fetches.h: the paths that a client can fetch over its link. */
#pragma once

#include "server/rooms/player.h"

void fetches_begin(Server *server, Player *player, const Fetch *fetch);
/* Takes the body. It is dropped if whoever asked has gone. */
void fetches_answer(Server *server, uint32_t ticket, int status, Buffer *body);
