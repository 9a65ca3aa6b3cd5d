/* board.h: a leaderboard, as the API gives it. Its texts are safe to print. */
#pragma once

#include "client/app/requests.h"

enum { BOARD_ROWS = 10 };

typedef enum { PERIOD_ALL, PERIOD_WEEK, PERIOD_DAY, PERIOD_COUNT } Period;

typedef struct {
    char id[ID_SIZE];
    char mode[MODE_NAME_SIZE];
    char mode_title[NAME_SIZE];
    char course[NAME_SIZE];
    char title[NAME_SIZE];
    char rules[RULES_TEXT_SIZE];
    MeasureUnit unit;
} BoardLabel;

typedef struct {
    int32_t rank;
    int32_t value;
    char name[2 * NAME_SIZE]; /* with a guest's venue */
    char run[ID_SIZE];
    bool mine;
    bool live;
    bool autopilot;
    bool has_replay;
} BoardEntry;

typedef struct {
    BoardLabel label;
    int32_t total;
    int32_t resets_in_s; /* 0 if it never does */
    BoardEntry entries[BOARD_ROWS + 1];
    int count;
} Board;

typedef struct {
    Asked asked;
    Period period;
    bool around_me;
    bool live_only;
} BoardQuery;

Request *board_request(Requests *requests, const char *id, const BoardQuery *query,
                       const PublicKey *me);
void board_read_label(const cJSON *json, BoardLabel *label);
/* If the player's own entry is further down, it follows the others. */
void board_read(const cJSON *json, const PublicKey *me, Board *board);
