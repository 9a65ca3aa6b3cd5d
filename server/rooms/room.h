/* room.h: who is in a room, who sits where, and what they are told of it.
 *
 *     preparing -> lobby -> loading -> countdown -> playing -> results -> lobby
 *
 * lobby.h moves a room up to its game, and match.h through it. */
#pragma once

#include "server/rooms/player.h"

enum { MEMBERS_MAX = 40, BARRED_MAX = 16 };

typedef struct Match Match;

typedef struct {
    Player *player; /* NULL for a bot or an empty seat */
    Seat seat;
    char name[NAME_SIZE];
    bool aliased; /* the name is one that the player gave for this seat */
} Place;

struct Room {
    uint64_t id;
    char name[NAME_SIZE];
    const Mode *mode;
    RoomPlan plan;
    bool named;     /* by a player, so that strangers are not sent to it */
    bool permanent; /* made by an operator */
    bool staffed;   /* only Server.staff seat players here and start games */
    int hold_s;     /* of a seat, if it is not the usual */
    bool closed;    /* to be freed at the end of the tick */
    bool changed;   /* members are to be told at the end of the tick */
    bool locked;
    PublicKey made_by;
    Player *maker; /* passes on when the maker leaves; NULL in a permanent room */
    PublicKey barred[BARRED_MAX];
    uint64_t barred_count;

    Player *members[MEMBERS_MAX]; /* in the order in which they came */
    int member_count;
    Place places[SEATS_MAX];

    char asked_course[NAME_SIZE]; /* such as "daily", where the plan has that day's name */
    World *world;
    Digest course_digest;
    Digest tuning_digest;
    uint32_t library_serial; /* that the world was last loaded from */
    int64_t loaded_on_day;
    bool loading_course;
    char next_course[NAME_SIZE]; /* the last that was asked for meanwhile, or "" */
    bool reload_in_lobby;        /* there is new content that a running game could not take */

    Phase phase;
    int64_t phase_ends_us; /* by itself, or 0 */
    int64_t phase_began_us;
    int64_t enough_ready_us; /* since when enough people have been ready, or 0 */
    bool start_ordered;
    bool told_to_wait; /* for a busy server */
    bool paused;
    bool pause_ordered; /* by an operator */
    uint32_t game;
    Match *match; /* from the countdown until the results are left */

    GameResults results;
    Receipt receipts[SEATS_MAX];
    uint32_t result_owners[SEATS_MAX]; /* players' ids */
};

int room_count(const Room *room, Occupant occupant);
int room_spectators(const Room *room);
int room_hold_s(const Server *server, const Room *room);
void room_set_phase(Server *server, Room *room, Phase phase, int lasts_s);

/* Checks nothing: see directory_join. */
void room_enter(Server *server, Room *room, Player *player, int seats);
/* Tells a player who has come, or come back, all that they missed. */
void room_attend(Server *server, Player *player);
/* Does nothing for a player who is in no room. */
void room_leave(Server *server, Player *player);
/* Leaves, and tells the player why. */
void room_turn_out(Server *server, Player *player, const char *why);
void room_close(Server *server, Room *room, const char *why);
/* Seats those who wait and fills up with bots, as far as the phase allows. */
void room_reseat(Server *server, Room *room);

/* For a staffed room. A member who has never connected, and so is away. */
void room_hold_place(Server *server, Room *room, Player *player);
/* Seats a member, in place of whoever sat there; a running game does not notice. */
void room_seat_guest(Player *player, int seat, const char *nickname);
/* The member stays, to watch. */
void room_unseat(Player *player);

/* As someone sees it who has no seat. */
RoomState room_state(const Server *server, const Room *room);
void room_tell_changes(Server *server, Room *room);
void room_take_receipt(Server *server, Room *room, const Receipt *receipt);
