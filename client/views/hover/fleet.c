#include "client/views/hover/fleet.h"

#include "client/views/hover/craft_meshes.h"
#include "client/views/hover/road.h"
#include "shared/core/memory.h"

enum { PARTICLES_MAX = 1024, IMPACT_SPARKS = 50, GLITTER_SPARKS = 90 };
#define SCRAPE_SPARKS_PER_S 160.0f
#define SPARK_COLOUR RGB(0xffc070)
#define GHOST_OPACITY 0.3f
#define SHIELDED_OPACITY 0.6f
/* A shadow has faded away at this height. */
#define SHADOW_HEIGHT_M 9.0f
#define SHADOW_LIFT_M 0.1f
/* A rival this near the camera fades, rather than filling the picture. */
#define CROWDING_M 5.5f

struct Fleet {
    Mesh *craft[CRAFT_MODEL_COUNT];
    Mesh *flame;
    Particles *particles;
    float sparks_due;
};

Fleet *fleet_create(const HoverTuning *tuning) {
    Fleet *fleet = NEW(Fleet);
    for (CraftModel model = 0; model < CRAFT_MODEL_COUNT; model++) {
        fleet->craft[model] = craft_mesh_create(model, hover_craft_tuning(tuning, model));
    }
    fleet->flame = flame_mesh_create();
    fleet->particles = particles_create(PARTICLES_MAX);
    return fleet;
}

void fleet_destroy(Fleet *fleet) {
    if (fleet == NULL) {
        return;
    }
    for (int model = 0; model < CRAFT_MODEL_COUNT; model++) {
        mesh_destroy(fleet->craft[model]);
    }
    mesh_destroy(fleet->flame);
    particles_destroy(fleet->particles);
    free(fleet);
}

static Particle spark(Vec3 position, Vec3 velocity) {
    return (Particle){.position = position,
                      .velocity = velocity,
                      .drag_per_s = 0.7f,
                      .life_s = 0.55f,
                      .radius_m = 0.07f,
                      .streak_s = 0.012f,
                      .colour = SPARK_COLOUR,
                      .glow = 7.0f};
}

void fleet_sparks(Fleet *fleet, Vec3 position, Vec3 velocity, float strength) {
    Particle particle = spark(position, velocity);
    particles_burst(fleet->particles, &particle, (int)(IMPACT_SPARKS * lerp(0.2f, 1.0f, strength)),
                    lerp(7.0f, 16.0f, strength));
    particle.life_s = 0.14f;
    particle.radius_m = lerp(0.8f, 2.2f, strength);
    particle.streak_s = 0.0f;
    particle.glow = 3.0f;
    particles_emit(fleet->particles, &particle);
}

void fleet_glitter(Fleet *fleet, const Racer *racer) {
    Particle particle = spark(racer->craft.position, racer->craft.velocity);
    particle.colour = racer->colour;
    particle.life_s = 1.2f;
    particle.radius_m = 0.11f;
    particle.drag_per_s = 0.2f;
    particles_burst(fleet->particles, &particle, GLITTER_SPARKS, 12.0f);
}

Vec3 fleet_flank(const Racer *racer, int side) {
    return vec3_step(racer->craft.position, racer->craft.road.right,
                     0.5f * (float)side * racer->tuning->width_m);
}

static void scrape(Fleet *fleet, const Racers *racers, float dt_s) {
    fleet->sparks_due += SCRAPE_SPARKS_PER_S * dt_s;
    int count = (int)fleet->sparks_due;
    fleet->sparks_due -= (float)count;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const Racer *racer = racers_find(racers, seat);
        if (racer != NULL && racer->craft.scraping != 0 && racer_pace(racer) > 0.05f) {
            Particle particle = spark(fleet_flank(racer, racer->craft.scraping),
                                      vec3_scale(racer->craft.velocity, 0.9f));
            particles_burst(fleet->particles, &particle, min_int(count, IMPACT_SPARKS), 7.0f);
        }
    }
}

