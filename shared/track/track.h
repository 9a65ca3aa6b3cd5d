/* track.h: a closed road with a wall on each side, cut into sections of about SECTION_M. It starts
 * and ends at along = 0. Ask its spline for frames:  spline_frame(track->spline, across, along).
 * A track never changes once it is loaded. */
#pragma once

#include "shared/core/buffer.h"
#include "shared/core/error.h"
#include "shared/track/spline.h"

enum {
    TRACK_SECTIONS_MIN = 32,
    TRACK_SECTIONS_MAX = 4096,
    TRACK_CHECKPOINTS_MAX = 64,
    TRACK_SECTORS = 4, /* every so many checkpoints ends one of this many equal parts of a lap */
};
#define SECTION_M 8.0f
#define SECTION_MIN_M 4.0f
#define SECTION_MAX_M 12.0f
#define TRACK_WIDTH_MIN_M 12.0f
#define TRACK_WIDTH_MAX_M 60.0f
/* No point of the centre line is further than this from the origin on any axis. */
#define TRACK_REACH_M 12000.0f
/* Walls hold a craft up to this height. Above it, a craft can leave the road. */
#define TRACK_WALL_HEIGHT_M 4.0f
/* The space above the road that another road, or a tunnel's roof, leaves free. */
#define TRACK_HEADROOM_M 9.0f

typedef enum {
    SECTION_OPEN,
    SECTION_TUNNEL,
    SECTION_BRIDGE, /* passes over another part of the road, so nothing may stand under it */
    SECTION_LOOP,
    SECTION_CORKSCREW,
    SECTION_KIND_COUNT,
} SectionKind;

typedef struct {
    SectionKind kind;
    float along_m; /* of its start */
    float length_m;
    float width_m; /* at its start */
    float turn;    /* radians within the road's own surface; positive to the right */
} Section;

typedef struct {
    Spline *spline; /* knot n starts section n */
    float length_m;
    Section *sections;
    int section_count;
    int checkpoint_count; /* evenly spaced; number 0 is the start and finish line */
    uint64_t scenery_seed;
    Vec3 low; /* the corners of a box round the whole road, edges included */
    Vec3 high;
} Track;

/* From what blueprint_pack wrote, or from a stranger's bytes. NULL on failure. */
Track *track_load(Bytes packed, Error *error);
/* Takes NULL. */
void track_destroy(Track *track);

/* `along_m` may be any number of laps either way. */
const Section *track_section_at(const Track *track, float along_m);
/* Counts on through later laps: checkpoint `checkpoint_count` is one lap along. */
float track_checkpoint_along(const Track *track, int checkpoint);
/* How far `to_m` is ahead of `from_m`, the short way round. */
float track_gap(const Track *track, float from_m, float to_m);
