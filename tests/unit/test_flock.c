#include "shared/core/memory.h"
#include "shared/core/random.h"
#include "shared/flock/flight.h"
#include "shared/flock/grid.h"
#include "shared/modes/raft/world.h"
#include "tests/support/raft_script.h"

enum { HZ = 60, BATS = 200 };

static const float STEP_S = 1.0f / HZ;
static const Vec3 GOAL = {0, 2.6f, 0};
static const Trunks NO_TRUNKS = {0};

static FlockRules built_in_rules(void) {
    World *world = raft_world_from(NULL, NULL);
    FlockRules rules = ((const RaftWorld *)world->data)->tuning->flock;
    world_release(world);
    return rules;
}

static Vec3 random_vector(Random *random, float size) {
    Vec3 vector;
    vector.x = random_between(random, -size, size);
    vector.y = random_between(random, -1, 1);
    vector.z = random_between(random, -size, size);
    return vector;
}

/* Release by free(flock.boids.x), which is the start of the block. */
static Flock scatter(int count, Vec3 middle, float spread_m) {
    Flock flock = flock_at(memory_new(1, flock_size(count)), count);
    Random random = random_seeded(1, 0);
    for (int slot = 0; slot < count; slot++) {
        Vec3 position = vec3_add(middle, random_vector(&random, spread_m));
        flock_place(&flock, slot, position, random_vector(&random, 5));
    }
    return flock;
}

TEST(the_grid_finds_what_a_search_of_every_pair_finds) {
    FlockRules rules = built_in_rules();
    /* The last is too wide for cells of one sight each. */
    static const float spreads_m[] = {9, 20, 70};
    for (int round = 0; round < COUNT_OF(spreads_m); round++) {
        Flock flock = scatter(333, GOAL, spreads_m[round]);
        flock.alive[5] = 0;
        Grid grid = grid_build(&flock, rules.sight_m);
        assert_int_equal(grid.count, 332);
        int pairs = 0;
        for (int index = 0; index < grid.count; index++) {
            Neighbours expected = {0};
            for (int other = 0; other < flock.capacity; other++) {
                Vec3 way = vec3_sub(boid_position(&flock.boids, other),
                                    boid_position(&flock.boids, flock.slots[index]));
                if (flock.alive[other] && other != flock.slots[index] &&
                    vec3_length(way) < rules.sight_m) {
                    expected.count++;
                    expected.offset = vec3_add(expected.offset, way);
                    expected.velocity =
                        vec3_add(expected.velocity, boid_velocity(&flock.boids, other));
                }
            }
            Neighbours found = grid_neighbours(&flock, &grid, &rules, index);
            assert_near(found.count, expected.count, 0);
            assert_near(vec3_distance(found.offset, expected.offset), 0, 1e-4);
            assert_near(vec3_distance(found.velocity, expected.velocity), 0, 1e-4);
            pairs += (int)found.count;
        }
        assert_true(pairs > 20);
        free(flock.boids.x);
    }
}

TEST(the_vector_path_gives_the_same_bits_as_the_portable_one) {
    /* A heap whose runs are cut short, a swarm, and strays; and counts that leave lanes empty. */
    static const struct {
        int count;
        float spread_m;
    } cases[] = {{1, 1}, {7, 1}, {501, 0}, {333, 6}, {1000, 12}, {99, 70}};
    static const Trunk trunks[] = {{2, -5, 1}, {-3, 0, 0.4f}, {1, 4, 0.7f}};
    FlockRules rules = built_in_rules();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Flock flocks[] = {scatter(cases[i].count, GOAL, cases[i].spread_m),
                          scatter(cases[i].count, GOAL, cases[i].spread_m)};
        flocks[0].path = FLOCK_PORTABLE;
        bool has_vector_path = flocks[1].path != FLOCK_PORTABLE;
        for (int tick = 0; tick < test_length(2, 60) * HZ && has_vector_path; tick++) {
            for (Flock *flock = flocks; flock < flocks + COUNT_OF(flocks); flock++) {
                flock->alive[tick * 7 % flock->capacity] ^= tick % 3 == 1;
                flock_step(flock, &rules, GOAL, (Trunks){trunks, COUNT_OF(trunks)}, STEP_S);
            }
            assert_that(memcmp(flocks[0].boids.x, flocks[1].boids.x, flock_size(cases[i].count)) ==
                            0,
                        "%d boids differ after tick %d", cases[i].count, tick);
        }
        free(flocks[0].boids.x);
        free(flocks[1].boids.x);
        if (!has_vector_path) {
            skip();
        }
    }
}

