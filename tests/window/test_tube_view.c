/* The slide's picture and sound. Set SLIPWAKE_PICTURES to a folder to keep the screenshots. */
#include "client/render/gl.h"
#include "client/render/mesh_data.h"
#include "client/views/tube/lens.h"
#include "client/views/tube/look.h"
#include "client/views/tube/water.h"
#include "shared/core/memory.h"
#include "tests/support/test.h"
#include "tests/support/tube_rig.h"
#include "tests/window/support/measure.h"
#include "tests/window/support/stage.h"

#include <malloc.h>

#define AROUND_TUBE ((Rect){0.3f, 0.45f, 0.4f, 0.5f})

static Stage small_stage(void) {
    bool looked_at = getenv("SLIPWAKE_PICTURES") != NULL;
    return looked_at ? stage_open((PixelSize){1280, 720}, QUALITY_HIGH)
                     : stage_open((PixelSize){320, 180}, QUALITY_LOW);
}

/* The first place at which the flume is upside down, and not by a corkscrew. */
static double top_of_loop(const Kit *kit, SlideSection *section) {
    for (int metre = 0;; metre++) {
        int index = section_index_at(metre);
        if (metre % SLIDE_SECTION_M == 0) {
            section_make(kit, index, section);
        }
        SplineFrame frame = section_query(kit, section, 0, section_along(index, metre)).frame;
        if (frame.up.y < -0.95f && frame.dip_per_m > 0.04f) {
            return metre;
        }
    }
}

/* --- Waves --- */

typedef struct {
    Vec3 position;
    float across_m, along_m;
} MovedVertex;

/* Runs the water's own vertex shader over a mesh, and reads back where each vertex went. */
static MovedVertex *move_on_gpu(const Stage *stage, const Mesh *mesh, int count, float time_s) {
    Error error;
    Buffer definitions = tube_water_definitions();
    ProgramDef def = {"shaders/mesh.vert", "shaders/mesh.frag", TUBE_WATER_SHADER,
                      buffer_text(&definitions)};
    GLuint program = gl_program(&def, QUALITY_LOW, &error);
    assert_that(program, "%s", error.text);
    buffer_free(&definitions);
    glTransformFeedbackVaryings(program, 2, (const char *[]){"v_position", "v_uv"},
                                GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Scene"), SCENE_BLOCK_BINDING);

    Camera camera = camera_perspective(VEC3_ZERO, QUAT_IDENTITY, 1, 1);
    Atmosphere atmosphere = tube_atmosphere();
    renderer_begin_frame(stage->renderer, stage->size);
    renderer_begin_scene(stage->renderer, &camera, &atmosphere, time_s);
    renderer_end_scene(stage->renderer);
    renderer_end_frame(stage->renderer);

    GLuint buffer;
    GLsizeiptr size = count * (GLsizeiptr)sizeof(MovedVertex);
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, size, NULL, GL_STREAM_READ);
    glUseProgram(program);
    glBindVertexArray(mesh->vertex_array);
    glVertexAttrib3f(ATTRIBUTE_INSTANCE_POSITION, 0, 0, 0);
    glVertexAttrib4f(ATTRIBUTE_INSTANCE_ROTATION, 0, 0, 0, 1);
    glVertexAttrib3f(ATTRIBUTE_INSTANCE_SCALE, 1, 1, 1);
    glVertexAttrib4f(ATTRIBUTE_INSTANCE_TINT, 1, 1, 1, 1);
    glVertexAttrib4f(ATTRIBUTE_INSTANCE_EXTRA, 1, 0, 0, 0);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, count);
    glEndTransformFeedback();
    MovedVertex *moved = NEW_ARRAY(MovedVertex, count);
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, size, moved);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    glDeleteBuffers(1, &buffer);
    glDeleteProgram(program);
    return moved;
}

