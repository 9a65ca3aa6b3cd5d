/* private_server.h: the slipwake-server that solo play runs on. It listens on loopback, keeps its
 * boards in the player's profile, and ends with this program. */
#pragma once

#include "client/app/options.h"
#include "client/link/profile.h"

#include <sys/types.h>

/* A zeroed one is not running. */
typedef struct {
    pid_t pid;
    int log; /* its standard error */
    char folder[PATH_SIZE];
    int console; /* its socket, or 0 until that is needed */
    AddressText address;
    PublicKey key;
} PrivateServer;

/* Waits until it listens. Call it on the main thread. */
bool private_server_start(PrivateServer *server, const Options *options, const Profile *profile,
                          Error *error);
/* Passes on what it has logged. False if it has ended by itself. */
bool private_server_update(PrivateServer *server);
/* Freezes a room's game or lets it go on, without waiting. False if it could not be asked. */
bool private_server_pause(PrivateServer *server, const char *room, bool paused);
/* Waits until it has saved what it holds. */
void private_server_stop(PrivateServer *server);
