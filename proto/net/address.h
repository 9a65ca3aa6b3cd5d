/* address.h: an IPv4 address and port. ENet has no IPv6. */
#pragma once

#include "shared/core/error.h"

enum { DEFAULT_GAME_PORT = 7460, ADDRESS_TEXT_SIZE = 24, HOST_NAME_SIZE = 256 };

/* Both in the host's byte order. */
typedef struct {
    uint32_t host;
    uint16_t port;
} Address;

#define LOOPBACK_HOST 0x7F000001U

typedef struct {
    char text[ADDRESS_TEXT_SIZE];
} AddressText;

AddressText address_text(Address address);
AddressText host_text(uint32_t host);
/* Dotted numbers only. */
bool host_parse(const char *text, uint32_t *host);
/* HOST or HOST:PORT. A name goes to DNS, which may take seconds. */
bool address_resolve(const char *text, uint16_t default_port, Address *address, Error *error);
