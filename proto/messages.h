/* messages.h: everything that is said reliably over a sealed link. docs/protocol.md gives the
 * bytes. Inputs and snapshots, which may be lost, are in state/. */
#pragma once

#include "proto/seal/keys.h"
#include "proto/station.h"
#include "shared/game/game.h"

enum {
    PROTOCOL_VERSION = 1,
    LOCAL_SEATS_MAX = 4,
    MODE_NAME_SIZE = 16,
    DEVICE_NAME_SIZE = 32,
    PASSWORD_SIZE = 129,
    NOTICE_SIZE = 256,
    ID_SIZE = 65, /* of a board or a run */
    FETCH_PATH_SIZE = 512,
    MESSAGE_BYTES_MAX = 8 * KIB,
    CHUNK_BYTES_MAX = 1024,
    FETCH_BYTES_MAX = 32 * MIB,
    MODE_DEFAULT = -1, /* for laps and bots */
};

#define REFUSALS(X)                                                                                \
    X(REFUSED_VERSION, "version")                                                                  \
    X(REFUSED_FULL, "full")                                                                        \
    X(REFUSED_BANNED, "banned")                                                                    \
    X(REFUSED_PASSWORD, "password")                                                                \
    X(REFUSED_NAME, "name")                                                                        \
    X(REFUSED_LIMIT, "limit")                                                                      \
    X(REFUSED_KICKED, "kicked")                                                                    \
    X(REFUSED_REPLACED, "replaced")                                                                \
    X(REFUSED_CLOSING, "closing")                                                                  \
    X(REFUSED_ROOM, "room")                                                                        \
    X(REFUSED_REQUEST, "request")

#define REFUSAL_NAME(name, word) name,
typedef enum { REFUSALS(REFUSAL_NAME) REFUSAL_COUNT } RefusalReason;
#undef REFUSAL_NAME

const char *refusal_word(RefusalReason reason);

/* REFUSED_ROOM leaves the player connected but in no room, and REFUSED_REQUEST changes nothing.
 * After any other, the link closes. */
typedef struct {
    RefusalReason reason;
    char text[NOTICE_SIZE];
} Refusal;

/* --- From a client --- */

typedef struct {
    char name[NAME_SIZE];
    char password[PASSWORD_SIZE];
    bool autopilot;
} Hello;

/* What a room plays. */
typedef struct {
    char mode[MODE_NAME_SIZE]; /* "" for the first mode */
    char course[NAME_SIZE];    /* "" for the mode's default */
    int32_t laps;              /* or MODE_DEFAULT */
    int32_t bots;              /* the most that fill empty seats, or MODE_DEFAULT */
    int32_t players;           /* how many people must be ready before it starts */
    bool practice;             /* takes new tuning at once, and never ranks */
    int32_t time_limit_s;      /* 0 for the mode's default */
    bool skip_briefing;
} RoomPlan;

static inline Rules plan_rules(const RoomPlan *plan, uint64_t seed) {
    return (Rules){seed, plan->laps, plan->time_limit_s, plan->skip_briefing};
}

/* Joins the room of that name or makes it by the plan. With no name: the room where this player's
 * seat is held, or else an open one that matches the plan, or else a new one. */
typedef struct {
    char room[NAME_SIZE];
    RoomPlan plan;
    int32_t seats; /* local players; 0 to watch */
} Join;

typedef struct {
    int32_t local; /* which of this link's seats */
    int32_t variant;
} Choice;

/* The name that one of this link's seats plays its next games under, as a guest. */
typedef struct {
    int32_t local;
    char name[NAME_SIZE]; /* "" for the player's own */
} Alias;

/* From a room's maker. The mode and `practice` cannot change. */
typedef struct {
    RoomPlan plan;
    bool locked;
} Arrangement;

/* Paths are /rooms, /layout, /courses/MODE, /content/DIGEST, and the HTTP API's GET routes. */
typedef struct {
    uint32_t id;
    char path[FETCH_PATH_SIZE];
} Fetch;

/* --- From the server --- */

typedef enum {
    PHASE_PREPARING, /* the server is loading the course */
    PHASE_LOBBY,
    PHASE_LOADING, /* everyone is ready, and someone is still loading */
    PHASE_COUNTDOWN,
    PHASE_PLAYING,
    PHASE_RESULTS, /* being ready here asks to play again */
    PHASE_COUNT,
} Phase;

