#include "proto/seal/seal.h"

#include <assert.h>
#include <limits.h>

enum { NONCE_CHANNEL_SHIFT = 56 };

static uint64_t nonce_of(Channel channel, uint64_t number) {
    return (uint64_t)channel << NONCE_CHANNEL_SHIFT | number;
}

uint64_t number_near(uint16_t low, uint64_t expected) {
    int64_t ahead = (int16_t)(uint16_t)(low - expected);
    return ahead < 0 && (uint64_t)-ahead > expected ? low : expected + (uint64_t)ahead;
}

void seal_close(Seal *seal, Channel channel, Bytes plain, Packet *sealed) {
    assert(plain.size <= PLAIN_BYTES_MAX);
    sealed->number = seal->sent[channel]++;
    sealed->size = plain.size + SEAL_BYTES;
    sealed->data[0] = (uint8_t)sealed->number;
    sealed->data[1] = (uint8_t)(sealed->number >> CHAR_BIT);
    noise_encrypt(&seal->sending, nonce_of(channel, sealed->number), (Bytes){0}, plain,
                  sealed->data + SEAL_NUMBER_BYTES);
}

static bool window_allows(const ReplayWindow *window, uint64_t number) {
    if (number >= window->next) {
        return true;
    }
    uint64_t age = window->next - 1 - number;
    return age < REPLAY_WINDOW && !(window->seen >> age & 1);
}

static void window_mark(ReplayWindow *window, uint64_t number) {
    if (number >= window->next) {
        uint64_t advance = number + 1 - window->next;
        window->seen = advance < REPLAY_WINDOW ? window->seen << advance : 0;
        window->next = number + 1;
    }
    window->seen |= UINT64_C(1) << (window->next - 1 - number) % REPLAY_WINDOW;
}

bool seal_open(Seal *seal, Channel channel, Bytes sealed, Packet *plain) {
    if (sealed.size < SEAL_BYTES || sealed.size > PACKET_BYTES_MAX) {
        return false;
    }
    ReplayWindow *window = &seal->windows[channel];
    uint16_t low = (uint16_t)(sealed.data[0] | sealed.data[1] << CHAR_BIT);
    Bytes ciphertext = {sealed.data + SEAL_NUMBER_BYTES, sealed.size - SEAL_NUMBER_BYTES};
    plain->number = number_near(low, window->next);
    plain->size = sealed.size - SEAL_BYTES;
    if (!window_allows(window, plain->number) ||
        !noise_decrypt(&seal->receiving, nonce_of(channel, plain->number), (Bytes){0}, ciphertext,
                       plain->data)) {
        return false;
    }
    window_mark(window, plain->number);
    return true;
}
