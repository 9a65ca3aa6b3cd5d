/* player.h: a key that has been let in. A player whose session drops is away, and keeps their
 * room and seats until the hold runs out; the next session with that key takes them back. */
#pragma once

#include "proto/state/sender.h"
#include "server/net/session.h"

struct Player {
    uint32_t id;
    PublicKey key;
    char name[NAME_SIZE];
    char nickname[NAME_SIZE]; /* of the guest who plays on this station, or "" */
    char device[DEVICE_NAME_SIZE];
    bool autopilot;
    Address address;
    int64_t arrived_us;
    Session *session; /* or NULL */

    Room *room;
    RoomPlan plan_on_entry; /* the room's, which a restarted client asks for again */
    /* The present session has asked for this room. Until it does, it hears nothing of it. */
    bool attending;
    int64_t away_since_us;
    int seats_wanted; /* 0 for a spectator */
    SeatMask seats;
    int32_t variants[LOCAL_SEATS_MAX];
    char aliases[LOCAL_SEATS_MAX][NAME_SIZE]; /* each "" or a guest's name */
    int followed;
    bool ready;
    Digest loaded;

    Sender *sender; /* or NULL, until the next snapshot makes one */
    uint32_t stream;
    InputReport report;
    uint64_t inputs_on_time;
    uint64_t inputs_starved;
};

Player *player_create(Server *server, const PublicKey *key);
Player *player_with_key(const Server *server, const PublicKey *key);
Player *player_with_id(const Server *server, uint32_t id);

void player_take_session(Server *server, Player *player, Session *session, const Hello *hello);
void player_lose_session(Server *server, Player *player);
/* Dropped unless the player is attending a room. */
void player_send(const Player *player, const Message *message);
/* The next snapshot assumes that the client has nothing. */
void player_restart_stream(Player *player);

/* Frees seats whose hold has run out, and players who have neither session nor seat. */
void players_update(Server *server);
