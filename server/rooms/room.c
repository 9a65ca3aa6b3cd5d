#include "server/rooms/room.h"

#include "server/rooms/match.h"

/* The best bot has the skill that is set, and each further one this share less, so that a field
 * spreads out and a beginner has someone to pass. */
enum { BOT_SKILL_STEP_PERCENT = 8, PERCENT = 100 };

static const char *const bot_names[SEATS_MAX] = {"Ion",  "Flux",  "Volt", "Prism",
                                                 "Echo", "Quark", "Halo", "Drift"};

int room_count(const Room *room, Occupant occupant) {
    int count = 0;
    for (int seat = 0; seat < room->mode->seats_max; seat++) {
        count += room->places[seat].seat.occupant == occupant;
    }
    return count;
}

int room_spectators(const Room *room) {
    int count = 0;
    for (int i = 0; i < room->member_count; i++) {
        count += room->members[i]->seats == 0 && room->members[i]->attending;
    }
    return count;
}

int room_hold_s(const Server *server, const Room *room) {
    int set_s = room->hold_s ? room->hold_s : server->def.policy->seat_hold_s;
    return set_s > 0 ? set_s : room->mode->seat_hold_s;
}

void room_set_phase(Server *server, Room *room, Phase phase, int lasts_s) {
    room->phase = phase;
    room->phase_began_us = server->now.us;
    room->phase_ends_us = lasts_s ? server->now.us + (int64_t)lasts_s * US_PER_S : 0;
    room->changed = true;
}

/* --- Seats --- */

static void set_place(Room *room, int seat, const Place *place) {
    room->places[seat] = *place;
    room->changed = true;
    if (phase_in_game(room->phase)) {
        match_seat_changed(room, seat);
    }
}

static Place place_of_person(const Room *room, Player *player, int local) {
    int variant = player->variants[local] % max_int(room->mode->variant_count, 1);
    Place place = {.player = player, .seat = {SEAT_PERSON, variant, 0}};
    text_copy(place.name, sizeof place.name, player->nickname[0] ? player->nickname : player->name);
    place.aliased = player->aliases[local][0] && !room->staffed;
    if (place.aliased) {
        text_copy(place.name, sizeof place.name, player->aliases[local]);
    } else if (local > 0) {
        /* Leave room for the number: a name's length is limited. */
        const char *end = player->name;
        for (int i = 0; *end && i < NAME_CHARACTERS_MAX - 2; i++) {
            text_next_character(&end);
        }
        text_format(place.name, sizeof place.name, "%.*s %d", (int)(end - player->name),
                    player->name, local + 1);
    }
    return place;
}

static Place place_of_bot(const Server *server, const Room *room, int seat, int rank) {
    int skill = server->def.policy->bot_skill * (PERCENT - rank * BOT_SKILL_STEP_PERCENT) / PERCENT;
    Place place = {.seat = {SEAT_BOT, seat % max_int(room->mode->variant_count, 1), skill}};
    text_format(place.name, sizeof place.name, "Bot %s", bot_names[seat]);
    return place;
}

static int first_seat_of(const Room *room, Occupant occupant) {
    for (int seat = 0; seat < room->mode->seats_max; seat++) {
        if (room->places[seat].seat.occupant == occupant) {
            return seat;
        }
    }
    return -1;
}

static void seat_player(Room *room, Player *player) {
    for (int local = 0; local < player->seats_wanted; local++) {
        int empty = first_seat_of(room, SEAT_EMPTY);
        int seat = empty >= 0 ? empty : first_seat_of(room, SEAT_BOT);
        if (seat >= 0) {
            Place place = place_of_person(room, player, local);
            player->seats |= seat_bit(seat);
            set_place(room, seat, &place);
        }
    }
    player_restart_stream(player);
}

/* Before a game, everything is dealt afresh but who sits where. */
static void refresh_places(Room *room) {
    for (int seat = 0; seat < room->mode->seats_max; seat++) {
        Player *player = room->places[seat].player;
        room->places[seat] = (Place){0};
        if (player) {
            int local = __builtin_popcount(player->seats & (seat_bit(seat) - 1));
            room->places[seat] = place_of_person(room, player, local);
        }
    }
    room->changed = true;
}

void room_reseat(Server *server, Room *room) {
    bool in_game = phase_in_game(room->phase);
    bool open = !in_game || room->mode->joinable_in_play;
    if (room->phase == PHASE_RESULTS) {
        return;
    }
    if (!in_game) {
        refresh_places(room);
    }
    for (int i = 0; open && i < room->member_count; i++) {
        if (room->members[i]->seats_wanted > 0 && room->members[i]->seats == 0) {
            seat_player(room, room->members[i]);
        }
    }
    int bots = room_count(room, SEAT_BOT);
    for (int seat = room->mode->seats_max - 1; seat >= 0 && bots > room->plan.bots; seat--) {
        if (room->places[seat].seat.occupant == SEAT_BOT) {
            set_place(room, seat, &(Place){0});
            bots--;
        }
    }
    for (int seat = 0; open && seat < room->mode->seats_max && bots < room->plan.bots; seat++) {
        if (room->places[seat].seat.occupant == SEAT_EMPTY) {
            Place place = place_of_bot(server, room, seat, bots++);
            set_place(room, seat, &place);
        }
    }
}

static void forget_seats(Player *player) {
    player->seats = 0;
    player->seats_wanted = 0;
    player->nickname[0] = '\0';
    player_restart_stream(player);
}

void room_unseat(Player *player) {
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (seat_in(player->seats, seat)) {
            set_place(player->room, seat, &(Place){0});
        }
    }
    if (player->seats_wanted > 0) {
        forget_seats(player);
    }
}

