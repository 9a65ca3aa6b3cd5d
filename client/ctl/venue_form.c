/* The form that starts a session. A nickname is typed beside the station that its guest wears. */
#include "client/ctl/venue_state.h"
#include "proto/console/line.h"
#include "shared/core/maths.h"

#include <string.h>

void form_open(PartyForm *form) {
    form->open = true;
    form->line = 0;
    form->staff_test = false;
    memset(form->nicknames, 0, sizeof form->nicknames);
}

/* False if the station has no nickname beside it. */
static bool append_guest(Buffer *line, const cJSON *station, const char *typed) {
    const char *nickname = typed + strspn(typed, " ");
    int length = (int)strlen(nickname);
    while (length > 0 && nickname[length - 1] == ' ') {
        length--;
    }
    if (length > 0) {
        Cell word;
        text_format(word.text, CELL_SIZE, "%s:%.*s", text_at(station, "name"), length, nickname);
        line_append(line, word.text);
    }
    return length > 0;
}

static void submit(Top *top, const cJSON *arena) {
    const PartyForm *form = &top->form;
    Buffer line = {0};
    buffer_printf(&line, "%s briefing=%s test=%s",
                  command_on("session", text_at(arena, "name")).text,
                  form->skips_briefing ? "no" : "yes", form->staff_test ? "yes" : "no");
    if (form->limit[0]) {
        Cell word;
        text_format(word.text, CELL_SIZE, "limit=%s", span_of_minutes(form->limit).text);
        line_append(&line, word.text);
    }
    int guests = 0;
    for (int i = 0; i < arena_station_count(arena); i++) {
        guests += append_guest(&line, arena_station(arena, i), form->nicknames[i]);
    }
    if (top->link == LINK_GONE) {
        top_say(top, "There is no server to act on.", true);
    } else if (guests == 0) {
        top_say(top, "Type a nickname beside each station that is to play.", true);
    } else {
        buffer_printf(&top->commands, "%s\n", buffer_text(&line));
    }
    buffer_free(&line);
}

static bool switched(bool yes, int32_t key) {
    if (key == ' ') {
        return !yes;
    }
    return key == 'y' || key == 'Y' || (yes && key != 'n' && key != 'N');
}

void form_press(Top *top, int32_t key) {
    PartyForm *form = &top->form;
    const cJSON *arena = venue_selected_arena(top);
    int stations = arena_station_count(arena);
    int field = form->line - stations;
    if (key == TOP_ESCAPE) {
        form->open = false;
    } else if (key == '\n' && field == FIELD_START) {
        submit(top, arena);
    } else if (key == '\n' || key == '\t' || key == TOP_DOWN || key == TOP_UP) {
        form->line = clamp_int(form->line + (key == TOP_UP ? -1 : 1), 0, stations + FIELD_START);
    } else if (field < 0) {
        type_into(form->nicknames[form->line], key);
    } else if (field == FIELD_LIMIT) {
        type_into(form->limit, key);
    } else if (field == FIELD_BRIEFING) {
        form->skips_briefing = !switched(!form->skips_briefing, key);
    } else if (field == FIELD_TEST) {
        form->staff_test = switched(form->staff_test, key);
    }
}
