#include "proto/seal/noise.h"

#include <limits.h>
#include <sodium.h>
#include <string.h>

enum { NONCE_BYTES = 12, NONCE_PADDING_BYTES = 4, TOKENS_MAX = 5 };

/* Exactly as long as a hash, so it is the first hash as it stands. */
static const char PROTOCOL_NAME[] = "Noise_XX_25519_ChaChaPoly_SHA256";

typedef enum { TOKEN_END, TOKEN_E, TOKEN_S, TOKEN_EE, TOKEN_ES, TOKEN_SE } Token;

static const Token pattern[NOISE_MESSAGES][TOKENS_MAX] = {
    {TOKEN_E},
    {TOKEN_E, TOKEN_EE, TOKEN_S, TOKEN_ES},
    {TOKEN_S, TOKEN_SE},
};

static Bytes bytes_of_key(const NoiseKey *key) {
    return (Bytes){key->bytes, NOISE_KEY_BYTES};
}

static void format_nonce(uint8_t bytes[NONCE_BYTES], uint64_t nonce) {
    memset(bytes, 0, NONCE_PADDING_BYTES);
    for (int i = NONCE_PADDING_BYTES; i < NONCE_BYTES; i++) {
        bytes[i] = (uint8_t)nonce;
        nonce >>= CHAR_BIT;
    }
}

void noise_encrypt(const NoiseKey *key, uint64_t nonce, Bytes associated, Bytes plain,
                   uint8_t *sealed) {
    uint8_t nonce_bytes[NONCE_BYTES];
    format_nonce(nonce_bytes, nonce);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, plain.data, plain.size, associated.data,
                                              associated.size, NULL, nonce_bytes, key->bytes);
}

bool noise_decrypt(const NoiseKey *key, uint64_t nonce, Bytes associated, Bytes sealed,
                   uint8_t *plain) {
    uint8_t nonce_bytes[NONCE_BYTES];
    format_nonce(nonce_bytes, nonce);
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed.data, sealed.size,
                                                     associated.data, associated.size, nonce_bytes,
                                                     key->bytes) == 0;
}

static void mix_hash(Noise *noise, Bytes data) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, noise->hash.bytes, NOISE_KEY_BYTES);
    crypto_hash_sha256_update(&state, data.data, data.size);
    crypto_hash_sha256_final(&state, noise->hash.bytes);
}

/* HKDF with two outputs. `first` may be the chaining key itself. */
static void derive(const NoiseKey *chaining_key, Bytes material, NoiseKey *first,
                   NoiseKey *second) {
    NoiseKey extracted;
    uint8_t block[NOISE_KEY_BYTES + 1] = {1};
    crypto_auth_hmacsha256(extracted.bytes, material.data, material.size, chaining_key->bytes);
    crypto_auth_hmacsha256(first->bytes, block, 1, extracted.bytes);
    memcpy(block, first->bytes, NOISE_KEY_BYTES);
    block[NOISE_KEY_BYTES] = 2;
    crypto_auth_hmacsha256(second->bytes, block, sizeof block, extracted.bytes);
    sodium_memzero(&extracted, sizeof extracted);
    sodium_memzero(block, sizeof block);
}

/* A token's first letter is the initiator's key, and its second the responder's. */
static bool mix_agreement(Noise *noise, Token token) {
    bool own_static = token == (noise->initiator ? TOKEN_SE : TOKEN_ES);
    bool remote_static = token == (noise->initiator ? TOKEN_ES : TOKEN_SE);
    const NoiseKey *own = own_static ? &noise->static_secret : &noise->ephemeral_secret;
    const NoiseKey *remote = remote_static ? &noise->remote_static : &noise->remote_ephemeral;
    NoiseKey agreed;
    if (crypto_scalarmult(agreed.bytes, own->bytes, remote->bytes) != 0) {
        return false;
    }
    derive(&noise->chaining_key, bytes_of_key(&agreed), &noise->chaining_key, &noise->key);
    sodium_memzero(&agreed, sizeof agreed);
    noise->has_key = true;
    noise->nonce = 0;
    return true;
}

static size_t tag_bytes(const Noise *noise) {
    return noise->has_key ? NOISE_TAG_BYTES : 0;
}

