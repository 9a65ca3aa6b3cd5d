/* Every kind of JSON file, bound to what it describes. The first byte says which kind. */
#include "shared/content/json.h"
#include "client/app/progress.h"
#include "client/app/settings.h"
#include "client/xr/alignment.h"
#include "server/process/bans.h"
#include "server/venue/plan.h"
#include "shared/core/memory.h"
#include "shared/modes/carpet/level.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/server_config.h"
#include "tests/fuzz/trial.h"

enum { PLAY_TICKS = GO_TICK + 20 };

typedef struct {
    const Stock *stock;
    Path folder;
    Path path;
    Error error;
} File;

static bool read_tuning(File *file) {
    Library *library = library_open_tuning(file->path.text, &file->error);
    library_release(library);
    return library != NULL;
}

static bool read_course(File *file) {
    const Mode *mode = course_file_mode(file->path.text);
    World *world =
        mode ? library_load_file(file->stock->library, mode, file->path.text, &file->error) : NULL;
    if (world) {
        trial_play(world, 1, 1, PLAY_TICKS);
    }
    world_release(world);
    return world != NULL;
}

static bool read_traits(File *file) {
    cJSON *root = json_read(file->path.text, &file->error);
    bool read = root && json_take_version(root, 1, "", &file->error) &&
                json_bind(root, &traits_schema, &(Traits){0}, BIND_CHANGES, "", &file->error);
    cJSON_Delete(root);
    return read;
}

static bool read_config(File *file) {
    return server_config_read(file->path.text);
}

static bool read_venue(File *file) {
    VenuePlan *plan = NEW(VenuePlan);
    bool read = venue_plan_read(file->path.text, plan, &file->error);
    free(plan);
    return read;
}

static bool read_bans(File *file) {
    Bans bans = {0};
    bool read = bans_read(file->path.text, &bans, &file->error);
    for (int i = 0; read && i < bans.count; i++) {
        char why[NOTICE_SIZE];
        ban_explain(&bans.items[i], 0, why);
        ban_covers(&bans.items[i], &(PublicKey){0}, 1);
        cJSON_Delete(ban_json(&bans.items[i]));
    }
    bans_free(&bans);
    return read;
}

static bool read_settings(File *file) {
    Settings settings;
    return settings_read(&settings, file->folder.text, &file->error) &&
           settings_write(&settings, file->folder.text, &file->error);
}

static bool record_progress(File *file) {
    return progress_record(file->folder.text, &(RoundResult){"hover", "oval", 2, 61000},
                           &file->error);
}

static Profile profile_in(const File *file) {
    Profile profile = {0};
    text_copy(profile.folder, sizeof profile.folder, file->folder.text);
    return profile;
}

static bool read_alignment(File *file) {
    Profile profile = profile_in(file);
    Touches touches;
    return alignment_load(&profile, "red", &(bool){false}, &touches, &file->error) &&
           alignment_solve(&touches, &(Alignment){0}, &file->error);
}

/* --- Samples, which are left at file->path --- */

static void save(File *file, Bytes text) {
    write_bytes(&file->folder, source_base_name(file->path.text), text);
}

static void write_tuning(File *file) {
    Buffer text = {0};
    library_built_in_tuning(&text);
    save(file, buffer_bytes(&text));
    buffer_free(&text);
}

static void write_script(File *file) {
    Buffer text = {0};
    Path script = path_in(&file->stock->content, "scripts/short.json");
    assert_true(source_read_text(script.text, &text, &file->error));
    save(file, buffer_bytes(&text));
    buffer_free(&text);
}

static void write_slide(File *file) {
    save(file, assets_find(&shared_assets, "slides/lagoon.json")->bytes);
}

static void write_traits(File *file) {
    save(file, assets_find(&shared_assets, "sprites/bird.json")->bytes);
}

static void write_config(File *file) {
    save(file, bytes_of_text("\xEF\xBB\xBF// Ours\r\n{\"version\": 1, \"name\": \"Caf\\u00e9\", "
                             "\"port\": 7e3, /* both */ \"a2s\": \"info\", \"content\": \"a b\",\n"
                             "\"time_zone\": \"Europe/Paris\", \"rank_autopilot\": true, "
                             "\"http\": \"[::1]:80\", \"hub_url\": \"https://hub.invalid\",}"));
}

static void write_venue(File *file) {
    save(file, bytes_of_text(STOCK_VENUE_PLAN));
}

static void write_bans(File *file) {
    Ban both[] = {{{.is_key = true}, "Ada", "rude", 1, 0},
                  {{.host = 1U << 31, .bits = 8}, "", "", 1, 9}};
    assert_true(bans_write(file->path.text, &(Bans){both, COUNT_OF(both)}, &file->error));
}

static void write_settings(File *file) {
    Settings settings = settings_default();
    assert_true(settings_write(&settings, file->folder.text, &file->error));
}

static void write_progress(File *file) {
    assert_true(record_progress(file));
}

static void write_alignment(File *file) {
    Profile profile = profile_in(file);
    Touches touches = {{{-1, 0}, {1, 0}}, {{0, 0, 1}, {0, 0, 3}}};
    assert_true(alignment_save(&profile, "red", &touches, &file->error));
}

static const struct {
    const char *name;
    bool (*read)(File *file);
    void (*write)(File *file);
} kinds[] = {
    {TUNING_FILE_NAME, read_tuning, write_tuning},
    {"script.json", read_course, write_script},
    {"slide.json", read_course, write_slide},
    {"bird.json", read_traits, write_traits},
    {"server.json", read_config, write_config},
    {"venue.json", read_venue, write_venue},
    {BANS_FILE_NAME, read_bans, write_bans},
    {SETTINGS_FILE, read_settings, write_settings},
    {PROGRESS_FILE, record_progress, write_progress},
    {"alignment-red.json", read_alignment, write_alignment},
};

static bool run(void *shared, const Feed *feed) {
    Bytes text = feed_part(feed, 0);
    int kind = take_byte(&text) % COUNT_OF(kinds);
    File file = {shared, test_folder()};
    file.path = write_bytes(&file.folder, kinds[kind].name, text);
    return kinds[kind].read(&file);
}

static void seed(void *shared, Seeds *seeds) {
    for (int kind = 0; kind < COUNT_OF(kinds); kind++) {
        File file = {shared, test_folder()};
        Buffer text = {0};
        file.path = path_in(&file.folder, kinds[kind].name);
        kinds[kind].write(&file);
        assert_true(source_read(file.path.text, SOURCE_BYTES_MAX, &text, &file.error));
        seed_tagged(seeds, kind, buffer_bytes(&text));
        seed_end(seeds);
        buffer_free(&text);
    }
}

FUZZ_TARGET(json, stock_prepare, seed, run, .short_runs = 1000);
