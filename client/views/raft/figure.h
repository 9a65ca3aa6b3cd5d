/* figure.h: one creature as it is drawn this frame. The game says where it is; jaws, wings and
 * throats follow from its mood. */
#pragma once

#include "client/views/raft/effects.h"

typedef struct {
    const Kit *kit;
    Effects *effects;
    const Moment *moment;
    const RaftCreature *creature;
    RaftPose pose;
    float share;   /* of its mood, that has passed */
    float menace;  /* follows moment_menace, and eases back after the strike */
    float stun;    /* eases to 1 while it is stunned */
    float death;   /* from 0 to 1 as it dies */
    float flash;   /* it has just been hit */
    float phase_s; /* a clock of its own */
} Figure;

/* An instance, with the creature's menace and flash. */
void figure_draw(const Figure *figure, ModelId model, Instance instance);
void figure_part(const Figure *figure, ModelId model, RaftPose pose);
/* Halos round a pair of eyes, of which `eye` is the right, in a part's frame. */
void figure_eyes(const Figure *figure, RaftPose part, Vec3 eye, float radius_m, Colour colour);
/* A glow on the weak point with this index, if it is open, at a share of its size. */
void figure_weak_point(const Figure *figure, int index, float size);
/* On the water or the deck below it. */
void figure_shadow(const Figure *figure, float radius_m);
/* A warning on the section that it is about to hit. */
void figure_mark_victim(const Figure *figure);
