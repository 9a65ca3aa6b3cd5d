/* What a rank, an around-me page and a new best cost on a small board and on a very large one. */
#include "server/scores/api.h"
#include "server/scores/store.h"
#include "shared/core/memory.h"
#include "shared/core/random.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { SMALL = 10000, LARGE = 1000000, SAMPLES = 4000, RATIO_MAX = 3, FASTEST_MS = 100000 };
typedef enum { ASK_RANK, ASK_AROUND, ASK_IMPROVE, ASK_COUNT } Ask;

typedef struct {
    Path folder;
    Path file;
    Db *writer;
    Db *reader;
    int players;
    int64_t ladder;
    double us[ASK_COUNT][SAMPLES];
} Board;

static double cpu_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * US_PER_S + (double)now.tv_nsec / 1e3;
}

/* One run a player, long ago, with times bunched in the middle of a minute and in no order. The
 * ladder is then built by the code that always builds it. */
static void fill(Board *board, const Calendar *calendar) {
    Db *db = board->writer;
    db_script(db, "PRAGMA cache_size = -300000; PRAGMA synchronous = OFF");
    db_begin(db);
    db_script(db, "INSERT INTO courses VALUES (1, 'c', 'hover', 'easy-1', 1, 0, NULL);"
                  "INSERT INTO boards VALUES (1, 'b', 1, 'race', 0, 'Race', 'time_ms', '', 3, 0)");
    db_run(db,
           "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) "
           "INSERT INTO players (id, uid, key, name, folded) SELECT i, printf('%064x', i), "
           "printf('%064x', i), 'Racer ' || i, 'racer ' || i FROM n",
           DB_INT(board->players));
    db_script(
        db, "INSERT INTO games (id, uid, course, signer, traced) "
            "SELECT id, printf('%032x', id), 1, key, 1 FROM players;"
            "INSERT INTO runs (id, uid, game, seat, player, signer, at_ms, live, autopilot, "
            "details) SELECT id, printf('%032x', id), id, 0, id, key, 0, 0, 0, '{}' FROM players");
    db_run(db,
           "INSERT INTO entries SELECT id, 1, id, "
           "? + id * 2654435761 % 30011 + id * 40503 % 29989, 0 FROM players",
           DB_INT(demerit_of(MEASURE_TIME_MS, FASTEST_MS)));
    ladder_reconsider(db, calendar, 1, 1);
    board->ladder = ladder_find(db, calendar, 1, SPAN_ALL, false);
    db_scrub(db);
    Error error;
    assert_that(db_commit(db, &error), "%s", error.text);
    assert_int_equal(ladder_size(db, board->ladder), board->players);
    db_script(db, "PRAGMA cache_size = -2000");
}

static Board *board_create(int players, const Calendar *calendar) {
    Board *board = NEW(Board);
    Error error;
    board->folder = test_folder();
    board->file = path_in(&board->folder, STORE_FILE_NAME);
    board->players = players;
    board->writer = store_open(board->file.text, &server_assets, &error);
    assert_that(board->writer, "%s", error.text);
    fill(board, calendar);
    board->reader = db_open(board->file.text, DB_READER, &error);
    assert_that(board->reader, "%s", error.text);
    return board;
}

static void board_destroy(Board *board) {
    db_close(board->reader);
    db_close(board->writer);
    unlink(board->file.text);
    rmdir(board->folder.text);
    free(board);
}

static void ask(Board *board, Ask what, int player, const Terms *terms, const Calendar *calendar) {
    Error error;
    if (what == ASK_RANK) {
        Standing standing;
        assert_true(ladder_standing(board->reader, board->ladder, player, &standing));
    } else if (what == ASK_AROUND) {
        char target[TARGET_SIZE];
        text_format(target, sizeof target, "/api/v1/boards/b?limit=10&around=%064x", player);
        Reply reply = api_get(&(Asker){board->reader, terms, calendar->unix_ms}, target);
        assert_true(item_in(item_in(reply.json, "me"), "name"));
        reply_print(&reply);
        reply_free(&reply);
    } else {
        db_begin(board->writer);
        db_run(board->writer, "UPDATE entries SET demerit = demerit - 777 WHERE run = ?",
               DB_INT(player));
        ladder_reconsider(board->writer, calendar, 1, player);
        assert_true(db_commit(board->writer, &error));
    }
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_us(double *samples) {
    qsort(samples, SAMPLES, sizeof *samples, by_size);
    return samples[SAMPLES / 2];
}

int main(void) {
    static const char *const names[ASK_COUNT] = {"rank", "around me, as JSON", "a new best"};
    ScoresSettings settings = scores_settings_defaults();
    Error error;
    Terms *terms = terms_create(&settings, "", &(Identity){0}, NULL, &error);
    Calendar calendar = calendar_at(&terms->zone, 1800000000000);
    Board *boards[] = {board_create(SMALL, &calendar), board_create(LARGE, &calendar)};
    Random random = random_seeded(1, 0);
    bool within = true;
    printf("median CPU time for a random player   %7d players  %7d players\n", SMALL, LARGE);
    for (Ask what = ASK_RANK; what < ASK_COUNT; what++) {
        for (int b = 0; b < COUNT_OF(boards); b++) {
            for (int i = 0; i < SAMPLES; i++) {
                int player = 1 + random_below(&random, boards[b]->players);
                double start_us = cpu_us();
                ask(boards[b], what, player, terms, &calendar);
                boards[b]->us[what][i] = cpu_us() - start_us;
            }
        }
        double small_us = median_us(boards[0]->us[what]);
        double large_us = median_us(boards[1]->us[what]);
        printf("%-36s %13.1f us %13.1f us   %.2f times\n", names[what], small_us, large_us,
               large_us / small_us);
        within &= what == ASK_IMPROVE || large_us <= RATIO_MAX * small_us;
    }
    board_destroy(boards[0]);
    board_destroy(boards[1]);
    terms_release(terms);
    return within ? EXIT_DONE : EXIT_FAILED;
}
