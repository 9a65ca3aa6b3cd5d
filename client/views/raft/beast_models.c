/* Each creature fills the hit spheres of its Anatomy. A part that moves has its origin at its
 * joint. */
#include "client/views/raft/models.h"

static const Paint rind = GLOWING(0xff9a28, 0.85f);
static const Paint candle = GLOWING(0xfff0a0, 3.0f);
static const Paint ivory = GLOWING(0xf8f0d8, 0.3f);
static const Paint gums = DYED(0xc85058);
static const Paint pupil = FAST(0x100808);
static const Paint yellow_eye = GLOWING(0xffe030, 3.0f);
static const Paint red_eye = GLOWING(0xff5030, 3.5f);
static const Paint coal = GLOWING(0xff6018, 2.6f);
static const Paint spirit = {RGB_INIT(0xffffff), 1.8f, false};
static const Paint stalk = DYED(0x588038);
static const Paint gator_hide = {RGB_INIT(0x94bc58), 0.2f, false};
static const Paint gator_scute = DYED(0x48702c);
static const Paint belly = DYED(0xe4d8a0);
static const Paint toad_hide = DYED(0xd88838);
static const Paint toad_wart = DYED(0x74389c);
static const Paint plume = {RGB_INIT(0xf0f4fc), 0.35f, false};
static const Paint pinion = DYED(0x58689c);
static const Paint beak = DYED(0xffb030);
static const Paint shell = {RGB_INIT(0x8890a0), 0.12f, false};
static const Paint shell_rim = DYED(0xc0a878);
static const Paint turtle_hide = DYED(0xa8a860);
static const Paint bat_fur = DYED(0x281c2c);
static const Paint bat_skin = DYED(0x4c2c48);
static const Paint king_hide = DYED(0x5c8c70);
static const Paint king_moss = DYED(0x46642c);
static const Paint king_flesh = DYED(0x9870a8);
static const Paint gullet = GLOWING(0x601018, 0.6f);
static const Paint gold = GLOWING(0xf0b838, 0.45f);
static const Paint rune = GLOWING(0x60f0c8, 1.5f);

// clang-format off
static const Shape gourd[] = {
    BALL(rind, 0, 0, 0,  0.3f, 0.33f, 0.33f),
    BALLS(rind, 0.14f, 0, 0.02f,  0.25f, 0.3f, 0.27f),
    ROD(stalk, 0, 0.3f, 0,  0.06f, 0.46f, 0,  0.05f, 0.03f, 4),
    FINS(pupil, 0.05f, 0.03f, -0.335f,  0.22f, 0.03f, -0.29f,  0.14f, 0.18f, -0.28f),
    FINS(pupil, 0, -0.08f, -0.335f,  0.23f, -0.05f, -0.28f,  0, -0.2f, -0.29f),
    BALLS(candle, 0.135f, 0.07f, -0.31f,  0.025f, 0.025f, 0.02f, 4),
};

static const Shape gator[] = {
    RIB(gator_hide, 0.25f, -0.8f, 0.34f, 0.24f),
    RIB(gator_hide, 0.22f, -0.3f, 0.55f, 0.38f),
    RIB(gator_hide, 0.18f, 0.4f, 0.56f, 0.38f),
    RIB(gator_hide, 0.12f, 1, 0.32f, 0.26f),
    RIB(belly, 0.1f, -1.75f, 0.17f, 0.05f),
    RIB(belly, 0.1f, -0.7f, 0.36f, 0.16f),
    RIB(belly, 0.02f, 0.5f, 0.44f, 0.27f),
    BALL(gums, 0, 0.2f, -1.15f,  0.21f, 0.05f, 0.52f),
    RODS(ivory, 0.15f, 0.12f, -1.66f,  0.15f, 0.3f, -1.66f,  0.035f, 0, 3),
    RODS(ivory, 0.21f, 0.13f, -1.4f,  0.21f, 0.3f, -1.4f,  0.035f, 0, 3),
    RODS(ivory, 0.26f, 0.14f, -1.14f,  0.26f, 0.32f, -1.14f,  0.035f, 0, 3),
    RODS(gator_scute, 0.18f, 0.5f, -0.35f,  0.22f, 0.8f, -0.25f,  0.14f, 0, 4),
    RODS(gator_scute, 0.2f, 0.5f, 0.05f,  0.24f, 0.84f, 0.15f,  0.15f, 0, 4),
    RODS(gator_scute, 0.18f, 0.45f, 0.45f,  0.21f, 0.76f, 0.55f,  0.14f, 0, 4),
    RODS(gator_hide, 0.45f, 0.2f, -0.35f,  0.8f, 0.15f, -0.45f,  0.15f, 0.11f, 5),
    RODS(gator_scute, 0.8f, 0.18f, -0.45f,  0.85f, -0.1f, -0.75f,  0.11f, 0.14f, 5),
    RODS(gator_hide, 0.45f, 0.15f, 0.6f,  0.85f, -0.02f, 0.85f,  0.17f, 0.1f, 5),
};

