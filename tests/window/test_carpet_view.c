#include "client/render/pixel_screen.h"
#include "client/views/carpet/chase.h"
#include "shared/core/memory.h"
#include "tests/support/carpet_rig.h"
#include "tests/window/support/measure.h"
#include "tests/window/support/stage.h"

#define PANE ((PixelSize){320, 360})
#define COUNTDOWN_S ((float)GO_TICK * TICK_S)

/* --- The raster --- */

static Art chequer(int size) {
    Image image = {size, size, NEW_ARRAY(Pixel, size * size)};
    for (int i = 0; i < size * size; i++) {
        uint8_t grey = (i + i / size) % 2 ? UINT8_MAX : 0;
        image.pixels[i] = (Pixel){grey, grey, grey, UINT8_MAX};
    }
    Art art = art_create(&image, 1, 1);
    free(image.pixels);
    return art;
}

static Raster *stamped(const Art *art, float corner, float scale) {
    Raster *raster = NEW(Raster);
    raster->width = 64;
    raster_stamp(raster, &(Stamp){art, 0, 0, corner, corner, scale, scale, rgba_of(COLOUR_WHITE)});
    return raster;
}

TEST(a_far_sprite_does_not_flicker_as_it_moves) {
    Art art = chequer(64);
    for (int step = 0; step < 8; step++) {
        Raster *raster = stamped(&art, 5.0f + (float)step / 8, 0.23f);
        double light = 0.0;
        for (int i = 0; i < 32 * 32; i++) {
            light += raster->pixels[i / 32][i % 32][0];
        }
        assert_near(light, 64 * 64 * 0.23 * 0.23 / 2, 0.01);
        assert_near(raster->pixels[10][10][0], 0.5, 0.03);
        free(raster);
    }
    art_destroy(&art);
}

TEST(a_near_sprite_has_hard_pixels_with_one_blended_at_each_seam) {
    Art art = chequer(4);
    Raster *raster = stamped(&art, -2.25f, 8.0f);
    for (int x = 0; x < 13; x++) {
        assert_near(raster->pixels[0][x][0], x < 5 ? 0.0 : x == 5 ? 0.25 : 1.0, 1e-4);
    }
    free(raster);
    art_destroy(&art);
}

TEST(the_screen_scales_by_any_factor_upright_sharp_and_in_shape) {
    static const Pixel quarters[] = {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 255}};
    static const PixelSize sizes[] = {{40, 40}, {61, 45}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        Error error;
        Stage stage = stage_open(sizes[i], QUALITY_LOW);
        PixelScreen *screen = stage_require(pixel_screen_create(stage.renderer, &error), &error);
        renderer_begin_frame(stage.renderer, stage.size);
        pixel_screen_show(screen, (const uint8_t *)quarters, (PixelSize){2, 2});
        Picture picture = stage_picture(&stage);
        Colour top_left = picture_at(&picture, 0.46f, 0.46f);
        Colour bottom_left = picture_at(&picture, 0.46f, 0.54f);
        assert_true(top_left.r == 1 && top_left.g == 0 && bottom_left.b == 1 && bottom_left.r == 0);
        assert_near(picture_at(&picture, 0.5f, 0.25f).g, i ? 0.5 : 1.0, 0.02);
        assert_near(picture_at(&picture, 0.02f, 0.25f).r, i ? 0.0 : 1.0, 0.02);
        picture_free(&picture);
        pixel_screen_destroy(screen);
        stage_close(&stage);
    }
}

/* --- The view --- */

static CarpetFlierView flier_of(const Show *show) {
    CarpetFlierView flier;
    assert_true(carpet_flier_in_scene(show->game->world->data, &show->scene, 0, &flier));
    return flier;
}

/* As the client does when a practice room's level changes. */
static void swap_level(Show *show, const Path *content) {
    Error error;
    World *world = stage_require(carpet_world(content, "test", &error), &error);
    game_retune(show->game, world);
    view_destroy(show->view);
    show->view = stage_require(
        view_create(world, show->stage->renderer, show->stage->audio, &error), &error);
    world_release(world);
}

static Show *open_by_hand(const Stage *stage, const Path *content) {
    Show *show = show_open(stage, "carpet", NULL, 1, 1);
    game_set_seat(show->game, 0, (Seat){SEAT_PERSON});
    swap_level(show, content);
    show->hud = false;
    return show;
}

