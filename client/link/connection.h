/* connection.h: a Link over ENet, on a thread of its own, so that it is serviced while rendering
 * or loading stalls. It pins the server's key on first use. */
#pragma once

#include "client/link/profile.h"

typedef struct Connection Connection;

typedef struct {
    const char *server; /* HOST or HOST:PORT */
    const Profile *profile;
    Hello hello;
    bool draws;
    bool persistent;
    /* The key that the server must have, as for one this program started. Nothing is pinned. */
    const PublicKey *expected_key;
} ConnectionDef;

/* HOST:PORT, which is the name that a key is pinned under. */
void connection_server_name(const char *server, char *name, size_t size);

/* May wait for DNS. It does not wait for the server: watch the link's status. */
Connection *connection_open(const ConnectionDef *def, Error *error);
/* Takes NULL. */
void connection_close(Connection *connection);

/* The link is the caller's between these two. Copy out what is needed, and draw afterwards.
 * Its time is clock_now().us. */
Link *connection_lock(Connection *connection);
void connection_unlock(Connection *connection);
