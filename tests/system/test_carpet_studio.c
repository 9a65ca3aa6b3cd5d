/* An artist's day, with the real programs. */
#include "proto/host/clock.h"
#include "shared/core/text.h"
#include "tests/support/carpet_rig.h"
#include "tests/support/operator_rig.h"

#include <unistd.h>

static Cell text_from(const char *const *arguments, const char *key) {
    Program *program = program_run(arguments, NULL, EXIT_DONE);
    Cell cell = cell_of(json_member(program_json(program), key));
    program_free(program);
    return cell;
}

TEST(an_exported_level_is_the_built_in_one_to_check_and_simulate) {
    Path content = test_folder();
    Path level = path_in(&content, "levels/bazaar/");
    program_free(program_run(ARGS("slipwake-server", "export", content.text), NULL, EXIT_DONE));
    assert_true(source_exists(path_in(&level, "tree.png").text));
    assert_true(source_exists(path_in(&content, "sprites/camel.json").text));
    const char *const *check = ARGS("slipwake-server", "check", level.text, "--json");
    const char *const *by_path =
        ARGS("slipwake-server", "simulate", "--course", level.text, "--json");
    Cell built_in =
        text_from(ARGS("slipwake-server", "simulate", "--mode", "carpet", "--json"), "state_hash");
    assert_string_equal(text_from(by_path, "state_hash").text, built_in.text);
    assert_string_equal(text_from(by_path, "course").text, "bazaar");

    /* The sprites beside a level's folder count, with no --content. */
    Cell before = text_from(check, "hash");
    carpet_draw_box(&content, "tree", 1, 6, UINT8_MAX);
    assert_string_not_equal(text_from(check, "hash").text, before.text);

    test_write(&level, "arch.png", "GIF89a");
    Program *refusal = program_run(check, NULL, EXIT_FAILED);
    assert_contains(program_errors(refusal), "levels/bazaar/arch.png: is a GIF file");
    program_free(refusal);
}

TEST(check_counts_the_things_in_a_level) {
    Path content = test_folder();
    Path level = path_in(&content, "levels/test");
    carpet_paint(&content, "tree", 50, DOTS({0, 0, 1}, {2, 5, 9}));
    carpet_paint(&content, "bird", 50, DOTS({0, 9, 1}));
    const char *const *check = ARGS("slipwake-server", "check", level.text, "--json");
    assert_string_equal(text_from(check, "entities").text, "3");
}

typedef struct {
    RealServer *server;
    Cell course;
} Change;

static bool has_changed(void *context) {
    Change *change = context;
    const char *course = room_text(change->server, "studio", "course_hash");
    bool changed = !text_equal(course, change->course.text);
    text_copy(change->course.text, CELL_SIZE, course);
    return changed;
}

static void wait_for_change(Change *change, const char *what) {
    int64_t saved_us = clock_now().us;
    program_wait_until(change->server->program, has_changed, change, what);
    test_figure("a real server flies a saved %s after %d ms", what,
                (int)((clock_now().us - saved_us) / US_PER_MS));
}

TEST(a_running_server_notices_saved_layers_sprites_and_kinds) {
    Path content = test_folder();
    Path layer = carpet_paint(&content, "tree", 30000, DOTS({9, 0, 10}));
    RealServer server = real_server_start(ARGS("--content", content.text));
    real_server_tell(&server,
                     ARGS("create", "studio", "mode=carpet", "course=test", "practice=yes"));
    real_server_tell(&server, ARGS("start", "studio"));
    real_server_wait_for(&server, ARGS("--json", "room", "studio"), "\"place\"");
    Change change = {&server};
    has_changed(&change);

    carpet_paint(&content, "tree", 30000, DOTS({9, 0, 11}));
    wait_for_change(&change, "layer");
    carpet_draw_box(&content, "tree", 1, 6, UINT8_MAX);
    wait_for_change(&change, "sprite");
    test_write(&content, "sprites/tree.json", "{\"nature\": \"scenery\"}");
    wait_for_change(&change, "kind");

    assert_int_equal(truncate(layer.text, 70), 0);
    real_server_wait_for(&server, ARGS("warnings"), "tree.png: is cut short");
    assert_false(has_changed(&change));
    real_server_free(&server);
}
