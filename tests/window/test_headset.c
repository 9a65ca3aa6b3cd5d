/* All of a headset that needs neither a runtime nor a picture. */
#include "client/views/raft/worn.h"
#include "client/xr/bindings.h"
#include "client/xr/lifecycle.h"
#include "client/xr/rig.h"
#include "tests/support/raft_script.h"
#include "tests/window/support/measure.h"

#define FRAME_S 0.02f

/* --- The runtime's side --- */

static Duty enter(Lifecycle *lifecycle, XrSessionState state) {
    XrEventDataBuffer buffer = {0};
    XrEventDataSessionStateChanged event = {XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED,
                                            .state = state};
    memcpy(&buffer, &event, sizeof event);
    return lifecycle_hear(lifecycle, &buffer);
}

TEST(a_session_is_put_on_taken_off_and_put_on_again) {
    static const struct {
        XrSessionState state;
        Duty duty;
        bool running, worn;
    } steps[] = {
        {XR_SESSION_STATE_IDLE, DUTY_NONE, false, false},
        {XR_SESSION_STATE_READY, DUTY_BEGIN_SESSION, true, false},
        {XR_SESSION_STATE_SYNCHRONIZED, DUTY_NONE, true, false},
        {XR_SESSION_STATE_VISIBLE, DUTY_NONE, true, true},
        {XR_SESSION_STATE_FOCUSED, DUTY_NONE, true, true},
        {XR_SESSION_STATE_VISIBLE, DUTY_NONE, true, true},
        {XR_SESSION_STATE_SYNCHRONIZED, DUTY_NONE, true, false},
        {XR_SESSION_STATE_STOPPING, DUTY_END_SESSION, false, false},
    };
    Lifecycle lifecycle = {0};
    for (int i = 0; i < 2 * COUNT_OF(steps); i++) {
        int step = i % COUNT_OF(steps);
        assert_int_equal(enter(&lifecycle, steps[step].state), steps[step].duty);
        assert_int_equal(lifecycle.running, steps[step].running);
        assert_int_equal(lifecycle_is_worn(&lifecycle), steps[step].worn);
    }
    assert_int_equal(enter(&lifecycle, XR_SESSION_STATE_EXITING), DUTY_QUIT);
    assert_int_equal(enter(&lifecycle, XR_SESSION_STATE_LOSS_PENDING), DUTY_GIVE_UP);
    XrEventDataBuffer loss = {.type = XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING};
    assert_int_equal(lifecycle_hear(&lifecycle, &loss), DUTY_GIVE_UP);
}

TEST(only_a_move_of_the_stage_voids_an_alignment_and_a_sensor_outranks_the_state) {
    Lifecycle lifecycle = {.state = XR_SESSION_STATE_FOCUSED};
    XrEventDataBuffer buffer = {0};
    const XrReferenceSpaceType spaces[] = {XR_REFERENCE_SPACE_TYPE_LOCAL,
                                           XR_REFERENCE_SPACE_TYPE_STAGE};
    for (int i = 0; i < COUNT_OF(spaces); i++) {
        XrEventDataReferenceSpaceChangePending event = {
            XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING, .referenceSpaceType = spaces[i]};
        memcpy(&buffer, &event, sizeof event);
        lifecycle_hear(&lifecycle, &buffer);
        assert_int_equal(lifecycle.recentres, i + 1);
        assert_int_equal(lifecycle.stage_moves, i);
    }
    for (XrBool32 present = 0; present <= 1; present++) {
        PresenceEvent event = {PRESENCE_EVENT_TYPE, .present = present};
        memcpy(&buffer, &event, sizeof event);
        lifecycle_hear(&lifecycle, &buffer);
        assert_int_equal(lifecycle_is_worn(&lifecycle), present);
    }
}

TEST(every_controller_can_aim_fire_take_and_call_and_no_button_does_two_things) {
    static const HandAction on_both[] = {HAND_ACTION_GRIP_POSE, HAND_ACTION_AIM_POSE,
                                         HAND_ACTION_TRIGGER, HAND_ACTION_HAPTIC};
    for (const ControllerKind *kind = controller_kinds; kind < controller_kinds + CONTROLLER_KINDS;
         kind++) {
        for (int i = 0; i < COUNT_OF(on_both); i++) {
            assert_true(kind->paths[on_both[i]][LEFT_HAND] && kind->paths[on_both[i]][RIGHT_HAND]);
        }
        assert_non_null(kind->paths[HAND_ACTION_SQUEEZE][RIGHT_HAND]);
        assert_non_null(kind->paths[HAND_ACTION_MENU][LEFT_HAND]);
        for (int pair = 0; pair < HAND_ACTION_COUNT * HAND_ACTION_COUNT * HAND_COUNT; pair++) {
            int side = pair % HAND_COUNT;
            int first = pair / HAND_COUNT % HAND_ACTION_COUNT;
            int second = pair / HAND_COUNT / HAND_ACTION_COUNT;
            const char *a = kind->paths[first][side];
            const char *b = kind->paths[second][side];
            assert_that(first == second || !a || !b || !text_equal(a, b), "%s: %s", kind->profile,
                        a);
        }
    }
}

