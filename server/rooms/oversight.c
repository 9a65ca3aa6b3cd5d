/* The part of server.h through which an operator looks and acts. */
#include "server/rooms/directory.h"
#include "server/rooms/match.h"

ServerCounters server_counters(const Server *server) {
    ServerCounters counters = server->counters;
    counters.traffic = server->def.transport->counters(server->def.transport);
    counters.malformed_packets += counters.traffic.errors;
    return counters;
}

int server_player_count(const Server *server) {
    return server->player_count;
}

PlayerInfo server_player(const Server *server, int index) {
    const Player *player = server->players[index];
    const Room *room = player->room;
    PlayerInfo info = {.id = player->id,
                       .key = player->key,
                       .address = player->address,
                       .seats = player->seats,
                       .away = !player->session || (room && !player->attending),
                       .connected_s = (float)(server->now.us - player->arrived_us) / US_PER_S,
                       .inputs_on_time = player->inputs_on_time,
                       .inputs_starved = player->inputs_starved};
    text_copy(info.name, sizeof info.name, player->name);
    text_copy(info.device, sizeof info.device, player->device);
    text_copy(info.room, sizeof info.room, room ? room->name : "");
    if (player->session) {
        const Gauge *gauge = &player->session->line.gauge;
        info.round_trip_ms = gauge->round_trip_ms;
        info.jitter_ms = gauge->jitter_ms;
        info.loss = gauge_loss(gauge);
    }
    if (room && room->match && player->seats) {
        info.score = game_results(room->match->game).seats[__builtin_ctz(player->seats)].score;
    }
    return info;
}

int server_room_count(const Server *server) {
    return server->room_count;
}

RoomInfo server_room(const Server *server, int index) {
    const Room *room = server->rooms[index];
    const Game *game = room->match ? room->match->game : NULL;
    return (RoomInfo){.state = room_state(server, room),
                      .people = room_count(room, SEAT_PERSON),
                      .bots = room_count(room, SEAT_BOT),
                      .progress = game ? room->mode->progress(&game->sim) : 0.0f,
                      .world = room->world,
                      .game = game};
}

bool server_say(Server *server, const char *room, const char *text, Error *error) {
    const Room *only = room ? directory_find(server, room, error) : NULL;
    Message message = {.type = MESSAGE_NOTICE};
    if (room && !only) {
        return false;
    }
    if (!text_is_printable(text) || !text_copy(message.notice, sizeof message.notice, text)) {
        return error_set(error, "a notice is one line of at most %d bytes", NOTICE_SIZE - 1);
    }
    for (int i = 0; i < server->player_count; i++) {
        const Player *player = server->players[i];
        if (player->session && (!only || player->room == only)) {
            session_send(player->session, &message);
        }
    }
    return true;
}

bool server_kick(Server *server, uint32_t player, RefusalReason reason, const char *text,
                 Error *error) {
    Player *kicked = player_with_id(server, player);
    if (!kicked) {
        return error_set(error, "there is no player %u", player);
    }
    room_leave(server, kicked);
    if (kicked->session) {
        session_refuse(server, kicked->session, reason, "%s", text);
    }
    players_update(server);
    directory_sweep(server);
    return true;
}

bool server_make_room(Server *server, const char *room, const RoomPlan *plan, Error *error) {
    return directory_make(server, room, plan, NULL, error) != NULL;
}

static Room *find_room(Server *server, const char *name, bool in_game, Error *error) {
    Room *room = directory_find(server, name, error);
    if (room && phase_in_game(room->phase) != in_game) {
        error_set(error, "the room \"%s\" is %s a game", name, in_game ? "not in" : "already in");
        return NULL;
    }
    return room;
}

/* NULL for a venue's arena. */
static Room *unless_staffed(Room *room, Error *error) {
    if (room && room->staffed) {
        error_set(error, "\"%s\" is an arena: `session` starts it and `end` stops it", room->name);
        return NULL;
    }
    return room;
}

bool server_start_room(Server *server, const char *room, Error *error) {
    Room *found = unless_staffed(find_room(server, room, false, error), error);
    if (!found) {
        return false;
    }
    if (server->draining) {
        return error_set(error, "the server is draining, so no game starts");
    }
    if (found->plan.bots == 0 && room_count(found, SEAT_PERSON) == 0) {
        return error_set(error, "the room \"%s\" has neither players nor bots", room);
    }
    found->start_ordered = true;
    return true;
}

bool server_pause_room(Server *server, const char *room, bool paused, Error *error) {
    Room *found = find_room(server, room, true, error);
    if (found) {
        found->paused = paused;
        found->pause_ordered = paused;
        found->changed = true;
    }
    return found != NULL;
}

bool server_end_game(Server *server, const char *room, Error *error) {
    Room *found = find_room(server, room, true, error);
    if (found) {
        match_end(server, found);
    }
    return found != NULL;
}

bool server_close_room(Server *server, const char *room, Error *error) {
    Room *found = unless_staffed(directory_find(server, room, error), error);
    if (found) {
        room_close(server, found, "the operator closed the room");
        directory_sweep(server);
    }
    return found != NULL;
}

bool server_set_bots(Server *server, const char *room, int bots, Error *error) {
    Room *found = unless_staffed(directory_find(server, room, error), error);
    if (!found) {
        return false;
    }
    if (bots < 0 || bots > found->mode->seats_max) {
        return error_set(error, "%s takes 0 to %d bots", found->mode->name, found->mode->seats_max);
    }
    found->plan.bots = bots;
    found->changed = true;
    room_reseat(server, found);
    return true;
}
