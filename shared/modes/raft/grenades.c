#include "shared/modes/raft/creatures.h"
#include "shared/modes/raft/gunnery.h"
#include "shared/modes/raft/history.h"
#include "shared/modes/raft/swarm.h"

/* It goes off this near to anything alive. */
static const float FUSE_M = 0.4f;
static const float RANGE_MAX_M = 55.0f;
/* The share of its damage that a blast does at its rim. */
static const float RIM_SHARE = 0.4f;

/* With every slot in the air, the launcher only coughs. */
void grenades_launch(const Raft *raft, const RaftItem *launcher) {
    for (int slot = 0; slot < RAFT_GRENADES; slot++) {
        RaftGrenade *grenade = &raft->things->grenades[slot];
        if (!grenade->exists) {
            Vec3 muzzle = raft_pose_apply(launcher->pose, weapon_shape(WEAPON_LAUNCHER)->muzzle);
            Vec3 way = raft_pose_forward(launcher->pose);
            *grenade = (RaftGrenade){.exists = true,
                                     .generation = grenade->generation + 1,
                                     .position = muzzle,
                                     .velocity = vec3_scale(way, raft->tuning->launcher.speed_mps),
                                     .seat = launcher->seat};
            int index = (int)(launcher - raft->things->items);
            raft_event_add(raft->events, (RaftEvent){.kind = RAFT_EVENT_SHOT,
                                                     .seat = launcher->seat,
                                                     .item = index,
                                                     .position = muzzle});
            return;
        }
    }
}

/* From a point to the nearest of those spheres whose bits are in `which`. */
static float gap_m(const RaftTarget *target, const HitSphere *spheres, int count, int32_t which,
                   Vec3 point) {
    float nearest_m = INFINITY;
    for (int i = 0; i < count; i++) {
        if (which & (1 << i)) {
            HitSphere sphere = raft_target_sphere(target, spheres[i]);
            nearest_m = min_float(nearest_m, vec3_distance(point, sphere.centre) - sphere.radius_m);
        }
    }
    return max_float(nearest_m, 0.0f);
}

static float body_gap_m(const RaftTarget *target, Vec3 point) {
    const Anatomy *anatomy = species_anatomy(target->species);
    return gap_m(target, anatomy->body, anatomy->body_count, ~0, point);
}

/* A blast goes through any hide but the boss's, which it must reach by a weak point. */
static Blow blow_on(const Raft *raft, const RaftGrenade *grenade, const RaftTarget *target) {
    const LauncherTuning *tuning = &raft->tuning->launcher;
    const Anatomy *anatomy = species_anatomy(target->species);
    float reach = body_gap_m(target, grenade->position) / tuning->splash_m;
    float weak_m =
        gap_m(target, anatomy->weak, anatomy->weak_count, target->open, grenade->position);
    bool shrugged = target->species == SPECIES_BOSS && weak_m > tuning->splash_m / 2;
    return (Blow){grenade->seat, shrugged ? BLOW_BULLET : BLOW_BLAST,
                  tuning->damage * lerp(1.0f, RIM_SHARE, reach)};
}

static void explode(const Raft *raft, RaftGrenade *grenade) {
    bool hit = false;
    grenade->exists = false;
    raft_event_add(raft->events, (RaftEvent){.kind = RAFT_EVENT_BLAST,
                                             .seat = grenade->seat,
                                             .position = grenade->position});
    for (int slot = 0; slot < history_slots(raft->world) && raft_under_way(raft); slot++) {
        RaftTarget target;
        if (!history_target(raft, slot, 0, &target) ||
            body_gap_m(&target, grenade->position) > raft->tuning->launcher.splash_m) {
            continue;
        }
        hit = true;
        if (target.species == SPECIES_BAT) {
            swarm_kill(raft, slot - FIRST_BAT_SLOT, grenade->seat);
        } else {
            creature_hurt(raft, slot, blow_on(raft, grenade, &target));
        }
    }
    raft->things->players[grenade->seat].hits += hit;
}

static bool touches_something(const Raft *raft, Vec3 point) {
    for (int slot = 0; slot < history_slots(raft->world); slot++) {
        RaftTarget target;
        if (history_target(raft, slot, 0, &target) && body_gap_m(&target, point) < FUSE_M) {
            return true;
        }
    }
    return point.y <= RAFT_WATER_Y_M || level_length(point) > RANGE_MAX_M;
}

void grenades_step(const Raft *raft) {
    for (int slot = 0; slot < RAFT_GRENADES; slot++) {
        RaftGrenade *grenade = &raft->things->grenades[slot];
        if (!grenade->exists) {
            continue;
        }
        grenade->velocity.y -= RAFT_GRAVITY_MPS2 * TICK_S;
        grenade->position = vec3_step(grenade->position, grenade->velocity, TICK_S);
        if (touches_something(raft, grenade->position)) {
            grenade->position.y = max_float(grenade->position.y, RAFT_WATER_Y_M);
            explode(raft, grenade);
        }
    }
}
