/* predictor.h: the local players' part of the game, run ahead of the server with the server's own
 * step. Each snapshot resets it, and the inputs since are played again. What that moves is faded
 * in the picture only. */
#pragma once

#include "proto/messages.h"
#include "shared/game/scene.h"

enum { INPUTS_KEPT = 128 };

typedef struct Predictor Predictor;

/* A `lean` one only counts ticks and keeps inputs: its game stays as the last frame left it. */
Predictor *predictor_create(World *world, const RoomState *room, bool lean);
/* Takes NULL. */
void predictor_destroy(Predictor *predictor);
/* Takes on the room's tuning and occupants. */
void predictor_follow(Predictor *predictor, World *world, const RoomState *room);

/* The tick whose input comes next. */
uint32_t predictor_tick(const Predictor *predictor);
/* Of one of the last INPUTS_KEPT ticks. */
const Input *predictor_input(const Predictor *predictor, uint32_t tick, int seat);
Input predictor_drive(Predictor *predictor, int seat);
/* With `hidden`, the tick is one of a jump of the clock, and its movement is faded in. */
void predictor_step(Predictor *predictor, const Input inputs[SEATS_MAX], bool hidden);
/* Returns how far this moved the local player who moved most, in metres, or less than 0 if the
 * frame is not behind the prediction, so that there was nothing to correct. */
float predictor_correct(Predictor *predictor, const Frame *frame);
/* The next frame is taken as it is, even one from before the prediction. */
void predictor_let_go(Predictor *predictor);

void predictor_fade(Predictor *predictor, double elapsed_s);
/* Lays what is predicted for `tick` over an interpolated scene. */
void predictor_draw(Predictor *predictor, double tick, Scene *scene);
