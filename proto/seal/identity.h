/* identity.h: key pairs, signatures, digests and randomness, from libsodium. */
#pragma once

#include "proto/seal/keys.h"
#include "shared/core/buffer.h"
#include "shared/core/error.h"

/* Where unpredictable bytes come from. A test passes a seeded source. */
typedef struct {
    void (*fill)(void *context, uint8_t *bytes, size_t size);
    void *context;
} Entropy;

typedef struct {
    PublicKey key;
    uint8_t secret[2 * KEY_BYTES];
} Identity;

/* Also readies libsodium, so a program calls this before anything else here. */
Entropy entropy_system(void);
uint64_t entropy_u64(Entropy entropy);

Identity identity_generate(Entropy entropy);
/* A key file is one line of text, with mode 0600. */
bool identity_read(const char *path, Identity *identity, Error *error);
bool identity_write(const char *path, const Identity *identity, Error *error);
/* Reads the file, or makes it if there is none. A damaged one is an error, never replaced. */
bool identity_open(const char *path, Entropy entropy, Identity *identity, Error *error);

void identity_sign(const Identity *identity, Bytes message, uint8_t signature[SIGNATURE_BYTES]);
bool key_verify(const PublicKey *key, Bytes message, const uint8_t signature[SIGNATURE_BYTES]);
HexText key_text(const PublicKey *key);
bool key_parse(const char *text, PublicKey *key);

Digest digest_of(Bytes bytes);
HexText digest_text(const Digest *digest);
bool digest_parse(const char *text, Digest *digest);
/* Takes the same time however nearly the two match. */
bool secret_equal(const char *a, const char *b);
