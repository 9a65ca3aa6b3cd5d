/* What each species does next. Distances are from the deck's edge, so they suit any room. */
#include "shared/modes/raft/boss.h"
#include "shared/modes/raft/fire.h"
#include "shared/modes/raft/items.h"
#include "shared/modes/raft/scoring.h"

enum { OPEN_FIRST = 1, OPEN_SECOND = 2 };

static const float ARRIVING_S = 1.0f;
static const float LURKING_DEPTH_M = 1.5f;

static const SpeciesTuning *tuning_of(const Raft *raft, const RaftCreature *creature) {
    return &raft->tuning->species[creature->species];
}

/* A move at the species' own speed. */
static void travel(const Raft *raft, RaftCreature *creature, Mood mood, Vec3 to,
                   CreaturePath path) {
    float seconds = vec3_distance(creature->position, to) / tuning_of(raft, creature)->speed_mps;
    creature_begin(raft, creature, (CreatureMove){mood, seconds, to, path, 0});
}

static void wind_up(const Raft *raft, RaftCreature *creature, int32_t open) {
    creature_stay(raft, creature, MOOD_WINDING, tuning_of(raft, creature)->windup_s, open);
}

static void strike(const Raft *raft, RaftCreature *creature, Vec3 to, float seconds) {
    creature_begin(raft, creature,
                   (CreatureMove){MOOD_STRIKING, seconds, to, PATH_RUSH, creature->open});
}

/* On the water, `turn` round the raft from where it is, the way that it circles. */
static Vec3 water_from(const Raft *raft, const RaftCreature *creature, float turn, float gap_m) {
    return creature_water(raft, bearing_of(creature->position) + creature->turn * turn, gap_m);
}

static Vec3 air(const Raft *raft, float bearing, float gap_m, float height_m) {
    return vec3_step(deck_beyond(raft->deck, bearing, gap_m), VEC3_UP, height_m);
}

static Vec3 air_from(const Raft *raft, const RaftCreature *creature, float turn, float gap_m,
                     float height_m) {
    return air(raft, bearing_of(creature->position) + creature->turn * turn, gap_m, height_m);
}

static void mark_nearest_section(const Raft *raft, RaftCreature *creature) {
    creature_mark_section(raft, creature, deck_section_at(raft->deck, creature->position));
}

/* --- Gourd --- */

static const float GOURD_NEAR_M = 5.0f;
static const float GOURD_FAR_M = 14.0f;
static const float GOURD_LOW_M = 1.0f;
static const float GOURD_HIGH_M = 2.6f;
static const float GOURD_STANDS_S = 12.0f;

static void gourd_enter(const Raft *raft, RaftCreature *gourd, float bearing) {
    Vec3 at = creature_water(raft, bearing, raft_between(raft, GOURD_NEAR_M, GOURD_FAR_M));
    at.y = raft_between(raft, GOURD_LOW_M, GOURD_HIGH_M);
    creature_rise(raft, gourd, at, at.y + LURKING_DEPTH_M, ARRIVING_S);
}

/* It also ducks under a raft that is about to run it down. */
static void gourd_next(const Raft *raft, RaftCreature *gourd) {
    if (gourd->mood != MOOD_ARRIVING) {
        creature_leave(raft, gourd);
        return;
    }
    float stands_s = GOURD_STANDS_S;
    float speed_mps = raft->world->script.legs[raft->state->leg].speed_mps;
    float ahead_m = -gourd->position.z - raft->deck->length_m / 2;
    if (fabsf(gourd->position.x) < raft->deck->width_m && ahead_m > 0.0f && speed_mps > 0.0f) {
        stands_s = min_float(stands_s, ahead_m / speed_mps - 2 * ARRIVING_S);
    }
    creature_begin(raft, gourd, (CreatureMove){MOOD_PROWLING, stands_s, gourd->to, PATH_EASED, 0});
}

/* --- Gator: its hide turns most of a bullet, but it must open its mouth to bite. --- */

static const float GATOR_START_M = 17.0f;
static const float GATOR_BERTH_M = 2.8f;
static const float GATOR_BITE_M = 1.3f;
static const float GATOR_RETREAT_M = 9.0f;
static const float GATOR_RETREAT_TURN = 0.5f;
static const float GATOR_LUNGE_S = 0.35f;

