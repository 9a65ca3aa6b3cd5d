/* The whole system through a minute of faults, for each of many seeds. SLIPWAKE_SEED=N runs that
 * seed alone, and prints all that happens. */
#include "shared/core/text.h"
#include "tests/chaos/chaos.h"
#include "tests/support/brief_games.h"

#include <stdio.h>
#include <stdlib.h>

enum { RAGE_S = 60, POD_EVERY = 5 };

static ChaosTally run_seed(const Path *content, int64_t seed, bool tells_story) {
    /* Said first, so that it is there however the run ends. */
    printf("SLIPWAKE_SEED=%lld make test TESTS=tests/simulated/test_chaos\n", (long long)seed);
    ChaosDef def = {(uint64_t)seed, content, .in_a_pod = seed % POD_EVERY == 0,
                    .tells_story = tells_story};
    Chaos *chaos = chaos_create(&def);
    chaos_rage(chaos, RAGE_S);
    chaos_settle(chaos);
    ChaosTally tally = chaos_tally(chaos);
    chaos_destroy(chaos);
    return tally;
}

TEST(no_saved_result_is_lost_or_doubled_every_replay_verifies_and_no_room_is_stuck) {
    Path content = brief_content();
    const char *asked = getenv("SLIPWAKE_SEED");
    int64_t only = 0;
    if (asked) {
        assert_that(text_to_int(asked, &only), "SLIPWAKE_SEED must be a number");
        ChaosTally tally = run_seed(&content, only, true);
        tally_report(&tally, COUNT_KINDS, "chaos");
        return;
    }
    ChaosTally total = {0};
    int seeds = test_length(6, 1000);
    for (int seed = 1; seed <= seeds; seed++) {
        ChaosTally tally = run_seed(&content, seed, false);
        for (ChaosCount count = 0; count < COUNT_KINDS; count++) {
            total.counts[count] += tally.counts[count];
        }
        total.fingerprint = tally.fingerprint;
    }
    tally_report(&total, COUNT_KINDS, "chaos");
    tally_expect_some_of_each(&total, COUNT_KINDS);
    assert_that(run_seed(&content, seeds, false).fingerprint == total.fingerprint,
                "the same seed gave another run");
}
