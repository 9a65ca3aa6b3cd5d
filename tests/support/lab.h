/* lab.h: a server and its clients in one process, on a simulated clock and network.
 *
 *     Lab *lab = lab_create(1);
 *     LabClient *ada = lab_join(lab, "Ada", BAD_WIFI, lab_race(1, 0));
 *     LAB_UNTIL(lab, 60, lab_saved(ada));
 *
 * The content folder has the circuit "small". Results go to a scorekeeper in memory. */
#pragma once

#include "client/link/link.h"
#include "proto/replay/replay.h"
#include "server/server.h"
#include "tests/support/network.h"
#include "tests/support/test.h"

enum { LAB_CLIENTS_MAX = 80, LAB_GAMES_MAX = 64, LAB_NEWS_MAX = 256 };

typedef struct {
    LinkDef def; /* change it between lab_client and lab_connect */
    Link *link;  /* NULL while the client is not running */
} LabClient;

typedef struct {
    Random random;
    Path content;
    Policy policy;
    Network *network;
    Server *server;
    Identity identity;
    PublicKey banned;
    Now now;
    int64_t calendar_shift_ms; /* steps the wall clock, which starts at 2027-01-15 08:00 UTC */
    uint64_t ticks;
    LabClient clients[LAB_CLIENTS_MAX];
    int client_count;
    Buffer replays[LAB_GAMES_MAX];
    int replay_count;
    ScoreNews news[LAB_NEWS_MAX];
    int news_count;
    void (*before_update)(void *context); /* or NULL; called before the links are serviced */
    void *context;
} Lab;

Lab *lab_create(uint64_t seed);
void lab_destroy(Lab *lab);
/* A new server with the same key. The clients are told nothing. */
void lab_restart_server(Lab *lab);
/* Gives the server the content folder as it is now. */
void lab_reload(Lab *lab);

/* An autopilot with a key and an address of its own, not yet running. */
LabClient *lab_client(Lab *lab, const char *name, Weather weather);
void lab_connect(LabClient *client);
/* Connects, joins and is ready. */
void lab_enter(LabClient *client, Join join);
LabClient *lab_join(Lab *lab, const char *name, Weather weather, Join join);
/* As SIGKILL does: the server is told nothing. */
void lab_kill(LabClient *client);
/* One lap of "small" in the room "test". */
Join lab_race(int players, int bots);

void lab_tick(Lab *lab);
void lab_run(Lab *lab, double seconds);
#define LAB_UNTIL(lab, limit_s, condition)                                                         \
    for (uint64_t limit = (lab)->ticks + (uint64_t)(limit_s)*TICK_HZ; !(condition);                \
         lab_tick(lab)) {                                                                          \
        assert_that((lab)->ticks < limit, "after %d s, still not: %s", (int)(limit_s),             \
                    #condition);                                                                   \
    }

const LinkStatus *lab_status(const LabClient *client);
/* The client's lowest seat, or -1. */
int lab_seat(const LabClient *client);
bool lab_saved(const LabClient *client);
/* The game in the server's first room, or NULL. */
const Game *lab_game(const Lab *lab);
/* That game's tick, or 0. */
uint32_t lab_game_tick(const Lab *lab);
PlayerInfo lab_player(const Lab *lab, const LabClient *client);
/* Parsed and verified. */
Replay lab_replay(const Lab *lab, int index);
