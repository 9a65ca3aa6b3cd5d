/* A tube on the slide: motion, floating, knocks, air and the end of a run. */
#include "shared/modes/tube/hazards.h"
#include "shared/modes/tube/waves.h"
#include "tests/support/test.h"
#include "tests/support/tube_rig.h"

static void run_for(Game *game, float seconds, float steer) {
    for (int tick = 0; tick < (int)(seconds * TICK_HZ); tick++) {
        tube_step(game, steer);
    }
}

static SlideSpot spot_of(const Game *game) {
    return rider_spot(game->sim.world, tube_rider(game, 0));
}

/* Takes the hazards out of the section that seat 0 is in, and returns it. */
static SlideSection *clear_section(Game *game) {
    SlideSection *section = &tube_rider(game, 0)->cursor.section;
    section->row_count = 0;
    return section;
}

static void lay_hazard(Game *game, float ahead_m, bool mine) {
    TubeRider *rider = tube_rider(game, 0);
    SlideSection *section = &rider->cursor.section;
    section->rows[section->row_count++] =
        (HazardRow){.along_m = rider_along(rider) + ahead_m,
                    .count = 1,
                    .hazards = {{rider->body.across_m + 0.2f, mine}}};
}

static void step_until(Game *game, TubeEvent kind, int limit_s) {
    for (int tick = 0; tick < limit_s * TICK_HZ; tick++) {
        tube_step(game, 0);
        if (tube_events(game, kind)) {
            return;
        }
    }
    test_fail("no %s in %d s", tube_mode.events[kind].name, limit_s);
}

/* --- Water --- */

TEST(a_tube_left_alone_settles_level_at_the_waterline) {
    const float drops_m[] = {1.0f, -0.5f};
    for (int i = 0; i < COUNT_OF(drops_m); i++) {
        Game *game =
            tube_game(tube_world_tuned(1, "{\"water\": {\"wave_scale\": 0}}"), 1, SEAT_PERSON, 0);
        TubeBody *body = &tube_rider(game, 0)->body;
        body->height_m = drops_m[i];
        body->pitch = 0.4f;
        body->roll = -0.3f;
        run_for(game, 2.9f, 0);
        assert_near(body->height_m, 0, 0.002);
        assert_near(body->climb_mps, 0, 0.01);
        assert_near(body->pitch, 0, 0.003);
        assert_near(body->roll, 0, 0.003);
        game_destroy(game);
    }
}

TEST(a_waiting_tube_rides_up_and_down_with_the_waves) {
    Game *game = tube_game(tube_world(1), 1, SEAT_PERSON, 0);
    const TubeBody *body = &tube_rider(game, 0)->body;
    float lowest_m = 0;
    float highest_m = 0;
    run_for(game, 0.5f, 0);
    while (game->sim.tick < GO_TICK) {
        tube_step(game, 0);
        Swell swell = {waves_time_s(game->sim.tick), 1, 6};
        assert_near(body->height_m, waves_height(&swell, 0, 0), 0.1);
        lowest_m = min_float(lowest_m, body->height_m);
        highest_m = max_float(highest_m, body->height_m);
    }
    assert_between(highest_m - lowest_m, 0.25, 0.7);
    assert_near(body->distance_m, 0, 0);
    game_destroy(game);
}

TEST(waves_are_calmer_at_the_sides_and_repeat_without_a_seam) {
    float middle_m = 0;
    float side_m = 0;
    for (int metre = 0; metre < SLIDE_SECTION_M; metre++) {
        Swell swell = {1.5f, 1, 5};
        middle_m = max_float(middle_m, waves_height(&swell, 0, (float)metre));
        side_m = max_float(side_m, waves_height(&swell, 5, (float)metre));
    }
    assert_between(middle_m, 0.2, 0.3);
    assert_between(side_m, 0.01, 0.3 * middle_m);
    assert_near(waves_height(&(Swell){0, 1, 5}, 1, 0),
                waves_height(&(Swell){WAVES_PERIOD_S, 1, 5}, 1, SLIDE_SECTION_M), 1e-4);
}

/* --- Motion --- */

static float gain_on_slope(float low, float high) {
    Game *game = tube_game(tube_world(1), 1, SEAT_PERSON, 0);
    for (int distance_m = 0; distance_m < 5000; distance_m += 2) {
        tube_place(game, 0, distance_m, 0, 22);
        SlideSpot spot = spot_of(game);
        if (spot.footing == ON_TRACK && spot.frame.forward.y >= low &&
            spot.frame.forward.y <= high) {
            clear_section(game);
            tube_step(game, 0);
            float gain_mps2 = (tube_rider(game, 0)->body.speed_mps - 22) * TICK_HZ;
            game_destroy(game);
            return gain_mps2;
        }
    }
    test_fail("no slope from %g to %g", low, high);
}

