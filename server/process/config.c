#include "server/process/config.h"

#include "shared/content/json.h"

#include <stdlib.h>
#include <string.h>

enum { SETTING_NAME_SIZE = 64, SAMPLE_COMMENT_WIDTH = 90 };

const char *origin_name(Origin origin) {
    static const char *const names[] = {"default", "config", "environment", "flag", "set"};
    return names[origin];
}

void config_set_defaults(Config *config) {
    memset(config->origins, 0, sizeof config->origins);
    settings_set_defaults(&config->settings);
}

const Setting *config_assign(Config *config, const char *name, const char *text, Origin origin,
                             Error *error) {
    const Setting *setting = setting_find(name, error);
    if (!setting || !setting_parse(setting, text, &config->settings, error)) {
        return NULL;
    }
    config->origins[setting_index(setting)] = origin;
    return setting;
}

const Setting *config_assign_pair(Config *config, const char *pair, Origin origin, Error *error) {
    const char *equals = strchr(pair, '=');
    if (!equals) {
        error_set(error, "a setting is given as KEY=VALUE");
        return NULL;
    }
    char name[SETTING_NAME_SIZE];
    text_format(name, sizeof name, "%.*s", (int)(equals - pair), pair);
    return config_assign(config, name, equals + 1, origin, error);
}

void config_copy_setting(Config *to, const Config *from, const Setting *setting) {
    setting_copy(setting, &to->settings, &from->settings);
    to->origins[setting_index(setting)] = from->origins[setting_index(setting)];
}

bool config_check(const Settings *settings, Error *error) {
    if (!settings->http.certificate[0] != !settings->http.key[0]) {
        return error_set(error, "http_certificate and http_key go together");
    }
    if (settings->rcon_password[0] &&
        text_equal(settings->rcon_password, settings->rcon_read_password)) {
        return error_set(error, "rcon_read_password must differ from rcon_password");
    }
    return scores_settings_check(&settings->scores, error);
}

/* --- The file --- */

/* A relative path starts from the folder of `beside`. */
static bool bind_entry(const Setting *setting, const cJSON *node, const char *beside,
                       Settings *settings, Error *error) {
    const char *text = cJSON_GetStringValue(node);
    if (setting->type != SETTING_PATH || !text || !text[0] || text[0] == '/') {
        return setting_bind(setting, node, settings, error);
    }
    if (text_equal(text, "~") || text_starts_with(text, "~/")) {
        return error_set(error, "%s: only a shell knows ~; write the whole path", setting->name);
    }
    Buffer path = {0};
    buffer_printf(&path, "%.*s%s", (int)(source_base_name(beside) - beside), beside, text);
    bool parsed = setting_parse(setting, buffer_text(&path), settings, error);
    buffer_free(&path);
    return parsed;
}

static bool read_entry(const cJSON *node, const char *file, const char *beside, Config *config,
                       Error *error) {
    const Setting *setting = setting_find(node->string, error);
    if (!setting || !bind_entry(setting, node, beside, &config->settings, error)) {
        return json_fail(error, file, node, "%s", error->text);
    }
    config->origins[setting_index(setting)] = FROM_FILE;
    return true;
}

/* An error of config_check begins with a setting's name, which tells its line. */
static bool fail_at_setting(const cJSON *root, const char *file, Error *error) {
    char name[SETTING_NAME_SIZE];
    text_format(name, sizeof name, "%.*s", (int)strcspn(error->text, " :"), error->text);
    const cJSON *node = cJSON_GetObjectItemCaseSensitive(root, name);
    return node ? json_fail(error, file, node, "%s", error->text) : error_prefix(error, "%s", file);
}

static cJSON *read_entries(const char *path, const char *beside, Config *config, Error *error) {
    cJSON *root = json_read(path, error);
    bool read = root && json_take_version(root, CONFIG_VERSION, path, error);
    for (const cJSON *node = read ? root->child : NULL; node && read; node = node->next) {
        read = read_entry(node, path, beside, config, error);
    }
    if (!read) {
        cJSON_Delete(root);
        return NULL;
    }
    return root;
}