TEST(the_sight_takes_in_displays_that_are_turned_outward) {
    Tracking tracking = tracking_unknown();
    tracking.head.rotation = quat_about(VEC3_UP, 2.0f);
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        tracking.eyes[eye].rotation = quat_about(VEC3_UP, 2.0f + (eye == 0 ? 0.25f : -0.25f));
    }
    Camera sight = tracking_sight(&tracking);
    assert_between(sight.right, tan(PI / 4 + 0.25), 2.5);
    assert_near(sight.left, -sight.right, 1e-3);
}

/* --- Hands --- */

TEST(a_trembling_trigger_clicks_once_and_help_needs_a_long_hold) {
    Tracking tracking = tracking_unknown();
    Gestures gestures = {0};
    int clicks = 0;
    int calls = 0;
    for (int frame = 0; frame < 400; frame++) {
        tracking.hands[LEFT_HAND].trigger = frame % 2 ? 0.65f : 0.5f;
        /* Let go just short of it, and then held for far longer. */
        tracking.hands[RIGHT_HAND].buttons[HAND_SECONDARY] = frame != 90;
        gestures_update(&gestures, &tracking, FRAME_S);
        MenuInput menu = {0};
        gestures_add_menu(&gestures, &(Pointer){0.25f, 0.5f}, false, &menu);
        clicks += menu.press.kind == PRESS_CLICK && menu.press.at.x == 0.25f;
        calls += gestures.asks_help;
        assert_true(frame > 185 || calls == 0);
    }
    assert_int_equal(clicks, 1);
    assert_int_equal(calls, 1);
    assert_int_equal(gestures_pointing_hand(&gestures), LEFT_HAND);
}

static Stick steering_of(bool lacks_stick, Vec3 axis, float degrees) {
    Tracking tracking = tracking_unknown();
    Quat tilt = quat_about(axis, degrees * RADIANS_PER_DEGREE);
    tracking.hands[RIGHT_HAND] = (TrackedHand){
        .tracked = true,
        .aim.rotation = quat_multiply(quat_about(VEC3_UP, 2.0f), tilt),
        .lacks_stick = lacks_stick,
    };
    Gestures gestures = {0};
    Controls controls = {0};
    gestures_update(&gestures, &tracking, FRAME_S);
    gestures_add_controls(&gestures, &controls);
    return controls.move;
}

TEST(only_a_controller_with_no_stick_steers_by_its_tilt) {
    assert_near(steering_of(true, VEC3_FORWARD, 40.0f).x, 1.0, 1e-4);
    assert_between(steering_of(true, VEC3_FORWARD, -20.0f).x, -0.6, -0.4);
    assert_near(steering_of(true, VEC3_FORWARD, 3.0f).x, 0.0, 0.0);
    assert_near(steering_of(true, VEC3_RIGHT, 40.0f).y, 1.0, 1e-4);
    assert_near(steering_of(false, VEC3_FORWARD, 40.0f).x, 0.0, 0.0);
}

TEST(a_stick_turns_about_the_head_and_walks_where_it_looks_within_bounds) {
    Tracking tracking = tracking_unknown();
    tracking.head.position.x = 1.0f;
    tracking.hands[RIGHT_HAND].stick.x = 1.0f;
    Gestures gestures = {0};
    Placement stage = PLACEMENT_IDENTITY;
    for (int frame = 0; frame < 10; frame++) {
        gestures_update(&gestures, &tracking, FRAME_S);
        stage = stance_roam(stage, &tracking, &gestures, FRAME_S);
    }
    Placement head = placement_join(stage, tracking.head);
    assert_near(vec3_distance(head.position, tracking.head.position), 0.0, 1e-5);
    assert_near(placement_forward(head).x, 0.5, 1e-4);

    tracking.hands[LEFT_HAND].stick.y = 1.0f;
    for (int frame = 0; frame < 1000; frame++) {
        gestures_update(&gestures, &tracking, FRAME_S);
        stage = stance_roam(stage, &tracking, &gestures, FRAME_S);
    }
    Vec3 end = placement_apply(stage, tracking.head.position);
    assert_near(vec3_distance(end, (Vec3){4.0f, STANDING_HEAD_M, -4.0f}), 0.0, 0.05);
}

