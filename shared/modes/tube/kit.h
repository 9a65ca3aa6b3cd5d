/* kit.h: a tube course, which is a library of segments and a seed. docs/tube.md describes the file.
 *
 * Every segment starts at its own origin, level and facing forward, and ends level. Any two
 * therefore join without a seam, by a turn about the vertical and a shift. */
#pragma once

#include "shared/core/error.h"
#include "shared/core/schema.h"
#include "shared/track/spline.h"

enum {
    KIT_VERSION = 1,
    KIT_SEGMENTS_MAX = 48,
    KIT_SEED_MAX = INT32_MAX,
    SEGMENT_KNOTS_MAX = 16,
    SEGMENT_NAME_SIZE = 32,
    SEGMENT_SHORTEST_M = 40,
    SEGMENT_LONGEST_M = 300,
    SEGMENT_TURN_MAX_DEG = 90,
    FLUME_WIDEST_M = 14,
};

typedef struct {
    float right_m;
    float up_m;
    float ahead_m;
    float roll_deg; /* positive banks for a right turn */
    float loop_deg; /* roughly how far it has pitched over backward, which settles what is up */
} SegmentKnot;

typedef struct {
    char name[SEGMENT_NAME_SIZE];
    float from_m; /* it is not laid earlier than this in a run */
    int32_t weight;
    float start_width_m;
    float end_width_m;
    float turn_deg;                       /* the heading at its end; positive is right */
    float hazards;                        /* scales how many lie on it */
    SegmentKnot knots[SEGMENT_KNOTS_MAX]; /* after the one at the origin */
    int32_t knot_count;
} Segment;

/* How rows of hazards are laid, at one end of the scale of difficulty. */
typedef struct {
    float spacing_m;
    float clearance_m; /* to either side of a tube that is on the way through */
    float weave;       /* how far the way moves across for each metre along, at most */
    float density;     /* the share of the other places in a row that is filled */
    float mines;       /* the share of hazards that are mines rather than buoys */
} RowPlan;

typedef struct {
    int32_t seed;
    float hardest_at_m;
    RowPlan easiest;
    RowPlan hardest;
    Segment segments[KIT_SEGMENTS_MAX];
    int32_t segment_count;
} KitPlan;

extern const Schema tube_kit_schema;

/* The packed course. */
void tube_kit_plan_wire(Wire *wire, KitPlan *plan);

typedef struct Kit {
    KitPlan plan;
    Spline *shapes[KIT_SEGMENTS_MAX][2]; /* as written, and mirrored */
    /* What ends every section: a ramp, a flight, and a slope to land on. */
    Spline *jump;
    float lip_m; /* these two are along `jump` */
    float landing_m;
} Kit;

/* The plan is within its schema's ranges. NULL if it makes no slide; `faulty` is then the index of
 * the segment at fault, or -1. */
Kit *tube_kit_build(const KitPlan *plan, int *faulty, Error *error);
/* Takes NULL. */
void tube_kit_destroy(Kit *kit);
/* From 0 at the start of a run to 1. */
float tube_kit_difficulty(const Kit *kit, double distance_m);
