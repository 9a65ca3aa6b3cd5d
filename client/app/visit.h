/* visit.h: a player's stay on one server after another, with or without a window. It copies the
 * link's status once a frame, so nothing else holds the link's lock for long, and it tells its
 * progress on standard error. */
#pragma once

#include "client/app/player.h"
#include "client/app/private_server.h"
#include "client/app/requests.h"
#include "client/app/standings.h"

/* Read the members freely; change them through the functions. */
typedef struct {
    const Options *options;
    Player player;
    bool draws;
    PrivateServer private_server;
    Requests *requests;

    char server[HOST_NAME_SIZE]; /* "" for the private one */
    char password[PASSWORD_SIZE];
    Connection *connection; /* NULL after a failure */
    LinkStatus status;      /* its world is held */
    LinkStats last_stats;   /* of a connection that has closed */
    Join join;              /* what was last asked for */
    int seats;              /* for the people at this screen, in any room they join to play */
    bool joining;           /* and has been neither granted nor refused */

    uint32_t present_game; /* the last one of this room's that was seen in play, and from where */
    int present_seat;
    uint32_t ended_game; /* the last one of this room's that went into `standings` */
    Standings standings;
    int games; /* played to the end, or watched by a spectator */
} Visit;

/* What happened since the last update. */
typedef struct {
    bool failed;
    bool entered_room;
    bool game_began;
    bool game_ended;
    bool receipt_came;
    bool refused;
    bool noticed;
} VisitNews;

/* Opens the player's profile. Close the visit even if this fails. */
bool visit_open(Visit *visit, const Options *options, bool draws, Error *error);
void visit_close(Visit *visit);

/* Leaves the present server, if any. `server` is "" for the private one, and `join` is NULL to
 * stay out of rooms. A failure, now or later, shows as LINK_FAILED in the status. */
void visit_connect(Visit *visit, const char *server, const Join *join);
/* Again, after a failure or a change of name or password. */
void visit_reconnect(Visit *visit);
void visit_set_password(Visit *visit, const char *password);
VisitNews visit_update(Visit *visit, int64_t now_us);

/* A seat in any room that plays the mode's defaults. `mode` is "" for the first. */
Join join_for_mode(const char *mode);
void visit_join(Visit *visit, const Join *join);
/* Joins the present room again, with that many seats. */
void visit_set_seats(Visit *visit, int seats);
void visit_set_alias(Visit *visit, int local, const char *name);
void visit_leave(Visit *visit);
void visit_set_ready(Visit *visit, bool ready);
/* For the operator to see. */
void visit_set_device(Visit *visit, const char *device);
void visit_choose(Visit *visit, int variant);
void visit_arrange(Visit *visit, const Arrangement *arrangement);
void visit_remove(Visit *visit, int seat);

bool visit_is_solo(const Visit *visit);
bool visit_in_game(const Visit *visit);
/* The player's, or NO_SEAT. */
int visit_seat(const Visit *visit);
/* The same for each of those who share the screen, from 0. */
int visit_local_seat(const Visit *visit, int local);
int visit_seat_count(const Visit *visit);
/* The room's; NULL outside one, or if this build lacks it. */
const Mode *visit_mode(const Visit *visit);
LinkStats visit_stats(const Visit *visit);
/* Whether the last game's receipt is final, or has been waited for long enough. */
bool visit_is_settled(const Visit *visit, int64_t now_us);
/* For a program that is about to end. False, with the cause, if it ends badly. */
bool visit_went_well(const Visit *visit, Error *error);
