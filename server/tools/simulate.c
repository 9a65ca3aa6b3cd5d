#include "proto/host/clock.h"
#include "proto/host/files.h"
#include "server/policy.h"
#include "server/tools/tools.h"
#include "shared/content/library.h"

#include <math.h>
#include <string.h>

static const Flag flags[] = {
    OPTION("mode", "M", FLAG_TEXT, mode, .help = "the game to play"),
    OPTION("course", "C", FLAG_TEXT, course, .help = "a course's name, or its file or folder"),
    OPTION("bots", "N", FLAG_INT, bots, 1, SEATS_MAX, "how many play (one in every seat)"),
    OPTION("laps", "N", FLAG_INT, laps, 1, LAPS_MAX, "the length of a race"),
    OPTION("time-limit", "S", FLAG_INT, time_limit_s, 1, TIME_LIMIT_S_MAX,
           "in seconds, where the mode takes one"),
    OPTION("seed", "S", FLAG_INT64, seed, 0, (double)INT64_MAX,
           "the same seed gives the same game (1)"),
    OPTION("skill", "0..1", FLAG_NUMBER, skill, 0, 1, "how well the bots play (0.8)"),
    CONTENT_OPTION,
    OPTION("record", "FILE", FLAG_TEXT, record, .help = "write the replay"),
    COMMON_OPTIONS("print the results as JSON"),
};

static const Mode *choose_mode(const Options *options, Error *error) {
    if (options->mode) {
        return mode_find(options->mode, error);
    }
    const Mode *of_file = options->course ? course_file_mode(options->course) : NULL;
    return of_file ? of_file : mode_at(0);
}

static bool define_game(const Options *options, const Mode *mode, GameDef *def, Error *error) {
    int skill =
        options->skill < 0 ? policy_defaults().bot_skill : (int)lround(options->skill * SKILL_MAX);
    *def = game_def_with_bots(mode, options->bots < 0 ? mode->seats_max : options->bots, skill,
                              options->seed < 0 ? 1 : (uint64_t)options->seed);
    if (options->bots > mode->seats_max) {
        return error_set(error, "--bots must be at most %d for %s, got %d", mode->seats_max,
                         mode->name, options->bots);
    }
    if (options->laps > 0 && mode->default_laps == 0) {
        return error_set(error, "%s has no laps, so leave out --laps", mode->name);
    }
    if (options->time_limit_s > 0 && !mode_takes_time_limit(mode, options->time_limit_s)) {
        return mode->shortest_time_limit_s == 0
                   ? error_set(error, "%s takes no --time-limit", mode->name)
                   : error_set(error, "--time-limit must be at least %d for %s",
                               mode->shortest_time_limit_s, mode->name);
    }
    if (options->time_limit_s > 0) {
        def->rules.time_limit_s = options->time_limit_s;
    }
    def->rules.laps = options->laps > 0 ? options->laps : mode->default_laps;
    return true;
}

/* The last part of a path, without its ending. */
static void name_course(const char *course, const char *ending, char name[NAME_SIZE]) {
    char path[PATH_SIZE];
    text_copy(path, sizeof path, course);
    while (text_ends_with(path, "/")) {
        path[strlen(path) - 1] = '\0';
    }
    path[strlen(path) - (text_ends_with(path, ending) ? strlen(ending) : 0)] = '\0';
    if (!text_copy(name, NAME_SIZE, source_base_name(path)) || !text_is_name(name)) {
        text_copy(name, NAME_SIZE, "file");
    }
}

static World *load_world(const Options *options, const Mode *mode, ReplayLabel *label,
                         Error *error) {
    Library *library = library_open(options->content, error);
    if (!library) {
        return NULL;
    }
    const char *course = options->course ? options->course : mode->default_course;
    CourseName today = course_on_day(mode, course, clock_now().unix_ms);
    course = text_equal(course, "daily") ? today.text : course;
    const Author *author = author_of(mode);
    bool is_path = strchr(course, '/') || text_ends_with(course, author->ending) ||
                   (options->course && author_reads(author, course));
    World *world = is_path ? library_load_file(library, mode, course, error)
                           : library_load(library, mode, course, error);
    library_release(library);
    name_course(course, author->ending, label->course);
    return world;
}

static Buffer play(World *world, const GameDef *def, const ReplayLabel *label) {
    static const Input nobody[SEATS_MAX];
    Game *game = game_create(world, def);
    Recorder *recorder = recorder_begin(game, label);
    while (!game_over(game)) {
        recorder_step(recorder, nobody);
    }
    Roster roster = {0};
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (def->seats[seat].occupant == SEAT_BOT) {
            text_format(roster.seats[seat].name, NAME_SIZE, "Bot %d", seat + 1);
        }
    }
    Buffer file = recorder_finish(recorder, &roster);
    game_destroy(game);
    return file;
}

static ExitStatus simulate(const Options *options, Error *error) {
    const Mode *mode = choose_mode(options, error);
    GameDef def;
    if (!mode || !define_game(options, mode, &def, error)) {
        return EXIT_USAGE;
    }
    ReplayLabel label = {0}; /* with no date, so that the same flags give the same file */
    World *world = load_world(options, mode, &label, error);
    if (!world) {
        return EXIT_FAILED;
    }
    Buffer file = play(world, &def, &label);
    Replay replay;
    bool done = replay_parse(buffer_bytes(&file), &replay, error) &&
                (!options->record ||
                 files_write(options->record, buffer_bytes(&file), FILE_ORDINARY, error));
    if (done) {
        report_print_game(cJSON_CreateObject(), &replay, options->json);
    }
    buffer_free(&file);
    world_release(world);
    return done ? EXIT_DONE : EXIT_FAILED;
}

const Tool simulate_tool = {
    "simulate", NULL, "play a game of bots as fast as it goes", flags, COUNT_OF(flags), simulate};