static void gator_enter(const Raft *raft, RaftCreature *gator, float bearing) {
    creature_rise(raft, gator, creature_water(raft, bearing, GATOR_START_M), LURKING_DEPTH_M,
                  ARRIVING_S);
}

static void gator_next(const Raft *raft, RaftCreature *gator) {
    switch (gator->mood) {
    case MOOD_PROWLING:
        mark_nearest_section(raft, gator);
        wind_up(raft, gator, OPEN_FIRST);
        break;
    case MOOD_WINDING:
        strike(raft, gator, water_from(raft, gator, 0.0f, GATOR_BITE_M), GATOR_LUNGE_S);
        break;
    case MOOD_STRIKING:
        creature_land_blow(raft, gator);
        fire_batter(raft, gator->victim, tuning_of(raft, gator)->harm);
        travel(raft, gator, MOOD_RECOVERING,
               water_from(raft, gator, GATOR_RETREAT_TURN, GATOR_RETREAT_M), PATH_EASED);
        break;
    default:
        travel(raft, gator, MOOD_PROWLING, water_from(raft, gator, 0.0f, GATOR_BERTH_M),
               PATH_WEAVE);
    }
}

/* --- Wisp: bullets mostly pass through it, until it swells. Spray kills it too. --- */

static const float WISP_START_M = 18.0f;
static const float WISP_HOVER_M = 4.0f;
static const float WISP_LOW_M = 1.6f;
static const float WISP_HIGH_M = 4.0f;
static const float WISP_SPIRAL_TURN = 1.1f;
static const float WISP_DIVE_S = 0.8f;

static void wisp_enter(const Raft *raft, RaftCreature *wisp, float bearing) {
    creature_rise(raft, wisp, air(raft, bearing, WISP_START_M, WISP_LOW_M), WISP_LOW_M, ARRIVING_S);
}

static void wisp_next(const Raft *raft, RaftCreature *wisp) {
    switch (wisp->mood) {
    case MOOD_PROWLING:
        creature_mark_section(raft, wisp, fire_pick_section(raft));
        wind_up(raft, wisp, OPEN_FIRST);
        break;
    case MOOD_WINDING:
        strike(raft, wisp, wisp->mark, WISP_DIVE_S);
        break;
    case MOOD_STRIKING:
        creature_land_blow(raft, wisp);
        fire_ignite(raft, wisp->victim);
        wisp->exists = false;
        break;
    default: {
        float height_m = raft_between(raft, WISP_LOW_M, WISP_HIGH_M);
        travel(raft, wisp, MOOD_PROWLING,
               air_from(raft, wisp, WISP_SPIRAL_TURN, WISP_HOVER_M, height_m), PATH_ORBIT);
    }
    }
}

/* --- Toad: keeps its distance. A shot in its throat makes it swallow its fire. --- */

static const float TOAD_NEAR_M = 9.0f;
static const float TOAD_FAR_M = 15.0f;
static const float TOAD_HOP_TURN = 0.35f;
static const float TOAD_SPIT_S = 0.2f;
static const float TOAD_REST_S = 1.8f;
static const float TOAD_STUNNED_S = 1.5f;

static void toad_enter(const Raft *raft, RaftCreature *toad, float bearing) {
    creature_rise(raft, toad, creature_water(raft, bearing, TOAD_FAR_M), LURKING_DEPTH_M,
                  ARRIVING_S);
}

/* It hops toward the bow, to keep up with the raft. */
static void toad_hop(const Raft *raft, RaftCreature *toad) {
    toad->turn = toad->position.x > 0.0f ? -1.0f : 1.0f;
    float gap_m = raft_between(raft, TOAD_NEAR_M, TOAD_FAR_M);
    travel(raft, toad, MOOD_PROWLING, water_from(raft, toad, TOAD_HOP_TURN, gap_m), PATH_ARC);
}

static void toad_next(const Raft *raft, RaftCreature *toad) {
    switch (toad->mood) {
    case MOOD_PROWLING:
        creature_mark_section(raft, toad, fire_pick_section(raft));
        wind_up(raft, toad, OPEN_FIRST);
        break;
    case MOOD_WINDING:
        creature_stay(raft, toad, MOOD_STRIKING, TOAD_SPIT_S, 0);
        break;
    case MOOD_STRIKING:
        creature_spit(raft, toad, species_anatomy(SPECIES_TOAD)->weak[0].centre, toad->victim);
        creature_stay(raft, toad, MOOD_RECOVERING, TOAD_REST_S, 0);
        break;
    default:
        toad_hop(raft, toad);
    }
}