TEST(a_tube_speeds_up_downhill_and_slows_uphill) {
    assert_between(gain_on_slope(-1, -0.4f), 6, 16);
    assert_between(gain_on_slope(0, 0), 0.5, 2);
    assert_between(gain_on_slope(0.8f, 1), -6, -1);
}

TEST(the_sides_hold_a_tube_in_less_its_radius_and_spin_and_squash_it) {
    for (int sign = -1; sign <= 1; sign += 2) {
        float side = (float)sign;
        Game *game = tube_game(tube_world(3), 1, SEAT_PERSON, 0);
        const TubeBody *body = &tube_rider(game, 0)->body;
        tube_place(game, 0, 0, 0, 20);
        clear_section(game);
        while (!tube_events(game, TUBE_EVENT_WALL)) {
            tube_step(game, side);
        }
        assert_true(body->squash > 0.5f && side * body->spin_per_s < -4 &&
                    side * body->drift_mps < 0);
        run_for(game, 2, side);
        while (spot_of(game).footing == ON_TRACK) {
            float limit_m = spot_of(game).frame.width_m / 2 - TUBE_RADIUS_M;
            assert_between(side * body->across_m, limit_m - 0.3, limit_m + 0.001);
            tube_step(game, side);
        }
        game_destroy(game);
    }
}

TEST(tubes_that_meet_bounce_apart_spinning) {
    Game *game = tube_game(tube_world(1), 2, SEAT_PERSON, 0);
    tube_place(game, 0, 1, -1.2f, 20);
    tube_place(game, 1, 1, 1.2f, 20);
    TubeBody *left = &tube_rider(game, 0)->body;
    TubeBody *right = &tube_rider(game, 1)->body;
    left->drift_mps = 9;
    step_until(game, TUBE_EVENT_CONTACT, 1);
    assert_int_equal(tube_events(game, TUBE_EVENT_CONTACT), 2);
    assert_true(right->drift_mps > 3 && right->drift_mps > left->drift_mps);
    assert_true(left->spin_per_s < -2 && right->spin_per_s > 2);
    assert_true(left->squash > 0.3f && right->squash > 0.3f);
    game_destroy(game);
}

/* --- Air --- */

static Game *game_before(bool mine) {
    Game *game = tube_game(tube_world(1), 1, SEAT_PERSON, 0);
    tube_place(game, 0, 1, 0, 20);
    clear_section(game);
    lay_hazard(game, 5, mine);
    return game;
}

TEST(a_buoy_knocks_a_tube_aside_but_leaves_its_air) {
    Game *game = game_before(false);
    const TubeBody *body = &tube_rider(game, 0)->body;
    step_until(game, TUBE_EVENT_BUOY, 1);
    assert_true(body->drift_mps < -5 && body->speed_mps < 16 && body->squash == 1);
    run_for(game, 1, 0);
    assert_true(body->air == 1 && body->holes == 0);
    game_destroy(game);
}

TEST(a_mine_makes_one_hole_which_leaks_until_the_end_of_the_section_patches_it) {
    Game *game = game_before(true);
    const TubeBody *body = &tube_rider(game, 0)->body;
    step_until(game, TUBE_EVENT_PUNCTURE, 1);
    assert_near(body->air, 0.8, 0.002);
    run_for(game, 5, 1);
    assert_int_equal(body->holes, 1);
    assert_near(body->air, 0.8 - 5 * 0.028, 0.005);
    step_until(game, TUBE_EVENT_JUMP, 30);
    assert_true(body->holes == 0 && body->air < 0.4f);
    step_until(game, TUBE_EVENT_LANDING, 5);
    assert_near(body->air, 1, 0);
    Results results = game_results(game);
    assert_int_equal(results.seats[0].stats[TUBE_STAT_PUNCTURES], 1);
    assert_int_equal(results.seats[0].split_count, 1);
    game_destroy(game);
}

TEST(a_flat_tube_ends_the_run_and_scores_the_metres_it_had_gone) {
    Game *game = game_before(true);
    TubeBody *body = &tube_rider(game, 0)->body;
    body->air = 0.3f;
    body->holes = 1;
    step_until(game, TUBE_EVENT_FLAT, 5);
    int32_t flat_at_m = (int32_t)body->distance_m;
    assert_false(game_over(game));
    run_for(game, 2, 1);
    assert_true(game_over(game) && body->speed_mps == 0 && body->distance_m > flat_at_m + 5);
    Results results = game_results(game);
    assert_true(results.seats[0].finished);
    assert_int_equal(results.seats[0].score, flat_at_m);
    game_destroy(game);
}

