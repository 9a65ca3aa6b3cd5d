#include "proto/state/inputs.h"

void input_packet_wire_head(Wire *wire, InputPacket *packet) {
    wire_bits(wire, &packet->game, GAME_BITS);
    wire_bits(wire, &packet->ack.stream, STREAM_BITS);
    wire_u16(wire, &packet->ack.newest);
    wire_u32(wire, &packet->ack.applied);
}

void input_packet_wire_inputs(Wire *wire, const Mode *mode, InputPacket *packet) {
    wire_int(wire, &packet->count, 0, INPUTS_REPEATED_MAX);
    if (packet->count == 0) {
        return;
    }
    wire_int(wire, &packet->first_tick, 0, WIRE_TICK_MAX);
    wire_int(wire, &packet->seat_count, 1, LOCAL_SEATS_MAX);
    for (int seat = 0; seat < packet->seat_count; seat++) {
        Input previous = {0};
        for (int i = 0; i < packet->count; i++) {
            input_wire(wire, mode, &packet->inputs[seat][i], &previous);
            previous = packet->inputs[seat][i];
        }
    }
}
