#include "client/views/raft/props.h"

#include "shared/core/memory.h"
#include "shared/core/random.h"

#define SMALL_SIGHT_M 42.0f
#define MIDDLE_SIGHT_M 62.0f

enum { SCENERY_STREAM = 1 };

typedef enum { FROM_BANK, FROM_CHANNEL } Datum;

/* One kind of thing in one scenery, on each side of the river. */
typedef struct {
    Scenery scenery;
    ModelId model;
    float per_point; /* how many, on average, for each RiverPoint */
    Datum datum;
    float from_m; /* outward from the datum */
    float to_m;
} Sowing;

static const Sowing sowings[] = {
    {SCENERY_LANDING, MODEL_REEDS, 2.0f, FROM_BANK, -2.5f, 1},
    {SCENERY_LANDING, MODEL_BUSH, 0.6f, FROM_BANK, 3, 9},
    {SCENERY_LANDING, MODEL_HUT, 0.13f, FROM_BANK, -3, 0},
    {SCENERY_LANDING, MODEL_LILIES, 0.7f, FROM_CHANNEL, -2, 9},
    {SCENERY_REEDS, MODEL_REEDS, 5.0f, FROM_BANK, -3, 5},
    {SCENERY_REEDS, MODEL_BUSH, 0.4f, FROM_BANK, 5, 16},
    {SCENERY_REEDS, MODEL_LILIES, 1.2f, FROM_CHANNEL, -2, 12},
    {SCENERY_REEDS, MODEL_SNAG, 0.09f, FROM_BANK, -4, 4},
    {SCENERY_MANGROVES, MODEL_MANGROVE, 0.35f, FROM_BANK, -1, 2},
    {SCENERY_MANGROVES, MODEL_BUSH, 0.5f, FROM_BANK, 3, 10},
    {SCENERY_MANGROVES, MODEL_KNEES, 0.7f, FROM_BANK, -4, 0},
    {SCENERY_MANGROVES, MODEL_TOADSTOOLS, 0.25f, FROM_BANK, -3, 0},
    {SCENERY_MANGROVES, MODEL_LILIES, 0.4f, FROM_CHANNEL, -2, 6},
    {SCENERY_CYPRESS, MODEL_KNEES, 1.2f, FROM_CHANNEL, 0, 16},
    {SCENERY_CYPRESS, MODEL_TOADSTOOLS, 0.22f, FROM_CHANNEL, 1, 16},
    {SCENERY_CYPRESS, MODEL_LILIES, 0.8f, FROM_CHANNEL, -2, 14},
    {SCENERY_RUINS, MODEL_COTTAGE, 0.16f, FROM_BANK, -3, 3},
    {SCENERY_RUINS, MODEL_ARCH, 0.14f, FROM_BANK, -6, -2},
    {SCENERY_RUINS, MODEL_BELFRY, 0.035f, FROM_BANK, -2, 2},
    {SCENERY_RUINS, MODEL_REEDS, 1.2f, FROM_BANK, -4, 1},
    {SCENERY_RUINS, MODEL_LILIES, 0.5f, FROM_CHANNEL, -2, 12},
    {SCENERY_LAKE, MODEL_IDOL, 0.07f, FROM_CHANNEL, 18, 26},
    {SCENERY_LAKE, MODEL_SNAG, 0.15f, FROM_BANK, -22, -2},
    {SCENERY_LAKE, MODEL_BUSH, 0.8f, FROM_BANK, 0, 5},
    {SCENERY_LAKE, MODEL_LILIES, 0.3f, FROM_CHANNEL, 0, 20},
};

typedef struct {
    float sight_m;
    float sway;
    bool built; /* it faces the river, and keeps its distance from the last such thing */
} Habit;

static const Habit habits[MODEL_COUNT] = {
    [MODEL_CYPRESS_TRUNK] = {PROP_SIGHT_MAX_M, 0, false},
    [MODEL_CYPRESS_CROWN] = {PROP_SIGHT_MAX_M, 0.008f, false},
    [MODEL_MANGROVE] = {PROP_SIGHT_MAX_M, 0.006f, false},
    [MODEL_WILLOW] = {PROP_SIGHT_MAX_M, 0.012f, false},
    [MODEL_SNAG] = {PROP_SIGHT_MAX_M, 0, false},
    [MODEL_REEDS] = {MIDDLE_SIGHT_M, 0.06f, false},
    [MODEL_BUSH] = {PROP_SIGHT_MAX_M, 0.015f, false},
    [MODEL_LILIES] = {SMALL_SIGHT_M, 0, false},
    [MODEL_KNEES] = {SMALL_SIGHT_M, 0, false},
    [MODEL_TOADSTOOLS] = {SMALL_SIGHT_M, 0, false},
    [MODEL_HUT] = {PROP_SIGHT_MAX_M, 0, true},
    [MODEL_JETTY] = {MIDDLE_SIGHT_M, 0, true},
    [MODEL_ARCH] = {PROP_SIGHT_MAX_M, 0, true},
    [MODEL_COTTAGE] = {PROP_SIGHT_MAX_M, 0, true},
    [MODEL_BELFRY] = {PROP_SIGHT_MAX_M, 0, true},
    [MODEL_IDOL] = {PROP_SIGHT_MAX_M, 0, true},
};

static const float BUILDING_GAP_M = 7.0f;
static const float BUILDING_BERTH_M = 5.0f; /* beyond the channel */
static const float BUILDING_ASKEW = 0.7f;
static const float JETTY_LENGTH_M = 5.9f;

typedef struct {
    Buffer props;
    Random random;
    Vec3 last_built[2]; /* on each side */
} Plan;

