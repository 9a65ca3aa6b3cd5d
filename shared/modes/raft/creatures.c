#include "shared/modes/raft/creatures.h"

#include "shared/modes/raft/boss.h"
#include "shared/modes/raft/history.h"
#include "shared/modes/raft/scoring.h"

enum {
    /* Waves use the slots below this. */
    WAVE_SLOTS_END = 22,
    /* One of a wave then gives up, so that a party which falls behind is not buried. */
    ATTACKS_MAX = 2,
};

static const float TURN_PER_S = 3.5f;
static const float DYING_S = 1.2f;
static const float POPPING_S = 0.3f;
static const float LEAVING_S = 1.5f;
static const float SINKING_M = 2.5f;
static const float BANK_MARGIN_M = 2.0f;
static const float TRUNK_BERTH_M = 0.45f;
/* How fast one that a trunk has held up gets back to its path. */
static const float CATCH_UP_MPS = 4.0f;
static const float WEAVE_M = 1.6f;
static const float WEAVE_LENGTH_M = 9.0f;
static const float WEAVE_DIP_M = 1.5f;
static const float ARC_RISE = 0.3f; /* as a share of its length */
static const float BOB_M = 0.5f;
static const float BOB_LENGTH_S = 2.0f;

static RaftCreature *claim(const Raft *raft, Species species) {
    int first = species == SPECIES_BOSS ? BOSS_SLOT : BOSS_SLOT + 1;
    int end = species < SPECIES_SCRIPTED_COUNT ? WAVE_SLOTS_END : RAFT_CREATURES;
    for (int slot = first; slot < end; slot++) {
        RaftCreature *creature = &raft->things->creatures[slot];
        if (!creature->exists) {
            float turn = random_chance(&raft->state->random, 0.5f) ? 1.0f : -1.0f;
            *creature = (RaftCreature){.exists = true,
                                       .generation = creature->generation + 1,
                                       .species = species,
                                       .health = 1.0f,
                                       .turn = turn};
            return creature;
        }
    }
    return NULL;
}

RaftCreature *creatures_spawn(const Raft *raft, Species species, float bearing) {
    RaftCreature *creature = claim(raft, species);
    if (creature) {
        creature->bearing = wrap_angle(bearing + PI);
        behaviour_of(species)->enter(raft, creature, bearing);
    }
    return creature;
}

int creatures_count(const Raft *raft, Species species) {
    int count = 0;
    for (int slot = 0; slot < RAFT_CREATURES; slot++) {
        const RaftCreature *creature = &raft->things->creatures[slot];
        count += creature_alive(creature) && creature->species == species;
    }
    return count;
}

void creature_begin(const Raft *raft, RaftCreature *creature, CreatureMove move) {
    creature->mood = move.mood;
    creature->mood_tick = raft->tick;
    creature->mood_ticks = max_int(script_ticks(move.seconds), 1);
    creature->from = creature->position;
    creature->to = move.to;
    creature->path = move.path;
    creature->open = move.open;
    creature->attacks += move.mood == MOOD_STRIKING;
}

void creature_stay(const Raft *raft, RaftCreature *creature, Mood mood, float seconds,
                   int32_t open) {
    Vec3 at = creature->position;
    at.y = behaviour_of(creature->species)->flies ? at.y : RAFT_WATER_Y_M;
    creature_begin(raft, creature, (CreatureMove){mood, seconds, at, PATH_EASED, open});
}

void creature_rise(const Raft *raft, RaftCreature *creature, Vec3 at, float depth_m,
                   float seconds) {
    creature->position = vec3_step(at, VEC3_UP, -depth_m);
    creature_begin(raft, creature, (CreatureMove){MOOD_ARRIVING, seconds, at, PATH_EASED, 0});
}

void creature_leave(const Raft *raft, RaftCreature *creature) {
    float rise_m = behaviour_of(creature->species)->flies ? SINKING_M : -SINKING_M;
    Vec3 to = vec3_step(creature->position, VEC3_UP, rise_m);
    creature_begin(raft, creature, (CreatureMove){MOOD_LEAVING, LEAVING_S, to, PATH_RUSH, 0});
}