static bool is_magenta(Colour colour) {
    return colour.r > 0.8f && colour.g < 0.3f && colour.b > 0.8f;
}

/* Where the magenta begins and ends along the horizon, in pixels. */
static Point magenta_span(Show *show) {
    Picture picture = show_picture(show);
    Point span = {INFINITY, -INFINITY};
    for (int x = 0; x < PANE.width; x++) {
        if (is_magenta(picture_at(&picture, ((float)x + 0.5f) / PANE.width, 0.47f))) {
            span = (Point){fminf(span.x, x), x + 1};
        }
    }
    picture_free(&picture);
    return span;
}

TEST(things_are_projected_back_to_front_and_shifted_by_the_curve) {
    Stage stage = stage_open(PANE, QUALITY_LOW);
    Path content = test_folder();
    carpet_draw_box(&content, "block", 4, 12, UINT8_MAX);
    carpet_paint(&content, "block", 100, DOTS({0, 0, 30}));
    carpet_paint(&content, "gate", 100, DOTS({0, 0, 50}));
    Show *show = open_by_hand(&stage, &content);
    Point straight = magenta_span(show);
    assert_near(straight.x, 160 - 2 * 250 / 77.35, 1);
    assert_near(straight.y, 160 + 2 * 250 / 77.35, 1);

    png_write(&content, "levels/test/curve.png", &(Image){1, 1, &(Pixel){255, 255, 255, 255}},
              (PngForm){0});
    swap_level(show, &content);
    assert_near(magenta_span(show).x - straight.x, 0.01 * 30 * 30 / 2 * 250 / 77.35, 2);
    carpet_paint(&content, "big_house", 100, DOTS({0, 0, 20}, {5, 0, 20}));
    swap_level(show, &content);
    assert_true(isinf(magenta_span(show).x));
    show_close(show);
    stage_close(&stage);
}

TEST(keys_and_a_stick_steer_both_ways) {
    Stage stage = stage_open(PANE, QUALITY_LOW);
    Show *show = show_open(&stage, "carpet", NULL, 1, 1);
    show->frame.dt_s = TICK_S;
    Input input = view_steer(show->view, &show->frame, &(Controls){.move = {-0.5f, 1.0f}});
    assert_near(input.values[CARPET_INPUT_RIGHT], -63.5, 1);
    assert_int_equal(input.values[CARPET_INPUT_UP], CARPET_INPUT_FULL);
    for (int frame = 0; frame < 10; frame++) {
        input = view_steer(show->view, &show->frame, &(Controls){.keys = {1.0f, -1.0f}});
        assert_true(frame > 0 || input.values[CARPET_INPUT_RIGHT] < CARPET_INPUT_FULL / 4);
    }
    assert_int_equal(input.values[CARPET_INPUT_RIGHT], CARPET_INPUT_FULL);
    assert_int_equal(input.values[CARPET_INPUT_UP], -CARPET_INPUT_FULL);
    show_close(show);
    stage_close(&stage);
}

static float brightness_of(Show *show, const char *name) {
    Picture picture = show_picture(show);
    float brightness = colour_brightness(picture_mean(&picture, WHOLE_PICTURE));
    picture_keep(&picture, name);
    picture_free(&picture);
    return brightness;
}

TEST(a_crash_is_heard_and_felt_and_a_curtain_covers_the_respawn) {
    Stage stage = stage_open(PANE, QUALITY_LOW);
    Path content = test_folder();
    carpet_paint(&content, "big_house", 300, DOTS({0, 0, 100}));
    Show *show = open_by_hand(&stage, &content);
    while (flier_of(show).z_m < 96) {
        show_skip(show, TICK_S);
    }
    show_frame(show, TICK_S);
    float wind = audio_hear(stage.audio, 0.1f).peak;
    assert_true(wind > 0.01f && show->rumble.strength == 0.0f);
    show_run(show, 0.1f, 30);
    assert_true(flier_of(show).crashed > 0.0f && show->rumble.strength == 1.0f);
    assert_true(audio_hear(stage.audio, 0.1f).peak > 1.5f * wind);
    show_run(show, 0.2f, 20);
    assert_true(brightness_of(show, "carpet-crash") > 0.4f);
    while (flier_of(show).respawns == 0) {
        show_frame(show, 2 * TICK_S);
    }
    assert_true(brightness_of(show, "carpet-curtain") < 0.2f);
    show_run(show, 0.15f, 20);
    assert_between(brightness_of(show, "carpet-opening"), 0.2, 0.55);
    show_run(show, 0.3f, 10);
    assert_true(brightness_of(show, "carpet-respawn") > 0.55f);
    show_close(show);
    stage_close(&stage);
}

