#include "shared/modes/hover/pads.h"
#include "tests/support/hover_rig.h"

/* Every generated track is straight from 100 m before its line to 100 m after. */
#define STRAIGHT_TRACK "easy-2"

static const CraftTuning *tuning_of(const Rig *rig, int seat) {
    return hover_craft_tuning(rig->world->tuning, rig->racers[seat].craft.model);
}

static float speed_of(const Rig *rig, int seat) {
    return vec3_length(rig->racers[seat].craft.body.velocity);
}

/* One person, in the seat that has this model, with the countdown over. */
static Rig lone_craft(const char *course, int model) {
    const char *const seats[CRAFT_MODEL_COUNT] = {"p", "-p", "--p"};
    Rig rig = rig_open(course, seats[model], 3);
    rig_run_to_go(&rig);
    return rig;
}

TEST(a_craft_at_rest_bobs_on_the_spot) {
    Rig rig = rig_open("normal-3", "p", 1);
    const Craft *craft = &rig.racers[0].craft;
    SplinePlace start = craft->place;
    float lowest_m = INFINITY;
    float highest_m = 0.0f;
    for (int tick = 0; tick < 20 * TICK_HZ; tick++) {
        rig.inputs[0] = tick < GO_TICK ? rig_input(1, 1, 0) : rig_input(0, 0, 0);
        rig_step(&rig);
        lowest_m = min_float(lowest_m, craft->place.height_m);
        highest_m = max_float(highest_m, craft->place.height_m);
    }
    assert_near((lowest_m + highest_m) / 2, rig.world->tuning->pads.height_m, 0.02);
    assert_between(highest_m - lowest_m, 0.05, 0.2);
    assert_near(craft->place.frame.along_m, start.frame.along_m, 0.3);
    assert_near(craft->place.across_m, start.across_m, 0.3);
    rig_close(&rig);
}

TEST(each_craft_has_its_own_character) {
    float punch_mps[CRAFT_MODEL_COUNT];
    float top_mps[CRAFT_MODEL_COUNT] = {0};
    float slip_rad[CRAFT_MODEL_COUNT] = {0};
    for (int model = 0; model < CRAFT_MODEL_COUNT; model++) {
        Rig rig = lone_craft(STRAIGHT_TRACK, model);
        const Craft *craft = &rig.racers[model].craft;
        rig.inputs[model] = rig_input(0, 1, 0);
        rig_run(&rig, 1.5f);
        punch_mps[model] = speed_of(&rig, model);
        for (int tick = 0; tick < 40 * TICK_HZ; tick++) {
            rig_step_driving(&rig, seat_bit(model));
            top_mps[model] = max_float(top_mps[model], speed_of(&rig, model));
            float slip = craft_bearing(craft, craft_forward(craft)) -
                         craft_bearing(craft, craft->body.velocity);
            slip_rad[model] = max_float(slip_rad[model], fabsf(slip));
        }
        assert_between(top_mps[model], 80.0, tuning_of(&rig, model)->top_speed_mps + 0.5);
        test_figure("%s: %.0f m/s after 1.5 s, %.0f m/s at most, slides by up to %.0f degrees",
                    hover_mode.variants[model], punch_mps[model], top_mps[model],
                    slip_rad[model] / RADIANS_PER_DEGREE);
        rig_close(&rig);
    }
    assert_between(punch_mps[CRAFT_KESTREL], punch_mps[CRAFT_COMET] + 3,
                   punch_mps[CRAFT_HORNET] - 3);
    assert_between(top_mps[CRAFT_KESTREL], top_mps[CRAFT_HORNET] + 1, top_mps[CRAFT_COMET] - 1);
    assert_between(slip_rad[CRAFT_KESTREL], slip_rad[CRAFT_HORNET], slip_rad[CRAFT_COMET]);
}

