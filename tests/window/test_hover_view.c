#include "client/views/hover/director.h"
#include "shared/core/random.h"
#include "tests/support/test.h"
#include "tests/window/support/measure.h"
#include "tests/window/support/stage.h"

#include <epoxy/gl.h>
#include <stdlib.h>

#define SMALL ((PixelSize){320, 180})
#define ASPECT (16.0f / 9.0f)
#define COUNTDOWN_S ((float)GO_TICK * TICK_S)
/* Where the chase camera puts the followed craft, and where the HUD puts its notices. */
#define CRAFT_REGION ((Rect){0.44f, 0.68f, 0.12f, 0.16f})
#define NOTICE_REGION ((Rect){0.35f, 0.1f, 0.3f, 0.1f})
/* It has a loop and a corkscrew. */
#define STUNT_COURSE "hard-10"

static const HoverWorld *world_of(const Show *show) {
    return show->game->world->data;
}

static HoverCraftView craft_of(const Show *show, int seat) {
    HoverCraftView craft;
    assert_true(hover_craft_in_scene(world_of(show), &show->scene, seat, &craft));
    return craft;
}

/* The camera alone, which is far cheaper than drawing. */
typedef struct {
    Racers racers;
    Director director;
} Crew;

static const Camera *film(Crew *crew, Show *show, float dt_s) {
    show_skip(show, dt_s);
    show->frame.dt_s = dt_s;
    racers_update(&crew->racers, world_of(show), &show->frame);
    director_update(&crew->director, world_of(show)->track, &crew->racers, &show->frame, ASPECT);
    return &crew->director.camera;
}

TEST(the_chase_camera_stays_upright_and_above_the_road_through_loops_and_corkscrews) {
    Stage stage = stage_open(SMALL, QUALITY_LOW);
    Show *show = show_open(&stage, "hover", STUNT_COURSE, 1, 1);
    const Track *track = world_of(show)->track;
    Crew crew = {0};
    bool inverted_in[SECTION_KIND_COUNT] = {0};
    float lead = 0.0f;
    while (craft_of(show, 0).laps_done == 0) {
        const Camera *camera = film(&crew, show, TICK_S);
        HoverCraftView craft = craft_of(show, 0);
        Vec3 up = quat_rotate(camera->rotation, VEC3_UP);
        assert_between(vec3_dot(up, craft.road.up), 0.9, 1.001);
        inverted_in[track_section_at(track, craft.road.along_m)->kind] |= up.y < -0.8f;

        float x;
        float y;
        assert_true(camera_project(camera, craft.position, &x, &y));
        assert_between(x, 0.4, 0.6);
        assert_between(y, 0.6, 0.9);
        SplinePlace place = spline_follow(track->spline, camera->position,
                                          spline_arc_at(track->spline, craft.road.along_m));
        assert_between(place.height_m, 0.9, TRACK_HEADROOM_M - 1.0);
        assert_between(fabsf(place.across_m), 0.0, 0.5 * place.frame.width_m);
        assert_between(show->tick, 0, 300 * TICK_HZ);

        /* It looks further into a corner than the craft is travelling. */
        Vec3 sight = quat_rotate(camera->rotation, VEC3_FORWARD);
        Vec3 travel = vec3_unit(craft.velocity, sight);
        lead += craft.road.bend_per_m * vec3_dot(vec3_sub(sight, travel), craft.road.right);
    }
    assert_true(inverted_in[SECTION_LOOP] && inverted_in[SECTION_CORKSCREW]);
    assert_between(lead, 0.01, INFINITY);
    show_close(show);
    stage_close(&stage);
}

