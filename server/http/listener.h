/* listener.h: addresses as the HTTP server meets them, and its listening socket. */
#pragma once

#include "shared/core/error.h"

#include <netinet/in.h>

/* IPv6, or IPv4 in its mapped form. */
typedef struct in6_addr Host;

/* Numbers only. */
bool host_from_text(const char *text, Host *host);
Host host_from_socket(const struct sockaddr *address);
/* What one subscriber holds: an IPv4 address, or an IPv6 /64. */
Host host_subscriber(Host host);

enum { AUTHORITY_SIZE = 64 };

typedef struct {
    int socket;
    uint16_t port;
    char authority[AUTHORITY_SIZE]; /* ADDR:PORT, as bound */
} Listener;

/* On failure errno holds the system's cause, or EINVAL. */
bool listener_open(const char *address, Listener *listener, Error *error);