static void toad_flinch(const Raft *raft, RaftCreature *toad, const Blow *blow, float share) {
    (void)share;
    if (blow->kind != BLOW_BULLET && toad->mood == MOOD_WINDING) {
        creature_stay(raft, toad, MOOD_STUNNED, TOAD_STUNNED_S, 0);
    }
}

static void fireball_next(const Raft *raft, RaftCreature *ball) {
    creature_land_blow(raft, ball);
    fire_ignite(raft, ball->victim);
    ball->exists = false;
}

/* --- Heron: dives at where a head was when it screeched. Duck, or step aside. --- */

static const float HERON_START_M = 24.0f;
static const float HERON_HOVER_M = 6.0f;
static const float HERON_RETREAT_M = 13.0f;
static const float HERON_HIGH_M = 9.0f;
static const float HERON_LOW_M = 4.5f;
static const float HERON_CIRCLE_TURN = 1.6f;
static const float HERON_SWOOP_S = 0.9f;
static const float HERON_DUCK_M = 0.3f;
static const float HERON_SIDESTEP_M = 0.6f;
static const float HERON_CLAWS_M = 0.5f;

static void heron_enter(const Raft *raft, RaftCreature *heron, float bearing) {
    creature_rise(raft, heron, air(raft, bearing, HERON_START_M, HERON_HIGH_M), -HERON_LOW_M,
                  ARRIVING_S);
}

static void heron_choose(const Raft *raft, RaftCreature *heron) {
    int seat = random_below(&raft->state->random, RAFT_SEATS);
    for (int tries = 1; tries < RAFT_SEATS && !crew_playing(&raft->things->players[seat]);
         tries++) {
        seat = (seat + 1) % RAFT_SEATS;
    }
    const RaftPlayer *player = &raft->things->players[seat];
    heron->victim = seat;
    heron->mark = player->present ? player->controls.head.position : VEC3_UP;
}

static void heron_snatch(const Raft *raft, RaftCreature *heron) {
    const RaftPlayer *player = &raft->things->players[heron->victim];
    Vec3 dodge = vec3_sub(player->controls.head.position, heron->mark);
    Vec3 way = vec3_sub(heron->to, heron->from);
    if (player->present && dodge.y > -HERON_DUCK_M && level_length(dodge) < HERON_SIDESTEP_M) {
        scoring_sting(raft, heron->victim, SPECIES_HERON);
        items_snatch(raft, heron->victim, way);
    }
    travel(raft, heron, MOOD_RECOVERING, air(raft, bearing_of(way), HERON_RETREAT_M, HERON_HIGH_M),
           PATH_EASED);
}

static void heron_next(const Raft *raft, RaftCreature *heron) {
    switch (heron->mood) {
    case MOOD_PROWLING:
        heron_choose(raft, heron);
        wind_up(raft, heron, OPEN_FIRST);
        break;
    case MOOD_WINDING:
        strike(raft, heron, vec3_step(heron->mark, VEC3_UP, HERON_CLAWS_M), HERON_SWOOP_S);
        break;
    case MOOD_STRIKING:
        heron_snatch(raft, heron);
        break;
    default:
        travel(raft, heron, MOOD_PROWLING,
               air_from(raft, heron, HERON_CIRCLE_TURN, HERON_HOVER_M, HERON_LOW_M), PATH_ORBIT);
    }
}

/* --- Shellback: bullets bounce off. A grenade turns it over; else, wait for its head. --- */

static const float SHELLBACK_START_M = 22.0f;
static const float SHELLBACK_RUN_UP_M = 8.0f;
static const float SHELLBACK_RAM_M = 1.6f;
static const float SHELLBACK_RETREAT_M = 11.0f;
static const float SHELLBACK_RAM_S = 1.4f;
static const float SHELLBACK_OVERTURNED_S = 4.0f;

static void shellback_enter(const Raft *raft, RaftCreature *shellback, float bearing) {
    creature_rise(raft, shellback, creature_water(raft, bearing, SHELLBACK_START_M),
                  2 * LURKING_DEPTH_M, 2 * ARRIVING_S);
}

