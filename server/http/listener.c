#include "server/http/listener.h"

#include "shared/core/text.h"

#include <arpa/inet.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { MAPPED_MARK_AT = 10, MAPPED_AT = 12, SUBSCRIBER_BYTES = 8 };

static Host mapped(struct in_addr address) {
    Host host = {0};
    memset(host.s6_addr + MAPPED_MARK_AT, UINT8_MAX, MAPPED_AT - MAPPED_MARK_AT);
    memcpy(host.s6_addr + MAPPED_AT, &address, sizeof address);
    return host;
}

bool host_from_text(const char *text, Host *host) {
    struct in_addr address;
    if (inet_pton(AF_INET, text, &address) == 1) {
        *host = mapped(address);
        return true;
    }
    return inet_pton(AF_INET6, text, host) == 1;
}

Host host_from_socket(const struct sockaddr *address) {
    if (address->sa_family == AF_INET6) {
        return ((const struct sockaddr_in6 *)address)->sin6_addr;
    }
    return mapped(((const struct sockaddr_in *)address)->sin_addr);
}

Host host_subscriber(Host host) {
    if (!IN6_IS_ADDR_V4MAPPED(&host)) {
        memset(host.s6_addr + SUBSCRIBER_BYTES, 0, sizeof host - SUBSCRIBER_BYTES);
    }
    return host;
}

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} SocketAddress;

static bool parse_address(const char *text, SocketAddress *address) {
    const char *colon = strrchr(text, ':');
    int64_t port = 0;
    if (!colon || !text_to_int(colon + 1, &port) || port < 0 || port > UINT16_MAX) {
        return false;
    }
    char host[AUTHORITY_SIZE];
    int length = (int)(colon - text);
    if (text[0] == '[' && colon[-1] == ']') {
        address->v6 = (struct sockaddr_in6){.sin6_family = AF_INET6};
        address->v6.sin6_port = htons((uint16_t)port);
        return text_format(host, sizeof host, "%.*s", length - 2, text + 1) &&
               inet_pton(AF_INET6, host, &address->v6.sin6_addr) == 1;
    }
    address->v4 = (struct sockaddr_in){.sin_family = AF_INET};
    address->v4.sin_port = htons((uint16_t)port);
    return text_format(host, sizeof host, "%.*s", length, text) &&
           inet_pton(AF_INET, text_equal(host, "localhost") ? "127.0.0.1" : host,
                     &address->v4.sin_addr) == 1;
}

bool listener_open(const char *text, Listener *listener, Error *error) {
    SocketAddress address = {0};
    if (!parse_address(text, &address)) {
        error_set(error, "http must be ADDR:PORT, such as 127.0.0.1:7461, got \"%s\"", text);
        errno = EINVAL;
        return false;
    }
    bool is_v6 = address.any.sa_family == AF_INET6;
    socklen_t size = is_v6 ? sizeof address.v6 : sizeof address.v4;
    int reuse = 1;
    int descriptor = socket(address.any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0 ||
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &reuse, sizeof reuse) != 0 ||
        bind(descriptor, &address.any, size) != 0 || listen(descriptor, SOMAXCONN) != 0 ||
        getsockname(descriptor, &address.any, &size) != 0) {
        int cause = errno;
        error_set(error, "cannot serve HTTP on %s: %s", text, strerror(cause));
        if (descriptor >= 0) {
            close(descriptor);
        }
        errno = cause;
        return false;
    }
    listener->socket = descriptor;
    listener->port = ntohs(is_v6 ? address.v6.sin6_port : address.v4.sin_port);
    text_format(listener->authority, sizeof listener->authority, "%.*s:%u",
                (int)(strrchr(text, ':') - text), text, listener->port);
    return true;
}