static Prop make(Plan *plan, ModelId model, Vec3 position, float bearing, float size) {
    return (Prop){.model = model,
                  .position = position,
                  .rotation = bearing_rotation(bearing, 0.0f),
                  .scale = {size, size, size},
                  .shade = random_between(&plan->random, 0.8f, 1.1f),
                  .sway = habits[model].sway,
                  .sight_m = habits[model].sight_m};
}

static void add(Plan *plan, Prop prop) {
    buffer_append(&plan->props, &prop, sizeof prop);
}

static void sow_one(Plan *plan, const Sowing *sowing, const RiverPoint *point, int side) {
    Random *random = &plan->random;
    bool built = habits[sowing->model].built;
    float outward = point->bearing + (side ? PI : -PI) / 2;
    float datum_m = sowing->datum == FROM_BANK ? point->width_m / 2 : RIVER_CHANNEL_M;
    float out_m = datum_m + random_between(random, sowing->from_m, sowing->to_m);
    if (sowing->model != MODEL_LILIES) {
        out_m = max_float(out_m, RIVER_CHANNEL_M + (built ? BUILDING_BERTH_M : 1.0f));
    }
    float along_m = random_between(random, 0.0f, RIVER_SPACING_M);
    Vec3 position = vec3_add(vec3_add(point->centre, bearing_point(outward, out_m, 0.0f)),
                             bearing_point(point->bearing, along_m, 0.0f));
    if (built && vec3_distance(position, plan->last_built[side]) < BUILDING_GAP_M) {
        return;
    }
    plan->last_built[side] = built ? position : plan->last_built[side];
    float askew = built ? BUILDING_ASKEW : PI;
    float bearing = outward + PI + random_between(random, -askew, askew);
    float size = random_between(random, built ? 0.95f : 0.7f, 1.25f);
    add(plan, make(plan, sowing->model, position, bearing, size));
}

static void sow(Plan *plan, const RiverPoint *point, int side) {
    for (int i = 0; i < COUNT_OF(sowings); i++) {
        if (sowings[i].scenery != point->scenery) {
            continue;
        }
        int count = (int)(sowings[i].per_point + random_between(&plan->random, 0.0f, 1.0f));
        for (int n = 0; n < count; n++) {
            sow_one(plan, &sowings[i], point, side);
        }
    }
}

static void grow_tree(Plan *plan, const River *river, const Trunk *trunk) {
    Vec3 position = {trunk->x, 0.0f, trunk->z};
    float offset_m;
    RiverPoint point = river_point_near(river, position, &offset_m);
    float bearing = random_between(&plan->random, -PI, PI);
    float size = lerp(0.75f, 1.3f, trunk->radius_m / TRUNK_RADIUS_MAX_M);
    bool ashore = offset_m > point.width_m / 2;
    if (point.scenery == SCENERY_MANGROVES) {
        add(plan, make(plan, MODEL_MANGROVE, position, bearing, size));
    } else if (ashore && point.scenery != SCENERY_CYPRESS && point.scenery != SCENERY_LAKE) {
        add(plan, make(plan, MODEL_WILLOW, position, bearing, size));
    } else {
        Prop stem = make(plan, MODEL_CYPRESS_TRUNK, position, bearing, size);
        stem.scale.x = trunk->radius_m;
        stem.scale.z = trunk->radius_m;
        add(plan, stem);
        add(plan, make(plan, MODEL_CYPRESS_CROWN, position, bearing, size));
    }
}

/* A jetty from the port bank to the raft's stern, and huts that are in sight from the start. */
static void build_landing(Plan *plan, const RaftWorld *world) {
    const Deck *deck = &world->tuning->deck;
    float bank_m = river_point_at(&world->river, 0.0f).width_m / 2;
    float first_m = (deck->width_m + JETTY_LENGTH_M) / 2 + 1.0f;
    int count = (int)((bank_m - first_m) / JETTY_LENGTH_M) + 2;
    for (int i = 0; i < count; i++) {
        Vec3 position = {-first_m - JETTY_LENGTH_M * (float)i, 0.0f, deck->length_m / 4};
        add(plan, make(plan, MODEL_JETTY, position, PI / 2, 1.0f));
    }
    add(plan, make(plan, MODEL_HUT, (Vec3){-bank_m, 0.0f, -16.0f}, 2.2f, 1.2f));
    add(plan, make(plan, MODEL_HUT, (Vec3){bank_m, 0.0f, -21.0f}, -2.3f, 1.2f));
}

static int compare_z(const void *a, const void *b) {
    float first = ((const Prop *)a)->position.z;
    float second = ((const Prop *)b)->position.z;
    return (first > second) - (first < second);
}

Props props_plan(const RaftWorld *world) {
    const River *river = &world->river;
    Plan plan = {.random = random_seeded((uint64_t)world->script.seed, SCENERY_STREAM)};
    for (int i = 0; i < river->trunk_count; i++) {
        grow_tree(&plan, river, &river->trunks[i]);
    }
    for (int i = 0; i < river->point_count; i++) {
        sow(&plan, &river->points[i], 0);
        sow(&plan, &river->points[i], 1);
    }
    if (world->script.legs[0].scenery == SCENERY_LANDING) {
        build_landing(&plan, world);
    }
    Props props = {(Prop *)plan.props.data, (int)(plan.props.size / sizeof(Prop))};
    if (props.count > 0) {
        qsort(props.items, (size_t)props.count, sizeof(Prop), compare_z);
    }
    return props;
}

int props_first_from(const Props *props, float z) {
    int low = 0;
    int high = props->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (props->items[middle].position.z < z) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
