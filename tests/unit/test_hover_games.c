#include "shared/core/random.h"
#include "shared/modes/hover/par.h"
#include "shared/modes/hover/pilot.h"
#include "shared/track/generator.h"
#include "tests/support/circuits.h"
#include "tests/support/hover_rig.h"

static Rig open_arcade(int listed, const char *seats) {
    char track[NAME_SIZE];
    char course[2 * NAME_SIZE];
    generator_listed_name(listed, track);
    text_format(course, sizeof course, "%s" HOVER_ARCADE_SUFFIX, track);
    return rig_open(course, seats, 1);
}

static const Obstacle *first_obstacle(const Rig *rig, ObstacleKind kind) {
    const Obstacle *obstacle = rig->world->obstacles.items;
    while (obstacle->kind != kind) {
        obstacle++;
    }
    return obstacle;
}

/* At full speed, in its lane and just behind it. */
static Craft *aim_at(Rig *rig, const Obstacle *obstacle) {
    float along_m = obstacle->start_m + obstacle->speed_mps * (float)rig->game->sim.tick * TICK_S;
    float across_m = obstacle_across(obstacle, track_section_at(rig->track, along_m)->width_m);
    rig->inputs[0] = rig_input(0, 1, 0);
    return rig_place(rig, 0, across_m, along_m - 9.0f, 0.0f, 90.0f);
}

TEST(each_game_on_a_track_or_a_circuit_is_a_course_of_its_own) {
    Path content = test_folder();
    circuit_write_ring(&content, "ring");
    Error error;
    Library *library = library_open(content.text, &error);
    const char *const names[][HOVER_GAME_COUNT] = {{"easy-1", "easy-1@trial", "easy-1@arcade"},
                                                   {"hard:x", "hard:x@trial", "hard:x@arcade"},
                                                   {"ring", "ring@trial", "ring@arcade"}};
    for (int i = 0; i < COUNT_OF(names); i++) {
        World *race = library_load(library, &hover_mode, names[i][HOVER_RACE], &error);
        assert_non_null(race);
        for (int game = HOVER_TRIAL; game < HOVER_GAME_COUNT; game++) {
            World *world = library_load(library, &hover_mode, names[i][game], &error);
            assert_that(world, "%s", error.text);
            const HoverWorld *hover = world->data;
            assert_int_equal(hover->game, game);
            assert_near(hover->track->length_m, ((HoverWorld *)race->data)->track->length_m, 0);
            assert_false(bytes_equal(buffer_bytes(&world->course), buffer_bytes(&race->course)));
            world_release(world);
        }
        world_release(race);
    }
    const char *const wrong[] = {"@arcade", "easy-1@rally", "easy-1@trial@arcade", "eas-1@trial"};
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        assert_null(library_load(library, &hover_mode, wrong[i], &error));
        assert_contains(error.text, "has no course");
    }
    library_release(library);
}

TEST(obstacles_never_meet_each_other_and_leave_the_grid_clear) {
    for (int listed = 0; listed < GENERATOR_LISTED_COUNT; listed += test_length(7, 1)) {
        Rig rig = open_arcade(listed, "p");
        const Obstacles *all = &rig.world->obstacles;
        int counts[OBSTACLE_KIND_COUNT] = {0};
        for (int i = 0; i < all->count; i++) {
            const Obstacle *a = &all->items[i];
            counts[a->kind]++;
            for (const Obstacle *b = all->items; b < a; b++) {
                assert_true(a->lane != b->lane ||
                            (a->speed_mps == b->speed_mps && fabsf(a->start_m - b->start_m) > 50));
            }
        }
        assert_between(counts[OBSTACLE_BARRIER], 8, 60);
        assert_between(counts[OBSTACLE_CAR], 25, 120);
        Sighting near[OBSTACLES_NEAR_MAX];
        assert_int_equal(obstacles_near(all, rig.track, GO_TICK, 0, 120, 200, near), 0);
        rig_close(&rig);
    }
}

