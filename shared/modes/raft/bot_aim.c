#include "shared/modes/raft/bot.h"

/* With less skill than this, its aim strays from a weak point toward the middle of the body. */
static const float WEAK_POINT_SKILL = 0.3f;
/* Novices notice things only as they come near. */
static const float SIGHT_MIN_M = 14.0f;
static const float SIGHT_MAX_M = 26.0f;
static const float WITHIN_ARC_COSINE = 0.999f;

/* A target's worth is its species' urgency, with these added. */
static const float WORTH_ATTACKING = 3.0f;
static const float WORTH_OPEN = 1.0f;
static const float WORTH_PRESENT_TARGET = 1.0f;
static const float WORTH_FACING = 1.5f;
static const float WORTH_PER_M = -0.08f;
static const float WORTH_ARMOURED = -6.0f;
static const float urgencies[SPECIES_COUNT] = {
    [SPECIES_GOURD] = 1, [SPECIES_GATOR] = 4,     [SPECIES_WISP] = 5,     [SPECIES_TOAD] = 4,
    [SPECIES_HERON] = 4, [SPECIES_SHELLBACK] = 5, [SPECIES_FIREBALL] = 4, [SPECIES_TENTACLE] = 7,
    [SPECIES_BOSS] = 5,  [SPECIES_BAT] = 0,
};

static Vec3 aim_point(const BotGunner *gunner, const RaftTarget *target) {
    const Anatomy *anatomy = species_anatomy(target->species);
    Vec3 middle = raft_target_sphere(target, anatomy->body[0]).centre;
    for (int i = 0; i < anatomy->weak_count; i++) {
        int weak = (i + gunner->seat) % anatomy->weak_count;
        if (target->open & (1 << weak)) {
            return vec3_lerp(middle, raft_target_sphere(target, anatomy->weak[weak]).centre,
                             min_float(gunner->skill / WEAK_POINT_SKILL, 1.0f));
        }
    }
    return middle;
}

static bool direction_to(const BotGunner *gunner, const RaftTarget *target, Vec3 *direction) {
    const Raft *raft = gunner->raft;
    const GunTuning *gun = raft_gun_tuning(raft->tuning, deck_weapon(gunner->gun));
    Vec3 point = aim_point(gunner, target);
    float distance_m = vec3_distance(point, gunner->eye);
    float sight_m = target->species == SPECIES_BOSS ? SIGHT_MAX_M
                                                    : lerp(SIGHT_MIN_M, SIGHT_MAX_M, gunner->skill);
    if (distance_m > sight_m || (gun && distance_m > gun->range_m) || point.y < RAFT_WATER_Y_M) {
        return false;
    }
    if (!gun) {
        float flight_s = distance_m / raft->tuning->launcher.speed_mps;
        point.y += RAFT_GRAVITY_MPS2 * flight_s * flight_s / 2;
    }
    *direction = vec3_unit(vec3_sub(point, gunner->eye), VEC3_FORWARD);
    return true;
}

static bool within_arc(const BotGunner *gunner, Vec3 direction) {
    if (!weapon_shape(deck_weapon(gunner->gun))->mounted) {
        return true;
    }
    DeckStation station = deck_station(gunner->raft->deck, gunner->gun);
    Vec3 allowed = quat_rotate(deck_station_aim(&station, direction), VEC3_FORWARD);
    return vec3_dot(allowed, direction) > WITHIN_ARC_COSINE;
}

bool bot_aim_at(const BotGunner *gunner, int slot, Vec3 *direction) {
    RaftTarget target;
    return slot != RAFT_NOBODY && history_target(gunner->raft, slot, 0, &target) &&
           direction_to(gunner, &target, direction) && within_arc(gunner, *direction);
}

static float worth_of(const BotGunner *gunner, const RaftTarget *target, Vec3 direction) {
    float worth = urgencies[target->species] + WORTH_FACING * vec3_dot(direction, gunner->facing) +
                  WORTH_PER_M * vec3_distance(target->position, gunner->eye);
    if (target->species == SPECIES_BAT) {
        return worth;
    }
    Mood mood = gunner->raft->things->creatures[target->slot].mood;
    bool shell =
        target->species == SPECIES_SHELLBACK && deck_weapon(gunner->gun) != WEAPON_LAUNCHER;
    bool armoured = !target->open && (shell || target->species == SPECIES_BOSS);
    float judgement = (mood == MOOD_WINDING || mood == MOOD_STRIKING ? WORTH_ATTACKING : 0.0f) +
                      (target->open ? WORTH_OPEN : 0.0f) + (armoured ? WORTH_ARMOURED : 0.0f);
    return worth + judgement * gunner->skill;
}

int bot_choose_target(const BotGunner *gunner, int present_target) {
    int best = RAFT_NOBODY;
    float best_worth = -INFINITY;
    for (int slot = 0; slot < history_slots(gunner->raft->world); slot++) {
        RaftTarget target;
        Vec3 direction;
        if (!history_target(gunner->raft, slot, 0, &target) ||
            !direction_to(gunner, &target, &direction)) {
            continue;
        }
        float worth = worth_of(gunner, &target, direction) +
                      (slot == present_target ? WORTH_PRESENT_TARGET : 0.0f);
        if (worth > best_worth && within_arc(gunner, direction)) {
            best = slot;
            best_worth = worth;
        }
    }
    return best;
}
