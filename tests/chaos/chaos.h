/* chaos.h: the whole system in one process, on a simulated clock, with everything going wrong.
 *
 *     players and a venue's stations -- network -- server, scores, venue -- hub
 *                                                          disk             disk
 *
 *     Chaos *chaos = chaos_create(&(ChaosDef){.seed = 7, .content = &content});
 *     chaos_rage(chaos, 60);
 *     chaos_settle(chaos);
 *
 * The same def gives the same run. Whatever is found wrong fails the test, naming the seed. */
#pragma once

#include "tests/support/test.h"

typedef struct {
    uint64_t seed;
    const Path *content; /* from brief_content */
    /* Every fault strikes but those that end a process, so that a leak has time to show. */
    bool stays_up;
    /* The server's scores vanish in each crash, and no sessions are run. */
    bool in_a_pod;
    bool tells_story; /* prints each fault and each line of the logs */
} ChaosDef;

#define CHAOS_COUNTS(X)                                                                            \
    X(HOVER_GAMES, "hover games")                                                                  \
    X(CARPET_GAMES, "carpet games")                                                                \
    X(TUBE_GAMES, "tube games")                                                                    \
    X(RAFT_GAMES, "raft games")                                                                    \
    X(SESSIONS, "venue sessions")                                                                  \
    X(RESULTS_TOLD, "results told as saved")                                                       \
    X(REPLAYS_VERIFIED, "replays verified")                                                        \
    X(CLIENT_KILLS, "clients killed")                                                              \
    X(REJOINS, "returns to a seat")                                                                \
    X(BLACKOUTS, "blackouts")                                                                      \
    X(DATABASE_WRITES_REFUSED, "database writes refused")                                          \
    X(FILE_WRITES_REFUSED, "journal writes refused")                                               \
    X(HUB_CALLS_FAILED, "calls to a vanished hub")                                                 \
    X(HUB_REPLIES_LOST, "hub replies lost")                                                        \
    X(CLOCK_STEPS, "steps of a wall clock")                                                        \
    X(SERVER_CRASHES, "server crashes")                                                            \
    X(HUB_CRASHES, "hub crashes")                                                                  \
    X(CRASHES_IN_A_WRITE, "crashes in a write")                                                    \
    X(WRITES_UNDONE, "unsynced writes lost")                                                       \
    X(DISKS_VANISHED, "pods lost with their disks")                                                \
    X(RESTARTS, "orderly restarts")                                                                \
    X(SESSIONS_RESTORED, "sessions restored")

#define CHAOS_COUNT_NAME(name, words) COUNT_##name,
typedef enum { CHAOS_COUNTS(CHAOS_COUNT_NAME) COUNT_KINDS } ChaosCount;
#undef CHAOS_COUNT_NAME
/* From this one on, they stay 0 if the system stays up. */
#define FIRST_DOWNTIME_COUNT COUNT_SERVER_CRASHES

typedef struct {
    int counts[COUNT_KINDS];
    uint64_t fingerprint; /* of everything that happened, and when */
} ChaosTally;

typedef struct Chaos Chaos;

Chaos *chaos_create(const ChaosDef *def);
void chaos_destroy(Chaos *chaos);
/* Players come and go, staff run sessions, and faults strike. Rooms are watched throughout. */
void chaos_rage(Chaos *chaos, int seconds);
/* Ends every fault. Each player must then get to a result from wherever they are, and leaves; the
 * rooms must close and the outbox empty; and the databases must hold what was promised. */
void chaos_settle(Chaos *chaos);
ChaosTally chaos_tally(const Chaos *chaos);

/* These take the counts before `end`. */
void tally_report(const ChaosTally *tally, ChaosCount end, const char *title);
/* A quiet run proves nothing. */
void tally_expect_some_of_each(const ChaosTally *tally, ChaosCount end);