/* Two boids side by side, for half a second. Returns how far apart they end. */
static float fly_pair(FlockRules rules, float apart_m, Vec3 second_velocity, float *mismatch_mps) {
    Flock flock = scatter(2, GOAL, 1);
    flock_place(&flock, 0, (Vec3){0, 4, 0}, (Vec3){0, 0, -5});
    flock_place(&flock, 1, (Vec3){apart_m, 4, 0}, second_velocity);
    for (int tick = 0; tick < HZ / 2; tick++) {
        flock_step(&flock, &rules, GOAL, NO_TRUNKS, STEP_S);
    }
    *mismatch_mps = vec3_distance(boid_velocity(&flock.boids, 0), boid_velocity(&flock.boids, 1));
    apart_m = vec3_distance(boid_position(&flock.boids, 0), boid_position(&flock.boids, 1));
    free(flock.boids.x);
    return apart_m;
}

TEST(boids_draw_together_keep_apart_and_fall_in_line) {
    FlockRules rules = built_in_rules();
    rules.pull_mps2 = 0;
    float mismatch_mps;
    assert_between(fly_pair(rules, 2.0f, (Vec3){0, 0, -5}, &mismatch_mps), 1.0, 1.7);
    assert_between(fly_pair(rules, 0.2f, (Vec3){0, 0, -5}, &mismatch_mps), 0.7, 2.0);
    rules.cohesion = 0;
    fly_pair(rules, 1.2f, (Vec3){1, 0, -5}, &mismatch_mps);
    assert_between(mismatch_mps, 0, 0.3);
}

TEST(the_goal_does_not_pull_a_boid_that_is_near_and_facing_away) {
    FlockRules rules = built_in_rules();
    static const struct {
        float range_m;
        float speed_mps;
        bool pulled;
    } cases[] = {{5, 5, false}, {5, -5, true}, {15, 5, true}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Flock flock = scatter(1, GOAL, 1);
        Vec3 velocity = {0, 0, cases[i].speed_mps};
        flock_place(&flock, 0, (Vec3){1, GOAL.y, cases[i].range_m}, velocity);
        flock_step(&flock, &rules, GOAL, NO_TRUNKS, STEP_S);
        float change_mps = vec3_distance(boid_velocity(&flock.boids, 0), velocity);
        assert_int_equal(change_mps > 0.01f, cases[i].pulled);
        free(flock.boids.x);
    }
}

typedef struct {
    int passes[BATS];
    bool near[BATS];
    float clearance_m;
    long scrapes;
    long bat_ticks;
} Tally;

static void tally_bat(Tally *tally, int bat, Vec3 at, Vec3 goal, Trunks trunks) {
    float range_m = level_length(vec3_sub(at, goal));
    tally->passes[bat] += !tally->near[bat] && range_m < 4;
    tally->near[bat] = range_m < (tally->near[bat] ? 9 : 4);
    Trunks around = trunks_between(trunks, at.z - 2, at.z + 2);
    for (int i = 0; i < around.count; i++) {
        const Trunk *trunk = &around.items[i];
        float gap_m = level_length(vec3_sub(at, (Vec3){trunk->x, 0, trunk->z})) - trunk->radius_m;
        tally->clearance_m = min_float(tally->clearance_m, gap_m);
    }
    tally->bat_ticks++;
}

