#include "proto/net/line.h"

#include <assert.h>
#include <sodium.h>

enum {
    VERSION_BYTES = 2,
    /* The first byte inside a reliable packet. */
    PIECE_LAST = 0,
    PIECE_MORE = 1,
    PIECE_BYTES_MAX = PLAIN_BYTES_MAX - 1,
};

static const char PROLOGUE[] = "slipwake 1";
_Static_assert(PROTOCOL_VERSION == 1, "the prologue names the version");

static void send_raw(Line *line, Channel channel, Bytes bytes) {
    line->def.transport->send(line->def.transport, line->def.peer, channel, bytes);
}

/* --- The handshake --- */

/* Each end's first packet opens with its version, in the clear. */
static void append_version(Buffer *packet) {
    uint16_t version = PROTOCOL_VERSION;
    Wire wire = wire_appender(packet);
    wire_u16(&wire, &version);
}

static bool send_handshake(Line *line) {
    Bytes key = {line->def.identity->key.bytes, KEY_BYTES};
    Buffer packet = {0};
    if (line->noise.messages_done < NOISE_MESSAGES - 1) {
        append_version(&packet);
    }
    /* The first message is not encrypted, so it says nothing of who sends it. */
    Bytes payload = line->noise.messages_done == 0 ? bytes_of_text("") : key;
    bool written = noise_write(&line->noise, payload, &packet);
    if (written) {
        send_raw(line, CHANNEL_CONTROL, buffer_bytes(&packet));
    }
    buffer_free(&packet);
    return written;
}

void line_open(Line *line, const LineDef *def, int64_t now_us) {
    *line = (Line){.def = *def, .heard_us = now_us};
    NoiseKey static_secret;
    NoiseKey ephemeral_secret;
    crypto_sign_ed25519_sk_to_curve25519(static_secret.bytes, def->identity->secret);
    def->entropy.fill(def->entropy.context, ephemeral_secret.bytes, NOISE_KEY_BYTES);
    noise_begin(&line->noise, def->end == LINE_CLIENT, bytes_of_text(PROLOGUE), &static_secret,
                &ephemeral_secret);
    if (def->end == LINE_CLIENT) {
        send_handshake(line);
    }
}

void line_close(Line *line) {
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        buffer_free(&line->gathering[channel]);
    }
    buffer_free(&line->encoded);
    sodium_memzero(line, sizeof *line);
}

/* The payload is an Ed25519 key, which must be the one behind the Noise static key. */
static bool take_remote_key(Line *line, Bytes payload) {
    NoiseKey converted;
    if (payload.size != KEY_BYTES ||
        crypto_sign_ed25519_pk_to_curve25519(converted.bytes, payload.data) != 0) {
        return false;
    }
    memcpy(line->remote_key.bytes, payload.data, KEY_BYTES);
    return memcmp(converted.bytes, line->noise.remote_static.bytes, NOISE_KEY_BYTES) == 0;
}

static bool read_handshake(Line *line, Bytes message) {
    Buffer payload = {0};
    bool first = line->noise.messages_done == 0;
    bool read = noise_read(&line->noise, message, &payload) &&
                (first || take_remote_key(line, buffer_bytes(&payload)));
    buffer_free(&payload);
    return read;
}

static HeardKind answer_other_version(Line *line) {
    if (line->def.end == LINE_SERVER) {
        Buffer packet = {0};
        append_version(&packet);
        send_raw(line, CHANNEL_CONTROL, buffer_bytes(&packet));
        buffer_free(&packet);
    }
    return HEARD_OTHER_VERSION;
}

static HeardKind hear_handshake(Line *line, Bytes packet, Heard *heard) {
    if (line->noise.messages_done < NOISE_MESSAGES - 1) {
        uint16_t version = 0;
        Wire wire = wire_reader(packet);
        wire_u16(&wire, &version);
        heard->version = version;
        if (!wire_ok(&wire)) {
            return HEARD_BROKEN;
        }
        if (version != PROTOCOL_VERSION) {
            return answer_other_version(line);
        }
        packet = (Bytes){packet.data + VERSION_BYTES, packet.size - VERSION_BYTES};
    }
    if (!read_handshake(line, packet)) {
        return HEARD_BROKEN;
    }
    /* Checked before the third message, so that an impostor never learns who called. */
    if (line->def.pinned_key && !key_equal(line->def.pinned_key, &line->remote_key)) {
        return HEARD_OTHER_KEY;
    }
    if (line->noise.messages_done < NOISE_MESSAGES && !send_handshake(line)) {
        return HEARD_BROKEN;
    }
    if (line->noise.messages_done < NOISE_MESSAGES) {
        return HEARD_NOTHING_YET;
    }
    noise_split(&line->noise, &line->seal.sending, &line->seal.receiving);
    line->sealed = true;
    return HEARD_SEALED;
}

