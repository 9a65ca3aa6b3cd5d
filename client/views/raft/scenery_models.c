#include "client/views/raft/models.h"

static const Paint bark = DYED(0x6e5c48);
static const Paint pale_bark = DYED(0x8d8672);
static const Paint dark_leaf = DYED(0x2f5c3c);
static const Paint leaf = DYED(0x4c7c3c);
static const Paint bright_leaf = DYED(0x789c48);
static const Paint moss = DYED(0x8aa678);
static const Paint straw = DYED(0xb0a058);
static const Paint bulrush = DYED(0x5a3820);
static const Paint plank = DYED(0x8a6844);
static const Paint stone = DYED(0x9aa49c);
static const Paint dark_stone = DYED(0x66746e);
static const Paint slate = DYED(0x4a5660);
static const Paint hollow = FAST(0x0c1412);
static const Paint lamp = GLOWING(0xffb040, 2.4f);
static const Paint petal = GLOWING(0xf4dce8, 0.6f);
static const Paint foxfire = GLOWING(0x50e0c0, 1.2f);

// clang-format off
static const Shape cypress_trunk[] = {
    ROD(bark, 0, 0, 0,  0, 1.3f, 0,  1.75f, 1.08f),
    ROD(bark, 0, 1.3f, 0,  0, 7, 0,  1.05f, 0.8f),
    ROD(bark, 0, 7, 0,  0, 13, 0,  0.8f, 0.4f),
    FINS(bark, 0.8f, 2.6f, 0.3f,  2.4f, 0, 1,  0.6f, 0, 0.2f),
    FINS(bark, 0.5f, 2.2f, -0.7f,  1.4f, 0, -2,  0.4f, 0, -0.5f),
};

static const Shape cypress_crown[] = {
    ROD(bark, 0, 7.5f, 0,  3.2f, 10, 0.8f,  0.22f, 0.08f, 3),
    ROD(bark, 0, 8.5f, 0,  -2.8f, 11, -1.2f,  0.22f, 0.08f, 3),
    BALL(dark_leaf, 2.8f, 10.3f, 0.8f,  2.6f, 0.7f, 2.3f),
    BALL(leaf, -2.4f, 11.3f, -1,  2.8f, 0.8f, 2.5f),
    BALL(dark_leaf, 0.2f, 13, 0.3f,  3, 1.1f, 2.8f),
    FIN(moss, 2.2f, 9.9f, 0.2f,  2.9f, 9.9f, 0.9f,  2.6f, 6.6f, 0.6f),
    FIN(moss, 3.8f, 10.1f, 1.6f,  4.4f, 10.1f, 1,  4.1f, 7.6f, 1.3f),
    FIN(moss, 1.2f, 8.6f, 0.3f,  1.7f, 8.9f, 0.5f,  1.5f, 6, 0.4f),
    FIN(moss, -1.8f, 10.8f, -1.6f,  -2.5f, 10.8f, -0.9f,  -2.1f, 7, -1.2f),
    FIN(moss, -3.8f, 11, -1.8f,  -4.2f, 11, -1,  -4, 8.2f, -1.4f),
    FIN(moss, -0.3f, 12.4f, 2.2f,  0.5f, 12.4f, 2.3f,  0.1f, 9, 2.2f),
};

static const Shape mangrove[] = {
    ROD(pale_bark, 0, 1.8f, 0,  0.3f, 5.2f, 0,  0.45f, 0.26f),
    RODS(pale_bark, 0, 2.4f, 0,  1.4f, 1.6f, 0.5f,  0.2f, 0.15f, 3),
    RODS(pale_bark, 1.4f, 1.6f, 0.5f,  2.2f, 0, 0.9f,  0.15f, 0.1f, 3),
    RODS(pale_bark, 0, 2.1f, 0,  0.8f, 1.3f, -1.2f,  0.2f, 0.14f, 3),
    RODS(pale_bark, 0.8f, 1.3f, -1.2f,  1.2f, 0, -2,  0.14f, 0.09f, 3),
    ROD(pale_bark, 0, 2.2f, 0,  0.1f, 1.4f, 1.5f,  0.2f, 0.14f, 3),
    ROD(pale_bark, 0.1f, 1.4f, 1.5f,  0.2f, 0, 2.3f,  0.14f, 0.09f, 3),
    RODS(pale_bark, 0, 2, 0,  0.6f, 0, 0.2f,  0.2f, 0.1f, 3),
    RODS(pale_bark, 0.2f, 4, 0,  2.2f, 5.8f, 0.4f,  0.18f, 0.1f, 3),
    BALL(leaf, 2, 6.1f, 0.5f,  2.3f, 1.3f, 2.2f),
    BALL(dark_leaf, -1.9f, 6, -0.2f,  2.4f, 1.3f, 2.4f),
    BALL(bright_leaf, 0, 7.2f, 0,  2.3f, 1.3f, 2.3f),
    FINS(moss, 3, 5.6f, 0.4f,  3.3f, 5.6f, 0.6f,  3.1f, 2.6f, 0.5f),
};

