#include "shared/modes/raft/boss.h"

#include "shared/modes/raft/fire.h"

enum {
    OPEN_EYES = OPEN_LEFT_EYE | OPEN_RIGHT_EYE,
    THROAT = 2, /* among its weak points */
    FIGHTING_PHASES = BOSS_PHASE_COUNT - 1,
    BREATH_FIRES = 2,
};

static const float GAP_M = 15.0f;
static const float RAGING_GAP_M = 11.0f;
static const float DEVOURING_GAP_M = 4.0f;
/* It keeps within the arcs of all three mounts. */
static const float BEARING_MAX = 35.0f * RADIANS_PER_DEGREE;
static const float DEPTH_M = 10.0f;
static const float RISING_S = 6.0f;
static const float PROWLING_S = 3.5f;
static const float SPITTING_S = 0.5f;
static const float BREATHING_S = 1.5f;
static const float RECOVERING_S = 1.5f;
static const float ROARING_S = 2.5f;
static const float EXPOSED_S = 6.0f;
static const float CHOKING_S = 2.5f;
static const float INHALING_WINDUPS = 2.0f;
static const float TOGETHER_S = 1.0f;

static RaftCreature *boss_of(const Raft *raft) {
    return &raft->things->creatures[BOSS_SLOT];
}

void boss_harm_hull(const Raft *raft, float harm) {
    RaftVoyage *voyage = &raft->things->voyage;
    if (voyage->boss_phase != BOSS_ABSENT) {
        voyage->hull = max_float(voyage->hull - harm, 0.0f);
    }
}

void boss_enter(const Raft *raft, RaftCreature *boss, float bearing) {
    creature_rise(raft, boss, creature_water(raft, bearing, GAP_M), DEPTH_M, RISING_S);
    raft->things->voyage.boss_phase = BOSS_GLARING;
    for (int section = 0; section < DECK_SECTIONS; section++) {
        if (raft_section_ruined(&raft->things->sections[section])) {
            boss_harm_hull(raft, raft->tuning->boss_fight.ruin_harm);
        }
    }
}

/* One more than there are players, evenly round the raft. */
static void grapple(const Raft *raft) {
    int count = max_int(raft->things->voyage.party, 1) + 1;
    float first = raft_between(raft, -PI, PI);
    for (int i = 0; i < count; i++) {
        creatures_spawn(raft, SPECIES_TENTACLE, first + TAU * (float)i / (float)count);
    }
    raft->state->grappling = true;
}

static int32_t eyes(const Raft *raft) {
    return raft->things->voyage.boss_phase == BOSS_GRAPPLING ? 0 : OPEN_EYES;
}

static void prowl(const Raft *raft, RaftCreature *boss) {
    BossPhase phase = raft->things->voyage.boss_phase;
    if (phase == BOSS_GRAPPLING && !raft->state->grappling) {
        grapple(raft);
    }
    float bearing = raft_between(raft, -BEARING_MAX, BEARING_MAX);
    Vec3 to = creature_water(raft, bearing, phase == BOSS_RAGING ? RAGING_GAP_M : GAP_M);
    creature_begin(raft, boss,
                   (CreatureMove){MOOD_PROWLING, PROWLING_S, to, PATH_EASED, eyes(raft)});
}

static void breathe(const Raft *raft, RaftCreature *boss) {
    creature_land_blow(raft, boss);
    boss_harm_hull(raft, raft->tuning->species[SPECIES_BOSS].harm);
    fire_ignite(raft, boss->victim);
    for (int i = 1; i < BREATH_FIRES; i++) {
        fire_ignite(raft, fire_pick_section(raft));
    }
}

static void spit_volley(const Raft *raft, RaftCreature *boss) {
    const RaftVoyage *voyage = &raft->things->voyage;
    Vec3 mouth = species_anatomy(SPECIES_BOSS)->weak[THROAT].centre;
    int count = max_int(voyage->party, 1) + (voyage->boss_phase == BOSS_GLARING);
    for (int i = 0; i < count; i++) {
        creature_spit(raft, boss, mouth, i == 0 ? boss->victim : fire_pick_section(raft));
    }
}

