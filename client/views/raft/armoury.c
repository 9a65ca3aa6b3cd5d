#include "client/views/raft/armoury.h"

enum { SHOTGUN_TRACERS = 6, ARC_DOTS_MAX = 90 };

static const float FLASH_S = 0.045f;
static const float RECOIL_S = 0.07f;
static const float OWN_TRACER_M = 30.0f;
static const float SPRAY_MPS = 8.0f;
static const float ARC_STEP_S = 0.06f;

static const struct {
    Noise noise;
    float flash_m; /* its length */
    float kick_m;
} reports[WEAPON_COUNT] = {
    [WEAPON_MACHINE_GUN] = {NOISE_MACHINE_GUN, 0.5f, 0.02f},
    [WEAPON_LAUNCHER] = {NOISE_LAUNCHER, 0.55f, 0.07f},
    [WEAPON_SHOTGUN] = {NOISE_SHOTGUN, 0.5f, 0.07f},
    [WEAPON_RIFLE] = {NOISE_RIFLE, 0.3f, 0.022f},
};

static Vec3 muzzle_of(const Moment *moment, int item) {
    return raft_pose_apply(moment->things.items[item].pose,
                           weapon_shape(deck_weapon(item))->muzzle);
}

/* In the shooter's colour, so that everyone can see whose kill it was. */
static void trace(Effects *effects, const Moment *moment, int item, int seat, Vec3 end) {
    const GunTuning *gun = raft_gun_tuning(moment->world->tuning, deck_weapon(item));
    if (gun == NULL) {
        return;
    }
    Vec3 muzzle = muzzle_of(moment, item);
    Colour colour = colour_mix(colour_of_seat(seat), RGB(0xffe8b0), 0.35f);
    float spread_m = vec3_distance(muzzle, end) * gun->spread_deg * RADIANS_PER_DEGREE;
    effects_tracer(effects, muzzle, end, colour);
    for (int i = 1; i < min_int(gun->pellets, SHOTGUN_TRACERS); i++) {
        float angle = TAU * (float)i / (SHOTGUN_TRACERS - 1) + moment->time_s;
        Vec3 aside = quat_rotate(moment->things.items[item].pose.rotation,
                                 (Vec3){cosf(angle), sinf(angle), 0.0f});
        effects_tracer(effects, muzzle, vec3_step(end, aside, 0.8f * spread_m), colour);
    }
}

void armoury_trace(Effects *effects, const Moment *moment, const RaftEvent *shot) {
    if (shot->seat != moment->own_seat) {
        trace(effects, moment, shot->item, shot->seat, shot->position);
    }
}

static void discharge(Effects *effects, Noises *noises, const Moment *moment, int index) {
    const RaftItem *item = &moment->things.items[index];
    Weapon weapon = deck_weapon(index);
    noises_play(noises, reports[weapon].noise, muzzle_of(moment, index));
    effects_burst(effects, EFFECT_GUN_SMOKE, muzzle_of(moment, index), 1);
    if (item->seat == moment->own_seat) {
        Vec3 sight = raft_pose_apply(item->pose, weapon_shape(weapon)->rear_sight);
        trace(effects, moment, index, item->seat,
              vec3_step(sight, raft_pose_forward(item->pose), OWN_TRACER_M));
    }
}

void armoury_fire(Armoury *armoury, Effects *effects, Noises *noises, const Moment *moment) {
    for (int index = 0; index < DECK_ITEMS; index++) {
        const RaftItem *item = &moment->things.items[index];
        /* A count that has gone back is a prediction put right, not a shot. */
        int fired = (item->shots - armoury->shots[index] + RAFT_SHOTS_WRAP) % RAFT_SHOTS_WRAP;
        armoury->shots[index] = item->shots;
        armoury->flash_left_s[index] -= moment->dt_s;
        armoury->recoil[index] *= 1.0f - ease_share(moment->dt_s, RECOIL_S);
        if (armoury->started && item->place == ITEM_HELD && fired > 0 &&
            fired < RAFT_SHOTS_WRAP / 2) {
            armoury->flash_left_s[index] = FLASH_S;
            armoury->recoil[index] = 1.0f;
            discharge(effects, noises, moment, index);
        }
    }
    armoury->started = true;
}