static const Shape willow[] = {
    ROD(bark, 0, 0, 0,  0.3f, 3, 0,  0.75f, 0.42f),
    ROD(bark, 0.3f, 3, 0,  1.8f, 6.4f, 0.3f,  0.36f, 0.15f, 4),
    ROD(bark, 0.3f, 3, 0,  -1.4f, 6.8f, -0.4f,  0.36f, 0.15f, 4),
    BALL(leaf, 1.9f, 6.6f, 0.3f,  2.6f, 1.4f, 2.5f),
    BALL(dark_leaf, -1.6f, 7.1f, -0.4f,  2.8f, 1.5f, 2.7f),
    BALL(bright_leaf, 0.2f, 8.3f, 0,  2.2f, 1.2f, 2.1f),
    FINS(leaf, 3.2f, 6.6f, -0.8f,  3.9f, 6.6f, 0.4f,  3.7f, 2.6f, -0.2f),
    FINS(moss, 1.4f, 6.5f, 1.9f,  2.6f, 6.5f, 1.6f,  2.1f, 3, 1.9f),
    FINS(leaf, 1, 6.6f, -2,  2.3f, 6.6f, -1.7f,  1.7f, 2.4f, -2),
};

static const Shape snag[] = {
    ROD(pale_bark, 0, 0, 0,  0.5f, 3.2f, 0,  0.42f, 0.22f),
    ROD(pale_bark, 0.5f, 3.2f, 0,  0.1f, 5.8f, 0.3f,  0.22f, 0),
    ROD(pale_bark, 0.3f, 2.2f, 0,  1.9f, 3.4f, 0.3f,  0.15f, 0.08f, 3),
    ROD(pale_bark, 1.9f, 3.4f, 0.3f,  2.2f, 4.7f, 0.2f,  0.08f, 0, 3),
    ROD(pale_bark, 0.4f, 3, 0,  -1.4f, 4.4f, -0.4f,  0.13f, 0, 3),
    FIN(moss, 1.2f, 2.9f, 0.2f,  1.6f, 3.2f, 0.3f,  1.4f, 1.4f, 0.2f),
};

static const Shape reeds[] = {
    FINS(straw, 0.1f, 0, 0,  0.24f, 0, 0.06f,  0.4f, 2.1f, 0.1f),
    FINS(bright_leaf, 0.4f, 0, 0.3f,  0.52f, 0, 0.2f,  1, 1.6f, 0.5f),
    FINS(leaf, 0.7f, 0, -0.3f,  0.8f, 0, -0.2f,  1.3f, 1.2f, -0.5f),
    FINS(bright_leaf, 0.25f, 0, -0.6f,  0.36f, 0, -0.5f,  0.5f, 1.8f, -1),
    FINS(straw, 0.3f, 0, 0.7f,  0.34f, 0, 0.84f,  0.35f, 1.5f, 1.2f),
    FIN(straw, -0.03f, 0, 0.3f,  0.05f, 0, 0.35f,  0.08f, 2.7f, 0.4f),
    ROD(bulrush, 0.06f, 2, 0.38f,  0.075f, 2.4f, 0.39f,  0.055f, 0.055f, 3),
    FIN(straw, -0.5f, 0, -0.1f,  -0.44f, 0, -0.17f,  -0.7f, 2.3f, -0.2f),
    ROD(bulrush, -0.64f, 1.65f, -0.18f,  -0.67f, 2, -0.19f,  0.055f, 0.055f, 3),
};

static const Shape bush[] = {
    BALL(dark_leaf, 0, 1.3f, 0,  2.2f, 1.3f, 1.9f),
    BALL(leaf, 1.7f, 0.9f, 0.6f,  1.5f, 0.9f, 1.4f),
    FINS(bright_leaf, 0, 1.5f, -0.4f,  0.3f, 1.5f, 0.3f,  1.5f, 3.3f, 0),
};

static const Shape lilies[] = {
    ROD(bright_leaf, 0, 0, 0,  0, 0.03f, 0,  0.45f, 0.45f),
    ROD(leaf, 0.9f, 0, 0.4f,  0.9f, 0.02f, 0.4f,  0.33f, 0.33f),
    ROD(leaf, -0.5f, 0, 0.8f,  -0.5f, 0.02f, 0.8f,  0.27f, 0.27f),
    ROD(petal, 0.1f, 0.03f, 0,  0.1f, 0.15f, 0,  0.03f, 0.13f, 5),
};

