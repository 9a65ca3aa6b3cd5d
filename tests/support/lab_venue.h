/* lab_venue.h: a Lab whose server runs a venue: the arena "main", 4 by 5 m, with the stations
 * red, green, blue, gold and spare. Each is an enrolled, aligned headset that plays by autopilot.
 */
#pragma once

#include "client/link/station.h"
#include "server/venue/venue.h"
#include "tests/support/lab.h"
#include "tests/support/program.h"

enum { RED, GREEN, BLUE, GOLD, SPARE, LAB_STATIONS };

typedef struct {
    Lab *lab;
    Path data;
    VenuePlan plan;
    Venue *venue;
    Body bodies[LAB_STATIONS]; /* sent before every tick */
    cJSON *answer;             /* the last that was asked for */
    Error error;
} LabVenue;

/* `course` is the raft's: "short" lasts 15 s. The first `stations` are connected and ready. */
LabVenue *lab_venue_create(const char *course, int stations);
void lab_venue_destroy(LabVenue *place);
/* Connects the machine, which may not be enrolled. */
void lab_venue_switch_on(LabVenue *place, int station);
/* Stops the server as a power cut does. With the data folder as the cut left it, `meddle` (or
 * NULL) runs, and then a new server starts. */
void lab_venue_crash(LabVenue *place, void (*meddle)(LabVenue *place));

/* A session for the first `guests` of Ann, Bob, Cy and Di. */
Booking lab_booking(int guests);
void lab_venue_start(LabVenue *place, Booking booking);

/* These results last until the next is asked for. */
const cJSON *lab_venue_arena(LabVenue *place);
const cJSON *lab_venue_station(LabVenue *place, int station);
const cJSON *lab_venue_ledger(LabVenue *place, const char *from, const char *to);
/* The context is a LabVenue, whose answer or error it sets. */
void lab_venue_answered(void *context, cJSON *result, const Error *error);
/* The path of the one journal on the disk, or "". */
Path lab_venue_journal(const LabVenue *place);