void creatures_dismiss(const Raft *raft) {
    for (int slot = BOSS_SLOT + 1; slot < RAFT_CREATURES; slot++) {
        if (creature_alive(&raft->things->creatures[slot])) {
            creature_leave(raft, &raft->things->creatures[slot]);
        }
    }
}

void creature_mark_section(const Raft *raft, RaftCreature *creature, int section) {
    creature->victim = section;
    creature->mark = deck_section_centre(raft->deck, section);
}

void creature_land_blow(const Raft *raft, const RaftCreature *creature) {
    raft_event_add(raft->events, (RaftEvent){.kind = RAFT_EVENT_STRIKE,
                                             .species = creature->species,
                                             .position = creature->mark});
}

void creature_spit(const Raft *raft, const RaftCreature *creature, Vec3 mouth, int section) {
    RaftCreature *ball = claim(raft, SPECIES_FIREBALL);
    if (!ball) {
        return;
    }
    ball->position = raft_pose_apply(raft_creature_pose(creature), mouth);
    ball->bearing = creature->bearing;
    creature_mark_section(raft, ball, section);
    /* Those of a volley come down one after another. */
    float speed_mps =
        raft->tuning->species[SPECIES_FIREBALL].speed_mps * raft_between(raft, 0.8f, 1.2f);
    float seconds = vec3_distance(ball->position, ball->mark) / speed_mps;
    creature_begin(raft, ball, (CreatureMove){MOOD_STRIKING, seconds, ball->mark, PATH_ARC, 0});
}

static Vec3 clear_of_trunks(const Raft *raft, Vec3 position) {
    Vec3 outer = raft_pose_apply(raft->state->frame, position);
    Vec3 clear = trunks_push_out(river_trunks(&raft->world->river), outer, TRUNK_BERTH_M);
    bool pushed = clear.x != outer.x || clear.z != outer.z;
    return pushed ? raft_pose_undo(raft->state->frame, clear) : position;
}

Vec3 creature_water(const Raft *raft, float bearing, float gap_m) {
    Vec3 outer = raft_pose_apply(raft->state->frame, deck_beyond(raft->deck, bearing, gap_m));
    float offset_m;
    RiverPoint point = river_point_near(&raft->world->river, outer, &offset_m);
    float room_m = point.width_m / 2 - BANK_MARGIN_M;
    if (offset_m > room_m) {
        outer = vec3_lerp(point.centre, outer, room_m / offset_m);
    }
    outer.y = RAFT_WATER_Y_M;
    return clear_of_trunks(raft, raft_pose_undo(raft->state->frame, outer));
}

static Vec3 orbit(const RaftCreature *creature, float share, float swell) {
    float start = bearing_of(creature->from);
    float sweep = wrap_angle(bearing_of(creature->to) - start);
    float bobs = share * (float)creature->mood_ticks * TICK_S / BOB_LENGTH_S;
    return bearing_point(start + sweep * share,
                         lerp(level_length(creature->from), level_length(creature->to), share),
                         lerp(creature->from.y, creature->to.y, share) +
                             swell * BOB_M * maths_sin(TAU * bobs));
}

static Vec3 path_point(const RaftCreature *creature, float share) {
    Vec3 way = vec3_sub(creature->to, creature->from);
    Vec3 even = vec3_step(creature->from, way, share);
    float swell = 4 * share * (1.0f - share); /* 0 at both ends and 1 in the middle */
    switch (creature->path) {
    case PATH_EASED:
        return vec3_step(creature->from, way, smoothstep(0.0f, 1.0f, share));
    case PATH_RUSH:
        return vec3_step(creature->from, way, share * share);
    case PATH_ARC:
        return vec3_step(even, VEC3_UP, swell * ARC_RISE * level_length(way));
    case PATH_ORBIT:
        return orbit(creature, share, swell);
    case PATH_WEAVE:
        break;
    }
    float wave = swell * maths_sin(TAU * share * level_length(way) / WEAVE_LENGTH_M);
    Vec3 aside = vec3_unit(vec3_cross(way, VEC3_UP), VEC3_RIGHT);
    even.y -= WEAVE_DIP_M * fabsf(wave);
    return vec3_step(even, aside, creature->turn * WEAVE_M * wave);
}

static Vec3 left_behind(const Raft *raft, Vec3 position) {
    return raft_pose_undo(raft->state->frame, raft_pose_apply(raft->state->last_frame, position));
}

