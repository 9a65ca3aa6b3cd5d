#include "proto/hub/signed.h"

#define MAGIC "SLIPSIGN"
#define CONTEXT "slipwake signed 1"

enum {
    AT_VERSION = sizeof MAGIC - 1,
    AT_KIND,
    AT_SEATS,
    AT_KEY,
    AT_NAME_SIZE = AT_KEY + KEY_BYTES,
    AT_NAME,
};

typedef struct {
    uint8_t bytes[sizeof CONTEXT - 1 + DIGEST_BYTES];
} Statement;

/* The context keeps a signature made here from meaning anything in a handshake. */
static Statement statement_of(Bytes content) {
    Statement statement;
    Digest digest = digest_of(content);
    memcpy(statement.bytes, CONTEXT, sizeof CONTEXT - 1);
    memcpy(statement.bytes + sizeof CONTEXT - 1, digest.bytes, DIGEST_BYTES);
    return statement;
}

Buffer signed_seal(const Signed *message, const Identity *signer) {
    Buffer bytes = {0};
    uint8_t *head = buffer_extend(&bytes, AT_NAME);
    memcpy(head, MAGIC, AT_VERSION);
    head[AT_VERSION] = SIGNED_VERSION;
    head[AT_KIND] = (uint8_t)message->kind;
    head[AT_SEATS] = (uint8_t)message->seats;
    memcpy(head + AT_KEY, signer->key.bytes, KEY_BYTES);
    head[AT_NAME_SIZE] = (uint8_t)strlen(message->name);
    buffer_append(&bytes, message->name, strlen(message->name));
    buffer_append(&bytes, message->payload.data, message->payload.size);

    Statement statement = statement_of(buffer_bytes(&bytes));
    identity_sign(signer, (Bytes){statement.bytes, sizeof statement.bytes},
                  buffer_extend(&bytes, SIGNATURE_BYTES));
    return bytes;
}

static bool read_fields(Bytes bytes, Signed *message, Error *error) {
    if (bytes.size < AT_NAME + SIGNATURE_BYTES || memcmp(bytes.data, MAGIC, AT_VERSION) != 0) {
        return error_set(error, "this is not a signed run; send replays with `slipwake submit`");
    }
    if (bytes.data[AT_VERSION] != SIGNED_VERSION) {
        return error_set(error, "the signed format is version %d, and this hub reads version %d",
                         bytes.data[AT_VERSION], SIGNED_VERSION);
    }
    uint8_t kind = bytes.data[AT_KIND];
    size_t name_size = bytes.data[AT_NAME_SIZE];
    size_t rest = bytes.size - AT_NAME - SIGNATURE_BYTES;
    if ((kind != SIGNED_RUN && kind != SIGNED_ERASURE) || name_size >= NAME_SIZE ||
        name_size > rest) {
        return error_set(error, "the signed run's header is damaged");
    }
    *message = (Signed){
        .kind = (SignedKind)kind,
        .seats = bytes.data[AT_SEATS],
        .payload = {bytes.data + AT_NAME + name_size, rest - name_size},
    };
    memcpy(message->signer.bytes, bytes.data + AT_KEY, KEY_BYTES);
    memcpy(message->name, bytes.data + AT_NAME, name_size);
    return true;
}

SignedState signed_open(Bytes bytes, Signed *message, Error *error) {
    if (!read_fields(bytes, message, error)) {
        return SIGNED_MALFORMED;
    }
    Bytes content = {bytes.data, bytes.size - SIGNATURE_BYTES};
    Statement statement = statement_of(content);
    if (!key_verify(&message->signer, (Bytes){statement.bytes, sizeof statement.bytes},
                    bytes.data + content.size)) {
        error_set(error, "the signature is wrong for key %s", key_text(&message->signer).text);
        return SIGNED_FORGED;
    }
    return SIGNED_GOOD;
}

IdText id_of(Bytes bytes) {
    IdText id;
    Digest digest = digest_of(bytes);
    text_format_hex(id.text, digest.bytes, RUN_ID_BYTES);
    return id;
}

IdText game_id(const Replay *replay) {
    return id_of(replay->game_bytes);
}

IdText run_id(const IdText *game, int seat) {
    char text[sizeof game->text + sizeof "/7"];
    text_format(text, sizeof text, "%s/%d", game->text, seat);
    return id_of(bytes_of_text(text));
}

SeatMask roster_people(const Roster *roster, const PublicKey *key) {
    const PublicKey nobody = {0};
    SeatMask people = 0;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const PublicKey *holder = &roster->seats[seat].key;
        if (!key_equal(holder, &nobody) && (!key || key_equal(holder, key))) {
            people |= seat_bit(seat);
        }
    }
    return people;
}

const char *roster_name_of(const Roster *roster, const PublicKey *key) {
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (key_equal(&roster->seats[seat].key, key) && !roster->seats[seat].guest) {
            return roster->seats[seat].name;
        }
    }
    return NULL;
}