TEST(a_barrier_or_a_car_costs_speed_and_a_held_throttle_gets_past_it) {
    for (ObstacleKind kind = 0; kind < OBSTACLE_KIND_COUNT; kind++) {
        Rig rig = rig_open("easy-1@arcade", "p", 1);
        rig_run_to_go(&rig);
        const Obstacle *obstacle = first_obstacle(&rig, kind);
        const Craft *craft = aim_at(&rig, obstacle);
        rig_run(&rig, 0.2f);
        assert_int_equal(rig.event_counts[HOVER_EVENT_CRASH], 1);
        assert_int_equal(rig.last_events[HOVER_EVENT_CRASH].values[HOVER_CRASH_OBSTACLE_KIND],
                         kind);
        assert_between(vec3_length(craft->body.velocity), 20, 50);
        rig_run(&rig, 3.0f);
        float then_m = obstacle->start_m + obstacle->speed_mps * (float)rig.game->sim.tick * TICK_S;
        assert_between(craft->place.frame.along_m, then_m + CAR_LENGTH_M, INFINITY);
        rig_close(&rig);
    }
}

TEST(crashes_are_predicted_bit_for_bit) {
    Rig server = rig_open("easy-2@arcade", "p", 1);
    Rig client = rig_open("easy-2@arcade", "", 1);
    Frame frame = frame_create(&server.game->world->layout);
    Sim *guess = &client.game->sim;
    while (!game_over(server.game)) {
        if (server.game->sim.tick % 13 == 0) {
            game_capture(server.game, &frame);
            guess->tick = frame.tick;
            hover_mode.adopt(guess, &frame, seat_bit(0));
        }
        /* Down a lane of traffic, and then down one of barriers. */
        const Craft *craft = &client.racers[0].craft;
        float lane_m = guess->tick % 1200 < 600 ? -craft->place.frame.width_m / OBSTACLE_LANES : 0;
        float drift_m = 0.5f * vec3_dot(craft->body.velocity, craft->place.frame.right);
        float steer = 0.15f * (lane_m - craft->place.across_m - drift_m);
        server.inputs[0] = rig_input(clamp_float(steer, -1, 1), 1, 0);
        hover_mode.predict(guess, server.inputs, seat_bit(0));
        guess->tick++;
        rig_step(&server);
        int32_t values[2][BODY_VALUE_COUNT];
        body_pack(&server.racers[0].craft.body, values[0]);
        body_pack(&client.racers[0].craft.body, values[1]);
        assert_memory_equal(values[0], values[1], sizeof values[0]);
    }
    assert_between(server.event_counts[HOVER_EVENT_CRASH], 3, INFINITY);
    frame_destroy(&frame);
    rig_close(&client);
    rig_close(&server);
}

/* One lap by eight bots, which are shown the obstacles or else a clear road. */
static int crashes_of_bots(int listed, HoverGame shown) {
    Rig rig = open_arcade(listed, "pppppppp");
    HoverWorld seen = *rig.world;
    seen.game = shown;
    PilotMemory memories[SEATS_MAX] = {0};
    while (!game_over(rig.game)) {
        Sim sim = rig.game->sim;
        sim.world = &seen;
        for (int seat = 0; seat < SEATS_MAX; seat++) {
            pilot_drive(&sim, seat, 1.0f, &memories[seat], &rig.inputs[seat]);
        }
        rig_step(&rig);
    }
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        assert_true(rig.racers[seat].finished);
    }
    int crashes = rig.event_counts[HOVER_EVENT_CRASH];
    rig_close(&rig);
    return crashes;
}

TEST(bots_find_their_way_through_the_traffic) {
    int laps = 0;
    int crashes = 0;
    int blind_crashes = 0;
    for (int listed = 0; listed < GENERATOR_LISTED_COUNT; listed += test_length(20, 1)) {
        laps += SEATS_MAX;
        crashes += crashes_of_bots(listed, HOVER_ARCADE);
        blind_crashes += crashes_of_bots(listed, HOVER_RACE);
    }
    test_figure("arcade: bots crashed %d times in %d laps, and %d times when blind", crashes, laps,
                blind_crashes);
    assert_between(3 * crashes, 0, blind_crashes);
}