void boss_next(const Raft *raft, RaftCreature *boss) {
    bool raging = raft->things->voyage.boss_phase == BOSS_RAGING;
    float windup_s = raft->tuning->species[SPECIES_BOSS].windup_s;
    raft->things->voyage.stagger = 0.0f;
    switch (boss->mood) {
    case MOOD_PROWLING:
        creature_mark_section(raft, boss, fire_pick_section(raft));
        creature_stay(raft, boss, MOOD_WINDING, raging ? windup_s * INHALING_WINDUPS : windup_s,
                      raging ? OPEN_THROAT : eyes(raft));
        break;
    case MOOD_WINDING:
        creature_stay(raft, boss, MOOD_STRIKING, raging ? BREATHING_S : SPITTING_S, 0);
        break;
    case MOOD_STRIKING:
        (raging ? breathe : spit_volley)(raft, boss);
        creature_stay(raft, boss, MOOD_RECOVERING, RECOVERING_S, eyes(raft));
        break;
    default:
        prowl(raft, boss);
    }
}

float boss_exposure(const Raft *raft, const Blow *blow) {
    const BossTuning *tuning = &raft->tuning->boss_fight;
    float exposure = 1.0f;
    if (blow->kind != BLOW_BULLET) {
        raft->things->players[blow->seat].on_boss_until = raft_tick_in(raft, TOGETHER_S);
        for (int seat = 0; seat < RAFT_SEATS; seat++) {
            if (seat != blow->seat && raft->tick < raft->things->players[seat].on_boss_until) {
                exposure += tuning->teamwork_bonus;
            }
        }
    }
    return exposure / raft_pressure(raft, tuning->health_per_player);
}

void boss_flinch(const Raft *raft, RaftCreature *boss, const Blow *blow, float share) {
    RaftVoyage *voyage = &raft->things->voyage;
    float phase_ends = (float)(FIGHTING_PHASES - (int)voyage->boss_phase) / FIGHTING_PHASES;
    if (boss->health <= phase_ends) {
        voyage->boss_phase++;
        voyage->stagger = 0.0f;
        raft->state->grappling = false;
        creature_stay(raft, boss, MOOD_RECOVERING, ROARING_S, 0);
    } else if (boss->mood == MOOD_WINDING && boss->open == OPEN_THROAT &&
               blow->kind != BLOW_BULLET) {
        voyage->stagger += share / raft->tuning->boss_fight.stagger_share;
        if (voyage->stagger >= 1.0f) {
            voyage->stagger = 1.0f;
            creature_stay(raft, boss, MOOD_STUNNED, CHOKING_S, OPEN_EYES);
        }
    }
}

VoyageFate boss_step(const Raft *raft) {
    const RaftVoyage *voyage = &raft->things->voyage;
    RaftCreature *boss = boss_of(raft);
    if (voyage->boss_phase == BOSS_ABSENT) {
        creatures_spawn(raft, SPECIES_BOSS, 0.0f);
    }
    if (!creature_alive(boss)) {
        return VOYAGE_WON;
    }
    if (raft->state->grappling && creatures_count(raft, SPECIES_TENTACLE) == 0) {
        raft->state->grappling = false;
        creature_stay(raft, boss, MOOD_STUNNED, EXPOSED_S, OPEN_EYES | OPEN_THROAT);
    }
    const Script *script = &raft->world->script;
    bool too_late = voyage->clock >= script_leg_start(script, script->leg_count);
    return too_late || voyage->hull == 0.0f ? VOYAGE_LOST : VOYAGE_UNDER_WAY;
}

void boss_end(const Raft *raft) {
    RaftVoyage *voyage = &raft->things->voyage;
    RaftCreature *boss = boss_of(raft);
    float ending_s = raft->world->script.ending_s;
    voyage->stagger = 0.0f;
    if (voyage->fate == VOYAGE_WON) {
        Vec3 to = vec3_step(boss->position, VEC3_UP, -DEPTH_M);
        creature_begin(raft, boss, (CreatureMove){MOOD_DYING, ending_s, to, PATH_RUSH, 0});
    } else {
        Vec3 to = creature_water(raft, bearing_of(boss->position), DEVOURING_GAP_M);
        creature_begin(raft, boss, (CreatureMove){MOOD_STRIKING, ending_s, to, PATH_EASED, 0});
        voyage->hull = 0.0f;
    }
}
