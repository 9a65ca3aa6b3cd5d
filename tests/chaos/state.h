/* state.h: the inside of a Chaos, and what its files do for each other. */
#pragma once

#include "client/link/link.h"
#include "proto/hub/signed.h"
#include "server/scores/scores.h"
#include "server/venue/venue.h"
#include "tests/chaos/chaos.h"
#include "tests/chaos/disk.h"
#include "tests/support/network.h"

enum {
    PLAYERS = 5,
    STATIONS = 2,
    CLIENTS = PLAYERS + STATIONS,
    FAULTS_MAX = 16,
    ROOMS_WATCHED_MAX = 32,
    NOTES_MAX = 8192,
};
#define ARENA "main"

/* The server's or the hub's. */
typedef struct {
    const char *name;
    Disk *disk;
    Identity identity;
    ScoresSettings settings;
    int64_t calendar_shift_ms;
    Scores *scores; /* NULL while it is down */
    uint64_t boot_tick;
    uint64_t full_until_tick;
} Machine;

typedef struct {
    LinkDef def;
    Link *link; /* NULL while it is not running */
    bool is_station;
    Join join;
    uint64_t start_tick; /* not before which it runs again */
    uint64_t blackout_until_tick;
    uint64_t moves_on_tick; /* when it stops waiting for a receipt, or watching; or 0 */
    uint32_t refusals;
    Receipt receipts[SEATS_MAX]; /* as last seen */
    bool answered;               /* it has had a final receipt since it last chose what to do */
    bool gone_home;
} Client;

/* A run that was called saved. */
typedef struct {
    char run[ID_SIZE];
    const Client *client; /* who saw that beside this result; NULL if the scores said it */
    SeatResult shown;
} Promise;

/* A game that was handed to the scores. */
typedef struct {
    IdText id;
    uint64_t ticket;
    bool waiting; /* for the disk, so that a crash may take it */
} EndedGame;

typedef struct {
    char id[SESSION_ID_SIZE];
    uint64_t seed;
    int journalled_ticks; /* that it ran for in a row, on a disk with room */
    bool owed;            /* it ran for so long that no crash may take it */
} BegunSession;

/* What the system owes, since it last settled. */
typedef struct {
    Promise promises[NOTES_MAX];
    int promise_count;
    EndedGame games[NOTES_MAX];
    int game_count;
    BegunSession sessions[NOTES_MAX];
    int session_count;
    int64_t last_inspected_game;
} Debts;

typedef struct {
    uint64_t state; /* a hash of the room's name and of how far it has got */
    uint64_t since_tick;
} RoomWatch;

struct Chaos {
    ChaosDef def;
    Random random;
    uint64_t ticks;
    int64_t start_us;
    bool calm;
    ChaosTally tally;
    Library *library;
    Log *log;
    uint64_t log_cursor;
    Network *network;

    Machine host;
    Policy policy;
    VenuePlan plan;
    Server *server; /* NULL while the host is down */
    Venue *venue;
    Machine hub;
    uint64_t hub_away_until_tick;
    uint64_t hub_deaf_until_tick;

    Client clients[CLIENTS];
    Random fate; /* which faults strike when, whatever the system makes of them */
    bool faults_on[FAULTS_MAX];
    RoomWatch rooms[ROOMS_WATCHED_MAX];
    Debts debts;
};

/* --- chaos.c --- */

Entropy chaos_entropy(Chaos *chaos);
Now machine_now(const Chaos *chaos, const Machine *machine);
/* A tick that is up to this far ahead. */
uint64_t chaos_within(Chaos *chaos, int seconds);
void chaos_tick(Chaos *chaos);
/* Adds to the story. */
void chaos_note(Chaos *chaos, const char *event, const char *text);
_Noreturn void chaos_fail(const Chaos *chaos, const char *format, ...) PRINTF_LIKE(2);
#define chaos_expect(chaos, condition, ...) ((condition) ? (void)0 : chaos_fail(chaos, __VA_ARGS__))

/* --- machines.c: the server and the hub --- */

void machines_open(Chaos *chaos);
void machines_close(Chaos *chaos);
/* Also clears away one that has crashed, and starts one that is due. */
void machines_tick(Chaos *chaos);
/* In order, unless its disk has crashed. */
void host_stop(Chaos *chaos);

/* --- people.c: players, stations and staff --- */

void people_open(Chaos *chaos);
void people_close(Chaos *chaos);
void people_tick(Chaos *chaos);
/* As SIGKILL does. */
void client_kill(Client *client);
RoomInfo arena_room(const Chaos *chaos);

/* --- faults.c --- */

void faults_choose(Chaos *chaos);
/* Once it is calm, this only ends them. */
void faults_tick(Chaos *chaos);

/* --- watch.c: what is checked as the system runs --- */

void watch_rooms(Chaos *chaos);
void watch_log(Chaos *chaos);
/* The host's scores, with all that passes through noted in the debts. */
Scorekeeper watched_scorekeeper(Chaos *chaos);
void watch_receipt(Chaos *chaos, const Client *client, const Receipt *receipt);
void watch_session_begin(Chaos *chaos);
void watch_session(Chaos *chaos);
/* With `saved_all` false, the games that were waiting for the disk are owed no longer. */
void watch_host_stop(Chaos *chaos, bool saved_all);

/* --- inspection.c: what is checked once it has settled --- */

void inspect(Chaos *chaos);
