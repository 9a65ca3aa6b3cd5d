/* tally.h: what some of the load's clients have seen, from one client up to all of them. */
#pragma once

#include "proto/messages.h"

typedef struct {
    int clients;    /* that have been in a running game */
    int refused;    /* that never were */
    Error refusal;  /* why the first of those was not */
    int dropped;    /* that lost their link or their room afterwards, even for a moment */
    Error drop;     /* why the first of those did */
    int results;    /* of games played to the end, one for each client in them */
    int finishes;   /* of those, the ones in which the client reached the finish */
    double seconds; /* that each client was watched for, summed */
    uint64_t snapshots;
    uint64_t bytes_down; /* of UDP payload */
    uint64_t bytes_up;
    double round_trip_ms; /* summed over clients */
    uint64_t ticks;       /* of the load's own threads */
    uint64_t missed_ticks;
} Tally;

void tally_add(Tally *sum, const Tally *part);
/* Prints it to standard output, as text or as one JSON object. */
void tally_print(const Tally *tally, bool as_json);
