#include "client/app/options.h"

#include "client/input/tilt_settings.h"
#include "proto/hub/hub.h"
#include "proto/net/address.h"

enum {
    WIDTH_DEFAULT = 1280,
    HEIGHT_DEFAULT = 720,
    SIDE_MIN = 160,
    SIDE_MAX = 8192,
    FPS_MIN = 5,
    FPS_MAX = 1000,
    SIDE_TEXT_SIZE = 16,
    AT_S_MAX = GAME_TICKS_MAX / TICK_HZ,
    NOT_GIVEN = -1,
};

#define SWITCH(name, member, help)                                                                 \
    { name, NULL, FLAG_SWITCH, offsetof(Options, member), 0, 0, help }
#define TEXT(name, value, member, help)                                                            \
    { name, value, FLAG_TEXT, offsetof(Options, member), 0, 0, help }
#define COUNT(name, member, min, max, help)                                                        \
    { name, "N", FLAG_INT, offsetof(Options, member), min, max, help }

static const Flag flags[] = {
    TEXT("connect", "HOST:PORT", connect, "play on this server, rather than a private one"),
    TEXT("room", "NAME", room, "join this room, or make it"),
    TEXT("mode", "M", mode, "what a new room plays"),
    TEXT("course", "C", course, "where it plays"),
    COUNT("laps", laps, 1, LAPS_MAX, "laps in its races"),
    COUNT("time-limit", time_limit_s, 1, TIME_LIMIT_S_MAX, "seconds that its games may last"),
    COUNT("bots", bots, 0, SEATS_MAX, "the most bots that fill its empty seats"),
    COUNT("players", players, 1, SEATS_MAX, "people who must be ready before it starts"),
    COUNT("local", local, 1, LOCAL_SEATS_MAX, "players who share this screen"),
    SWITCH("practice", practice, "it takes new tuning at once, and never ranks"),
    SWITCH("spectate", spectate, "watch without a seat"),
    TEXT("station", "NAME", station, "be this station of the server's venue"),
    TEXT("screen", "ARENA", screen, "be that arena's spectator screen"),
    TEXT("content", "DIR", content, "courses and tuning for the private server"),
    TEXT("ghost", "FILE", ghost, "race against this replay, on its course"),
    TEXT("name", "NAME", name, "your name, for this run"),
    TEXT("password", "P", password, "the server's password"),
    TEXT("profile", "DIR", profile, "the folder with your key and solo boards"),
    TEXT("hub", "URL", hub, "show this hub's boards, and send it solo runs"),
    TEXT("hub-ca", "FILE", hub_ca, "trust these certificates for the hub"),
    TEXT("quality", "low|high", quality, "low suits a software renderer; guessed by default"),
    TEXT("size", "WxH", size, "of the window, in pixels (1280x720)"),
    SWITCH("fullscreen", fullscreen, "start in full screen; F11 switches"),
    SWITCH("kiosk", kiosk, "an arcade cabinet: full screen, with no way out"),
    SWITCH("xr", xr, "play in an OpenXR headset; the window mirrors it"),
    COUNT("fps", fps, FPS_MIN, FPS_MAX, "the most frames a second"),
    TEXT("screenshot", "FILE", screenshot, "write a PNG and leave"),
    {"at", "SECONDS", FLAG_NUMBER, offsetof(Options, at_s), 0, AT_S_MAX,
     "how far into play the screenshot is taken, or a replay starts"},
    COUNT("seat", seat, 1, SEATS_MAX, "whom a replay follows, or who is the ghost"),
    TEXT("tilt", "auto|on|off", tilt, "which pads steer by tilt; auto is Joy-Cons"),
    {"tilt-sensitivity", "X", FLAG_NUMBER, offsetof(Options, tilt_sensitivity),
     TILT_SENSITIVITY_MIN, TILT_SENSITIVITY_MAX, "at 1, 25 degrees steer fully"},
    {"tilt-dead-zone", "DEG", FLAG_NUMBER, offsetof(Options, tilt_dead_zone), 0,
     TILT_DEAD_ZONE_DEGREES_MAX, "degrees of tilt that do nothing (2)"},
    SWITCH("autopilot", autopilot, "be ready at once, and let the autopilot play"),
    SWITCH("headless", headless, "no window and no sound"),
    SWITCH("once", once, "leave after one game"),
    SWITCH("json", json, "report as one JSON object, on leaving"),
    SWITCH("help", help, "show this"),
    SWITCH("version", version, "show the version"),
};

static const struct {
    const char *word;
    const char *second_word; /* or NULL */
    const char *subject;     /* or NULL */
    Command command;
    const char *help;
} commands[] = {
    {"replay", NULL, "FILE", COMMAND_REPLAY, "watch a replay"},
    {"submit", NULL, "FILE", COMMAND_SUBMIT, "send a replay to the hub that --hub names"},
    {"tilt", NULL, "FILE.csv", COMMAND_TILT, "run the tilt filter over a recording"},
    {"key", "show", NULL, COMMAND_KEY_SHOW, "print your player id"},
    {"key", "export", "FILE", COMMAND_KEY_EXPORT, "copy your secret key, for another machine"},
    {"key", "import", "FILE", COMMAND_KEY_IMPORT, "play under that key from now on"},
    {"forget", NULL, "HOST:PORT", COMMAND_FORGET, "accept a new key from that server"},
};

