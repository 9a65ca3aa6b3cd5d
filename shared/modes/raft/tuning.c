#include "shared/modes/raft/tuning.h"

static const float FLIGHT_HEIGHT_MIN_M = 2.0f;

static const SchemaRow deck_rows[] = {
    SCHEMA_FLOAT(Deck, width_m, DECK_SIDE_MIN_M, DECK_SIDE_MAX_M),
    SCHEMA_FLOAT(Deck, length_m, DECK_SIDE_MIN_M, DECK_SIDE_MAX_M),
};
static const Schema deck_schema = SCHEMA_OF(deck_rows);

static const SchemaRow gun_rows[] = {
    SCHEMA_FLOAT(GunTuning, interval_s, 0.05, 5),       SCHEMA_FLOAT(GunTuning, damage, 0, 1000),
    SCHEMA_INT(GunTuning, pellets, 1, GUN_PELLETS_MAX), SCHEMA_FLOAT(GunTuning, spread_deg, 0, 20),
    SCHEMA_FLOAT(GunTuning, range_m, 5, 100),
};
static const Schema gun_schema = SCHEMA_OF(gun_rows);

static const SchemaRow launcher_rows[] = {
    SCHEMA_FLOAT(LauncherTuning, interval_s, 0.5, 5),
    SCHEMA_FLOAT(LauncherTuning, damage, 0, 10000),
    SCHEMA_FLOAT(LauncherTuning, speed_mps, 10, 35),
    SCHEMA_FLOAT(LauncherTuning, splash_m, 0.5, 10),
};
static const Schema launcher_schema = SCHEMA_OF(launcher_rows);

static const SchemaRow extinguisher_rows[] = {
    SCHEMA_FLOAT(ExtinguisherTuning, range_m, 1, 10),
    SCHEMA_FLOAT(ExtinguisherTuning, cone_deg, 5, 60),
    SCHEMA_FLOAT(ExtinguisherTuning, douse_s, 0.1, 30),
};
static const Schema extinguisher_schema = SCHEMA_OF(extinguisher_rows);

static const SchemaRow assist_rows[] = {
    SCHEMA_FLOAT(AssistTuning, strength, 0, 1),
    SCHEMA_FLOAT(AssistTuning, angle_max_deg, 0.1, 20),
    SCHEMA_FLOAT(AssistTuning, slew_dps, 1, 360),
};
static const Schema assist_schema = SCHEMA_OF(assist_rows);

/* Each species has only the keys that mean something to it. */
#define TARGET_ROWS                                                                                \
    SCHEMA_FLOAT(SpeciesTuning, assist_m, 0.01, 10), SCHEMA_INT(SpeciesTuning, points, 0, 10000)
#define HEALTH_ROW SCHEMA_FLOAT(SpeciesTuning, health, 1, 1000000)
#define HIDE_ROW SCHEMA_FLOAT(SpeciesTuning, hide, 0, 1)
#define SPEED_ROW SCHEMA_FLOAT(SpeciesTuning, speed_mps, 0.5, 20)
#define WINDUP_ROW SCHEMA_FLOAT(SpeciesTuning, windup_s, 0.5, 15)
#define HARM_ROW SCHEMA_FLOAT(SpeciesTuning, harm, 0, 1)

static const SchemaRow frail_rows[] = {TARGET_ROWS};
static const SchemaRow missile_rows[] = {TARGET_ROWS, SPEED_ROW};
static const SchemaRow pest_rows[] = {TARGET_ROWS, HEALTH_ROW, HIDE_ROW, SPEED_ROW, WINDUP_ROW};
static const SchemaRow brute_rows[] = {TARGET_ROWS, HEALTH_ROW, HIDE_ROW,
                                       SPEED_ROW,   WINDUP_ROW, HARM_ROW};
static const SchemaRow giant_rows[] = {TARGET_ROWS, HEALTH_ROW, HIDE_ROW, WINDUP_ROW, HARM_ROW};
static const Schema frail_schema = SCHEMA_OF(frail_rows);
static const Schema missile_schema = SCHEMA_OF(missile_rows);
static const Schema pest_schema = SCHEMA_OF(pest_rows);
static const Schema brute_schema = SCHEMA_OF(brute_rows);
static const Schema giant_schema = SCHEMA_OF(giant_rows);

static const SchemaRow fire_rows[] = {
    SCHEMA_FLOAT(FireTuning, grow_s, 1, 600),
    SCHEMA_FLOAT(FireTuning, ruin_s, 1, 600),
    SCHEMA_FLOAT(FireTuning, spread_s, 1, 600),
};
static const Schema fire_schema = SCHEMA_OF(fire_rows);