TEST(an_engine_off_centre_turns_the_craft) {
    Rig rig = lone_craft(STRAIGHT_TRACK, CRAFT_KESTREL);
    HoverTuning tuning = *rig.world->tuning;
    tuning.kestrel.engine_count = 1; /* the left one */
    HoverWorld world = {rig.world->track, &tuning};
    Craft craft = craft_on_road(&world, CRAFT_KESTREL, 0.0f, 0.0f, 0.0f);
    for (int tick = 0; tick < TICK_HZ; tick++) {
        craft_move(&world, &craft, (Controls){.throttle = 1}, 0.0f);
        craft_settle(&world, &craft);
    }
    assert_between(craft_bearing(&craft, craft_forward(&craft)), 0.1, 0.5);
    rig_close(&rig);
}

TEST(the_brake_stops_a_craft_and_then_reverses_it) {
    Rig rig = lone_craft(STRAIGHT_TRACK, CRAFT_KESTREL);
    const Craft *craft = rig_place(&rig, 0, 0.0f, 0.0f, 0.0f, 90.0f);
    rig.inputs[0] = rig_input(0, 0, 1);
    rig_run(&rig, 3.0f);
    assert_between(craft->place.frame.along_m, 30, 90);
    assert_near(vec3_dot(craft->body.velocity, craft_forward(craft)),
                -rig.world->tuning->handling.reverse_mps, 0.5);
    rig_close(&rig);
}

/* True if it leapt above the walls, which is the one way off the road. */
static bool crash_about(Rig *rig, const Craft *craft) {
    const SplinePlace *place = &craft->place;
    for (int tick = 0; tick < 2 * TICK_HZ; tick++) {
        rig_step(rig);
        if (place->height_m > TRACK_WALL_HEIGHT_M) {
            return true;
        }
        assert_that(fabsf(place->across_m) < place->frame.width_m / 2 && place->height_m > 0,
                    "%.1f m across and %.1f m up at %.0f m", place->across_m, place->height_m,
                    place->frame.along_m);
        assert_between(-vec3_dot(craft->body.down, place->frame.normal), 0.9, 1.01);
    }
    return false;
}

TEST(no_wall_lets_a_craft_through_or_becomes_its_floor) {
    for (int model = 0; model < CRAFT_MODEL_COUNT; model++) {
        Rig rig = lone_craft("hard-10", model);
        int tries = test_length(100, 2000);
        int leaps = 0;
        for (int i = 0; i < tries; i++) {
            float along_m = rig.track->length_m * (float)i / (float)tries;
            float bearing = 2.4f * (float)i; /* the golden angle spreads them evenly */
            rig.inputs[model] = rig_input(i % 3 - 1, 1, 0);
            leaps +=
                crash_about(&rig, rig_place(&rig, model, 0, along_m, bearing, i % 2 ? 100 : 130));
        }
        assert_between(rig.event_counts[HOVER_EVENT_WALL], tries, INFINITY);
        assert_between(leaps, 0, tries / 100.0);
        rig_close(&rig);
    }
}

TEST(a_pad_on_a_wall_turns_down_only_slowly) {
    Rig rig = lone_craft(STRAIGHT_TRACK, CRAFT_KESTREL);
    const PadTuning *pads = &rig.world->tuning->pads;
    float half_width_m = rig.track->sections[0].width_m / 2;
    Craft *craft = rig_place(&rig, 0, half_width_m - 1.5f, 0.0f, 0.0f, 0.0f);
    const SplineFrame *road = &craft->place.frame;
    craft->body.down = vec3_unit(vec3_step(road->right, road->up, -1.0f), VEC3_ZERO);
    Ground ground = pads_feel(rig.world, craft, 0.0f);
    assert_between(vec3_dot(ground.normal, road->right), -0.2, -0.05);

    Vec3 down = vec3_scale(road->up, -1.0f);
    float turned = vec3_distance(pads_follow_down(pads, down, road->right), down);
    assert_between(turned, 0.01, pads->down_rate_radps * TICK_S);
    rig_run(&rig, 1.0f);
    assert_between(vec3_dot(craft->body.down, down), 0.999, 1.001);
    rig_close(&rig);
}

