/* settings.h: everything that an operator can set, as one table. The config file, the flags,
 * `get`, `set` and the sample config all come from it. */
#pragma once

#include "proto/net/address.h"
#include "server/http/http.h"
#include "server/policy.h"

enum { SETTINGS_MAX = 96, LISTEN_TEXT_SIZE = 64 };

typedef enum { A2S_SHOWS_ALL, A2S_SHOWS_INFO, A2S_SHOWS_NOTHING } A2sShows;

typedef struct {
    char data[PATH_SIZE];
    char content[PATH_SIZE];
    char venue[PATH_SIZE];
    char key_file[PATH_SIZE];
    char bind[LISTEN_TEXT_SIZE];
    int32_t port;
    bool reload_on_save;
    int32_t log_level;  /* a LogLevel */
    int32_t log_format; /* a LogFormat */
    int32_t a2s;        /* an A2sShows */
    int32_t health_stall_s;
    int32_t drain_limit_s;
    bool agones;
    int32_t agones_arrival_s;
    char rcon[LISTEN_TEXT_SIZE];
    char rcon_password[PASSWORD_SIZE];
    char rcon_read_password[PASSWORD_SIZE];
    int32_t rcon_attempts;
    Policy policy;
    ScoresSettings scores;
    HttpSettings http;
} Settings;

typedef enum {
    SETTING_NUMBER, /* int32_t */
    SETTING_SWITCH, /* bool */
    SETTING_CHOICE, /* int32_t: the index of one of `choices` */
    SETTING_TEXT,   /* char[] */
    SETTING_PATH,   /* a text; in a config file, it starts from that file's folder */
    SETTING_SECRET, /* a text that is never shown */
} SettingType;

typedef enum { AT_ONCE, AT_RESTART } SettingWhen;

typedef struct {
    const char *name;
    SettingType type;
    size_t offset;
    size_t size;
    int32_t min;
    int32_t max;
    const char *const *choices;
    bool (*accepts)(const char *text); /* optional, with `wanted` to say what it does accept */
    const char *wanted;
    SettingWhen when;
    const char *help;
    const char *section; /* on the first row of each */
} Setting;

void settings_set_defaults(Settings *settings);

int setting_count(void);
const Setting *setting_at(int index);
int setting_index(const Setting *setting);
/* NULL, with the nearest name in the error, if there is none. */
const Setting *setting_find(const char *name, Error *error);

/* A dotted address or "localhost". */
bool listen_host_parse(const char *text, uint32_t *host);
/* ADDR:PORT. */
bool listen_address_parse(const char *text, Address *address);
