/* Whole runs: what holds on every seed, how far bots get, and what 100 km does to the numbers. */
#include "shared/core/random.h"
#include "tests/support/test.h"
#include "tests/support/tube_rig.h"

enum { SECTIONS_TO_HARDEST = 14 };

typedef struct {
    int jumps;
    int landings;
    int ticks_upside_down;
    float slowest_upside_down_mps;
    float furthest_off_water_m; /* while upside down */
} Log;

/* Steps, and checks what must hold at every tick. */
static void step_checked(Game *game, float steer, Log *log) {
    const TubeRider *rider = tube_rider(game, 0);
    double before_m = rider->body.distance_m;
    tube_step(game, steer);
    const TubeBody *body = &rider->body;
    SlideSpot spot = rider_spot(game->sim.world, rider);
    assert_true(game->sim.tick <= GO_TICK || body->distance_m > before_m + 0.05);
    /* In the air too, where no side holds it, so that it never lands by being pulled in. */
    assert_between(fabsf(body->across_m), 0,
                   spot.frame.width_m / 2 - TUBE_RADIUS_M +
                       (spot.footing == OFF_FRONT ? 1.5 : 0.001));
    log->jumps += tube_events(game, TUBE_EVENT_JUMP);
    if (tube_events(game, TUBE_EVENT_LANDING)) {
        assert_int_equal(tube_events(game, TUBE_EVENT_WALL), 0);
        assert_between(fabsf(body->across_m), 0, spot.frame.width_m / 2 - 2 * TUBE_RADIUS_M);
        assert_int_equal(spot.footing, ON_TRACK);
        log->landings++;
    }
    if (spot.frame.up.y < -0.5f) {
        log->ticks_upside_down++;
        log->slowest_upside_down_mps = min_float(log->slowest_upside_down_mps, body->speed_mps);
        log->furthest_off_water_m = max_float(log->furthest_off_water_m, fabsf(body->height_m));
    }
}

/* The short form gives each seed one section, of each difficulty in turn. */
TEST(every_section_can_be_ridden_untouched_and_every_jump_lands) {
    int seeds = test_length(140, 1000);
    int sections = test_length(1, SECTIONS_TO_HARDEST);
    Log log = {.slowest_upside_down_mps = INFINITY};
    for (int seed = 1; seed <= seeds; seed++) {
        Game *game = tube_game(tube_world(seed), 1, SEAT_BOT, SKILL_MAX);
        const TubeRider *rider = tube_rider(game, 0);
        int first = test_length(seed % SECTIONS_TO_HARDEST, 0);
        tube_place(game, 0, first * SLIDE_SECTION_M, 0, first ? 30 : 0);
        while (rider->cursor.section.index < first + sections) {
            step_checked(game, 0, &log);
            assert_that(rider->body.struck_row == 0, "seed %d: a hit at %.0f m", seed,
                        rider->body.distance_m);
        }
        game_destroy(game);
    }
    test_figure("%d seeds: %d sections untouched; upside down, %.1f m/s or more and within %.2f m "
                "of still water",
                seeds, log.landings, log.slowest_upside_down_mps, log.furthest_off_water_m);
    assert_int_equal(log.jumps, seeds * sections);
    assert_int_equal(log.landings, log.jumps);
    assert_true(log.ticks_upside_down > seeds * 10);
    assert_between(log.furthest_off_water_m, 0.1, 0.8);
}

TEST(however_a_tube_is_steered_it_goes_forward_and_lands) {
    World *tough = tube_world_tuned(1, "{\"air\": {\"puncture\": 0, \"leak_per_s\": 0}}");
    int seeds = test_length(40, 1000);
    Log log = {.slowest_upside_down_mps = INFINITY};
    for (int seed = 1; seed <= seeds; seed++) {
        ((TubeWorld *)tough->data)->kit->plan.seed = seed;
        Game *game = tube_game(world_hold(tough), 1, SEAT_PERSON, 0);
        Random random = random_seeded((uint64_t)seed, 0);
        int index = seed % SECTIONS_TO_HARDEST;
        tube_rider(game, 0)->cursor = (SlideCursor){0};
        tube_place(game, 0, index * SLIDE_SECTION_M, 0, 20);
        for (float steer = 0; tube_rider(game, 0)->cursor.section.index == index;) {
            steer = random_chance(&random, 0.03f) ? (float)random_below(&random, 3) - 1 : steer;
            step_checked(game, steer, &log);
        }
        game_destroy(game);
    }
    assert_int_equal(log.landings, seeds);
    assert_true(log.ticks_upside_down > 0);
    world_release(tough);
}

static double mean_distance_m(Occupant occupant, int skill, int seeds, bool goes_flat) {
    double total_m = 0;
    for (int seed = 1; seed <= seeds; seed++) {
        Game *game = tube_game(tube_world(seed), 1, occupant, skill);
        game_set_time_limit(game, tube_mode.default_time_limit_s);
        while (!game_over(game)) {
            tube_step(game, 0);
        }
        assert_true(!goes_flat || tube_is_flat(&tube_rider(game, 0)->body));
        total_m += game_results(game).seats[0].score;
        game_destroy(game);
    }
    return total_m / seeds;
}

TEST(skilled_bots_go_much_further_than_unskilled_ones_whose_runs_end) {
    int seeds = test_length(4, 50);
    double idle_m = mean_distance_m(SEAT_PERSON, 0, seeds, true);
    double poor_m = mean_distance_m(SEAT_BOT, 0, seeds, true);
    double fair_m = mean_distance_m(SEAT_BOT, 50, seeds, true);
    double good_m = mean_distance_m(SEAT_BOT, 80, seeds, false);
    double best_m = mean_distance_m(SEAT_BOT, SKILL_MAX, seeds, false);
    test_figure(
        "mean of %d seeds: idle %.0f m; skill 0, %.0f m; 0.5, %.0f m; 0.8, %.0f m; 1, %.0f m",
        seeds, idle_m, poor_m, fair_m, good_m, best_m);
    assert_true(poor_m < good_m && fair_m < good_m && good_m < best_m);
    assert_true(best_m > 5 * poor_m && best_m > 5 * idle_m);
}

/* The most by which a tube strays from where its own speed and drift should have taken it. */
static float jitter_m(Game *game, double until_m) {
    const TubeRider *rider = tube_rider(game, 0);
    float worst_m = 0;
    while (rider->body.distance_m < until_m) {
        Vec3 from = rider_spot(game->sim.world, rider).frame.position;
        Vec3 end = rider->cursor.section.end;
        int index = rider->cursor.section.index;
        tube_step(game, 0);
        assert_false(rider->ended);
        Vec3 to = rider_spot(game->sim.world, rider).frame.position;
        to = rider->cursor.section.index == index ? to : vec3_add(to, end);
        float step_m = rider->body.speed_mps * TICK_S;
        worst_m = max_float(worst_m, fabsf(vec3_distance(from, to) - step_m));
    }
    return worst_m;
}

TEST(a_hundred_kilometres_out_a_tube_moves_as_smoothly_as_at_the_start) {
    Game *game = tube_game(tube_world(1), 1, SEAT_BOT, SKILL_MAX);
    float first_m = jitter_m(game, 2000);
    jitter_m(game, 98000);
    float last_m = jitter_m(game, 100000);
    test_figure("100 km in %u s: a tick strays %.2f mm in the first 2 km and %.2f mm in the last",
                (game->sim.tick - GO_TICK) / TICK_HZ, first_m * 1000.0, last_m * 1000.0);
    assert_between(first_m, 0, 0.001);
    assert_between(last_m, 0, 0.001);
    game_destroy(game);
}