static void describe_command(int index, char *out, size_t size) {
    const char *second_word = commands[index].second_word;
    const char *subject = commands[index].subject;
    text_format(out, size, "%s%s%s%s%s", commands[index].word, second_word ? " " : "",
                second_word ? second_word : "", subject ? " " : "", subject ? subject : "");
}

void options_print_help(FILE *out) {
    fputs("Usage: slipwake [COMMAND] [FLAG]...\n\n"
          "With no command it plays: against bots on a private server, or where --connect says.\n"
          "\nCommands:\n",
          out);
    for (int i = 0; i < COUNT_OF(commands); i++) {
        char usage[NAME_SIZE];
        describe_command(i, usage, sizeof usage);
        fprintf(out, "  %-24s %s\n", usage, commands[i].help);
    }
    fputs("\nFlags:\n", out);
    flags_print_help(out, flags, COUNT_OF(flags));
}

static bool fail_command(const char *word, Error *error) {
    Buffer usages = {0};
    Suggestion suggestion = {.word = word};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        char usage[NAME_SIZE];
        describe_command(i, usage, sizeof usage);
        suggestion_offer(&suggestion, commands[i].word);
        if (text_equal(commands[i].word, word)) {
            buffer_printf(&usages, "%s%s", usages.size > 0 ? " | " : "", usage);
        }
    }
    if (usages.size > 0) {
        error_set(error, "usage: slipwake %s", buffer_text(&usages));
    } else if (suggestion.best) {
        error_set(error, "unknown command \"%s\"; did you mean %s?", word, suggestion.best);
    } else {
        error_set(error, "unknown command \"%s\"; --help lists them", word);
    }
    buffer_free(&usages);
    return false;
}

static bool read_command(const Words *words, Options *options, Error *error) {
    if (words->count == 0) {
        return true;
    }
    for (int i = 0; i < COUNT_OF(commands); i++) {
        const char *second_word = commands[i].second_word;
        int length = 1 + (second_word != NULL) + (commands[i].subject != NULL);
        if (words->count == length && text_equal(words->items[0], commands[i].word) &&
            (!second_word || text_equal(words->items[1], second_word))) {
            options->command = commands[i].command;
            options->subject = commands[i].subject ? words->items[length - 1] : NULL;
            return true;
        }
    }
    return fail_command(words->items[0], error);
}

static bool read_side(const char *text, int length, int *side) {
    char digits[SIDE_TEXT_SIZE];
    int64_t value = 0;
    if (!text_format(digits, sizeof digits, "%.*s", length, text) || !text_to_int(digits, &value) ||
        value < SIDE_MIN || value > SIDE_MAX) {
        return false;
    }
    *side = (int)value;
    return true;
}

static bool read_size(Options *options, Error *error) {
    const char *size = options->size;
    const char *cross = size ? strchr(size, 'x') : NULL;
    return !size ||
           (cross && read_side(size, (int)(cross - size), &options->width) &&
            read_side(cross + 1, (int)strlen(cross + 1), &options->height)) ||
           error_set(error, "--size must be like 1280x720, with sides from %d to %d, got \"%s\"",
                     SIDE_MIN, SIDE_MAX, size);
}

static bool check_name(const char *flag, const char *name, Error *error) {
    return !name || text_is_name(name) ||
           error_set(error,
                     "--%s must be 1 to %d printable characters with no space at either end, "
                     "got \"%s\"",
                     flag, NAME_CHARACTERS_MAX, name);
}

static bool check_course(const char *course, Error *error) {
    if (course && strchr(course, '/')) {
        return error_set(error, "--course takes a name, not a path: put the file in a content "
                                "folder, and give that with --content DIR");
    }
    return check_name("course", course, error);
}

static bool check_values(const Options *options, Error *error) {
    const char *quality = options->quality;
    if (quality && !text_equal(quality, "low") && !text_equal(quality, "high")) {
        return error_set(error, "--quality must be low or high, got \"%s\"", quality);
    }
    int32_t use = TILT_AUTO;
    if (options->tilt && !tilt_use_of(options->tilt, &use)) {
        return error_set(error, "--tilt must be auto, on or off, got \"%s\"", options->tilt);
    }
    if (options->password && strlen(options->password) >= PASSWORD_SIZE) {
        return error_set(error, "--password is longer than %d bytes", PASSWORD_SIZE - 1);
    }
    if (options->connect && (!options->connect[0] || strlen(options->connect) >= HOST_NAME_SIZE)) {
        return error_set(error, "--connect must be HOST or HOST:PORT, got \"%s\"",
                         options->connect);
    }
    if (options->mode && !mode_find(options->mode, error)) {
        return error_prefix(error, "--mode");
    }
    if (options->hub && !hub_check_url(options->hub, error)) {
        return error_prefix(error, "--hub");
    }
    return check_name("name", options->name, error) && check_name("room", options->room, error) &&
           check_name("station", options->station, error) &&
           check_name("screen", options->screen, error) && check_course(options->course, error);
}