TEST(the_camera_takes_the_same_smooth_path_at_any_frame_rate) {
    Stage stage = stage_open(SMALL, QUALITY_LOW);
    Show *slow = show_open(&stage, "hover", "normal-1", 1, 1);
    Show *fast = show_open(&stage, "hover", "normal-1", 1, 1);
    Crew slow_crew = {0};
    Crew fast_crew = {0};
    float apart_m = 0.0f;
    float jolt_m = 0.0f;
    Vec3 offsets[3] = {0};
    for (int frame = 1; frame <= 25 * 150; frame++) {
        Vec3 eye = film(&fast_crew, fast, 1.0f / 150.0f)->position;
        offsets[frame % 3] = vec3_sub(eye, craft_of(fast, 0).position);
        Vec3 midway = vec3_lerp(offsets[frame % 3], offsets[(frame + 1) % 3], 0.5f);
        if (frame >= 3) {
            jolt_m = max_float(jolt_m, vec3_distance(midway, offsets[(frame + 2) % 3]));
        }
        if (frame % 6 == 0) {
            Vec3 slow_eye = film(&slow_crew, slow, 1.0f / 25.0f)->position;
            apart_m = max_float(apart_m, vec3_distance(eye, slow_eye));
        }
    }
    assert_between(apart_m, 0.0, 0.25);
    assert_between(jolt_m, 0.0, 0.02);
    test_figure("chase camera at 25 and 150 frames a second: at most %.2f m apart", apart_m);
    show_close(slow);
    show_close(fast);
    stage_close(&stage);
}

TEST(the_director_cuts_between_shots_that_keep_the_craft_in_sight) {
    Stage stage = stage_open(SMALL, QUALITY_LOW);
    Show *show = show_open(&stage, "hover", "normal-3", 8, 1);
    show->frame.seat = FOLLOW_DIRECTOR;
    show->frame.camera = CAMERA_AUTOMATIC;
    Crew crew = {0};
    unsigned shots = 0;
    for (int frame = 0; frame < 40 * 30; frame++) {
        const Camera *camera = film(&crew, show, 1.0f / 30.0f);
        assert_true(camera_sees(camera, craft_of(show, crew.director.seat).position, 0.0f));
        shots |= 1u << crew.director.shot;
    }
    assert_int_equal(shots, (1u << SHOT_FLYOVER) - 1);
    show_close(show);
    stage_close(&stage);
}

static float change_to(Show *show, const Picture *before, Rect region) {
    Picture after = show_picture(show);
    float change = picture_change(before, &after, region);
    picture_free(&after);
    return change;
}

static Colour mean_now(Show *show, Rect region) {
    Picture picture = show_picture(show);
    Colour mean = picture_mean(&picture, region);
    picture_free(&picture);
    return mean;
}

/* The brightest cell of a thumbnail, in one row from one column to another. */
static float brightest_cell(const Picture *picture, int row, int from, int to) {
    float brightest = 0.0f;
    for (int column = from; column < to; column++) {
        Rect cell = {(float)column / 64.0f, (float)row / 36.0f, 1.0f / 64.0f, 1.0f / 36.0f};
        brightest = max_float(brightest, colour_brightness(picture_mean(picture, cell)));
    }
    return brightest;
}

static void check_race_reads(Quality quality) {
    Stage stage = stage_open(SMALL, quality);
    Show *show = show_open(&stage, "hover", "easy-1", 2, 1);
    show->hud = false;
    show_skip(show, COUNTDOWN_S + 3.0f);
    show_run(show, 0.3f, 10.0f);
    Picture picture = show_picture(show);
    picture_keep(&picture, quality == QUALITY_HIGH ? "hover-high" : "hover-low");
    float road = colour_brightness(picture_mean(&picture, (Rect){0.3f, 0.8f, 0.05f, 0.1f}));
    assert_between(road, 0.15, 0.4);
    assert_between(brightest_cell(&picture, 20, 0, 28), road + 0.2, 1.0);
    assert_between(brightest_cell(&picture, 20, 36, 64), road + 0.2, 1.0);
    assert_between(colour_brightness(picture_mean(&picture, CRAFT_REGION)), road + 0.15, 1.0);

    /* Seat 0 is blue, and seat 1 orange. */
    Colour first = picture_mean(&picture, CRAFT_REGION);
    show->frame.seat = 1;
    Colour second = mean_now(show, CRAFT_REGION);
    assert_int_equal(view_followed(show->view), 1);
    assert_between(first.b - first.r, 0.2, 1.0);
    assert_between(second.r - second.b, 0.05, 1.0);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    picture_free(&picture);
    show_close(show);
    stage_close(&stage);
}

