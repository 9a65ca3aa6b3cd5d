/* driver.h: one of the load's clients: a key, a socket and a sealed link of its own, on autopilot.
 * It plays one game after another. */
#pragma once

#include "client/link/link.h"
#include "client/load/tally.h"

typedef enum {
    DRIVER_COMING,  /* it is calling, or waiting for its first game */
    DRIVER_STARTED, /* that game is counting down */
    DRIVER_IN,
    DRIVER_OUT, /* it was in, and has lost its link or its room for good */
    DRIVER_REFUSED,
} DriverStage;

/* Totals that only rise. */
typedef struct {
    int64_t taken_us;
    uint32_t snapshots;
    TransportCounters traffic;
} Reading;

typedef struct {
    Transport *transport;
    Link *link; /* NULL once it has left */
    DriverStage stage;
    bool ready;
    uint32_t counted_game;
    Reading first;
    Tally tally;
} Driver;

/* Fills in the def's transport and identity. */
void driver_open(Driver *driver, LinkDef def, const Join *join);
/* Once a tick. */
void driver_update(Driver *driver, int64_t now_us);
void driver_give_up(Driver *driver, const char *why);
/* What it receives counts from now. */
void driver_begin_measuring(Driver *driver, int64_t now_us);
Tally driver_tally(const Driver *driver, int64_t now_us);
/* Once a tick, in place of driver_update. True when it has left its room and closed. */
bool driver_leave(Driver *driver, int64_t now_us);
void driver_close(Driver *driver);
