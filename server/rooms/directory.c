#include "server/rooms/directory.h"

#include "server/rooms/loader.h"
#include "server/rooms/match.h"
#include "shared/core/memory.h"

bool plan_complete(RoomPlan *plan, const Mode *mode, Error *error) {
    text_copy(plan->mode, sizeof plan->mode, mode->name);
    if (!plan->course[0]) {
        text_copy(plan->course, sizeof plan->course, mode->default_course);
    }
    plan->laps = plan->laps <= 0 || mode->default_laps == 0 ? mode->default_laps : plan->laps;
    plan->bots = plan->bots < 0 ? mode->default_bots : plan->bots;
    plan->players = max_int(plan->players, 1);
    plan->time_limit_s = plan->time_limit_s ? plan->time_limit_s : mode->default_time_limit_s;
    if (!mode_takes_time_limit(mode, plan->time_limit_s)) {
        return mode->shortest_time_limit_s
                   ? error_set(error, "a time limit for %s is %d to %d s", mode->name,
                               mode->shortest_time_limit_s, TIME_LIMIT_S_MAX)
                   : error_set(error, "%s takes no time limit", mode->name);
    }
    if (plan->laps > LAPS_MAX) {
        return error_set(error, "a race has at most %d laps", LAPS_MAX);
    }
    if (plan->players > mode->seats_max || plan->bots > mode->seats_max) {
        return error_set(error, "%s has only %d seats", mode->name, mode->seats_max);
    }
    return true;
}

Room *directory_find(const Server *server, const char *name, Error *error) {
    for (int i = 0; i < server->room_count; i++) {
        if (!server->rooms[i]->closed && text_equal(server->rooms[i]->name, name)) {
            return server->rooms[i];
        }
    }
    error_set(error, "there is no room \"%s\"", name);
    return NULL;
}

static bool may_make(const Server *server, const char *name, const Player *maker, Error *error) {
    const Policy *policy = server->def.policy;
    int open = 0;
    int made = 0;
    for (int i = 0; i < server->room_count; i++) {
        const Room *room = server->rooms[i];
        open += !room->closed;
        made += !room->closed && maker && key_equal(&room->made_by, &maker->key);
    }
    if (server->draining) {
        return error_set(error, "the server is finishing its games and closing");
    }
    if (!text_is_name(name)) {
        return error_set(error, "a room's name is 1 to %d characters", NAME_CHARACTERS_MAX);
    }
    if (directory_find(server, name, error)) {
        return error_set(error, "there is already a room \"%s\"", name);
    }
    if (open >= policy->max_rooms) {
        return error_set(error, "the server is full: it has its limit of %d rooms", open);
    }
    if (!headroom_takes_more(&server->headroom, policy, "rooms", error)) {
        return false;
    }
    return !maker || made < policy->max_rooms_per_player ||
           error_set(error, "%d rooms that you made are still open, which is the limit", made);
}

Room *directory_make(Server *server, const char *name, const RoomPlan *plan, const Player *maker,
                     Error *error) {
    const Mode *mode = plan->mode[0] ? mode_find(plan->mode, error) : mode_at(0);
    if (!mode) {
        return NULL;
    }
    Room draft = {.id = ++server->last_room_id, .mode = mode, .plan = *plan, .permanent = !maker};
    draft.named = maker && name[0];
    draft.made_by = maker ? maker->key : (PublicKey){0};
    text_copy(draft.name, sizeof draft.name, name);
    for (uint32_t number = (uint32_t)draft.id; maker && !draft.name[0]; number++) {
        char numbered[NAME_SIZE];
        text_format(numbered, sizeof numbered, "%s-%u", mode->name, number);
        if (!directory_find(server, numbered, error)) {
            text_copy(draft.name, sizeof draft.name, numbered);
        }
    }
    if (!may_make(server, draft.name, maker, error) || !plan_complete(&draft.plan, mode, error) ||
        !loader_begin(server, &draft, draft.plan.course, error)) {
        return NULL;
    }
    Room *room = NEW(Room);
    memcpy(draft.asked_course, draft.plan.course, sizeof draft.asked_course);
    *room = draft;
    server->rooms = memory_resize(server->rooms, (size_t)server->room_count + 1, sizeof(Room *));
    server->rooms[server->room_count++] = room;
    room_reseat(server, room);
    log_write(server->def.log, LOG_INFO, "room_made", "%s: %s on %s, by %s", room->name, mode->name,
              room->plan.course, maker ? maker->name : "the operator");
    return room;
}