static const Shape gator_snout[] = {
    RIB(gator_hide, 0.06f, 0.1f, 0.34f, 0.2f),
    RIB(gator_hide, 0.06f, -0.3f, 0.32f, 0.17f),
    RIB(gator_hide, 0, -0.75f, 0.2f, 0.09f),
    RIB(gator_hide, 0.02f, -1.05f, 0.21f, 0.1f),
    BALL(gums, 0, -0.07f, -0.5f,  0.18f, 0.05f, 0.48f),
    BALLS(gator_scute, 0.19f, 0.24f, -0.12f,  0.13f, 0.13f, 0.16f, 6),
    BALLS(yellow_eye, 0.21f, 0.26f, -0.21f,  0.085f, 0.07f, 0.085f, 6),
    BALLS(gator_scute, 0.09f, 0.11f, -0.95f,  0.06f, 0.05f, 0.07f, 4),
    RODS(ivory, 0.13f, 0, -1,  0.14f, -0.24f, -1,  0.04f, 0, 3),
    RODS(ivory, 0.18f, 0, -0.76f,  0.2f, -0.2f, -0.76f,  0.035f, 0, 3),
    RODS(ivory, 0.24f, 0, -0.5f,  0.26f, -0.2f, -0.5f,  0.035f, 0, 3),
};

static const Shape gator_tail[] = {
    RIB(gator_hide, 0, 0, 0.32f, 0.26f),
    RIB(gator_hide, 0, 0.8f, 0.17f, 0.19f),
    RIB(gator_hide, 0.05f, 1.7f, 0.02f, 0.04f),
    ROD(gator_scute, 0, 0.18f, 0.2f,  0, 0.52f, 0.32f,  0.13f, 0, 4),
    ROD(gator_scute, 0, 0.12f, 0.65f,  0, 0.44f, 0.77f,  0.11f, 0, 4),
    ROD(gator_scute, 0, 0.1f, 1.1f,  0, 0.34f, 1.2f,  0.08f, 0, 4),
};

static const Shape wisp[] = {
    BALL(spirit, 0, 0, 0,  0.29f, 0.28f, 0.28f),
    ROD(spirit, 0, 0.1f, 0.03f,  0, 0.72f, 0.22f,  0.24f, 0),
    RODS(spirit, 0.15f, 0.05f, 0.03f,  0.38f, 0.45f, 0.15f,  0.13f, 0, 4),
    ROD(spirit, 0, -0.12f, 0.05f,  0, -0.42f, 0.4f,  0.18f, 0),
    BALLS(pupil, 0.115f, 0.04f, -0.23f,  0.085f, 0.1f, 0.06f, 6),
    BALLS(red_eye, 0.11f, 0.03f, -0.28f,  0.03f, 0.035f, 0.02f, 4),
    BALL(pupil, 0, -0.14f, -0.21f,  0.06f, 0.06f, 0.05f, 6),
};

