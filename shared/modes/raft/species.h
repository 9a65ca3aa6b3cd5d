/* species.h: everything that can be shot, and its shape. A creature's own frame looks along -z;
 * its origin is at the waterline if it swims, and at its middle if it flies. */
#pragma once

#include "shared/core/vector.h"

typedef enum {
    SPECIES_GOURD,     /* a glowing practice target on a pole, whose origin is the gourd */
    SPECIES_GATOR,     /* weaves up to the deck, rears with open jaws, and bites */
    SPECIES_WISP,      /* a flame that spirals in, swells, and dives to set the deck alight */
    SPECIES_TOAD,      /* hops about on lily pads, puffs its throat, and spits a fireball */
    SPECIES_HERON,     /* circles, hovers screeching, and swoops to snatch a player's gun */
    SPECIES_SHELLBACK, /* a turtle with coals on its shell: sticks its neck out, and rams */
    SPECIES_FIREBALL,
    SPECIES_TENTACLE, /* the boss's: rises beside the raft, rears back, and slams the deck */
    SPECIES_BOSS,     /* the Mire King */
    SPECIES_BAT,      /* never a RaftCreature: bats are a flock */
    SPECIES_COUNT,
    /* A script's waves are of those before this. */
    SPECIES_SCRIPTED_COUNT = SPECIES_FIREBALL,
} Species;

typedef enum {
    MOOD_ARRIVING, /* rises from the water, or fades in */
    MOOD_PROWLING,
    MOOD_WINDING,  /* the warning before an attack */
    MOOD_STRIKING, /* the blow lands as this ends */
    MOOD_RECOVERING,
    MOOD_STUNNED, /* a shellback lies on its back */
    MOOD_LEAVING, /* sinks, or fades out; in this mood and the next it cannot be shot */
    MOOD_DYING,
    MOOD_COUNT,
} Mood;

enum { BODY_SPHERES_MAX = 3, WEAK_POINTS_MAX = 3 };
/* The boss's weak points, as bits of RaftCreature.open. Other species have bit 0, or none. */
enum { OPEN_LEFT_EYE = 1, OPEN_RIGHT_EYE = 2, OPEN_THROAT = 4 };

typedef struct {
    Vec3 centre;
    float radius_m;
} HitSphere;

typedef struct {
    int body_count;
    HitSphere body[BODY_SPHERES_MAX];
    int weak_count;
    HitSphere weak[WEAK_POINTS_MAX]; /* each is there, and glows, only while it is open */
} Anatomy;

extern const char *const species_names[SPECIES_COUNT];

const Anatomy *species_anatomy(Species species);
