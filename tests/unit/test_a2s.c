#include "server/process/queries.h"
#include "tests/support/test.h"

#define BYTES(literal) ((Bytes){(const uint8_t *)(literal), sizeof(literal) - 1})
#define HEAD "\xFF\xFF\xFF\xFF"

static const A2sInfo pit = {"Pit", "easy-1", "slipwake", "Slipwake", 3,  256,
                            0,     true,     "1.2",      7460,       "k"};

TEST(the_bytes_are_those_of_the_protocol) {
    Buffer out = {0};
    a2s_write_request(&out, (A2sRequest){A2S_INFO, A2S_NO_CHALLENGE});
    assert_true(bytes_equal(buffer_bytes(&out), BYTES(HEAD "TSource Engine Query\0")));

    buffer_truncate(&out, 0);
    a2s_write_info(&out, &pit);
    assert_true(bytes_equal(buffer_bytes(&out), BYTES(HEAD "I\x11Pit\0easy-1\0slipwake\0Slipwake\0"
                                                           "\0\0\x03\xFF\0dl\x01\0"
                                                           "1.2\0\xA0\x24\x1Dk\0")));
    buffer_truncate(&out, 0);
    a2s_begin_players(&out);
    a2s_add_player(&out, "Io", -2, 1.0f);
    assert_true(
        bytes_equal(buffer_bytes(&out), BYTES(HEAD "D\x01\0Io\0\xFE\xFF\xFF\xFF\0\0\x80\x3F")));
    buffer_free(&out);
}

TEST(a_reply_cut_anywhere_but_before_its_extras_is_refused) {
    Buffer out = {0};
    A2sInfo info;
    int accepted = 0;
    a2s_write_info(&out, &pit);
    for (size_t size = 0; size < out.size; size++) {
        accepted += a2s_read_info((Bytes){out.data, size}, &info);
    }
    assert_int_equal(accepted, 1);
    out.data[6] = 0x1B;
    assert_true(a2s_read_info(buffer_bytes(&out), &info));
    assert_string_equal(info.name, "?it");
    assert_int_equal(info.port, 7460);
    buffer_free(&out);
}

TEST(a_long_list_stops_at_one_datagram) {
    Buffer out = {0};
    int added = 0;
    a2s_begin_players(&out);
    while (a2s_add_player(&out, "a player with a long name", 0, 0.0f)) {
        added++;
    }
    assert_int_equal(out.data[5], added);
    assert_between(out.size, DATAGRAM_BYTES_MAX - 35, DATAGRAM_BYTES_MAX);
    buffer_free(&out);
}

/* The challenge that comes back, or 0 for a whole reply, or A2S_NO_CHALLENGE for silence. */
static uint32_t ask(Queries *queries, uint32_t host, uint32_t challenge) {
    Buffer request = {0};
    Buffer reply = {0};
    a2s_write_request(&request, (A2sRequest){A2S_PLAYERS, challenge});
    queries_answer(queries, (Address){host, 1}, buffer_bytes(&request), &reply);
    if (a2s_read_challenge(buffer_bytes(&reply), &challenge)) {
        assert_true(reply.size <= request.size);
    } else {
        challenge = reply.size > 0 ? 0 : A2S_NO_CHALLENGE;
    }
    buffer_free(&request);
    buffer_free(&reply);
    return challenge;
}

static void fill_with_sevens(void *context, uint8_t *bytes, size_t size) {
    (void)context;
    memset(bytes, 7, size);
}

TEST(a_challenge_holds_for_one_address_and_a_short_time) {
    Queries queries;
    queries_init(&queries, (Entropy){fill_with_sevens, NULL});
    queries_begin_tick(&queries, 0);
    assert_int_equal(ask(&queries, 1, A2S_NO_CHALLENGE), A2S_NO_CHALLENGE);

    a2s_begin_players(&queries.replies[A2S_PLAYERS]);
    uint32_t challenge = ask(&queries, 1, A2S_NO_CHALLENGE);
    assert_int_not_equal(challenge, 0);
    assert_int_not_equal(ask(&queries, 2, challenge), 0);
    for (int i = 0; i < QUERY_REPLIES_PER_TICK_MAX; i++) {
        assert_int_equal(ask(&queries, 1, challenge), 0);
    }
    assert_int_equal(ask(&queries, 1, challenge), A2S_NO_CHALLENGE);

    queries_begin_tick(&queries, (int64_t)59 * US_PER_S);
    assert_int_equal(ask(&queries, 1, challenge), 0);
    queries_begin_tick(&queries, (int64_t)60 * US_PER_S);
    assert_int_not_equal(ask(&queries, 1, challenge), 0);
    queries_free(&queries);
}
