/* A head and its gear have their origin between the eyes. avatars.c adds the face. */
#include "client/views/raft/models.h"

static const Paint dye = DYED(0xffffff);
static const Paint shade = DYED(0xc8c0bc);
static const Paint leather = FAST(0x6a4428);
static const Paint khaki = FAST(0xb89458);
static const Paint brass = FAST(0xe0b050);
static const Paint linen = FAST(0xece4d0);
static const Paint navy = FAST(0x2c3858);
static const Paint soot = FAST(0x2c2828);
static const Paint ginger = FAST(0xc85c28);
static const Paint silver = FAST(0xc4ccd0);
static const Paint violet = FAST(0x583c80);
static const Paint oilskin = FAST(0xf0c428);
static const Paint fur = FAST(0x84848c);
static const Paint lens = GLOWING(0x80e8f0, 0.9f);

// clang-format off
static const Shape head[] = {
    BALL(dye, 0, -0.005f, 0.085f,  0.118f, 0.135f, 0.112f),
    BALL(shade, 0, -0.025f, -0.026f,  0.018f, 0.022f, 0.022f, 5),
    BALLS(shade, 0.116f, -0.01f, 0.09f,  0.016f, 0.03f, 0.02f, 4),
};

/* Its origin is between the shoulders. */
static const Shape chest[] = {
    BALL(dye, 0, -0.12f, 0,  0.195f, 0.2f, 0.125f),
    BALLS(dye, 0.17f, -0.01f, 0,  0.075f, 0.07f, 0.075f, 6),
    BALL(linen, 0, -0.06f, -0.075f,  0.065f, 0.12f, 0.05f, 6),
    RODS(leather, 0.1f, 0.045f, -0.04f,  0.085f, -0.1f, -0.112f,  0.016f, 0.016f, 4),
    RODS(leather, 0.085f, -0.1f, -0.112f,  0.07f, -0.3f, -0.095f,  0.016f, 0.016f, 4),
    BOX(khaki, 0, -0.13f, 0.135f,  0.2f, 0.22f, 0.09f),
    ROD(linen, -0.13f, 0, 0.14f,  0.13f, 0, 0.14f,  0.042f, 0.042f, 6),
};

static const Shape hips[] = {
    BALL(dye, 0, 0, 0,  0.17f, 0.12f, 0.125f),
    ROD(leather, 0, 0.045f, 0,  0, 0.1f, 0,  0.158f, 0.152f),
    BOX(brass, 0, 0.072f, -0.152f,  0.06f, 0.06f, 0.02f),
    BOXES(khaki, 0.15f, 0.02f, -0.05f,  0.05f, 0.09f, 0.08f),
};

/* A fist round a grip at its origin. */
static const Shape hand[] = {
    BALL(dye, 0, -0.008f, 0.014f,  0.036f, 0.046f, 0.05f),
    BOX(shade, 0, -0.012f, -0.024f,  0.05f, 0.06f, 0.022f),
    RODS(dye, 0.024f, 0.012f, 0.02f,  0.024f, 0.026f, -0.035f,  0.013f, 0.01f, 4),
};

/* Its origin is the ankle. */
static const Shape boot[] = {
    ROD(leather, 0, -0.05f, 0,  0, 0.16f, 0,  0.068f, 0.082f),
    BALL(leather, 0, -0.035f, -0.06f,  0.058f, 0.048f, 0.125f),
    BOX(soot, 0, -0.07f, -0.05f,  0.105f, 0.02f, 0.24f),
};

static const Shape captain[] = {
    BALL(navy, 0, 0.11f, 0.085f,  0.12f, 0.09f, 0.12f),
    RODS(navy, 0, 0.105f, -0.09f,  0.19f, 0.13f, 0.17f,  0.035f, 0.055f, 4),
    ROD(navy, -0.19f, 0.13f, 0.18f,  0.19f, 0.13f, 0.18f,  0.05f, 0.05f, 4),
    RODS(brass, 0, 0.14f, -0.09f,  0.19f, 0.185f, 0.17f,  0.008f, 0.008f, 3),
    BALL(silver, 0, -0.135f, 0.035f,  0.085f, 0.06f, 0.06f),
    BALLS(silver, 0.092f, -0.075f, 0.05f,  0.03f, 0.06f, 0.04f, 5),
};

static const Shape ranger[] = {
    ROD(khaki, 0, 0.078f, 0.085f,  0, 0.09f, 0.085f,  0.235f, 0.22f, 10),
    ROD(khaki, 0, 0.09f, 0.085f,  0, 0.2f, 0.085f,  0.118f, 0.085f),
    ROD(leather, 0, 0.09f, 0.085f,  0, 0.118f, 0.085f,  0.122f, 0.115f),
    BALL(soot, 0, 0, 0.125f,  0.12f, 0.11f, 0.095f),
    RODS(soot, 0.1f, -0.04f, 0.13f,  0.13f, -0.26f, 0.04f,  0.03f, 0.016f, 5),
};

