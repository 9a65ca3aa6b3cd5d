/* state.h: the inside of a Link, shared by link.c, which hears the server, wishes.c, which asks
 * things of it, and station.c. */
#pragma once

#include "client/link/dialler.h"
#include "client/link/play.h"
#include "client/link/supply.h"

/* What the player wants. It is told to the server again on every new line. */
typedef struct {
    bool in_room;
    bool has_left; /* a room, and has been in none since: the server may not have heard */
    Join join;
    bool join_unsent;
    int64_t next_join_us;
    bool ready;
    int32_t variants[LOCAL_SEATS_MAX];
    Alias aliases[LOCAL_SEATS_MAX];
    Digest loaded;
    char device[DEVICE_NAME_SIZE];
    int32_t followed;
    bool device_unsent; /* these two can change every frame, so they are told at a pace */
    bool followed_unsent;
    int64_t next_telling_us;
    char station[NAME_SIZE]; /* "" for an ordinary player */
    StationReport report;
    bool help_unsent;
} Wishes;

typedef struct {
    BodyReport own;
    bool own_unsent;
    int64_t sent_us;
    Floor floor;
    uint64_t floor_packet;
    int64_t floor_us; /* when it came, or 0 */
} Bodies;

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
    Bodies bodies;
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
/* Dropped unless the link is online. */
void link_send(Link *link, const Message *message);
void link_tell_wishes(Link *link);
/* What was held back to keep within the server's limit on messages. */
void link_tell_unsent(Link *link);

void station_tell_wishes(Link *link);
void station_send_body(Link *link, Line *line);
void station_hear_floor(Link *link, Heard *heard);
