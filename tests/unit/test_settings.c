#include "server/process/config.h"
#include "tests/support/test.h"

#include <stdlib.h>

static Path write_config(const char *text) {
    Path folder = test_folder();
    return test_write(&folder, "server.json", text);
}

static void assert_refused(const char *text, const char *cause) {
    Config config;
    Error error;
    assert_false(config_read_file(write_config(text).text, &config, &error));
    assert_contains(error.text, cause);
}

TEST(every_default_is_a_value_that_its_row_accepts) {
    Settings defaults;
    Settings copy;
    Error error;
    settings_set_defaults(&defaults);
    settings_set_defaults(&copy);
    for (int i = 0; i < setting_count(); i++) {
        const Setting *setting = setting_at(i);
        cJSON *value = setting_json(setting, &defaults);
        assert_that(setting_bind(setting, value, &copy, &error), "%s", error.text);
        assert_true(setting_equal(setting, &defaults, &copy));
        assert_ptr_equal(setting_find(setting->name, &error), setting);
        cJSON_Delete(value);
    }
}

TEST(no_two_rows_share_a_member) {
    for (int i = 0; i < setting_count(); i++) {
        for (int j = 0; j < i; j++) {
            assert_that(setting_at(i)->offset != setting_at(j)->offset, "%s", setting_at(i)->name);
        }
    }
}

TEST(a_bad_config_names_its_line_and_its_cause) {
    assert_refused("{\n\"max_room\": 3}",
                   "server.json:2: unknown setting \"max_room\"; did you mean \"max_rooms\"?");
    assert_refused("{\n\n\"port\": 70000}", ":3: port must be a whole number from 0 to 65535");
    assert_refused("{\"port\": 1.5}", "port must be a whole number");
    assert_refused("{\"port\": 1e999}", "port must be a whole number");
    assert_refused("{\"port\": \"7460\"}", "port must be a number, without quotes");
    assert_refused("{\"reload_on_save\": 1}", "reload_on_save must be true or false");
    assert_refused("{\"password\": 1234}", "password must be text, in quotes");
    assert_refused("{\"log_level\": \"loud\"}", "must be debug, info, warning or error");
    assert_refused("{\"name\": \"\"}", "name must be 1 to 24 printable");
    assert_refused("{\"bind\": \"example.org\"}", "bind must be an IPv4 address");
    assert_refused("{\"rcon\": \"27015\"}", "rcon must be ADDR:PORT");
    assert_refused("{\"port\": 1,\n\"port\": 2}", ":2: port is given twice");
    assert_refused("{\n\"data\": \"~/scores\"}", ":2: data: only a shell knows ~");
    assert_refused("{\n\"time_zone\": \"Mars/Olympus\"}", ":2: time_zone");
    assert_refused("{\"http_key\": \"key.pem\"}", "http_certificate and http_key go together");
    assert_refused("{\"rcon_password\": \"a\",\n\"rcon_read_password\": \"a\"}", ":2: rcon_read_");
    assert_refused("{\"version\": 2}", "version");
    assert_refused("[]", "must be an object");
}

TEST(a_secret_is_never_shown) {
    Config config;
    Error error;
    config_set_defaults(&config);
    assert_null(config_assign(&config, "password", "open\nsesame", FROM_FLAG, &error));
    assert_null(strstr(error.text, "sesame"));
    const Setting *setting = config_assign(&config, "password", "sesame", FROM_FLAG, &error);
    cJSON *shown = setting_json(setting, &config.settings);
    assert_string_equal(shown->valuestring, "(hidden)");
    cJSON_Delete(shown);
}

TEST(a_flag_beats_the_environment_which_beats_the_file) {
    Path file = write_config("{\"max_rooms\": 3, \"max_clients\": 9, \"rcon_password\": \"file\"}");
    ConfigSources sources = {.file = file.text};
    Config config;
    Error error;
    config_set_defaults(&sources.flags);
    assert_non_null(config_assign_pair(&sources.flags, "max_rooms=5", FROM_FLAG, &error));
    setenv("SLIPWAKE_RCON_PASSWORD", "variable", true);
    assert_true(config_load(&sources, &config, &error));
    assert_int_equal(config.settings.policy.max_rooms, 5);
    assert_int_equal(config.settings.policy.max_clients, 9);
    assert_string_equal(config.settings.rcon_password, "variable");

    assert_non_null(config_assign_pair(&sources.flags, "rcon_password=a=b", FROM_FLAG, &error));
    assert_true(config_load(&sources, &config, &error));
    assert_string_equal(config.settings.rcon_password, "a=b");
    unsetenv("SLIPWAKE_RCON_PASSWORD");
}

TEST(a_relative_path_starts_from_the_config) {
    Path folder = test_folder();
    Path file = test_write(&folder, "a.json", "{\"content\": \"mods\", \"data\": \"/srv/sw\"}");
    Config config;
    Error error;
    assert_true(config_read_file(file.text, &config, &error));
    assert_string_equal(config.settings.content, path_in(&folder, "mods").text);
    assert_string_equal(config.settings.data, "/srv/sw");
}

static Digest digest_of_config(const char *text) {
    Config config;
    Error error;
    assert_that(config_read_file(write_config(text).text, &config, &error), "%s", error.text);
    return settings_digest(&config.settings);
}

TEST(a_hash_covers_meaning_and_not_spelling) {
    Digest plain = digest_of_config("{\"max_rooms\":10,\"name\":\"Pit\"}");
    Digest respelt =
        digest_of_config("\xEF\xBB\xBF// hi\r\n{\"name\": \"\\u0050it\", \"port\": 7460,"
                         "\r\n\"max_rooms\": 1e1,}\r\n");
    Digest changed = digest_of_config("{\"max_rooms\":11,\"name\":\"Pit\"}");
    assert_true(digest_equal(&plain, &respelt));
    assert_false(digest_equal(&plain, &changed));
}

TEST(the_sample_with_every_line_uncommented_is_the_defaults) {
    Buffer sample = {0};
    config_write_sample(&sample);
    int uncommented = 0;
    for (char *at = strstr((char *)sample.data, "// \""); at; at = strstr(at, "// \"")) {
        memset(at, ' ', 2);
        uncommented++;
    }
    assert_int_equal(uncommented, setting_count());
    Digest whole = digest_of_config(buffer_text(&sample));
    Digest empty = digest_of_config("{}");
    assert_true(digest_equal(&whole, &empty));
    buffer_free(&sample);
}
