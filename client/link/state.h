/* state.h: the inside of a Link, shared by link.c, which hears the server, and wishes.c, which
 * asks things of it. */
#pragma once

#include "client/link/dialler.h"
#include "client/link/play.h"
#include "client/link/supply.h"

/* What the player wants. It is told to the server again on every new line. */
typedef struct {
    bool in_room;
    Join join;
    bool ready;
    int32_t variants[LOCAL_SEATS_MAX];
    Digest loaded;
    char device[DEVICE_NAME_SIZE];
    int32_t followed;
} Wishes;

struct Link {
    LinkDef def;
    LinkStatus status;
    Wishes wishes;
    Dialler dialler;
    Fetcher fetcher;
    Supply supply;
    Play *play;
    HeldInput controls[LOCAL_SEATS_MAX];
    Meter meter;
    int64_t now_us;
    int64_t offline_since_us; /* 0 before the first update */
    int64_t state_sent_us;
    uint32_t reconnects;
    uint32_t snapshots;
    uint32_t malformed_packets;
};

/* NULL unless the link is online. */
Line *link_line(Link *link);
/* Forgets the room, its world and its game. */
void link_drop_room(Link *link);
void link_tell_wishes(Link *link);
