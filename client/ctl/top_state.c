#include "client/ctl/top_state.h"

#include "client/ctl/venue_state.h"
#include "proto/console/line.h"
#include "shared/core/maths.h"

#include <string.h>
#include <utf8proc.h>

enum { PAGE_ROWS = 10, UTF8_BYTES_MAX = 4 };

static const char *const lists[PANE_COUNT] = {"rooms", "players"};
static const char *const identities[PANE_COUNT] = {"name", "id"};

/* --- Rows --- */

static const cJSON *first_shown(const Top *top, Pane pane, const cJSON *row) {
    bool filtered = pane == PANE_PLAYERS && top->screen == SCREEN_MAP;
    while (row && filtered && !text_equal(text_at(row, "room"), top->mapped)) {
        row = row->next;
    }
    return row;
}

const cJSON *top_row(const Top *top, Pane pane, int index) {
    const cJSON *row =
        first_shown(top, pane, cJSON_GetArrayItem(value_at(top->overview, lists[pane]), 0));
    for (; row && index > 0; index--) {
        row = first_shown(top, pane, row->next);
    }
    return row;
}

int top_row_count(const Top *top, Pane pane) {
    int count = 0;
    for (const cJSON *row = top_row(top, pane, 0); row; row = first_shown(top, pane, row->next)) {
        count++;
    }
    return count;
}

static const cJSON *selected(const Top *top, Pane pane) {
    return top_row(top, pane, top->cursors[pane]);
}

static void place_cursor(Top *top, Pane pane, int index) {
    top->cursors[pane] = max_int(min_int(index, top_row_count(top, pane) - 1), 0);
}

static void follow_row(Top *top, Pane pane, const cJSON *old) {
    const cJSON *identity = value_at(old, identities[pane]);
    const cJSON *row = top_row(top, pane, 0);
    int index = 0;
    for (; row && !cJSON_Compare(value_at(row, identities[pane]), identity, true); index++) {
        row = first_shown(top, pane, row->next);
    }
    place_cursor(top, pane, row ? index : top->cursors[pane]);
}

void top_take_overview(Top *top, cJSON *overview) {
    cJSON *old = top->overview;
    const cJSON *room = selected(top, PANE_ROOMS);
    const cJSON *player = selected(top, PANE_PLAYERS);
    top->overview = overview;
    top->link = LINK_LIVE;
    follow_row(top, PANE_ROOMS, room);
    follow_row(top, PANE_PLAYERS, player);
    venue_follow(top, value_at(old, "venue") != NULL);
    cJSON_Delete(old);
}

void top_lose_server(Top *top) {
    top->link = LINK_GONE;
    top->question = (Question){0};
    buffer_free(&top->commands);
}

void top_free(Top *top) {
    cJSON_Delete(top->overview);
    buffer_free(&top->commands);
}

void top_say(Top *top, const char *text, bool is_error) {
    text_format(top->message.text, CELL_SIZE, "%.*s", (int)strcspn(text, "\n"), text);
    top->message_is_error = is_error;
}

/* --- Questions --- */

Cell command_on(const char *name, const char *subject) {
    Buffer line = {0};
    Cell command;
    line_append(&line, name);
    line_append(&line, subject);
    text_copy(command.text, CELL_SIZE, buffer_text(&line));
    buffer_free(&line);
    return command;
}

void top_ask(Top *top, Asking kind, Cell command, const char *before, const char *name,
             const char *after) {
    top->question = (Question){.kind = kind, .command = command};
    text_format(top->question.prompt.text, CELL_SIZE, "%s%s%s", before, name, after);
}

Cell span_of_minutes(const char *typed) {
    Cell span;
    bool bare = typed[strspn(typed, "0123456789")] == '\0';
    text_format(span.text, CELL_SIZE, "%s%s", typed, bare ? "m" : "");
    return span;
}

static void send_answer(Top *top) {
    const Question *question = &top->question;
    Buffer line = {0};
    buffer_printf(&line, "%s", question->command.text);
    if (question->typed_is_minutes) {
        line_append(&line, span_of_minutes(question->typed).text);
    } else if (question->typed_is_one_word) {
        line_append(&line, question->typed);
    } else if (question->typed[0]) {
        buffer_printf(&line, " %s", question->typed);
    }
    buffer_printf(&top->commands, "%s\n", buffer_text(&line));
    buffer_free(&line);
}

void type_into(char typed[TYPED_SIZE], int32_t key) {
    size_t length = strlen(typed);
    char letter[UTF8_BYTES_MAX + 1] = "";
    if (key == TOP_ERASE && length > 0) {
        char before[TYPED_SIZE];
        text_copy(before, sizeof before, typed);
        text_copy(typed, length, before);
    } else if (key > 0 && utf8proc_encode_char(key, (uint8_t *)letter) &&
               text_is_printable(letter)) {
        text_copy(typed + length, TYPED_SIZE - length, letter);
    }
}

static void answer(Top *top, int32_t key) {
    Question *question = &top->question;
    bool typing = question->kind == ASKING_TEXT;
    if (typing && key != '\n' && key != TOP_ESCAPE) {
        type_into(question->typed, key);
        return;
    }
    if (typing ? key == '\n' && question->typed[0] : key == 'y' || key == 'Y') {
        send_answer(top);
    }
    *question = (Question){0};
}

/* --- Actions --- */

