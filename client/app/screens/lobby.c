/* A room between games: what it plays, who is in it, and the button that starts it. */
#include "client/app/games.h"
#include "client/app/screens/screens.h"
#include "client/input/legend.h"
#include "client/ui/charts.h"

#define MAIN_BUTTON_HEIGHT 60.0f
#define DIAL_HEIGHT 40.0f
#define MAP_HEIGHT_MAX 240.0f
#define STATUS_HEIGHT 48.0f
#define M_PER_KM 1000.0
/* Changes are sent once the player has stopped turning a dial, as each may load a course. */
#define SEND_AFTER_S 0.25f
/* After this the dials show what the server made of them. */
#define FORGET_AFTER_S 1.5f

typedef struct {
    Arrangement wanted;
    bool changed;
    bool sent;
    float idle_s;
    const Mode *mode; /* whose courses these are */
    Request *courses;
    int course_steps; /* turned before the list has come */
} Lobby;

static int count_people(const RoomState *room, int *ready) {
    int people = 0;
    *ready = 0;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        bool is_person = room->seats[seat].seat.occupant == SEAT_PERSON;
        people += is_person;
        *ready += is_person && room->seats[seat].ready;
    }
    return people;
}

static void keep_arrangement(App *app, Lobby *lobby) {
    PressKind press = app->ui.input.press.kind;
    bool may_start = press == PRESS_ACCEPT || press == PRESS_CLICK || press == PRESS_MENU;
    lobby->idle_s += app->dt_s;
    if (lobby->changed && !lobby->sent && (may_start || lobby->idle_s > SEND_AFTER_S)) {
        visit_arrange(&app->visit, &lobby->wanted);
        lobby->sent = true;
    }
    lobby->changed &= lobby->idle_s < FORGET_AFTER_S;
    if (!lobby->changed) {
        lobby->wanted = room_arrangement(&app->visit);
    }
}

static bool turn_course(Lobby *lobby, int step) {
    lobby->course_steps += step;
    if (lobby->course_steps == 0 || !request_is_done(lobby->courses)) {
        return false;
    }
    int steps = lobby->course_steps;
    lobby->course_steps = 0;
    Error unanswered;
    Phrase course = plan_course(&lobby->wanted.plan);
    const cJSON *answer = request_json(lobby->courses, &unanswered);
    const cJSON *names = answer_member(answer, "courses");
    int count = cJSON_GetArraySize(names);
    int next = 0;
    int index = 0;
    const cJSON *name = NULL;
    cJSON_ArrayForEach(name, names) {
        if (cJSON_IsString(name) && text_equal(name->valuestring, course.text)) {
            next = (index + steps % count + count) % count;
        }
        index++;
    }
    const char *text = cJSON_GetStringValue(cJSON_GetArrayItem(names, next));
    if (text) {
        plan_set_course(&lobby->wanted.plan, text);
    }
    return text != NULL;
}

static Rect next_dial(Rect *column) {
    return rect_cut_top(column, DIAL_HEIGHT, UI_GAP);
}

/* A room's mode is fixed, so another mode is another room: only for one who is alone in this. */
static void show_mode_dial(App *app, Rect *column, const Mode *mode) {
    Visit *visit = &app->visit;
    const RoomState *room = &visit->status.room;
    int32_t index = 0;
    while (mode_at(index) != mode) {
        index++;
    }
    int ready = 0;
    bool enabled = room->yours && count_people(room, &ready) == visit_seat_count(visit);
    if (ui_turn(&app->ui, next_dial(column), "Mode", mode->title, &index, 0, mode_count() - 1,
                enabled)) {
        Join join = join_for_mode(mode_at(index)->name);
        join.plan.practice = room->plan.practice;
        visit_join(visit, &join);
    }
}

static void show_variant_dial(App *app, Rect *column, const Mode *mode, const Guide *guide) {
    int seat = visit_seat(&app->visit);
    if (seat == NO_SEAT || mode->variant_count == 0) {
        return;
    }
    int32_t variant = app->visit.status.room.seats[seat].seat.variant % mode->variant_count;
    const char *title = guide && guide->variant_title ? guide->variant_title : "Choice";
    if (ui_turn(&app->ui, next_dial(column), title, phrase_of_key(mode->variants[variant]).text,
                &variant, 0, mode->variant_count - 1, true)) {
        visit_choose(&app->visit, variant);
    }
    if (guide && guide->variant_notes) {
        column->y -= UI_GAP;
        Rect note = rect_cut_top(column, UI_ROW_HEIGHT, UI_GAP);
        canvas_rect(app->ui.canvas, note, UI_INK);
        ui_text(&app->ui, rect_inset(note, UI_PADDING, 0.0f), TYPE_BODY, UI_DIM, ALIGN_CENTRE,
                guide->variant_notes[variant]);
    }
}

