#include "client/app/games.h"

#include <string.h>

static const GameKind *game_kind(const RoomPlan *plan, int game) {
    static const GameKind only = {.suffix = ""};
    Error unknown;
    const Mode *mode = mode_find(plan->mode, &unknown);
    const Guide *guide = mode ? guide_of_mode(mode) : NULL;
    return guide && game < guide->game_count ? &guide->games[game] : game == 0 ? &only : NULL;
}

int plan_game(const RoomPlan *plan) {
    for (int game = 1; game_kind(plan, game); game++) {
        if (text_ends_with(plan->course, game_kind(plan, game)->suffix)) {
            return game;
        }
    }
    return 0;
}

Phrase plan_course(const RoomPlan *plan) {
    Phrase course;
    size_t length = strlen(plan->course) - strlen(game_kind(plan, plan_game(plan))->suffix);
    text_format(course.text, sizeof course.text, "%.*s", (int)length, plan->course);
    return course;
}

static RoomPlan plan_for(const char *mode, const char *course) {
    RoomPlan plan = {0};
    text_copy(plan.mode, sizeof plan.mode, mode);
    text_copy(plan.course, sizeof plan.course, course);
    return plan;
}

Phrase game_phrase(const Mode *mode, const char *course) {
    return game_phrase_by_name(mode->name, course);
}

Phrase game_phrase_by_name(const char *mode, const char *course) {
    Error unknown;
    const Mode *known = mode_find(mode, &unknown);
    const char *mode_title = known ? known->title : mode;
    RoomPlan plan = plan_for(mode, course);
    int game = plan_game(&plan);
    Phrase phrase;
    text_format(phrase.text, sizeof phrase.text, "%s on %s",
                game > 0 ? game_kind(&plan, game)->title : mode_title, plan_course(&plan).text);
    return phrase;
}

Phrase course_phrase(const char *mode, const char *course) {
    RoomPlan plan = plan_for(mode, course);
    int game = plan_game(&plan);
    Phrase phrase = plan_course(&plan);
    if (game > 0) {
        text_format(phrase.text, sizeof phrase.text, "%s (%s)", plan_course(&plan).text,
                    game_kind(&plan, game)->title);
    }
    return phrase;
}

static void name_course(RoomPlan *plan, const char *course, const GameKind *kind) {
    if (!text_format(plan->course, sizeof plan->course, "%s%s", course, kind->suffix) ||
        !text_is_name(plan->course)) {
        text_copy(plan->course, sizeof plan->course, course);
    }
}

void plan_set_course(RoomPlan *plan, const char *course) {
    char printable[NAME_SIZE];
    text_copy_printable(printable, sizeof printable, course);
    name_course(plan, printable, game_kind(plan, plan_game(plan)));
}

void plan_set_game(RoomPlan *plan, int game) {
    Error unknown;
    const Mode *mode = mode_find(plan->mode, &unknown);
    const GameKind *kind = game_kind(plan, game);
    if (!mode || !kind) {
        return;
    }
    if (kind->alone != game_kind(plan, plan_game(plan))->alone) {
        plan->bots = kind->alone ? 0 : mode->default_bots;
    }
    name_course(plan, plan_course(plan).text, kind);
}