TEST(road_edges_and_craft_read_in_a_grey_thumbnail) {
    check_race_reads(QUALITY_LOW);
    check_race_reads(QUALITY_HIGH);
}

TEST(a_ghost_shows_and_a_course_can_be_shown_empty) {
    Stage stage = stage_open(SMALL, QUALITY_LOW);
    Show *show = show_open(&stage, "hover", "easy-1", 1, 1);
    Show *other = show_open(&stage, "hover", "easy-1", 1, 1);
    show->hud = false;
    show_skip(show, COUNTDOWN_S + 1.0f);
    show_skip(other, COUNTDOWN_S + 1.3f);
    Picture alone = show_picture(show);
    assert_near(change_to(show, &alone, WHOLE_PICTURE), 0.0, 0.001);
    show->frame.ghosts[0] = (Ghost){&other->scene, 0, "Record", NULL};
    show->frame.ghost_count = 1;
    assert_between(change_to(show, &alone, (Rect){0.4f, 0.5f, 0.2f, 0.2f}), 0.05, 0.6);

    show->frame = (ViewFrame){.seat = 0};
    show->hud = true;
    assert_between(colour_brightness(mean_now(show, WHOLE_PICTURE)), 0.15, 0.6);
    assert_int_equal(view_followed(show->view), FOLLOW_DIRECTOR);
    picture_free(&alone);
    show_close(other);
    show_close(show);
    stage_close(&stage);
}

/* The share of a region that the HUD changes. */
static float hud_cover(Show *show, Rect region) {
    show->hud = false;
    Picture bare = show_picture(show);
    show->hud = true;
    float cover = change_to(show, &bare, region);
    picture_free(&bare);
    return cover;
}

TEST(the_hud_counts_down_gives_hints_and_announces_laps) {
    Rect hints = {0.35f, 0.93f, 0.3f, 0.05f};
    Rect corners[] = {{0.02f, 0.04f, 0.1f, 0.1f},
                      {0.88f, 0.04f, 0.1f, 0.1f},
                      {0.04f, 0.75f, 0.1f, 0.15f},
                      {0.86f, 0.75f, 0.1f, 0.15f}};
    Stage stage = stage_open(SMALL, QUALITY_LOW);
    Show *show = show_open(&stage, "hover", "easy-1", 2, 1);
    show_skip(show, 1.3f);
    assert_between(hud_cover(show, NOTICE_REGION), 0.15, 1.0);
    assert_between(hud_cover(show, hints), 0.15, 1.0);
    show_skip(show, 10.0f);
    assert_near(hud_cover(show, NOTICE_REGION), 0.0, 0.0);
    assert_near(hud_cover(show, hints), 0.0, 0.0);
    for (int i = 0; i < COUNT_OF(corners); i++) {
        assert_between(hud_cover(show, corners[i]), 0.08, 1.0);
    }

    Event lap = {.kind = HOVER_EVENT_LAP, .values = {0, 1, 45678}};
    view_event(show->view, &show->frame, &lap);
    show_run(show, 0.5f, 2.0f);
    assert_between(hud_cover(show, NOTICE_REGION), 0.3, 1.0);
    show_run(show, 3.0f, 1.0f);
    assert_near(hud_cover(show, NOTICE_REGION), 0.0, 0.0);
    show_close(show);
    stage_close(&stage);
}

