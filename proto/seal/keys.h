/* keys.h: the sizes and names of keys and digests. identity.h works with them. */
#pragma once

#include "shared/core/base.h"

#include <string.h>

enum { KEY_BYTES = 32, SIGNATURE_BYTES = 64, DIGEST_BYTES = 32 };

/* Ed25519. A player or a server is one of these. */
typedef struct {
    uint8_t bytes[KEY_BYTES];
} PublicKey;

/* SHA-256. */
typedef struct {
    uint8_t bytes[DIGEST_BYTES];
} Digest;

/* Either of them in hex. */
typedef struct {
    char text[2 * KEY_BYTES + 1];
} HexText;

static inline bool key_equal(const PublicKey *a, const PublicKey *b) {
    return memcmp(a->bytes, b->bytes, KEY_BYTES) == 0;
}

static inline bool digest_equal(const Digest *a, const Digest *b) {
    return memcmp(a->bytes, b->bytes, DIGEST_BYTES) == 0;
}
