/* Each weapon's muzzle, grips and sights are where its WeaponShape has them. */
#include "client/views/raft/models.h"

static const Paint white = DYED(0xffffff);
static const Paint steel = FAST(0x6c7680);
static const Paint iron = FAST(0x3a4048);
static const Paint walnut = FAST(0x70482c);
static const Paint brass = FAST(0xa88440);
static const Paint olive = FAST(0x66743e);
static const Paint red = GLOWING(0xe03828, 0.25f);
static const Paint label = FAST(0xf0ead8);
static const Paint bead = GLOWING(0x80ff90, 1.6f);
static const Paint glass = {RGB_INIT(0xffc060), 2.6f, false};
static const Paint fire_heart = GLOWING(0xffb020, 2.0f);
static const Paint fire = GLOWING(0xff6008, 1.7f);
static const Paint fire_edge = GLOWING(0xe83008, 1.4f);

// clang-format off
static const Shape ball[] = {BALL(white, 0, 0, 0,  1, 1, 1)};
static const Shape block[] = {BOX(white, 0, 0, 0,  1, 1, 1)};
static const Shape limb[] = {ROD(white, 0, 0, 0,  0, 0, -1,  1, 0.82f)};

static const Shape flame[] = {
    ROD(fire_heart, 0, 0, 0,  0, 0, -0.22f,  0.5f, 1),
    ROD(fire, 0, 0, -0.22f,  0.15f, 0, -0.55f,  1, 0.55f),
    ROD(fire_edge, 0.15f, 0, -0.55f,  -0.2f, 0, -1,  0.55f, 0),
    ROD(fire, 0.5f, 0.3f, -0.15f,  1.1f, 0.6f, -0.65f,  0.5f, 0, 3),
    ROD(fire_heart, -0.5f, -0.3f, -0.12f,  -1, -0.7f, -0.5f,  0.5f, 0, 3),
};

/* It hangs from its origin. */
static const Shape lantern[] = {
    ROD(iron, 0, 0, 0,  0, -0.08f, 0,  0.008f, 0.008f, 3),
    ROD(iron, 0, -0.07f, 0,  0, -0.14f, 0,  0.02f, 0.11f),
    ROD(glass, 0, -0.14f, 0,  0, -0.32f, 0,  0.085f, 0.065f),
    RODS(iron, 0.09f, -0.14f, 0,  0.07f, -0.32f, 0,  0.008f, 0.008f, 3),
    ROD(iron, 0, -0.32f, 0,  0, -0.35f, 0,  0.085f, 0.085f),
};

/* From the deck to a pivot at height 1. */
static const Shape pedestal[] = {
    ROD(iron, 0, 0, 0,  0, 0.05f, 0,  0.16f, 0.14f),
    ROD(olive, 0, 0.05f, 0,  0, 0.6f, 0,  0.07f, 0.05f),
    ROD(brass, 0, 0.6f, 0,  0, 0.64f, 0,  0.065f, 0.065f),
    ROD(steel, 0, 0.64f, 0,  0, 0.98f, 0,  0.035f, 0.035f),
};

static const Shape grenade[] = {
    BALL(olive, 0, 0, 0,  0.09f, 0.09f, 0.12f),
    ROD(fire_heart, 0, 0, 0.08f,  0, 0, 0.16f,  0.05f, 0.03f),
};

