/* aligner.h: keeps one station aligned. It takes up what the profile holds, guides the wearer to
 * the marks when that will not do, and stores the result. It tells of each step on standard error.
 */
#pragma once

#include "client/xr/alignment.h"
#include "client/xr/tracking.h"

/* A touch is the mean of the tip's places, while the trigger is held and the tip is still. */
#define TOUCH_S 0.6f

/* Zero it, and set the first two members. Read the rest freely. */
typedef struct {
    const Profile *profile;
    const char *station;

    AlignmentState state;
    int32_t error_mm; /* of the last try, good or not */
    /* While staff have it aligned again, the old placement still keeps people apart. */
    bool placed;
    Placement stage;

    bool knows_marks;
    Touches touches;
    int mark;      /* the one to touch next */
    Error refusal; /* of the last try, or "" */
    bool armed;    /* the triggers have been let go since the last touch */
    float held_s;
    int samples;
    Vec3 mean;
} Aligner;

typedef enum { ALIGNER_QUIET, ALIGNER_TOUCHED, ALIGNER_REFUSED, ALIGNER_ALIGNED } AlignerNews;

/* Whenever the arena is known. Touches of other marks than these are no good. */
void aligner_set_marks(Aligner *aligner, const FloorMark marks[ARENA_MARKS]);
/* Staff have asked for it. */
void aligner_restart(Aligner *aligner);
/* The runtime has moved its stage. */
void aligner_recentre(Aligner *aligner);
/* Each frame in which the wearer is shown what to touch. */
AlignerNews aligner_update(Aligner *aligner, const Tracking *tracking, float dt_s);
