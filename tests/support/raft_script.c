#include "tests/support/raft_script.h"

#include "shared/content/library.h"
#include "shared/modes/raft/raft.h"

static void short_script(Buffer *text, int bats) {
    buffer_printf(
        text,
        "{\"title\": \"Short\", \"ending_s\": 1, \"legs\": [\n"
        "  {\"title\": \"Swarm\", \"kind\": \"encounter\", \"scenery\": \"cypress\",\n"
        "   \"duration_s\": 6, \"speed_mps\": 2, \"heading_deg\": 10, \"width_m\": 60,\n"
        "   \"swarms\": [{\"at_s\": 0, \"for_s\": 6, \"bats\": %d}],\n"
        "   \"waves\": [{\"at_s\": 0, \"for_s\": 3, \"species\": \"gator\", \"count\": 1}]},\n"
        "  {\"title\": \"Boss\", \"kind\": \"boss\", \"scenery\": \"cypress\",\n"
        "   \"duration_s\": 8, \"speed_mps\": 1, \"heading_deg\": 10, \"width_m\": 60,\n"
        "   \"swarms\": [{\"at_s\": 0, \"for_s\": 8, \"bats\": %d}],\n"
        "   \"waves\": [{\"at_s\": 0, \"for_s\": 3, \"species\": \"wisp\", \"count\": 2}]}\n"
        "]}\n",
        bats, bats);
}

Path raft_write_short_script(const Path *folder, const char *name, int bats) {
    Buffer text = {0};
    char file[PATH_SIZE];
    short_script(&text, bats);
    text_format(file, sizeof file, "scripts/%s.json", name);
    Path path = test_write(folder, file, buffer_text(&text));
    buffer_free(&text);
    return path;
}

World *raft_short_world(int bats) {
    Buffer text = {0};
    short_script(&text, bats);
    World *world = raft_world_from(buffer_text(&text), NULL);
    buffer_free(&text);
    return world;
}

World *raft_world_from(const char *script, const char *tuning) {
    Path folder = test_folder();
    if (script) {
        test_write(&folder, "scripts/test.json", script);
    }
    if (tuning) {
        Buffer text = {0};
        buffer_printf(&text, "{\"raft\": %s}", tuning);
        test_write(&folder, TUNING_FILE_NAME, buffer_text(&text));
        buffer_free(&text);
    }
    Error error;
    Library *library = library_open(folder.text, &error);
    assert_that(library, "%s", error.text);
    World *world =
        library_load(library, &raft_mode, script ? "test" : raft_mode.default_course, &error);
    assert_that(world, "%s", error.text);
    library_release(library);
    return world;
}