/* The room on the map, or the selected one, or the selected player's. "" for none. */
static const char *room_meant(const Top *top) {
    if (top->screen == SCREEN_MAP) {
        return top->mapped;
    }
    return text_at(selected(top, top->pane), top->pane == PANE_ROOMS ? "name" : "room");
}

static bool is_paused(const Top *top, const char *name) {
    const cJSON *room = top_row(top, PANE_ROOMS, 0);
    while (room && !text_equal(text_at(room, "name"), name)) {
        room = room->next;
    }
    return cJSON_IsTrue(value_at(room, "paused"));
}

static void act_on_room(Top *top, int32_t key) {
    const char *room = room_meant(top);
    const char *at_once = key == 's' ? "start" : key == '+' ? "add-bots" : "remove-bots";
    if (!room[0]) {
        top_say(top, "Select a room first.", true);
    } else if (key == '\n') {
        text_copy(top->mapped, sizeof top->mapped, room);
        top->screen = SCREEN_MAP;
        top->pane = PANE_PLAYERS;
        top->cursors[PANE_PLAYERS] = 0;
    } else if (key == 'e') {
        top_ask(top, ASKING_YES_OR_NO, command_on("end", room), "End the game in ", room,
                "? (y/n)");
    } else if (key == 'c') {
        top_ask(top, ASKING_YES_OR_NO, command_on("close", room), "Close ", room, "? (y/n)");
    } else {
        const char *toggle = is_paused(top, room) ? "resume" : "pause";
        buffer_printf(&top->commands, "%s\n", command_on(key == 'p' ? toggle : at_once, room).text);
    }
}

static void act_on_player(Top *top, int32_t key) {
    const cJSON *player = top->pane == PANE_PLAYERS ? selected(top, PANE_PLAYERS) : NULL;
    const char *name = text_at(player, "name");
    Cell id = cell_of(value_at(player, "id"));
    if (!player) {
        top_say(top, "Select a player first: Tab moves to them.", true);
    } else if (key == 'k') {
        top_ask(top, ASKING_YES_OR_NO, command_on("kick", id.text), "Kick ", name, "? (y/n)");
    } else {
        top_ask(top, ASKING_TEXT, command_on("ban", id.text), "Ban ", name,
                " for (1h, 7d, forever): ");
        text_copy(top->question.typed, TYPED_SIZE, "1h");
    }
}

static void ask_for_notice(Top *top) {
    Cell command = {"say"};
    bool to_room = top->screen == SCREEN_MAP;
    if (to_room) {
        Cell room;
        text_format(room.text, CELL_SIZE, "room=%s", top->mapped);
        command = command_on("say", room.text);
    }
    top_ask(top, ASKING_TEXT, command, "Say to ", to_room ? top->mapped : "everyone", ": ");
    top->question.typed_is_one_word = true;
}

static void act(Top *top, int32_t key) {
    if (top->link == LINK_GONE) {
        top_say(top, "There is no server to act on.", true);
    } else if (key == 'k' || key == 'b') {
        act_on_player(top, key);
    } else if (key == 'm') {
        ask_for_notice(top);
    } else {
        act_on_room(top, key);
    }
}

/* The two lists are one long one to the arrow keys. */
static void move_cursor(Top *top, int rows) {
    int wanted = top->cursors[top->pane] + rows;
    bool joined = top->screen == SCREEN_LISTS && (rows == 1 || rows == -1);
    if (joined && top->pane == PANE_ROOMS && wanted >= top_row_count(top, PANE_ROOMS)) {
        top->pane = PANE_PLAYERS;
        wanted = 0;
    } else if (joined && top->pane == PANE_PLAYERS && wanted < 0) {
        top->pane = PANE_ROOMS;
        wanted = top_row_count(top, PANE_ROOMS) - 1;
    }
    place_cursor(top, top->pane, wanted);
}

static void leave_map(Top *top) {
    top->screen = SCREEN_LISTS;
    top->pane = PANE_ROOMS;
    top->cursors[PANE_PLAYERS] = 0;
}

void top_press(Top *top, int32_t key) {
    top_say(top, "", false);
    if (top->question.kind != ASKING_NOTHING) {
        answer(top, key);
    } else if (top->form.open) {
        form_press(top, key);
    } else if (key == 'q') {
        top->quit = true;
    } else if (top->shows_help) {
        top->shows_help = false;
    } else if (key == '?' || (key == 'h' && top->screen != SCREEN_VENUE)) {
        top->shows_help = true;
    } else if (top->screen == SCREEN_VENUE || (venue_of(top) && (key == 'v' || key == 'a'))) {
        venue_press(top, key);
    } else if (top->screen == SCREEN_MAP && (key == TOP_ESCAPE || key == '\n')) {
        leave_map(top);
    } else if (top->screen == SCREEN_LISTS && key == '\t') {
        top->pane = top->pane == PANE_ROOMS ? PANE_PLAYERS : PANE_ROOMS;
    } else if (key == TOP_UP || key == TOP_DOWN) {
        move_cursor(top, key == TOP_UP ? -1 : 1);
    } else if (key == TOP_PAGE_UP || key == TOP_PAGE_DOWN) {
        move_cursor(top, key == TOP_PAGE_UP ? -PAGE_ROWS : PAGE_ROWS);
    } else if (key > 0 && key <= INT8_MAX && strchr("\nkbmspec+-", key)) {
        act(top, key);
    }
}
