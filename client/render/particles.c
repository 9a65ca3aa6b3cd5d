#include "client/render/particles.h"

#include "shared/core/memory.h"
#include "shared/core/random.h"

#include <string.h>

typedef struct {
    Particle particle;
    float left_s;
} Slot;

struct Particles {
    Slot *slots;
    int capacity;
    int next;
    Random random;
};

Particles *particles_create(int capacity) {
    Particles *particles = NEW(Particles);
    particles->slots = NEW_ARRAY(Slot, capacity);
    particles->capacity = capacity;
    particles->random = random_seeded(0, 0);
    return particles;
}

void particles_destroy(Particles *particles) {
    if (particles != NULL) {
        free(particles->slots);
        free(particles);
    }
}

void particles_emit(Particles *particles, const Particle *particle) {
    particles->slots[particles->next] = (Slot){*particle, particle->life_s};
    particles->next = (particles->next + 1) % particles->capacity;
}

static Vec3 random_direction(Random *random) {
    float height = random_between(random, -1.0f, 1.0f);
    float angle = random_between(random, 0.0f, TAU);
    float girth = sqrtf(1.0f - height * height);
    return (Vec3){girth * cosf(angle), height, girth * sinf(angle)};
}

void particles_burst(Particles *particles, const Particle *particle, int count,
                     float spread_m_per_s) {
    for (int i = 0; i < count; i++) {
        Particle copy = *particle;
        float speed = spread_m_per_s * sqrtf(random_between(&particles->random, 0.0f, 1.0f));
        copy.velocity = vec3_step(copy.velocity, random_direction(&particles->random), speed);
        copy.life_s *= random_between(&particles->random, 0.5f, 1.0f);
        particles_emit(particles, &copy);
    }
}

void particles_advance(Particles *particles, float dt_s) {
    for (int i = 0; i < particles->capacity; i++) {
        Slot *slot = &particles->slots[i];
        if (slot->left_s <= 0.0f) {
            continue;
        }
        Particle *particle = &slot->particle;
        Vec3 pushed = vec3_step(particle->velocity, particle->acceleration, dt_s);
        particle->velocity = vec3_scale(pushed, expf(-particle->drag_per_s * dt_s));
        particle->position = vec3_step(particle->position, particle->velocity, dt_s);
        particle->radius_m = max_float(0.0f, particle->radius_m + particle->growth_m_per_s * dt_s);
        slot->left_s -= dt_s;
    }
}

void particles_shift(Particles *particles, Vec3 offset) {
    for (int i = 0; i < particles->capacity; i++) {
        Particle *particle = &particles->slots[i].particle;
        particle->position = vec3_add(particle->position, offset);
    }
}

void particles_draw(const Particles *particles, Renderer *renderer) {
    for (int i = 0; i < particles->capacity; i++) {
        const Slot *slot = &particles->slots[i];
        if (slot->left_s <= 0.0f) {
            continue;
        }
        const Particle *particle = &slot->particle;
        Sprite sprite = {
            .position = particle->position,
            .stretch = vec3_scale(particle->velocity, -particle->streak_s),
            .radius_m = particle->radius_m,
            .colour = colour_faded(particle->colour, slot->left_s / particle->life_s),
            .glow = particle->glow,
            .blended = particle->blended,
        };
        renderer_sprite(renderer, &sprite);
    }
}

int particles_alive(const Particles *particles) {
    int alive = 0;
    for (int i = 0; i < particles->capacity; i++) {
        alive += particles->slots[i].left_s > 0.0f;
    }
    return alive;
}

void trail_advance(Trail *trail, Vec3 position, float life_s, float dt_s) {
    /* The head follows every frame, and leaves a point behind at even times. */
    float spacing_s = life_s / (TRAIL_POINTS - 2);
    if (trail->count < 2 || trail->ages_s[1] >= spacing_s) {
        trail->count = min_int(trail->count + 1, TRAIL_POINTS);
        memmove(trail->points + 1, trail->points, sizeof trail->points - sizeof(Vec3));
        memmove(trail->ages_s + 1, trail->ages_s, sizeof trail->ages_s - sizeof(float));
    }
    for (int i = 1; i < trail->count; i++) {
        trail->ages_s[i] += dt_s;
    }
    trail->points[0] = position;
}

void trail_draw(const Trail *trail, Renderer *renderer, float life_s, float radius_m, Colour colour,
                float glow) {
    RibbonPoint points[TRAIL_POINTS];
    int count = 0;
    float left = 1.0f;
    while (count < trail->count && left > 0.0f) {
        left = max_float(0.0f, 1.0f - trail->ages_s[count] / life_s);
        points[count] = (RibbonPoint){trail->points[count], radius_m * lerp(0.4f, 1.0f, left),
                                      colour_faded(colour, left * left)};
        count++;
    }
    renderer_ribbon(renderer, points, count, glow);
}
