#include "shared/modes/raft/gunnery.h"

#include "shared/modes/raft/assist.h"
#include "shared/modes/raft/creatures.h"
#include "shared/modes/raft/fire.h"
#include "shared/modes/raft/history.h"
#include "shared/modes/raft/swarm.h"

/* A hide that lets less of a bullet through than this rings like armour. */
static const float ARMOUR_HIDE = 0.2f;
static const float FLAME_HEIGHT_M = 0.3f;
/* The spray is this wide at the nozzle, so that it is hard to miss a fire at one's feet. */
static const float SPRAY_RADIUS_M = 0.55f;

typedef struct {
    Vec3 origin;
    Vec3 direction;
} Line;

typedef struct {
    Vec3 direction;
    float range_m; /* to what it has hit so far */
    Impact impact;
    int slot;
} Pellet;

static float interval_s(const Raft *raft, Weapon weapon) {
    const GunTuning *gun = raft_gun_tuning(raft->tuning, weapon);
    return gun ? gun->interval_s : raft->tuning->launcher.interval_s;
}

uint32_t gunnery_pull_triggers(const Raft *raft, SeatMask seats) {
    uint32_t fired = 0;
    for (int index = 0; index < DECK_ITEMS; index++) {
        RaftItem *item = &raft->things->items[index];
        if (item->place != ITEM_HELD || !seat_in(seats, item->seat)) {
            continue;
        }
        bool pulled = raft->things->players[item->seat].controls.hands[item->side].trigger;
        if (deck_weapon(index) == WEAPON_EXTINGUISHER) {
            item->spraying = pulled;
        } else if (pulled && raft->tick >= item->ready_tick) {
            item->ready_tick = raft_tick_in(raft, interval_s(raft, deck_weapon(index)));
            item->shots = (item->shots + 1) % RAFT_SHOTS_WRAP;
            fired |= 1U << index;
        }
    }
    return fired;
}

static Line sight_line(const RaftItem *item, Weapon weapon) {
    return (Line){raft_pose_apply(item->pose, weapon_shape(weapon)->rear_sight),
                  raft_pose_forward(item->pose)};
}

/* Help goes to a target's open weak points, or else to its middle. */
static void offer_target(const Raft *raft, Assist *assist, const RaftTarget *target) {
    const Anatomy *anatomy = species_anatomy(target->species);
    float radius_m = raft->tuning->species[target->species].assist_m;
    for (int i = 0; i < anatomy->weak_count; i++) {
        if (target->open & (1 << i)) {
            assist_consider(assist, raft_target_sphere(target, anatomy->weak[i]).centre, radius_m);
        }
    }
    if (!target->open) {
        assist_consider(assist, raft_target_sphere(target, anatomy->body[0]).centre, radius_m);
    }
}

static Vec3 assisted_aim(const Raft *raft, RaftItem *item, Line sights, int view_lag) {
    Assist assist = assist_begin(&raft->tuning->assist, sights.origin, sights.direction);
    for (int slot = 0; slot < history_slots(raft->world); slot++) {
        RaftTarget target;
        if (history_target(raft, slot, view_lag, &target)) {
            offer_target(raft, &assist, &target);
        }
    }
    item->help =
        assist_follow(&assist, item->help, (float)(raft->tick - item->fired_tick) * TICK_S);
    item->fired_tick = raft->tick;
    return vec3_unit(vec3_add(sights.direction, item->help), sights.direction);
}

/* A shotgun's first pellet flies true. */
static Pellet load_pellet(const Raft *raft, const GunTuning *gun, Line aim, int number) {
    float spread = number == 0 && gun->pellets > 1 ? 0.0f : gun->spread_deg * RADIANS_PER_DEGREE;
    float off = spread * sqrtf(raft_between(raft, 0.0f, 1.0f));
    float around = raft_between(raft, -PI, PI);
    Vec3 right = vec3_unit(vec3_cross(aim.direction, VEC3_UP), VEC3_RIGHT);
    Vec3 direction = vec3_step(aim.direction, right, off * maths_cos(around));
    direction = vec3_step(direction, vec3_cross(right, aim.direction), off * maths_sin(around));
    Pellet pellet = {.direction = vec3_unit(direction, aim.direction), .range_m = gun->range_m};
    float above_m = aim.origin.y - RAFT_WATER_Y_M;
    if (-pellet.direction.y * pellet.range_m > above_m && above_m > 0.0f) {
        pellet.range_m = above_m / -pellet.direction.y;
        pellet.impact = IMPACT_WATER;
    }
    return pellet;
}

/* How far along the pellet's line it enters the sphere: 0 from inside, and infinity on a miss. */
static float entry_m(Vec3 origin, const Pellet *pellet, HitSphere sphere) {
    Vec3 to_centre = vec3_sub(sphere.centre, origin);
    float ahead_m = vec3_dot(to_centre, pellet->direction);
    Vec3 aside = vec3_step(to_centre, pellet->direction, -ahead_m);
    float inside_m2 = sphere.radius_m * sphere.radius_m - vec3_dot(aside, aside);
    if (ahead_m < 0.0f || inside_m2 < 0.0f) {
        return INFINITY;
    }
    return max_float(ahead_m - sqrtf(inside_m2), 0.0f);
}