static void encrypt_and_hash(Noise *noise, Bytes plain, Buffer *message) {
    size_t start = message->size;
    if (noise->has_key) {
        uint8_t *sealed = buffer_extend(message, plain.size + NOISE_TAG_BYTES);
        noise_encrypt(&noise->key, noise->nonce++, bytes_of_key(&noise->hash), plain, sealed);
    } else {
        buffer_append(message, plain.data, plain.size);
    }
    mix_hash(noise, (Bytes){message->data + start, message->size - start});
}

/* Takes `size` bytes of plain text off the front of the message. */
static bool decrypt_and_hash(Noise *noise, Bytes *message, size_t size, uint8_t *plain) {
    Bytes sealed = {message->data, size + tag_bytes(noise)};
    if (message->size < sealed.size) {
        return false;
    }
    if (!noise->has_key) {
        memcpy(plain, sealed.data, size);
    } else if (!noise_decrypt(&noise->key, noise->nonce++, bytes_of_key(&noise->hash), sealed,
                              plain)) {
        return false;
    }
    mix_hash(noise, sealed);
    *message = (Bytes){message->data + sealed.size, message->size - sealed.size};
    return true;
}

void noise_begin(Noise *noise, bool initiator, Bytes prologue, const NoiseKey *static_secret,
                 const NoiseKey *ephemeral_secret) {
    *noise = (Noise){.initiator = initiator,
                     .static_secret = *static_secret,
                     .ephemeral_secret = *ephemeral_secret};
    memcpy(noise->hash.bytes, PROTOCOL_NAME, NOISE_KEY_BYTES);
    noise->chaining_key = noise->hash;
    mix_hash(noise, prologue);
}

static bool write_token(Noise *noise, Token token, Buffer *message) {
    if (token != TOKEN_E && token != TOKEN_S) {
        return mix_agreement(noise, token);
    }
    const NoiseKey *secret = token == TOKEN_E ? &noise->ephemeral_secret : &noise->static_secret;
    NoiseKey key;
    if (crypto_scalarmult_base(key.bytes, secret->bytes) != 0) {
        return false;
    }
    /* In this pattern there is no cipher key yet wherever an `e` is sent. */
    encrypt_and_hash(noise, bytes_of_key(&key), message);
    return true;
}

static bool read_token(Noise *noise, Token token, Bytes *message) {
    if (token != TOKEN_E && token != TOKEN_S) {
        return mix_agreement(noise, token);
    }
    NoiseKey *key = token == TOKEN_E ? &noise->remote_ephemeral : &noise->remote_static;
    return decrypt_and_hash(noise, message, NOISE_KEY_BYTES, key->bytes);
}

static bool is_turn_of(const Noise *noise, bool initiator) {
    return noise->messages_done < NOISE_MESSAGES && (noise->messages_done % 2 == 0) == initiator;
}

bool noise_write(Noise *noise, Bytes payload, Buffer *message) {
    if (!is_turn_of(noise, noise->initiator)) {
        return false;
    }
    for (const Token *token = pattern[noise->messages_done++]; *token != TOKEN_END; token++) {
        if (!write_token(noise, *token, message)) {
            return false;
        }
    }
    encrypt_and_hash(noise, payload, message);
    return true;
}

bool noise_read(Noise *noise, Bytes message, Buffer *payload) {
    if (!is_turn_of(noise, !noise->initiator)) {
        return false;
    }
    for (const Token *token = pattern[noise->messages_done++]; *token != TOKEN_END; token++) {
        if (!read_token(noise, *token, &message)) {
            return false;
        }
    }
    if (message.size < tag_bytes(noise)) {
        return false;
    }
    size_t size = message.size - tag_bytes(noise);
    return decrypt_and_hash(noise, &message, size, buffer_extend(payload, size));
}

void noise_split(Noise *noise, NoiseKey *sending, NoiseKey *receiving) {
    derive(&noise->chaining_key, bytes_of_text(""), noise->initiator ? sending : receiving,
           noise->initiator ? receiving : sending);
    sodium_memzero(&noise->static_secret, sizeof(NoiseKey));
    sodium_memzero(&noise->ephemeral_secret, sizeof(NoiseKey));
    sodium_memzero(&noise->chaining_key, sizeof(NoiseKey));
    sodium_memzero(&noise->key, sizeof(NoiseKey));
}