static const Shape toad[] = {
    BALL(toad_hide, 0, 0.58f, 0.1f,  0.68f, 0.55f, 0.7f),
    BALL(toad_hide, 0, 0.98f, -0.25f,  0.56f, 0.3f, 0.5f),
    BALL(belly, 0, 0.5f, -0.25f,  0.5f, 0.42f, 0.42f),
    BALL(pupil, 0, 0.88f, -0.33f,  0.53f, 0.035f, 0.44f),
    BALLS(toad_hide, 0.33f, 1.26f, -0.3f,  0.19f, 0.19f, 0.19f, 6),
    BALLS(yellow_eye, 0.34f, 1.27f, -0.39f,  0.135f, 0.135f, 0.13f, 6),
    BOXES(pupil, 0.34f, 1.27f, -0.505f,  0.15f, 0.045f, 0.03f),
    RODS(toad_wart, 0.36f, 1.38f, -0.24f,  0.52f, 1.68f, -0.15f,  0.09f, 0, 4),
    BALLS(toad_hide, 0.66f, 0.35f, 0.3f,  0.27f, 0.34f, 0.45f, 6),
    RODS(toad_hide, 0.5f, 0.6f, -0.3f,  0.58f, 0.05f, -0.55f,  0.14f, 0.09f, 5),
    BALLS(toad_wart, 0.6f, 0.07f, -0.65f,  0.2f, 0.06f, 0.22f, 5),
    BALLS(toad_wart, 0.85f, 0.07f, -0.05f,  0.2f, 0.06f, 0.32f, 5),
    BALLS(toad_wart, 0.3f, 1, 0.3f,  0.14f, 0.11f, 0.14f, 5),
    BALLS(toad_wart, 0.56f, 0.8f, 0,  0.11f, 0.11f, 0.11f, 5),
};

static const Shape toad_pad[] = {ROD(stalk, 0, 0, 0,  0, 0.05f, 0,  1.25f, 1.35f)};

static const Shape heron[] = {
    RIB(plume, 0.08f, -0.5f, 0.08f, 0.08f),
    RIB(plume, 0, -0.2f, 0.27f, 0.28f),
    RIB(plume, 0, 0.25f, 0.24f, 0.22f),
    RIB(plume, 0.03f, 0.7f, 0.05f, 0.03f),
    FIN(pinion, 0, 0.05f, 0.4f,  -0.3f, 0.05f, 1,  0.3f, 0.05f, 1),
    RODS(beak, 0.1f, -0.15f, 0.2f,  0.12f, -0.5f, 0.6f,  0.035f, 0.025f, 4),
    RODS(beak, 0.12f, -0.5f, 0.6f,  0.13f, -0.7f, 1.15f,  0.025f, 0.02f, 4),
    FINS(beak, 0.13f, -0.68f, 1.1f,  0.03f, -0.85f, 1.3f,  0.25f, -0.85f, 1.3f),
};

static const Shape heron_neck[] = {
    ROD(plume, 0, 0, 0.05f,  0, 0.12f, -0.3f,  0.12f, 0.08f),
    ROD(plume, 0, 0.1f, -0.3f,  0, 0.42f, -0.25f,  0.08f, 0.07f),
    BALL(plume, 0, 0.48f, -0.36f,  0.12f, 0.12f, 0.2f),
    ROD(beak, 0, 0.48f, -0.5f,  0, 0.44f, -1.1f,  0.06f, 0, 4),
    ROD(beak, 0, 0.43f, -0.48f,  0, 0.3f, -1,  0.04f, 0, 4),
    BALLS(red_eye, 0.085f, 0.53f, -0.46f,  0.05f, 0.05f, 0.05f, 5),
    ROD(pinion, 0, 0.56f, -0.35f,  0, 0.8f, 0.15f,  0.06f, 0, 3),
};