TEST(the_gpu_raises_the_same_waves_as_the_cpu_even_upside_down) {
    Stage stage = stage_open((PixelSize){16, 9}, QUALITY_LOW);
    World *world = tube_world(1);
    const Kit *kit = tube_kit(world);
    SlideSection section;
    top_of_loop(kit, &section);
    MeshBuilder builder = mesh_builder();
    tube_water_strip(&builder, kit, &section, 0, section.lip_m, 2.0f);
    int count = (int)(builder.vertices.size / sizeof(Vertex));
    Mesh *mesh = mesh_finish(&builder);
    const float times_s[] = {0, 17.3f, 59.9f};
    float worst_shift_m = 0;
    float worst_height_m = 0;
    float highest_upside_down_m = 0;
    for (int time = 0; time < COUNT_OF(times_s); time++) {
        MovedVertex *moved = move_on_gpu(&stage, mesh, count, times_s[time]);
        for (const MovedVertex *at = moved; at < moved + count; at++) {
            SplineFrame frame = section_query(kit, &section, at->across_m, at->along_m).frame;
            Swell swell = {times_s[time], 1, frame.width_m / 2};
            Vec3 offset = vec3_sub(at->position, frame.position);
            Vec3 gpu = {vec3_dot(offset, frame.right), vec3_dot(offset, frame.up),
                        vec3_dot(offset, frame.forward)};
            WaveShift cpu = waves_shift(&swell, at->across_m, at->along_m);
            worst_shift_m = max_float(
                worst_shift_m, vec3_distance(gpu, (Vec3){cpu.across_m, cpu.height_m, cpu.along_m}));
            float floated_m = waves_height(&swell, at->across_m + gpu.x, at->along_m + gpu.z);
            worst_height_m = max_float(worst_height_m, fabsf(floated_m - gpu.y));
            highest_upside_down_m =
                max_float(highest_upside_down_m, frame.up.y < -0.9f ? gpu.y : 0);
        }
        free(moved);
    }
    test_figure(
        "%d vertices: GPU and CPU waves differ by %.2f mm; the height a tube floats at, by %.1f mm",
        count, worst_shift_m * 1000.0, worst_height_m * 1000.0);
    assert_between(worst_shift_m, 0, 0.001);
    assert_between(worst_height_m, 0, 0.01);
    assert_between(highest_upside_down_m, 0.1, 0.3);
    mesh_destroy(mesh);
    world_release(world);
    stage_close(&stage);
}

/* --- The camera --- */

typedef struct {
    Game *game;
    Frame frame;
    Scene scene;
    Slide slide;
    Party party;
    Lens lens;
} Dolly;

static Dolly *dolly_open(int seed, double distance_m) {
    Dolly *dolly = NEW(Dolly);
    dolly->game = tube_game(tube_world(seed), 1, SEAT_BOT, SKILL_MAX);
    dolly->frame = frame_create(&dolly->game->world->layout);
    dolly->scene = scene_create(&dolly->game->world->layout);
    dolly->slide.world = dolly->game->sim.world;
    dolly->lens.seat = FOLLOW_DIRECTOR;
    tube_place(dolly->game, 0, distance_m, 0, 30);
    return dolly;
}

static void dolly_close(Dolly *dolly) {
    scene_destroy(&dolly->scene);
    frame_destroy(&dolly->frame);
    game_destroy(dolly->game);
    free(dolly);
}

/* One tick, and a camera for it. Returns how far the origin has moved. */
static Vec3 dolly_step(Dolly *dolly) {
    tube_step(dolly->game, 0);
    game_capture(dolly->game, &dolly->frame);
    scene_between(&dolly->scene, &dolly->frame, &dolly->frame, 0);
    ViewFrame frame = {.scene = &dolly->scene, .dt_s = TICK_S};
    party_read(&dolly->party, &frame);
    lens_follow(&dolly->lens, &dolly->party, &frame);
    Vec3 shift = slide_centre_on(&dolly->slide, dolly->lens.distance_m, dolly->scene.tick);
    party_place(&dolly->party, &dolly->slide);
    lens_aim(&dolly->lens, &dolly->slide, &dolly->party, &frame, 16.0f / 9);
    return shift;
}

static void assert_framed(const Dolly *dolly, Vec3 point) {
    float x = -1;
    float y = -1;
    camera_project(&dolly->lens.camera, point, &x, &y);
    assert_that(x > 0.05f && x < 0.95f && y > 0.05f && y < 0.95f,
                "at %.0f m, a point is at %.2f, %.2f", dolly->lens.distance_m, x, y);
}

/* The most that the eye's step changes from one frame to the next. */
static float film(int seed, double from_m, double length_m) {
    Dolly *dolly = dolly_open(seed, from_m);
    Vec3 eyes[3] = {0};
    float worst_m = 0;
    for (int frame = 0; dolly->lens.distance_m < from_m + length_m; frame++) {
        Vec3 shift = dolly_step(dolly);
        const Bather *bather = &dolly->party.bathers[0];
        double soon_m = dolly->lens.distance_m + LENS_FORESIGHT_S * dolly->lens.speed_mps;
        assert_framed(dolly, bather->position);
        assert_framed(dolly, slide_point(&dolly->slide, 0, soon_m, 0));
        eyes[0] = vec3_add(eyes[1], shift);
        eyes[1] = vec3_add(eyes[2], shift);
        eyes[2] = dolly->lens.camera.position;
        float change_m = vec3_distance(eyes[2], vec3_lerp(eyes[0], eyes[1], 2));
        worst_m = frame < 2 ? 0 : max_float(worst_m, change_m);
    }
    dolly_close(dolly);
    return worst_m;
}