/* --- The sealed line --- */

static HeardKind hear_state(Line *line, Bytes packet, int64_t now_us, Heard *heard) {
    Stamp stamp = {0};
    if (!seal_open(&line->seal, CHANNEL_STATE, packet, &heard->packet)) {
        return HEARD_MALFORMED;
    }
    heard->state = wire_reader(packet_bytes(&heard->packet));
    stamp_wire(&heard->state, &stamp);
    heard->state_kind = STATE_NOTHING;
    WIRE_ENUM(&heard->state, heard->state_kind, STATE_KINDS_MAX);
    if (!wire_ok(&heard->state)) {
        return HEARD_MALFORMED;
    }
    gauge_heard(&line->gauge, heard->packet.number, &stamp, now_us);
    return HEARD_STATE;
}

static HeardKind hear_piece(Line *line, Channel channel, Bytes packet, Heard *heard) {
    Packet *piece = &heard->packet;
    Buffer *message = &line->gathering[channel];
    uint64_t expected = line->seal.windows[channel].next;
    if (!seal_open(&line->seal, channel, packet, piece) || piece->number != expected ||
        piece->size == 0) {
        return HEARD_BROKEN;
    }
    if (line->gathered[channel]) {
        buffer_truncate(message, 0);
    }
    buffer_append(message, piece->data + 1, piece->size - 1);
    line->gathered[channel] = piece->data[0] == PIECE_LAST;
    if (message->size > MESSAGE_BYTES_MAX) {
        return HEARD_BROKEN;
    }
    if (!line->gathered[channel]) {
        return HEARD_NOTHING_YET;
    }
    return message_decode(buffer_bytes(message), &heard->message) ? HEARD_MESSAGE : HEARD_MALFORMED;
}

HeardKind line_hear(Line *line, Channel channel, Bytes packet, int64_t now_us, Heard *heard) {
    HeardKind kind = HEARD_MALFORMED;
    if (line->sealed) {
        kind = channel == CHANNEL_STATE ? hear_state(line, packet, now_us, heard)
                                        : hear_piece(line, channel, packet, heard);
    } else if (channel == CHANNEL_CONTROL) {
        kind = hear_handshake(line, packet, heard);
    }
    if (kind != HEARD_MALFORMED) {
        line->heard_us = now_us;
    }
    return kind;
}

static void send_sealed(Line *line, Channel channel, Bytes plain) {
    Packet sealed;
    assert(line->sealed);
    seal_close(&line->seal, channel, plain, &sealed);
    send_raw(line, channel, packet_bytes(&sealed));
}

void line_send(Line *line, Channel channel, const Message *message) {
    if (!message_encode(message, &line->encoded)) {
        return;
    }
    for (size_t sent = 0; sent < line->encoded.size; sent += PIECE_BYTES_MAX) {
        size_t left = line->encoded.size - sent;
        size_t size = left < PIECE_BYTES_MAX ? left : PIECE_BYTES_MAX;
        uint8_t piece[PLAIN_BYTES_MAX];
        piece[0] = size == left ? PIECE_LAST : PIECE_MORE;
        memcpy(piece + 1, line->encoded.data + sent, size);
        send_sealed(line, channel, (Bytes){piece, size + 1});
    }
}

Wire line_begin_state(Line *line, StateKind kind, Packet *packet, int64_t now_us) {
    Wire wire = wire_writer(packet->data, PLAIN_BYTES_MAX);
    Stamp stamp = gauge_stamp(&line->gauge, now_us);
    stamp_wire(&wire, &stamp);
    WIRE_ENUM(&wire, kind, STATE_KINDS_MAX);
    return wire;
}

void line_send_state(Line *line, const Wire *state) {
    send_sealed(line, CHANNEL_STATE, (Bytes){state->target, wire_size(state)});
}
