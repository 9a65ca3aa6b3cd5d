#include "client/views/raft/filming.h"
#include "client/views/raft/moment.h"
#include "shared/core/text.h"
#include "shared/modes/raft/director.h"
#include "tests/support/raft_script.h"
#include "tests/window/support/measure.h"
#include "tests/window/support/raft_scenes.h"

enum { DRAW_CALLS_MAX = 150 };

static const PixelSize THUMBNAIL = {192, 108};

static RaftThings *things_of(const Show *show) {
    return raft_of(&show->game->sim, NULL).things;
}

/* The share of a region's pixels that are clearly lighter or darker. */
static float grey_change(const Picture *a, const Picture *b, Rect region) {
    enum { SAMPLES = 40 };
    int changed = 0;
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        float x = region.x + region.width * (i % SAMPLES) / SAMPLES;
        int row = i / SAMPLES;
        float y = region.y + region.height * row / SAMPLES;
        changed += fabsf(colour_brightness(picture_at(a, x, y)) -
                         colour_brightness(picture_at(b, x, y))) > 0.12f;
    }
    return (float)changed / (SAMPLES * SAMPLES);
}

static Picture still(Show *show) {
    raft_show_steer(show, &(Controls){0}, 0.0f);
    return show_picture(show);
}

/* The same picture, but for the creatures and bats. */
static Picture emptied(Show *show) {
    const FrameLayout *layout = &show->after.layout;
    for (int kind = RAFT_KIND_CREATURE; kind <= RAFT_KIND_BAT; kind++) {
        memset(show->before.lives + layout->first_slot[kind], 0, layout->capacity[kind]);
        memset(show->after.lives + layout->first_slot[kind], 0, layout->capacity[kind]);
    }
    return still(show);
}

/* A view on it has no sounds to synthesise. */
static Stage silent_stage(Quality quality) {
    Stage stage = stage_open(THUMBNAIL, quality);
    audio_close(stage.audio);
    stage.audio = audio_open_silent();
    return stage;
}

static void check_scene(Show *show, const RaftScene *scene) {
    raft_scene_switch(show, scene);
    assert_true(scene->species >= SPECIES_BAT || raft_scene_subject(show, scene) != NULL);
    assert_int_equal(things_of(show)->voyage.fate, scene->fate);
    Picture picture = raft_scene_picture(show, scene);
    picture_keep(&picture, scene->name);
    RenderStats stats = renderer_stats(show->stage->renderer);
    assert_between(stats.draw_calls, 20, DRAW_CALLS_MAX - 1);
    assert_int_equal(stats.dropped, 0);
    assert_between(colour_brightness(picture_mean(&picture, WHOLE_PICTURE)), 0.12, 0.7);

    if (scene->species != SPECIES_COUNT) {
        Picture empty = emptied(show);
        float standing_out = grey_change(&picture, &empty, (Rect){0.42f, 0.36f, 0.16f, 0.28f});
        assert_that(standing_out > 0.02f, "%s: %g stands out", scene->name, standing_out);
        picture_free(&empty);
    }
    if (test_full_length()) {
        test_figure("%s: %d draw calls, %d triangles", scene->name, stats.draw_calls,
                    stats.triangles);
    }
    picture_free(&picture);
}

/* With a NULL name, every scene. */
static void check_scenes(Quality quality, const char *name) {
    Stage stage = silent_stage(quality);
    Show *show = show_open(&stage, "raft", NULL, 1, 1);
    for (const RaftScene *scene = raft_scenes; scene->name != NULL; scene++) {
        if (name == NULL || text_equal(scene->name, name)) {
            check_scene(show, scene);
        }
    }
    show_close(show);
    stage_close(&stage);
}

TEST(encounters_read_in_a_grey_thumbnail_within_the_draw_calls) {
    check_scenes(QUALITY_LOW, NULL);
    check_scenes(QUALITY_HIGH, test_full_length() ? NULL : "village");
}

TEST(a_win_ends_in_daylight_and_a_loss_in_red) {
    Stage stage = silent_stage(QUALITY_LOW);
    Show *show = show_open(&stage, "raft", NULL, 1, 1);
    Colour means[2];
    for (int i = 0; i < 2; i++) {
        raft_scene_switch(show, raft_scene_find(i ? "lost" : "won"));
        Picture picture = still(show);
        means[i] = picture_mean(&picture, WHOLE_PICTURE);
        picture_free(&picture);
    }
    show_close(show);
    assert_true(colour_brightness(means[0]) > 1.5f * colour_brightness(means[1]));
    assert_true(means[1].r > 1.5f * means[1].g);
    stage_close(&stage);
}