TEST(turning_round_brings_a_red_warning) {
    Stage stage = stage_open(SMALL, QUALITY_LOW);
    Show *show = show_open(&stage, "hover", "easy-1", 1, 1);
    game_set_seat(show->game, 0, (Seat){.occupant = SEAT_PERSON});
    show_skip(show, COUNTDOWN_S + 2.0f);
    show->inputs[0].values[HOVER_INPUT_STEER] = HOVER_INPUT_FULL;
    show->inputs[0].values[HOVER_INPUT_THROTTLE] = HOVER_INPUT_FULL / 4;
    while (!craft_of(show, 0).wrong_way) {
        show_skip(show, 0.1f);
        assert_between(show->tick, 0, 30 * TICK_HZ);
    }
    Colour warning = mean_now(show, (Rect){0.4f, 0.13f, 0.2f, 0.04f});
    assert_between(warning.r, 2.0 * max_float(warning.g, warning.b), 1.0);
    show_close(show);
    stage_close(&stage);
}

static Input steer_for(Show *show, Controls controls, int frames) {
    Input input = {0};
    show->frame.dt_s = TICK_S;
    for (int i = 0; i < frames; i++) {
        input = view_steer(show->view, &show->frame, &controls);
    }
    return input;
}

TEST(keys_are_eased_and_every_device_reaches_the_same_range) {
    Stage stage = stage_open(SMALL, QUALITY_LOW);
    Show *show = show_open(&stage, "hover", "easy-1", 1, 1);
    Controls keys = {.keys = {-1.0f, 1.0f}};
    Input tap = steer_for(show, keys, 2);
    assert_between(tap.values[HOVER_INPUT_STEER], -40, -10);
    assert_int_equal(tap.values[HOVER_INPUT_THROTTLE], HOVER_INPUT_FULL);
    assert_int_equal(steer_for(show, keys, 10).values[HOVER_INPUT_STEER], -HOVER_INPUT_FULL);
    assert_int_equal(steer_for(show, (Controls){0}, 5).values[HOVER_INPUT_STEER], 0);

    Controls pad = {.move = {1.0f, 0.0f}, .right_trigger = 0.8f, .left_trigger = 0.2f};
    Input full = steer_for(show, pad, 1);
    assert_int_equal(full.values[HOVER_INPUT_STEER], HOVER_INPUT_FULL);
    assert_int_equal(full.values[HOVER_INPUT_THROTTLE], HOVER_INPUT_FULL);
    assert_int_equal(full.values[HOVER_INPUT_BRAKE], 32);
    show_close(show);
    stage_close(&stage);
}

TEST(a_wall_shakes_the_pad_of_the_local_player_alone) {
    Stage stage = stage_open(SMALL, QUALITY_LOW);
    for (int local = 0; local < 2; local++) {
        Show *show = show_open(&stage, "hover", "easy-1", 1, 1);
        game_set_seat(show->game, 0, (Seat){.occupant = SEAT_PERSON});
        show->frame.local = local;
        show->inputs[0].values[HOVER_INPUT_THROTTLE] = HOVER_INPUT_FULL;
        show_skip(show, COUNTDOWN_S + 1.5f);
        show->inputs[0].values[HOVER_INPUT_STEER] = HOVER_INPUT_FULL;
        show_run(show, 2.0f, 4.0f);
        assert_between(show->rumble.strength, local ? 0.3 : 0.0, local ? 1.0 : 0.0);
        show_close(show);
    }
    stage_close(&stage);
}