/* The right one. */
static const Shape heron_wing[] = {
    ROD(plume, 0, 0, -0.25f,  0.75f, 0.12f, -0.4f,  0.09f, 0.06f, 4),
    FIN(plume, 0, 0, -0.25f,  0.75f, 0.12f, -0.4f,  0, -0.15f, 0.4f),
    FIN(plume, 0.75f, 0.12f, -0.4f,  0.85f, -0.15f, 0.35f,  0, -0.15f, 0.4f),
    FIN(plume, 0.75f, 0.12f, -0.4f,  1.25f, 0.05f, -0.2f,  0.85f, -0.15f, 0.35f),
    FIN(pinion, 0.75f, 0.12f, -0.4f,  1.7f, 0.14f, -0.25f,  1.15f, 0, -0.08f),
    FIN(pinion, 1.2f, 0.04f, -0.2f,  1.62f, -0.04f, 0.12f,  1, -0.07f, 0.12f),
    FIN(pinion, 1.05f, -0.04f, 0.02f,  1.35f, -0.2f, 0.48f,  0.8f, -0.15f, 0.34f),
    FIN(pinion, 0.85f, -0.15f, 0.33f,  0.6f, -0.24f, 0.62f,  0.1f, -0.15f, 0.38f),
};

static const Shape shellback[] = {
    BALL(shell, 0, 0.45f, 0,  1.35f, 1.05f, 1.45f),
    ROD(shell_rim, 0, 0.2f, 0,  0, 0.42f, 0,  1.55f, 1.42f, 10),
    BALL(belly, 0, 0.15f, 0,  1.25f, 0.35f, 1.3f),
    ROD(shell_rim, 0, 1.3f, 0,  0, 1.6f, 0,  0.62f, 0.5f, 6),
    BALL(coal, 0, 1.6f, 0,  0.45f, 0.2f, 0.45f, 5),
    BALLS(coal, 0.5f, 1.15f, -0.75f,  0.2f, 0.16f, 0.2f, 4),
    BALLS(coal, 1, 0.95f, 0.2f,  0.18f, 0.16f, 0.22f, 4),
    RODS(shell_rim, 0.85f, 1, -0.35f,  1.35f, 1.6f, -0.55f,  0.24f, 0, 4),
    RODS(shell_rim, 0.65f, 1, 0.7f,  1, 1.6f, 1.1f,  0.24f, 0, 4),
    RODS(shell_rim, 1, 0.55f, -0.8f,  1.55f, 0.85f, -1.25f,  0.2f, 0, 4),
    BALLS(turtle_hide, 1.45f, 0.08f, -0.85f,  0.55f, 0.16f, 0.32f, 6),
    BALLS(turtle_hide, 1.2f, 0.08f, 1.05f,  0.42f, 0.15f, 0.3f, 6),
    ROD(turtle_hide, 0, 0.25f, 1.3f,  0, 0.35f, 2.2f,  0.22f, 0, 5),
};

static const Shape shellback_head[] = {
    ROD(turtle_hide, 0, -0.05f, 0.1f,  0, -0.35f, 1,  0.25f, 0.34f),
    BALL(turtle_hide, 0, 0, 0,  0.36f, 0.3f, 0.42f),
    ROD(shell_rim, 0, 0.05f, -0.28f,  0, -0.18f, -0.62f,  0.2f, 0, 4),
    BALLS(red_eye, 0.22f, 0.12f, -0.24f,  0.09f, 0.075f, 0.09f, 5),
};

/* Few triangles, for there may be 2,000. Its finish beats the wings. */
static const Shape bat[] = {
    ROD(bat_fur, 0, 0, -0.12f,  0, 0, 0.17f,  0.075f, 0, 3),
    FINS(bat_fur, 0, 0.02f, -0.12f,  0.07f, 0, -0.12f,  0.07f, 0.14f, -0.12f),
    FINS(red_eye, 0.01f, 0, -0.135f,  0.06f, 0.005f, -0.125f,  0.05f, 0.045f, -0.125f),
    FINS(bat_skin, 0.02f, 0, -0.08f,  0.2f, 0.01f, -0.15f,  0.02f, -0.04f, 0.13f),
    FINS(bat_skin, 0.2f, 0.01f, -0.15f,  0.23f, -0.05f, 0.12f,  0.09f, -0.02f, 0.03f),
    FINS(bat_fur, 0.2f, 0.01f, -0.15f,  0.44f, -0.03f, 0.03f,  0.22f, -0.03f, 0.02f),
};

