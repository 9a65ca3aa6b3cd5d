/* weapons.h: the shape of what a player can hold. A weapon's own frame looks along -z, with +y up.
 * A portable one has its origin at the grip, and takes the pose of the hand that holds it. A
 * mounted one has its origin at the pivot, and turns as the hand does, within its arc. */
#pragma once

#include "shared/modes/raft/pose.h"

typedef enum {
    WEAPON_MACHINE_GUN,
    WEAPON_LAUNCHER,
    WEAPON_SHOTGUN,
    WEAPON_RIFLE,
    WEAPON_EXTINGUISHER,
    WEAPON_COUNT,
} Weapon;

typedef struct {
    const char *title;
    bool mounted;
    Vec3 grip;
    Vec3 foregrip; /* where a free hand may be drawn */
    Vec3 muzzle;
    /* The sights are true: bullets fly along the line through them, which is parallel to -z. */
    Vec3 rear_sight;
    Vec3 front_sight;
} WeaponShape;

const WeaponShape *weapon_shape(Weapon weapon);
