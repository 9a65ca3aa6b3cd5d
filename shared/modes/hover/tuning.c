#include "shared/modes/hover/tuning.h"

static const SchemaRow engine_rows[] = {
    SCHEMA_FLOAT(EngineTuning, x_m, -4, 4),          SCHEMA_FLOAT(EngineTuning, y_m, -2, 2),
    SCHEMA_FLOAT(EngineTuning, z_m, -5, 5),          SCHEMA_FLOAT(EngineTuning, radius_m, 0.05, 2),
    SCHEMA_FLOAT(EngineTuning, thrust_kn, 0.1, 200),
};
static const Schema engine_schema = SCHEMA_OF(engine_rows);

static const SchemaRow craft_rows[] = {
    SCHEMA_FLOAT(CraftTuning, length_m, 2, 8),
    SCHEMA_FLOAT(CraftTuning, width_m, 1.5, 5),
    SCHEMA_FLOAT(CraftTuning, height_m, 0.5, 3),
    SCHEMA_FLOAT(CraftTuning, mass_kg, 200, 5000),
    SCHEMA_LIST(CraftTuning, engines, engine_count, 1, &engine_schema),
    SCHEMA_FLOAT(CraftTuning, top_speed_mps, 20, 160),
    SCHEMA_FLOAT(CraftTuning, brake_mps2, 5, 150),
    SCHEMA_FLOAT(CraftTuning, turn_radps, 0.2, 4),
    SCHEMA_FLOAT(CraftTuning, turn_easing_per_s, 1, 60),
    SCHEMA_FLOAT(CraftTuning, grip_per_s, 0.5, 30),
    SCHEMA_FLOAT(CraftTuning, slide_recovery, 0, 1),
    SCHEMA_FLOAT(CraftTuning, self_correction_per_s, 0, 5),
    SCHEMA_FLOAT(CraftTuning, bounce, 0, 1),
};
static const Schema craft_schema = SCHEMA_OF(craft_rows);

static const SchemaRow pad_rows[] = {
    SCHEMA_FLOAT(PadTuning, height_m, 0.8, 3),
    SCHEMA_FLOAT(PadTuning, reach_m, 3.5, 20),
    SCHEMA_FLOAT(PadTuning, spring_per_s2, 20, 600),
    SCHEMA_FLOAT(PadTuning, damping_per_s, 1, 30),
    SCHEMA_FLOAT(PadTuning, pull_mps2, 0, 500),
    SCHEMA_FLOAT(PadTuning, fall_mps2, 0, 200),
    SCHEMA_FLOAT(PadTuning, bob_m, 0, 0.3),
    SCHEMA_FLOAT(PadTuning, bob_hz, 0, 4),
    SCHEMA_FLOAT(PadTuning, down_easing_per_s, 1, 60),
    SCHEMA_FLOAT(PadTuning, down_rate_radps, 0.5, 20),
    SCHEMA_FLOAT(PadTuning, righting_per_s2, 0, 200),
    SCHEMA_FLOAT(PadTuning, tumble_damping_per_s, 0, 30),
};
static const Schema pad_schema = SCHEMA_OF(pad_rows);

static const SchemaRow handling_rows[] = {
    SCHEMA_FLOAT(HandlingTuning, yaw_response_per_s, 1, 60),
    SCHEMA_FLOAT(HandlingTuning, centring_boost, 0, 5),
    SCHEMA_FLOAT(HandlingTuning, slow_turn_boost, 0, 3),
    SCHEMA_FLOAT(HandlingTuning, brake_turn_boost, 0, 3),
    SCHEMA_FLOAT(HandlingTuning, stray_free_rad, 0, 4),
    SCHEMA_FLOAT(HandlingTuning, stray_fade_rad, 0.05, 4),
    SCHEMA_FLOAT(HandlingTuning, engine_steering, 0, 1),
    SCHEMA_FLOAT(HandlingTuning, coast_drag_per_s, 0, 5),
    SCHEMA_FLOAT(HandlingTuning, reverse_mps, 1, 50),
    SCHEMA_FLOAT(HandlingTuning, wall_friction, 0, 2),
    SCHEMA_FLOAT(HandlingTuning, wall_drag_per_s, 0, 10),
    SCHEMA_FLOAT(HandlingTuning, wall_deflection_per_m, 0, 1),
    SCHEMA_FLOAT(HandlingTuning, contact_spin_per_m, 0, 1),
};
static const Schema handling_schema = SCHEMA_OF(handling_rows);

static const SchemaRow race_rows[] = {
    SCHEMA_FLOAT(RaceTuning, respawn_after_s, 0.5, 30),
    SCHEMA_FLOAT(RaceTuning, respawn_speed_mps, 0, 100),
    SCHEMA_FLOAT(RaceTuning, respawn_shield_s, 0, 30),
    SCHEMA_FLOAT(RaceTuning, grid_gap_m, 4, 12),
    SCHEMA_FLOAT(RaceTuning, idle_after_s, 5, 600),
    SCHEMA_FLOAT(RaceTuning, idle_distance_m, 1, 500),
    SCHEMA_FLOAT(RaceTuning, slowest_pace_mps, 1, 50),
    SCHEMA_FLOAT(RaceTuning, wind_down_s, 0, 120),
};
static const Schema race_schema = SCHEMA_OF(race_rows);

static const SchemaRow bot_rows[] = {
    SCHEMA_FLOAT(BotTuning, feeler_s, 0.2, 3),
    SCHEMA_FLOAT(BotTuning, feeler_spread_rad, 0.05, 1.5),
    SCHEMA_FLOAT(BotTuning, feeler_weight, 0, 20),
    SCHEMA_FLOAT(BotTuning, narrow_calming, 0, 1),
    SCHEMA_FLOAT(BotTuning, waypoint_s, 0.1, 3),
    SCHEMA_FLOAT(BotTuning, waypoint_weight, 0, 2),
    SCHEMA_FLOAT(BotTuning, corner_pace, 0.2, 3),
    SCHEMA_FLOAT(BotTuning, apex_s, 0, 3),
    SCHEMA_FLOAT(BotTuning, apex_pull, 0, 5),
    SCHEMA_FLOAT(BotTuning, passing_room_m, 0, 10),
    SCHEMA_FLOAT(BotTuning, novice_pace, 0.2, 1),
    SCHEMA_FLOAT(BotTuning, novice_wander, 0, 1),
};
static const Schema bot_schema = SCHEMA_OF(bot_rows);

static const SchemaRow tuning_rows[] = {
    SCHEMA_GROUP(HoverTuning, kestrel, &craft_schema),
    SCHEMA_GROUP(HoverTuning, comet, &craft_schema),
    SCHEMA_GROUP(HoverTuning, hornet, &craft_schema),
    SCHEMA_GROUP(HoverTuning, pads, &pad_schema),
    SCHEMA_GROUP(HoverTuning, handling, &handling_schema),
    SCHEMA_GROUP(HoverTuning, race, &race_schema),
    SCHEMA_GROUP(HoverTuning, bots, &bot_schema),
};
const Schema hover_tuning_schema = SCHEMA_OF(tuning_rows);
