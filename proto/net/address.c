#include "proto/net/address.h"

#include "shared/core/text.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <string.h>

AddressText host_text(uint32_t host) {
    AddressText out;
    struct in_addr raw = {htonl(host)};
    inet_ntop(AF_INET, &raw, out.text, sizeof out.text);
    return out;
}

AddressText address_text(Address address) {
    AddressText out;
    text_format(out.text, sizeof out.text, "%s:%u", host_text(address.host).text, address.port);
    return out;
}

bool host_parse(const char *text, uint32_t *host) {
    struct in_addr raw = {0};
    bool parsed = inet_pton(AF_INET, text, &raw) == 1;
    *host = ntohl(raw.s_addr);
    return parsed;
}

static bool look_up(const char *name, uint32_t *host, Error *error) {
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    int status = getaddrinfo(name, NULL, &wanted, &found);
    if (status != 0) {
        return error_set(error, "cannot find the host \"%s\": %s", name, gai_strerror(status));
    }
    *host = ntohl(((const struct sockaddr_in *)(void *)found->ai_addr)->sin_addr.s_addr);
    freeaddrinfo(found);
    return true;
}

bool address_resolve(const char *text, uint16_t default_port, Address *address, Error *error) {
    const char *colon = strchrnul(text, ':');
    int64_t port = default_port;
    char name[HOST_NAME_SIZE];
    if (*colon && strchr(colon + 1, ':')) {
        return error_set(error, "\"%s\" looks like IPv6; Slipwake speaks IPv4 only", text);
    }
    if (*colon && (!text_to_int(colon + 1, &port) || port < 0 || port > UINT16_MAX)) {
        return error_set(error, "the port in \"%s\" must be a number up to 65535", text);
    }
    if (colon == text || !text_format(name, sizeof name, "%.*s", (int)(colon - text), text)) {
        return error_set(error, "\"%s\" must be HOST or HOST:PORT", text);
    }
    address->port = (uint16_t)port;
    return host_parse(name, &address->host) || look_up(name, &address->host, error);
}
