#include "proto/seal/identity.h"

#include "proto/host/files.h"
#include "shared/core/text.h"

#include <sodium.h>
#include <stdlib.h>

enum { KEY_FILE_VERSION = 1, KEY_FILE_BYTES_MAX = 64 * KIB };
static const char KEY_FILE_TAG[] = "slipwake-secret-key";

static void fill_from_system(void *context, uint8_t *bytes, size_t size) {
    (void)context;
    randombytes_buf(bytes, size);
}

Entropy entropy_system(void) {
    if (sodium_init() < 0) {
        abort(); /* the kernel gives no randomness: nothing could be sealed */
    }
    return (Entropy){fill_from_system, NULL};
}

uint64_t entropy_u64(Entropy entropy) {
    uint64_t value = 0;
    entropy.fill(entropy.context, (uint8_t *)&value, sizeof value);
    return value;
}

static Identity identity_from_seed(const uint8_t seed[KEY_BYTES]) {
    Identity identity;
    crypto_sign_seed_keypair(identity.key.bytes, identity.secret, seed);
    return identity;
}

Identity identity_generate(Entropy entropy) {
    uint8_t seed[KEY_BYTES];
    entropy.fill(entropy.context, seed, sizeof seed);
    return identity_from_seed(seed);
}

/* Its words may have come through mail or a secret store, with any spaces round them. */
static bool parse_key_file(char *text, uint8_t seed[KEY_BYTES], Error *error) {
    static const char gaps[] = " \t\n";
    char *rest = NULL;
    const char *tag = strtok_r(text, gaps, &rest);
    const char *version_word = tag ? strtok_r(NULL, gaps, &rest) : NULL;
    const char *hex = version_word ? strtok_r(NULL, gaps, &rest) : NULL;
    int64_t version = 0;
    bool tagged = hex && text_equal(tag, KEY_FILE_TAG) && text_to_int(version_word, &version);
    if (tagged && version > KEY_FILE_VERSION) {
        return error_set(error, "is of version %s; this Slipwake reads up to %d", version_word,
                         KEY_FILE_VERSION);
    }
    if (!tagged || version < 1 || !text_to_bytes(hex, seed, KEY_BYTES)) {
        return error_set(error, "is not a Slipwake key file");
    }
    return !strtok_r(NULL, gaps, &rest) || error_set(error, "holds more than one key");
}

bool identity_read(const char *path, Identity *identity, Error *error) {
    Buffer text = {0};
    uint8_t seed[KEY_BYTES];
    bool read = source_read_text_within(path, KEY_FILE_BYTES_MAX, &text, error) &&
                (parse_key_file((char *)text.data, seed, error) || error_prefix(error, "%s", path));
    if (read) {
        *identity = identity_from_seed(seed);
    }
    buffer_free(&text);
    return read;
}

bool identity_write(const char *path, const Identity *identity, Error *error) {
    uint8_t seed[KEY_BYTES];
    HexText hex;
    char line[sizeof KEY_FILE_TAG + sizeof " 1 " + sizeof hex];
    crypto_sign_ed25519_sk_to_seed(seed, identity->secret);
    text_format_hex(hex.text, seed, sizeof seed);
    text_format(line, sizeof line, "%s %d %s\n", KEY_FILE_TAG, KEY_FILE_VERSION, hex.text);
    return files_write(path, bytes_of_text(line), FILE_PRIVATE, error);
}

bool identity_open(const char *path, Entropy entropy, Identity *identity, Error *error) {
    if (source_exists(path)) {
        return identity_read(path, identity, error);
    }
    *identity = identity_generate(entropy);
    return identity_write(path, identity, error);
}

void identity_sign(const Identity *identity, Bytes message, uint8_t signature[SIGNATURE_BYTES]) {
    crypto_sign_detached(signature, NULL, message.data, message.size, identity->secret);
}

bool key_verify(const PublicKey *key, Bytes message, const uint8_t signature[SIGNATURE_BYTES]) {
    return crypto_sign_verify_detached(signature, message.data, message.size, key->bytes) == 0;
}

HexText key_text(const PublicKey *key) {
    HexText hex;
    text_format_hex(hex.text, key->bytes, KEY_BYTES);
    return hex;
}

bool key_parse(const char *text, PublicKey *key) {
    return text_to_bytes(text, key->bytes, KEY_BYTES);
}

Digest digest_of(Bytes bytes) {
    Digest digest;
    crypto_hash_sha256(digest.bytes, bytes.data, bytes.size);
    return digest;
}

HexText digest_text(const Digest *digest) {
    HexText hex;
    text_format_hex(hex.text, digest->bytes, DIGEST_BYTES);
    return hex;
}

bool digest_parse(const char *text, Digest *digest) {
    return text_to_bytes(text, digest->bytes, DIGEST_BYTES);
}

bool secret_equal(const char *a, const char *b) {
    Digest first = digest_of(bytes_of_text(a));
    Digest second = digest_of(bytes_of_text(b));
    return sodium_memcmp(first.bytes, second.bytes, DIGEST_BYTES) == 0;
}