TEST(craft_pass_through_each_other_in_a_time_trial_alone) {
    const char *const courses[] = {"easy-1", "easy-1@trial"};
    for (int game = HOVER_RACE; game <= HOVER_TRIAL; game++) {
        Rig rig = rig_open(courses[game], "pp", 1);
        rig_run_to_go(&rig);
        rig_place(&rig, 0, 0.0f, 20.0f, 0.0f, 60.0f);
        rig_place(&rig, 1, 0.0f, 35.0f, 0.0f, 0.0f);
        rig_run(&rig, 1.0f);
        assert_int_equal(rig.event_counts[HOVER_EVENT_CONTACT] > 0, game == HOVER_RACE);
        rig_close(&rig);
    }
}

TEST(par_from_two_laps_holds_for_five) {
    Rig rig = rig_open("normal-1@trial", "b", 5);
    Par *par = par_create(rig.game->world);
    assert_non_null(par);
    rig_run(&rig, 70.0f);
    Vec3 position = par_craft(par, rig_seconds(&rig) * MS_PER_S).position;
    assert_between(vec3_distance(position, rig.racers[0].craft.body.position), 0, 0.1);
    rig_run_to_end(&rig, 0);
    for (int sector = 0; sector < 5 * TRACK_SECTORS; sector++) {
        int32_t real_ms = rig.racers[0].splits_ms[sector];
        assert_near(par_split_ms(par, sector + 1), real_ms, 0.005 * real_ms);
    }
    par_destroy(par);
    rig_close(&rig);
}

/* A beginner holds the throttle and never brakes. They answer what they saw half a second ago,
 * misjudge it by up to 17 degrees, hold each key for a third of a second, and one time in ten press
 * any key at all. They take no notice of rivals or obstacles. */
static SeatResult race_as_a_beginner(const char *course, int laps, uint64_t seed) {
    enum { REACTION_TICKS = 30, HOLD_TICKS = 20 };
    Rig rig = rig_open(course, "pbbbbbbb", laps);
    const Craft *craft = &rig.racers[0].craft;
    Random random = random_seeded(seed, 0);
    float seen[REACTION_TICKS] = {0};
    for (int tick = 0; !game_over(rig.game); tick++) {
        if (tick % HOLD_TICKS == 0) {
            float angle = seen[tick % REACTION_TICKS] + random_between(&random, -0.3f, 0.3f);
            int key = (angle > 0.1f) - (angle < -0.1f);
            key = random_chance(&random, 0.1f) ? random_below(&random, 3) - 1 : key;
            rig.inputs[0] = rig_input((float)key, 1, 0);
        }
        Vec3 aim = spline_frame(rig.track->spline, 0, craft->place.frame.along_m + 70).position;
        seen[tick % REACTION_TICKS] =
            wrap_angle(craft_bearing(craft, vec3_sub(aim, craft->body.position)) -
                       craft_bearing(craft, craft_forward(craft)));
        rig_step(&rig);
    }
    SeatResult result = game_results(rig.game).seats[0];
    rig_close(&rig);
    return result;
}

TEST(a_slow_and_noisy_beginner_finishes_the_default_course_in_a_full_field) {
    assert_string_equal(hover_mode.default_course, "easy-1");
    const char *const courses[] = {"easy-1", "easy-1@arcade"};
    int seeds = test_length(1, 50);
    for (int i = 0; i < COUNT_OF(courses); i++) {
        int32_t worst_ms = 0;
        for (int seed = 0; seed < seeds; seed++) {
            SeatResult result = race_as_a_beginner(courses[i], 2, (uint64_t)seed);
            assert_true(result.finished);
            assert_between(result.stats[HOVER_STAT_WALL_HITS], 10, INFINITY);
            worst_ms = max_int(worst_ms, result.time_ms);
        }
        test_figure("a beginner finished two laps of %s %d times, at worst in %.1f s", courses[i],
                    seeds, worst_ms / 1e3);
        assert_between(worst_ms, 1, 180000);
    }
}
