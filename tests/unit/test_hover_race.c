#include "shared/core/random.h"
#include "tests/support/hover_rig.h"

static const RaceTuning *rules_of(const Rig *rig) {
    return &rig->world->tuning->race;
}

static void leave(Rig *rig, int seat) {
    game_set_seat(rig->game, seat, (Seat){SEAT_EMPTY});
}

/* --- Laps and times --- */

TEST(a_race_reports_its_laps_splits_and_places) {
    Rig rig = rig_open(RIG_OVAL, "bbb", 3);
    rig_run_to_end(&rig, 0);
    Results results = game_results(rig.game);
    assert_int_equal(rig.event_counts[HOVER_EVENT_LAP], 9);
    assert_int_equal(rig.event_counts[HOVER_EVENT_CHECKPOINT],
                     9 * (rig.track->checkpoint_count - 1));
    assert_int_equal(rig.event_counts[HOVER_EVENT_FINISH], 3);
    const Event *last = &rig.last_events[HOVER_EVENT_FINISH];
    assert_int_equal(last->values[HOVER_FINISH_PLACE], 3);
    assert_int_equal(last->values[HOVER_FINISH_TIME_MS],
                     results.seats[last->values[HOVER_EVENT_SEAT]].time_ms);
    for (int seat = 0; seat < 3; seat++) {
        const SeatResult *result = &results.seats[seat];
        assert_int_equal(result->split_count, 3 * TRACK_SECTORS);
        assert_int_equal(result->splits_ms[result->split_count - 1], result->time_ms);
        int best_ms = result->splits_ms[TRACK_SECTORS - 1];
        for (int end = 2 * TRACK_SECTORS - 1; end < result->split_count; end += TRACK_SECTORS) {
            best_ms =
                min_int(best_ms, result->splits_ms[end] - result->splits_ms[end - TRACK_SECTORS]);
        }
        int32_t value = 0;
        assert_true(hover_mode.measures[1].value(&results, seat, &value));
        assert_int_equal(value, best_ms);
        const SeatResult *next = &results.seats[(seat + 1) % 3];
        assert_int_equal(result->place < next->place, result->time_ms < next->time_ms);
    }
    char rules[RULES_TEXT_SIZE];
    hover_mode.measures[0].rules(&results, rules);
    assert_string_equal(rules, "3 laps, 2 rivals");
    assert_true(hover_mode.progress(&rig.game->sim) == 1.0f);
    rig_close(&rig);
}

TEST(two_finishes_in_one_tick_are_told_apart_to_the_millisecond) {
    Rig rig = rig_open("easy-2", "p--p", 1);
    rig_run(&rig, 13.0f);
    rig_place(&rig, 0, -5.0f, rig.track->length_m - 0.96f, 0.0f, 80.0f);
    rig_place(&rig, 3, 5.0f, rig.track->length_m - 0.4f, 0.0f, 80.0f);
    rig_step(&rig);
    Results results = game_results(rig.game);
    assert_int_equal(results.seats[0].time_ms, 10012);
    assert_int_equal(results.seats[3].time_ms, 10005);
    assert_int_equal(results.seats[0].place, 2);
    assert_int_equal(rig.last_events[HOVER_EVENT_FINISH].values[HOVER_FINISH_PLACE], 1);
    rig_close(&rig);
}

TEST(crossing_the_line_back_and_forth_gains_nothing) {
    Rig rig = rig_open("easy-2", "p", 2);
    rig_run_to_go(&rig);
    rig_place(&rig, 0, 0.0f, rig.track->length_m - 2.0f, 0.0f, 10.0f);
    int crossings = 0;
    for (int tick = 0; tick < 20 * TICK_HZ; tick++) {
        int circuit = rig.racers[0].circuit;
        rig.inputs[0] = circuit == 1 ? rig_input(0, 0, 1) : rig_input(0, 1, 0);
        rig_step(&rig);
        crossings += rig.racers[0].circuit != circuit;
    }
    assert_between(crossings, 10, INFINITY);
    assert_int_equal(rig.event_counts[HOVER_EVENT_LAP], 1);
    rig_close(&rig);
}

TEST(a_lap_backwards_is_no_lap) {
    Rig rig = rig_open(RIG_OVAL, "p", 1);
    rig_run_to_go(&rig);
    rig_place(&rig, 0, 0.0f, -5.0f, PI, 0.0f);
    rig.inputs[0] = rig_input(0.3f, 1, 0);
    rig_run(&rig, 30.0f);
    assert_between(racer_distance(rig.track, &rig.racers[0]), -INFINITY, -rig.track->length_m);
    assert_int_equal(rig.racers[0].checkpoints, 0);
    rig_close(&rig);
}

