#include "server/rooms/feed.h"

#include "server/rooms/match.h"

/* While nothing moves, snapshots only have to reach those who lack the last one. */
enum { TICKS_PER_STILL_SNAPSHOT = 6 };

static void report_arrival(InputReport *report, int32_t tick, uint32_t now) {
    int32_t early_ticks = tick - (int32_t)now;
    report->newest_tick = report->any ? max_int(report->newest_tick, tick) : tick;
    report->any = true;
    if (!report->timed || early_ticks < report->early_ticks) {
        report->timed = true;
        report->timed_tick = tick;
        report->early_ticks = early_ticks;
    }
}

static void queue_inputs(Player *player, Match *match, const InputPacket *packet) {
    uint32_t now = match->game->sim.tick;
    int local = 0;
    for (int seat = 0; seat < SEATS_MAX && local < packet->seat_count; seat++) {
        if (!seat_in(player->seats, seat)) {
            continue;
        }
        for (int i = 0; i < packet->count; i++) {
            int32_t tick = packet->first_tick + i;
            if (input_queue_add(&match->queues[seat], (uint32_t)tick, &packet->inputs[local][i],
                                now)) {
                report_arrival(&player->report, tick, now);
            }
        }
        local++;
    }
}

bool feed_hear(Player *player, Wire *state) {
    InputPacket packet;
    packet.seat_count = 0;
    input_packet_wire_head(state, &packet);
    Room *room = player->room;
    if (!player->sender || packet.game != game_tag(room->game)) {
        return wire_ok(state);
    }
    input_packet_wire_inputs(state, room->mode, &packet);
    if (!wire_finished(state)) {
        return false;
    }
    sender_acknowledge(player->sender, &packet.ack);
    if (phase_in_game(room->phase)) {
        queue_inputs(player, room->match, &packet);
    }
    return true;
}

static void send_snapshot(Server *server, Room *room, Player *player, bool running) {
    Session *session = player->session;
    Audience audience = {&room->match->game->sim, player->seats,
                         player->seats ? __builtin_ctz(player->seats)
                                       : player->followed % room->mode->seats_max};
    SnapshotHead head = {
        .game = game_tag(room->game), .running = running, .inputs = player->report};
    Packet packet;
    Wire wire = line_begin_state(&session->line, STATE_GAME, &packet, server->now.us);
    sender_write(player->sender, &audience, head, &wire);
    line_send_state(&session->line, &wire);
    session->state_sent_us = server->now.us;
    player->report.timed = false;
    server->counters.snapshots++;
}

void feed_update(Server *server, Room *room) {
    Match *match = room->match;
    if (!match) {
        return;
    }
    /* At once, whoever's turn it is, or the events of a game's first tick could be missed. */
    for (int i = 0; i < room->member_count; i++) {
        Player *member = room->members[i];
        if (member->attending && !member->sender) {
            member->sender = sender_create(match->history, ++member->stream);
        }
    }
    bool running = phase_in_game(room->phase) && !room->paused;
    /* Rooms take turns, which evens out the work of a tick. */
    uint64_t turn = server->ticks + room->id;
    if (turn % (running ? TICKS_PER_SNAPSHOT : TICKS_PER_STILL_SNAPSHOT) != 0) {
        return;
    }
    history_capture(match->history, match->game);
    for (int i = 0; i < room->member_count; i++) {
        if (room->members[i]->attending) {
            send_snapshot(server, room, room->members[i], running);
        }
    }
}