/* With the shot's event withheld, as it is while it crosses the network. */
TEST(ones_own_shot_flashes_and_sounds_before_the_server_tells_of_it) {
    Stage stage = stage_open(THUMBNAIL, QUALITY_LOW);
    Show *show = raft_scene_open(&stage, &(RaftScene){"", 0, 2, CAMERA_PLAYER, 3, SPECIES_COUNT});
    show->hud = false;
    Picture before = still(show);
    float quiet = audio_hear(stage.audio, 0.05f).peak;
    raft_show_steer(show, &(Controls){.held[BUTTON_PRIMARY] = true}, TICK_S);
    show_skip(show, 2 * TICK_S);
    show_frame(show, 0.001f);
    Picture after = picture_take(stage.size);
    assert_between(picture_change(&before, &after, (Rect){0.5f, 0.5f, 0.15f, 0.2f}), 0.1, 1.0);
    assert_true(audio_hear(stage.audio, 0.05f).peak > quiet + 0.03f);
    picture_free(&before);
    picture_free(&after);
    show_close(show);
    stage_close(&stage);
}

TEST(looking_down_shows_ones_own_body) {
    Stage stage = silent_stage(QUALITY_LOW);
    Show *show = raft_scene_open(&stage, &(RaftScene){"", 0, 2, .item = -1, SPECIES_COUNT});
    show->hud = false;
    raft_show_steer(show, &(Controls){.mouse.y = -2000}, TICK_S);
    Picture pictures[2];
    for (int i = 0; i < 2; i++) {
        things_of(show)->players[0].avatar = 3 + i;
        show_skip(show, 2 * TICK_S);
        pictures[i] = still(show);
    }
    picture_keep(&pictures[0], "own-body");
    assert_between(picture_change(&pictures[0], &pictures[1], (Rect){0.3f, 0.6f, 0.4f, 0.4f}), 0.25,
                   1);
    picture_free(&pictures[0]);
    picture_free(&pictures[1]);
    show_close(show);
    stage_close(&stage);
}

TEST(a_headset_shows_names_over_heads_and_which_way_a_fire_is) {
    Stage stage = silent_stage(QUALITY_LOW);
    Show *show = raft_scene_open(&stage, &(RaftScene){"", 0, 2, .item = -1, SPECIES_COUNT});
    Vec3 other = things_of(show)->players[1].controls.head.position;
    Wearer wearer = {.sight = camera_perspective(VEC3_ZERO, QUAT_IDENTITY, PI / 2, 16.0f / 9)};
    BodyPose *head = &wearer.body.parts[BODY_HEAD];
    *head = (BodyPose){true, vec3_add(other, (Vec3){0, 0.4f, 0.6f}), QUAT_IDENTITY};
    show->frame.wearer = &wearer;
    show->hud = false;
    const char *const names[] = {NULL, "Zoë", "Wolfgang"};
    const Rect middle = {0.4f, 0.45f, 0.2f, 0.1f};
    Picture pictures[COUNT_OF(names)];
    for (int i = 0; i < COUNT_OF(names); i++) {
        show->frame.names[1] = names[i];
        pictures[i] = still(show);
        assert_true(i == 0 || picture_change(&pictures[i - 1], &pictures[i], middle) > 0.05f);
    }
    picture_keep(&pictures[2], "raft-worn-name");

    head->position = (Vec3){5.0f, 1.6f, -6.0f};
    Picture calm = still(show);
    things_of(show)->sections[0].fire = 1.0f;
    show_skip(show, 2 * TICK_S);
    Picture burning = still(show);
    picture_keep(&burning, "raft-worn-fire");
    const Rect beacon = {0.29f, 0.63f, 0.025f, 0.045f};
    assert_between(picture_mean(&burning, beacon).r - picture_mean(&calm, beacon).r, 0.15, 1.0);
    picture_free(&calm);
    picture_free(&burning);
    for (int i = 0; i < COUNT_OF(names); i++) {
        picture_free(&pictures[i]);
    }
    show_close(show);
    stage_close(&stage);
}

TEST(all_the_avatars_look_different) {
    Stage stage = stage_open((PixelSize){320, 100}, QUALITY_LOW);
    Picture picture = raft_lineup_picture(&stage);
    Colour coats[RAFT_AVATARS];
    for (int i = 0; i < RAFT_AVATARS; i++) {
        coats[i] = picture_mean(&picture, (Rect){0.093f + 0.113f * i, 0.42f, 0.025f, 0.3f});
        for (int other = 0; other < i; other++) {
            float apart = fabsf(coats[i].r - coats[other].r) + fabsf(coats[i].g - coats[other].g) +
                          fabsf(coats[i].b - coats[other].b);
            assert_that(apart > 0.05f, "avatars %d and %d differ by %g", other, i, apart);
        }
    }
    picture_free(&picture);
    stage_close(&stage);
}