static const Shape diver[] = {
    BALL(brass, 0, 0.01f, 0.135f,  0.168f, 0.18f, 0.135f),
    HOOP(brass, 0, -0.01f, 0.01f,  0.122f, 0.026f),
    RODS(brass, 0.13f, 0.01f, 0.12f,  0.19f, 0.01f, 0.12f,  0.055f, 0.05f),
    BALLS(lens, 0.19f, 0.01f, 0.12f,  0.012f, 0.038f, 0.038f, 6),
    ROD(leather, 0, 0.17f, 0.13f,  0, 0.23f, 0.13f,  0.025f, 0.035f),
};

static const Shape witch[] = {
    ROD(violet, 0, 0.08f, 0.085f,  0, 0.095f, 0.085f,  0.25f, 0.2f, 9),
    ROD(violet, 0, 0.09f, 0.085f,  0, 0.28f, 0.11f,  0.12f, 0.055f),
    ROD(violet, 0, 0.27f, 0.105f,  0.07f, 0.41f, 0.19f,  0.057f, 0),
    BOX(brass, 0, 0.125f, -0.022f,  0.05f, 0.045f, 0.016f),
    BALL(ginger, 0, -0.06f, 0.14f,  0.15f, 0.17f, 0.09f),
};

static const Shape fisher[] = {
    BALL(oilskin, 0, 0.125f, 0.09f,  0.125f, 0.095f, 0.125f),
    ROD(oilskin, 0, 0.085f, 0.115f,  0, 0.135f, 0.12f,  0.2f, 0.115f, 9),
    RODS(ginger, 0.004f, -0.048f, -0.026f,  0.085f, -0.055f, -0.005f,  0.016f, 0.004f, 4),
    ROD(leather, 0.03f, -0.08f, -0.01f,  0.075f, -0.1f, -0.08f,  0.005f, 0.005f, 4),
    ROD(leather, 0.075f, -0.11f, -0.08f,  0.075f, -0.07f, -0.08f,  0.014f, 0.017f, 5),
};

static const Shape aviator[] = {
    BALL(leather, 0, 0.045f, 0.105f,  0.13f, 0.115f, 0.118f),
    BALLS(leather, 0.115f, -0.05f, 0.09f,  0.026f, 0.085f, 0.055f, 6),
    RODS(brass, 0.046f, 0.09f, 0.03f,  0.05f, 0.105f, -0.015f,  0.04f, 0.04f),
    BALLS(lens, 0.05f, 0.106f, -0.016f,  0.03f, 0.03f, 0.012f, 6),
    ROD(linen, 0.04f, -0.15f, 0.15f,  0.2f, -0.2f, 0.33f,  0.03f, 0.045f, 4),
};

static const Shape raccoon[] = {
    RODS(fur, 0.07f, 0.09f, 0.09f,  0.125f, 0.21f, 0.09f,  0.055f, 0, 4),
    BALLS(soot, 0.052f, 0.004f, 0.012f,  0.058f, 0.04f, 0.032f),
    RODS(linen, 0.07f, -0.05f, 0.04f,  0.17f, -0.075f, 0.07f,  0.045f, 0, 4),
    ROD(linen, 0, -0.035f, 0,  0, -0.035f, -0.065f,  0.032f, 0.016f, 6),
    BALL(soot, 0, -0.03f, -0.07f,  0.016f, 0.013f, 0.013f, 5),
};

static const Shape automaton[] = {
    ROD(silver, 0, 0.075f, 0.085f,  0, 0.2f, 0.085f,  0.125f, 0.025f),
    ROD(silver, 0, 0.2f, 0.085f,  0, 0.28f, 0.085f,  0.012f, 0.008f, 4),
    BALL(lens, 0, 0.29f, 0.085f,  0.024f, 0.024f, 0.024f, 6),
    RODS(brass, 0.1f, -0.01f, 0.09f,  0.155f, -0.01f, 0.09f,  0.045f, 0.03f, 6),
    BOX(brass, 0, -0.125f, 0.05f,  0.13f, 0.035f, 0.11f),
};

const Model avatar_models[] = {
    MODEL(MODEL_HEAD, FINISH_ACTOR, 10, head),
    MODEL(MODEL_CHEST, FINISH_ACTOR, 8, chest),
    MODEL(MODEL_HIPS, FINISH_ACTOR, 8, hips),
    MODEL(MODEL_HAND, FINISH_ACTOR, 6, hand),
    MODEL(MODEL_BOOT, FINISH_ACTOR, 6, boot),
    MODEL(MODEL_HEADGEAR + 0, FINISH_ACTOR, 8, captain),
    MODEL(MODEL_HEADGEAR + 1, FINISH_ACTOR, 8, ranger),
    MODEL(MODEL_HEADGEAR + 2, FINISH_ACTOR, 8, diver),
    MODEL(MODEL_HEADGEAR + 3, FINISH_ACTOR, 8, witch),
    MODEL(MODEL_HEADGEAR + 4, FINISH_ACTOR, 8, fisher),
    MODEL(MODEL_HEADGEAR + 5, FINISH_ACTOR, 8, aviator),
    MODEL(MODEL_HEADGEAR + 6, FINISH_ACTOR, 8, raccoon),
    MODEL(MODEL_HEADGEAR + 7, FINISH_ACTOR, 8, automaton),
    {0},
};
// clang-format on
