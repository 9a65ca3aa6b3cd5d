#include "server/console/sight.h"

#include "server/console/show.h"
#include "shared/core/memory.h"

#include <math.h>

static RoomInfo without_pointers(RoomInfo room) {
    room.world = NULL;
    room.game = NULL;
    return room;
}

void sight_take_rooms(Sight *sight, const Server *server) {
    sight->room_count = server_room_count(server);
    sight->rooms = NEW_ARRAY(RoomInfo, sight->room_count + 1);
    for (int i = 0; i < sight->room_count; i++) {
        sight->rooms[i] = without_pointers(server_room(server, i));
    }
}

void sight_take_players(Sight *sight, const Server *server, const char *room) {
    int count = server_player_count(server);
    sight->players = NEW_ARRAY(PlayerInfo, count + 1);
    for (int i = 0; i < count; i++) {
        PlayerInfo *player = &sight->players[sight->player_count];
        *player = server_player(server, i);
        sight->player_count += !room || text_equal(player->room, room);
    }
}

void sight_take_close_up(Sight *sight, const RoomInfo *room) {
    CloseUp *close_up = &sight->close_up;
    const Game *game = room->game;
    sight->has_close_up = true;
    close_up->info = without_pointers(*room);
    close_up->world = room->world ? world_hold((World *)room->world) : NULL;
    close_up->has_results = game && room->state.phase >= PHASE_COUNTDOWN;
    if (close_up->has_results) {
        close_up->results = game_results(game);
        for (int seat = 0; seat < game->mode->seats_max; seat++) {
            SeatPlace *place = &close_up->places[seat];
            place->located = game->mode->locate(&game->sim, seat, &place->position);
        }
    }
}

void sight_clear(Sight *sight) {
    free(sight->rooms);
    free(sight->players);
    world_release(sight->close_up.world);
    cJSON_Delete(sight->venue);
}

static double tenths(float value) {
    return round((double)value * 10.0) / 10.0;
}

/* --- Rooms --- */

static void describe_room(cJSON *row, const RoomInfo *room) {
    const RoomState *state = &room->state;
    cJSON_AddStringToObject(row, "name", state->name);
    cJSON_AddStringToObject(row, "mode", state->plan.mode);
    cJSON_AddStringToObject(row, "course", state->plan.course);
    cJSON_AddNumberToObject(row, "laps", state->plan.laps);
    cJSON_AddNumberToObject(row, "time_limit_s", state->plan.time_limit_s);
    cJSON_AddStringToObject(row, "phase", phase_name(state->phase));
    cJSON_AddNumberToObject(row, "progress_percent", floor((double)room->progress * 100.0));
    cJSON_AddNumberToObject(row, "people", room->people);
    cJSON_AddNumberToObject(row, "bots", room->bots);
    cJSON_AddNumberToObject(row, "spectators", state->spectators);
    cJSON_AddNumberToObject(row, "people_needed", state->plan.players);
    cJSON_AddNumberToObject(row, "max_bots", state->plan.bots);
    cJSON_AddNumberToObject(row, "game", state->game);
    cJSON_AddBoolToObject(row, "paused", state->paused);
    cJSON_AddBoolToObject(row, "locked", state->locked);
    cJSON_AddBoolToObject(row, "practice", state->plan.practice);
    cJSON_AddStringToObject(row, "course_hash", digest_text(&state->course).text);
    cJSON_AddStringToObject(row, "tuning", digest_text(&state->tuning).text);
}

static int compare_rooms(const void *a, const void *b) {
    return strcmp(((const RoomInfo *)a)->state.name, ((const RoomInfo *)b)->state.name);
}

cJSON *sight_rooms_json(const Sight *sight) {
    cJSON *list = cJSON_CreateArray();
    qsort(sight->rooms, (size_t)sight->room_count, sizeof(RoomInfo), compare_rooms);
    for (int i = 0; i < sight->room_count; i++) {
        describe_room(add_row(list), &sight->rooms[i]);
    }
    return list;
}

/* Seen from above: y is height. */
static cJSON *map_point(Vec3 position) {
    const double point[] = {tenths(position.x), tenths(position.z)};
    return cJSON_CreateDoubleArray(point, COUNT_OF(point));
}