static void shellback_next(const Raft *raft, RaftCreature *shellback) {
    switch (shellback->mood) {
    case MOOD_PROWLING:
        mark_nearest_section(raft, shellback);
        wind_up(raft, shellback, OPEN_FIRST);
        break;
    case MOOD_WINDING:
        strike(raft, shellback, water_from(raft, shellback, 0.0f, SHELLBACK_RAM_M),
               SHELLBACK_RAM_S);
        break;
    case MOOD_STRIKING:
        creature_land_blow(raft, shellback);
        fire_batter(raft, shellback->victim, tuning_of(raft, shellback)->harm);
        fire_ignite(raft, shellback->victim);
        travel(raft, shellback, MOOD_RECOVERING,
               water_from(raft, shellback, 0.0f, SHELLBACK_RETREAT_M), PATH_EASED);
        break;
    default:
        travel(raft, shellback, MOOD_PROWLING,
               water_from(raft, shellback, 0.0f, SHELLBACK_RUN_UP_M), PATH_EASED);
    }
}

static void shellback_flinch(const Raft *raft, RaftCreature *shellback, const Blow *blow,
                             float share) {
    (void)share;
    if (blow->kind == BLOW_BLAST) {
        creature_stay(raft, shellback, MOOD_STUNNED, SHELLBACK_OVERTURNED_S, OPEN_SECOND);
    }
}

/* --- Tentacle: its sucker shows once it is up. --- */

static const float TENTACLE_GAP_M = 2.5f;
static const float TENTACLE_DEPTH_M = 5.0f;
static const float TENTACLE_RISE_S = 1.5f;
static const float TENTACLE_WAIT_MIN_S = 0.5f;
static const float TENTACLE_WAIT_MAX_S = 2.5f;
static const float TENTACLE_SLAM_S = 0.4f;
static const float TENTACLE_LIFT_S = 1.2f;
/* A slam does this much to its section for each share of the hull that it takes. */
static const float TENTACLE_BATTERING = 4.0f;

static void tentacle_enter(const Raft *raft, RaftCreature *tentacle, float bearing) {
    creature_rise(raft, tentacle, creature_water(raft, bearing, TENTACLE_GAP_M), TENTACLE_DEPTH_M,
                  TENTACLE_RISE_S);
    mark_nearest_section(raft, tentacle);
}

static void tentacle_next(const Raft *raft, RaftCreature *tentacle) {
    float harm = tuning_of(raft, tentacle)->harm;
    switch (tentacle->mood) {
    case MOOD_PROWLING:
        wind_up(raft, tentacle, OPEN_FIRST);
        break;
    case MOOD_WINDING:
        creature_stay(raft, tentacle, MOOD_STRIKING, TENTACLE_SLAM_S, 0);
        break;
    case MOOD_STRIKING:
        creature_land_blow(raft, tentacle);
        boss_harm_hull(raft, harm);
        fire_batter(raft, tentacle->victim, harm * TENTACLE_BATTERING);
        creature_stay(raft, tentacle, MOOD_RECOVERING, TENTACLE_LIFT_S, 0);
        break;
    default:
        creature_stay(raft, tentacle, MOOD_PROWLING,
                      raft_between(raft, TENTACLE_WAIT_MIN_S, TENTACLE_WAIT_MAX_S), OPEN_FIRST);
    }
}

static const Behaviour behaviours[SPECIES_COUNT] = {
    [SPECIES_GOURD] = {gourd_enter, gourd_next, .anchored = true},
    [SPECIES_GATOR] = {gator_enter, gator_next, .solid = true},
    [SPECIES_WISP] = {wisp_enter, wisp_next, .solid = true, .flies = true},
    [SPECIES_TOAD] = {toad_enter, toad_next, toad_flinch, .anchored = true, .solid = true},
    [SPECIES_HERON] = {heron_enter, heron_next, .solid = true, .flies = true},
    [SPECIES_SHELLBACK] = {shellback_enter, shellback_next, shellback_flinch, .solid = true},
    [SPECIES_FIREBALL] = {.next = fireball_next, .flies = true},
    [SPECIES_TENTACLE] = {.enter = tentacle_enter, .next = tentacle_next},
    [SPECIES_BOSS] = {.enter = boss_enter, .next = boss_next, .flinch = boss_flinch},
};

const Behaviour *behaviour_of(Species species) {
    return &behaviours[species];
}