TEST(five_seconds_without_ground_respawn_at_the_last_checkpoint) {
    Rig rig = rig_open("easy-2", "p", 1);
    rig_run_to_go(&rig);
    float checkpoint_m = track_checkpoint_along(rig.track, 2);
    const Craft *craft = rig_place(&rig, 0, 40.0f, checkpoint_m + 50.0f, 0.0f, 0.0f);
    rig_run(&rig, 5.0f - TICK_S);
    assert_int_equal(rig.event_counts[HOVER_EVENT_RESPAWN], 0);
    assert_between(craft->place.height_m, -INFINITY, -100);
    rig_step(&rig);
    assert_int_equal(rig.event_counts[HOVER_EVENT_RESPAWN], 1);
    assert_near(racer_distance(rig.track, &rig.racers[0]), checkpoint_m, 0.1);
    assert_near(craft->place.across_m, 0.0, 0.1);
    assert_true(racer_is_ghost(&rig.racers[0]));
    rig_run_to_end(&rig, seat_bit(0));
    Results results = game_results(rig.game);
    assert_true(results.seats[0].finished);
    assert_int_equal(results.seats[0].respawns, 1);
    rig_close(&rig);
}

TEST(a_checkpoint_passed_outside_the_walls_does_not_count) {
    Rig rig = rig_open("easy-2", "p", 1);
    rig_run_to_go(&rig);
    rig_place(&rig, 0, 40.0f, rig.track->length_m - 5.0f, 0.0f, 90.0f);
    rig_run(&rig, 1.0f);
    assert_false(rig.racers[0].finished);
    assert_int_equal(rig.racers[0].respawns, 1);
    rig_close(&rig);
}

/* --- Seats --- */

TEST(a_person_starts_behind_the_bots_whatever_the_seat) {
    Rig first = rig_open(RIG_OVAL, "pbbbbbbb", 1);
    Rig middle = rig_open(RIG_OVAL, "bbbpbbbb", 1);
    assert_int_equal(laps_place(&first.game->sim, 0), 8);
    assert_true(racer_distance(first.track, &first.racers[0]) ==
                racer_distance(middle.track, &middle.racers[3]));
    rig_close(&first);
    rig_close(&middle);
}

TEST(an_emptied_seat_leaves_the_track_and_comes_last) {
    Rig rig = rig_open(RIG_OVAL, "pp", 1);
    while (rig_seconds(&rig) < 5) {
        rig_step_driving(&rig, seat_bit(0));
    }
    leave(&rig, 0);
    rig_step(&rig);
    Vec3 position;
    assert_false(hover_mode.locate(&rig.game->sim, 0, &position));
    rig_run_to_end(&rig, seat_bit(1));
    Results results = game_results(rig.game);
    assert_true(results.seats[0].played && !results.seats[0].finished);
    assert_int_equal(results.seats[0].place, 2);
    assert_true(results.seats[1].finished);
    rig_close(&rig);
}

TEST(a_finisher_who_leaves_keeps_the_result) {
    Rig rig = rig_open(RIG_OVAL, "p", 1);
    while (!rig.racers[0].finished && !game_over(rig.game)) {
        rig_step_driving(&rig, seat_bit(0));
    }
    Results before = game_results(rig.game);
    leave(&rig, 0);
    rig_run_to_end(&rig, 0);
    Results after = game_results(rig.game);
    assert_true(after.seats[0].finished && results_equal(&before, &after));
    rig_close(&rig);
}

/* --- The end --- */

TEST(an_idle_player_cannot_hold_a_race_open) {
    const char *const fields[] = {"p", "pb", "pp"};
    for (int i = 0; i < COUNT_OF(fields); i++) {
        Rig rig = rig_open(RIG_OVAL, fields[i], 1);
        rig_run_to_end(&rig, seat_bit(1));
        assert_near(rig_seconds(&rig), rules_of(&rig)->idle_after_s + rules_of(&rig)->wind_down_s,
                    1);
        assert_false(game_results(rig.game).seats[0].finished);
        rig_close(&rig);
    }
}

TEST(nor_can_one_who_shuttles_to_and_fro) {
    Rig rig = rig_open("easy-2", "p", 3);
    while (!game_over(rig.game)) {
        bool back = racer_distance(rig.track, &rig.racers[0]) > 0 || (int)rig_seconds(&rig) % 8 > 2;
        rig.inputs[0] = back ? rig_input(0, 0, 0.5f) : rig_input(0, 0.3f, 0);
        rig_step(&rig);
    }
    assert_between(rig_seconds(&rig), 60, 180);
    rig_close(&rig);
}

