/* From an artist's files to a level. */
#include "proto/host/files.h"
#include "shared/content/library.h"
#include "shared/core/memory.h"
#include "shared/core/random.h"
#include "tests/support/carpet_rig.h"

#include <stb/stb_image_write.h>
#include <stdio.h>

#define TREES DOTS({-16, 0, 0}, {3, 7, 20}, {16, 20, 36})
enum { ROWS = 37 };

static World *must_load(const Path *content) {
    Error error;
    World *world = carpet_world(content, "test", &error);
    assert_that(world, "%s", error.text);
    return world;
}

static const Level *level_of(const World *world) {
    return ((const CarpetWorld *)world->data)->level;
}

static uint64_t meaning_of(const Path *content) {
    World *world = must_load(content);
    Hash hash = {0};
    hash_bytes(&hash, buffer_bytes(&world->course));
    world_release(world);
    return hash.value;
}

static void assert_refused(const Path *content, const char *cause) {
    Error error;
    assert_null(carpet_world(content, "test", &error));
    assert_contains(error.text, cause);
}

static Path save_blank(const Path *content, const char *name, int width, int height, uint8_t grey) {
    Image image = {width, height, NEW_ARRAY(Pixel, width * height)};
    memset(image.pixels, grey, (size_t)width * height * sizeof(Pixel));
    Path path = png_write(content, name, &image, (PngForm){SAVED_GREY});
    free(image.pixels);
    return path;
}

TEST(a_lone_layer_is_a_level_whose_pixels_are_things_in_order_of_depth) {
    Path content = test_folder();
    carpet_paint(&content, "tree", ROWS, TREES);
    World *world = must_load(&content);
    const Level *level = level_of(world);
    assert_int_equal(level->rows, ROWS);
    assert_int_equal(level->thing_count, 3);
    Slice slice = level_slice(level, 1, 36);
    assert_int_equal(slice.end - slice.first, 1);
    Stance stance = thing_stance(level, slice.first, 0);
    assert_true(slice.first->row == 20 && stance.x_m == 3 && stance.y_m == 7);
    assert_true(thing_stance(level, slice.end, 0).y_m == 20);
    assert_true(level_bend(level, 5) == 0);
    world_release(world);
}

TEST(one_picture_is_one_level_however_it_is_saved) {
    Path plain = test_folder();
    carpet_paint(&plain, "tree", ROWS, TREES);
    Image layer = carpet_layer(ROWS, TREES);
    for (int i = 0; i < 4 * SAVED_COUNT; i++) {
        Path content = test_folder();
        png_write(&content, i % 3 ? "levels/test/tree.png" : "levels/test/TREE.PNG", &layer,
                  (PngForm){i / 4, i & 1, i & 2});
        assert_int_equal(meaning_of(&content), meaning_of(&plain));
    }
    Path content = test_folder();
    layer.pixels[0] = (Pixel){UINT8_MAX, 0, 0, 0};
    layer.pixels[1] = (Pixel){UINT8_MAX, UINT8_MAX, UINT8_MAX, 100};
    png_write(&content, "levels/test/tree.png", &layer, (PngForm){0});
    assert_int_equal(meaning_of(&content), meaning_of(&plain));
    layer.pixels[RIG_COLUMNS - 1] = (Pixel){254, 254, 254, UINT8_MAX};
    png_write(&content, "levels/test/tree.png", &layer, (PngForm){0});
    assert_int_not_equal(meaning_of(&content), meaning_of(&plain));
    free(layer.pixels);
}

TEST(what_editors_leave_behind_is_ignored) {
    static const char *const droppings[] = {
        ".DS_Store",  "._tree.png", "tree.png~",    "tree.xcf",     "Thumbs.db",    "~tree.png",
        "#tree.png#", "notes.txt",  "tree.png.bak", "old/tree.png", "arch.png/file"};
    Path content = test_folder();
    Path level = path_in(&content, "levels/test");
    carpet_paint(&content, "tree", ROWS, TREES);
    uint64_t clean = meaning_of(&content);
    for (int i = 0; i < COUNT_OF(droppings); i++) {
        test_write(&level, droppings[i], "rubbish");
    }
    carpet_paint(&content, "camel", ROWS, NULL, 0);
    assert_int_equal(meaning_of(&content), clean);
}

TEST(each_fault_names_its_file_and_cause) {
    Path content = test_folder();
    test_write(&content, "levels/test/notes.txt", "");
    assert_refused(&content, "levels/test: there is no layer here");
    carpet_paint(&content, "tree", ROWS, TREES);

    Path bad = carpet_paint(&content, "camel", ROWS + 1, TREES);
    assert_refused(&content, "tree.png: is 33 x 37 pixels, but camel.png is 33 x 38");
    assert_true(stbi_write_jpg(bad.text, 1, 1, 1, "x", 90));
    assert_refused(&content, "camel.png: is a JPEG file");
    save_blank(&content, "levels/test/camel.png", LEVEL_COLUMNS_MAX + 1, 1, 0);
    assert_refused(&content, "camel.png: is 1025 x 1 pixels; the limit is 1024 wide");
    save_blank(&content, "levels/test/camel.png", 500, 500, UINT8_MAX);
    assert_refused(&content, "camel.png: the limit is 200000 things");
    remove(bad.text);

    bad = carpet_paint(&content, "camle", ROWS, TREES);
    assert_refused(&content, "camle.png: unknown kind of thing; draw sprites/camle.png, or rename "
                             "this to camel.png");
    remove(bad.text);
    bad = carpet_paint(&content, "Tree", ROWS, TREES);
    assert_refused(&content, "has the same name");
    remove(bad.text);
    bad = save_blank(&content, "levels/test/curve.png", 2, 2, 0);
    assert_refused(&content, "curve.png: is 2 x 2 pixels; a curve is one pixel wide");
    remove(bad.text);

    test_write(&content, "sprites/tree.json", "{\n\"frames\": 7}");
    assert_refused(&content, "tree.png: is 60 pixels wide, which does not divide into 7 frames");
    test_write(&content, "sprites/tree.json", "{\n\"natur\": \"solid\"}");
    assert_refused(&content, "sprites/tree.json:2:");
}