static const Shape knees[] = {
    ROD(bark, 0, 0, 0,  0.05f, 0.9f, 0,  0.24f, 0.05f),
    ROD(bark, 0.6f, 0, 0.3f,  0.65f, 0.5f, 0.3f,  0.18f, 0.04f),
    ROD(bark, -0.5f, 0, 0.5f,  -0.1f, 0.55f, 1.1f,  0.13f, 0.1f),
    ROD(bark, -0.1f, 0.55f, 1.1f,  0.5f, 0, 1.7f,  0.1f, 0.12f),
};

static const Shape toadstools[] = {
    ROD(bark, -1.2f, 0.2f, 0,  1.2f, 0.3f, 0.2f,  0.24f, 0.3f),
    ROD(moss, 0, 0.4f, 0.1f,  0.05f, 0.95f, 0.1f,  0.05f, 0.04f, 3),
    ROD(foxfire, 0.05f, 0.92f, 0.1f,  0.06f, 1.1f, 0.1f,  0.26f, 0.05f),
    ROD(foxfire, 0.55f, 0.62f, 0.1f,  0.57f, 0.75f, 0.1f,  0.17f, 0.03f),
    ROD(foxfire, -0.5f, 0.52f, 0,  -0.52f, 0.63f, 0,  0.14f, 0.03f),
};

static const Shape hut[] = {
    RODS(bark, 1.9f, 0, 1.7f,  1.8f, 2, 1.6f,  0.13f, 0.11f),
    RODS(bark, 1.9f, 0, -2.6f,  1.8f, 3, -2.5f,  0.13f, 0.09f),
    RODS(bark, 1.85f, 0.3f, -2.5f,  -1.8f, 1.8f, -2.5f,  0.05f, 0.05f),
    BOX(plank, 0, 2, -0.4f,  4.2f, 0.18f, 4.6f),
    BOX(plank, 0, 3.2f, 0.2f,  3.4f, 2.3f, 2.9f),
    BOX(bark, 0, 2.85f, -2.5f,  3.6f, 0.07f, 0.07f),
    ROD(straw, 0, 4.1f, 0,  0, 6.3f, 0,  3.3f, 0.1f, 7),
    BOX(hollow, 0, 2.95f, -1.26f,  0.75f, 1.7f, 0.04f),
    BOXES(lamp, 1.1f, 3.3f, -1.26f,  0.55f, 0.65f, 0.04f),
    BOXES(lamp, 1.71f, 3.3f, 0.2f,  0.04f, 0.65f, 0.9f),
    BALLS(lamp, 1.8f, 3.15f, -2.5f,  0.15f, 0.2f, 0.15f),
};

static const Shape jetty[] = {
    BOXES(plank, 0.38f, 0.42f, 0,  0.7f, 0.1f, 5.9f),
    RODS(bark, 0.85f, 0, 2.6f,  0.85f, 0.9f, 2.6f,  0.11f, 0.1f),
    RODS(bark, 0.85f, 0, 0,  0.85f, 0.8f, 0,  0.11f, 0.1f),
    ROD(bark, -0.85f, 0, -2.6f,  -0.85f, 0.9f, -2.6f,  0.11f, 0.1f),
    ROD(bark, 0.85f, 0, -2.6f,  0.85f, 2.4f, -2.6f,  0.11f, 0.06f),
    BALL(lamp, 0.85f, 2.5f, -2.6f,  0.14f, 0.19f, 0.14f),
    ROD(bulrush, -0.3f, 0.47f, 1.5f,  -0.3f, 1.2f, 1.5f,  0.3f, 0.3f, 7),
};

static const Shape arch[] = {
    BOXES(stone, 1.9f, 1.8f, 0,  0.9f, 3.6f, 0.9f),
    BOXES(dark_stone, 1.9f, 0.3f, 0,  1.3f, 0.6f, 1.3f),
    BOXES(dark_stone, 1.9f, 3.6f, 0,  1.2f, 0.25f, 1.2f),
    RODS(stone, 1.9f, 3.6f, 0,  1.2f, 5, 0,  0.55f, 0.5f),
    RODS(stone, 1.3f, 4.85f, 0,  -0.1f, 5.7f, 0,  0.5f, 0.5f),
    BOX(dark_stone, 3.4f, 1.2f, 0,  2.2f, 2.4f, 0.6f),
    BOX(stone, 5.1f, 0.6f, 0,  1.3f, 1.2f, 0.6f),
    BALL(leaf, 1.2f, 5.4f, 0,  1, 0.45f, 0.8f, 5),
    FIN(moss, 0.3f, 5.2f, -0.4f,  0.9f, 5, -0.4f,  0.6f, 2.8f, -0.4f),
};

