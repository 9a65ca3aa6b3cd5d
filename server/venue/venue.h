/* venue.h: arenas, their stations, and the sessions that staff run in them. An arena is a room of
 * the Server in which only enrolled stations get seats, and only when staff say so.
 *
 * The tick thread calls all of this. Only opening and closing wait for the disk. */
#pragma once

#include "server/server.h"
#include "server/venue/plan.h"
#include "server/venue/session_record.h"

#include <cjson/cJSON.h>

typedef struct Venue Venue;

typedef struct {
    Server *server;
    const VenuePlan *plan;   /* copied */
    const char *data_folder; /* its files go in a folder "venue" there */
    const char *time_zone;   /* of the ledger; "" for UTC */
    Now now;
} VenueDef;

/* Also restores the sessions that were running. From then on server_tick runs the venue too. */
Venue *venue_open(const VenueDef *def, Error *error);
/* Before server_destroy. Running sessions stay in their journals, to go on at the next start.
 * Takes NULL. */
void venue_close(Venue *venue);

/* {"arenas":[...]}: everything that staff see. docs/venue.md lists the keys. */
cJSON *venue_json(const Venue *venue);
/* How many things need staff now. */
int venue_problem_count(const Venue *venue);
const ArenaPlan *venue_arena(const Venue *venue, int index); /* NULL past the last */

typedef struct {
    Guest guests[PARTY_MAX]; /* one that names no station gets a ready one */
    int guest_count;
    int32_t time_limit_s; /* 0 for the mode's default */
    bool skip_briefing;
    bool staff_test; /* it is not billed, and never ranks */
} Booking;

/* If a station is not ready, the error says which and why, and nothing starts. */
bool venue_start_session(Venue *venue, const char *arena, const Booking *booking, Error *error);
bool venue_extend(Venue *venue, const char *arena, int32_t more_s, Error *error);
/* `who` is a station, or the nickname of a guest who is playing. */
bool venue_dismiss(Venue *venue, const char *who, Error *error);
bool venue_hand_over(Venue *venue, const char *who, const char *spare, Error *error);
bool venue_realign(Venue *venue, const char *who, Error *error);
bool venue_answer_call(Venue *venue, const char *who, Error *error);

/* These three answer exactly once, at once or in a later tick. The result is the receiver's, and
 * is NULL on failure. */
typedef void VenueAnswered(void *context, cJSON *result, const Error *error);
/* `code` may be NULL if only one machine asks to be that station. */
void venue_enrol(Venue *venue, const char *station, const char *code, VenueAnswered *answered,
                 void *context);
void venue_unenrol(Venue *venue, const char *station, VenueAnswered *answered, void *context);
/* See books_ledger. */
void venue_ledger(Venue *venue, const char *from, const char *to, VenueAnswered *answered,
                  void *context);
