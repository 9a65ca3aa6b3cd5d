#include "tests/fuzz/forgery.h"

#include "tests/support/scorer.h"

Buffer forgery_strip(Bytes file) {
    Replay replay;
    assert_true(replay_parse(file, &replay, &(Error){0}));
    replay.course = replay.tuning = (Bytes){0};
    return scorer_rewrite(&replay);
}

static void fill_content(const Stock *stock, Replay *replay) {
    for (int i = 0; i < STOCK_COURSES && replay->course.size == 0; i++) {
        if (text_equal(stock->names[i], replay->label.course)) {
            replay->course = buffer_bytes(&stock->worlds[i]->course);
        }
    }
    if (replay->tuning.size == 0) {
        replay->tuning = library_tuning(stock->library, replay->mode);
    }
}

static void tell_the_truth(Replay *replay) {
    Error error;
    Playback *playback = playback_open(replay, NULL, &error);
    if (playback) {
        playback_seek(playback, FORGED_TICKS_MAX, &error);
        replay->state_hash = game_hash(playback_game(playback));
        replay->complete = game_over(playback_game(playback));
        replay->results = game_results(playback_game(playback));
    }
    playback_close(playback);
}

Buffer forgery_complete(const Stock *stock, Bytes file, bool mend_ending) {
    Replay replay;
    if (!replay_parse(file, &replay, &(Error){0})) {
        Buffer copy = {0};
        buffer_assign(&copy, file);
        return copy;
    }
    fill_content(stock, &replay);
    if (mend_ending) {
        tell_the_truth(&replay);
    }
    return scorer_rewrite(&replay);
}