/* On the move it faces the way it goes. Otherwise it faces the raft, where its warning shows. */
static void turn(RaftCreature *creature, Vec3 step) {
    bool travelling = creature->mood == MOOD_PROWLING || creature->mood == MOOD_RECOVERING ||
                      creature->mood == MOOD_STRIKING;
    bool moving = travelling && level_length(step) > VEC3_TINY && creature->species != SPECIES_BOSS;
    Vec3 way = moving ? step : vec3_scale(creature->position, -1.0f);
    float off = wrap_angle(bearing_of(way) - creature->bearing);
    creature->bearing = wrap_angle(creature->bearing + approach(0.0f, off, TURN_PER_S * TICK_S));
}

static void advance(const Raft *raft, RaftCreature *creature) {
    const Behaviour *behaviour = behaviour_of(creature->species);
    if (behaviour->anchored) {
        creature->position = left_behind(raft, creature->position);
        creature->from = left_behind(raft, creature->from);
        creature->to = left_behind(raft, creature->to);
    }
    Vec3 wanted = path_point(creature, raft_mood_share(creature, raft->tick + 1.0));
    Vec3 step = vec3_sub(wanted, path_point(creature, raft_mood_share(creature, raft->tick)));
    if (behaviour->solid) {
        float stride_m = vec3_length(step) + CATCH_UP_MPS * TICK_S;
        Vec3 stride = vec3_limit(vec3_sub(wanted, creature->position), stride_m);
        wanted = clear_of_trunks(raft, vec3_add(creature->position, stride));
    }
    creature->position = wanted;
    if (creature->mood != MOOD_DYING && creature->mood != MOOD_STUNNED) {
        turn(creature, step);
    }
}

static void end_mood(const Raft *raft, RaftCreature *creature) {
    bool spent = creature->species < SPECIES_SCRIPTED_COUNT && creature->mood == MOOD_RECOVERING &&
                 creature->attacks >= ATTACKS_MAX;
    if (!creature_alive(creature)) {
        creature->exists = false;
    } else if (spent) {
        creature_leave(raft, creature);
    } else if (raft_under_way(raft)) {
        behaviour_of(creature->species)->next(raft, creature);
    }
}

void creatures_step(const Raft *raft) {
    for (int slot = 0; slot < RAFT_CREATURES; slot++) {
        RaftCreature *creature = &raft->things->creatures[slot];
        if (creature->exists && raft_mood_share(creature, raft->tick) == 1.0f) {
            end_mood(raft, creature);
        }
        if (creature->exists) {
            advance(raft, creature);
        }
    }
}

static void die(const Raft *raft, int slot, int seat) {
    RaftCreature *creature = &raft->things->creatures[slot];
    Species species = creature->species;
    bool pops = species == SPECIES_GOURD || species == SPECIES_WISP || species == SPECIES_FIREBALL;
    Vec3 to = creature->position;
    to.y = pops ? to.y : RAFT_WATER_Y_M - SINKING_M;
    creature->health = 0.0f;
    creature_begin(raft, creature,
                   (CreatureMove){MOOD_DYING, pops ? POPPING_S : DYING_S, to, PATH_RUSH, 0});
    history_remove(raft, slot);
    scoring_kill(raft, seat, species, creature->position);
}

void creature_hurt(const Raft *raft, int slot, Blow blow) {
    RaftCreature *creature = &raft->things->creatures[slot];
    const SpeciesTuning *tuning = &raft->tuning->species[creature->species];
    const float factors[] = {[BLOW_BULLET] = tuning->hide,
                             [BLOW_WEAK_POINT] = raft->tuning->weak_point_factor,
                             [BLOW_BLAST] = 1.0f};
    float share = tuning->health > 0.0f ? blow.damage * factors[blow.kind] / tuning->health : 1.0f;
    if (creature->species == SPECIES_BOSS) {
        share *= boss_exposure(raft, &blow);
    }
    creature->health -= share;
    const Behaviour *behaviour = behaviour_of(creature->species);
    if (creature->health <= 0.0f) {
        die(raft, slot, blow.seat);
    } else if (behaviour->flinch) {
        behaviour->flinch(raft, creature, &blow, share);
    }
}
