/* tube.h: the endless water slide, as the rest of the program sees it: its world, its input, its
 * events, and its riders as a view draws them. docs/tube.md describes the game. */
#pragma once

#include "shared/game/scene.h"
#include "shared/modes/mode.h"
#include "shared/modes/tube/body.h"
#include "shared/modes/tube/tuning.h"

extern const Mode tube_mode;

enum { TUBE_SEATS = 4, TUBE_STEER_FULL = 127 };

/* What World.data and Sim.world point to. */
typedef struct {
    struct Kit *kit;
    const TubeTuning *tuning;
} TubeWorld;

/* They differ only in looks. */
typedef enum { TUBE_RING, TUBE_DUCK, TUBE_FLAMINGO, TUBE_SHARK, TUBE_STYLE_COUNT } TubeStyle;

enum { TUBE_INPUT_STEER, TUBE_INPUT_COUNT }; /* -FULL is left, FULL is right */

typedef enum {
    TUBE_EVENT_WALL,
    TUBE_EVENT_BUOY,
    TUBE_EVENT_CONTACT, /* with another tube; each of the two has its own */
    TUBE_EVENT_PUNCTURE,
    TUBE_EVENT_JUMP, /* off the end of a section, which patches the tube */
    TUBE_EVENT_LANDING,
    TUBE_EVENT_FLAT,
    TUBE_EVENT_TIME_UP,
    TUBE_EVENT_COUNT,
} TubeEvent;

/* Indices into Event.values. The speed is into what was hit, or else along the slide. */
enum { TUBE_EVENT_SEAT, TUBE_EVENT_SPEED_MPS };

enum { TUBE_STAT_SECTIONS, TUBE_STAT_PUNCTURES, TUBE_STAT_COUNT };

/* One of each for a seat. Read them through tube_rider_in_scene. */
typedef enum { TUBE_KIND_BODY, TUBE_KIND_STANDING, TUBE_KIND_COUNT } TubeKind;

typedef struct {
    TubeBody body;
    TubeStyle style;
    int place;  /* from 1 */
    bool ended; /* by the server's word */
    int32_t score_m;
    int32_t time_limit_s;
} TubeRiderView;

/* False if the seat has no tube on the slide. */
bool tube_rider_in_scene(const Scene *scene, int seat, TubeRiderView *rider);
