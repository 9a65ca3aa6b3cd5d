#include "client/render/particles.h"
#include "tests/support/test.h"
#include "tests/window/support/measure.h"
#include "tests/window/support/stage.h"

#include <epoxy/gl.h>
#include <stb_image.h>

#define SMALL ((PixelSize){160, 90})
#define AHEAD ((Vec3){0.0f, 0.0f, -10.0f})

static const Atmosphere night = {.bloom = 1.0f};

static Camera begin(const Stage *stage, const Atmosphere *atmosphere) {
    renderer_begin_frame(stage->renderer, stage->size);
    Camera camera =
        camera_perspective(VEC3_ZERO, QUAT_IDENTITY, 1.0f, renderer_aspect(stage->renderer));
    renderer_begin_scene(stage->renderer, &camera, atmosphere, 0.0f);
    return camera;
}

static Picture finish(const Stage *stage) {
    renderer_end_scene(stage->renderer);
    Picture picture = stage_picture(stage);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return picture;
}

static Colour finish_at(const Stage *stage, float x, float y) {
    Picture picture = finish(stage);
    Colour colour = picture_at(&picture, x, y);
    picture_free(&picture);
    return colour;
}

static Mesh *cube(float glow) {
    MeshBuilder builder = mesh_builder();
    builder.paint.glow = glow;
    mesh_box(&builder, VEC3_ZERO, (Vec3){1.0f, 1.0f, 1.0f});
    return mesh_finish(&builder);
}

static void draw_tinted(const Stage *stage, const Mesh *mesh, Vec3 position, Colour tint) {
    Instance instance = instance_at(position, QUAT_IDENTITY);
    instance.tint = tint;
    renderer_draw(stage->renderer, mesh, &instance);
}

static void check_instances(const Stage *stage, const Mesh *mesh) {
    Camera camera = begin(stage, &night);
    Vec3 place = {3.0f, 2.0f, -10.0f};
    draw_tinted(stage, mesh, place, RGB(0x00ff00));
    draw_tinted(stage, mesh, vec3_scale(place, 1.5f), RGB(0xff0000));
    draw_tinted(stage, mesh, vec3_scale(place, -1.0f), RGB(0x0000ff));
    float x;
    float y;
    assert_true(camera_project(&camera, place, &x, &y));
    assert_true(x > 0.5f && y < 0.5f);
    Colour seen = finish_at(stage, x, y);
    assert_between(seen.g, 0.7, 1.0);
    assert_between(seen.r, 0.0, 0.2);
    RenderStats few = renderer_stats(stage->renderer);
    assert_int_equal(few.instances, 2);
    assert_int_equal(few.culled, 1);

    begin(stage, &night);
    for (int i = 0; i < 500; i++) {
        draw_tinted(stage, mesh, (Vec3){0.0f, 0.0f, -50.0f - (float)i}, COLOUR_WHITE);
    }
    finish_at(stage, x, y);
    assert_int_equal(renderer_stats(stage->renderer).instances, 500);
    assert_int_equal(renderer_stats(stage->renderer).draw_calls, few.draw_calls);
}

static void check_fog_and_light(const Stage *stage, const Mesh *dull) {
    Atmosphere fog = {.zenith = RGB(0x0000c0), .horizon = RGB(0x0000c0), .fog_half_m = 1.0f};
    fog.ambient_above = fog.ambient_below = RGB(0xff0000);
    begin(stage, &fog);
    draw_tinted(stage, dull, AHEAD, COLOUR_WHITE);
    Colour fogged = finish_at(stage, 0.5f, 0.5f);
    assert_between(fogged.r, 0.0, 0.05);
    assert_between(fogged.b, 0.6, 0.85);

    begin(stage, &night);
    draw_tinted(stage, dull, AHEAD, COLOUR_WHITE);
    assert_between(finish_at(stage, 0.5f, 0.5f).g, 0.0, 0.02);

    /* The near lamp comes last, when the lights are already full. */
    begin(stage, &night);
    draw_tinted(stage, dull, AHEAD, COLOUR_WHITE);
    for (int i = 0; i < LIGHTS_MAX; i++) {
        renderer_light(stage->renderer, &(Light){{0, 0, -90}, COLOUR_WHITE, 1.0f, 5.0f});
    }
    renderer_light(stage->renderer, &(Light){{0, 0, -8}, RGB(0x00ff00), 1.0f, 8.0f});
    assert_between(finish_at(stage, 0.5f, 0.5f).g, 0.6, 1.0);
}

