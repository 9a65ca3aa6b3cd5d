#include "proto/host/calendar.h"
#include "proto/net/address.h"
#include "server/process/bans.h"
#include "tests/support/test.h"

#define KEY "00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff"

static void add_ban(Bans *bans, const char *target, int64_t ends_unix_ms) {
    Ban ban = {.ends_unix_ms = ends_unix_ms, .name = "名前", .reason = "a \"quoted\" reason"};
    assert_true(ban_target_parse(target, &ban.target));
    assert_true(bans_add(bans, &ban, &(Error){0}));
}

static bool keeps_out(const Bans *bans, const char *dotted, int64_t unix_ms) {
    uint32_t host = 0;
    assert_true(host_parse(dotted, &host));
    return bans_find(bans, &(PublicKey){0}, host, unix_ms) != NULL;
}

TEST(a_range_covers_its_own_addresses_until_it_ends) {
    Bans bans = {0};
    add_ban(&bans, "192.0.2.77/25", 1000);
    add_ban(&bans, "198.51.100.1", 0);
    assert_string_equal(ban_target_text(&bans.items[0].target).text, "192.0.2.0/25");
    assert_true(keeps_out(&bans, "192.0.2.127", 999));
    assert_false(keeps_out(&bans, "192.0.2.128", 999));
    assert_false(keeps_out(&bans, "192.0.2.127", 1000));
    assert_true(keeps_out(&bans, "198.51.100.1", INT64_MAX - 1));
    assert_false(keeps_out(&bans, "198.51.100.2", 0));

    add_ban(&bans, "192.0.2.0/25", 2000);
    assert_int_equal(bans.count, 2);
    bans_expire(&bans, 2000);
    assert_int_equal(bans.count, 1);
    bans_free(&bans);
}

TEST(what_is_no_key_or_address_is_no_target) {
    const char *const wrong[] = {"",         "7", "192.0.2", "192.0.2.1/0", "192.0.2.1/33",
                                 "1.2.3.4/", "ab"};
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        assert_that(!ban_target_parse(wrong[i], &(BanTarget){0}), "%s", wrong[i]);
    }
}

TEST(bans_come_back_from_their_file) {
    Path folder = test_folder();
    Path path = path_in(&folder, BANS_FILE_NAME);
    Bans bans;
    Error error;
    assert_true(bans_read(path.text, &bans, &error));
    add_ban(&bans, KEY, 4102444800123);
    add_ban(&bans, "192.0.2.0/24", 0);
    assert_true(bans_write(path.text, &bans, &error));
    bans_free(&bans);

    PublicKey key;
    char why[NOTICE_SIZE];
    assert_true(key_parse(KEY, &key));
    assert_true(bans_read(path.text, &bans, &error));
    const Ban *ban = bans_find(&bans, &key, LOOPBACK_HOST, 0);
    assert_non_null(ban);
    assert_string_equal(ban->name, "名前");
    ban_explain(ban, 4102444800123 - 90000, why);
    assert_string_equal(why, "you are banned from this server for 1m30s: a \"quoted\" reason");
    assert_true(keeps_out(&bans, "192.0.2.9", 0));
    bans_free(&bans);
}

TEST(a_damaged_file_is_an_error_and_never_an_empty_list) {
    const char *const cases[][2] = {
        {"", "is empty"},
        {"{\"bans\": [\n{\"target\": \"nobody\"}]}", ":2: a ban cannot have this \"target\""},
        {"{\"bans\": [{\"target\": \"192.0.2.1\", \"ends\": 5}]}", "this \"ends\""},
        {"{\"bans\": [{}]}", "with a \"target\""},
        {"{\"ban\": []}", "\"bans\" must be a list"},
        {"{\"bans\": [],\n\"bans\": []}", ":2: bans is given twice"},
        {"{\"bans\": [],\n\"more\": []}", ":2: unknown key \"more\""},
        {"{\"bans\": [{\"target\": \"192.0.2.1\"},\n{\"target\": \"192.0.2.1/32\"}]}",
         ":2: 192.0.2.1 is banned twice, first on line 1"},
        {"{\"version\": 2, \"bans\": []}", "version"},
    };
    Path folder = test_folder();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Bans bans;
        Error error;
        assert_false(bans_read(test_write(&folder, "bans.json", cases[i][0]).text, &bans, &error));
        assert_contains(error.text, cases[i][1]);
    }
}

TEST(a_span_is_a_number_and_a_unit) {
    const char *const wrong[] = {"", "5", "h", "0s", "-1h", "1.5h", "2hours", "99999999999999999w"};
    int64_t seconds = 0;
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        assert_that(!calendar_parse_span(wrong[i], &seconds), "%s", wrong[i]);
    }
    assert_true(calendar_parse_span("2w", &seconds));
    assert_string_equal(calendar_span(seconds + 3600).text, "14d01h");
    assert_string_equal(calendar_moment(86400005).text, "1970-01-02T00:00:00.005Z");
}