static const Shape far_bat[] = {
    FINS(bat_skin, 0, 0.03f, -0.14f,  0.44f, -0.02f, -0.02f,  0, -0.06f, 0.16f),
};

/* One segment, from 0 to -1 along z. */
static const Shape tentacle[] = {
    ROD(king_flesh, 0, 0, 0.15f,  0, 0, -1.1f,  1, 0.88f),
    RODS(belly, 0.38f, -0.7f, -0.5f,  0.48f, -1.08f, -0.5f,  0.2f, 0.28f, 5),
    ROD(king_moss, 0, 0.8f, -0.5f,  0, 1.5f, -0.3f,  0.3f, 0, 4),
};

static const Shape king[] = {
    BALL(king_hide, 0, 2, 1,  4.1f, 3.6f, 3.4f),
    BALL(king_moss, 0, 0.9f, -0.9f,  2.9f, 2.2f, 2),
    BALL(gullet, 0, 3.5f, -0.7f,  3, 1.7f, 2.3f),
    BALLS(king_hide, 3.4f, 1.2f, 0.5f,  2.5f, 2.4f, 2.5f),
    BALLS(king_moss, 3.7f, 2.7f, 0.6f,  2, 1.1f, 2, 7),
    RODS(king_hide, 4.6f, 1.6f, -0.3f,  6.3f, 1.3f, -2.2f,  1.3f, 0.95f, 7),
    BALLS(king_hide, 6.2f, 0.7f, -2.8f,  1.3f, 1.1f, 1.3f, 7),
    RODS(ivory, 5.4f, 0.9f, -3.5f,  5, -0.1f, -4.7f,  0.32f, 0, 4),
    RODS(ivory, 6.2f, 1, -3.8f,  6.2f, -0.1f, -5.1f,  0.32f, 0, 4),
    RODS(ivory, 7, 0.9f, -3.4f,  7.5f, -0.1f, -4.5f,  0.32f, 0, 4),
    RODS(shell_rim, 4.2f, 3.2f, 0.5f,  5.5f, 5.8f, 0.9f,  0.5f, 0, 4),
    RODS(shell_rim, 5, 2.5f, 0.3f,  6.8f, 4.1f, 0.5f,  0.45f, 0, 4),
    BALLS(rune, 4.1f, 1.9f, -1.7f,  0.25f, 0.25f, 0.2f, 5),
    BALLS(rune, 3.4f, 1.1f, -1.95f,  0.18f, 0.18f, 0.15f, 5),
};

