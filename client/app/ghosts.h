/* ghosts.h: the runs that a player races against: their own best, which follows the room's course
 * by itself, and one that they chose. A ghost shows only on the course it was recorded on. */
#pragma once

#include "client/app/runs.h"
#include "client/app/visit.h"
#include "client/views/view.h"

typedef enum { GHOST_OWN_BEST, GHOST_CHOSEN, GHOST_KIND_COUNT } GhostKind;

/* A zeroed Ghosts has none. */
typedef struct {
    Run runs[GHOST_KIND_COUNT];
    bool hidden;
    RunDownload download;
    /* What the own best was last asked for. */
    Digest course;
    int32_t laps;
    char latest_run[ID_SIZE];
} Ghosts;

void ghosts_close(Ghosts *ghosts);
void ghosts_update(Ghosts *ghosts, const Visit *visit, bool entered_room);
/* Takes the run, and leaves it zeroed. */
void ghosts_choose(Ghosts *ghosts, Run *run);

/* NULL if there is none of that kind for this world. */
const Run *ghosts_find(const Ghosts *ghosts, GhostKind kind, const World *world);
const char *ghosts_name(const Ghosts *ghosts, GhostKind kind);
/* Moves them to the time of the frame's own seat, and adds them to it. */
void ghosts_show(Ghosts *ghosts, const World *world, ViewFrame *frame);