/* --- The end --- */

TEST(the_time_limit_ends_a_run_that_mines_cannot) {
    World *world = tube_world_tuned(1, "{\"air\": {\"puncture\": 0, \"leak_per_s\": 0}}");
    Game *game = tube_game(world, 1, SEAT_PERSON, 0);
    game_set_time_limit(game, 20);
    run_for(game, 15, 0);
    game_set_time_limit(game, 40);
    step_until(game, TUBE_EVENT_TIME_UP, 30);
    run_for(game, 2, 0);
    assert_true(game_over(game));
    assert_int_equal(game_results(game).seats[0].time_ms, 40 * MS_PER_S);
    game_destroy(game);
}

TEST(a_flat_person_waits_only_for_bots_that_are_behind) {
    Game *game = tube_game(tube_world(1), 2, SEAT_BOT, SKILL_MAX);
    game_set_seat(game, 0, (Seat){.occupant = SEAT_PERSON});
    tube_place(game, 0, 300, 0, 20);
    tube_rider(game, 0)->body.air = 0;
    while (!game_over(game)) {
        tube_step(game, 0);
    }
    Results results = game_results(game);
    assert_int_equal(results.seats[0].score, 300);
    assert_int_equal(results.seats[1].score, 301);
    assert_true(results.seats[1].finished && results.seats[1].place == 1);
    game_destroy(game);
}

TEST(a_rider_who_leaves_in_mid_run_is_gone_and_does_not_finish) {
    Game *game = tube_game(tube_world(1), 1, SEAT_PERSON, 0);
    run_for(game, 5, 0);
    game_set_seat(game, 0, (Seat){.occupant = SEAT_EMPTY});
    tube_step(game, 0);
    Results results = game_results(game);
    assert_true(game_over(game) && results.seats[0].played && !results.seats[0].finished);
    game_destroy(game);
}

/* --- Prediction --- */

TEST(a_client_that_adopts_any_tick_predicts_the_next_exactly) {
    Game *server = tube_game(tube_world(4), TUBE_SEATS, SEAT_PERSON, 0);
    Game *client = tube_game(tube_world(4), TUBE_SEATS, SEAT_PERSON, 0);
    Frame sent = frame_create(&server->world->layout);
    Frame predicted = frame_create(&server->world->layout);
    game_capture(server, &sent);
    for (int tick = 0; tick < 50 * TICK_HZ; tick++) {
        Input inputs[SEATS_MAX] = {0};
        for (int seat = 0; seat < TUBE_SEATS; seat++) {
            inputs[seat] = game_drive(server, seat, 30 * seat);
        }
        client->sim.tick = sent.tick;
        tube_mode.adopt(&client->sim, &sent, 0xf);
        tube_mode.predict(&client->sim, inputs, 0xf);
        game_step(server, inputs);
        game_capture(server, &sent);
        game_capture(client, &predicted);
        assert_memory_equal(sent.values, predicted.values,
                            sent.layout.value_count * sizeof(int32_t));
    }
    frame_destroy(&sent);
    frame_destroy(&predicted);
    game_destroy(server);
    game_destroy(client);
}

TEST(any_values_in_range_can_be_adopted_driven_and_predicted) {
    Game *game = tube_game(tube_world(1), TUBE_SEATS, SEAT_PERSON, 0);
    Frame frame = frame_create(&game->world->layout);
    Random random = random_seeded(3, 0);
    game->sim.tick = GO_TICK;
    for (int round = 0; round < test_length(30, 1000); round++) {
        for (int slot = 0; slot < TUBE_KIND_COUNT * TUBE_SEATS; slot++) {
            const EntityKind *kind = &tube_mode.kinds[slot / TUBE_SEATS];
            int32_t *values = frame_put(&frame, slot / TUBE_SEATS, slot % TUBE_SEATS, 0);
            for (int i = 0; i < kind->field_count; i++) {
                const Field *field = &kind->fields[i];
                int32_t any = field->min + random_below(&random, field->max - field->min + 1);
                values[i] = (int32_t[]){field->min, field->max, any}[random_below(&random, 3)];
            }
        }
        tube_mode.adopt(&game->sim, &frame, 1);
        for (int tick = 0; tick < 20; tick++) {
            Input inputs[SEATS_MAX] = {game_drive(game, 0, SKILL_MAX)};
            tube_mode.predict(&game->sim, inputs, 1);
        }
        Vec3 position;
        assert_true(tube_mode.locate(&game->sim, 0, &position) && isfinite(vec3_length(position)));
    }
    frame_destroy(&frame);
    game_destroy(game);
}