TEST(the_camera_frames_the_rider_and_what_is_coming_and_is_as_steady_after_100_km) {
    float early_m = 0;
    float late_m = 0;
    for (int seed = 1; seed <= test_length(3, 50); seed++) {
        early_m = max_float(early_m, film(seed, 7200, 3000));
        late_m = max_float(late_m, film(seed, 100200, 3000));
    }
    test_figure("the eye's step changes by %.0f mm a frame at 7 km, and %.0f mm at 100 km",
                early_m * 1000.0, late_m * 1000.0);
    assert_between(early_m, 0, 0.1);
    assert_between(late_m, 0, 0.1);
}

/* --- Pictures --- */

static void ride_to(Show *show, double distance_m) {
    const TubeBody *body = &tube_rider(show->game, 0)->body;
    while (body->distance_m < distance_m - 16) {
        show_skip(show, TICK_S);
    }
    while (body->distance_m < distance_m) {
        show_run(show, 2 * TICK_S, TICK_HZ / 2.0f);
    }
}

static void expect_bright_scene(Show *show, const char *name) {
    Picture picture = show_picture(show);
    picture_keep(&picture, name);
    assert_between(colour_brightness(picture_mean(&picture, WHOLE_PICTURE)), 0.45, 0.85);
    assert_int_equal(renderer_stats(show->stage->renderer).dropped, 0);
    picture_free(&picture);
}

static float blueness(Show *show, Rect region) {
    Picture picture = show_picture(show);
    Colour mean = picture_mean(&picture, region);
    picture_free(&picture);
    return mean.b - mean.r;
}

TEST(the_start_a_loop_and_a_jump_are_bright_with_water_under_the_tube) {
    Stage stage = small_stage();
    Show *show = show_open(&stage, "tube", "seed-1", TUBE_SEATS, 1);
    SlideSection section;
    double top_m = top_of_loop(tube_kit(show->game->world), &section);
    const struct {
        const char *name;
        double distance_m;
    } places[] = {{"tube-start", 0},
                  {"tube-loop-ahead", top_m - 100},
                  {"tube-loop", top_m - 22},
                  {"tube-loop-top", top_m},
                  {"tube-ramp", section.index * SLIDE_SECTION_M + section.lip_m - 25}};
    for (int i = 0; i < COUNT_OF(places); i++) {
        ride_to(show, places[i].distance_m);
        expect_bright_scene(show, places[i].name);
        assert_between(blueness(show, (Rect){0.3f, 0.85f, 0.4f, 0.1f}), 0.15, 1);
    }
    ride_to(show, section.index * SLIDE_SECTION_M + section.lip_m + 22);
    expect_bright_scene(show, "tube-jump");
    show->frame.camera = CAMERA_TRACKSIDE;
    expect_bright_scene(show, "tube-trackside");
    show->frame.scene = NULL;
    expect_bright_scene(show, "tube-empty");
    assert_int_equal(view_followed(show->view), FOLLOW_DIRECTOR);
    show_close(show);
    stage_close(&stage);
}

static Picture picture_with_air(Show *show, float air) {
    tube_rider(show->game, 0)->body.air = air;
    game_capture(show->game, &show->after);
    frame_copy(&show->before, &show->after);
    return show_picture(show);
}

TEST(a_tube_visibly_deflates) {
    Stage stage = small_stage();
    Show *show = show_open(&stage, "tube", "seed-1", 1, 1);
    ride_to(show, 190);
    tube_rider(show->game, 0)->body.holes = 2;
    show_run(show, 1, 30);
    Picture full = picture_with_air(show, 1);
    Picture again = picture_with_air(show, 1);
    Picture half = picture_with_air(show, 0.5f);
    Picture flat = picture_with_air(show, 0.05f);
    picture_keep(&half, "tube-half-flat");
    picture_keep(&flat, "tube-flat");
    assert_near(picture_change(&full, &again, AROUND_TUBE), 0, 0);
    assert_between(picture_change(&full, &half, AROUND_TUBE), 0.02, 0.5);
    assert_between(picture_change(&half, &flat, AROUND_TUBE), 0.02, 0.5);
    picture_free(&full);
    picture_free(&again);
    picture_free(&half);
    picture_free(&flat);
    show_close(show);
    stage_close(&stage);
}

TEST(a_ghost_is_drawn_where_its_own_game_has_it) {
    Stage stage = small_stage();
    Show *show = show_open(&stage, "tube", "seed-1", 1, 1);
    Show *past = show_open(&stage, "tube", "seed-1", 1, 2);
    show->hud = false;
    show_skip(show, 6);
    show_skip(past, 6.1f);
    Picture alone = show_picture(show);
    show->frame.ghosts[0] = (Ghost){&past->scene, 0, "Best", NULL};
    show->frame.ghost_count = 1;
    Picture haunted = show_picture(show);
    assert_between(picture_change(&alone, &haunted, WHOLE_PICTURE), 0.0005, 0.05);
    picture_free(&alone);
    picture_free(&haunted);
    show_close(past);
    show_close(show);
    stage_close(&stage);
}

