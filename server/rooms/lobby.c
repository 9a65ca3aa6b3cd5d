#include "server/rooms/lobby.h"

#include "server/rooms/directory.h"
#include "server/rooms/loader.h"
#include "server/rooms/match.h"

/* Even those who are ready at once get a look at the results. */
enum { RESULTS_LEAST_S = 2 };
/* A room that has waited this long for its turn to start is told why. */
enum { QUIET_WAIT_S = 2 };

void lobby_set_ready(Player *player, bool ready) {
    bool playing = phase_in_game(player->room->phase) && player->seats;
    player->ready = ready && !playing;
    player->room->changed = true;
}

void lobby_enter(Server *server, Room *room) {
    match_discard(room);
    room_set_phase(server, room, PHASE_LOBBY, 0);
    room_reseat(server, room);
    loader_refresh(server, room);
}

typedef struct {
    int ready;
    int unready; /* of those who are here */
    int loading;
} Headcount;

static Headcount count_heads(const Room *room) {
    Headcount count = {0};
    for (int i = 0; i < room->member_count; i++) {
        const Player *member = room->members[i];
        int seats = member->attending ? member->seats_wanted : 0;
        count.ready += member->ready ? seats : 0;
        count.unready += member->ready ? 0 : seats;
        count.loading += digest_equal(&member->loaded, &room->course_digest) ? 0 : seats;
    }
    return count;
}

/* When enough are ready, the rest get a while to be: one idle player holds nobody up for long. */
static bool is_time_to_start(Server *server, Room *room) {
    Headcount count = count_heads(room);
    bool enough = count.ready >= room->plan.players;
    int wait_s = server->def.policy->ready_wait_s;
    if (enough != (room->enough_ready_us != 0)) {
        room->enough_ready_us = enough ? server->now.us : 0;
        room->changed = true;
    }
    if (room->phase == PHASE_LOBBY) {
        room->phase_ends_us = enough ? room->enough_ready_us + (int64_t)wait_s * US_PER_S : 0;
    }
    return room->start_ordered ||
           (enough &&
            (count.unready == 0 || server_has_passed(server, room->enough_ready_us, wait_s)));
}

static GameCount count_games(const Server *server) {
    GameCount games = {0};
    for (int i = 0; i < server->room_count; i++) {
        const Room *room = server->rooms[i];
        if (phase_in_game(room->phase)) {
            games.running++;
            games.young += !room->paused && match_game(room->match)->sim.tick < YOUNG_GAME_TICKS;
        }
    }
    return games;
}

static void explain_wait(Server *server, Room *room) {
    Message message = {.type = MESSAGE_NOTICE,
                       .notice = "The server is busy. Your game starts as soon as it has room."};
    if (!room->told_to_wait && server_has_passed(server, room->phase_began_us, QUIET_WAIT_S)) {
        room->told_to_wait = true;
        for (int i = 0; i < room->member_count; i++) {
            player_send(room->members[i], &message);
        }
    }
}

static bool has_timed_out(const Server *server, const Room *room) {
    return room->phase_ends_us != 0 && server->now.us >= room->phase_ends_us;
}

static bool has_loaded(const Server *server, const Room *room) {
    return room->phase == PHASE_LOADING &&
           (has_timed_out(server, room) || count_heads(room).loading == 0);
}

/* Or else old rooms that play again and again would keep a new one waiting for ever. */
static bool is_next_in_line(const Server *server, const Room *room) {
    for (int i = 0; i < server->room_count; i++) {
        const Room *other = server->rooms[i];
        if (other->told_to_wait && other->phase_began_us < room->phase_began_us &&
            has_loaded(server, other)) {
            return false;
        }
    }
    return true;
}

/* One game starts in a tick, and only if the tick has room for it. */
static void start_in_turn(Server *server, Room *room) {
    bool its_turn = server->start_asked_in != server->ticks && is_next_in_line(server, room);
    if (its_turn) {
        server->start_asked_in = server->ticks;
    }
    if (its_turn &&
        headroom_fits_game(&server->headroom, server->def.policy, count_games(server))) {
        room->told_to_wait = false;
        match_begin(server, room);
    } else {
        explain_wait(server, room);
    }
}

void lobby_update(Server *server, Room *room) {
    bool start = room->phase != PHASE_PREPARING && !room->staffed &&
                 is_time_to_start(server, room) && !server->draining && !room->loading_course;
    if (room->phase == PHASE_RESULTS) {
        bool seen = server_has_passed(server, room->phase_began_us, RESULTS_LEAST_S);
        if (has_timed_out(server, room) || (start && seen)) {
            lobby_enter(server, room);
        }
    } else if (room->phase == PHASE_LOBBY && start) {
        room_set_phase(server, room, PHASE_LOADING, server->def.policy->load_wait_s);
    } else if (room->phase == PHASE_LOADING && !start) {
        lobby_enter(server, room);
    } else if (has_loaded(server, room)) {
        start_in_turn(server, room);
    }
}

bool lobby_arrange(Server *server, Room *room, const Arrangement *arrangement, Error *error) {
    RoomPlan plan = arrangement->plan;
    plan.practice = room->plan.practice;
    if (!plan_complete(&plan, room->mode, error)) {
        return false;
    }
    bool new_course = !text_equal(plan.course, room->plan.course);
    bool new_rules = plan.laps != room->plan.laps || plan.bots != room->plan.bots ||
                     plan.time_limit_s != room->plan.time_limit_s ||
                     plan.skip_briefing != room->plan.skip_briefing;
    if ((new_course || new_rules) && phase_in_game(room->phase)) {
        return error_set(error, "the course and rules can change once this game is over");
    }
    if (new_course && !loader_begin(server, room, plan.course, error)) {
        return false;
    }
    /* The course changes when it has loaded. */
    memcpy(plan.course, room->plan.course, sizeof plan.course);
    room->plan = plan;
    room->locked = arrangement->locked;
    room->changed = true;
    if ((new_course || new_rules) && room->phase != PHASE_PREPARING) {
        lobby_enter(server, room);
    }
    return true;
}

bool lobby_remove(Server *server, Room *room, int seat, Error *error) {
    Player *player = room->places[seat].player;
    if (!player || player == room->maker) {
        return error_set(error, "no other player sits there");
    }
    room->barred[room->barred_count++ % BARRED_MAX] = player->key;
    log_write(server->def.log, LOG_INFO, "player_removed", "%s removed %s from %s",
              room->maker->name, player->name, room->name);
    room_turn_out(server, player, "the room's maker removed you");
    return true;
}
