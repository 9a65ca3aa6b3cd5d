#include "client/app/board.h"

Request *board_request(Requests *requests, const char *id, const BoardQuery *query,
                       const PublicKey *me) {
    static const char *const windows[PERIOD_COUNT] = {"all", "week", "day"};
    HexText player = key_text(me);
    /* Around a player there are limit / 2 entries on each side. */
    return request_start(requests, query->asked, "/api/v1/boards/%s?window=%s&limit=%d%s%s%s", id,
                         windows[query->period], BOARD_ROWS, query->live_only ? "&live=1" : "",
                         query->around_me ? "&around=" : "", query->around_me ? player.text : "");
}

void board_read_label(const cJSON *json, BoardLabel *label) {
    char unit[NAME_SIZE];
    answer_id(json, "id", label->id);
    answer_text(json, "mode", label->mode, sizeof label->mode);
    answer_text(json, "mode_title", label->mode_title, sizeof label->mode_title);
    answer_text(json, "course", label->course, sizeof label->course);
    answer_text(json, "title", label->title, sizeof label->title);
    answer_text(json, "rules", label->rules, sizeof label->rules);
    answer_text(json, "unit", unit, sizeof unit);
    label->unit = unit_named(unit);
}

static BoardEntry read_entry(const cJSON *json, MeasureUnit unit, const PublicKey *me) {
    BoardEntry entry = {
        .rank = answer_int(json, "rank"),
        .value = answer_int(json, unit_name(unit)),
        .live = answer_flag(json, "live"),
        .autopilot = answer_flag(json, "autopilot"),
    };
    char name[NAME_SIZE];
    char venue[NAME_SIZE];
    char player[ID_SIZE];
    answer_text(json, "name", name, sizeof name);
    answer_text(json, "venue", venue, sizeof venue);
    answer_id(json, "player", player);
    answer_id(json, "run", entry.run);
    text_format(entry.name, sizeof entry.name, "%s%s%s", name, venue[0] ? " @ " : "", venue);
    entry.mine = text_equal(player, key_text(me).text);
    entry.has_replay = answer_flag(json, "replay") && entry.run[0];
    return entry;
}

void board_read(const cJSON *json, const PublicKey *me, Board *board) {
    *board = (Board){
        .total = answer_int(json, "total"),
        .resets_in_s = answer_int(json, "resets_in_s"),
    };
    board_read_label(answer_member(json, "board"), &board->label);
    bool shows_me = false;
    const cJSON *entries = answer_member(json, "entries");
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, entries) {
        if (board->count < COUNT_OF(board->entries)) {
            board->entries[board->count] = read_entry(item, board->label.unit, me);
            shows_me |= board->entries[board->count++].mine;
        }
    }
    const cJSON *mine = answer_member(json, "me");
    if (!shows_me && cJSON_IsObject(mine) && board->count < COUNT_OF(board->entries)) {
        board->entries[board->count++] = read_entry(mine, board->label.unit, me);
    }
}
