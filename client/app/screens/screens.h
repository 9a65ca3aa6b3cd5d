/* screens.h: every screen. Each file here is one, or a part that several share. */
#pragma once

#include "client/app/app.h"
#include "client/app/board.h"
#include "client/ui/widgets.h"

/* --- The lowest screens, which follow the visit --- */

extern const Screen front_screen;
extern const Screen waiting_screen;
extern const Screen failure_screen;
extern const Screen rooms_screen; /* also opened from the menu */
extern const Screen lobby_screen;
extern const Screen play_screen;
extern const Screen results_screen;

/* At a venue, these take the place of all the others. */
extern const Screen station_screen;
extern const Screen station_play_screen;
extern const Screen showcase_screen;

/* --- Opened by the player --- */

extern const Screen menu_screen;
extern const Screen servers_screen;
extern const Screen courses_screen;
extern const Screen players_screen;
extern const Screen boards_screen;
extern const Screen run_screen;
extern const Screen replays_screen;
extern const Screen replay_screen;
extern const Screen attract_screen; /* by nobody being there */
extern const Screen prompt_screen;
extern const Screen scoreboard_screen;
extern const Screen championship_screen;
extern const Screen ending_screen;
extern const Screen tilt_screen;
extern const Screen settings_screen;

/* `board` is the id to start on, or "". */
void boards_screen_open(App *app, const char *board);
void championship_screen_open(App *app);
void ending_screen_open(App *app, const Mode *mode, const Series *series);
/* Offers to watch a board's entry or to race it. */
void run_screen_open(App *app, Asked asked, const BoardLabel *label, const BoardEntry *entry);
/* Goes straight on to the replay of one of the server's runs. */
void run_screen_watch(App *app, const char *run);
/* Takes the run, and leaves it zeroed. */
bool replay_screen_open(App *app, Run *run, double tick, Error *error);

typedef struct {
    const char *title;
    const char *note;
    size_t size; /* of the text, with its NUL */
    bool secret;
    /* False keeps the prompt open, with the error shown. */
    bool (*submit)(App *app, const char *text, int detail, Error *error);
    int detail;
} Prompt;

void prompt_screen_open(App *app, const Prompt *prompt, const char *text);
void name_prompt_open(App *app);
void settings_screen_open(App *app);

/* --- Shared parts --- */

/* Over any screen, while the link is down. */
void show_reconnecting(App *app);
/* "Solo", or the server's name. */
const char *server_title(const Visit *visit);
/* The room's plan and lock as they are, for its maker to change. */
Arrangement room_arrangement(const Visit *visit);
/* What the next game is waiting for, or "". */
Phrase room_wait_phrase(const App *app);
/* Who is in the room, cut off the top of a column. Its maker can choose one to remove. */
void show_players(App *app, Rect *column, const Mode *mode);
/* The room's course from above, with the ghosts that will race on it. */
void show_course_preview(App *app, Rect rect);
/* Whether the player is ready, as a button that changes it. */
void show_ready_button(App *app, Rect rect, const char *label);

/* Over a shared screen: its seams, and who plays in each pane. */
void show_panes(App *app);

/* Cuts a dial off the column, if the mode has games. True if it changed the plan. */
bool show_game_dial(App *app, Rect *column, RoomPlan *plan);
/* Strips off the area's bottom: what the next game offers, and what the last one earned. */
void show_stakes(App *app, Rect *area);
void show_winnings(App *app, Rect *area);
/* Leads on from a round that the player got through. False, drawing nothing, after other games. */
bool show_championship_button(App *app, Rect rect);
/* "Finish in the top 3 to go through" */
Phrase series_rule(const Mode *mode, const Series *series);

/* While someone steers by tilt: a strip off the area's bottom, and the tilt that opens the
 * scoreboard. */
void show_scoreboard_offer(App *app, Rect *area);
/* Whether it ranks the room's course by its mode's first measure. */
bool is_board_of_room(const Visit *visit, const BoardLabel *label);

/* A board as it loads and once it has. A zeroed one is empty. */
typedef struct {
    Request *request;
    Asked asked;
    bool loaded;
    Board board;
    Error error;
} BoardPanel;

void board_panel_load(BoardPanel *panel, App *app, const char *id, const BoardQuery *query);
/* True once it has loaded, or failed to. */
bool board_panel_update(BoardPanel *panel, const App *app);
/* Choosing a row opens run_screen. */
void board_panel_show(BoardPanel *panel, App *app, Rect rect);
void board_panel_close(BoardPanel *panel);

/* A list that the server or the hub is asked for. A zeroed one has not been asked for yet. */
typedef struct {
    Request *request;
    Request *answered; /* the last answer stays up while a newer one is on its way */
} Listing;

void listing_ask(Listing *listing, Request *request);
/* The answer's array under `key`. Until there is one with items, this says so within `rect`, and
 * returns NULL. */
const cJSON *listing_items(Listing *listing, Ui *ui, Rect rect, const char *key,
                           const char *when_empty);
/* How tall a panel must be for its items, `columns` to a row, or for a note in their place. */
float listing_height(const Listing *listing, const char *key, int columns, float row_height);
void listing_close(Listing *listing);

/* Changes of seat and camera, as two chips. `names` is NULL for a seat with nobody in it. */
void show_watching_chips(Ui *ui, Rect rect, Watching *watching, const char *const *names);

/* Leaves the front screen for a game of this mode, which starts with no other press. */
void front_quick_play(App *app, const Mode *mode);
