/* trial.h: what a server and a client do with a world that they have accepted. */
#pragma once

#include "client/link/predictor.h"

/* A client's prediction of a room. */
typedef struct {
    World *world;
    SeatMask own;
    Predictor *predictor;
    Scene scene;
} Forecast;

Forecast forecast_create(World *world, const RoomState *room);
void forecast_destroy(Forecast *forecast);
/* Adopts the frame, flies on by autopilot for some ticks, and draws. */
void forecast_from(Forecast *forecast, const Frame *frame, int ticks);

/* Surveys the world, then plays and predicts a game of `seats`, the first a person's. */
void trial_play(World *world, int seats, uint8_t seed, int ticks);
