/* config.h: where settings come from. Each of these overrides the one before: the default, the
 * config file, the environment, a flag, and `set` on a console. */
#pragma once

#include "proto/host/flags.h"
#include "server/process/setting_value.h"

enum { CONFIG_VERSION = 1 };

typedef enum { FROM_DEFAULT, FROM_FILE, FROM_ENVIRONMENT, FROM_FLAG, FROM_CONSOLE } Origin;

const char *origin_name(Origin origin);

typedef struct {
    Settings settings;
    Origin origins[SETTINGS_MAX]; /* by setting_index */
} Config;

/* What a server is started with. */
typedef struct {
    const char *file; /* or NULL */
    Config flags;     /* only what is FROM_FLAG counts */
    bool is_private;  /* started by a client, for its player alone */
} ConfigSources;

void config_set_defaults(Config *config);
/* Returns the setting, or NULL on failure. */
const Setting *config_assign(Config *config, const char *name, const char *text, Origin origin,
                             Error *error);
/* The same for KEY=VALUE. */
const Setting *config_assign_pair(Config *config, const char *pair, Origin origin, Error *error);
void config_copy_setting(Config *to, const Config *from, const Setting *setting);

/* These touch the disk. On failure the config is half written. */
bool config_read_file(const char *path, Config *config, Error *error);
/* Of what the file says, wherever it lies: paths count as they are written. */
bool config_digest_file(const char *path, Digest *digest, Error *error);
bool config_load(const ConfigSources *sources, Config *config, Error *error);
/* What no single value can show: whether URLs, zones and files are sound, and go together. */
bool config_check(const Settings *settings, Error *error);

/* A config that explains every setting, each commented out at its default. */
void config_write_sample(Buffer *out);
