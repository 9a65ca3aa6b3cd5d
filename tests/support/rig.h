/* rig.h: a server and its clients in one process, on a simulated clock and network.
 *
 *     Rig *rig = rig_create(1);
 *     RigClient *ada = rig_join(rig, "Ada", BAD_WIFI, rig_race(1, 0));
 *     RIG_UNTIL(rig, 60, rig_saved(ada));
 *
 * The content folder has the circuit "small". Results go to a scorekeeper in memory. */
#pragma once

#include "client/link/link.h"
#include "proto/replay/replay.h"
#include "server/server.h"
#include "tests/support/network.h"
#include "tests/support/test.h"

enum { RIG_CLIENTS_MAX = 80, RIG_GAMES_MAX = 64, RIG_NEWS_MAX = 256 };

typedef struct {
    LinkDef def; /* change it between rig_client and rig_connect */
    Link *link;  /* NULL while the client is not running */
} RigClient;

typedef struct {
    Random random;
    Path content;
    Policy policy;
    Network *network;
    Server *server;
    Identity identity;
    PublicKey banned;
    Now now;
    uint64_t ticks;
    RigClient clients[RIG_CLIENTS_MAX];
    int client_count;
    Buffer replays[RIG_GAMES_MAX];
    int replay_count;
    ScoreNews news[RIG_NEWS_MAX];
    int news_count;
} Rig;

Rig *rig_create(uint64_t seed);
void rig_destroy(Rig *rig);
/* Gives the server the content folder as it is now. */
void rig_reload(Rig *rig);

/* An autopilot with a key and an address of its own, not yet running. */
RigClient *rig_client(Rig *rig, const char *name, Weather weather);
void rig_connect(RigClient *client);
/* Connects, joins and is ready. */
void rig_enter(RigClient *client, Join join);
RigClient *rig_join(Rig *rig, const char *name, Weather weather, Join join);
/* As SIGKILL does: the server is told nothing. */
void rig_kill(RigClient *client);
/* One lap of "small" in the room "test". */
Join rig_race(int players, int bots);

void rig_tick(Rig *rig);
void rig_run(Rig *rig, double seconds);
#define RIG_UNTIL(rig, limit_s, condition)                                                         \
    for (uint64_t limit = (rig)->ticks + (uint64_t)(limit_s)*TICK_HZ; !(condition); rig_tick(rig)) { \
        assert_that((rig)->ticks < limit, "after %d s, still not: %s", (int)(limit_s), #condition); \
    }

const LinkStatus *rig_status(const RigClient *client);
/* The client's lowest seat, or -1. */
int rig_seat(const RigClient *client);
bool rig_saved(const RigClient *client);
/* The game in the server's first room, or NULL. */
const Game *rig_game(const Rig *rig);
/* That game's tick, or 0. */
uint32_t rig_game_tick(const Rig *rig);
PlayerInfo rig_player(const Rig *rig, const RigClient *client);
/* Parsed and verified. */
Replay rig_replay(const Rig *rig, int index);