/* What the player left open matches anything. */
static bool suits(const Room *room, const RoomPlan *plan, const RoomPlan *wanted) {
    return (!wanted->mode[0] || text_equal(wanted->mode, plan->mode)) &&
           (!wanted->course[0] || text_equal(wanted->course, plan->course) ||
            text_equal(wanted->course, room->asked_course)) &&
           (!wanted->time_limit_s || wanted->time_limit_s == plan->time_limit_s) &&
           (wanted->laps <= 0 || plan->laps == 0 || wanted->laps == plan->laps) &&
           (wanted->bots < 0 || wanted->bots == plan->bots) && wanted->practice == plan->practice;
}

static bool may_enter(const Room *room, const Player *player, int seats, Error *error) {
    int taken = 0;
    for (int i = 0; i < room->member_count; i++) {
        taken += room->members[i]->seats_wanted;
    }
    for (uint64_t i = 0; i < room->barred_count && i < BARRED_MAX; i++) {
        if (key_equal(&room->barred[i], &player->key)) {
            return error_set(error, "you were removed from the room \"%s\"", room->name);
        }
    }
    if (room->staffed && seats > 0) {
        return error_set(error, "\"%s\" is a venue's arena, where only its stations play",
                         room->name);
    }
    if (room->locked) {
        return error_set(error, "the room \"%s\" is locked", room->name);
    }
    /* Spectators never take the places of those who would play. */
    int watching = room->member_count - room_count(room, SEAT_PERSON);
    if (taken + seats > room->mode->seats_max || room->member_count == MEMBERS_MAX ||
        (seats == 0 && watching >= MEMBERS_MAX - SEATS_MAX)) {
        return error_set(error, "the room \"%s\" is full", room->name);
    }
    return true;
}

static Room *find_open(const Server *server, const Player *player, const Join *join) {
    Room *found = NULL;
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        bool fits = !room->closed && suits(room, &room->plan, &join->plan) &&
                    may_enter(room, player, join->seats, &(Error){0});
        if (fits && join->seats == 0 && (!found || phase_in_game(room->phase))) {
            found = room;
        } else if (fits && join->seats > 0 && !room->named && room->phase <= PHASE_LOBBY) {
            return room;
        }
    }
    return found;
}

static bool is_return(const Player *player, const Join *join) {
    const Room *room = player->room;
    if (!room || join->seats != player->seats_wanted) {
        return false;
    }
    if (join->room[0]) {
        return text_equal(join->room, room->name);
    }
    return suits(room, &room->plan, &join->plan) ||
           (!player->attending && suits(room, &player->plan_on_entry, &join->plan));
}

bool directory_join(Server *server, Player *player, const Join *join, Error *error) {
    if (is_return(player, join)) {
        if (!player->attending) {
            server->counters.rejoins++;
            log_write(server->def.log, LOG_INFO, "player_back", "%s is back in %s", player->name,
                      player->room->name);
        }
        room_reseat(server, player->room);
        room_attend(server, player);
        return true;
    }
    room_leave(server, player);
    Room *room =
        join->room[0] ? directory_find(server, join->room, error) : find_open(server, player, join);
    if (!room && !join->room[0] && join->seats == 0) {
        return error_set(error, "there is no game to watch");
    }
    if (room && join->seats == 0 && !room->staffed &&
        !headroom_takes_more(&server->headroom, server->def.policy, "spectators", error)) {
        return false;
    }
    room = room ? room : directory_make(server, join->room, &join->plan, player, error);
    if (!room) {
        return false;
    }
    if (!may_enter(room, player, join->seats, error)) {
        room->closed |= room->member_count == 0 && !room->permanent;
        return false;
    }
    room_enter(server, room, player, join->seats);
    return true;
}

void directory_sweep(Server *server) {
    int kept = 0;
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        if (!room->closed) {
            server->rooms[kept++] = room;
            continue;
        }
        room_close(server, room, "the room has closed");
        log_write(server->def.log, LOG_INFO, "room_closed", "%s", room->name);
        match_discard(room);
        world_release(room->world);
        free(room);
    }
    server->room_count = kept;
}
