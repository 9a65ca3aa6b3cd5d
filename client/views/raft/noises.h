/* noises.h: every sound of a voyage but the swarm's. All are made when the view is, so that play
 * never waits for one. */
#pragma once

#include "client/views/raft/moment.h"
#include "client/views/raft/noise_bank.h"

typedef struct Noises Noises;

Noises *noises_create(Audio *audio);
void noises_destroy(Noises *noises);
/* Once a frame: moves the listener, and steers fires, sprays, the water and the night. */
void noises_follow(Noises *noises, const Moment *moment, float volume);
/* A noise that has no range ignores `position`. */
void noises_play(Noises *noises, Noise noise, Vec3 position);