TEST(a_player_whose_link_drops_for_thirty_seconds_still_finishes) {
    const char *const fields[] = {"p", "pb", "pp"};
    for (int i = 0; i < COUNT_OF(fields); i++) {
        Rig rig = rig_open(RIG_OVAL, fields[i], 1);
        while (!game_over(rig.game)) {
            bool dropped = rig_seconds(&rig) > 3 && rig_seconds(&rig) < 33;
            rig.inputs[0] = (Input){0};
            rig_step_driving(&rig, dropped ? seat_bit(1) : seat_bit(0) | seat_bit(1));
        }
        assert_between(game_results(rig.game).seats[0].time_ms, 33000, 45000);
        rig_close(&rig);
    }
}

TEST(a_slow_player_is_waited_for_long_after_the_bots) {
    Rig rig = rig_open("easy-1", "pb", 1);
    while (!game_over(rig.game)) {
        rig.inputs[0] = game_drive(rig.game, 0, 0);
        rig.inputs[0].values[HOVER_INPUT_THROTTLE] = HOVER_INPUT_FULL / 10;
        rig_step(&rig);
    }
    Results results = game_results(rig.game);
    assert_between(results.seats[0].time_ms, 5 * results.seats[1].time_ms, INFINITY);
    rig_close(&rig);
}

TEST(once_the_people_have_finished_the_bots_are_placed_where_they_are) {
    Rig rig = rig_open("easy-1", "pbb", 1);
    game_set_seat(rig.game, 1, (Seat){SEAT_BOT, CRAFT_COMET, 0});
    game_set_seat(rig.game, 2, (Seat){SEAT_BOT, CRAFT_HORNET, 30});
    rig_run_to_end(&rig, seat_bit(0));
    Results results = game_results(rig.game);
    assert_near(rig_seconds(&rig) - results.seats[0].time_ms / 1000.0, rules_of(&rig)->wind_down_s,
                0.1);
    assert_false(results.seats[1].finished);
    assert_int_equal(results.seats[0].place, 1);
    assert_int_equal(results.seats[2].place, 2);
    assert_int_equal(results.seats[1].place, 3);
    rig_close(&rig);
}

TEST(a_race_with_nobody_in_it_ends) {
    Rig rig = rig_open(RIG_OVAL, "", 1);
    rig_run_to_end(&rig, 0);
    assert_between(rig_seconds(&rig), 0, 4);
    rig_close(&rig);
}

/* --- Determinism --- */

TEST(a_saved_race_resumes_to_the_same_end) {
    Rig rig = rig_open("hard-10", "bbbbbbbb", 1);
    Rig copy = rig_open("hard-10", "", 1);
    rig_run(&rig, 10.0f);
    game_copy(copy.game, rig.game);
    uint64_t saved = game_hash(rig.game);
    rig_run(&rig, 10.0f);
    rig_run(&copy, 10.0f);
    assert_int_equal(game_hash(copy.game), game_hash(rig.game));
    assert_int_not_equal(saved, game_hash(rig.game));
    rig_close(&rig);
    rig_close(&copy);
}

/* Sets each number to one end of its range, or leaves it. */
static void push_to_extremes(const Schema *schema, void *object, Random *random) {
    for (int i = 0; i < schema->count; i++) {
        const SchemaRow *row = &schema->rows[i];
        void *member = (char *)object + row->offset;
        int choice = random_below(random, 3);
        if (row->inner) {
            push_to_extremes(row->inner, member, random);
        } else if (choice < 2) {
            *(float *)member = (float)(choice ? row->max : row->min);
        }
    }
}

TEST(any_tuning_in_range_keeps_every_craft_finite) {
    for (int seed = 0; seed < test_length(30, 1000); seed++) {
        Rig rig = rig_open(RIG_OVAL, "bbbbbbbb", 2);
        Random random = random_seeded((uint64_t)seed, 0);
        HoverTuning tuning = *rig.world->tuning;
        push_to_extremes(&hover_tuning_schema, &tuning, &random);
        HoverWorld world = {rig.world->track, &tuning};
        rig.game->sim.world = &world;
        rig_run(&rig, 10.0f);
        for (int seat = 0; seat < SEATS_MAX; seat++) {
            /* Packing would turn NaN into the least value of each range. */
            const Body *body = &rig.racers[seat].craft.body;
            assert_between(vec3_length(body->position), 0, 3000);
            assert_near(vec3_length(body->down), 1.0, 0.01);
        }
        rig_close(&rig);
    }
}