static const SchemaRow boss_rows[] = {
    SCHEMA_FLOAT(BossTuning, health_per_player, 0, 2),
    SCHEMA_FLOAT(BossTuning, stagger_share, 0.001, 1),
    SCHEMA_FLOAT(BossTuning, teamwork_bonus, 0, 2),
    SCHEMA_FLOAT(BossTuning, ruin_harm, 0, 0.08),
    SCHEMA_FLOAT(BossTuning, fire_harm_per_s, 0, 1),
    SCHEMA_INT(BossTuning, bats, 0, BOSS_BATS_MAX),
};
static const Schema boss_schema = SCHEMA_OF(boss_rows);

static const SchemaRow score_rows[] = {
    SCHEMA_INT(ScoreTuning, fire, 0, 10000),       SCHEMA_INT(ScoreTuning, section, 0, 100000),
    SCHEMA_INT(ScoreTuning, victory, 0, 1000000),  SCHEMA_INT(ScoreTuning, second_left, 0, 10000),
    SCHEMA_INT(ScoreTuning, streak_kills, 1, 100), SCHEMA_FLOAT(ScoreTuning, streak_s, 0, 60),
};
static const Schema score_schema = SCHEMA_OF(score_rows);

#define SPECIES_ROW(name, which, schema)                                                           \
    {                                                                                              \
        .key = (name), .type = SCHEMA_TYPE_GROUP, .offset = offsetof(RaftTuning, species[which]),  \
        .inner = (schema)                                                                          \
    }

static const SchemaRow tuning_rows[] = {
    SCHEMA_GROUP(RaftTuning, deck, &deck_schema),
    SCHEMA_FLOAT(RaftTuning, pressure_per_player, 0, 2),
    SCHEMA_FLOAT(RaftTuning, weak_point_factor, 1, 10),
    SCHEMA_GROUP(RaftTuning, machine_gun, &gun_schema),
    SCHEMA_GROUP(RaftTuning, shotgun, &gun_schema),
    SCHEMA_GROUP(RaftTuning, rifle, &gun_schema),
    SCHEMA_GROUP(RaftTuning, launcher, &launcher_schema),
    SCHEMA_GROUP(RaftTuning, extinguisher, &extinguisher_schema),
    SCHEMA_GROUP(RaftTuning, assist, &assist_schema),
    SPECIES_ROW("gourd", SPECIES_GOURD, &frail_schema),
    SPECIES_ROW("gator", SPECIES_GATOR, &brute_schema),
    SPECIES_ROW("wisp", SPECIES_WISP, &pest_schema),
    SPECIES_ROW("toad", SPECIES_TOAD, &pest_schema),
    SPECIES_ROW("heron", SPECIES_HERON, &pest_schema),
    SPECIES_ROW("shellback", SPECIES_SHELLBACK, &brute_schema),
    SPECIES_ROW("fireball", SPECIES_FIREBALL, &missile_schema),
    SPECIES_ROW("tentacle", SPECIES_TENTACLE, &giant_schema),
    SPECIES_ROW("boss", SPECIES_BOSS, &giant_schema),
    SPECIES_ROW("bat", SPECIES_BAT, &frail_schema),
    SCHEMA_GROUP(RaftTuning, flock, &flock_rules_schema),
    SCHEMA_GROUP(RaftTuning, fire, &fire_schema),
    SCHEMA_GROUP(RaftTuning, boss_fight, &boss_schema),
    SCHEMA_GROUP(RaftTuning, score, &score_schema),
};
const Schema raft_tuning_schema = SCHEMA_OF(tuning_rows);

bool raft_tuning_check(const RaftTuning *tuning, Error *error) {
    const FlockRules *flock = &tuning->flock;
    if (flock->speed_min_mps > flock->speed_max_mps) {
        return error_set(error, "the flock's speed_min_mps is above its speed_max_mps");
    }
    if (flock->space_m > flock->sight_m) {
        return error_set(error, "the flock's space_m is above its sight_m");
    }
    if (flock->ceiling_m - flock->floor_m < FLIGHT_HEIGHT_MIN_M) {
        return error_set(error, "the flock's ceiling_m must be at least %g m above its floor_m",
                         FLIGHT_HEIGHT_MIN_M);
    }
    return true;
}

const GunTuning *raft_gun_tuning(const RaftTuning *tuning, Weapon weapon) {
    switch (weapon) {
    case WEAPON_MACHINE_GUN:
        return &tuning->machine_gun;
    case WEAPON_SHOTGUN:
        return &tuning->shotgun;
    case WEAPON_RIFLE:
        return &tuning->rifle;
    default:
        return NULL;
    }
}