TEST(no_part_of_a_file_loads_and_nor_does_one_with_a_changed_byte) {
    Path content = test_folder();
    Buffer file = {0};
    Error error;
    Image image;
    ImageLimit limit = {100, 100, 10000};
    assert_true(source_read(carpet_paint(&content, "tree", ROWS, TREES).text, MIB, &file, &error));
    for (size_t i = 0; i < file.size; i++) {
        assert_false(png_decode((Bytes){file.data, i}, "tree.png", limit, &image, &error));
        file.data[i] ^= 4;
        assert_false(png_decode(buffer_bytes(&file), "tree.png", limit, &image, &error));
        assert_contains(error.text, "tree.png: is ");
        file.data[i] ^= 4;
    }
    buffer_free(&file);
}

TEST(a_curve_is_stretched_along_the_level_whichever_way_it_lies) {
    Pixel strip[] = {{0, 0, 0, 255}, {0}, {255, 255, 255, 255}, {0}, {0, 0, 0, 255}};
    Path content = test_folder();
    carpet_paint(&content, "tree", ROWS, TREES);
    png_write(&content, "levels/test/curve.png", &(Image){3, 1, strip}, (PngForm){0});
    World *world = must_load(&content);
    assert_true(level_bend(level_of(world), 0) < 0 && level_bend(level_of(world), 18) == 0 &&
                level_bend(level_of(world), ROWS - 1) > 0);
    uint64_t flat = meaning_of(&content);
    png_write(&content, "levels/test/curve.png", &(Image){1, 3, strip + 2}, (PngForm){0});
    assert_int_equal(meaning_of(&content), flat);
    world_release(world);
}

TEST(an_artist_adds_a_kind_with_a_sprite_alone) {
    Path content = test_folder();
    carpet_draw_box(&content, "Obelisk", 2, 9, 200);
    carpet_paint(&content, "obelisk", ROWS, TREES);
    World *world = must_load(&content);
    const ThingKind *kind = &level_of(world)->kinds[0];
    assert_true(kind->width_m == 2 && kind->height_m == 9 && kind->traits.nature == NATURE_SOLID);
    assert_memory_equal(&kind->sprite.pixels[100], (&(Pixel){255, 0, 255, 200}), sizeof(Pixel));
    world_release(world);
}

TEST(every_image_of_pngsuite_loads_and_twins_are_alike) {
    static const char *const forms[] = {"0g01", "0g02", "0g04", "0g08", "0g16",
                                        "2c08", "2c16", "3p01", "3p02", "3p04",
                                        "3p08", "4a08", "4a16", "6a08", "6a16"};
    if (!getenv("SLIPWAKE_TEST_DATA")) {
        skip();
    }
    Path content = test_folder();
    Path layer = test_write(&content, "levels/test/tree.png", "");
    Path sprite = test_write(&content, "sprites/tree.png", "");
    Buffer file = {0};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        uint64_t twins[2];
        for (int twin = 0; twin < 2; twin++) {
            char path[PATH_SIZE];
            Error error;
            text_format(path, sizeof path, "%s/pngsuite/bas%c%s.png", getenv("SLIPWAKE_TEST_DATA"),
                        "ni"[twin], forms[i]);
            assert_true(source_read(path, MIB, &file, &error) &&
                        files_write(layer.text, buffer_bytes(&file), FILE_ORDINARY, &error) &&
                        files_write(sprite.text, buffer_bytes(&file), FILE_ORDINARY, &error));
            twins[twin] = meaning_of(&content);
        }
        assert_int_equal(twins[0], twins[1]);
        World *world = must_load(&content);
        assert_between(level_of(world)->thing_count, 100, 32 * 32);
        world_release(world);
    }
    buffer_free(&file);
}

TEST(a_damaged_packed_level_is_refused_or_can_be_flown) {
    Path content = test_folder();
    carpet_draw_box(&content, "block", 1, 1, UINT8_MAX);
    carpet_paint(&content, "block", ROWS, DOTS({0, 2, 5}, {1, 3, 9}, {-1, 2, 30}));
    World *sound = must_load(&content);
    Buffer bytes = {0};
    int flown = 0;
    for (size_t bit = 0; bit < sound->course.size * 8; bit++) {
        buffer_assign(&bytes, buffer_bytes(&sound->course));
        bytes.data[bit / 8] ^= 1 << bit % 8;
        Error error;
        Bytes tuning = buffer_bytes(&sound->tuning);
        assert_null(world_load(&carpet_mode, (Bytes){sound->course.data, bit / 8}, tuning, &error));
        World *world = world_load(&carpet_mode, buffer_bytes(&bytes), tuning, &error);
        if (world) {
            GameDef def = game_def_with_bots(&carpet_mode, 1, 0, bit);
            Game *game = game_create(world, &def);
            carpet_coast(game, ROWS, NO_EVENT);
            assert_true(carpet_flier(game, 0)->z > 0);
            game_destroy(game);
            flown++;
        }
        world_release(world);
    }
    assert_between(flown, 1, sound->course.size * 8 - 1);
    buffer_free(&bytes);
    world_release(sound);
}