/* --- What is shown --- */

static void look(Panel *panel, PanelUse use, float degrees, float seconds) {
    Placement head = {{0.0f, 1.6f, 0.0f}, quat_about(VEC3_UP, degrees * RADIANS_PER_DEGREE)};
    for (int frame = 0; frame < seconds / FRAME_S; frame++) {
        panel_follow(panel, use, head, FRAME_S);
    }
}

TEST(a_panel_stays_for_a_glance_and_follows_a_turn_unless_it_is_a_dashboard) {
    Panel panel = {0};
    look(&panel, PANEL_NEAR, 0.0f, 0.1f);
    look(&panel, PANEL_NEAR, 35.0f, 5.0f);
    look(&panel, PANEL_NEAR, 120.0f, 0.5f);
    assert_near(panel.place.position.x, 0.0, 1e-5);
    look(&panel, PANEL_NEAR, 90.0f, 3.0f);
    assert_near(panel.place.position.x, -1.5, 0.1);

    look(&panel, PANEL_DASH, 0.0f, 0.1f);
    look(&panel, PANEL_DASH, 90.0f, 3.0f);
    assert_near(panel.place.position.x, 0.0, 1e-5);
}

TEST(a_ray_meets_the_panel_from_the_front_only) {
    Panel panel = {.hung = true, .place = {{0, 1, -2}, QUAT_IDENTITY}, .width_m = 2, .height_m = 1};
    Pointer pointer;
    float distance_m;
    assert_true(
        panel_hit(&panel, (Placement){{0.5f, 1.4f, 0}, QUAT_IDENTITY}, &pointer, &distance_m));
    assert_near(pointer.x, 0.75, 1e-5);
    assert_near(pointer.y, 0.1, 1e-5);
    assert_near(distance_m, 2.0, 1e-5);
    const Placement misses[] = {{{1.1f, 1, 0}, QUAT_IDENTITY},
                                {{0, 1, 0}, quat_about(VEC3_UP, PI)},
                                {{0, 1, -3}, quat_about(VEC3_UP, PI)}};
    for (int i = 0; i < COUNT_OF(misses); i++) {
        assert_false(panel_hit(&panel, misses[i], &pointer, &distance_m));
    }
}

static float vignette_after(Comfort *comfort, float speed_mps, float radians_per_s) {
    Placement step = {{0, 0, -speed_mps * FRAME_S}, quat_about(VEC3_UP, radians_per_s * FRAME_S)};
    for (int frame = 0; frame < 250; frame++) {
        comfort_follow(comfort, placement_join(comfort->room, step), FRAME_S);
    }
    return comfort->vignette;
}

TEST(the_vignette_closes_with_speed_and_more_in_a_turn_and_opens_at_rest) {
    Comfort comfort = {.room = PLACEMENT_IDENTITY};
    assert_near(vignette_after(&comfort, 0.0f, 0.0f), 0.0, 0.0);
    assert_between(vignette_after(&comfort, 80.0f, 0.0f), 0.3, 0.6);
    assert_between(vignette_after(&comfort, 80.0f, 1.0f), 0.9, 1.0);
    assert_near(vignette_after(&comfort, 0.0f, 0.0f), 0.0, 0.0);
}

static int pulses_in_four_seconds(Hazard hazard) {
    float wait_s = 0.0f;
    int pulses = 0;
    for (int frame = 0; frame < 200; frame++) {
        pulses += hazard_pulse(&hazard, &wait_s, FRAME_S).strength > 0.0f;
    }
    return pulses;
}

TEST(a_hazard_is_felt_faster_as_it_nears) {
    assert_int_equal(pulses_in_four_seconds((Hazard){HAZARD_NONE, 1.0f}), 0);
    assert_between(pulses_in_four_seconds((Hazard){HAZARD_EDGE, 0.0f}), 9, 11);
    assert_between(pulses_in_four_seconds((Hazard){HAZARD_PERSON, 1.0f}), 28, 34);
}

