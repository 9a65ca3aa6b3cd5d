/* requests.h: what an admitted player asks of the server. */
#pragma once

#include "server/rooms/player.h"

/* False if the message is not one that a client sends. */
bool requests_handle(Server *server, Player *player, const Message *message);
