#include "client/views/hover/city_plan.h"

#include "client/views/hover/look.h"
#include "shared/core/memory.h"
#include "shared/core/random.h"

/* A vast course gets coarser grids, which bounds the work. */
#define GRID_CELLS_MAX 6000.0f
#define ALLEY_M 6.0f
/* A tower rises above the road by at most this many times its distance from it, to leave a sky. */
#define SKYLINE_SLOPE 1.5f
/* Nothing tall stands within this angle of the starting straight, where the sun sets. */
#define VISTA_RADIANS 0.2f
/* A sign keeps to this upper share of its tower, where it can be seen from the road. */
#define SIGN_HEIGHT_SHARE 0.56f

typedef struct {
    float step_m;
    float reach_m; /* from the road */
    float width_m;
    float height_m;
    bool has_signs;
} Grid;

static const Grid grids[] = {
    {.step_m = 347.0f, .reach_m = 1100.0f, .width_m = 64.0f, .height_m = 380.0f},
    {.step_m = 191.0f, .reach_m = 560.0f, .width_m = 44.0f, .height_m = 220.0f},
    {.step_m = 131.0f, .reach_m = 190.0f, .width_m = 22.0f, .height_m = 210.0f, .has_signs = true},
    {.step_m = 103.0f, .reach_m = 200.0f, .width_m = 32.0f, .height_m = 125.0f},
    {.step_m = 71.0f, .reach_m = 110.0f, .width_m = 36.0f, .height_m = 48.0f},
};

typedef struct {
    const Track *track;
    Vec3 *centres; /* of the sections, at street level */
    SplineFrame start;
    Random random;
    CityPlan *plan;
} Planner;

/* To the road's edge, or a little less. */
static float distance_to_road(const Planner *planner, Vec3 site) {
    float nearest_m = INFINITY;
    for (int i = 0; i < planner->track->section_count; i++) {
        const Section *section = &planner->track->sections[i];
        float margin_m = 0.5f * (section->width_m + section->length_m);
        nearest_m = min_float(nearest_m, vec3_distance(planner->centres[i], site) - margin_m);
    }
    return nearest_m;
}

static bool site_is_free(const CityPlan *plan, const Tower *tower) {
    for (int i = 0; i < plan->count; i++) {
        const Tower *other = &plan->towers[i];
        if (vec3_distance(other->base, tower->base) < other->radius_m + tower->radius_m + ALLEY_M) {
            return false;
        }
    }
    return true;
}

static bool hides_the_sunset(const Planner *planner, const Tower *tower) {
    Vec3 offset = vec3_sub(tower->base, planner->start.position);
    float aside_m = fabsf(vec3_dot(offset, planner->start.right)) - tower->radius_m;
    return aside_m < VISTA_RADIANS * vec3_dot(offset, planner->start.forward);
}

static Tower random_tower(Random *random, const Grid *grid, Vec3 corner, float step_m) {
    Tower tower = {.base = corner};
    tower.base.x += step_m * random_between(random, 0.1f, 0.9f);
    tower.base.z += step_m * random_between(random, 0.1f, 0.9f);
    tower.shape = (TowerShape)random_below(random, TOWER_SIGNED);
    tower.size.x = grid->width_m * random_between(random, 0.65f, 1.15f);
    tower.size.y = grid->height_m * random_between(random, 0.45f, 1.0f);
    tower.size.z = grid->width_m * random_between(random, 0.65f, 1.15f);
    tower.size.z = grid->has_signs ? tower.size.x : tower.size.z;
    tower.turn = random_between(random, 0.0f, TAU);
    tower.luck = random_between(random, 0.0f, 1.0f);
    tower.radius_m = 0.5f * hypotf(tower.size.x, tower.size.z);
    return tower;
}

static void hang_sign(Tower *tower, uint64_t seed) {
    int room = (int)(SIGN_HEIGHT_SHARE * tower->size.y / (SIGN_WIDTH_SHARE * tower->size.x));
    if (room >= SIGN_GLYPHS_MIN) {
        tower->shape = TOWER_SIGNED;
        tower->sign = sign_create(seed, min_int(room, SIGN_GLYPHS_MAX));
    }
}

static void try_site(Planner *planner, const Grid *grid, Vec3 corner, float step_m) {
    CityPlan *plan = planner->plan;
    Tower tower = random_tower(&planner->random, grid, corner, step_m);
    float gap_m = distance_to_road(planner, tower.base) - tower.radius_m;
    if (plan->count == TOWERS_MAX || gap_m < TOWER_CLEARANCE_M || gap_m > grid->reach_m ||
        !site_is_free(plan, &tower)) {
        return;
    }
    float road_m = planner->start.position.y - tower.base.y;
    float slope = hides_the_sunset(planner, &tower) ? 0.02f : SKYLINE_SLOPE;
    tower.size.y = min_float(tower.size.y, road_m + slope * gap_m);
    if (grid->has_signs) {
        hang_sign(&tower, random_next(&planner->random));
    }
    plan->towers[plan->count++] = tower;
}

static void lay_grid(Planner *planner, const Grid *grid) {
    const Track *track = planner->track;
    Vec3 low = {track->low.x - grid->reach_m, street_level_m(track), track->low.z - grid->reach_m};
    float width_m = track->high.x + grid->reach_m - low.x;
    float depth_m = track->high.z + grid->reach_m - low.z;
    float step_m = max_float(grid->step_m, sqrtf(width_m * depth_m / GRID_CELLS_MAX));
    int columns = (int)(width_m / step_m) + 1;
    int rows = (int)(depth_m / step_m) + 1;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            Vec3 corner = {low.x + (float)column * step_m, low.y, low.z + (float)row * step_m};
            try_site(planner, grid, corner, step_m);
        }
    }
}

CityPlan *city_plan_create(const Track *track) {
    Planner planner = {
        .track = track,
        .centres = NEW_ARRAY(Vec3, track->section_count),
        .start = spline_frame(track->spline, 0.0f, 0.0f),
        .random = random_seeded(track->scenery_seed, 0),
        .plan = NEW(CityPlan),
    };
    for (int i = 0; i < track->section_count; i++) {
        const Section *section = &track->sections[i];
        float middle_m = section->along_m + 0.5f * section->length_m;
        planner.centres[i] = spline_frame(track->spline, 0.0f, middle_m).position;
        planner.centres[i].y = street_level_m(track);
    }
    for (int i = 0; i < COUNT_OF(grids); i++) {
        lay_grid(&planner, &grids[i]);
    }
    free(planner.centres);
    return planner.plan;
}
