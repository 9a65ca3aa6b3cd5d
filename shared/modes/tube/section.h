/* section.h: the endless slide, one section at a time.
 *
 *     | pool | segment | segment | ... | run-out | ramp   flight   landing |
 *     0                                               ^ lip    ^ landing
 *
 * A section follows from the kit and its own number alone, and all are equally long, so any
 * distance can be looked up without making what came before. Each has its own origin, and starts
 * and ends level and facing forward: the run-out takes up the spare length and undoes the turns.
 * Numbers therefore stay small however far a run goes. A section holds no pointers. */
#pragma once

#include "shared/modes/tube/kit.h"
#include "shared/track/arc.h"

enum {
    SLIDE_SECTION_M = 600,
    SECTION_PIECES_MAX = SLIDE_SECTION_M / SEGMENT_SHORTEST_M + 3,
    SECTION_ROWS_MAX = 30,
    ROW_HAZARDS_MAX = 7,
};
#define TUBE_RADIUS_M 0.85f
#define HAZARD_RADIUS_M 0.5f

typedef enum { PIECE_POOL, PIECE_SEGMENT, PIECE_RUN_OUT, PIECE_JUMP } PieceKind;

typedef struct {
    PieceKind kind;
    int segment; /* these two are for PIECE_SEGMENT */
    bool mirrored;
    Vec3 origin;
    Quat heading;
    float along_m;
    float length_m;
    float entry_width_m; /* of the piece before, which this one eases out of */
} Piece;

typedef struct {
    float across_m;
    bool mine; /* or else a buoy, which only knocks */
} SlideHazard;

typedef struct {
    float along_m;
    float way_m; /* across, to the middle of the way through */
    int count;
    SlideHazard hazards[ROW_HAZARDS_MAX];
} HazardRow;

typedef struct {
    int index;
    Piece pieces[SECTION_PIECES_MAX];
    int piece_count;
    Arc run_out;
    float lip_m;
    float landing_m;
    Vec3 end; /* where the next one starts; such offsets add up exactly in doubles */
    HazardRow rows[SECTION_ROWS_MAX];
    int row_count;
} SlideSection;

typedef enum { ON_TRACK, OFF_FRONT, OFF_LEFT, OFF_RIGHT } Footing;

typedef struct {
    Footing footing;   /* OFF_FRONT from the lip to the landing, whatever the distance across */
    SplineFrame frame; /* at the point asked for, on still water; in the air, on the flight path */
    int piece;
} SlideSpot;

/* Which section a distance from the start lies in, and how far along it. */
int section_index_at(double distance_m);
float section_along(int index, double distance_m);

/* Allocates nothing. Any index will do, even a negative one. */
void section_make(const Kit *kit, int index, SlideSection *section);
/* The same without hazards, which is quicker. */
void section_lay(const Kit *kit, int index, SlideSection *section);
/* Finds the piece by itself. Past either end, the slide carries straight on. */
SlideSpot section_query(const Kit *kit, const SlideSection *section, float across_m, float along_m);

/* One section, and where it lies from the start of the run. Zero it to begin. */
typedef struct {
    SlideSection section;
    double origin[3];
    bool made;
} SlideCursor;

/* Makes the section and drops the one before. It costs a little for each one passed over. */
void cursor_seek(SlideCursor *cursor, const Kit *kit, int index);
/* From the start of the run. Good for a map, but too coarse to draw with. */
Vec3 cursor_locate(const SlideCursor *cursor, Vec3 in_section);
