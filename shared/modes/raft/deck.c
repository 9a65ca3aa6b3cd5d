#include "shared/modes/raft/deck.h"

static const float STATION_INSET_M = 0.15f;
static const float MOUNT_HEIGHT_M = 1.25f;
static const float RACK_HEIGHT_M = 0.95f;
/* A racked gun stands with its muzzle up. */
static const float RACKED_GUN_PITCH_DEG = 80.0f;
static const float MOUNT_PITCH_MIN_DEG = -35.0f;
static const float MOUNT_PITCH_MAX_DEG = 60.0f;

typedef struct {
    Weapon weapon;
    float across; /* -1 is port, 1 starboard */
    float along;  /* -1 is the bow, 1 the stern */
    float bearing_deg;
    float swing_deg;
} Placing;

static const Placing placings[DECK_ITEMS] = {
    {WEAPON_MACHINE_GUN, -1, -1, -40, 80},  {WEAPON_MACHINE_GUN, 1, -1, 40, 80},
    {WEAPON_LAUNCHER, 0, -1, 0, 70},        {WEAPON_RIFLE, -1, -0.25f, -90, 0},
    {WEAPON_RIFLE, 1, -0.25f, 90, 0},       {WEAPON_RIFLE, -0.6f, 1, 180, 0},
    {WEAPON_RIFLE, 0.6f, 1, 180, 0},        {WEAPON_SHOTGUN, -1, 0.7f, -90, 0},
    {WEAPON_SHOTGUN, 1, 0.7f, 90, 0},       {WEAPON_EXTINGUISHER, -1, 0.22f, -90, 0},
    {WEAPON_EXTINGUISHER, 1, 0.22f, 90, 0}, {WEAPON_EXTINGUISHER, 0, 1, 180, 0},
};

Weapon deck_weapon(int item) {
    return placings[item].weapon;
}

DeckStation deck_station(const Deck *deck, int item) {
    const Placing *placing = &placings[item];
    bool mounted = weapon_shape(placing->weapon)->mounted;
    bool upright = !mounted && placing->weapon != WEAPON_EXTINGUISHER;
    float bearing = placing->bearing_deg * RADIANS_PER_DEGREE;
    float pitch = upright ? RACKED_GUN_PITCH_DEG * RADIANS_PER_DEGREE : 0.0f;
    Vec3 position = {placing->across * (deck->width_m / 2 - STATION_INSET_M),
                     mounted ? MOUNT_HEIGHT_M : RACK_HEIGHT_M,
                     placing->along * (deck->length_m / 2 - STATION_INSET_M)};
    return (DeckStation){.weapon = placing->weapon,
                         .pose = {position, bearing_rotation(bearing, pitch)},
                         .bearing = bearing,
                         .swing = placing->swing_deg * RADIANS_PER_DEGREE,
                         .pitch_min = MOUNT_PITCH_MIN_DEG * RADIANS_PER_DEGREE,
                         .pitch_max = MOUNT_PITCH_MAX_DEG * RADIANS_PER_DEGREE};
}

Quat deck_station_aim(const DeckStation *station, Vec3 wanted) {
    float swing = wrap_angle(bearing_of(wanted) - station->bearing);
    return bearing_rotation(
        station->bearing + clamp_float(swing, -station->swing, station->swing),
        clamp_float(elevation_of(wanted), station->pitch_min, station->pitch_max));
}

static float cell_centre(int cell, int cells, float side_m) {
    return (((float)cell + 0.5f) / (float)cells - 0.5f) * side_m;
}

static int cell_at(float offset_m, int cells, float side_m) {
    return round_within((offset_m / side_m + 0.5f) * (float)cells - 0.5f, 0, cells - 1);
}

Vec3 deck_section_centre(const Deck *deck, int section) {
    return (Vec3){cell_centre(section % DECK_COLUMNS, DECK_COLUMNS, deck->width_m), 0.0f,
                  cell_centre(section / DECK_COLUMNS, DECK_ROWS, deck->length_m)};
}

int deck_section_at(const Deck *deck, Vec3 point) {
    return cell_at(point.z, DECK_ROWS, deck->length_m) * DECK_COLUMNS +
           cell_at(point.x, DECK_COLUMNS, deck->width_m);
}

Vec3 deck_clamp(const Deck *deck, Vec3 point, float margin_m) {
    float x_max = deck->width_m / 2 + margin_m;
    float z_max = deck->length_m / 2 + margin_m;
    return (Vec3){clamp_float(point.x, -x_max, x_max), point.y,
                  clamp_float(point.z, -z_max, z_max)};
}

bool deck_covers(const Deck *deck, Vec3 point) {
    return fabsf(point.x) <= deck->width_m / 2 && fabsf(point.z) <= deck->length_m / 2;
}

Vec3 deck_beyond(const Deck *deck, float bearing, float gap_m) {
    Vec3 way = bearing_point(bearing, 1.0f, 0.0f);
    float edges_per_m = 2 * max_float(fabsf(way.x) / deck->width_m, fabsf(way.z) / deck->length_m);
    return vec3_scale(way, 1.0f / edges_per_m + gap_m);
}

Vec3 deck_start(const Deck *deck, int seat) {
    const float spread = 0.2f;
    return (Vec3){(seat % 2 ? spread : -spread) * deck->width_m, 0.0f,
                  (seat / 2 ? spread : -spread / 2) * deck->length_m};
}
