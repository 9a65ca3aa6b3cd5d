#include "client/link/profile.h"
#include "proto/host/files.h"
#include "proto/host/flags.h"
#include "proto/host/jobs.h"
#include "tests/support/program.h"

typedef struct {
    int worked;
    int done;
} Tally;

static void work(void *job) {
    ((Tally *)job)->worked++;
}

static void done(void *job) {
    ((Tally *)job)->done++;
}

TEST(a_job_queue_is_bounded_and_loses_nothing) {
    for (JobsKind kind = JOBS_THREADED; kind <= JOBS_INLINE; kind++) {
        Tally tally = {0};
        Jobs *jobs = jobs_create(kind, 3);
        for (int i = 0; i < 4; i++) {
            assert_int_equal(jobs_submit(jobs, work, done, &tally), i < 3);
        }
        assert_int_equal(tally.done, 0);
        jobs_finish(jobs);
        assert_true(jobs_submit(jobs, work, done, &tally));
        jobs_destroy(jobs);
        assert_true(tally.worked == 4 && tally.done == 4);
    }
}

typedef struct {
    int32_t laps;
    bool json;
} Options;

static const Flag flags[] = {
    {"laps", "N", FLAG_INT, offsetof(Options, laps), 1, 20, ""},
    {"json", NULL, FLAG_SWITCH, offsetof(Options, json), 0, 0, ""},
};

static bool parse(const char *const *arguments, Options *options, Words *rest, Error *error) {
    int count = 0;
    while (arguments[count]) {
        count++;
    }
    return flags_parse(flags, COUNT_OF(flags), count, (char *const *)arguments, options, rest,
                       error);
}

TEST(flags_are_read_or_refused_with_the_cause) {
    Options options = {0};
    Words rest = {0};
    Error error;
    assert_true(parse(ARGS("a", "--laps=3", "--json", "--", "--b"), &options, &rest, &error));
    assert_true(options.laps == 3 && options.json && rest.count == 2);
    const char *cases[][3] = {
        {"--lap", "1", "did you mean --laps?"},
        {"--laps", "2.5", "whole number from 1 to 20, got \"2.5\""},
        {"--json", "--laps", "--laps needs a value"},
        {"--json=no", "x", "takes no value"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_false(parse(ARGS(cases[i][0], cases[i][1]), &options, &rest, &error));
        assert_contains(error.text, cases[i][2]);
    }
}

TEST(a_file_that_cannot_be_written_says_why) {
    Path folder = test_folder();
    Error error;
    Path file = test_write(&folder, "file", "x");
    assert_false(files_make_folder(path_in(&file, "below").text, &error));
    assert_contains(error.text, "file: cannot make the folder: Not a directory");
    assert_false(files_write(folder.text, bytes_of_text(""), FILE_ORDINARY, &error));
    assert_contains(error.text, "not an ordinary file");
}

TEST(a_profile_pins_and_forgets_one_server_without_touching_the_others) {
    Path folder = test_folder();
    Profile profile;
    Error error;
    PublicKey key;
    bool known = false;
    assert_true(profile_open(&profile, folder.text, &error));
    assert_true(profile_pin_key(&profile, "a:1", &(PublicKey){{1}}, &error));
    assert_true(profile_pin_key(&profile, "b:1", &(PublicKey){{2}}, &error));
    assert_true(profile_pin_key(&profile, "a:1", NULL, &error));
    assert_true(profile_pinned_key(&profile, "a:1", &known, &key, &error) && !known);
    assert_true(profile_pinned_key(&profile, "b:1", &known, &key, &error) && known);
    assert_int_equal(key.bytes[0], 2);
    test_write(&folder, PROFILE_SERVERS_FILE, "# note\n\nb:1 nonsense\n");
    assert_false(profile_pinned_key(&profile, "b:1", &known, &key, &error));
    assert_contains(error.text, "known_servers:3: is not a server and its key");
}

TEST(the_content_cache_is_bounded) {
    Path folder = test_folder();
    Profile profile;
    Buffer bytes = {0};
    assert_true(profile_open(&profile, folder.text, &(Error){0}));
    ContentCache cache = profile_cache(&profile);
    int kept = 0;
    for (int i = 0; i < CACHED_FILES_MAX + 5; i++) {
        cache.write(cache.context, &(Digest){{i % 256, i / 256}}, bytes_of_text("x"));
    }
    for (int i = 0; i < CACHED_FILES_MAX + 5; i++) {
        kept += cache.read(cache.context, &(Digest){{i % 256, i / 256}}, &bytes);
    }
    assert_int_equal(kept, CACHED_FILES_MAX);
    buffer_free(&bytes);
}