static bool turn_number(App *app, Rect *column, const char *label, int32_t *value, int low,
                        int high) {
    char shown[TIME_TEXT_SIZE];
    text_format(shown, sizeof shown, "%d", *value);
    return ui_turn(&app->ui, next_dial(column), label, shown, value, low, high,
                   app->visit.status.room.yours);
}

static void show_plan_dials(App *app, Lobby *lobby, Rect *column, const Mode *mode) {
    Ui *ui = &app->ui;
    bool yours = app->visit.status.room.yours;
    RoomPlan *plan = &lobby->wanted.plan;
    bool changed = show_game_dial(app, column, plan);
    Turn course = ui_dial(ui, next_dial(column), "Course", plan_course(plan).text, yours);
    if (course.opened) {
        lobby->changed = false;
        app_push(app, &courses_screen);
    }
    changed |= turn_course(lobby, course.step);
    if (mode->default_laps > 0) {
        changed |= turn_number(app, column, "Laps", &plan->laps, 1, LAPS_MAX);
    }
    changed |= turn_number(app, column, "Bots", &plan->bots, 0, mode->seats_max - 1);
    if (!visit_is_solo(&app->visit)) {
        int32_t locked = lobby->wanted.locked;
        changed |= turn_number(app, column, "Wait for", &plan->players, 1, mode->seats_max);
        changed |= ui_turn(ui, next_dial(column), "Room", locked ? "Locked" : "Open", &locked, 0, 1,
                           yours);
        lobby->wanted.locked = locked;
    }
    if (changed) {
        lobby->changed = true;
        lobby->sent = false;
        lobby->idle_s = 0.0f;
    }
}

static void show_choices(App *app, Lobby *lobby, Rect column, const Mode *mode,
                         const Guide *guide) {
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    if (visit_seat(visit) != NO_SEAT) {
        show_ready_button(app, rect_cut_top(&column, MAIN_BUTTON_HEIGHT, UI_PADDING),
                          visit_is_solo(visit) ? "Start" : "Ready");
    }
    show_mode_dial(app, &column, mode);
    show_variant_dial(app, &column, mode, guide);
    show_plan_dials(app, lobby, &column, mode);
    rect_cut_top(&column, UI_PADDING - UI_GAP, 0.0f);
    Rect row = rect_cut_top(&column, UI_BUTTON_HEIGHT, UI_GAP);
    if (ui_button(ui, rect_cut_left(&row, 0.6f * row.width, UI_GAP), "Leaderboards")) {
        boards_screen_open(app, "");
    }
    if (ui_button(ui, row, "Menu") || ui_take(ui, PRESS_MENU)) {
        app_push(app, &menu_screen);
    }
    /* A shared room's further dials leave no space for the button. */
    bool is_solo = visit_is_solo(visit);
    if ((is_solo && ui_next_button(ui, &column, "Main menu")) ||
        ((is_solo || app->options->kiosk) && ui_take(ui, PRESS_BACK))) {
        ui->cue = CUE_BACK;
        usher_to_front(app);
    }
}

static void show_ghost_line(App *app, Rect *area, GhostKind kind) {
    const Ghosts *ghosts = &app->theatre.ghosts;
    const Run *run = ghosts_find(ghosts, kind, app->theatre.world);
    if (!run || ghosts->hidden) {
        return;
    }
    Standings standings = reel_standings(run->reel);
    Rect line = rect_inset(rect_cut_bottom(area, UI_GUTTER, 0.0f), UI_PADDING, 0.0f);
    line.width -= ui_text(&app->ui, line, TYPE_STRONG, UI_TEXT, ALIGN_RIGHT,
                          standings_figure(&standings, run->seat, 0).text);
    char label[PHRASE_SIZE];
    text_format(label, sizeof label, "Ghost: %s", ghosts_name(ghosts, kind));
    ui_text(&app->ui, line, TYPE_BODY, UI_DIM, ALIGN_LEFT, label);
}

void show_course_preview(App *app, Rect rect) {
    Ui *ui = &app->ui;
    const LinkStatus *status = &app->visit.status;
    bool is_set = theatre_is_set(&app->theatre, &app->visit);
    Phrase course = plan_course(&status->room.plan);
    char caption[PHRASE_SIZE];
    text_copy(caption, sizeof caption, course.text);
    if (is_set && app->theatre.survey.endless) {
        text_format(caption, sizeof caption, "%s · endless", course.text);
    } else if (is_set) {
        text_format(caption, sizeof caption, "%s · %.2f km", course.text,
                    app->theatre.survey.length_m / M_PER_KM);
    }
    rect.height = min_float(rect.height, MAP_HEIGHT_MAX);
    Rect inside = ui_panel(ui, rect, caption);
    if (!is_set) {
        bool preparing = status->room.phase == PHASE_PREPARING;
        inside = rect_inset(inside, UI_PADDING, 0.25f * inside.height);
        ui_text(ui, rect_cut_top(&inside, UI_ROW_HEIGHT, 0.0f), TYPE_BODY, UI_DIM, ALIGN_LEFT,
                preparing ? "Building the course" : "Getting the course");
        ui_progress(ui, rect_cut_top(&inside, UI_GAP, 0.0f), preparing ? -1.0f : status->download);
        return;
    }
    show_ghost_line(app, &inside, GHOST_CHOSEN);
    show_ghost_line(app, &inside, GHOST_OWN_BEST);
    ui_course_map(ui, rect_inset(inside, UI_GUTTER, 1.5f * UI_GAP), &app->theatre.survey);
}