TEST(a_craft_on_its_back_rights_itself) {
    Rig rig = lone_craft(STRAIGHT_TRACK, CRAFT_KESTREL);
    Body *body = &rig_place(&rig, 0, 0.0f, 0.0f, 0.0f, 0.0f)->body;
    body->rotation = quat_multiply(body->rotation, quat_about(VEC3_FORWARD, 3.0f));
    rig_run(&rig, 3.0f);
    assert_between(quat_rotate(body->rotation, VEC3_UP).y, 0.99, 1.01);
    rig_close(&rig);
}

TEST(a_glancing_wall_costs_a_little_and_a_square_one_nearly_all) {
    Rig rig = lone_craft(STRAIGHT_TRACK, CRAFT_KESTREL);
    const float bearings[] = {0.15f, PI / 2};
    float kept[2];
    for (int i = 0; i < 2; i++) {
        const Craft *craft = rig_place(&rig, 0, 9.0f, 0.0f, bearings[i], 90.0f);
        rig.inputs[0] = rig_input(0, 1, 0);
        while (rig.event_counts[HOVER_EVENT_WALL] == i && rig_seconds(&rig) < 5) {
            rig_step(&rig);
        }
        assert_int_equal(rig.last_events[HOVER_EVENT_WALL].values[HOVER_WALL_SIDE], 1);
        assert_true(vec3_dot(craft->body.velocity, craft->place.frame.right) < 0.0f);
        kept[i] = speed_of(&rig, 0) / 90.0f;
    }
    assert_between(kept[0], 0.85, 0.97);
    assert_between(kept[1], 0.1, 0.4);
    rig_close(&rig);
}

TEST(craft_never_pass_through_each_other) {
    Rig rig = rig_open(STRAIGHT_TRACK, "pp", 3);
    rig_run_to_go(&rig);
    for (int i = 0; i < 60; i++) {
        float gap_m = 20.0f + 0.13f * (float)i;
        bool head_on = i % 2;
        const Craft *a = rig_place(&rig, 0, 0.0f, 10.0f, 0.0f, 100.0f);
        const Craft *b =
            rig_place(&rig, 1, 0.0f, 10.0f + gap_m, head_on ? PI : PI / 2, head_on ? 100.0f : 0.0f);
        int contacts = rig.event_counts[HOVER_EVENT_CONTACT];
        for (int tick = 0; tick < TICK_HZ / 3; tick++) {
            rig_step(&rig);
            assert_between(b->place.frame.along_m - a->place.frame.along_m, 2.5, 100);
        }
        assert_true(rig.event_counts[HOVER_EVENT_CONTACT] > contacts);
    }
    rig_close(&rig);
}

TEST(a_shunt_keeps_momentum) {
    Rig rig = rig_open(STRAIGHT_TRACK, "pp", 3);
    Craft *a = rig_place(&rig, 0, 0.0f, 10.0f, 0.0f, 60.0f);
    Craft *b = rig_place(&rig, 1, 0.0f, 15.5f, 0.0f, 40.0f);
    assert_near(craft_collide(rig.world, a, b), 20.0, 0.1);
    float mass_a = tuning_of(&rig, 0)->mass_kg;
    float mass_b = tuning_of(&rig, 1)->mass_kg;
    assert_near(mass_a * speed_of(&rig, 0) + mass_b * speed_of(&rig, 1), mass_a * 60 + mass_b * 40,
                20.0);
    assert_between(speed_of(&rig, 1) - speed_of(&rig, 0), 1, 19);
    rig_close(&rig);
}

TEST(a_craft_can_stand_still_upside_down) {
    Rig rig = lone_craft("hard-3", CRAFT_HORNET);
    float along_m = 0.0f;
    while (along_m < rig.track->length_m &&
           spline_frame(rig.track->spline, 0, along_m).up.y > -0.95f) {
        along_m += 1.0f;
    }
    const Craft *craft = rig_place(&rig, CRAFT_HORNET, 3.0f, along_m, 0.0f, 0.0f);
    rig_run(&rig, 8.0f);
    assert_between(craft->body.down.y, 0.9, 1.0);
    assert_near(craft->place.height_m, rig.world->tuning->pads.height_m, 0.15);
    rig_close(&rig);
}