bool config_read_file(const char *path, Config *config, Error *error) {
    config_set_defaults(config);
    cJSON *root = read_entries(path, path, config, error);
    bool sound =
        root && (config_check(&config->settings, error) || fail_at_setting(root, path, error));
    cJSON_Delete(root);
    return sound;
}

bool config_digest_file(const char *path, Digest *digest, Error *error) {
    Config config;
    config_set_defaults(&config);
    cJSON *root = read_entries(path, "", &config, error);
    bool read = root != NULL;
    *digest = settings_digest(&config.settings);
    cJSON_Delete(root);
    return read;
}

static bool read_variable(const char *variable, const char *name, Config *config, Error *error) {
    const char *text = getenv(variable);
    return !text || !text[0] || config_assign(config, name, text, FROM_ENVIRONMENT, error) ||
           error_prefix(error, "%s", variable);
}

/* A private server listens to nobody else, whatever its player's shell has set. */
static bool read_environment(const ConfigSources *sources, Config *config, Error *error) {
    return sources->is_private ||
           (read_variable("SLIPWAKE_RCON_PASSWORD", "rcon_password", config, error) &&
            read_variable("SLIPWAKE_RCON_READ_PASSWORD", "rcon_read_password", config, error));
}

bool config_load(const ConfigSources *sources, Config *config, Error *error) {
    config_set_defaults(config);
    cJSON *root = sources->file ? read_entries(sources->file, sources->file, config, error) : NULL;
    bool loaded = (root || !sources->file) && read_environment(sources, config, error);
    for (int i = 0; i < setting_count(); i++) {
        if (sources->flags.origins[i] == FROM_FLAG) {
            config_copy_setting(config, &sources->flags, setting_at(i));
        }
    }
    if (loaded && !config_check(&config->settings, error)) {
        loaded = root && fail_at_setting(root, sources->file, error);
    }
    cJSON_Delete(root);
    return loaded;
}

/* --- The sample --- */

static void write_comment(Buffer *out, const char *text) {
    while (*text) {
        size_t length = strlen(text);
        if (length > SAMPLE_COMMENT_WIDTH) {
            length = (size_t)((const char *)memrchr(text, ' ', SAMPLE_COMMENT_WIDTH) - text);
        }
        buffer_printf(out, "  // %.*s\n", (int)length, text);
        text += length + (text[length] == ' ');
    }
}

static void write_setting(Buffer *out, const Setting *setting, const Settings *defaults) {
    Buffer help = {0};
    buffer_printf(&help, "%s", setting->help);
    if (setting->type == SETTING_NUMBER || setting->type == SETTING_CHOICE) {
        buffer_printf(&help, setting->type == SETTING_NUMBER ? " From " : " One of ");
        setting_describe_range(setting, &help);
        buffer_printf(&help, ".");
    }
    buffer_printf(&help, "%s", setting->when == AT_RESTART ? " Takes a restart." : "");
    write_comment(out, buffer_text(&help));
    buffer_free(&help);

    cJSON *value = setting_json(setting, defaults);
    char *text = cJSON_PrintUnformatted(value);
    buffer_printf(out, "  // \"%s\": %s,\n", setting->name, text);
    cJSON_free(text);
    cJSON_Delete(value);
}

void config_write_sample(Buffer *out) {
    Settings defaults;
    settings_set_defaults(&defaults);
    buffer_printf(out,
                  "// Every setting of slipwake-server, commented out at its default.\n"
                  "// `slipwake-server sample-config` prints this file. Use a copy with --config.\n"
                  "// A relative path starts from the folder that the config is in.\n"
                  "{\n  \"version\": %d,\n",
                  CONFIG_VERSION);
    for (int i = 0; i < setting_count(); i++) {
        const Setting *setting = setting_at(i);
        if (setting->section) {
            buffer_printf(out, "\n  // --- %s ---\n", setting->section);
        }
        buffer_printf(out, "\n");
        write_setting(out, setting, &defaults);
    }
    buffer_printf(out, "}\n");
}
