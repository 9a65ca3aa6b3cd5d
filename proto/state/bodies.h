/* bodies.h: where the people in a venue's arena are. This flows outside any game, in the lobby
 * and in a pause too, and is drawn as soon as it comes. Everything is in the arena's frame: the
 * origin is the middle of the floor, +x runs across its width and -z along its length. */
#pragma once

#include "shared/core/vector.h"
#include "shared/game/results.h"

enum { STATIONS_MAX = 8, BODY_AGE_MS_MAX = 4095 };
typedef enum { BODY_HEAD, BODY_LEFT_HAND, BODY_RIGHT_HAND, BODY_PART_COUNT } BodyPart;

typedef struct {
    bool tracked; /* if not, the pose is the last that was */
    Vec3 position;
    Quat rotation;
} BodyPose;

typedef struct {
    BodyPose parts[BODY_PART_COUNT];
} Body;

/* From a station. */
typedef struct {
    uint16_t taken_ms; /* by the station's clock, wrapping */
    Body body;
} BodyReport;

typedef struct {
    bool present;
    bool lost; /* not tracked or not connected, but still standing there: draw a marker */
    int32_t seat;
    int32_t age_ms; /* since the server got this pose */
    Body body;
} Neighbour;

typedef enum { HAZARD_NONE, HAZARD_PERSON, HAZARD_EDGE, HAZARD_KIND_COUNT } HazardKind;

typedef struct {
    HazardKind kind;
    float urgency; /* 0 to 1 */
    Vec3 place;    /* the other's head, or the nearest point of the edge at head height */
} Hazard;

/* To a station or a spectator. */
typedef struct {
    Neighbour people[STATIONS_MAX]; /* by station; the receiver is left out */
    Hazard hazard;                  /* the receiver's own */
} Floor;

/* Writing clamps a pose to 16 m from the origin. */
void body_report_wire(Wire *wire, BodyReport *report);
void floor_wire(Wire *wire, Floor *floor);