/* --- Sound, steering and memory --- */

static Hearing listen(Show *show, float seconds) {
    show_run(show, 2 * TICK_S, TICK_HZ);
    return audio_hear(show->stage->audio, seconds);
}

TEST(water_rushes_with_speed_and_a_mine_pops_and_rumbles) {
    Stage stage = stage_open((PixelSize){16, 9}, QUALITY_LOW);
    Show *show = show_open(&stage, "tube", "seed-1", 1, 1);
    show_skip(show, 0.6f);
    Hearing waiting = listen(show, 0.3f);
    show_skip(show, 6);
    Hearing riding = listen(show, 0.3f);
    assert_between(riding.left, 1.5 * waiting.left, 0.3);
    assert_true(waiting.left > 0.001f);

    TubeRider *rider = tube_rider(show->game, 0);
    rider->cursor.section.row_count = 1;
    rider->cursor.section.rows[0] = (HazardRow){
        .along_m = rider_along(rider) + 1, .count = 1, .hazards = {{rider->body.across_m, true}}};
    Hearing popped = listen(show, 0.3f);
    assert_between(popped.peak, 1.5 * riding.peak, 1);
    assert_true(show->rumble.strength > 0.5f);
    show_close(show);
    stage_close(&stage);
}

TEST(keys_ease_into_full_steering_and_a_stick_is_taken_as_it_is) {
    Stage stage = stage_open((PixelSize){16, 9}, QUALITY_LOW);
    Show *show = show_open(&stage, "tube", NULL, 1, 1);
    show->frame.dt_s = TICK_S;
    assert_int_equal(view_steer(show->view, &show->frame, &(Controls){.move.x = 0.5f}).values[0],
                     64);
    Controls left = {.keys.x = -1};
    assert_between(view_steer(show->view, &show->frame, &left).values[0], -30, -10);
    show->frame.dt_s = 0.2f;
    assert_int_equal(view_steer(show->view, &show->frame, &left).values[0], -TUBE_STEER_FULL);
    show_close(show);
    stage_close(&stage);
}

// NOLINTNEXTLINE(bugprone-reserved-identifier)
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

static double heap_mib(void) {
    if (__sanitizer_get_current_allocated_bytes) {
        return (double)__sanitizer_get_current_allocated_bytes() / MIB;
    }
    return (double)(mallinfo2().uordblks + mallinfo2().hblkhd) / MIB;
}

static void watch_until(Show *show, double distance_m) {
    while (tube_rider(show->game, 0)->body.distance_m < distance_m) {
        assert_false(game_over(show->game));
        show_run(show, 4, 0.25f);
    }
    glFinish();
}

/* Meshes that were never dropped would take about 4 MiB a kilometre. */
TEST(memory_is_flat_however_far_the_run_goes) {
    Stage stage = stage_open((PixelSize){16, 9}, QUALITY_LOW);
    Show *show = show_open(&stage, "tube", "seed-1", 1, 1);
    int km = test_length(9, 100);
    game_set_time_limit(show->game, TIME_LIMIT_S_MAX);
    watch_until(show, 3000);
    double early_mib = heap_mib();
    watch_until(show, km * 1000);
    test_figure("the heap is %.1f MiB at 3 km, and %.1f MiB at %d km", early_mib, heap_mib(), km);
    assert_between(heap_mib() - early_mib, -8, 8);
    show_close(show);
    stage_close(&stage);
}

TEST(a_calm_lens_neither_shakes_nor_widens_with_speed) {
    Stage stage = stage_open((PixelSize){16, 9}, QUALITY_LOW);
    Show *show = show_open(&stage, "tube", NULL, 1, 1);
    Slide *slide = NEW(Slide);
    slide->world = show->game->world->data;
    slide_centre_on(slide, 30.0, 0.0);
    for (int calm = 0; calm < 2; calm++) {
        Lens lenses[] = {{.distance_m = 30.0, .speed_mps = 1.0f},
                         {.distance_m = 30.0, .speed_mps = 14.0f, .shake = 1.0f}};
        float x[2];
        float y[2];
        for (int i = 0; i < 2; i++) {
            lens_aim(&lenses[i], slide, &(Party){0}, &(ViewFrame){.calm = calm}, 1.0f);
            camera_project(&lenses[i].camera, slide_point(slide, 3.0f, 40.0, 0.0f), &x[i], &y[i]);
        }
        assert_int_equal(x[0] == x[1] && y[0] == y[1], calm);
    }
    free(slide);
    show_close(show);
    stage_close(&stage);
}
