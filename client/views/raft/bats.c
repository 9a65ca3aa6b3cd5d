#include "client/views/raft/bats.h"

#include "shared/core/memory.h"
#include "shared/flock/flight.h"

/* Eyes and shadows cost as much as the bat, so only so many near ones get them. */
enum { DETAILED_MAX = 250 };
static const float DETAILED_M = 22.0f;
/* At low quality, a swarm's bats after this many are two triangles each, unless they are near. */
enum { WHOLE_LOW_MAX = 250 };
static const float NEAR_M = 8.0f;
static const float SIZE = 1.15f;
static const float TIP_BEND_PER_M = 1.2f;

typedef struct {
    int life;
    Flight flight; /* in the world's frame, which is the air's */
} Bat;

struct Bats {
    int capacity;
    Bat *slots;
};

Bats *bats_create(const RaftWorld *world) {
    Bats *bats = NEW(Bats);
    bats->capacity = world->bat_capacity;
    bats->slots = NEW_ARRAY(Bat, bats->capacity);
    return bats;
}

void bats_destroy(Bats *bats) {
    free(bats->slots);
    free(bats);
}

/* Narrowing the bat and lifting each point by its span turns the wings about the body. */
static void draw_bat(const Kit *kit, ModelId model, RaftPose pose, float wing_angle) {
    Vec3 rise = quat_rotate(pose.rotation, (Vec3){0.0f, tanf(wing_angle), 0.0f});
    Instance bat = {.position = pose.position,
                    .rotation = pose.rotation,
                    .scale = {SIZE * cosf(wing_angle), SIZE, SIZE},
                    .tint = COLOUR_WHITE,
                    .extra = {rise.x, rise.y, rise.z, TIP_BEND_PER_M}};
    kit_draw(kit, model, &bat);
}

static void draw_details(const Kit *kit, const Moment *moment, RaftPose pose) {
    kit_halo(kit, raft_pose_apply(pose, (Vec3){0.0f, 0.02f, -0.17f}), 0.085f, RGB(0xff6038));
    float ground_y = deck_covers(moment->deck, pose.position) ? 0.0f : moment->water_y;
    kit_shadow(kit, vec3_at_height(pose.position, ground_y), 0.35f, 0.3f);
}

WingCensus bats_draw(Bats *bats, const Kit *kit, const Moment *moment) {
    WingCensus census = {0};
    Quat to_raft = quat_inverse(moment->raft.rotation);
    int detailed = 0;
    int drawn = 0;
    for (int slot = 0; slot < bats->capacity && moment->scene != NULL; slot++) {
        Bat *bat = &bats->slots[slot];
        int life = scene_life(moment->scene, RAFT_KIND_BAT, slot);
        if (life != bat->life) {
            *bat = (Bat){.life = life};
        }
        Vec3 position;
        if (!raft_picture_bat(moment->scene, slot, &position)) {
            continue;
        }
        flight_follow(&bat->flight, raft_pose_apply(moment->raft, position), moment->dt_s);
        RaftPose pose = {position, quat_multiply(to_raft, flight_rotation(&bat->flight))};
        bool whole = kit->detailed || drawn++ < WHOLE_LOW_MAX ||
                     vec3_distance(position, moment->camera.position) < NEAR_M;
        draw_bat(kit, whole ? MODEL_BAT : MODEL_FAR_BAT, pose, flight_wing_angle(&bat->flight));
        if (level_length(position) < DETAILED_M && detailed++ < DETAILED_MAX) {
            draw_details(kit, moment, pose);
        }
        wings_count(&census, moment->deck, position);
    }
    return census;
}