static void check_effects(const Stage *stage, const Mesh *mesh) {
    Atmosphere day = {.zenith = RGB(0x808080), .horizon = RGB(0x808080)};
    begin(stage, &day);
    Sprite spark = {.position = {-4, 0, -10}, .radius_m = 1.0f, .colour = RGB(0xff0000)};
    Sprite smoke = {{4, 0, -10}, .radius_m = 1.0f, .colour = COLOUR_BLACK, .blended = true};
    renderer_sprite(stage->renderer, &spark);
    renderer_sprite(stage->renderer, &smoke);
    renderer_shadow(stage->renderer, (Vec3){0, 3, -10}, VEC3_RIGHT, VEC3_UP, 1.0f);
    draw_tinted(stage, mesh, AHEAD, colour_faded(COLOUR_BLACK, 0.5f));
    Picture picture = finish(stage);
    float sky = picture_at(&picture, 0.5f, 0.7f).g;
    assert_between(picture_at(&picture, 0.294f, 0.5f).r, sky + 0.25, 1.0);
    assert_near(picture_at(&picture, 0.294f, 0.5f).g, sky, 0.06);
    assert_between(picture_at(&picture, 0.706f, 0.5f).g, 0.0, 0.2);
    assert_between(picture_at(&picture, 0.5f, 0.225f).g, 0.0, 0.2);
    assert_between(picture_at(&picture, 0.5f, 0.5f).g, 0.4 * sky, 0.8 * sky);
    picture_free(&picture);
}

static float glow_beside(const Stage *stage) {
    Mesh *lamp = cube(12.0f);
    begin(stage, &night);
    draw_tinted(stage, lamp, AHEAD, COLOUR_WHITE);
    float glow = finish_at(stage, 0.56f, 0.5f).g;
    mesh_destroy(lamp);
    return glow;
}

static void check_quality(Quality quality, float halo_min, float halo_max) {
    Stage stage = stage_open(SMALL, quality);
    Mesh *bright = cube(1.0f);
    Mesh *dull = cube(0.0f);
    check_instances(&stage, bright);
    check_fog_and_light(&stage, dull);
    check_effects(&stage, dull);
    assert_between(glow_beside(&stage), halo_min, halo_max);
    mesh_destroy(bright);
    mesh_destroy(dull);
    stage_close(&stage);
}

TEST(low_quality_draws_instances_fog_light_and_effects_without_bloom) {
    check_quality(QUALITY_LOW, 0.0f, 0.01f);
}

TEST(high_quality_draws_the_same_with_bloom) {
    check_quality(QUALITY_HIGH, 0.1f, 0.8f);
}

TEST(closed_shapes_show_their_near_side_however_they_were_wound) {
    Stage stage = stage_open(SMALL, QUALITY_LOW);
    for (int way = 0; way < 4; way++) {
        MeshBuilder builder = mesh_builder();
        builder.paint = (Paint){.colour = RGB(0xff0000), .glow = 1.0f};
        builder.mirrored = way >= 2;
        float x = builder.mirrored ? -3.0f : 3.0f;
        float z = way % 2 ? 2.0f : -2.0f;
        mesh_hull(&builder, (Rib[]){{{x, 0, z}, 2, 2}, {{x, 0, -z}, 2, 2}}, 2, 6);
        builder.paint.colour = RGB(0x00ff00);
        mesh_sphere(&builder, (Vec3){3, 0, 0}, (Vec3){1, 1, 1}, 6);
        Mesh *mesh = mesh_finish(&builder);
        begin(&stage, &night);
        draw_tinted(&stage, mesh, AHEAD, COLOUR_WHITE);
        Colour seen = finish_at(&stage, 0.655f, 0.5f);
        assert_that(seen.r > 0.7f && seen.g < 0.1f, "way %d shows what is inside", way);
        mesh_destroy(mesh);
    }
    stage_close(&stage);
}

TEST(full_queues_leave_things_out_and_count_them) {
    Stage stage = stage_open(SMALL, QUALITY_LOW);
    begin(&stage, &night);
    for (int i = 0; i < 20000; i++) {
        renderer_sprite(stage.renderer, &(Sprite){.position = AHEAD});
    }
    finish_at(&stage, 0.0f, 0.0f);
    assert_int_equal(renderer_stats(stage.renderer).dropped, 20000 - 16384);

    Error error;
    assert_null(material_create(stage.renderer, "shaders/absent.glsl", &error));
    assert_contains(error.text, "shaders/absent.glsl: there is no such shader");
    assert_null(material_create(stage.renderer, "shaders/sky.frag", &error));
    assert_contains(error.text, "shaders/sky.frag: ");
    stage_close(&stage);
}

