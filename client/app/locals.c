#include "client/app/locals.h"

#include "client/app/screens/screens.h"

_Static_assert((int)PLAYERS_MAX == (int)LOCAL_SEATS_MAX, "every local player needs a seat");

#define LEVEL_AFTER_S 2.0f
/* Longer than the wheel takes to go round. */
#define LEVEL_WHILE_SPELLING_S 8.0f

static const char rule_advice[] =
    "A Joy-Con's motion sensors cannot be read, as the udev rule is missing. Copy "
    "deploy/70-slipwake.rules to /etc/udev/rules.d/ and connect it again.";

void locals_open(App *app) {
    devices_pads(app->devices)->player_count = max_int(app->options->local, 1);
}

/* A name goes with its player, and the leaver's goes with them. */
static void close_ranks(Locals *locals, int leaver) {
    for (int local = leaver; local < LOCAL_SEATS_MAX; local++) {
        locals->spellers[local] =
            local + 1 < LOCAL_SEATS_MAX ? locals->spellers[local + 1] : (Speller){0};
    }
}

static void tell_news(App *app) {
    const PadNews *news = &app->hands.news;
    if (news->lacks_udev_rule && !app->locals.told_of_rule) {
        app->locals.told_of_rule = true;
        fprintf(stderr, "%s\n", rule_advice);
        toasts_add(&app->toasts, UI_AMBER, "%s", rule_advice);
    }
    if (news->clicked) {
        toasts_add(&app->toasts, UI_CYAN, "Player %d: %s", news->clicked->player + 1,
                   news->clicked->tilts ? "tilt steers, and this is level" : "tilt is off");
    }
}

static float level_after_s(const App *app) {
    const Screen *screen = app_screen(app);
    if (screen == &scoreboard_screen) {
        return LEVEL_WHILE_SPELLING_S;
    }
    bool racing = visit_in_game(&app->visit) && app->visit.status.room.phase != PHASE_COUNTDOWN;
    return racing || screen == &tilt_screen ? INFINITY : LEVEL_AFTER_S;
}

static int seats_allowed(const App *app) {
    const RoomState *room = &app->visit.status.room;
    int open = app->theatre.world->mode->seats_max;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        open -= room->seats[seat].seat.occupant == SEAT_PERSON && !seat_in(room->own, seat);
    }
    /* There is only one mouse to aim with. */
    return view_captures_mouse(app->theatre.view) ? 1 : clamp_int(open, 1, LOCAL_SEATS_MAX);
}

void locals_update(App *app) {
    Visit *visit = &app->visit;
    const Options *options = app->options;
    Pads *pads = devices_pads(app->devices);
    tell_news(app);
    if (app->hands.news.leaver > 0) {
        close_ranks(&app->locals, app->hands.news.leaver);
    }
    pads->level_after_s = level_after_s(app);
    /* Or a throttle held through the countdown would become neutral. */
    pads->levels_gently = visit_in_game(visit);
    /* Seats change by joining again, which a locked room would refuse. */
    bool may_change = visit->status.in_room && visit->join.seats > 0 && !visit_in_game(visit) &&
                      !visit->status.room.locked && theatre_is_set(&app->theatre, visit) &&
                      !options->station && !options->xr;
    int allowed = may_change ? seats_allowed(app) : pads->player_count;
    pads->admits = may_change && allowed > 1 && app_screen(app) == &lobby_screen;
    pads_limit_players(pads, allowed);
    if (may_change && pads->player_count != visit->join.seats) {
        toasts_add(&app->toasts, UI_CYAN, "%s on this screen",
                   phrase_of_count(pads->player_count, "player").text);
        visit_set_seats(visit, pads->player_count);
    }
    for (int local = 0; local < pads->player_count; local++) {
        char name[SPELLER_LETTERS_MAX + 1];
        speller_name(&app->locals.spellers[local], name);
        visit_set_alias(visit, local, name);
    }
}
