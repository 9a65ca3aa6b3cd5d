/* link.h: a player's end of the protocol: connecting and rejoining, the room, content, input,
 * prediction and interpolation. It has no thread, clock or window: call link_update often, and
 * at least TICK_HZ times a second. connection.h does that for a real program. */
#pragma once

#include "proto/host/jobs.h"
#include "proto/messages.h"
#include "proto/net/transport.h"
#include "proto/seal/identity.h"
#include "shared/game/scene.h"

enum { NET_SAMPLES = 128, FETCHES_MAX = 8 };

typedef struct Link Link;

/* Content kept between runs. These are called on the link's job thread. */
typedef struct {
    void *context;
    bool (*read)(void *context, const Digest *digest, Buffer *bytes);
    void (*write)(void *context, const Digest *digest, Bytes bytes);
    /* Optional, in place of world_load, so that many links can share one world. */
    World *(*load)(void *context, const Mode *mode, Bytes course, Bytes tuning, Error *error);
} ContentCache;

typedef struct {
    Transport *transport; /* borrowed */
    Address server;
    Identity identity;
    Entropy entropy;
    Hello hello; /* with `autopilot`, the link plays by itself and ignores link_set_input */
    const PublicKey *pinned_key; /* or NULL, to take whichever the server has */
    ContentCache cache;          /* or zero */
    JobsKind jobs;
    bool draws;      /* the game waits for link_set_loaded */
    bool persistent; /* it keeps calling a server that is away or has shut down */
    /* For an autopilot among thousands: it decides once for each snapshot, predicts nothing, and
     * has no scene. It sends and receives as any other does. */
    bool lean;
} LinkDef;

typedef enum {
    LINK_CONNECTING,
    LINK_ONLINE,
    LINK_RECONNECTING, /* the room and the last scene stay */
    LINK_FAILED,       /* for good */
} LinkState;

typedef struct {
    LinkState state;
    Error failure;
    bool key_changed; /* the failure is that the server's key is not the pinned one */
    char server_name[NAME_SIZE];
    bool server_key_known;
    PublicKey server_key;

    bool in_room;
    RoomState room;
    int64_t wait_ends_us; /* when room.wait_ms runs out, or 0 */
    /* The room's content, or NULL until it has come. Hold it to keep it past the next update.
     * In a practice room it can change during a game. */
    World *world;
    float download; /* of the content, 0 to 1 */

    GameResults results;         /* of the last game; `game` is 0 if there was none */
    Receipt receipts[SEATS_MAX]; /* for that game, by seat */

    /* Each count rises when its text is new. */
    uint32_t refusal_count; /* REFUSED_ROOM and REFUSED_REQUEST */
    Refusal refusal;
    uint32_t notice_count; /* what the operator says */
    char notice[NOTICE_SIZE];

    StationState station;   /* see station.h; its arena is "" until the server has said */
    uint32_t realign_count; /* rises when staff ask for the station to be aligned again */
} LinkStatus;

/* One snapshot's column in a net graph. */
typedef struct {
    bool lost;
    uint16_t bytes;
    float round_trip_ms;
    float early_ms; /* how long before its tick the input arrived; negative if it was late */
    float correction_m;
} NetSample;

typedef struct {
    uint32_t reconnects;
    uint32_t snapshots;
    uint32_t malformed_packets;
    float round_trip_ms;
    float jitter_ms;
    float loss;     /* of snapshots, 0 to 1 */
    float delay_ms; /* of what is interpolated, behind the newest snapshot */
    float correction_p99_m;
    float correction_max_m;
    NetSample samples[NET_SAMPLES]; /* oldest first */
} LinkStats;

typedef struct {
    bool done;
    float progress;
    int status; /* as in HTTP, or 0 if the link went down first */
    Buffer body;
} Fetched;

Link *link_create(const LinkDef *def);
/* Gives up the seat. */
void link_destroy(Link *link);
void link_update(Link *link, int64_t now_us);
const LinkStatus *link_status(const Link *link);
LinkStats link_stats(const Link *link);

/* These may be called at any time, also before the link is up: it remembers what is wanted. */
void link_join(Link *link, const Join *join);
void link_leave(Link *link);
/* Lasts until a game starts. */
void link_set_ready(Link *link, bool ready);
void link_choose(Link *link, int local, int variant);
/* From its next game on, that seat plays as a guest of this name; "" takes that back. */
void link_set_alias(Link *link, int local, const char *name);
/* The view of this world is built. */
void link_set_loaded(Link *link, const World *world);
void link_set_device(Link *link, const char *device);
/* Whose surroundings a spectator wants in most detail. */
void link_follow(Link *link, int seat);

/* For a room's maker, while online. */
void link_arrange(Link *link, const Arrangement *arrangement);
void link_remove(Link *link, int seat);

/* Returns an id, or 0 if FETCHES_MAX are under way or the link is not online. */
uint32_t link_fetch(Link *link, const char *path);
/* Once `done`, the body is the caller's and the id is forgotten. */
Fetched link_fetched(Link *link, uint32_t id);

/* What a local player is doing now; `local` counts this link's seats from the lowest. A control
 * that is pressed and let go between two ticks still counts for one. If this is not called for a
 * second, as when rendering stalls, the controls are let go. */
void link_set_input(Link *link, int local, const Input *input);
/* Fills a scene that has the layout of the status's world. False until a snapshot has come. */
bool link_scene(Link *link, int64_t now_us, Scene *scene);
/* Each event once, in order, as soon as it has arrived. */
bool link_next_event(Link *link, Event *event);