TEST(two_thousand_bats_take_no_more_draw_calls) {
    Stage stage = silent_stage(QUALITY_LOW);
    Show *show = show_open_on(&stage, raft_short_world(2000), RAFT_SEATS, 1);
    show->frame.camera = CAMERA_AUTOMATIC;
    show_skip(show, 7.5f);
    show_run(show, 0.1f, 30);
    Picture picture = show_picture(show);
    picture_keep(&picture, "2000-bats");
    RenderStats stats = renderer_stats(stage.renderer);
    assert_between(stats.instances + stats.culled, 2500, 20000);
    assert_between(stats.draw_calls, 20, DRAW_CALLS_MAX - 1);
    assert_int_equal(stats.dropped, 0);
    picture_free(&picture);
    show_close(show);
    stage_close(&stage);
}

TEST(every_camera_copes_with_no_game_an_empty_seat_and_the_director) {
    Stage stage = silent_stage(QUALITY_LOW);
    Show *show = show_open(&stage, "raft", NULL, 2, 1);
    show_skip(show, 5.0f);
    show->frame.local = false;
    for (CameraChoice camera = 0; camera < CAMERA_CHOICE_COUNT; camera++) {
        const int seats[][2] = {{1, 1}, {3, 0}, {7, 0}, {FOLLOW_DIRECTOR, 0}};
        show->frame.camera = camera;
        for (int i = 0; i < COUNT_OF(seats); i++) {
            show->frame.seat = seats[i][0];
            show->frame.scene = &show->scene;
            show_frame(show, TICK_S);
            assert_int_equal(view_followed(show->view), seats[i][1]);
        }
        show->frame.scene = NULL;
        Picture picture = show_picture(show);
        assert_int_equal(view_followed(show->view), FOLLOW_DIRECTOR);
        assert_between(colour_brightness(picture_mean(&picture, WHOLE_PICTURE)), 0.15, 0.7);
        picture_free(&picture);
    }
    show_close(show);
    stage_close(&stage);
}

TEST(a_voyage_is_heard_and_never_clips) {
    enum { FRAME_HZ = 15, HEARD_S = 4, SKIPPED_S = 16 };
    Stage stage = stage_open(THUMBNAIL, QUALITY_LOW);
    Show *show = show_open(&stage, "raft", NULL, RAFT_SEATS, 1);
    if (!test_full_length()) {
        show_skip(show, 10.0f);
        Raft raft = raft_of(&show->game->sim, NULL);
        director_seek(&raft, script_ticks(579.0f));
        show_skip(show, 7.0f);
    }
    float peak = 0.0f;
    for (int frame = 1; frame < FRAME_HZ * test_length(3, 720) && !game_over(show->game); frame++) {
        if (frame % (FRAME_HZ * HEARD_S) == 0) {
            show_skip(show, SKIPPED_S);
        }
        show_run(show, 1.0f / FRAME_HZ, FRAME_HZ);
        peak = fmaxf(peak, audio_hear(stage.audio, 1.0f / FRAME_HZ).peak);
        assert_int_equal(renderer_stats(stage.renderer).dropped, 0);
    }
    assert_between(peak, 0.1, 1.0);
    assert_true(show->rumble.strength > 0.0f);
    test_figure("the raft's sound peaks at %.2f of full scale", peak);
    show_close(show);
    stage_close(&stage);
}

TEST(a_knock_moves_the_camera_unless_the_view_is_calm) {
    Stage stage = stage_open((PixelSize){16, 9}, QUALITY_LOW);
    Show *show = show_open(&stage, "raft", NULL, 1, 1);
    show_skip(show, 1.0f);
    show->frame.dt_s = TICK_S;
    for (int calm = 0; calm < 2; calm++) {
        show->frame.calm = calm;
        Vec3 eyes[2];
        for (int knocked = 0; knocked < 2; knocked++) {
            Moment moment = moment_create(show->game->world->data);
            moment_read(&moment, show->frame.scene, TICK_S);
            filming_follow(&(Filming){.shake = (float)knocked}, &moment, &show->frame, 1.0f, 0.0f);
            eyes[knocked] = moment.camera.position;
        }
        assert_int_equal(vec3_distance(eyes[0], eyes[1]) == 0.0f, calm);
    }
    show_close(show);
    stage_close(&stage);
}
