#include "client/app/championship.h"

void championship_enter(Championship *championship, Visit *visit, const Mode *mode,
                        const Series *series, int round) {
    *championship = (Championship){.mode = mode, .series = series, .round = round};
    Join join = {.plan = series_plan(mode, series, round), .seats = 1};
    if (visit_is_solo(visit) && visit->connection) {
        visit_join(visit, &join);
    } else {
        visit_connect(visit, "", &join);
    }
    visit_set_ready(visit, true);
}

/* A player who changes the room's course, laps or bots has left the championship. */
static bool room_plays_round(const Championship *championship, const Visit *visit) {
    RoomPlan round = series_plan(championship->mode, championship->series, championship->round);
    const RoomPlan *plan = &visit->status.room.plan;
    return visit_is_solo(visit) && text_equal(plan->mode, round.mode) &&
           text_equal(plan->course, round.course) && plan->laps == round.laps &&
           plan->bots == round.bots && !plan->practice;
}

bool championship_qualified(const Championship *championship) {
    return championship->place > 0 && championship->place <= championship->series->qualifying_place;
}

bool championship_update(Championship *championship, const Visit *visit, const VisitNews *news,
                         Error *error) {
    if (championship->series && news->game_began && !room_plays_round(championship, visit)) {
        *championship = (Championship){0};
    }
    const Standings *standings = &visit->standings;
    if (!championship->series || !news->game_ended || standings->seat == NO_SEAT ||
        !room_plays_round(championship, visit)) {
        return true;
    }
    const SeatResult *seat = &standings->game.results.seats[standings->seat];
    championship->place = seat->finished ? seat->place : 0;
    championship->completed =
        championship->round == SERIES_ROUNDS - 1 && championship_qualified(championship);
    RoundResult result = {.place = seat->place, .time_ms = seat->time_ms};
    text_copy(result.mode, sizeof result.mode, championship->mode->name);
    text_copy(result.course, sizeof result.course, standings->course);
    return !seat->finished || progress_record(visit->player.profile.folder, &result, error);
}