static bool check_together(const Options *options, Error *error) {
    bool replay = options->command == COMMAND_REPLAY;
    bool windowless = options->headless && !options->screenshot;
    const struct {
        bool wrong;
        const char *why;
    } rules[] = {
        {options->command == COMMAND_SUBMIT && !options->hub, "submit needs --hub URL"},
        {options->hub_ca && !options->hub, "--hub-ca needs --hub URL"},
        {options->at_s >= 0 && !options->screenshot && !replay, "--at needs --screenshot FILE"},
        {options->seat > 0 && !options->ghost && !replay, "--seat needs a replay or --ghost FILE"},
        {options->content && options->connect,
         "--content is for the private server, so it cannot go with --connect"},
        {options->spectate && !options->connect,
         "--spectate needs --connect, since nobody else plays on a private server"},
        {options->players > options->local && !options->connect,
         "--players needs --connect, since nobody else can join a private server"},
        {options->spectate && options->autopilot, "--spectate cannot go with --autopilot"},
        {options->station && !options->connect,
         "--station needs --connect, for the venue's server"},
        {options->station && (options->room || options->spectate),
         "a station goes where staff send it, so --station cannot go with --room or --spectate"},
        {options->screen && !options->connect, "--screen needs --connect, for the venue's server"},
        {options->screen &&
             (options->station || options->room || options->autopilot || options->xr || windowless),
         "--screen shows one arena in a window, so it cannot go with --station, --room, "
         "--autopilot, --xr or --headless"},
        {options->xr && (options->headless || options->screenshot),
         "--xr cannot go with --headless or --screenshot"},
        {options->xr && options->command != COMMAND_PLAY,
         "--xr is for playing, and takes no command"},
        {options->local > 1 && (options->xr || options->station || options->spectate),
         "--local cannot go with --xr, --station or --spectate"},
        {options->kiosk &&
             (options->command != COMMAND_PLAY || options_unattended(options) ||
              options_at_venue(options) || options->spectate || options->once || options->xr),
         "--kiosk waits for players at a screen, so it cannot go with a command, --autopilot, "
         "--headless, --screenshot, --station, --screen, --spectate, --once or --xr"},
        {options->ghost && windowless, "--ghost needs a window, so it cannot go with --headless"},
    };
    for (int i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].wrong) {
            return error_set(error, "%s", rules[i].why);
        }
    }
    return true;
}

bool options_parse(int count, char *const *arguments, Options *options, Error *error) {
    *options = (Options){
        .laps = MODE_DEFAULT,
        .bots = MODE_DEFAULT,
        .players = 1,
        .local = 1,
        .tilt_sensitivity = NOT_GIVEN,
        .tilt_dead_zone = NOT_GIVEN,
        .width = WIDTH_DEFAULT,
        .height = HEIGHT_DEFAULT,
        .at_s = NOT_GIVEN,
    };
    Words words = {0};
    if (!flags_parse(flags, COUNT_OF(flags), count, arguments, options, &words, error)) {
        return false;
    }
    if (options->help || options->version) {
        return true;
    }
    bool valid = read_command(&words, options, error) && read_size(options, error) &&
                 check_values(options, error) && check_together(options, error);
    options->at_s = fmax(options->at_s, 0.0);
    options->fullscreen |= options->kiosk;
    return valid;
}

Join options_join(const Options *options) {
    Join join = {
        .plan = {.laps = options->laps,
                 .bots = options->bots,
                 .players = options->players,
                 .practice = options->practice,
                 .time_limit_s = options->time_limit_s},
        .seats = options->spectate || options->screen ? 0 : 1,
    };
    const char *room = options->screen ? options->screen : options->room;
    text_copy(join.room, sizeof join.room, room ? room : "");
    text_copy(join.plan.mode, sizeof join.plan.mode, options->mode ? options->mode : "");
    text_copy(join.plan.course, sizeof join.plan.course, options->course ? options->course : "");
    return join;
}

bool options_choose_game(const Options *options) {
    return options->connect || options->room || options->mode || options->course ||
           options->ghost || options->laps != MODE_DEFAULT || options->bots != MODE_DEFAULT ||
           options->time_limit_s != 0 || options->practice || options_unattended(options);
}

bool options_unattended(const Options *options) {
    return options->autopilot || options->headless || options->screenshot;
}

bool options_at_venue(const Options *options) {
    return options->station || options->screen;
}

double options_at_tick(const Options *options) {
    return GO_TICK + options->at_s * TICK_HZ;
}
