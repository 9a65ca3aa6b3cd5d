#include "server/rooms/match.h"

#include "shared/core/memory.h"

/* Someone who leaves stays on the roster, for they may have finished. */
static void enrol(Room *room, int seat) {
    const Place *place = &room->places[seat];
    const Player *player = place->player;
    Match *match = room->match;
    if (place->seat.occupant == SEAT_EMPTY) {
        return;
    }
    RosterSeat *entry = &match->roster.seats[seat];
    *entry = (RosterSeat){0};
    text_copy(entry->name, sizeof entry->name, place->name);
    match->owners[seat] = player ? player->id : 0;
    if (player) {
        entry->key = room->staffed ? match->venue_key : player->key;
        entry->guest =
            room->staffed || place->aliased || (player->seats & (seat_bit(seat) - 1)) != 0;
        entry->autopilot = player->autopilot;
        match->had_people = true;
    }
}

uint32_t match_next_number(Server *server) {
    bool in_use = true;
    while (in_use) {
        uint32_t number = next_number(&server->last_game);
        in_use = false;
        for (int i = 0; i < server->room_count; i++) {
            in_use |= server->rooms[i]->game == number || server->rooms[i]->results.game == number;
        }
    }
    return server->last_game;
}

void match_begin(Server *server, Room *room) {
    room_reseat(server, room);
    GameDef def = {.rules = plan_rules(&room->plan, entropy_u64(server->def.entropy))};
    ReplayLabel label = {.started_unix_ms = server->now.unix_ms, .practice = room->plan.practice};
    text_copy(label.course, sizeof label.course, room->plan.course);
    Match *match = NEW(Match);
    room->match = match;
    match->venue_key = server->def.identity.key;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        def.seats[seat] = room->places[seat].seat;
        enrol(room, seat);
    }
    match->game = game_create(room->world, &def);
    match->recorder = recorder_begin(match->game, &label);
    match->history = history_create(room->world);
    for (int i = 0; i < room->member_count; i++) {
        room->members[i]->ready = false;
    }
    room->game = match_next_number(server);
    room->start_ordered = false;
    room->enough_ready_us = 0;
    room_set_phase(server, room, PHASE_COUNTDOWN, 0);
    server->counters.games_started++;
    log_write(server->def.log, LOG_INFO, "game_started", "%s: %s on %s; people %d, bots %d",
              room->name, room->mode->name, room->plan.course, room_count(room, SEAT_PERSON),
              room_count(room, SEAT_BOT));
}

void match_resume(Server *server, Room *room, Game *game, Recorder *recorder,
                  const Roster *roster) {
    Match *match = NEW(Match);
    *match = (Match){game, recorder, history_create(game->world), *roster, .had_people = true};
    room->match = match;
    for (int seat = 0; seat < game->mode->seats_max; seat++) {
        const Player *player = room->places[seat].player;
        match->owners[seat] = player ? player->id : 0;
        if (!player && game->sim.seats[seat].occupant != SEAT_EMPTY) {
            recorder_set_seat(recorder, seat, (Seat){0});
        }
    }
    room->plan.laps = game->sim.rules.laps;
    room->plan.time_limit_s = game->sim.rules.time_limit_s;
    room->plan.skip_briefing = game->sim.rules.skip_briefing;
    room->game = match_next_number(server);
    room->paused = true;
    room_set_phase(server, room, game->sim.tick < GO_TICK ? PHASE_COUNTDOWN : PHASE_PLAYING, 0);
}

void match_abandon(Server *server, Room *room) {
    Buffer unwanted = recorder_finish(room->match->recorder, &room->match->roster);
    buffer_free(&unwanted);
    match_discard(room);
    room_set_phase(server, room, PHASE_LOBBY, 0);
}

void match_seat_changed(Room *room, int seat) {
    room->match->queues[seat] = (InputQueue){0};
    recorder_set_seat(room->match->recorder, seat, room->places[seat].seat);
    enrol(room, seat);
}

bool match_retune(Match *match, World *world) {
    return recorder_retune(match->recorder, world);
}

static Input take_input(Server *server, Room *room, int seat) {
    Match *match = room->match;
    Player *player = room->places[seat].player;
    uint32_t tick = match->game->sim.tick;
    Input input = {0};
    if (!player) {
        return input;
    }
    bool on_time = input_queue_take(&match->queues[seat], room->mode, tick, &input);
    match->roster.seats[seat].autopilot |= player->autopilot;
    if (tick >= GO_TICK && player->attending) {
        player->inputs_on_time += on_time;
        player->inputs_starved += !on_time;
        server->counters.inputs_on_time += on_time;
        server->counters.inputs_starved += !on_time;
    }
    return input;
}

void match_step(Server *server, Room *room) {
    Match *match = room->match;
    bool deserted = match->had_people && room_count(room, SEAT_PERSON) == 0;
    if (!room->paused && !deserted && !game_over(match->game)) {
        Input inputs[SEATS_MAX];
        for (int seat = 0; seat < SEATS_MAX; seat++) {
            inputs[seat] = take_input(server, room, seat);
        }
        recorder_step(match->recorder, inputs);
        history_add_events(match->history, &match->game->events);
    }
    if (deserted || game_over(match->game)) {
        match_end(server, room);
    } else if (room->phase == PHASE_COUNTDOWN && match->game->sim.tick >= GO_TICK) {
        room_set_phase(server, room, PHASE_PLAYING, 0);
    }
}

void match_end(Server *server, Room *room) {
    Match *match = room->match;
    const Scorekeeper *scores = &server->def.scorekeeper;
    room->results = (GameResults){.game = room->game, .results = game_results(match->game)};
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        text_copy(room->results.names[seat], NAME_SIZE, match->roster.seats[seat].name);
        room->receipts[seat] = (Receipt){0};
        room->result_owners[seat] = match->owners[seat];
    }
    Buffer replay = recorder_finish(match->recorder, &match->roster);
    if (room->staffed) {
        server->staff.take_replay(server->staff.context, room, replay);
    } else {
        scores->record(scores->context, room->game, replay);
    }
    match->recorder = NULL;
    room->paused = false;
    room->pause_ordered = false;
    room_set_phase(server, room, PHASE_RESULTS, server->def.policy->results_s);
    for (int i = 0; i < room->member_count; i++) {
        player_send(room->members[i],
                    &(Message){.type = MESSAGE_RESULTS, .results = room->results});
    }
    server->counters.games_finished++;
    server->last_game_end_us = server->now.us;
    log_write(server->def.log, LOG_INFO, "game_ended", "%s: %s after %u s", room->name,
              game_over(match->game) ? "finished" : "cut short", match->game->sim.tick / TICK_HZ);
}

void match_discard(Room *room) {
    if (!room->match) {
        return;
    }
    for (int i = 0; i < room->member_count; i++) {
        player_restart_stream(room->members[i]);
    }
    history_destroy(room->match->history);
    game_destroy(room->match->game);
    free(room->match);
    room->match = NULL;
}