static void describe_seat(cJSON *row, const CloseUp *close_up, int index) {
    const RoomSeat *seat = &close_up->info.state.seats[index];
    const SeatResult *result = &close_up->results.seats[index];
    cJSON_AddNumberToObject(row, "seat", index);
    cJSON_AddStringToObject(row, "name", seat->name);
    cJSON_AddBoolToObject(row, "bot", seat->seat.occupant == SEAT_BOT);
    cJSON_AddBoolToObject(row, "ready", seat->ready);
    cJSON_AddBoolToObject(row, "away", seat->away);
    if (close_up->has_results && result->played) {
        cJSON_AddNumberToObject(row, "place", result->place);
        cJSON_AddNumberToObject(row, "score", result->score);
        cJSON_AddBoolToObject(row, "finished", result->finished);
    }
    if (result->finished) {
        cJSON_AddNumberToObject(row, "time_ms", result->time_ms);
    }
    if (close_up->places[index].located) {
        cJSON_AddItemToObject(row, "at", map_point(close_up->places[index].position));
    }
}

static void describe_course(cJSON *json, const World *world) {
    Survey survey = {0};
    world->mode->survey(world->data, &survey);
    cJSON_AddNumberToObject(json, "length_m", round((double)survey.length_m));
    cJSON_AddBoolToObject(json, "closed", survey.closed);
    cJSON *outline = cJSON_AddArrayToObject(json, "outline");
    for (int i = 0; i < survey.point_count; i++) {
        cJSON_AddItemToArray(outline, map_point(survey.points[i]));
    }
}

cJSON *sight_close_up_json(const Sight *sight) {
    const CloseUp *close_up = &sight->close_up;
    cJSON *json = cJSON_CreateObject();
    describe_room(json, &close_up->info);
    cJSON *seats = cJSON_AddArrayToObject(json, "seats");
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (close_up->info.state.seats[seat].seat.occupant != SEAT_EMPTY) {
            describe_seat(add_row(seats), close_up, seat);
        }
    }
    if (close_up->world) {
        describe_course(json, close_up->world);
    }
    return json;
}

/* --- Players --- */

static const char *state_of(const PlayerInfo *player) {
    if (player->away) {
        return "away";
    }
    if (!player->room[0]) {
        return "idle";
    }
    return player->seats ? "seated" : "watching";
}

static void describe_player(cJSON *row, const PlayerInfo *player) {
    cJSON_AddNumberToObject(row, "id", player->id);
    cJSON_AddStringToObject(row, "name", player->name);
    cJSON_AddStringToObject(row, "room", player->room);
    cJSON_AddStringToObject(row, "state", state_of(player));
    cJSON *seats = cJSON_AddArrayToObject(row, "seats");
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (seat_in(player->seats, seat)) {
            cJSON_AddItemToArray(seats, cJSON_CreateNumber(seat));
        }
    }
    cJSON_AddNumberToObject(row, "score", player->score);
    cJSON_AddNumberToObject(row, "round_trip_ms", tenths(player->round_trip_ms));
    cJSON_AddNumberToObject(row, "jitter_ms", tenths(player->jitter_ms));
    cJSON_AddNumberToObject(row, "loss_percent", tenths(player->loss * 100.0f));
    cJSON_AddNumberToObject(row, "inputs_on_time", (double)player->inputs_on_time);
    cJSON_AddNumberToObject(row, "inputs_starved", (double)player->inputs_starved);
    cJSON_AddNumberToObject(row, "connected_s", floor((double)player->connected_s));
    cJSON_AddStringToObject(row, "device", player->device);
    cJSON_AddStringToObject(row, "address", address_text(player->address).text);
    cJSON_AddStringToObject(row, "key", key_text(&player->key).text);
}

static int compare_players(const void *a, const void *b) {
    uint32_t first = ((const PlayerInfo *)a)->id;
    uint32_t second = ((const PlayerInfo *)b)->id;
    return (first > second) - (first < second);
}

cJSON *sight_players_json(const Sight *sight) {
    cJSON *list = cJSON_CreateArray();
    qsort(sight->players, (size_t)sight->player_count, sizeof(PlayerInfo), compare_players);
    for (int i = 0; i < sight->player_count; i++) {
        describe_player(add_row(list), &sight->players[i]);
    }
    return list;
}
