/* championship.h: the round that the player has entered. A round is an ordinary solo game, so it
 * also goes on the boards. This watches for its end, and records the result in the profile. */
#pragma once

#include "client/app/progress.h"
#include "client/app/visit.h"

/* A zeroed one has no round. */
typedef struct {
    const Mode *mode;
    const Series *series; /* NULL unless the room is playing a round */
    int round;
    int place;      /* in the last try at it; 0 if that was not finished */
    bool completed; /* that try was through the last round, and its ending is yet to be seen */
} Championship;

/* Goes to the private server, and starts the race. */
void championship_enter(Championship *championship, Visit *visit, const Mode *mode,
                        const Series *series, int round);
/* False if a result could not be saved. */
bool championship_update(Championship *championship, const Visit *visit, const VisitNews *news,
                         Error *error);
/* Of the last try. */
bool championship_qualified(const Championship *championship);