static const Shape machine_gun[] = {
    BOX(iron, 0, 0.03f, 0.08f,  0.1f, 0.12f, 0.42f),
    BOX(steel, 0, 0.095f, 0.02f,  0.08f, 0.016f, 0.24f),
    ROD(steel, 0, 0.04f, -0.13f,  0, 0.04f, -0.64f,  0.048f, 0.048f),
    ROD(brass, 0, 0.04f, -0.13f,  0, 0.04f, -0.17f,  0.055f, 0.055f),
    ROD(brass, 0, 0.04f, -0.58f,  0, 0.04f, -0.63f,  0.055f, 0.055f),
    ROD(iron, 0, 0.04f, -0.64f,  0, 0.04f, -0.78f,  0.018f, 0.018f),
    ROD(iron, 0, 0.04f, -0.77f,  0, 0.04f, -0.85f,  0.02f, 0.036f),
    BOX(olive, -0.15f, -0.02f, 0,  0.15f, 0.15f, 0.2f),
    BOX(brass, -0.1f, 0.065f, 0,  0.14f, 0.014f, 0.08f),
    BOX(iron, 0, 0.06f, 0.32f,  0.16f, 0.016f, 0.08f),
    RODS(walnut, 0.07f, 0.06f, 0.35f,  0.07f, -0.07f, 0.35f,  0.018f, 0.018f),
    BOX(iron, 0, 0.115f, 0.2f,  0.008f, 0.055f, 0.006f),
    HOOP(iron, 0, 0.17f, 0.2f,  0.028f, 0.002f),
    BOX(iron, 0, 0.125f, -0.6f,  0.007f, 0.08f, 0.007f),
    BALL(bead, 0, 0.17f, -0.6f,  0.006f, 0.006f, 0.006f),
};

static const Shape launcher[] = {
    ROD(olive, 0, 0.04f, 0.1f,  0, 0.04f, -0.48f,  0.07f, 0.07f),
    ROD(brass, 0, 0.04f, -0.46f,  0, 0.04f, -0.55f,  0.075f, 0.1f),
    ROD(iron, 0, 0.04f, -0.5f,  0, 0.04f, -0.552f,  0.08f, 0.08f),
    ROD(iron, 0, -0.02f, 0.14f,  0, -0.02f, -0.1f,  0.145f, 0.145f),
    RODS(brass, 0.1f, 0.04f, 0.16f,  0.1f, 0.04f, -0.12f,  0.036f, 0.036f),
    RODS(brass, 0.1f, -0.08f, 0.16f,  0.1f, -0.08f, -0.12f,  0.036f, 0.036f),
    BOX(olive, 0, 0.03f, 0.24f,  0.11f, 0.12f, 0.2f),
    BOX(iron, 0, 0.06f, 0.34f,  0.18f, 0.016f, 0.04f),
    RODS(walnut, 0.08f, 0.06f, 0.35f,  0.08f, -0.07f, 0.35f,  0.018f, 0.018f),
    BOX(iron, 0, 0.13f, 0.2f,  0.008f, 0.085f, 0.006f),
    HOOP(iron, 0, 0.2f, 0.2f,  0.028f, 0.002f),
    BOX(iron, 0, 0.15f, -0.4f,  0.007f, 0.09f, 0.007f),
    BALL(bead, 0, 0.2f, -0.4f,  0.006f, 0.006f, 0.006f),
};

static const Shape shotgun[] = {
    RODS(steel, 0.016f, 0.06f, -0.1f,  0.016f, 0.06f, -0.62f,  0.017f, 0.017f),
    BOX(brass, 0, 0.05f, -0.06f,  0.058f, 0.058f, 0.11f),
    ROD(walnut, 0, 0.03f, -0.12f,  0, 0.035f, -0.4f,  0.032f, 0.026f),
    RIB(walnut, 0.045f, -0.01f, 0.022f, 0.028f),
    RIB(walnut, 0.01f, 0.07f, 0.018f, 0.026f),
    RIB(walnut, -0.03f, 0.26f, 0.022f, 0.06f),
    ROD(walnut, 0, 0.03f, -0.01f,  0, -0.06f, 0.025f,  0.018f, 0.02f),
    BOXES(iron, 0.011f, 0.089f, -0.08f,  0.007f, 0.022f, 0.005f),
    BOX(iron, 0, 0.083f, -0.58f,  0.005f, 0.028f, 0.01f),
    BALL(bead, 0, 0.1f, -0.58f,  0.005f, 0.005f, 0.005f),
};

