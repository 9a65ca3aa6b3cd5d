#include "shared/modes/raft/weapons.h"

static const WeaponShape shapes[WEAPON_COUNT] = {
    [WEAPON_MACHINE_GUN] = {.title = "machine gun",
                            .mounted = true,
                            .grip = {0.07f, 0, 0.35f},
                            .foregrip = {-0.07f, 0, 0.35f},
                            .muzzle = {0, 0.04f, -0.85f},
                            .rear_sight = {0, 0.17f, 0.2f},
                            .front_sight = {0, 0.17f, -0.6f}},
    [WEAPON_LAUNCHER] = {.title = "grenade launcher",
                         .mounted = true,
                         .grip = {0.08f, 0, 0.35f},
                         .foregrip = {-0.08f, 0, 0.35f},
                         .muzzle = {0, 0.04f, -0.55f},
                         .rear_sight = {0, 0.2f, 0.2f},
                         .front_sight = {0, 0.2f, -0.4f}},
    [WEAPON_SHOTGUN] = {.title = "shotgun",
                        .foregrip = {0, 0.01f, -0.3f},
                        .muzzle = {0, 0.06f, -0.62f},
                        .rear_sight = {0, 0.1f, -0.08f},
                        .front_sight = {0, 0.1f, -0.58f}},
    [WEAPON_RIFLE] = {.title = "rifle",
                      .foregrip = {0, 0.02f, -0.3f},
                      .muzzle = {0, 0.06f, -0.66f},
                      .rear_sight = {0, 0.125f, -0.04f},
                      .front_sight = {0, 0.125f, -0.54f}},
    [WEAPON_EXTINGUISHER] = {.title = "extinguisher",
                             .foregrip = {0, -0.25f, -0.04f},
                             .muzzle = {0, 0.04f, -0.24f},
                             .rear_sight = {0, 0.04f, 0},
                             .front_sight = {0, 0.04f, -0.24f}},
};

const WeaponShape *weapon_shape(Weapon weapon) {
    return &shapes[weapon];
}
