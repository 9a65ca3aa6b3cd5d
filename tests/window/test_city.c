#include "client/views/hover/city.h"
#include "client/views/hover/city_plan.h"
#include "client/views/hover/glyph_sheet.h"
#include "shared/content/library.h"
#include "shared/modes/hover/hover.h"
#include "tests/support/png_writer.h"
#include "tests/support/test.h"
#include "tests/window/support/measure.h"
#include "tests/window/support/stage.h"

#include <epoxy/gl.h>
#include <stdlib.h>

enum { CELL = 4, SHEET_WIDTH = CELL * SHEET_COLUMNS };
#define SHEET_PATH "slipwake/art/" GLYPH_SHEET_FILE

static void check_signs(const CityPlan *plan, const char *course) {
    int count = 0;
    for (const Tower *tower = plan->towers; tower < plan->towers + plan->count; tower++) {
        if (tower->shape == TOWER_SIGNED) {
            float length_m = (float)tower->sign.length * SIGN_WIDTH_SHARE * tower->size.x;
            assert_between(tower->size.y / tower->size.x, 3.5, INFINITY);
            assert_between(length_m / tower->size.y, 0.1, SIGN_TOP_SHARE);
            count++;
        }
    }
    assert_that(count >= 20, "%s has only %d signs", course, count);
}

static void check_city(const Track *track, const char *course) {
    CityPlan *plan = city_plan_create(track);
    CityPlan *again = city_plan_create(track);
    assert_between(plan->count, 200, TOWERS_MAX - 1);
    assert_memory_equal(plan, again, sizeof *plan);
    for (int step = 0; step < (int)(track->length_m / 5.0f); step++) {
        SplineFrame road = spline_frame(track->spline, 0.0f, 5.0f * (float)step);
        for (int i = 0; i < plan->count; i++) {
            const Tower *tower = &plan->towers[i];
            Vec3 apart = vec3_flatten(vec3_sub(tower->base, road.position), VEC3_UP);
            float gap_m = vec3_length(apart) - tower->radius_m - 0.5f * road.width_m;
            assert_that(gap_m > TOWER_CLEARANCE_M - 1.0f, "%s: a tower is %.1f m from the road",
                        course, gap_m);
        }
    }
    for (int i = 0; i < plan->count; i++) {
        for (const Tower *other = plan->towers; other < plan->towers + i; other++) {
            float gap_m = vec3_distance(other->base, plan->towers[i].base) - other->radius_m;
            assert_that(gap_m > plan->towers[i].radius_m, "%s: two towers touch", course);
        }
    }
    check_signs(plan, course);
    free(plan);
    free(again);
}

TEST(towers_keep_off_the_road_and_each_other_on_all_thirty_tracks) {
    static const char *const levels[] = {"easy", "normal", "hard"};
    Error error;
    Library *library = library_open(NULL, &error);
    for (int i = 0; i < 30; i++) {
        char course[NAME_SIZE];
        text_format(course, sizeof course, "%s-%d", levels[i % 3], 10 - i / 3);
        World *world = library_load(library, &hover_mode, course, &error);
        assert_non_null(world);
        check_city(((const HoverWorld *)world->data)->track, course);
        world_release(world);
    }
    library_release(library);
}

static bool same_glyph(SignGlyph a, SignGlyph b) {
    return a.glyph == b.glyph && a.lit == b.lit && a.second_colour == b.second_colour;
}

/* Whether `b`, that many steps on, always shows what `a` does. */
static bool keep_in_step(const Sign *a, const Sign *b, int lag) {
    for (int i = 0; i < SIGN_STEPS * a->length; i++) {
        int step = i % SIGN_STEPS;
        if (!same_glyph(sign_glyph(a, i / SIGN_STEPS, step),
                        sign_glyph(b, i / SIGN_STEPS, (step + lag) % SIGN_STEPS))) {
            return false;
        }
    }
    return true;
}

TEST(every_manner_of_sign_follows_the_ten_steps_differently) {
    for (int step = 0; step < 25; step++) {
        assert_int_equal(sign_step(((float)step + 0.5f) * SIGN_STEP_S), step % 10);
    }
    for (int length = SIGN_GLYPHS_MIN; length <= SIGN_GLYPHS_MAX; length++) {
        for (int pair = 0; pair < MANNER_COUNT * MANNER_COUNT; pair++) {
            Sign a = {.manner = (Manner)(pair / MANNER_COUNT), .length = length};
            Sign b = {.manner = (Manner)(pair % MANNER_COUNT), .length = length, .first_step = 3};
            for (int lag = 0; lag < SIGN_STEPS; lag++) {
                assert_int_equal(keep_in_step(&a, &b, lag), a.manner == b.manner && lag == 3);
            }
        }
    }
}

/* A sheet that is clear, but for one white cell. */
static Path write_sheet(const Path *folder, int width, int height, int cell) {
    Pixel pixels[2 * CELL * SHEET_WIDTH] = {0};
    for (int i = 0; cell >= 0 && i < CELL * CELL; i++) {
        int y = cell / SHEET_COLUMNS * CELL + i / CELL;
        pixels[y * width + cell % SHEET_COLUMNS * CELL + i % CELL] = (Pixel){255, 255, 255, 255};
    }
    return png_write(folder, SHEET_PATH, &(Image){width, height, pixels}, (PngForm){0});
}