TEST(a_station_says_the_most_pressing_thing) {
    Options options = {.station = "a"};
    Visit visit = {.options = &options, .server = "venue.example"};
    LinkStatus *status = &visit.status;
    Post post = post_create(&visit);
    assert_string_equal(notice_choose(&post, &visit, true, 0).lines[0].text, "venue.example");
    status->state = LINK_ONLINE;
    status->station = (StationState){.arena = "hall", .code = "0a1b2c"};
    assert_string_equal(notice_choose(&post, &visit, true, 0).large.text, "0a1b2c");
    status->station.enrolled = post.aligner.knows_marks = true;
    assert_contains(notice_choose(&post, &visit, true, 0).title.text, "mark 1");
    post.aligner = (Aligner){.state = ALIGNMENT_GOOD, .placed = true};
    text_copy(status->station.nickname, NAME_SIZE, "100%s");
    assert_string_equal(notice_choose(&post, &visit, true, 0).title.text, "Welcome, 100%s");

    status->in_room = true;
    status->room = (RoomState){.phase = PHASE_PLAYING, .own = 1};
    assert_string_equal(notice_choose(&post, &visit, true, 0).title.text, "");
    assert_contains(notice_choose(&post, &visit, false, 0).lines[0].text, "lost its place");
    status->room.paused = true;
    assert_string_equal(notice_choose(&post, &visit, true, 0).title.text, "Paused");
    post.resumes_us = 5 * US_PER_S;
    assert_string_equal(notice_choose(&post, &visit, true, 0).large.text, "5");
    assert_string_equal(notice_choose(&post, &visit, true, 7 * US_PER_S / 2).large.text, "2");
    assert_string_equal(notice_choose(&post, &visit, true, 9 * US_PER_S).large.text, "1");
    status->state = LINK_RECONNECTING;
    assert_string_equal(notice_choose(&post, &visit, true, 0).title.text, "Please stand still");
}

TEST(a_party_that_staff_stop_early_still_sees_its_scores) {
    Error error;
    Standings standings = {.mode = mode_find("raft", &error)};
    standings.game.results.team_score = 900;
    standings.game.results.seats[0] = (SeatResult){.played = true, .score = 700};
    assert_true(standings_are_of_a_team(&standings));
    assert_string_equal(standings_headline(&standings).text, "Ended early");
    assert_string_equal(standings_figure(&standings, 0, 0).text, "700");
}

TEST(on_the_raft_a_neighbour_is_where_the_floor_has_them_and_not_the_scene) {
    World *world = raft_short_world(1);
    Scene scene = scene_create(&world->layout);
    Moment moment = moment_create(world->data);
    moment.scene = &scene;
    Tracking tracking = tracking_unknown();
    Floor floor = {.people[5] = {.present = true, .seat = 2}};
    floor.people[5].body = tracking_body(&tracking, (Placement){VEC3_RIGHT, QUAT_IDENTITY});
    Wearer wearer = {.body = tracking_body(&tracking, PLACEMENT_IDENTITY), .floor = &floor};
    worn_follow(&moment, &wearer);
    assert_near(moment.things.players[2].controls.hands[RAFT_RIGHT].pose.position.x, 1.25, 1e-5);
    assert_near(moment.camera.position.y, STANDING_HEAD_M, 0.0);
    scene_destroy(&scene);
    world_release(world);
}

static float above_over_below(Audio *audio, float hz) {
    const Tone hiss = {.wave = WAVE_SINE, .gain = 0.5f, .hz = hz};
    Voice voice = audio_start(audio, audio_add(audio, synth_loop(&hiss, 1, 0.1f)));
    float levels[2];
    for (int i = 0; i < COUNT_OF(levels); i++) {
        Emitter emitter = {.gain = 1.0f, .range_m = 2.0f, .position.y = i == 0 ? 1.0f : -1.0f};
        audio_steer(audio, voice, &emitter);
        audio_hear(audio, 0.05f);
        levels[i] = audio_hear(audio, 0.05f).left;
    }
    audio_stop(audio, voice);
    return levels[0] / levels[1];
}

static float greatest_difference_db(Audio *audio) {
    float greatest_db = 0.0f;
    for (int khz = 4; khz <= 12; khz += 2) {
        float ratio = above_over_below(audio, 1000.0f * (float)khz);
        greatest_db = max_float(greatest_db, fabsf(20.0f * log10f(ratio)));
    }
    return greatest_db;
}

TEST(with_hrtf_a_sound_above_differs_from_one_below) {
    Audio *audio = audio_open_loopback(&(Error){0});
    assert_non_null(audio);
    assert_between(greatest_difference_db(audio), 0.0, 0.2);
    assert_true(audio_use_hrtf(audio));
    assert_between(greatest_difference_db(audio), 3.0, 60.0);
    audio_close(audio);
}
