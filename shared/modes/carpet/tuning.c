#include "shared/modes/carpet/tuning.h"

static const SchemaRow flight_rows[] = {
    SCHEMA_FLOAT(FlightTuning, half_width_m, 2, 100),
    SCHEMA_FLOAT(FlightTuning, floor_m, 0, 3),
    SCHEMA_FLOAT(FlightTuning, ceiling_m, 4, 40),
    SCHEMA_FLOAT(FlightTuning, body_width_m, 0.2, 4),
    SCHEMA_FLOAT(FlightTuning, body_height_m, 0.2, 4),
    SCHEMA_FLOAT(FlightTuning, cruise_mps, 10, 100),
    SCHEMA_FLOAT(FlightTuning, pickup_per_s, 0.1, 10),
    SCHEMA_FLOAT(FlightTuning, ease_off_per_s, 0.1, 10),
    SCHEMA_FLOAT(FlightTuning, low_gain_mps, 0, 30),
    SCHEMA_FLOAT(FlightTuning, across_mps, 2, 60),
    SCHEMA_FLOAT(FlightTuning, climb_mps, 2, 60),
    SCHEMA_FLOAT(FlightTuning, response_per_s, 1, 30),
    SCHEMA_FLOAT(FlightTuning, boost_gain_mps, 0, 60),
    SCHEMA_FLOAT(FlightTuning, boost_s, 0, 10),
};
static const Schema flight_schema = SCHEMA_OF(flight_rows);

static const SchemaRow knocks_rows[] = {
    SCHEMA_FLOAT(KnockTuning, deadly_cover, 0.05, 1),
    SCHEMA_FLOAT(KnockTuning, bounce_mps, 0, 40),
    SCHEMA_FLOAT(KnockTuning, speed_kept, 0.1, 1),
    SCHEMA_FLOAT(KnockTuning, stagger_s, 0, 2),
    SCHEMA_FLOAT(KnockTuning, crash_s, 0.5, 5),
    SCHEMA_FLOAT(KnockTuning, respawn_back_s, 0.5, 5),
    SCHEMA_FLOAT(KnockTuning, respawn_speed_mps, 5, 100),
};
static const Schema knocks_schema = SCHEMA_OF(knocks_rows);

static const SchemaRow slipstream_rows[] = {
    SCHEMA_FLOAT(SlipstreamTuning, radius_m, 0.5, 10),
    SCHEMA_FLOAT(SlipstreamTuning, life_s, 0.2, 5),
    SCHEMA_FLOAT(SlipstreamTuning, gain_mps, 0, 40),
};
static const Schema slipstream_schema = SCHEMA_OF(slipstream_rows);

static const SchemaRow race_rows[] = {
    SCHEMA_FLOAT(DuelTuning, wait_s, 1, 600),
    SCHEMA_FLOAT(DuelTuning, idle_after_s, 5, 600),
    SCHEMA_FLOAT(DuelTuning, slowest_pace_mps, 1, 50),
    SCHEMA_FLOAT(DuelTuning, wind_down_s, 0, 20),
};
static const Schema race_schema = SCHEMA_OF(race_rows);

static const SchemaRow rows[] = {
    SCHEMA_GROUP(CarpetTuning, flight, &flight_schema),
    SCHEMA_GROUP(CarpetTuning, knocks, &knocks_schema),
    SCHEMA_GROUP(CarpetTuning, slipstream, &slipstream_schema),
    SCHEMA_GROUP(CarpetTuning, race, &race_schema),
};
const Schema carpet_tuning_schema = SCHEMA_OF(rows);
