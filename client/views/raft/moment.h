/* moment.h: one frame of a voyage, as every part of the view sees it. The view draws and sounds in
 * the raft's frame, as a headset does: the deck stands still, and the swamp goes by. */
#pragma once

#include "client/render/camera.h"
#include "shared/modes/raft/picture.h"
#include "shared/modes/raft/world.h"

typedef struct {
    const RaftWorld *world;
    const Deck *deck;
    const Scene *scene; /* NULL while there is only the course to show */
    RaftThings things;
    double tick;
    float time_s; /* runs on in a lobby, and stands still in a pause */
    float dt_s;
    bool calm; /* as in ViewFrame */

    RaftPose raft;    /* in the world */
    float distance_m; /* down the river */
    Vec3 drift;       /* how fast the water goes by */
    const ScriptLeg *leg;
    float leg_s;   /* since the leg began */
    float ended_s; /* since the voyage was won or lost */
    float victory; /* these two rise from 0 to 1 over an ending */
    float doom;
    float water_y; /* rises as a lost raft goes under */

    Camera camera;
    int seat;          /* the one followed, or RAFT_NOBODY */
    bool first_person; /* the camera is in that seat's head */
    int own_seat;      /* the local player's, or RAFT_NOBODY */
} Moment;

Moment moment_create(const RaftWorld *world);
/* Fills in everything above the camera. */
void moment_read(Moment *moment, const Scene *scene, float dt_s);
/* Puts a seat's head, hands and what they hold where this frame's input has them. */
void moment_pose_seat(Moment *moment, int seat, const RaftControls *controls);

/* The time for whatever flickers or throbs. It stands still for a calm viewer. */
static inline float moment_flicker_s(const Moment *moment) {
    return moment->calm ? 0.0f : moment->time_s;
}

/* From the world's frame to the raft's. */
Vec3 moment_from_world(const Moment *moment, Vec3 place);
/* The item that a seat holds, in the right hand before the left, or RAFT_NOBODY. */
int moment_held_item(const Moment *moment, int seat);
/* NULL if it is not there. */
const RaftCreature *moment_boss(const Moment *moment);
/* The living creature that most needs shooting, or NULL. */
const RaftCreature *moment_worst_threat(const Moment *moment);
/* The middle of its body. */
Vec3 moment_creature_centre(const RaftCreature *creature);
/* From 0 to 1 through a wind-up, 1 in the strike, and otherwise 0. */
float moment_menace(const Moment *moment, const RaftCreature *creature);
