/* options.h: the command line of `slipwake`. */
#pragma once

#include "proto/host/flags.h"
#include "proto/messages.h"

typedef enum {
    COMMAND_PLAY,
    COMMAND_REPLAY,
    COMMAND_SUBMIT,
    COMMAND_KEY_SHOW,
    COMMAND_KEY_EXPORT,
    COMMAND_KEY_IMPORT,
    COMMAND_FORGET,
    COMMAND_TILT,
} Command;

/* Texts point into argv, and are NULL where the flag was not given. */
typedef struct {
    Command command;
    const char *subject; /* the command's file or server */

    const char *connect;
    const char *room;
    const char *mode;
    const char *course;
    int32_t laps;
    int32_t time_limit_s; /* 0 for the mode's default */
    int32_t bots;
    int32_t players;
    int32_t local; /* players at this screen */
    bool practice;
    bool spectate;
    const char *station;
    const char *screen; /* an arena */
    const char *content;
    const char *ghost;

    const char *name;
    const char *password;
    const char *profile;
    const char *hub;
    const char *hub_ca;

    const char *quality;
    const char *size;
    int width; /* from `size` */
    int height;
    bool fullscreen;
    bool kiosk;
    bool xr;
    int32_t fps; /* or 0 */
    const char *screenshot;
    double at_s;
    int32_t seat; /* from 1, or 0 */

    const char *tilt;
    double tilt_sensitivity; /* each negative if not given */
    double tilt_dead_zone;

    bool autopilot;
    bool headless;
    bool once;
    bool json;
    bool help;
    bool version;
} Options;

/* `arguments` does not include the program's name. Every failure is one of usage. */
bool options_parse(int count, char *const *arguments, Options *options, Error *error);
void options_print_help(FILE *out);

Join options_join(const Options *options);
/* Whether a flag has said what to play or where, so that there is no need to ask. */
bool options_choose_game(const Options *options);
/* Nobody is there to press a key, so the program is ready by itself and ends on any failure. */
bool options_unattended(const Options *options);
/* A station or a spectator screen: it has no menu, and outlasts the server. */
bool options_at_venue(const Options *options);
/* The tick of a game that --at names. */
double options_at_tick(const Options *options);