/* In the same frame as the body. king.c adds the eyes. */
static const Shape king_head[] = {
    BALL(king_hide, 0, 5.3f, -0.1f,  3.8f, 2, 3.6f),
    BALL(king_hide, 0, 4.55f, -0.9f,  3.8f, 0.65f, 3.2f),
    BALL(king_moss, 0, 6.6f, 0.3f,  2.9f, 1.1f, 2.7f, 7),
    BALLS(king_hide, 1.9f, 6.05f, -2.5f,  1.15f, 1.15f, 1.05f, 8),
    RODS(king_moss, 0.7f, 6.55f, -3.4f,  3.3f, 7.5f, -2.5f,  0.32f, 0.42f, 5),
    BALLS(pupil, 0.5f, 5.2f, -3.6f,  0.17f, 0.12f, 0.15f, 5),
    RODS(ivory, 0.55f, 4.4f, -3.75f,  0.55f, 3.65f, -3.95f,  0.22f, 0, 4),
    RODS(ivory, 1.5f, 4.4f, -3.5f,  1.55f, 3.2f, -3.8f,  0.3f, 0, 4),
    RODS(ivory, 2.4f, 4.4f, -3,  2.5f, 3.6f, -3.2f,  0.22f, 0, 4),
    RODS(ivory, 3.1f, 4.4f, -2.2f,  3.25f, 3.7f, -2.35f,  0.2f, 0, 4),
    RODS(king_flesh, 3.1f, 4.8f, -2.3f,  5.2f, 5.1f, -3,  0.3f, 0.18f, 5),
    RODS(king_flesh, 5.2f, 5.1f, -3,  6.2f, 3.2f, -3.2f,  0.18f, 0.04f, 5),
    FINS(king_flesh, 3.4f, 5, 0,  5.6f, 7.4f, 0.6f,  2.9f, 6.4f, 0),
    ROD(gold, 0, 7.3f, -0.3f,  0, 8.1f, -0.3f,  1.7f, 1.95f),
    ROD(gold, 0, 8, -1.9f,  0, 10.1f, -2.3f,  0.45f, 0, 4),
    RODS(gold, 1.15f, 8, -1.45f,  1.5f, 9.6f, -1.8f,  0.42f, 0, 4),
    RODS(gold, 1.65f, 8, -0.1f,  2.25f, 9.5f, -0.1f,  0.42f, 0, 4),
    RODS(gold, 0.8f, 8, 1.1f,  1, 9.4f, 1.5f,  0.42f, 0, 4),
    BALL(rune, 0, 7.85f, -2.2f,  0.3f, 0.38f, 0.2f, 4),
};

static const Shape king_jaw[] = {
    BALL(king_hide, 0, -0.55f, -1.3f,  3.7f, 0.95f, 3.1f),
    BALL(gums, 0, -0.05f, -1.4f,  3, 0.5f, 2.5f),
    RODS(ivory, 1, -0.4f, -4,  1.05f, 0.5f, -4.3f,  0.24f, 0, 4),
    RODS(ivory, 2.1f, -0.4f, -3.5f,  2.45f, 1.3f, -4,  0.36f, 0, 4),
    RODS(ivory, 3, -0.4f, -2.6f,  3.3f, 0.5f, -2.8f,  0.24f, 0, 4),
    RODS(king_moss, 0.7f, -1, -3.4f,  0.8f, -2.6f, -3.3f,  0.45f, 0, 4),
    RODS(king_moss, 2, -1, -2.8f,  2.2f, -2.2f, -2.7f,  0.4f, 0, 4),
};

const Model beast_models[] = {
    MODEL(MODEL_GOURD, FINISH_ACTOR, 8, gourd),
    MODEL(MODEL_GATOR, FINISH_ACTOR, 8, gator),
    MODEL(MODEL_GATOR_SNOUT, FINISH_ACTOR, 6, gator_snout),
    MODEL(MODEL_GATOR_TAIL, FINISH_ACTOR, 6, gator_tail),
    MODEL(MODEL_WISP, FINISH_ACTOR, 7, wisp),
    MODEL(MODEL_TOAD, FINISH_ACTOR, 8, toad),
    MODEL(MODEL_TOAD_PAD, FINISH_ACTOR, 9, toad_pad),
    MODEL(MODEL_HERON, FINISH_ACTOR, 6, heron),
    MODEL(MODEL_HERON_NECK, FINISH_ACTOR, 6, heron_neck),
    MODEL(MODEL_HERON_WING, FINISH_ACTOR, 4, heron_wing),
    MODEL(MODEL_SHELLBACK, FINISH_ACTOR, 8, shellback),
    MODEL(MODEL_SHELLBACK_HEAD, FINISH_ACTOR, 6, shellback_head),
    MODEL(MODEL_BAT, FINISH_BAT, 3, bat),
    MODEL(MODEL_FAR_BAT, FINISH_BAT, 3, far_bat),
    MODEL(MODEL_TENTACLE, FINISH_ACTOR, 7, tentacle),
    MODEL(MODEL_KING, FINISH_ACTOR, 10, king),
    MODEL(MODEL_KING_HEAD, FINISH_ACTOR, 10, king_head),
    MODEL(MODEL_KING_JAW, FINISH_ACTOR, 10, king_jaw),
    {0},
};
// clang-format on
