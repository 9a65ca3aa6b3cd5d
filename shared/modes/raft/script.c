#include "shared/modes/raft/script.h"

#include "shared/modes/mode.h"

enum { LEG_SECONDS_MAX = 600, WAVE_COUNT_MAX = 200 };

/* A sharper bend would fold the river's inner bank, and turn the stomach in a headset. */
static const float BEND_MAX_DEG_PER_M = 1.0f;

static const char *const kind_names[LEG_KIND_COUNT] = {"briefing", "lull", "encounter", "boss"};
static const char *const scenery_names[SCENERY_COUNT] = {"landing", "reeds", "mangroves",
                                                         "cypress", "ruins", "lake"};
static const char *const mark_names[] = {"nothing", "guns", "mounts", "launcher", "extinguishers"};

static const SchemaRow hint_rows[] = {
    SCHEMA_FLOAT(ScriptHint, at_s, 0, LEG_SECONDS_MAX),
    SCHEMA_FLOAT(ScriptHint, for_s, 1, LEG_SECONDS_MAX),
    SCHEMA_TEXT(ScriptHint, text),
    SCHEMA_CHOICE(ScriptHint, mark, mark_names, .optional = true),
};
static const Schema hint_schema = SCHEMA_OF(hint_rows);

static const SchemaRow wave_rows[] = {
    SCHEMA_FLOAT(ScriptWave, at_s, 0, LEG_SECONDS_MAX),
    SCHEMA_FLOAT(ScriptWave, for_s, 1, LEG_SECONDS_MAX),
    SCHEMA_ROW(ScriptWave, species, SCHEMA_TYPE_CHOICE, .choices = species_names,
               .max = SPECIES_SCRIPTED_COUNT - 1),
    SCHEMA_INT(ScriptWave, count, 1, WAVE_COUNT_MAX),
    SCHEMA_FLOAT(ScriptWave, bearing_deg, -180, 180, .optional = true),
    SCHEMA_FLOAT(ScriptWave, spread_deg, 0, 180, .optional = true),
};
static const Schema wave_schema = SCHEMA_OF(wave_rows);

static const SchemaRow swarm_rows[] = {
    SCHEMA_FLOAT(ScriptSwarm, at_s, 0, LEG_SECONDS_MAX),
    SCHEMA_FLOAT(ScriptSwarm, for_s, 1, LEG_SECONDS_MAX),
    SCHEMA_INT(ScriptSwarm, bats, 1, SWARM_BATS_MAX),
    SCHEMA_FLOAT(ScriptSwarm, bearing_deg, -180, 180, .optional = true),
};
static const Schema swarm_schema = SCHEMA_OF(swarm_rows);

static const SchemaRow leg_rows[] = {
    SCHEMA_TEXT(ScriptLeg, title),
    SCHEMA_CHOICE(ScriptLeg, kind, kind_names),
    SCHEMA_INT(ScriptLeg, priority, 0, LEG_PRIORITY_MAX, .optional = true),
    SCHEMA_CHOICE(ScriptLeg, scenery, scenery_names),
    SCHEMA_FLOAT(ScriptLeg, duration_s, 1, LEG_SECONDS_MAX),
    SCHEMA_FLOAT(ScriptLeg, speed_mps, 0, 3),
    SCHEMA_FLOAT(ScriptLeg, heading_deg, -50, 50, .optional = true),
    SCHEMA_FLOAT(ScriptLeg, width_m, 16, 100),
    SCHEMA_FLOAT(ScriptLeg, drill_fire_at_s, 0, LEG_SECONDS_MAX, .optional = true),
    SCHEMA_LIST(ScriptLeg, hints, hint_count, 0, &hint_schema, .optional = true),
    SCHEMA_LIST(ScriptLeg, waves, wave_count, 0, &wave_schema, .optional = true),
    SCHEMA_LIST(ScriptLeg, swarms, swarm_count, 0, &swarm_schema, .optional = true),
};
static const Schema leg_schema = SCHEMA_OF(leg_rows);

static const SchemaRow script_rows[] = {
    SCHEMA_TEXT(Script, title),
    SCHEMA_INT(Script, seed, 0, 1000000, .optional = true),
    SCHEMA_FLOAT(Script, ending_s, 1, 30),
    SCHEMA_LIST(Script, legs, leg_count, 1, &leg_schema),
};
const Schema script_schema = SCHEMA_OF(script_rows);

int32_t script_ticks(float seconds) {
    return round_within(seconds * TICK_HZ, 0, GAME_TICKS_MAX);
}

int32_t script_leg_start(const Script *script, int leg) {
    int32_t clock = 0;
    for (int before = 0; before < leg; before++) {
        clock += script_ticks(script->legs[before].duration_s);
    }
    return clock;
}

int script_leg_at(const Script *script, double clock) {
    int leg = 0;
    int32_t end = script_ticks(script->legs[0].duration_s);
    while (leg + 1 < script->leg_count && clock >= end) {
        leg++;
        end += script_ticks(script->legs[leg].duration_s);
    }
    return leg;
}

bool script_within(float at_s, float for_s, double leg_clock) {
    return leg_clock >= script_ticks(at_s) && leg_clock < script_ticks(at_s + for_s);
}