static void check_refused(Path path, const char *reason) {
    Buffer png = {0};
    GlyphSheet sheet;
    Error error;
    assert_true(source_read(path.text, SOURCE_BYTES_MAX, &png, &error));
    assert_false(glyph_sheet_decode(buffer_bytes(&png), path.text, &sheet, &error));
    assert_contains(error.text, path.text);
    assert_contains(error.text, reason);
    buffer_free(&png);

    assert_true(glyph_sheet_load(&sheet, &error));
    assert_int_equal(sheet.glyph_count, 32);
    free(sheet.ink);
}

TEST(a_users_glyph_sheet_replaces_the_built_in_one_unless_it_is_unfit) {
    Path home = test_folder();
    setenv("XDG_DATA_HOME", home.text, true);
    write_sheet(&home, SHEET_WIDTH, 2 * CELL, 11);
    GlyphSheet sheet;
    Error error;
    assert_true(glyph_sheet_load(&sheet, &error));
    assert_int_equal(sheet.rows, 2);
    assert_int_equal(sheet.glyph_count, 1);
    assert_int_equal(sheet.cells[0], 11);
    free(sheet.ink);

    check_refused(write_sheet(&home, SHEET_WIDTH, CELL + 1, 0), "32x5 pixels is not");
    check_refused(write_sheet(&home, CELL, CELL, 0), "4x4 pixels is not");
    check_refused(write_sheet(&home, SHEET_WIDTH, CELL, -1), "every cell is empty");
    check_refused(test_write(&home, SHEET_PATH, "no picture"), "PNG");
}

/* A tower from just outside one wall, with no perspective to speak of, filling the picture. */
static Camera facing_a_sign(const Track *track) {
    CityPlan *plan = city_plan_create(track);
    const Tower *tower = plan->towers;
    while (tower->shape != TOWER_SIGNED) {
        tower++;
    }
    Quat rotation = quat_about(VEC3_UP, tower->turn);
    float away_m = 300.0f;
    Vec3 offset = {0.0f, 0.5f * tower->size.y, away_m + 0.5f * tower->size.x};
    Camera camera = camera_perspective(vec3_add(tower->base, quat_rotate(rotation, offset)),
                                       rotation, 2.0f * atanf(0.5f * tower->size.y / away_m),
                                       0.8f * tower->size.x / tower->size.y);
    camera.near_m = away_m - 3.0f;
    camera.far_m = away_m + 3.0f;
    free(plan);
    return camera;
}

static Picture photograph(const Stage *stage, City *city, const Camera *camera, int step,
                          bool calm) {
    float time_s = ((float)step + 0.5f) * SIGN_STEP_S;
    renderer_begin_frame(stage->renderer, stage->size);
    renderer_begin_scene(stage->renderer, camera, &(Atmosphere){0}, time_s);
    city_draw(city, stage->renderer, camera, time_s, calm);
    renderer_end_scene(stage->renderer);
    return stage_picture(stage);
}

/* The most that any step of the cycle differs from the first. */
static float cycle_change(const Stage *stage, City *city, const Camera *camera, bool calm) {
    Picture first = photograph(stage, city, camera, 0, calm);
    float most = 0.0f;
    for (int step = 1; step <= SIGN_STEPS; step++) {
        Picture later = photograph(stage, city, camera, step, calm);
        float change = picture_change(&first, &later, WHOLE_PICTURE);
        assert_true(step < SIGN_STEPS || change == 0.0f);
        most = max_float(most, change);
        picture_free(&later);
    }
    picture_free(&first);
    return most;
}

TEST(a_tower_fades_to_black_under_a_sign_that_moves_unless_the_view_is_calm) {
    Path home = test_folder();
    setenv("XDG_DATA_HOME", home.text, true);
    Error error;
    Stage stage = stage_open((PixelSize){32, 192}, QUALITY_LOW);
    Library *library = library_open(NULL, &error);
    World *world = library_load(library, &hover_mode, "easy-1", &error);
    const Track *track = ((const HoverWorld *)world->data)->track;
    Camera camera = facing_a_sign(track);
    City *city = city_create(track, stage.renderer, &error);
    assert_between(cycle_change(&stage, city, &camera, false), 0.03, 1.0);
    assert_near(cycle_change(&stage, city, &camera, true), 0.0, 0.0);

    Picture own = photograph(&stage, city, &camera, 0, true);
    Colour top = picture_mean(&own, (Rect){0.0f, 0.048f, 1.0f, 0.008f});
    assert_between(max_float(top.r, top.b), max_float(0.3f, 1.3f * top.g), 1.0);
    assert_between(colour_brightness(picture_mean(&own, (Rect){0.0f, 0.96f, 1.0f, 0.03f})), 0.0,
                   0.04);
    city_destroy(city);

    write_sheet(&home, SHEET_WIDTH, 2 * CELL, 11);
    city = city_create(track, stage.renderer, &error);
    Picture modded = photograph(&stage, city, &camera, 0, true);
    assert_between(picture_change(&own, &modded, WHOLE_PICTURE), 0.1, 1.0);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    picture_free(&own);
    picture_free(&modded);
    city_destroy(city);
    world_release(world);
    library_release(library);
    stage_close(&stage);
}
