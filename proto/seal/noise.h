/* noise.h: Noise_XX_25519_ChaChaPoly_SHA256, from libsodium's primitives.
 *
 *     -> e
 *     <- e, ee, s, es
 *     -> s, se
 *
 * The two ends write and read in turn, then split. After a failure the handshake is of no use. */
#pragma once

#include "shared/core/buffer.h"

enum { NOISE_KEY_BYTES = 32, NOISE_TAG_BYTES = 16, NOISE_MESSAGES = 3 };

typedef struct {
    uint8_t bytes[NOISE_KEY_BYTES];
} NoiseKey;

typedef struct {
    bool initiator;
    int messages_done;
    NoiseKey static_secret;
    NoiseKey ephemeral_secret;
    NoiseKey remote_static;
    NoiseKey remote_ephemeral;
    NoiseKey hash;
    NoiseKey chaining_key;
    NoiseKey key;
    bool has_key;
    uint64_t nonce;
} Noise;

void noise_begin(Noise *noise, bool initiator, Bytes prologue, const NoiseKey *static_secret,
                 const NoiseKey *ephemeral_secret);
/* Both append to their last argument. */
bool noise_write(Noise *noise, Bytes payload, Buffer *message);
bool noise_read(Noise *noise, Bytes message, Buffer *payload);
/* Also wipes the handshake's secrets. */
void noise_split(Noise *noise, NoiseKey *sending, NoiseKey *receiving);

/* `sealed` has room for plain.size + NOISE_TAG_BYTES. */
void noise_encrypt(const NoiseKey *key, uint64_t nonce, Bytes associated, Bytes plain,
                   uint8_t *sealed);
bool noise_decrypt(const NoiseKey *key, uint64_t nonce, Bytes associated, Bytes sealed,
                   uint8_t *plain);
