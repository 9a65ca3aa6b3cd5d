/* A query as a server answers it, and the same datagram as an answer that a client finds. */
#include "server/process/queries.h"
#include "shared/core/random.h"
#include "tests/fuzz/fuzz.h"

static const Address asker = {LOOPBACK_HOST, DEFAULT_GAME_PORT};
static const A2sInfo sample = {"Caf\xC3\xA9", "oval",  A2S_FOLDER, "Slipwake",  3, 8, 1,
                               true,          "1.0.0", 7460,       "protocol:1"};

static Buffer answer(Bytes datagram, bool *answered) {
    Queries queries;
    Buffer reply = {0};
    queries_init(&queries, (Entropy){entropy_system().fill, &(Random){1}});
    queries_begin_tick(&queries, US_PER_S);
    a2s_write_info(&queries.replies[A2S_INFO], &sample);
    a2s_begin_players(&queries.replies[A2S_PLAYERS]);
    a2s_begin_rules(&queries.replies[A2S_RULES]);
    queries_answer(&queries, asker, datagram, &reply);
    *answered = queries.answered > 0;
    queries_free(&queries);
    return reply;
}

static bool run(void *shared, const Feed *feed) {
    (void)shared;
    Bytes datagram = feed_part(feed, 0);
    bool answered = false;
    Buffer reply = answer(datagram, &answered);
    assert_that(answered || reply.size <= datagram.size, "a forged sender would be amplified");
    buffer_free(&reply);

    A2sInfo info;
    bool found = a2s_read_info(datagram, &info);
    assert_true(!found || (text_is_printable(info.name) && text_is_printable(info.map) &&
                           text_is_printable(info.version) && text_is_printable(info.keywords)));
    return a2s_read_challenge(datagram, &(uint32_t){0}) || answered || found;
}

static void seed_with(Seeds *seeds, Buffer *datagram) {
    seed_part(seeds, buffer_bytes(datagram));
    seed_end(seeds);
    buffer_free(datagram);
}

static void seed(void *shared, Seeds *seeds) {
    (void)shared;
    Buffer datagram = {0};
    for (A2sQuery query = A2S_INFO; query <= A2S_RULES; query++) {
        A2sRequest request = {query, A2S_NO_CHALLENGE};
        a2s_write_request(&datagram, request);
        Buffer challenge = answer(buffer_bytes(&datagram), &(bool){false});
        assert_true(a2s_read_challenge(buffer_bytes(&challenge), &request.challenge));
        seed_with(seeds, &challenge);
        buffer_free(&datagram);
        a2s_write_request(&datagram, request);
        seed_with(seeds, &datagram);
    }
    a2s_write_info(&datagram, &sample);
    seed_with(seeds, &datagram);
}

FUZZ_TARGET(a2s, NULL, seed, run, .short_runs = 10000);