/* A line that crosses an open weak point hits that, even through the rest of the body. */
static void trace(const Raft *raft, Vec3 origin, Pellet *pellet, const RaftTarget *target) {
    const Anatomy *anatomy = species_anatomy(target->species);
    const SpeciesTuning *tuning = &raft->tuning->species[target->species];
    float body_m = INFINITY;
    float weak_m = INFINITY;
    for (int i = 0; i < anatomy->body_count; i++) {
        HitSphere sphere = raft_target_sphere(target, anatomy->body[i]);
        body_m = min_float(body_m, entry_m(origin, pellet, sphere));
    }
    for (int i = 0; i < anatomy->weak_count; i++) {
        if (target->open & (1 << i)) {
            HitSphere sphere = raft_target_sphere(target, anatomy->weak[i]);
            weak_m = min_float(weak_m, entry_m(origin, pellet, sphere));
        }
    }
    if (min_float(body_m, weak_m) < pellet->range_m) {
        bool armoured = tuning->health > 0.0f && tuning->hide < ARMOUR_HIDE;
        Impact on_body = armoured ? IMPACT_ARMOUR : IMPACT_FLESH;
        pellet->range_m = min_float(body_m, weak_m);
        pellet->impact = weak_m < INFINITY ? IMPACT_WEAK_POINT : on_body;
        pellet->slot = target->slot;
    }
}

static void land(const Raft *raft, const Pellet *pellet, int seat, float damage) {
    RaftTarget now;
    /* An earlier pellet may have killed it. */
    if (pellet->impact < IMPACT_ARMOUR || !history_target(raft, pellet->slot, 0, &now)) {
        return;
    }
    if (now.species == SPECIES_BAT) {
        swarm_kill(raft, pellet->slot - FIRST_BAT_SLOT, seat);
    } else {
        BlowKind kind = pellet->impact == IMPACT_WEAK_POINT ? BLOW_WEAK_POINT : BLOW_BULLET;
        creature_hurt(raft, pellet->slot, (Blow){seat, kind, damage});
    }
}

static void shoot(const Raft *raft, int index, const GunTuning *gun) {
    RaftItem *item = &raft->things->items[index];
    RaftPlayer *player = &raft->things->players[item->seat];
    Line aim = sight_line(item, deck_weapon(index));
    aim.direction = assisted_aim(raft, item, aim, player->view_lag);
    Pellet pellets[GUN_PELLETS_MAX] = {0};
    for (int i = 0; i < gun->pellets; i++) {
        pellets[i] = load_pellet(raft, gun, aim, i);
    }
    for (int slot = 0; slot < history_slots(raft->world) && raft_under_way(raft); slot++) {
        RaftTarget target;
        bool seen = history_target(raft, slot, player->view_lag, &target);
        for (int i = 0; seen && i < gun->pellets; i++) {
            trace(raft, aim.origin, &pellets[i], &target);
        }
    }
    const Pellet *best = &pellets[0];
    for (int i = 1; i < gun->pellets; i++) {
        best = pellets[i].impact > best->impact ? &pellets[i] : best;
    }
    Vec3 end = vec3_step(aim.origin, best->direction, best->range_m);
    raft_event_add(raft->events, (RaftEvent){.kind = RAFT_EVENT_SHOT,
                                             .seat = item->seat,
                                             .item = index,
                                             .impact = best->impact,
                                             .position = end});
    player->hits += best->impact >= IMPACT_ARMOUR;
    for (int i = 0; i < gun->pellets; i++) {
        land(raft, &pellets[i], item->seat, gun->damage);
    }
}

static bool in_spray(const Raft *raft, Line nozzle, Vec3 point) {
    const ExtinguisherTuning *tuning = &raft->tuning->extinguisher;
    Vec3 to_point = vec3_sub(point, nozzle.origin);
    float ahead_m = clamp_float(vec3_dot(to_point, nozzle.direction), 0.0f, tuning->range_m);
    float radius_m =
        SPRAY_RADIUS_M + ahead_m * maths_sin(tuning->cone_deg * RADIANS_PER_DEGREE / 2);
    return vec3_length(vec3_step(to_point, nozzle.direction, -ahead_m)) < radius_m;
}

static void spray(const Raft *raft, const RaftItem *item) {
    Line nozzle = sight_line(item, WEAPON_EXTINGUISHER);
    for (int section = 0; section < DECK_SECTIONS; section++) {
        Vec3 flame = vec3_step(deck_section_centre(raft->deck, section), VEC3_UP, FLAME_HEIGHT_M);
        if (in_spray(raft, nozzle, flame)) {
            fire_douse(raft, section, item->seat);
        }
    }
    for (int slot = 0; slot < RAFT_CREATURES; slot++) {
        RaftTarget target;
        if (history_target(raft, slot, raft->things->players[item->seat].view_lag, &target) &&
            (target.species == SPECIES_WISP || target.species == SPECIES_FIREBALL) &&
            in_spray(raft, nozzle, target.position)) {
            float health = raft->tuning->species[target.species].health;
            creature_hurt(raft, slot, (Blow){item->seat, BLOW_BLAST, health});
        }
    }
}

/* It starts from another item each tick, so that no gun always wins a race for a kill. */
void gunnery_resolve(const Raft *raft, uint32_t fired) {
    for (uint32_t i = 0; i < DECK_ITEMS; i++) {
        int index = (int)((i + raft->tick) % DECK_ITEMS);
        RaftItem *item = &raft->things->items[index];
        const GunTuning *gun = raft_gun_tuning(raft->tuning, deck_weapon(index));
        if (item->spraying && raft_under_way(raft)) {
            spray(raft, item);
        }
        if (!(fired & (1U << index))) {
            continue;
        }
        /* Shots of joy in the ending do not spoil anyone's accuracy. */
        raft->things->players[item->seat].shots += raft_under_way(raft);
        if (gun) {
            shoot(raft, index, gun);
        } else {
            grenades_launch(raft, item);
        }
    }
}
