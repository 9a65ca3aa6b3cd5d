/* tools.h: what slipwake-server can do: serve, which is the default, or one of its subcommands.
 * Each is a row with its own flags, and main.c does what they have in common. */
#pragma once

#include "proto/host/flags.h"
#include "proto/replay/replay.h"

#include <cjson/cJSON.h>

/* Every flag of every tool. A number that is left out is -1. */
typedef struct {
    bool help;
    bool version;
    bool json;
    bool is_private;
    bool agones;
    const char *config;
    const char *data;
    const char *content;
    const char *bind;
    const char *port;
    const char *http;
    const char *rcon;
    const char *hub;
    Words assignments;
    const char *mode;
    const char *course;
    const char *record;
    int32_t bots;
    int32_t laps;
    int32_t time_limit_s;
    int64_t seed;
    double skill;
    const char *path; /* the one argument that is no flag */
} Options;

typedef struct {
    const char *name;
    const char *path_name; /* of its argument, or NULL if it has none */
    const char *help;
    const Flag *flags;
    int flag_count;
    /* Prints its results. Unless it returns EXIT_DONE, main prints the error. */
    ExitStatus (*run)(const Options *options, Error *error);
} Tool;

#define OPTION(name, value_name, type, member, ...)                                                \
    { name, value_name, type, offsetof(Options, member), __VA_ARGS__ }
#define COMMON_OPTIONS(json_help)                                                                  \
    OPTION("json", NULL, FLAG_SWITCH, json, .help = (json_help)),                                  \
        OPTION("help", NULL, FLAG_SWITCH, help, .help = "print this")
#define CONTENT_OPTION                                                                             \
    OPTION("content", "DIR", FLAG_TEXT, content,                                                   \
           .help = "tuning and courses over the built-in ones")

extern const Tool serve_tool, simulate_tool, verify_tool, check_tool, export_tool;
extern const Tool sample_config_tool, backup_tool, restore_tool, make_key_tool;

/* Prints one line of JSON, or `key: value` lines, and deletes the report. */
void report_print(cJSON *report, bool as_json);
/* The same for a game, after adding what the replay says of it. */
void report_print_game(cJSON *report, const Replay *replay, bool as_json);