static void draw_flash(const Kit *kit, const Moment *moment, int index) {
    Vec3 muzzle = muzzle_of(moment, index);
    float length_m = reports[deck_weapon(index)].flash_m;
    Vec3 reach = vec3_scale(raft_pose_forward(moment->things.items[index].pose), length_m);
    kit_flame(kit, muzzle, reach, length_m / 8, 7.0f * moment->time_s);
    kit_halo(kit, vec3_step(muzzle, reach, 0.3f), 0.4f * length_m,
             colour_faded(COLOUR_AMBER, 0.55f));
    renderer_light(kit->renderer, &(Light){muzzle, COLOUR_AMBER, 0.5f, 4.0f});
}

/* Where a grenade would go. */
static void draw_arc(const Kit *kit, const Moment *moment, int index) {
    const LauncherTuning *tuning = &moment->world->tuning->launcher;
    Vec3 at = muzzle_of(moment, index);
    Vec3 velocity =
        vec3_scale(raft_pose_forward(moment->things.items[index].pose), tuning->speed_mps);
    for (int dot = 0; dot < ARC_DOTS_MAX && at.y > moment->water_y; dot++) {
        Vec3 before = velocity;
        velocity.y -= RAFT_GRAVITY_MPS2 * ARC_STEP_S;
        at = vec3_step(at, vec3_add(before, velocity), ARC_STEP_S / 2);
        kit_halo(kit, at, 0.02f + 0.008f * level_length(at), COLOUR_WEAK_POINT);
    }
    kit_light_pool(kit, vec3_at_height(at, moment->water_y), tuning->splash_m,
                   colour_faded(COLOUR_WEAK_POINT, 0.6f));
}

/* Recoil is straight back, so that the sights stay true. */
static void draw_item(const Armoury *armoury, const Kit *kit, const Moment *moment, int index) {
    const RaftItem *item = &moment->things.items[index];
    Weapon weapon = deck_weapon(index);
    float kick_m = reports[weapon].kick_m * armoury->recoil[index];
    Instance instance =
        instance_at(raft_pose_apply(item->pose, (Vec3){0.0f, 0.0f, kick_m}), item->pose.rotation);
    kit_draw(kit, (ModelId)(MODEL_WEAPON + weapon), &instance);
    if (weapon_shape(weapon)->mounted) {
        RaftPose foot = {vec3_at_height(item->pose.position, 0.0f), QUAT_IDENTITY};
        kit_place(kit, MODEL_PEDESTAL, foot, (Vec3){1.0f, item->pose.position.y, 1.0f},
                  COLOUR_WHITE);
    }
    if (item->place != ITEM_HELD && deck_covers(moment->deck, item->pose.position)) {
        kit_shadow(kit, vec3_at_height(item->pose.position, 0.0f), 0.28f, 0.45f);
    }
}

static void draw_grenade(const Kit *kit, Effects *effects, const Moment *moment, Vec3 position) {
    RaftPose pose = {position, quat_about(VEC3_RIGHT, -9.0f * moment->time_s)};
    kit_place(kit, MODEL_GRENADE, pose, vec3_all(1.0f), COLOUR_WHITE);
    kit_halo(kit, position, 0.4f, COLOUR_AMBER);
    kit_shadow(kit, vec3_at_height(position, moment->water_y), 0.3f, 0.5f);
    effects_stream(effects, EFFECT_EMBERS, position, VEC3_ZERO, 50.0f);
}

void armoury_draw(const Armoury *armoury, const Kit *kit, Effects *effects, const Moment *moment) {
    for (int index = 0; index < DECK_ITEMS; index++) {
        const RaftItem *item = &moment->things.items[index];
        if (item->place == ITEM_SUNK) {
            continue;
        }
        draw_item(armoury, kit, moment, index);
        if (armoury->flash_left_s[index] > 0.0f && !moment->calm) {
            draw_flash(kit, moment, index);
        }
        if (item->spraying) {
            effects_stream(effects, EFFECT_FOAM, muzzle_of(moment, index),
                           vec3_scale(raft_pose_forward(item->pose), SPRAY_MPS), 100.0f);
        }
        if (deck_weapon(index) == WEAPON_LAUNCHER && item->place == ITEM_HELD &&
            item->seat == moment->own_seat) {
            draw_arc(kit, moment, index);
        }
    }
    for (int slot = 0; slot < RAFT_GRENADES; slot++) {
        if (moment->things.grenades[slot].exists) {
            draw_grenade(kit, effects, moment, moment->things.grenades[slot].position);
        }
    }
}