Phrase room_wait_phrase(const App *app) {
    const LinkStatus *status = &app->visit.status;
    const RoomState *room = &status->room;
    int seat = visit_seat(&app->visit);
    int ready = 0;
    int people = count_people(room, &ready);
    Phrase phrase = {""};
    if (room->phase == PHASE_LOADING) {
        phrase = (Phrase){"Waiting for everyone to load"};
    } else if (room->phase == PHASE_LOBBY && status->wait_ends_us > app->now_us) {
        text_format(phrase.text, sizeof phrase.text, "Starting in %d s",
                    (int)((status->wait_ends_us - app->now_us) / US_PER_S) + 1);
    } else if (people < room->plan.players) {
        text_format(phrase.text, sizeof phrase.text, "Waiting for %s",
                    phrase_of_count(room->plan.players - people, "more player").text);
    } else if (ready < people && (seat == NO_SEAT || room->seats[seat].ready)) {
        text_format(phrase.text, sizeof phrase.text, "%d of %d are ready", ready, people);
    }
    return phrase;
}

static void show_wait(App *app, Rect middle) {
    Phrase wait = room_wait_phrase(app);
    if (wait.text[0]) {
        Rect strip = rect_cut_top(&middle, STATUS_HEIGHT, 0.0f);
        canvas_rect(app->ui.canvas, strip, UI_INK);
        ui_text(&app->ui, rect_inset(strip, UI_PADDING, 0.0f), TYPE_STRONG, UI_AMBER, ALIGN_CENTRE,
                wait.text);
    }
}

static void show_admission(App *app, Rect *middle) {
    const Pads *pads = devices_pads(app->devices);
    if (pads->admits && pads->count > 0) {
        Rect strip = rect_cut_bottom(middle, UI_ROW_HEIGHT, UI_GAP);
        canvas_rect(app->ui.canvas, strip, UI_INK);
        ui_text(&app->ui, strip, TYPE_CAPTION, UI_DIM, ALIGN_CENTRE,
                legend_spell(&app->ui.input.legend, DEVICE_GAMEPAD,
                             "X on a pad joins or leaves this screen")
                    .text);
    }
}

static Phrase describe_room(const Visit *visit, const Guide *guide) {
    const RoomState *room = &visit->status.room;
    const char *practice = room->plan.practice ? " · practice, never ranked" : "";
    Phrase phrase;
    if (visit_is_solo(visit)) {
        text_format(phrase.text, sizeof phrase.text, "%s%s",
                    guide && guide->tagline ? guide->tagline : "Solo", practice);
    } else {
        text_format(phrase.text, sizeof phrase.text, "Room %s on %s%s", room->name,
                    server_title(visit), practice);
    }
    return phrase;
}

static void show_lobby(App *app, void *state) {
    Lobby *lobby = state;
    Ui *ui = &app->ui;
    const Mode *mode = visit_mode(&app->visit);
    if (!mode) {
        waiting_screen.show(app, NULL);
        return;
    }
    if (lobby->mode != mode) {
        request_drop(&lobby->courses);
        *lobby = (Lobby){.mode = mode};
        lobby->courses = request_start(app->visit.requests, ASK_SERVER, "/courses/%s", mode->name);
    }
    keep_arrangement(app, lobby);
    const Theatre *theatre = &app->theatre;
    const Guide *guide =
        theatre->world && theatre->world->mode == mode ? view_guide(theatre->view) : NULL;
    Rect page = ui_page(ui, 0.0f, mode->title, describe_room(&app->visit, guide).text);
    show_choices(app, lobby, rect_cut_left(&page, UI_SIDE_WIDTH, UI_GUTTER), mode, guide);
    Rect side = rect_cut_right(&page, UI_SIDE_WIDTH, UI_GUTTER);
    show_players(app, &side, mode);
    show_course_preview(app, side);
    show_wait(app, page);
    show_scoreboard_offer(app, &page);
    show_admission(app, &page);
    show_stakes(app, &page);
    if (guide && guide->worn_hints && app->options->xr) {
        hud_prompts(ui->canvas, guide->worn_hints, guide->worn_hint_count, ui->input.device,
                    &ui->input.legend, 1.0f);
    } else if (guide) {
        hud_prompts(ui->canvas, guide->hints, guide->hint_count, ui->input.device,
                    &ui->input.legend, 1.0f);
    }
}

static void close_lobby(App *app, void *state) {
    (void)app;
    request_drop(&((Lobby *)state)->courses);
}

const Screen lobby_screen = {"lobby", sizeof(Lobby), .show = show_lobby, .close = close_lobby};
