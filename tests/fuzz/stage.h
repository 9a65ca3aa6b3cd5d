/* stage.h: a Lab on the stock courses, with or without a venue, and a script for recording it. */
#pragma once

#include "tests/fuzz/tape.h"
#include "tests/support/lab_venue.h"

enum { STAGE_CLIENTS = 3 };

typedef struct {
    Lab *lab;
    LabVenue *place; /* or NULL */
} Stage;

/* What an operator does, to the first room or station. */
typedef enum {
    ORDER_START,
    ORDER_PAUSE,
    ORDER_RESUME,
    ORDER_END,
    ORDER_SAY,
    ORDER_ENROL,
    ORDER_SESSION,
    ORDER_REALIGN,
    ORDER_LOOK,
    ORDER_COUNT,
} StageOrder;

/* Its first STAGE_CLIENTS clients exist, and are not running. */
Stage stage_create(const Stock *stock, bool with_venue);
void stage_destroy(Stage *stage);
void stage_order(Stage *stage, StageOrder order);
/* Starts the first client afresh, behind a tap that records `speaker` from now on. */
Link *stage_record(Stage *stage, Tap *tap, LineEnd speaker, int state_stride, Seeds *seeds);
/* Makes that link the station "red", aligned and worn. */
void stage_be_station(Link *link);
