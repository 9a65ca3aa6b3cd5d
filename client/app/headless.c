#include "client/app/headless.h"

#include "client/app/interrupt.h"
#include "client/app/reel.h"
#include "client/app/report.h"
#include "proto/host/clock.h"

enum { POLL_US = 50 * US_PER_MS };

typedef struct {
    Visit visit;
    Request *board;
    bool board_is_due;
    bool applies; /* to be a station */
} Headless;

static void print_results(Headless *run, const VisitNews *news) {
    const Standings *standings = &run->visit.standings;
    const PublicKey *me = &run->visit.player.profile.identity.key;
    if (news->game_ended) {
        report_standings(standings);
        run->board_is_due = true;
    }
    if (run->board_is_due && receipt_is_saved(&standings->receipt) && standings->receipt.board[0]) {
        run->board_is_due = false;
        request_drop(&run->board);
        run->board = board_request(run->visit.requests, standings->receipt.board,
                                   &(BoardQuery){ASK_SERVER}, me);
    }
    if (request_is_done(run->board)) {
        Error error;
        const cJSON *json = request_json(run->board, &error);
        if (json) {
            Board board;
            board_read(json, me, &board);
            report_board(&board);
        } else {
            fprintf(stderr, "The board cannot be shown: %s\n", error.text);
        }
        request_drop(&run->board);
    }
}

static void tell_enrolment_code(Headless *run) {
    const StationState *station = &run->visit.status.station;
    bool applies = station->arena[0] && !station->enrolled;
    if (applies && !run->applies) {
        fprintf(stderr, "Waiting to be enrolled, with the code %s.\n", station->code);
    }
    run->applies = applies;
}

static bool play(Headless *run, Error *error) {
    Visit *visit = &run->visit;
    const Options *options = visit->options;
    Join join = options_join(options);
    visit_connect(visit, options->connect ? options->connect : "", &join);
    visit_set_device(visit, "none");
    bool over = false;
    while (!over && !interrupt_wait(POLL_US)) {
        int64_t now_us = clock_now().us;
        VisitNews news = visit_update(visit, now_us);
        if (news.refused && visit->status.refusal.reason == REFUSED_ROOM) {
            return error_set(error, "%s", visit->status.refusal.text);
        }
        tell_enrolment_code(run);
        if (!options->json) {
            print_results(run, &news);
        }
        over = news.failed || (options->once && visit->games > 0 && !run->board &&
                               visit_is_settled(visit, now_us));
    }
    return visit_went_well(visit, error);
}

bool headless_play(const Options *options, Error *error) {
    Headless run = {0};
    bool done = visit_open(&run.visit, options, false, error) && play(&run, error);
    if (options->json) {
        report_visit(&run.visit, done ? NULL : error);
    }
    request_drop(&run.board);
    visit_close(&run.visit);
    return done;
}

bool headless_replay(const Options *options, Error *error) {
    Reel *reel = reel_read(options->subject, error);
    if (!reel) {
        return false;
    }
    bool valid =
        replay_verify(reel_replay(reel), error) || error_prefix(error, "%s", options->subject);
    Standings standings = reel_standings(reel);
    if (valid && options->json) {
        cJSON *object = cJSON_CreateObject();
        cJSON_AddStringToObject(object, "mode", standings.mode->name);
        cJSON_AddStringToObject(object, "course", standings.course);
        cJSON_AddItemToObject(object, "results", report_results_json(&standings));
        report_json(object);
    } else if (valid) {
        report_standings(&standings);
    }
    reel_close(reel);
    return valid;
}
