/* A game in progress, from a seat or as a spectator. The mode's view draws nearly all of it. */
#include "client/app/screens/screens.h"

#define CHIPS_WIDTH 420.0f
#define CHIPS_HEIGHT 56.0f

static void show_spectating(App *app) {
    Ui *ui = &app->ui;
    Rect bounds = rect_inset(canvas_bounds(ui->canvas), 0.0f, HUD_MARGIN);
    bounds = rect_inset(bounds, 0.5f * (bounds.width - CHIPS_WIDTH), 0.0f);
    Rect chips = rect_cut_bottom(&bounds, CHIPS_HEIGHT, 0.0f);
    show_watching_chips(ui, chips, &app->theatre.watching, app->theatre.frame.names);
    Rect strip = rect_cut_bottom(&bounds, UI_GUTTER, 0.0f);
    canvas_rect(ui->canvas, strip, UI_INK);
    ui_text(ui, strip, TYPE_CAPTION, UI_AMBER, ALIGN_CENTRE,
            app->visit.join.seats > 0 ? "Watching · you play in the next game" : "Watching");
}

static void show_play(App *app, void *state) {
    (void)state;
    Ui *ui = &app->ui;
    Theatre *theatre = &app->theatre;
    if (ui_take(ui, PRESS_MENU)) {
        app_push(app, &menu_screen);
    }
    if (!theatre->live) {
        return;
    }
    if (theatre->pane_count > 0) {
        show_panes(app);
    } else {
        view_hud(theatre->view, &theatre->frame);
    }
    if (!theatre->frame.local) {
        show_spectating(app);
    }
    if (app->usher.paused_room[0]) {
        hud_banner(ui->canvas, "GET READY", "", UI_CYAN, 1.0f, 2.0f);
    } else if (app->visit.status.room.paused && !visit_is_solo(&app->visit)) {
        hud_banner(ui->canvas, "PAUSED", "The operator has paused the game", UI_AMBER, 1.0f, 2.0f);
    }
    app->wants_screenshot |= theatre->scene.own_tick >= options_at_tick(app->options);
}

const Screen play_screen = {.name = "play", .grip = GRIP_PLAY, .show = show_play};