TEST(a_full_race_never_clips_and_keeps_within_its_draw_calls) {
    Stage stage = stage_open((PixelSize){64, 36}, QUALITY_HIGH);
    Show *show = show_open(&stage, "hover", STUNT_COURSE, 8, 1);
    show->frame.seat = 5;
    audio_update_music(stage.audio);
    float peak = 0.0f;
    int draw_calls = 0;
    for (int frame = 0; frame < test_length(30, 700); frame++) {
        show_frame(show, 0.2f);
        audio_update_music(stage.audio);
        assert_int_equal(renderer_stats(stage.renderer).dropped, 0);
        draw_calls = max_int(draw_calls, renderer_stats(stage.renderer).draw_calls);
        peak = max_float(peak, audio_hear(stage.audio, 0.099f).peak);
        peak = max_float(peak, audio_hear(stage.audio, 0.099f).peak);
    }
    assert_between(draw_calls, 20, 149);
    assert_between(peak, 0.15, 1.0);
    test_figure("hover view: at most %d draw calls; sound peaks at %.2f", draw_calls, peak);
    show_close(show);
    stage_close(&stage);
}

static int32_t any_value(Random *random, const Field *field) {
    uint64_t span = (uint64_t)((int64_t)field->max - field->min) + 1;
    return (int32_t)(field->min + (int64_t)(random_next(random) % span));
}

TEST(a_scene_of_nonsense_leaves_nothing_behind) {
    Stage stage = stage_open(SMALL, QUALITY_LOW);
    Show *show = show_open(&stage, "hover", "easy-1", 8, 1);
    show->hud = false;
    Picture before = show_picture(show);
    Random random = random_seeded(1, 0);
    Frame nonsense = frame_create(&show->scene.layout);
    /* Counting down ends on the quiet events, so that no knock is still shaking the picture. */
    for (int round = test_length(12, 300) - 1; round >= 0; round--) {
        for (int slot = 0; slot < HOVER_KIND_COUNT * SEATS_MAX; slot++) {
            const EntityKind *kind = &hover_mode.kinds[slot / SEATS_MAX];
            int32_t *values = frame_put(&nonsense, slot / SEATS_MAX, slot % SEATS_MAX, 3);
            for (int i = 0; i < kind->field_count; i++) {
                values[i] = any_value(&random, &kind->fields[i]);
            }
        }
        Event event = {.kind = round % HOVER_EVENT_COUNT};
        for (int i = 0; i < hover_mode.events[event.kind].field_count; i++) {
            event.values[i] = any_value(&random, &hover_mode.events[event.kind].fields[i]);
        }
        scene_between(&show->scene, &nonsense, &nonsense, 0.0);
        ViewFrame frame = {&show->scene, 0.1f, (CameraChoice)(round % CAMERA_CHOICE_COUNT)};
        renderer_begin_frame(stage.renderer, (PixelSize){16, 9});
        view_event(show->view, &frame, &event);
        view_draw(show->view, &frame);
        view_hud(show->view, &frame);
        renderer_end_frame(stage.renderer);
    }
    assert_between(change_to(show, &before, CRAFT_REGION), 0.0, 0.3);
    frame_destroy(&nonsense);
    picture_free(&before);
    show_close(show);
    stage_close(&stage);
}

TEST(a_knock_moves_the_camera_unless_the_view_is_calm) {
    Stage stage = stage_open((PixelSize){16, 9}, QUALITY_LOW);
    Show *show = show_open(&stage, "hover", NULL, 1, 1);
    show_skip(show, 1.0f);
    show->frame.dt_s = TICK_S;
    for (int calm = 0; calm < 2; calm++) {
        show->frame.calm = calm;
        Vec3 sights[2];
        for (int knocked = 0; knocked < 2; knocked++) {
            Crew crew = {0};
            director_shake(&crew.director, (float)knocked);
            racers_update(&crew.racers, world_of(show), &show->frame);
            director_update(&crew.director, world_of(show)->track, &crew.racers, &show->frame,
                            ASPECT);
            sights[knocked] = quat_rotate(crew.director.camera.rotation, VEC3_FORWARD);
        }
        assert_int_equal(vec3_distance(sights[0], sights[1]) == 0.0f, calm);
    }
    show_close(show);
    stage_close(&stage);
}
