#include "shared/modes/tube/tuning.h"

static const SchemaRow motion_rows[] = {
    SCHEMA_FLOAT(TubeMotionTuning, uphill_mps2, 0, 10),
    SCHEMA_FLOAT(TubeMotionTuning, downhill_mps2, 10, 40),
    SCHEMA_FLOAT(TubeMotionTuning, first_drag_per_m, 0.001, 0.1),
    SCHEMA_FLOAT(TubeMotionTuning, last_drag_per_m, 0.001, 0.1),
    SCHEMA_FLOAT(TubeMotionTuning, slowest_mps, 2, 20),
    SCHEMA_FLOAT(TubeMotionTuning, fastest_mps, 20, TUBE_SPEED_LIMIT_MPS),
    SCHEMA_FLOAT(TubeMotionTuning, steer_mps2, 5, 100),
    SCHEMA_FLOAT(TubeMotionTuning, side_drag_per_s, 1, 15),
    SCHEMA_FLOAT(TubeMotionTuning, swing, 0, 1),
};
static const Schema motion_schema = SCHEMA_OF(motion_rows);

static const SchemaRow knock_rows[] = {
    SCHEMA_FLOAT(TubeKnockTuning, bounce, 0, 1),
    SCHEMA_FLOAT(TubeKnockTuning, wall_loss_per_mps, 0, 1),
    SCHEMA_FLOAT(TubeKnockTuning, hazard_loss, 0, 0.8),
    SCHEMA_FLOAT(TubeKnockTuning, hazard_kick_mps, 0, 20),
    SCHEMA_FLOAT(TubeKnockTuning, spin_per_mps, 0, 4),
    SCHEMA_FLOAT(TubeKnockTuning, spin_drag_per_s, 0.1, 10),
};
static const Schema knock_schema = SCHEMA_OF(knock_rows);

static const SchemaRow air_rows[] = {
    SCHEMA_FLOAT(TubeAirTuning, puncture, 0, 1),
    SCHEMA_FLOAT(TubeAirTuning, leak_per_s, 0, 1),
    SCHEMA_FLOAT(TubeAirTuning, pump_per_s, 0.1, 10),
    SCHEMA_FLOAT(TubeAirTuning, soft_drag, 0, 2),
};
static const Schema air_schema = SCHEMA_OF(air_rows);

static const SchemaRow water_rows[] = {
    SCHEMA_FLOAT(TubeWaterTuning, wave_scale, 0, 2),
    SCHEMA_FLOAT(TubeWaterTuning, gravity_mps2, 5, 30),
    SCHEMA_FLOAT(TubeWaterTuning, spring_per_s2, 40, 400),
    SCHEMA_FLOAT(TubeWaterTuning, damping_per_s, 1, 30),
};
static const Schema water_schema = SCHEMA_OF(water_rows);

static const SchemaRow bot_rows[] = {
    SCHEMA_FLOAT(TubeBotTuning, lapse_chance, 0, 1),
    SCHEMA_FLOAT(TubeBotTuning, aim_error_m, 0, 5),
};
static const Schema bot_schema = SCHEMA_OF(bot_rows);

static const SchemaRow tuning_rows[] = {
    SCHEMA_GROUP(TubeTuning, motion, &motion_schema),
    SCHEMA_GROUP(TubeTuning, knocks, &knock_schema),
    SCHEMA_GROUP(TubeTuning, air, &air_schema),
    SCHEMA_GROUP(TubeTuning, water, &water_schema),
    SCHEMA_GROUP(TubeTuning, bots, &bot_schema),
};
const Schema tube_tuning_schema = SCHEMA_OF(tuning_rows);
