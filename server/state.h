/* state.h: the inside of a Server, for net/ and rooms/ alone.
 *
 *     Session  one sealed connection; it ends when the network says so
 *     Player   a key, which outlives its session while its seat is held
 *     Room     seats, and the Match that is being played in them */
#pragma once

#include "proto/net/line.h"
#include "server/net/attempts.h"
#include "server/rooms/headroom.h"
#include "server/server.h"

typedef struct Session Session;
typedef struct Player Player;
typedef struct Room Room;

/* Whoever runs the rooms that are `staffed`: a venue. Zero if there is none. */
typedef struct {
    void *context;
    /* These two return false for what is malformed, or none of its business. */
    bool (*hear_message)(void *context, Player *player, const Message *message);
    bool (*hear_body)(void *context, Player *player, Heard *heard);
    /* In place of the scorekeeper. */
    void (*take_replay)(void *context, Room *room, Buffer replay);
    void (*take_receipt)(void *context, uint64_t ticket, const Receipt *receipt);
    void (*update)(void *context);
} Staff;

struct Server {
    ServerDef def;
    Staff staff;
    Now now;
    uint64_t ticks;
    Headroom headroom;
    uint64_t start_asked_in; /* the last tick in which a room asked to start a game */
    Jobs *loader;
    uint32_t library_serial;
    Session **sessions; /* by peer */
    int connects_this_tick;
    Attempts password_attempts;
    Player **players;
    int player_count;
    Room **rooms;
    int room_count;
    uint32_t last_player_id;
    uint64_t last_room_id;
    uint32_t last_game;
    uint32_t last_ticket;
    bool draining;
    int64_t last_game_end_us;
    ServerCounters counters;
};

/* Counts on. At the wrap it passes over 0, which stands for none. */
static inline uint32_t next_number(uint32_t *last) {
    *last = *last % UINT32_MAX + 1;
    return *last;
}

static inline bool server_has_passed(const Server *server, int64_t since_us, int seconds) {
    return server->now.us - since_us >= (int64_t)seconds * US_PER_S;
}
