#include "client/app/usher.h"

#include "client/app/screens/screens.h"

#define FADE_S 0.2f
/* For a thumb to find the throttle again. */
#define RESUME_AFTER_S 1.0f
#define KIOSK_RETRY_S 5.0f
#define TOUCH 0.5f
#define LEAN_STRIP_WIDTH 560.0f

/* --- Pausing --- */

/* Only the private server's console can be reached from here, so no other game ever stops. */
static void hold_solo_game(App *app) {
    Usher *usher = &app->usher;
    Visit *visit = &app->visit;
    const char *room = visit->status.room.name;
    bool is_solo_game = visit_is_solo(visit) && visit_in_game(visit);
    bool covered = is_solo_game && app->depth > 1;
    usher->resume_in_s = covered ? RESUME_AFTER_S : usher->resume_in_s - app->dt_s;
    bool lasts = is_solo_game && text_equal(usher->paused_room, room) && usher->resume_in_s > 0.0f;
    if (usher->paused_room[0] && !lasts) {
        private_server_pause(&visit->private_server, usher->paused_room, false);
        usher->paused_room[0] = '\0';
    }
    if (covered && !usher->paused_room[0] &&
        private_server_pause(&visit->private_server, room, true)) {
        text_copy(usher->paused_room, sizeof usher->paused_room, room);
    }
}

/* --- Being left alone --- */

static bool is_pushed(Stick stick) {
    return hypotf(stick.x, stick.y) > TOUCH;
}

static bool is_touched(Hands *hands) {
    bool touched = hands->menu.press.kind != PRESS_NONE || hands->menu.pointer_moved;
    for (int local = 0; local < LOCAL_SEATS_MAX; local++) {
        const Controls *controls = hands_of(hands, local);
        touched |= is_pushed(controls->move) || is_pushed(controls->keys) ||
                   is_pushed(controls->look) || is_pushed(hands->tilts[local]) ||
                   controls->right_trigger > TOUCH || controls->held[BUTTON_PRIMARY];
    }
    return touched;
}

void usher_to_front(App *app) {
    Visit *visit = &app->visit;
    Join join = options_join(app->options);
    if (!app->options->kiosk && !visit_is_solo(visit)) {
        join = join_for_mode("");
        visit_set_password(visit, "");
        visit_connect(visit, "", &join);
    } else if (app->options->kiosk) {
        visit_join(visit, &join);
    } else if (visit_in_game(visit)) {
        visit_join(visit, &(Join){.plan = visit->status.room.plan, .seats = 1});
    }
    visit_set_ready(visit, false);
    app->at_front = true;
    app->shows_results = false;
    app_pop_all(app);
}

/* Or the next to walk up would play under another's name, beside an empty half of the screen. */
static void forget_players(App *app) {
    memset(app->locals.spellers, 0, sizeof app->locals.spellers);
    pads_limit_players(devices_pads(app->devices), max_int(app->options->local, 1));
}

/* Results get their whole time, though the player only watched as the game ended. */
static bool has_waited_enough(const App *app) {
    float idle_s = app->usher.idle_s;
    if (app_screen(app) == &results_screen) {
        return min_float(idle_s, app->layers[0].memory.age_s) > KIOSK_RESULTS_S;
    }
    return idle_s > KIOSK_PATIENCE_S;
}

static void mind_kiosk(App *app) {
    Usher *usher = &app->usher;
    const Screen *screen = app_screen(app);
    bool is_home = screen == &front_screen || screen == &attract_screen;
    if (screen == &failure_screen && usher->idle_s > KIOSK_RETRY_S) {
        Join join = options_join(app->options);
        visit_connect(&app->visit, app->visit.server, &join);
        usher->idle_s = 0.0f;
        app->at_front = true;
    } else if (!is_home && has_waited_enough(app)) {
        usher_to_front(app);
        forget_players(app);
        usher->idle_s = ATTRACT_AFTER_S;
    } else if (screen == &attract_screen) {
        forget_players(app);
    }
}

