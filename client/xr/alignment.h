/* alignment.h: where a station's stage lies in its arena, from a controller touched to two marks on
 * the floor. Gravity gives every runtime the same up, which leaves a heading and a position. */
#pragma once

#include "client/link/profile.h"
#include "client/xr/placement.h"

#define ALIGNMENT_SPAN_ERROR_M_MAX 0.03f
#define ALIGNMENT_SLOPE_M_MAX 0.03f
/* A controller's tip is not quite where its runtime says, so this is wider. */
#define ALIGNMENT_FLOOR_ERROR_M_MAX 0.08f

typedef struct {
    FloorMark marks[ARENA_MARKS];
    Vec3 touches[ARENA_MARKS]; /* on the stage */
} Touches;

typedef struct {
    Placement stage;  /* in the arena */
    int32_t error_mm; /* by how much the touches' distance or height disagree with the marks' */
} Alignment;

/* A refusal says what was measured, and still sets `error_mm`. */
bool alignment_solve(const Touches *touches, Alignment *alignment, Error *error);

/* A profile keeps the last good touches of each station, in alignment-NAME.json. */
bool alignment_save(const Profile *profile, const char *station, const Touches *touches,
                    Error *error);
/* Sets `found`, and `touches` if it is. False if the file is damaged. */
bool alignment_load(const Profile *profile, const char *station, bool *found, Touches *touches,
                    Error *error);
bool alignment_forget(const Profile *profile, const char *station, Error *error);
