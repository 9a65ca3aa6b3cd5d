/* seal.h: packets under the keys of a finished handshake. A sealed packet is the low 16 bits of
 * its number, the ciphertext and a tag. Each channel numbers its packets from 0 in each direction,
 * and the nonce is the channel and the number, so none is ever used twice under a key. */
#pragma once

#include "proto/net/transport.h"
#include "proto/seal/noise.h"

enum {
    SEAL_NUMBER_BYTES = 2,
    SEAL_BYTES = SEAL_NUMBER_BYTES + NOISE_TAG_BYTES,
    PLAIN_BYTES_MAX = PACKET_BYTES_MAX - SEAL_BYTES,
    REPLAY_WINDOW = 64,
};

typedef struct {
    uint64_t next; /* one past the highest number opened */
    uint64_t seen; /* bit n is number next - 1 - n */
} ReplayWindow;

typedef struct {
    NoiseKey sending;
    NoiseKey receiving;
    uint64_t sent[CHANNEL_COUNT];
    ReplayWindow windows[CHANNEL_COUNT];
} Seal;

typedef struct {
    uint8_t data[PACKET_BYTES_MAX];
    size_t size;
    uint64_t number;
} Packet;

static inline Bytes packet_bytes(const Packet *packet) {
    return (Bytes){packet->data, packet->size};
}

/* `plain` is at most PLAIN_BYTES_MAX. */
void seal_close(Seal *seal, Channel channel, Bytes plain, Packet *sealed);
/* False, changing nothing, for a packet that is altered, repeated or too old. */
bool seal_open(Seal *seal, Channel channel, Bytes sealed, Packet *plain);

/* The number with these low 16 bits that is nearest to `expected`. */
uint64_t number_near(uint16_t low, uint64_t expected);
