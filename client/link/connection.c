#include "client/link/connection.h"

#include "proto/host/clock.h"
#include "proto/host/thread.h"
#include "shared/core/memory.h"

enum {
    UPDATE_US = 4 * US_PER_MS,
    SERVER_NAME_SIZE = HOST_NAME_SIZE + 8,
};

struct Connection {
    Profile profile;
    char server[SERVER_NAME_SIZE];
    bool pinned;
    Transport *transport;
    Link *link;
    pthread_mutex_t lock;
    pthread_t thread;
    bool stopping;
};

/* False once it is time to stop. */
static bool service(Connection *connection) {
    pthread_mutex_lock(&connection->lock);
    link_update(connection->link, clock_now().us);
    const LinkStatus *status = link_status(connection->link);
    bool first_meeting = !connection->pinned && status->server_key_known;
    PublicKey key = status->server_key;
    bool going_on = !connection->stopping;
    pthread_mutex_unlock(&connection->lock);
    if (first_meeting) {
        /* A profile that cannot be written still plays, and meets the server anew next time. */
        profile_pin_key(&connection->profile, connection->server, &key, &(Error){0});
        connection->pinned = true;
    }
    return going_on;
}

static void *run(void *context) {
    while (service(context)) {
        clock_sleep_until(clock_now().us + UPDATE_US);
    }
    return NULL;
}

static void release(Connection *connection) {
    link_destroy(connection->link);
    connection->transport->destroy(connection->transport);
    pthread_mutex_destroy(&connection->lock);
    free(connection);
}

void connection_server_name(const char *server, char *name, size_t size) {
    if (strchr(server, ':')) {
        text_copy(name, size, server);
    } else {
        text_format(name, size, "%s:%d", server, DEFAULT_GAME_PORT);
    }
}

Connection *connection_open(const ConnectionDef *def, Error *error) {
    LinkDef link = {.identity = def->profile->identity,
                    .entropy = entropy_system(),
                    .hello = def->hello,
                    .pinned_key = def->expected_key,
                    .jobs = JOBS_THREADED,
                    .draws = def->draws,
                    .persistent = def->persistent};
    char server[SERVER_NAME_SIZE];
    bool known = false;
    PublicKey key;
    connection_server_name(def->server, server, sizeof server);
    if (!text_is_printable(def->hello.password)) {
        error_set(error, "a password is UTF-8 text with no control character");
        return NULL;
    }
    if (!address_resolve(def->server, DEFAULT_GAME_PORT, &link.server, error) ||
        (!def->expected_key && !profile_pinned_key(def->profile, server, &known, &key, error))) {
        return NULL;
    }
    Connection *connection = NEW(Connection);
    connection->profile = *def->profile;
    text_copy(connection->server, sizeof connection->server, server);
    link.pinned_key = known ? &key : def->expected_key;
    link.cache = profile_cache(&connection->profile);
    link.transport = transport_for_client();
    connection->pinned = link.pinned_key != NULL;
    connection->transport = link.transport;
    connection->link = link_create(&link);
    pthread_mutex_init(&connection->lock, NULL);
    if (!thread_start(&connection->thread, run, connection)) {
        release(connection);
        error_set(error, "cannot start a thread for the link");
        return NULL;
    }
    return connection;
}

void connection_close(Connection *connection) {
    if (!connection) {
        return;
    }
    pthread_mutex_lock(&connection->lock);
    connection->stopping = true;
    pthread_mutex_unlock(&connection->lock);
    pthread_join(connection->thread, NULL);
    release(connection);
}

Link *connection_lock(Connection *connection) {
    pthread_mutex_lock(&connection->lock);
    return connection->link;
}

void connection_unlock(Connection *connection) {
    pthread_mutex_unlock(&connection->lock);
}