void usher_update(App *app) {
    Usher *usher = &app->usher;
    const Options *options = app->options;
    hold_solo_game(app);
    bool attended = options->xr || options_unattended(options) || is_touched(&app->hands);
    usher->idle_s = attended ? 0.0f : usher->idle_s + app->dt_s;
    if (app_screen(app) == &front_screen && usher->idle_s > ATTRACT_AFTER_S) {
        app_push(app, &attract_screen);
    } else if (options->kiosk) {
        mind_kiosk(app);
    }
}

/* --- Fades and leans --- */

static bool takes_leans(const App *app) {
    const Screen *screen = app_screen(app);
    bool has_tilt = false;
    for (int local = 0; local < LOCAL_SEATS_MAX; local++) {
        has_tilt |= app->hands.has_tilt[local];
    }
    return has_tilt && screen->grip != GRIP_PLAY && screen != &scoreboard_screen &&
           screen != &tilt_screen && screen != &attract_screen && !options_at_venue(app->options);
}

static Stick strongest_tilt(const Hands *hands) {
    Stick strongest = {0};
    for (int local = 0; local < LOCAL_SEATS_MAX; local++) {
        Stick tilt = hands->tilts[local];
        strongest = hypotf(tilt.x, tilt.y) > hypotf(strongest.x, strongest.y) ? tilt : strongest;
    }
    return strongest;
}

static void read_lean(App *app) {
    Usher *usher = &app->usher;
    Press *press = &app->hands.menu.press;
    PressKind kind = lean_update(&usher->lean, strongest_tilt(&app->hands), app->dt_s);
    kind = takes_leans(app) ? kind : PRESS_NONE;
    usher->focus_step = (kind == PRESS_DOWN) - (kind == PRESS_UP);
    if (app->locals.beckoning_s > 0.0f) {
        usher->lean.held_s = 0.0f; /* that lean is the scoreboard's */
    } else if (press->kind == PRESS_NONE && usher->focus_step == 0) {
        press->kind = kind;
    }
}

void usher_before_screen(App *app) {
    Usher *usher = &app->usher;
    usher->fade_s = max_float(usher->fade_s - app->dt_s, 0.0f);
    if (usher->shown != app_screen(app)) {
        usher->shown = app_screen(app);
        usher->fade_s = usher->chose ? FADE_S : usher->fade_s;
        usher->lean = (Lean){0};
        app->locals.beckoning_s = 0.0f;
    }
    read_lean(app);
    PressKind *kind = &app->hands.menu.press.kind;
    bool decides =
        *kind == PRESS_ACCEPT || *kind == PRESS_BACK || *kind == PRESS_MENU || *kind == PRESS_CLICK;
    if (usher->fade_s > 0.0f && decides) {
        *kind = PRESS_NONE;
    }
}

static void show_lean(App *app) {
    Ui *ui = &app->ui;
    Rect bounds = canvas_bounds(ui->canvas);
    Rect strip = {0.5f * (bounds.width - LEAN_STRIP_WIDTH), 0.0f, LEAN_STRIP_WIDTH, UI_GUTTER};
    float reach = 0.5f * strip.width * lean_progress(&app->usher.lean);
    canvas_rect(ui->canvas, strip, UI_INK);
    canvas_rect(
        ui->canvas,
        (Rect){rect_centre(strip).x + min_float(reach, 0.0f), 0.0f, fabsf(reach), UI_GUTTER},
        UI_VIOLET);
    ui_text(ui, strip, TYPE_CAPTION, UI_AMBER, ALIGN_CENTRE,
            "Hold ← back  ·  tilt ↑ ↓ move  ·  hold → choose");
}

void usher_after_screen(App *app) {
    Usher *usher = &app->usher;
    Ui *ui = &app->ui;
    usher->chose = ui->cue == CUE_ACCEPT;
    ui_step_focus(ui, usher->focus_step);
    if (takes_leans(app)) {
        show_lean(app);
    }
    if (usher->fade_s > 0.0f && !app->options->xr) {
        canvas_rect(ui->canvas, canvas_bounds(ui->canvas),
                    colour_faded(UI_INK, 0.6f * usher->fade_s / FADE_S));
    }
}
