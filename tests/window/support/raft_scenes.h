/* raft_scenes.h: set moments of the built-in voyage, for tests and for the pictures in docs/. Seat
 * 0 is a person who plays through the view's own controls; the rest are clumsy bots. */
#pragma once

#include "shared/modes/raft/state.h"
#include "tests/window/support/stage.h"

typedef struct {
    const char *name;
    float seek_s; /* into the script */
    float run_s;  /* and then play on */
    CameraChoice camera;
    int item;        /* that the person holds, or RAFT_NOBODY */
    Species species; /* to look at, once one is winding up; SPECIES_COUNT for none */
    BossPhase phase;
    VoyageFate fate; /* if the voyage is to end, `run_s` counts from then */
    bool aiming;
    bool firing;
    bool alone; /* with no bots, which would kill the subject */
} RaftScene;

/* Ends with one that has no name. */
extern const RaftScene raft_scenes[];

/* NULL if there is none. */
const RaftScene *raft_scene_find(const char *name);
Show *raft_scene_open(const Stage *stage, const RaftScene *scene);
/* Starts another game in a raft's show. A new view would compile its shaders again, which is slow.
 */
void raft_scene_switch(Show *show, const RaftScene *scene);
Picture raft_scene_picture(Show *show, const RaftScene *scene);
/* The creature that the scene is about, or NULL. */
RaftCreature *raft_scene_subject(const Show *show, const RaftScene *scene);

/* All the avatars in a row, each in another pose and with another face. */
Picture raft_lineup_picture(const Stage *stage);

/* Steers seat 0 for the next frame. */
void raft_show_steer(Show *show, const Controls *controls, float dt_s);
