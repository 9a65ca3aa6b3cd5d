/* Connecting, joining and downloading, and what shows when any of that fails. */
#include "client/app/games.h"
#include "client/app/screens/screens.h"

#define DIALOG_WIDTH 640.0f
#define WAITING_HEIGHT 168.0f
#define FAILURE_TEXT_WIDTH (DIALOG_WIDTH - 2.0f * UI_GUTTER)
#define FAILURE_FRAME_HEIGHT 112.0f
/* A wait shorter than this passes without a dialog flashing up. */
#define PATIENCE_S 0.3f

static void show_wait(Ui *ui, Colour accent, const char *title, const char *detail, float share) {
    Rect inside = ui_dialog(ui, DIALOG_WIDTH, WAITING_HEIGHT, accent, title);
    ui_progress(ui, rect_cut_bottom(&inside, UI_GAP, UI_GAP), share);
    ui_paragraph(ui, &inside, UI_TEXT, detail);
}

void show_reconnecting(App *app) {
    show_wait(&app->ui, UI_AMBER, "Reconnecting",
              visit_seat(&app->visit) == NO_SEAT
                  ? "The connection was lost."
                  : "The connection was lost. Your seat is being held for you.",
              -1.0f);
}

static void show_waiting(App *app, void *state) {
    (void)state;
    const Visit *visit = &app->visit;
    const LinkStatus *status = &visit->status;
    if (ui_take_back(&app->ui)) {
        app_push(app, &menu_screen);
    }
    if (app->ui.memory->age_s < PATIENCE_S || status->state == LINK_RECONNECTING) {
        return;
    }
    if (status->state == LINK_CONNECTING) {
        show_wait(&app->ui, UI_CYAN, "Connecting", server_title(visit), -1.0f);
    } else if (!status->in_room) {
        show_wait(&app->ui, UI_CYAN, "Joining a room", server_title(visit), -1.0f);
    } else {
        show_wait(&app->ui, UI_CYAN, "Getting the course", plan_course(&status->room.plan).text,
                  status->download);
    }
    hud_prompts(app->ui.canvas, &(Hint){"Menu", "Esc", "Start"}, 1, app->ui.input.device,
                &app->ui.input.legend, 1.0f);
}

const Screen waiting_screen = {.name = "waiting", .show = show_waiting};

static const char *failure_title(const LinkStatus *status) {
    static const char *const titles[REFUSAL_COUNT] = {
        [REFUSED_VERSION] = "Different versions",
        [REFUSED_FULL] = "The server is full",
        [REFUSED_BANNED] = "You are banned here",
        [REFUSED_PASSWORD] = "Password needed",
        [REFUSED_NAME] = "That name will not do",
        [REFUSED_LIMIT] = "A limit was reached",
        [REFUSED_KICKED] = "You were removed",
        [REFUSED_REPLACED] = "You are playing elsewhere",
        [REFUSED_CLOSING] = "The server has closed",
    };
    if (status->key_changed) {
        return "This server's key has changed";
    }
    const char *title = status->refusal.text[0] ? titles[status->refusal.reason] : NULL;
    return title ? title : "No connection";
}

static bool try_password(App *app, const char *password, int detail, Error *error) {
    (void)detail;
    (void)error;
    visit_set_password(&app->visit, password);
    visit_reconnect(&app->visit);
    return true;
}

static void trust_new_key(App *app) {
    Visit *visit = &app->visit;
    Error error;
    if (player_forget_server(&visit->player.profile, visit->server, &error)) {
        visit_reconnect(visit);
    } else {
        toasts_add(&app->toasts, UI_RED, "%s", error.text);
    }
}

static void show_remedies(App *app, Rect *column) {
    static const Prompt password = {"Password", "Ask whoever runs the server.", PASSWORD_SIZE,
                                    .secret = true, .submit = try_password};
    Ui *ui = &app->ui;
    const Refusal *refusal = &app->visit.status.refusal;
    if (refusal->text[0] && refusal->reason == REFUSED_PASSWORD) {
        if (ui_next_button(ui, column, "Enter the password")) {
            prompt_screen_open(app, &password, "");
        }
    } else if (refusal->text[0] && refusal->reason == REFUSED_NAME) {
        if (ui_next_button(ui, column, "Change your name")) {
            name_prompt_open(app);
        }
    } else if (ui_next_button(ui, column, "Try again")) {
        visit_reconnect(&app->visit);
    }
}

static void show_failure(App *app, void *state) {
    (void)state;
    Ui *ui = &app->ui;
    const LinkStatus *status = &app->visit.status;
    bool key_changed = status->key_changed;
    Phrase why = phrase_of_sentence(status->failure.text);
    float buttons = (key_changed ? 4.0f : 3.0f) * (UI_BUTTON_HEIGHT + UI_GAP);
    float height =
        FAILURE_FRAME_HEIGHT + ui_paragraph_height(ui, FAILURE_TEXT_WIDTH, why.text) + buttons;
    Rect inside = ui_dialog(ui, DIALOG_WIDTH, height, UI_RED, failure_title(status));
    Rect column = rect_cut_bottom(&inside, buttons - UI_GAP, 0.0f);
    ui_paragraph(ui, &inside, UI_TEXT, why.text);

    show_remedies(app, &column);
    if (app->options->kiosk) {
        return;
    }
    if (key_changed && ui_next_button(ui, &column, "The operator changed it: trust the new key")) {
        trust_new_key(app);
    }
    if (ui_next_button(ui, &column, "Play somewhere else")) {
        app_push(app, &servers_screen);
    }
    app->leaving |= ui_next_button(ui, &column, "Quit");
    ui_menu_hints(ui, NULL);
}

const Screen failure_screen = {.name = "failure", .show = show_failure};
