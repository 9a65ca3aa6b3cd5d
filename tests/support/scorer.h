/* scorer.h: a server's scores on a simulated clock with jobs inline, and games to give it. */
#pragma once

#include "server/scores/service.h"
#include "tests/support/program.h"

#define SMALL_COURSE "oval"
/* Wednesday 16 June 2027, noon in Greenwich. */
#define SCORER_START_MS 1813147200000LL

/* The same key for the same number. */
Identity numbered_identity(int number);

typedef struct {
    int key; /* for numbered_identity; 0 ends the list */
    const char *name;
    bool guest;
    bool autopilot;
    int variant;
    int skill;      /* 0 for the best */
    uint64_t quirk; /* seeds a person's unsteady hands; 0 for none */
} Player;

typedef struct {
    const char *mode;   /* NULL for the first */
    const char *course; /* NULL for SMALL_COURSE */
    int laps;           /* 0 for one */
    int bots;
    uint64_t seed;
    bool practice;
    uint32_t ticks;     /* ends it early; 0 to play it out */
    int64_t started_ms; /* 0 for SCORER_START_MS */
    Player players[SEATS_MAX];
    /* Optional. Sees and may change the first seat's input at every tick. */
    void (*meddle)(void *context, uint32_t tick, Input *input);
    void *context;
} GamePlan;

/* Plays a real game, and returns its replay. */
Buffer scorer_play(const Library *library, const GamePlan *plan);
Replay scorer_parse(const Buffer *file);
/* The file that says what `replay` now says, whether or not that is true. */
Buffer scorer_rewrite(const Replay *replay);
/* The built-in content with SMALL_COURSE, written to a new folder. */
Library *scorer_library(Path *folder);
/* The same folder, after a change to hover's tuning. */
Library *scorer_retuned_library(const Path *folder);

enum { SCORER_RECEIPTS_MAX = 512 };

/* Change the first six members before scorer_open. */
typedef struct {
    ScoresSettings settings;
    const char *name;
    Identity identity;
    HubClient hub;
    JobsKind jobs;
    bool disk_can_vanish;

    Path data;
    Path content;
    Library *library;
    Log *log;
    Now now;
    Scores *scores;
    ScoresReader *reader;
    uint64_t tickets;
    Receipt receipts[SCORER_RECEIPTS_MAX][SEATS_MAX]; /* the last, by ticket */
    Reply reply;                                      /* of the last request or command */
    Buffer text;                                      /* of the last command */
} Scorer;

Scorer *scorer_create(int key);
void scorer_open(Scorer *scorer);
/* scorer_create and scorer_open. */
Scorer *scorer_start(int key);
/* Returns what scores_close did. */
bool scorer_close(Scorer *scorer);
void scorer_free(Scorer *scorer);
void scorer_configure(Scorer *scorer);
void scorer_trust(Scorer *scorer, int key);

/* Moves the clock, and updates often enough for everything that is due to be done. */
void scorer_pass(Scorer *scorer, int64_t ms);
/* Takes the replay of a game played here. Returns its seats' receipts, which stay current. */
const Receipt *scorer_record(Scorer *scorer, Buffer replay);
const Receipt *scorer_host(Scorer *scorer, const GamePlan *plan);

/* Each of these returns JSON or NULL, and leaves the whole answer in scorer->reply. */
const cJSON *scorer_get(Scorer *scorer, const char *format, ...) PRINTF_LIKE(2);
const cJSON *scorer_fetch(Scorer *scorer, int key, const char *format, ...) PRINTF_LIKE(3);
/* Takes the body. */
const cJSON *scorer_post(Scorer *scorer, SignedKind kind, Buffer body);
const cJSON *scorer_submit(Scorer *scorer, int key, const Buffer *replay, SeatMask seats);
/* `words` is ARGS(name, arguments...). */
const cJSON *scorer_command(Scorer *scorer, const char *const *words);

/* Fails unless the last answer was this error, with this in its message. */
void scorer_expect_error(const Scorer *scorer, int status, const char *code, const char *part);
/* A board's entries as "1 Ann, 2 Bo@Venue". Valid until the next request. */
const char *scorer_ranking(Scorer *scorer, const char *board, const char *query);
bool scorer_logged(Scorer *scorer, const char *event);
/* Reaches another scorer with no network. */
HubClient scorer_as_hub(Scorer *hub);
