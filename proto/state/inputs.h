/* inputs.h: what a client sends each tick of a game: which snapshots it has, and every input that
 * the server has not acknowledged. */
#pragma once

#include "proto/messages.h"
#include "proto/state/snapshot.h"

enum {
    INPUTS_REPEATED_MAX = 12,
    /* The server keeps inputs for this many ticks to come, and ignores any that are further. */
    INPUT_LEAD_MAX = 64,
};

typedef struct {
    uint32_t game; /* its low GAME_BITS */
    SnapshotAck ack;
    int32_t seat_count; /* 0 from a spectator */
    int32_t count;
    int32_t first_tick;
    Input inputs[LOCAL_SEATS_MAX][INPUTS_REPEATED_MAX];
} InputPacket;

/* In two parts, for the game must be known to be the right one before its inputs are read. */
void input_packet_wire_head(Wire *wire, InputPacket *packet);
void input_packet_wire_inputs(Wire *wire, const Mode *mode, InputPacket *packet);