static void draw_exhaust(const Fleet *fleet, Renderer *renderer, const Racer *racer, float opacity,
                         float time_s) {
    Vec3 aft = quat_rotate(racer->pose, vec3_scale(VEC3_FORWARD, -1.0f));
    /* A pale trail, or one of many, would otherwise outshine the rest. */
    float weight =
        (0.4f + racer->colour.g * racer->colour.g) * sqrtf((float)racer->tuning->engine_count);
    float strength = opacity * smoothstep(0.1f, 0.7f, racer_pace(racer)) / max_float(weight, 1.0f);
    for (int i = 0; i < racer->tuning->engine_count; i++) {
        float radius_m = racer->tuning->engines[i].radius_m;
        float flicker = 1.0f + 0.1f * sinf(71.0f * time_s + 2.0f * (float)i);
        float length_m = (0.2f + (0.7f + 1.2f * radius_m) * racer->flame) * flicker;
        Instance core = instance_at(racer_nozzle(racer, i), racer->pose);
        core.scale = (Vec3){0.4f * radius_m, 0.4f * radius_m, length_m};
        core.tint = colour_faded(colour_mix(racer->colour, COLOUR_WHITE, 0.3f), opacity);
        renderer_draw(renderer, fleet->flame, &core);

        Sprite halo = {.position = vec3_step(core.position, aft, 0.3f),
                       .stretch = vec3_scale(aft, length_m),
                       .radius_m = radius_m * (1.0f + 0.4f * racer->flame),
                       .colour = colour_faded(racer->colour, opacity),
                       .glow = 0.3f * racer->flame};
        renderer_sprite(renderer, &halo);
        trail_draw(&racer->trails[i], renderer, TRAIL_S, 0.16f + 0.25f * radius_m,
                   colour_faded(racer->colour, strength), 1.0f);
    }
}

static void draw_shadow(Renderer *renderer, const Racer *racer) {
    const HoverCraftView *craft = &racer->craft;
    float strength = 1.0f - craft->height_m / SHADOW_HEIGHT_M;
    if (strength <= 0.0f || craft->height_m < 0.0f ||
        fabsf(craft->across_m) > 0.5f * craft->road.width_m) {
        return;
    }
    Vec3 normal = craft->road.normal;
    Vec3 nose = vec3_unit(vec3_flatten(quat_rotate(craft->rotation, VEC3_FORWARD), normal),
                          craft->road.forward);
    Vec3 along = vec3_scale(nose, 0.72f * racer->tuning->length_m);
    Vec3 across = vec3_scale(vec3_cross(nose, normal), 0.8f * racer->tuning->width_m);
    Vec3 centre = vec3_step(road_point(&craft->road, craft->across_m, 0.0f), normal, SHADOW_LIFT_M);
    renderer_light_pool(renderer, vec3_step(centre, along, -0.5f), vec3_scale(along, 1.5f),
                        vec3_scale(across, 1.5f),
                        colour_faded(racer->colour, strength * (0.1f + 0.1f * racer->flame)));
    renderer_shadow(renderer, centre, along, across, strength);
}

static void draw_racer(const Fleet *fleet, Renderer *renderer, const Racer *racer,
                       const Camera *camera, float opacity, float time_s) {
    float distance_m = vec3_distance(camera->position, racer->craft.position);
    opacity *= smoothstep(0.4f * CROWDING_M, CROWDING_M, distance_m);
    Instance body = instance_at(racer->craft.position, racer->pose);
    body.tint = colour_faded(racer->colour, opacity);
    body.glow = racer->flash + 0.8f * (1.0f - opacity);
    renderer_draw(renderer, fleet->craft[racer->craft.model], &body);
    draw_exhaust(fleet, renderer, racer, opacity, time_s);
}

void fleet_draw(Fleet *fleet, Renderer *renderer, const Racers *racers, const Camera *camera,
                float time_s, float dt_s) {
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const Racer *racer = racers_find(racers, seat);
        if (racer != NULL) {
            bool shielded = racer->craft.ghost && !racer->craft.finished;
            draw_racer(fleet, renderer, racer, camera, shielded ? SHIELDED_OPACITY : 1.0f, time_s);
            draw_shadow(renderer, racer);
        }
    }
    for (int i = 0; i < GHOSTS_MAX; i++) {
        if (racers->ghosts[i].present) {
            draw_racer(fleet, renderer, &racers->ghosts[i], camera, GHOST_OPACITY, time_s);
        }
    }
    if (racers->pacer.present) {
        draw_racer(fleet, renderer, &racers->pacer, camera, GHOST_OPACITY, time_s);
    }
    particles_advance(fleet->particles, dt_s);
    scrape(fleet, racers, dt_s);
    particles_draw(fleet->particles, renderer);
}
