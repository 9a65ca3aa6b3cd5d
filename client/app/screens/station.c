/* A venue's station on a desktop. It has no menu, so the menu's key calls for help. */
#include "client/link/station.h"
#include "client/input/legend.h"

#include "client/app/screens/placard.h"

#define HELP_WIDTH 460.0f
#define HELP_HEIGHT 22.0f

typedef struct {
    int32_t heard_ms; /* the last StationState.resuming_ms */
    int64_t resumes_us;
} Resumption;

static void offer_help(App *app) {
    Ui *ui = &app->ui;
    Visit *visit = &app->visit;
    bool called = visit->status.station.help_called;
    if (ui_take(ui, PRESS_MENU) && visit->connection) {
        link_call_help(connection_lock(visit->connection), !called);
        connection_unlock(visit->connection);
    }
    char text[PHRASE_SIZE];
    text_format(text, sizeof text, "%s%s %s", called ? "Staff are coming · " : "",
                ui->input.device == DEVICE_GAMEPAD
                    ? legend_spell(&ui->input.legend, DEVICE_GAMEPAD, "Start").text
                    : "Esc",
                called ? "takes back your call" : "calls for help");
    Rect bounds = canvas_bounds(ui->canvas);
    Rect strip = rect_inset(rect_cut_bottom(&bounds, HELP_HEIGHT, 0.0f),
                            0.5f * (bounds.width - HELP_WIDTH), 0.0f);
    if (called) {
        canvas_rect(ui->canvas, strip, UI_INK);
    }
    ui_text(ui, strip, called ? TYPE_STRONG : TYPE_CAPTION, called ? UI_AMBER : UI_DIM,
            ALIGN_CENTRE, text);
}

static void show_welcome(App *app) {
    const Visit *visit = &app->visit;
    char subtitle[PHRASE_SIZE];
    text_format(subtitle, sizeof subtitle, "Station %s", app->options->station);
    ui_page(&app->ui, 0.0f, server_title(visit), subtitle);
    if (visit->status.state == LINK_ONLINE) {
        placard_notice(&app->ui, UI_CYAN, "Welcome", "",
                       visit_in_game(visit)
                           ? "Another party is playing. Staff will start your game after theirs."
                           : "Staff will start your game shortly.");
    }
}

static void show_station(App *app, void *state) {
    (void)state;
    const LinkStatus *status = &app->visit.status;
    const StationState *station = &status->station;
    if (!station->arena[0] || (!station->enrolled && status->state != LINK_ONLINE)) {
        placard_calling(app);
    } else if (!station->enrolled) {
        char text[PHRASE_SIZE];
        text_format(text, sizeof text, "Staff: check this code, and enrol station %s.",
                    app->options->station);
        placard_notice(&app->ui, UI_AMBER, "Not enrolled yet", station->code, text);
    } else if (placard_has_results(app) && app->visit.standings.seat != NO_SEAT) {
        placard_results(app);
    } else {
        show_welcome(app);
    }
    if (station->enrolled) {
        offer_help(app);
    }
}

const Screen station_screen = {.name = "station", .show = show_station};

static void show_pause(App *app, const Resumption *resumption) {
    if (resumption->heard_ms == 0) {
        placard_notice(&app->ui, UI_AMBER, "Paused", "",
                       "The game will go on from where it stopped.");
        return;
    }
    char count[TIME_TEXT_SIZE];
    int left_s = (int)((resumption->resumes_us - app->now_us - 1) / US_PER_S) + 1;
    text_format(count, sizeof count, "%d", max_int(left_s, 1));
    placard_notice(&app->ui, UI_GREEN, "Get ready", count,
                   "The game goes on from where it stopped.");
}

static void show_station_play(App *app, void *state) {
    Resumption *resumption = state;
    const LinkStatus *status = &app->visit.status;
    int32_t resuming_ms = status->station.resuming_ms;
    if (resuming_ms != resumption->heard_ms) {
        *resumption = (Resumption){resuming_ms, app->now_us + (int64_t)resuming_ms * US_PER_MS};
    }
    placard_game(app);
    if (status->room.paused && status->state == LINK_ONLINE) {
        show_pause(app, resumption);
    }
    offer_help(app);
}

const Screen station_play_screen = {"station play", sizeof(Resumption), .grip = GRIP_PLAY,
                                    .show = show_station_play};
