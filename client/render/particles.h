/* particles.h: sparks, smoke and trails that live in fixed pools. */
#pragma once

#include "client/render/renderer.h"

typedef struct Particles Particles;

typedef struct {
    Vec3 position;
    Vec3 velocity;
    Vec3 acceleration;
    float drag_per_s;
    float life_s; /* it fades out over this time */
    float radius_m;
    float growth_m_per_s;
    float streak_s; /* drawn as long as the way it goes in this time */
    Colour colour;
    float glow; /* these two as in Sprite */
    bool blended;
} Particle;

/* When the pool is full, new particles replace old ones. */
Particles *particles_create(int capacity);
/* Takes NULL. */
void particles_destroy(Particles *particles);
void particles_emit(Particles *particles, const Particle *particle);
/* Copies of one particle, each with up to `spread_m_per_s` added in some direction and a life that
 * is up to a half shorter. */
void particles_burst(Particles *particles, const Particle *particle, int count,
                     float spread_m_per_s);
void particles_advance(Particles *particles, float dt_s);
/* Moves them all, as when a view moves its origin. */
void particles_shift(Particles *particles, Vec3 offset);
void particles_draw(const Particles *particles, Renderer *renderer);
int particles_alive(const Particles *particles);

enum { TRAIL_POINTS = 24 };

/* Where something has lately been. Zero it to start, and again when the thing jumps. */
typedef struct {
    Vec3 points[TRAIL_POINTS]; /* the newest first */
    float ages_s[TRAIL_POINTS];
    int count;
} Trail;

/* Call it each frame. The trail reaches `life_s` back. */
void trail_advance(Trail *trail, Vec3 position, float life_s, float dt_s);
/* Narrows and fades toward its end. */
void trail_draw(const Trail *trail, Renderer *renderer, float life_s, float radius_m, Colour colour,
                float glow);