TEST(a_screenshot_is_a_png_the_right_way_up) {
    Stage stage = stage_open((PixelSize){33, 21}, QUALITY_LOW);
    renderer_begin_frame(stage.renderer, stage.size);
    canvas_rect(renderer_canvas(stage.renderer), (Rect){0, 0, 300, 300}, RGB(0xff8000));
    Picture picture = stage_picture(&stage);
    Path folder = test_folder();
    Path path = path_in(&folder, "shot.png");
    Error error;
    assert_true(picture_save_png(&picture, path.text, &error));
    int width;
    int height;
    uint8_t *pixels = stbi_load(path.text, &width, &height, NULL, PICTURE_CHANNELS);
    assert_non_null(pixels);
    assert_int_equal(width, 33);
    assert_int_equal(height, 21);
    assert_memory_equal(pixels, "\xff\x80\x00", 3);
    assert_memory_equal(pixels + 20 * 33 * 3, "\x00\x00\x00", 3);
    stbi_image_free(pixels);

    assert_false(picture_save_png(&picture, path_in(&folder, "no/shot.png").text, &error));
    assert_contains(error.text, "no/shot.png: cannot write the picture: No such file");
    picture_free(&picture);
    stage_close(&stage);
}

TEST(a_spring_moves_the_same_at_any_frame_rate) {
    Spring slow = {0};
    Spring fast = {0};
    for (int frame = 0; frame < 240; frame++) {
        spring_follow(&fast, VEC3_RIGHT, 0.4f, 1.0f / 240.0f);
    }
    for (int frame = 0; frame < 5; frame++) {
        spring_follow(&slow, VEC3_RIGHT, 0.4f, 1.0f / 5.0f);
    }
    assert_near(fast.value.x, 1.0 - 3.5 * exp(-2.5), 1e-4);
    assert_near(slow.value.x, fast.value.x, 1e-4);
}

TEST(particles_die_and_a_full_pool_reuses_the_oldest) {
    Particles *particles = particles_create(10);
    particles_burst(particles, &(Particle){.life_s = 1.0f}, 25, 1.0f);
    particles_advance(particles, 0.45f);
    assert_int_equal(particles_alive(particles), 10);
    particles_advance(particles, 0.6f);
    assert_int_equal(particles_alive(particles), 0);
    particles_destroy(particles);
}

TEST(a_trail_reaches_back_its_life_at_any_frame_rate) {
    for (int hz = 15; hz <= 480; hz *= 2) {
        Trail trail = {0};
        for (int frame = 1; frame <= 2 * hz; frame++) {
            trail_advance(&trail, (Vec3){.x = (float)frame / (float)hz}, 0.5f, 1.0f / (float)hz);
        }
        assert_near(trail.points[0].x, 2.0, 1e-4);
        assert_between(trail.points[trail.count - 1].x, 0.0, 1.5);
    }
}

/* Light as an eye without one kind of cone sees it (Machado, Oliveira and Fernandes, 2009). */
static Vec3 seen_by(const Vec3 eye[3], Colour colour) {
    Vec3 light = {colour.r * colour.r, colour.g * colour.g, colour.b * colour.b};
    return (Vec3){sqrtf(max_float(vec3_dot(eye[0], light), 0.0f)),
                  sqrtf(max_float(vec3_dot(eye[1], light), 0.0f)),
                  sqrtf(max_float(vec3_dot(eye[2], light), 0.0f))};
}

TEST(seat_colours_stay_apart_for_colour_blind_eyes) {
    static const Vec3 eyes[][3] = {
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        {{0.152f, 1.053f, -0.205f}, {0.115f, 0.786f, 0.099f}, {-0.004f, -0.048f, 1.052f}},
        {{0.367f, 0.861f, -0.228f}, {0.280f, 0.673f, 0.047f}, {-0.012f, 0.043f, 0.969f}},
        {{1.256f, -0.077f, -0.179f}, {-0.078f, 0.931f, 0.148f}, {0.005f, 0.691f, 0.304f}},
    };
    for (int eye = 0; eye < COUNT_OF(eyes); eye++) {
        for (int a = 0; a < SEATS_MAX; a++) {
            for (int b = 0; b < a; b++) {
                float apart = vec3_distance(seen_by(eyes[eye], colour_of_seat(a)),
                                            seen_by(eyes[eye], colour_of_seat(b)));
                assert_that(apart > 0.25f, "eye %d: seats %d and %d are %.2f apart", eye, a, b,
                            apart);
            }
        }
    }
}