static const Shape cottage[] = {
    BOX(stone, 0, 1.2f, 0,  4.4f, 2.4f, 5.4f),
    FIN(stone, -2.2f, 2.4f, -2.7f,  2.2f, 2.4f, -2.7f,  0, 4.8f, -2.7f),
    FIN(stone, -2.2f, 2.4f, 2.7f,  2.2f, 2.4f, 2.7f,  0, 4.8f, 2.7f),
    FINS(slate, 2.6f, 2, -3,  0, 4.9f, -3,  2.6f, 2, 3),
    FINS(slate, 0, 4.9f, -3,  0, 4.9f, -0.5f,  1.5f, 3.25f, 0.5f),
    RODS(bark, 2.4f, 2.2f, 1.2f,  0, 4.8f, 1.2f,  0.08f, 0.08f),
    ROD(bark, 0, 4.8f, -2.7f,  0, 4.8f, 2.9f,  0.1f, 0.1f),
    BOX(dark_stone, 1.2f, 4.3f, 2.3f,  0.7f, 2.6f, 0.7f),
    BOXES(hollow, 1.1f, 1.2f, -2.71f,  0.8f, 1.1f, 0.04f),
    BOXES(hollow, 2.21f, 1.1f, 0,  0.04f, 1, 1.4f),
    BOX(foxfire, 0, 3.2f, -2.72f,  0.45f, 0.6f, 0.04f),
};

static const Shape belfry[] = {
    BOX(stone, 0, 4, 0,  3.4f, 8, 3.4f),
    BOX(dark_stone, 0, 8, 0,  3.9f, 0.35f, 3.9f),
    BOXES(stone, 1.4f, 9.3f, 1.4f,  0.6f, 2.4f, 0.6f),
    BOXES(stone, 1.4f, 9.3f, -1.4f,  0.6f, 2.4f, 0.6f),
    ROD(slate, 0, 10.5f, 0,  0.3f, 15.5f, 0,  2.8f, 0, 8),
    ROD(straw, 0, 9, 0,  0, 10.3f, 0,  0.7f, 0.25f, 6),
    BOX(hollow, 0, 1.2f, 0,  1.3f, 2.4f, 3.46f),
    BOX(foxfire, 0, 5.6f, 0,  0.45f, 1.3f, 3.46f),
    BOX(foxfire, 0, 5.6f, 0,  3.46f, 1.3f, 0.45f),
};

static const Shape idol[] = {
    ROD(dark_stone, 0, 0, 0,  0, 4.2f, 0,  1.3f, 0.9f),
    BALL(stone, 0, 5, 0,  1.6f, 1.2f, 1.4f),
    BALLS(foxfire, 0.7f, 5.5f, -1,  0.25f, 0.2f, 0.2f, 4),
    BOX(hollow, 0, 4.7f, -1.1f,  1.5f, 0.25f, 0.4f),
    RODS(stone, 0.8f, 5.8f, 0,  1.3f, 7.3f, 0,  0.3f, 0, 4),
    ROD(stone, 0, 6, 0,  0, 7.8f, 0,  0.3f, 0, 4),
};

const Model scenery_models[] = {
    MODEL(MODEL_CYPRESS_TRUNK, FINISH_SCENERY, 7, cypress_trunk),
    MODEL(MODEL_CYPRESS_CROWN, FINISH_SCENERY, 5, cypress_crown),
    MODEL(MODEL_MANGROVE, FINISH_SCENERY, 5, mangrove),
    MODEL(MODEL_WILLOW, FINISH_SCENERY, 5, willow),
    MODEL(MODEL_SNAG, FINISH_SCENERY, 5, snag),
    MODEL(MODEL_REEDS, FINISH_SCENERY, 3, reeds),
    MODEL(MODEL_BUSH, FINISH_SCENERY, 5, bush),
    MODEL(MODEL_LILIES, FINISH_SCENERY, 7, lilies),
    MODEL(MODEL_KNEES, FINISH_SCENERY, 4, knees),
    MODEL(MODEL_TOADSTOOLS, FINISH_SCENERY, 6, toadstools),
    MODEL(MODEL_HUT, FINISH_SCENERY, 4, hut),
    MODEL(MODEL_JETTY, FINISH_SCENERY, 5, jetty),
    MODEL(MODEL_ARCH, FINISH_SCENERY, 4, arch),
    MODEL(MODEL_COTTAGE, FINISH_SCENERY, 4, cottage),
    MODEL(MODEL_BELFRY, FINISH_SCENERY, 4, belfry),
    MODEL(MODEL_IDOL, FINISH_SCENERY, 6, idol),
    {0},
};
// clang-format on
