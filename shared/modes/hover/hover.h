/* hover.h: the anti-gravity race, as the rest of the program sees it: its world, its input, its
 * events, and its craft as a view draws them. docs/hover.md describes the game.
 *
 * There is no event for the countdown: craft are held until GO_TICK. */
#pragma once

#include "shared/game/scene.h"
#include "shared/modes/hover/obstacles.h"
#include "shared/modes/hover/tuning.h"
#include "shared/modes/mode.h"
#include "shared/track/track.h"

extern const Mode hover_mode;

/* The game is part of the course: of its name, as in "easy-1@arcade", and of its packed bytes.
 * So each game has boards and ghosts of its own, and a replay knows which it is of. */
typedef enum { HOVER_RACE, HOVER_TRIAL, HOVER_ARCADE, HOVER_GAME_COUNT } HoverGame;
#define HOVER_TRIAL_SUFFIX "@trial"
#define HOVER_ARCADE_SUFFIX "@arcade"
/* A packed track starts with its format, which is less than this. In any game but a race, one byte
 * goes before it: this, plus the game. */
enum { HOVER_GAME_MARK = 128 };

/* What World.data and Sim.world point to. */
typedef struct {
    Track *track;
    const HoverTuning *tuning;
    HoverGame game;
    Obstacles obstacles;
} HoverWorld;

/* --- Input --- */

enum { HOVER_INPUT_FULL = 127 };

/* Keys may jump straight to full: the craft eases its own steering. */
typedef enum {
    HOVER_INPUT_STEER,    /* -FULL is left, FULL is right */
    HOVER_INPUT_THROTTLE, /* 0 to FULL */
    HOVER_INPUT_BRAKE,    /* 0 to FULL; it tightens a turn, and reverses from a standstill */
    HOVER_INPUT_COUNT,
} HoverInput;

/* --- Events --- */

typedef enum {
    HOVER_EVENT_CHECKPOINT, /* any but the finish line */
    HOVER_EVENT_LAP,        /* also for the last lap, just before the finish */
    HOVER_EVENT_FINISH,
    HOVER_EVENT_WALL,
    HOVER_EVENT_CONTACT, /* once for the two craft */
    HOVER_EVENT_RESPAWN,
    HOVER_EVENT_CRASH, /* into an obstacle */
    HOVER_EVENT_COUNT,
} HoverEvent;

/* Indices into Event.values. Every event starts with its seat. */
enum { HOVER_EVENT_SEAT };
enum { HOVER_CHECKPOINT_NUMBER = 1 };
enum { HOVER_LAP_NUMBER = 1, HOVER_LAP_TIME_MS, HOVER_LAP_IS_BEST };
enum { HOVER_FINISH_PLACE = 1, HOVER_FINISH_TIME_MS };
/* The side is -1 for the road's left wall and 1 for its right. Speeds are into the obstacle. */
enum { HOVER_WALL_SIDE = 1, HOVER_WALL_SPEED_MPS };
enum { HOVER_CONTACT_OTHER_SEAT = 1, HOVER_CONTACT_SPEED_MPS };
enum { HOVER_CRASH_OBSTACLE_KIND = 1, HOVER_CRASH_SPEED_MPS };

/* --- Entities: one of each kind for a seat. Read them through hover_craft_in_scene. --- */

typedef enum {
    HOVER_KIND_CRAFT,    /* how it moves, in track space */
    HOVER_KIND_STANDING, /* its laps, place and times */
    HOVER_KIND_EXACT,    /* its whole state, for its owner's prediction */
    HOVER_KIND_COUNT,
} HoverKind;

typedef struct {
    CraftModel model;
    Vec3 position;
    Quat rotation;
    Vec3 velocity;
    float speed_mps;
    float steer; /* -1 to 1. The body does not lean into a turn, but a picture of it may. */
    float throttle;
    float brake;
    int scraping; /* -1 or 1 while it rubs the road's left or right wall */
    bool airborne;
    bool ghost; /* passes through other craft: it has finished, or has just respawned */
    bool wrong_way;

    SplineFrame road; /* of the centre line beside it */
    float across_m;
    float height_m;
    double distance_m; /* from the start line, through all laps; negative on the grid */

    int laps_done;
    int place; /* from 1 */
    int respawns;
    bool finished;
    int32_t lap_start_ms; /* these count from GO_TICK */
    int32_t finish_ms;
    int32_t last_lap_ms; /* these are 0 until a lap is done */
    int32_t best_lap_ms;
} HoverCraftView;

/* False if the seat has no craft on the track. */
bool hover_craft_in_scene(const HoverWorld *world, const Scene *scene, int seat,
                          HoverCraftView *craft);