TEST(a_swarm_in_the_cypresses_makes_pass_after_pass_and_never_enters_a_trunk) {
    World *loaded = raft_world_from(NULL, NULL);
    const RaftWorld *world = loaded->data;
    const FlockRules *rules = &world->tuning->flock;
    Trunks trunks = river_trunks(&world->river);
    int leg = 0;
    while (world->script.legs[leg].swarm_count == 0) {
        leg++;
    }
    int32_t start = script_leg_start(&world->script, leg);
    Flock flock =
        scatter(BATS, raft_pose_apply(raft_world_pose(world, start), (Vec3){20, 3, -25}), 6);
    Tally tally = {.clearance_m = INFINITY};
    for (int tick = 0; tick < 60 * HZ; tick++) {
        Vec3 goal = raft_pose_apply(raft_world_pose(world, start + tick), GOAL);
        int scrapes = flock_step(&flock, rules, goal, trunks, STEP_S);
        tally.scrapes += tick > 0 ? scrapes : 0; /* some start inside */
        for (int bat = 0; bat < BATS; bat++) {
            Vec3 at = boid_position(&flock.boids, bat);
            assert_between(at.y, rules->floor_m, rules->ceiling_m);
            tally_bat(&tally, bat, at, goal, trunks);
        }
    }
    int fewest = INT32_MAX;
    int passes = 0;
    for (int bat = 0; bat < BATS; bat++) {
        fewest = min_int(fewest, tally.passes[bat]);
        passes += tally.passes[bat];
    }
    double scraping = (double)tally.scrapes / (double)tally.bat_ticks;
    test_figure(
        "200 bats, 60 s: %.1f passes each (fewest %d); nearest to bark %.2f m; sliding along "
        "bark in %.3f%% of steps",
        (double)passes / BATS, fewest, tally.clearance_m, scraping * 100);
    assert_true(fewest >= 3);
    /* They do come near trunks, and it is steering that keeps them out. */
    assert_between(tally.clearance_m, TRUNK_CLEARANCE_M - 0.001, 0.6);
    assert_between(scraping, 0, 0.001);
    free(flock.boids.x);
    world_release(loaded);
}

TEST(a_boid_headed_for_the_middle_of_a_trunk_flows_round_it) {
    FlockRules rules = built_in_rules();
    const Trunk trunk = {0, -10, TRUNK_RADIUS_MAX_M};
    Flock flock = scatter(1, GOAL, 1);
    flock_place(&flock, 0, (Vec3){0, 3, 0}, (Vec3){0, 0, -rules.speed_max_mps});
    for (int tick = 0; tick < 3 * HZ; tick++) {
        assert_int_equal(flock_step(&flock, &rules, (Vec3){0, 3, -60}, (Trunks){&trunk, 1}, STEP_S),
                         0);
    }
    assert_between(flock.boids.z[0], -22, -15);
    free(flock.boids.x);
}

TEST(a_heap_of_boids_in_one_spot_spreads_out) {
    FlockRules rules = built_in_rules();
    Flock flock = scatter(2000, GOAL, 0);
    for (int tick = 0; tick < 2 * HZ; tick++) {
        flock_step(&flock, &rules, GOAL, NO_TRUNKS, STEP_S);
    }
    Grid grid = grid_build(&flock, rules.sight_m);
    assert_between(vec3_distance(grid.low, grid.high), 8, 60);
    free(flock.boids.x);
}

static Flight fly(float climb_mps, float turn_per_s, float *wing_sweep) {
    Flight flight = {0};
    Vec3 at = {0, 3, 0};
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (int tick = 0; tick < 2 * HZ; tick++) {
        at = vec3_step(at, bearing_point(turn_per_s * (float)tick * STEP_S, 6, climb_mps), STEP_S);
        flight_follow(&flight, at, STEP_S);
        if (tick > HZ) {
            lowest = min_float(lowest, flight_wing_angle(&flight));
            highest = max_float(highest, flight_wing_angle(&flight));
        }
    }
    *wing_sweep = highest - lowest;
    return flight;
}

TEST(wings_flap_in_a_climb_glide_in_a_dive_and_bank_into_a_turn) {
    float sweep;
    assert_near(fly(2, 0, &sweep).roll, 0, 0.01);
    assert_between(sweep, 1.5, 2);
    fly(-2, 0, &sweep);
    assert_near(sweep, 0, 0.01);
    Flight right = fly(0, 1.5f, &sweep);
    assert_between(quat_rotate(flight_rotation(&right), VEC3_RIGHT).y, -0.9, -0.4);
    Flight left = fly(0, -1.5f, &sweep);
    assert_between(quat_rotate(flight_rotation(&left), VEC3_RIGHT).y, 0.4, 0.9);
}
