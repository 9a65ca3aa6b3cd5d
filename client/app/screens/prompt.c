/* A line of text, from the keyboard or from keys on the screen. */
#include "client/app/screens/screens.h"

#define DIALOG_WIDTH 660.0f
#define DIALOG_HEIGHT 448.0f
#define CARET_WIDTH 2.0f
#define CARET_BLINK_S 1.0f

enum { KEY_COLUMNS = 11, KEY_ROWS = 4, BOTTOM_KEYS = 5 };

static const char *const key_rows[2][KEY_ROWS] = {
    {"1234567890-", "qwertyuiop_", "asdfghjkl:'", "zxcvbnm,./?"},
    {"!@#$%^&*()+", "QWERTYUIOP=", "ASDFGHJKL;\"", "ZXCVBNM<>~|"},
};

typedef struct {
    Prompt prompt;
    char text[HOST_NAME_SIZE];
    bool shifted;
    Error error;
} Typing;

static void type_text(Typing *typing, const char *more) {
    size_t length = strlen(typing->text);
    if (text_is_printable(more) && length + strlen(more) < typing->prompt.size) {
        text_copy(typing->text + length, sizeof typing->text - length, more);
    }
}

static void erase_character(Typing *typing) {
    const char *last = typing->text;
    for (const char *next = last; *next; text_next_character(&next)) {
        last = next;
    }
    typing->text[last - typing->text] = '\0';
}

static void show_field(Ui *ui, Rect rect, const Typing *typing) {
    char shown[sizeof typing->text];
    text_copy(shown, sizeof shown, typing->text);
    if (typing->prompt.secret) {
        memset(shown, '*', strlen(shown));
    }
    canvas_rect(ui->canvas, rect, colour_faded(UI_DIM, 0.16f));
    Rect caret = rect_inset(rect, UI_PADDING, 1.5f * UI_GAP);
    caret.x += ui_text(ui, caret, TYPE_STRONG, UI_TEXT, ALIGN_LEFT, shown) + CARET_WIDTH;
    caret.width = CARET_WIDTH;
    if (fmodf(ui->memory->age_s, CARET_BLINK_S) < 0.6f * CARET_BLINK_S) {
        canvas_rect(ui->canvas, caret, UI_CYAN);
    }
}

/* Cuts one of `count` keys off a row that was `width` wide. */
static bool show_key(Ui *ui, Rect *row, float width, int count, const char *label) {
    Rect rect = rect_cut_left(row, (width + UI_GAP) / (float)count - UI_GAP, UI_GAP);
    Touch touch = ui_target(ui, rect);
    ui_plate(ui, rect, touch.focused);
    ui_text(ui, rect, TYPE_STRONG, UI_TEXT, ALIGN_CENTRE, label);
    return touch.chosen;
}

static void show_letters(Ui *ui, Rect *area, Typing *typing) {
    for (int line = 0; line < KEY_ROWS; line++) {
        Rect row = rect_cut_top(area, UI_BUTTON_HEIGHT, UI_GAP);
        for (int column = 0; column < KEY_COLUMNS; column++) {
            char letter[] = {key_rows[typing->shifted][line][column], '\0'};
            if (show_key(ui, &row, area->width, KEY_COLUMNS, letter)) {
                type_text(typing, letter);
            }
        }
    }
}

static void show_prompt(App *app, void *state) {
    Typing *typing = state;
    Ui *ui = &app->ui;
    const Prompt *prompt = &typing->prompt;
    if (ui_take(ui, PRESS_TEXT)) {
        type_text(typing, ui->input.press.text);
    }
    Rect inside = ui_dialog(ui, DIALOG_WIDTH, DIALOG_HEIGHT, UI_CYAN, prompt->title);
    show_field(ui, rect_cut_top(&inside, UI_BUTTON_HEIGHT, UI_GAP), typing);
    bool failed = typing->error.text[0] != '\0';
    Rect note = rect_cut_top(&inside, 2.0f * UI_ROW_HEIGHT, UI_GAP);
    ui_paragraph(ui, &note, failed ? UI_RED : UI_DIM,
                 failed ? phrase_of_sentence(typing->error.text).text : prompt->note);
    show_letters(ui, &inside, typing);

    Rect row = rect_cut_top(&inside, UI_BUTTON_HEIGHT, 0.0f);
    if (show_key(ui, &row, inside.width, BOTTOM_KEYS, "Cancel") || ui_take(ui, PRESS_MENU)) {
        app_pop(app);
    }
    typing->shifted ^= show_key(ui, &row, inside.width, BOTTOM_KEYS, "Shift");
    if (show_key(ui, &row, inside.width, BOTTOM_KEYS, "Space")) {
        type_text(typing, " ");
    }
    if (show_key(ui, &row, inside.width, BOTTOM_KEYS, "Erase") || ui_take(ui, PRESS_BACK)) {
        erase_character(typing);
    }
    /* Whoever types on the keyboard expects Enter to finish, wherever the pointer has been. */
    ui->memory->steered &= app->hands.menu.press.kind != PRESS_TEXT;
    ui_prefer(ui);
    if (show_key(ui, &row, inside.width, BOTTOM_KEYS, "Done") &&
        prompt->submit(app, typing->text, prompt->detail, &typing->error)) {
        app_pop(app);
    }
    ui_menu_hints(ui, "Cancel");
}

const Screen prompt_screen = {"prompt", sizeof(Typing), GRIP_TYPING, .show = show_prompt};

void prompt_screen_open(App *app, const Prompt *prompt, const char *text) {
    Typing *typing = app_push(app, &prompt_screen);
    typing->prompt = *prompt;
    type_text(typing, text);
}

static bool rename_player(App *app, const char *name, int detail, Error *error) {
    (void)detail;
    if (!player_rename(&app->visit.player, name, error)) {
        return false;
    }
    /* A name is given once, when a link opens. */
    visit_reconnect(&app->visit);
    app_pop_all(app);
    return true;
}

void name_prompt_open(App *app) {
    static const Prompt prompt = {"Your name", "Other players and the leaderboards show it.",
                                  NAME_SIZE, .submit = rename_player};
    prompt_screen_open(app, &prompt, app->visit.player.settings.name);
}