TEST(a_rivals_slipstream_shows_where_it_flew) {
    Stage stage = stage_open(PANE, QUALITY_LOW);
    Path content = test_folder();
    carpet_paint(&content, "tree", 600, DOTS({16, 0, 1}));
    Show *show = open_by_hand(&stage, &content);
    game_set_seat(show->game, 1, (Seat){SEAT_PERSON});
    show_skip(show, COUNTDOWN_S);
    carpet_flier(show->game, 1)->z += 30 * STEPS_PER_M;
    carpet_flier(show->game, 1)->x = 3 * STEPS_PER_M;
    show_skip(show, 3.0f);
    show_run(show, 1.0f, 10);
    Picture seen = show_picture(show);
    picture_keep(&seen, "carpet-slipstream");
    swap_level(show, &content);
    Picture forgotten = show_picture(show);
    assert_true(picture_change(&seen, &forgotten, (Rect){0.65f, 0.55f, 0.3f, 0.2f}) > 0.05f);
    assert_true(picture_change(&seen, &forgotten, (Rect){0.05f, 0.0f, 0.3f, 0.4f}) < 0.01f);
    picture_free(&seen);
    picture_free(&forgotten);
    show_close(show);
    stage_close(&stage);
}

TEST(with_no_scene_the_camera_flies_a_recorded_flight_through_a_ring) {
    Path content = test_folder();
    carpet_paint(&content, "ring", 200, DOTS({8, 4, 150}));
    World *world = carpet_world(&content, "test", &(Error){0});
    Troupe *troupe = NEW(Troupe);
    Chase *chase = NEW(Chase);
    ViewFrame frame = {.dt_s = TICK_S, .seat = FOLLOW_DIRECTOR, .backdrop = true};
    troupe->world = world->data;
    for (int i = 0; i < 20 * TICK_HZ && chase->lens.z_m < 150; i++) {
        troupe_update(troupe, &frame);
        chase_update(chase, troupe, &frame, PANE.width);
    }
    assert_int_equal(chase->seat, FOLLOW_DIRECTOR);
    assert_near(chase->lens.z_m, 150, 1);
    assert_between(chase->lens.x_m, 5, 10.5);
    assert_between(chase->lens.y_m, 5, 10.5);
    free(chase);
    free(troupe);
    world_release(world);
}

TEST(every_level_reads_in_grey_from_every_camera) {
    static const char *const levels[] = {"bazaar", "canyon", "midnight"};
    Stage stage = stage_open((PixelSize){640, 360}, QUALITY_LOW);
    for (int i = 0; i < COUNT_OF(levels); i++) {
        Show *show = show_open(&stage, "carpet", levels[i], CARPET_SEATS, 1);
        show->frame.local = i == 0;
        show->frame.camera = (CameraChoice)i;
        show->frame.scene = i == 2 ? NULL : &show->scene;
        show_skip(show, 12.0f);
        show_run(show, 0.5f, 10);
        assert_between(brightness_of(show, levels[i]), 0.2, 0.8);
        assert_int_equal(view_followed(show->view), i == 2 ? FOLLOW_DIRECTOR : 0);
        show_close(show);
    }
    stage_close(&stage);
}

TEST(a_knock_moves_the_camera_unless_the_view_is_calm) {
    Stage stage = stage_open((PixelSize){16, 9}, QUALITY_LOW);
    Show *show = show_open(&stage, "carpet", NULL, 1, 1);
    show_skip(show, 1.0f);
    show->frame.dt_s = TICK_S;
    for (int calm = 0; calm < 2; calm++) {
        show->frame.calm = calm;
        Troupe troupe = {.world = show->game->world->data};
        Chase chase = {.shake = 1.0f};
        troupe_update(&troupe, &show->frame);
        chase_update(&chase, &troupe, &show->frame, 320);
        assert_int_equal(chase.lens.vanishing.x == 160.0f, calm);
    }
    show_close(show);
    stage_close(&stage);
}