const ScriptHint *script_hint_at(const Script *script, double clock) {
    int index = script_leg_at(script, clock);
    const ScriptLeg *leg = &script->legs[index];
    double leg_clock = clock - script_leg_start(script, index);
    for (int i = 0; i < leg->hint_count; i++) {
        if (script_within(leg->hints[i].at_s, leg->hints[i].for_s, leg_clock)) {
            return &leg->hints[i];
        }
    }
    return NULL;
}

int script_peak_bats(const Script *script) {
    int peak = 0;
    for (int leg = 0; leg < script->leg_count; leg++) {
        for (int i = 0; i < script->legs[leg].swarm_count; i++) {
            peak = max_int(peak, script->legs[leg].swarms[i].bats);
        }
    }
    return peak;
}

/* --- Checks. Each leaves in the fault the place that it was looking at. --- */

/* `free_from_s` is when the item before ends, or 0 if they may overlap. */
static bool check_span(const ScriptLeg *leg, const char *what, float at_s, float for_s,
                       float free_from_s, Error *error) {
    if (script_ticks(at_s + for_s) > script_ticks(leg->duration_s)) {
        return error_set(error, "this %s ends at %g s, but \"%s\" lasts only %g s", what,
                         at_s + for_s, leg->title, leg->duration_s);
    }
    if (script_ticks(at_s) < script_ticks(free_from_s)) {
        return error_set(error, "this %s starts at %g s, but the one before lasts until %g s", what,
                         at_s, free_from_s);
    }
    return true;
}

static bool check_hints(const ScriptLeg *leg, ScriptFault *fault, Error *error) {
    float free_from_s = 0.0f;
    fault->key = "hints";
    for (fault->item = 0; fault->item < leg->hint_count; fault->item++) {
        const ScriptHint *hint = &leg->hints[fault->item];
        if (!check_span(leg, "hint", hint->at_s, hint->for_s, free_from_s, error)) {
            return false;
        }
        free_from_s = hint->at_s + hint->for_s;
    }
    return true;
}

static bool check_waves(const ScriptLeg *leg, ScriptFault *fault, Error *error) {
    bool peaceful = leg->kind == LEG_BRIEFING || leg->kind == LEG_LULL;
    fault->key = "waves";
    for (fault->item = 0; fault->item < leg->wave_count; fault->item++) {
        const ScriptWave *wave = &leg->waves[fault->item];
        if (!check_span(leg, "wave", wave->at_s, wave->for_s, 0.0f, error)) {
            return false;
        }
        if (peaceful && wave->species != SPECIES_GOURD) {
            return error_set(error, "a %s may have gourds, but no %s: make it an encounter",
                             kind_names[leg->kind], species_names[wave->species]);
        }
    }
    return true;
}

static bool check_swarms(const ScriptLeg *leg, ScriptFault *fault, Error *error) {
    float free_from_s = 0.0f;
    fault->key = "swarms";
    for (fault->item = 0; fault->item < leg->swarm_count; fault->item++) {
        const ScriptSwarm *swarm = &leg->swarms[fault->item];
        if (!check_span(leg, "swarm", swarm->at_s, swarm->for_s, free_from_s, error)) {
            return false;
        }
        free_from_s = swarm->at_s + swarm->for_s;
    }
    return true;
}

static bool fail_at(ScriptFault *fault, const char *key) {
    fault->key = key;
    fault->item = -1;
    return false;
}

static bool check_leg(const Script *script, ScriptFault *fault, Error *error) {
    const ScriptLeg *leg = &script->legs[fault->leg];
    float before_deg = fault->leg > 0 ? leg[-1].heading_deg : 0.0f;
    float bend_deg = fabsf(leg->heading_deg - before_deg);
    float length_m = leg->speed_mps * leg->duration_s;
    if ((leg->kind == LEG_BOSS) != (fault->leg == script->leg_count - 1)) {
        error_set(error, "the last leg, and no other, must be of kind \"boss\"");
        return fail_at(fault, "kind");
    }
    if (leg->priority > 0 && (leg->kind == LEG_LULL || leg->kind == LEG_BOSS)) {
        error_set(error, "only a briefing or an encounter has a priority: a lull is kept with what "
                         "follows it, and the boss always");
        return fail_at(fault, "priority");
    }
    if (bend_deg > length_m * BEND_MAX_DEG_PER_M) {
        error_set(error,
                  "the river bends from %g to %g degrees in %g m, but may bend only %g a metre",
                  before_deg, leg->heading_deg, length_m, BEND_MAX_DEG_PER_M);
        return fail_at(fault, "heading_deg");
    }
    if (leg->drill_fire_at_s >= leg->duration_s) {
        error_set(error, "the drill fire is lit at %g s, but \"%s\" lasts only %g s",
                  leg->drill_fire_at_s, leg->title, leg->duration_s);
        return fail_at(fault, "drill_fire_at_s");
    }
    if (script_leg_start(script, fault->leg + 1) > SCRIPT_SECONDS_MAX * TICK_HZ) {
        error_set(error, "with this leg the voyage lasts over %d s", SCRIPT_SECONDS_MAX);
        return fail_at(fault, "duration_s");
    }
    return check_hints(leg, fault, error) && check_waves(leg, fault, error) &&
           check_swarms(leg, fault, error);
}

bool script_check(const Script *script, ScriptFault *fault, Error *error) {
    for (fault->leg = 0; fault->leg < script->leg_count; fault->leg++) {
        if (!check_leg(script, fault, error)) {
            return false;
        }
    }
    return true;
}