void room_seat_guest(Player *player, int seat, const char *nickname) {
    Room *room = player->room;
    Place *place = &room->places[seat];
    if (place->player) {
        player->variants[0] = place->seat.variant;
        forget_seats(place->player);
    }
    player->seats = seat_bit(seat);
    player->seats_wanted = 1;
    text_copy(player->nickname, sizeof player->nickname, nickname);
    player_restart_stream(player);
    *place = place_of_person(room, player, 0);
    room->changed = true;
    if (phase_in_game(room->phase)) {
        room->match->owners[seat] = player->id;
    }
}

/* --- Coming and going --- */

void room_hold_place(Server *server, Room *room, Player *player) {
    room->members[room->member_count++] = player;
    player->room = room;
    player->away_since_us = server->now.us;
}

void room_enter(Server *server, Room *room, Player *player, int seats) {
    room->members[room->member_count++] = player;
    if (!room->maker && !room->permanent) {
        room->maker = player;
    }
    player->room = room;
    player->plan_on_entry = room->plan;
    player->seats_wanted = seats;
    player->ready = false;
    player->followed = 0;
    log_write(server->def.log, LOG_INFO, "player_joined", "%s %s %s", player->name,
              seats ? "joined" : "is watching", room->name);
    room_reseat(server, room);
    room_attend(server, player);
}

static void tell_room(const Server *server, const Player *member) {
    Message message = {.type = MESSAGE_ROOM, .room = room_state(server, member->room)};
    message.room.yours = member == member->room->maker;
    message.room.own = member->seats;
    player_send(member, &message);
}

static void send_receipt(const Server *server, const Room *room, int seat) {
    const Player *owner = player_with_id(server, room->result_owners[seat]);
    if (owner && owner->room == room && room->receipts[seat].state != RECEIPT_NONE) {
        player_send(owner, &(Message){.type = MESSAGE_RECEIPT, .receipt = room->receipts[seat]});
    }
}

void room_attend(Server *server, Player *player) {
    Room *room = player->room;
    bool shown_results = room->phase == PHASE_RESULTS;
    player->attending = true;
    room->changed = true;
    player_restart_stream(player);
    tell_room(server, player);
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        shown_results |= room->result_owners[seat] == player->id;
    }
    if (shown_results) {
        player_send(player, &(Message){.type = MESSAGE_RESULTS, .results = room->results});
    }
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (room->result_owners[seat] == player->id) {
            send_receipt(server, room, seat);
        }
    }
}

/* The player who has been here longest, or failing that anyone. */
static Player *heir_of(const Room *room) {
    for (int i = 0; i < room->member_count; i++) {
        if (room->members[i]->seats_wanted > 0 && room->members[i]->attending) {
            return room->members[i];
        }
    }
    return room->member_count > 0 ? room->members[0] : NULL;
}

void room_leave(Server *server, Player *player) {
    Room *room = player->room;
    if (!room) {
        return;
    }
    room_unseat(player);
    int kept = 0;
    for (int i = 0; i < room->member_count; i++) {
        if (room->members[i] != player) {
            room->members[kept++] = room->members[i];
        }
    }
    room->member_count = kept;
    if (room->maker == player) {
        room->maker = heir_of(room);
    }
    room->changed = true;
    room->closed |= kept == 0 && !room->permanent;
    player->room = NULL;
    player->attending = false;
    player_restart_stream(player);
    room_reseat(server, room);
}

void room_turn_out(Server *server, Player *player, const char *why) {
    if (player->attending) {
        session_refuse(server, player->session, REFUSED_ROOM, "%s", why);
    }
    room_leave(server, player);
}

void room_close(Server *server, Room *room, const char *why) {
    if (phase_in_game(room->phase)) {
        match_end(server, room);
    }
    while (room->member_count > 0) {
        room_turn_out(server, room->members[room->member_count - 1], why);
    }
    room->closed = true;
}

/* --- Telling --- */

RoomState room_state(const Server *server, const Room *room) {
    int64_t wait_us = room->phase_ends_us ? room->phase_ends_us - server->now.us : 0;
    RoomState state = {.plan = room->plan,
                       .phase = room->phase,
                       .paused = room->paused,
                       .locked = room->locked,
                       .wait_ms = max_int((int)(wait_us / US_PER_MS), 0),
                       .spectators = room_spectators(room),
                       .hold_s = room_hold_s(server, room),
                       .game = room->game,
                       .seed = room->match ? match_game(room->match)->sim.rules.seed : 0,
                       .course = room->course_digest,
                       .tuning = room->tuning_digest};
    text_copy(state.name, sizeof state.name, room->name);
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const Place *place = &room->places[seat];
        RoomSeat *shown = &state.seats[seat];
        memcpy(shown->name, place->name, sizeof shown->name);
        shown->seat = place->seat;
        shown->ready = place->player ? place->player->ready : place->seat.occupant == SEAT_BOT;
        shown->away = place->player && !place->player->attending;
    }
    return state;
}

void room_tell_changes(Server *server, Room *room) {
    for (int i = 0; room->changed && i < room->member_count; i++) {
        tell_room(server, room->members[i]);
    }
    room->changed = false;
}

void room_take_receipt(Server *server, Room *room, const Receipt *receipt) {
    Receipt *kept = &room->receipts[receipt->seat];
    *kept = *receipt;
    kept->game = room->results.game;
    text_copy_printable(kept->text, sizeof kept->text, receipt->text);
    send_receipt(server, room, receipt->seat);
}
