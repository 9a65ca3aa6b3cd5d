#include "shared/modes/raft/director.h"

#include "shared/modes/raft/boss.h"
#include "shared/modes/raft/fire.h"
#include "shared/modes/raft/itinerary.h"
#include "shared/modes/raft/scoring.h"

/* A lull is a rest: whatever is left of the fight before it goes away. */
static void enter_leg(const Raft *raft, int index) {
    raft->state->leg = index;
    for (int wave = 0; wave < LEG_WAVES_MAX; wave++) {
        /* The first of a wave comes at once. */
        raft->state->waves_owed[wave] = 1.0f;
    }
    fire_end_drills(raft);
    if (raft->world->script.legs[index].kind != LEG_ENCOUNTER) {
        creatures_dismiss(raft);
    }
}

static void set_clock(const Raft *raft, int32_t clock) {
    raft->things->voyage.clock = clock;
    raft->state->frame = raft_world_pose(raft->world, clock);
}

void director_seek(const Raft *raft, int32_t clock) {
    set_clock(raft, clock);
    raft->things->voyage.cuts++;
    raft->state->last_frame = raft->state->frame;
    enter_leg(raft, script_leg_at(&raft->world->script, clock));
}

void director_start(const Raft *raft) {
    director_seek(raft, itinerary_clock(&raft->world->script, raft->rules, 0, 0));
}

static void advance_clock(const Raft *raft) {
    const Script *script = &raft->world->script;
    int32_t next = (int32_t)raft->things->voyage.clock + 1;
    int32_t clock = itinerary_clock(script, raft->rules, next, (int32_t)raft->tick + 1 - GO_TICK);
    if (clock != next) {
        director_seek(raft, clock);
        return;
    }
    set_clock(raft, clock);
    int leg = script_leg_at(script, clock);
    if (leg != raft->state->leg) {
        enter_leg(raft, leg);
    }
}

static int32_t leg_clock(const Raft *raft) {
    return (int32_t)raft->things->voyage.clock -
           script_leg_start(&raft->world->script, raft->state->leg);
}

/* The rate is worked out every tick, so it follows the party as players come and go. */
static void send_wave(const Raft *raft, const ScriptWave *wave, float *owed) {
    if (*owed >= 1.0f) {
        float spread_deg = raft_between(raft, -wave->spread_deg, wave->spread_deg);
        float bearing = (wave->bearing_deg + spread_deg) * RADIANS_PER_DEGREE;
        creatures_spawn(raft, (Species)wave->species, bearing);
        *owed -= 1.0f;
    }
    float count = (float)wave->count * raft_pressure(raft, raft->tuning->pressure_per_player);
    *owed += count / (float)script_ticks(wave->for_s);
}

static void play_leg(const Raft *raft) {
    const ScriptLeg *leg = &raft->world->script.legs[raft->state->leg];
    int32_t clock = leg_clock(raft);
    for (int i = 0; i < leg->wave_count; i++) {
        const ScriptWave *wave = &leg->waves[i];
        if (script_within(wave->at_s, wave->for_s, clock)) {
            send_wave(raft, wave, &raft->state->waves_owed[i]);
        }
    }
    if (leg->drill_fire_at_s > 0.0f && clock == script_ticks(leg->drill_fire_at_s)) {
        fire_light_drill(raft);
    }
}

static void end_voyage(const Raft *raft, VoyageFate fate) {
    raft->things->voyage.fate = fate;
    raft->things->voyage.ending_tick = raft->tick;
    creatures_dismiss(raft);
    boss_end(raft);
    scoring_ending(raft);
}

void director_step(const Raft *raft) {
    raft->state->last_frame = raft->state->frame;
    if (raft->tick < GO_TICK || !raft_under_way(raft)) {
        return;
    }
    play_leg(raft);
    advance_clock(raft);
    bool at_boss = raft->world->script.legs[raft->state->leg].kind == LEG_BOSS;
    VoyageFate fate = at_boss ? boss_step(raft) : VOYAGE_UNDER_WAY;
    if (fate != VOYAGE_UNDER_WAY) {
        end_voyage(raft, fate);
    }
}

SwarmCall director_swarm(const Raft *raft) {
    const ScriptLeg *leg = &raft->world->script.legs[raft->state->leg];
    SwarmCall call = {0};
    if (raft->tick < GO_TICK || !raft_under_way(raft)) {
        return call;
    }
    if (raft->things->voyage.boss_phase == BOSS_RAGING) {
        call.bats = raft->tuning->boss_fight.bats;
    }
    for (int i = 0; i < leg->swarm_count; i++) {
        const ScriptSwarm *swarm = &leg->swarms[i];
        if (script_within(swarm->at_s, swarm->for_s, leg_clock(raft))) {
            call = (SwarmCall){max_int(swarm->bats, call.bats),
                               swarm->bearing_deg * RADIANS_PER_DEGREE};
        }
    }
    return call;
}

bool director_over(const Raft *raft) {
    uint32_t ending_ticks = (uint32_t)script_ticks(raft->world->script.ending_s);
    return !raft_under_way(raft) && raft->tick >= raft->things->voyage.ending_tick + ending_ticks;
}