const char *phase_name(Phase phase);

static inline bool phase_in_game(Phase phase) {
    return phase == PHASE_COUNTDOWN || phase == PHASE_PLAYING;
}

typedef struct {
    char name[NAME_SIZE];
    Seat seat;
    bool ready;
    bool away; /* the link is down, and the seat is held */
} RoomSeat;

/* Sent whole whenever any of it changes. */
typedef struct {
    char name[NAME_SIZE];
    RoomPlan plan; /* with the defaults filled in */
    Phase phase;
    bool paused;
    bool locked;
    bool yours;      /* the receiver may arrange the room */
    int32_t wait_ms; /* until the phase ends by itself, or 0 */
    int32_t spectators;
    int32_t hold_s; /* how long a seat waits for a dropped player */
    uint32_t game;  /* the server numbers its games from 1; 0 before the room's first */
    uint64_t seed;
    Digest course; /* of the packed bytes; zero while preparing */
    Digest tuning;
    SeatMask own;
    RoomSeat seats[SEATS_MAX];
} RoomState;

typedef struct {
    uint32_t game;
    Results results;
    char names[SEATS_MAX][NAME_SIZE];
} GameResults;

typedef enum {
    RECEIPT_NONE,     /* nothing is known yet */
    RECEIPT_UNRANKED, /* there is no entry to save, and the text says why */
    RECEIPT_DELAYED,  /* not saved yet: the text says why, and the server keeps trying */
    RECEIPT_SAVED,    /* committed to the server's database */
    RECEIPT_QUEUED,   /* saved, and waiting to go to the hub */
    RECEIPT_RANKED,   /* saved, and acknowledged by the hub */
    RECEIPT_REFUSED,  /* saved, but the hub will not take it, and the text says why */
    RECEIPT_STATE_COUNT,
} ReceiptState;

/* What became of one seat's result. Later receipts replace earlier ones. */
typedef struct {
    uint32_t game;
    int32_t seat;
    ReceiptState state;
    int32_t rank;     /* of the player's best on the server's board, or 0 */
    int32_t hub_rank; /* or 0 */
    char board[ID_SIZE];
    char run[ID_SIZE];
    char text[NOTICE_SIZE];
} Receipt;

static inline bool receipt_is_saved(const Receipt *receipt) {
    return receipt->state >= RECEIPT_SAVED;
}

/* A piece of the answer to a Fetch. The pieces come in order. */
typedef struct {
    uint32_t id;
    int32_t status; /* as in HTTP */
    int32_t total_bytes;
    Bytes bytes;
} Chunk;

typedef enum {
    MESSAGE_HELLO,
    MESSAGE_JOIN,
    MESSAGE_LEAVE,
    MESSAGE_READY,
    MESSAGE_CHOOSE,
    MESSAGE_LOADED,
    MESSAGE_ARRANGE,
    MESSAGE_REMOVE,
    MESSAGE_FOLLOW,
    MESSAGE_DEVICE,
    MESSAGE_FETCH,
    MESSAGE_STATION,
    MESSAGE_REPORT,
    MESSAGE_HELP,
    MESSAGE_ALIAS,

    MESSAGE_WELCOME = 64,
    MESSAGE_REFUSAL,
    MESSAGE_ROOM,
    MESSAGE_RESULTS,
    MESSAGE_RECEIPT,
    MESSAGE_NOTICE,
    MESSAGE_CHUNK,
    MESSAGE_STATION_STATE,
    MESSAGE_REALIGN,
} MessageType;

typedef struct {
    MessageType type;
    union {
        Hello hello;
        Join join;
        bool ready;
        Choice choice;
        Alias alias;
        Digest loaded; /* the course that the client can now draw */
        Arrangement arrangement;
        int32_t seat; /* to remove, or to follow */
        char device[DEVICE_NAME_SIZE];
        Fetch fetch;
        char server_name[NAME_SIZE];
        Refusal refusal;
        RoomState room;
        GameResults results;
        Receipt receipt;
        char notice[NOTICE_SIZE];
        Chunk chunk;
        char station_name[NAME_SIZE];
        StationReport report;
        bool help;
        StationState station;
    };
} Message;

/* Replaces the buffer's contents. False if a value is out of range. */
bool message_encode(const Message *message, Buffer *bytes);
/* A chunk points into `bytes`. */
bool message_decode(Bytes bytes, Message *message);
