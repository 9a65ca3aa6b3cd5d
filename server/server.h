/* server.h: links and rooms, with everything outside passed in. One thread calls all of it:
 * server_tick TICK_HZ times a second, and the rest between ticks. */
#pragma once

#include "proto/host/clock.h"
#include "proto/host/jobs.h"
#include "proto/net/transport.h"
#include "proto/seal/identity.h"
#include "server/policy.h"
#include "server/process/log.h"
#include "server/scorekeeper.h"
#include "shared/content/library.h"

typedef struct Server Server;

/* If the key or the address is banned, writes what to tell the player and returns true. */
typedef bool BanCheck(void *context, const PublicKey *key, uint32_t host, char why[NOTICE_SIZE]);

/* The server holds the library, and borrows the rest. */
typedef struct {
    const Policy *policy;
    Transport *transport;
    Library *library;
    JobsKind jobs;
    Identity identity;
    Entropy entropy;
    Scorekeeper scorekeeper;
    Log *log;
    BanCheck *is_banned; /* or NULL */
    void *ban_context;
} ServerDef;

Server *server_create(const ServerDef *def);
/* Ends every game, handing its replay to the scorekeeper, and tells the players. */
void server_destroy(Server *server);
void server_tick(Server *server, Now now);
/* How long the caller's whole tick took, from which the server knows what more it can take. */
void server_note_tick(Server *server, int64_t took_us);
/* Practice rooms take the new tuning at once, and others at their next game. */
void server_use_library(Server *server, Library *library);

/* --- Looking --- */

/* Totals since the start. */
typedef struct {
    TransportCounters traffic;
    uint64_t malformed_packets; /* altered, repeated, cut short or out of place */
    uint64_t limited_packets;   /* over a link's rate */
    uint64_t abandoned_handshakes;
    uint64_t refusals[REFUSAL_COUNT];
    uint64_t rejoins;
    uint64_t snapshots;
    uint64_t inputs_on_time;
    uint64_t inputs_starved;
    uint64_t games_started;
    uint64_t games_finished;
} ServerCounters;

typedef struct {
    uint32_t id; /* stays through a rejoin, and is not given again before 2^32 others */
    char name[NAME_SIZE];
    PublicKey key;
    Address address;
    char device[DEVICE_NAME_SIZE];
    char room[NAME_SIZE]; /* "" if in none */
    SeatMask seats;       /* none for a spectator */
    bool away;
    int32_t score;
    float connected_s;
    float round_trip_ms;
    float jitter_ms;
    float loss; /* of the packets that it sends, 0 to 1 */
    uint64_t inputs_on_time;
    uint64_t inputs_starved;
} PlayerInfo;

typedef struct {
    RoomState state;
    int people;
    int bots;
    float progress;     /* 0 to 1 */
    const World *world; /* NULL while preparing. These two are valid until the next call that */
    const Game *game;   /* changes the server. NULL in the lobby. */
} RoomInfo;

ServerCounters server_counters(const Server *server);
/* How much of its time a typical recent tick took. */
int server_load_percent(const Server *server);
/* Players count from the end of their handshake, and while their seat is held. */
int server_player_count(const Server *server);
PlayerInfo server_player(const Server *server, int index);
int server_room_count(const Server *server);
RoomInfo server_room(const Server *server, int index);

/* --- Acting --- */

/* To one room, or to everyone if `room` is NULL. */
bool server_say(Server *server, const char *room, const char *text, Error *error);
/* `reason` is REFUSED_KICKED or REFUSED_BANNED. The seat is not held. */
bool server_kick(Server *server, uint32_t player, RefusalReason reason, const char *text,
                 Error *error);
/* Such a room stays open while empty. Its course loads off the tick: if that fails, the room
 * closes with a warning in the log, so check the course first where someone waits for an answer. */
bool server_make_room(Server *server, const char *room, const RoomPlan *plan, Error *error);
/* Starts now, whoever is ready. */
bool server_start_room(Server *server, const char *room, Error *error);
bool server_pause_room(Server *server, const char *room, bool paused, Error *error);
/* Ends the game as it stands. Those who had finished keep their result. */
bool server_end_game(Server *server, const char *room, Error *error);
bool server_close_room(Server *server, const char *room, Error *error);
/* In a running game, only where the mode is joinable in play or the number falls; otherwise from
 * the next game. */
bool server_set_bots(Server *server, const char *room, int bots, Error *error);

/* From now on no game starts, and only those whose seat is held may connect. */
void server_drain(Server *server);
bool server_is_draining(const Server *server);
/* No game is running, and the players of the last ones have had a moment to get their receipts. */
bool server_is_drained(const Server *server);
