/* Packets before a line is sealed, at both ends. Two real ends shake hands, and each part says
 * what becomes of the next packet on its way. */
#include "proto/net/line.h"
#include "shared/core/memory.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/scorer.h"

enum {
    PASS,
    FLIP,    /* its bytes are XORed with the part's */
    REPLACE, /* by the part */
    PAYLOAD, /* it is sound Noise, with the part inside it */
    EXTRA,   /* a channel and a packet, which arrive before it */
    FATE_COUNT,
};

typedef struct {
    Transport transport;
    Buffer packet; /* the last that either end sent */
} Gap;

static void keep(Transport *transport, int peer, Channel channel, Bytes packet) {
    (void)peer;
    (void)channel;
    buffer_assign(&((Gap *)transport)->packet, packet);
}

static void *prepare(void) {
    Identity *identities = NEW_ARRAY(Identity, 2);
    identities[LINE_SERVER] = numbered_identity(1);
    identities[LINE_CLIENT] = numbered_identity(2);
    return identities;
}

/* `sender` is the sender's handshake from before it heard `heard`. */
static void rewrite(Buffer *packet, Noise sender, Bytes heard, Bytes payload) {
    enum { VERSION_BYTES = 2 };
    Buffer unused = {0};
    if (heard.size > VERSION_BYTES) {
        noise_read(&sender, (Bytes){heard.data + VERSION_BYTES, heard.size - VERSION_BYTES},
                   &unused);
    }
    buffer_truncate(packet, sender.messages_done < NOISE_MESSAGES - 1 ? VERSION_BYTES : 0);
    noise_write(&sender, payload, packet);
    buffer_free(&unused);
}

static bool goes_on(HeardKind kind) {
    return kind == HEARD_NOTHING_YET || kind == HEARD_SEALED || kind == HEARD_MALFORMED;
}

static bool run(void *shared, const Feed *feed) {
    const Identity *identities = shared;
    Gap gap = {.transport.send = keep};
    Line lines[2];
    for (LineEnd end = LINE_SERVER; end <= LINE_CLIENT; end++) {
        const PublicKey *pinned = end == LINE_CLIENT ? &identities[LINE_SERVER].key : NULL;
        LineDef def = {&gap.transport, 0, end, &identities[end], pinned, entropy_system()};
        line_open(&lines[end], &def, 0);
    }
    Buffer packet = {0};
    Noise sender = lines[LINE_CLIENT].noise;
    Heard heard;
    bool sound = true;
    for (int i = 0, turn = 0; sound && i < feed->count && turn < NOISE_MESSAGES; i++) {
        Line *receiver = &lines[turn % 2 ? LINE_CLIENT : LINE_SERVER];
        Bytes part = feed->parts[i];
        int fate = take_byte(&part) % FATE_COUNT;
        if (fate == EXTRA) {
            Channel channel = take_byte(&part) % CHANNEL_COUNT;
            sound = goes_on(line_hear(receiver, channel, part, 0, &heard)) &&
                    channel != CHANNEL_CONTROL;
            continue;
        }
        if (fate == PAYLOAD && turn > 0) {
            rewrite(&gap.packet, sender, buffer_bytes(&packet), part);
        }
        buffer_assign(&packet, fate == REPLACE ? part : buffer_bytes(&gap.packet));
        for (size_t at = 0; fate == FLIP && at < packet.size; at++) {
            packet.data[at] ^= take_byte(&part);
        }
        sender = receiver->noise;
        sound = goes_on(line_hear(receiver, CHANNEL_CONTROL,
                                  fate == REPLACE ? part : buffer_bytes(&packet), 0, &heard));
        turn++;
    }
    bool sealed = lines[LINE_SERVER].sealed && lines[LINE_CLIENT].sealed;
    assert_true(!sealed || key_equal(&lines[LINE_SERVER].remote_key, &identities[LINE_CLIENT].key));
    line_close(&lines[LINE_SERVER]);
    line_close(&lines[LINE_CLIENT]);
    buffer_free(&packet);
    buffer_free(&gap.packet);
    return sealed;
}

static void seed(void *shared, Seeds *seeds) {
    static const uint8_t unchanged[128] = {0};
    const Identity *identities = shared;
    for (int turn = 0; turn < NOISE_MESSAGES; turn++) {
        seed_tagged(seeds, FLIP, (Bytes){unchanged, sizeof unchanged});
    }
    seed_end(seeds);
    seed_part(seeds, BYTES(EXTRA, CHANNEL_STATE, 1, 2, 3));
    seed_part(seeds, BYTES(PASS));
    seed_tagged(seeds, PAYLOAD, (Bytes){identities[LINE_SERVER].key.bytes, KEY_BYTES});
    seed_tagged(seeds, PAYLOAD, (Bytes){identities[LINE_CLIENT].key.bytes, KEY_BYTES});
    seed_end(seeds);
}

FUZZ_TARGET(handshake, prepare, seed, run, .short_runs = 1000);