static const Shape rifle[] = {
    BOX(iron, 0, 0.055f, -0.09f,  0.042f, 0.06f, 0.24f),
    ROD(steel, 0, 0.08f, 0.02f,  0, 0.08f, -0.21f,  0.017f, 0.017f),
    ROD(walnut, 0, 0.055f, -0.21f,  0, 0.056f, -0.41f,  0.031f, 0.026f),
    ROD(brass, 0, 0.056f, -0.41f,  0, 0.056f, -0.425f,  0.028f, 0.028f),
    ROD(steel, 0, 0.06f, -0.41f,  0, 0.06f, -0.62f,  0.011f, 0.011f),
    ROD(iron, 0, 0.06f, -0.61f,  0, 0.06f, -0.66f,  0.016f, 0.016f),
    BOX(steel, 0, -0.03f, -0.14f,  0.026f, 0.14f, 0.055f),
    BOX(brass, 0.022f, 0.065f, -0.1f,  0.012f, 0.014f, 0.05f),
    ROD(walnut, 0, 0.03f, -0.01f,  0, -0.065f, 0.02f,  0.018f, 0.02f),
    RIB(walnut, 0.05f, 0.03f, 0.018f, 0.026f),
    RIB(walnut, 0.01f, 0.25f, 0.021f, 0.058f),
    BOX(iron, 0, 0.1f, -0.04f,  0.007f, 0.02f, 0.004f),
    HOOP(iron, 0, 0.125f, -0.04f,  0.016f, 0.0014f),
    BOX(iron, 0, 0.095f, -0.54f,  0.005f, 0.054f, 0.008f),
    BALL(bead, 0, 0.125f, -0.54f,  0.0045f, 0.0045f, 0.0045f),
};

static const Shape extinguisher[] = {
    ROD(red, 0, -0.1f, -0.02f,  0, -0.44f, -0.02f,  0.075f, 0.075f),
    BALL(red, 0, -0.1f, -0.02f,  0.075f, 0.06f, 0.075f),
    ROD(label, 0, -0.18f, -0.02f,  0, -0.29f, -0.02f,  0.077f, 0.077f),
    ROD(brass, 0, -0.06f, -0.02f,  0, 0.05f, -0.02f,  0.02f, 0.02f),
    BOX(iron, 0, 0.058f, 0.02f,  0.024f, 0.012f, 0.12f),
    ROD(brass, 0, 0.04f, -0.02f,  0, 0.04f, -0.11f,  0.012f, 0.012f),
    ROD(iron, 0, 0.04f, -0.1f,  0, 0.04f, -0.24f,  0.015f, 0.042f),
};

const Model gear_models[] = {
    MODEL(MODEL_BALL, FINISH_ACTOR, 8, ball),
    MODEL(MODEL_BLOCK, FINISH_ACTOR, 4, block),
    MODEL(MODEL_LIMB, FINISH_ACTOR, 7, limb),
    MODEL(MODEL_FLAME, FINISH_ACTOR, 5, flame),
    MODEL(MODEL_LANTERN, FINISH_ACTOR, 6, lantern),
    MODEL(MODEL_PEDESTAL, FINISH_ACTOR, 7, pedestal),
    MODEL(MODEL_GRENADE, FINISH_ACTOR, 6, grenade),
    MODEL(MODEL_WEAPON + WEAPON_MACHINE_GUN, FINISH_ACTOR, 8, machine_gun),
    MODEL(MODEL_WEAPON + WEAPON_LAUNCHER, FINISH_ACTOR, 8, launcher),
    MODEL(MODEL_WEAPON + WEAPON_SHOTGUN, FINISH_ACTOR, 6, shotgun),
    MODEL(MODEL_WEAPON + WEAPON_RIFLE, FINISH_ACTOR, 6, rifle),
    MODEL(MODEL_WEAPON + WEAPON_EXTINGUISHER, FINISH_ACTOR, 8, extinguisher),
    {0},
};
// clang-format on
