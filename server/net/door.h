/* door.h: who may come in. */
#pragma once

#include "server/net/session.h"

/* Gives the session its player, new or returning, or refuses it with the reason and closes it. */
void door_admit(Server *server, Session *session, const Hello *hello);
