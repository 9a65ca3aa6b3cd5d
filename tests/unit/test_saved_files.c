/* Every file that people write, saved in every way, means the same. */
#include "client/link/profile.h"
#include "server/process/bans.h"
#include "server/process/config.h"
#include "server/venue/plan.h"
#include "shared/content/json.h"
#include "shared/content/png.h"
#include "shared/core/memory.h"
#include "shared/modes/hover/hover.h"
#include "tests/support/circuits.h"
#include "tests/support/resave.h"

#include <arpa/inet.h>
#include <unistd.h>

#define KEY "1111111111111111111111111111111111111111111111111111111111111111"
#define OTHER_KEY "2222222222222222222222222222222222222222222222222222222222222222"

/* Reads a file, and gives all that it was taken to mean. */
typedef bool Reader(const char *path, Buffer *meaning, Error *error);

static bool read_config(const char *path, Buffer *meaning, Error *error) {
    return config_digest_file(path, (Digest *)buffer_extend(meaning, sizeof(Digest)), error);
}

static bool read_venue(const char *path, Buffer *meaning, Error *error) {
    return venue_plan_read(path, (VenuePlan *)buffer_extend(meaning, sizeof(VenuePlan)), error);
}

static bool read_key(const char *path, Buffer *meaning, Error *error) {
    return identity_read(path, (Identity *)buffer_extend(meaning, sizeof(Identity)), error);
}

static bool read_tuning(const char *path, Buffer *meaning, Error *error) {
    Library *library = library_open_tuning(path, error);
    if (!library) {
        return false;
    }
    buffer_assign(meaning, library_tuning(library, &hover_mode));
    library_release(library);
    return true;
}

static bool read_course(const char *path, Buffer *meaning, Error *error) {
    const Mode *mode = course_file_mode(path);
    assert_that(mode, "%s is not taken for a course", path);
    Buffer text = {0};
    bool read = source_read_text(path, &text, error) &&
                author_of(mode)->pack(buffer_text(&text), path, meaning, error);
    buffer_free(&text);
    return read;
}

static bool read_bans(const char *path, Buffer *meaning, Error *error) {
    Bans bans;
    bool read = bans_read(path, &bans, error);
    for (const Ban *ban = bans.items; ban && ban < bans.items + bans.count; ban++) {
        buffer_printf(meaning, "%s %s\n", ban_target_text(&ban->target).text, ban->reason);
    }
    bans_free(&bans);
    return read;
}

static bool read_known_servers(const char *path, Buffer *meaning, Error *error) {
    Profile profile;
    text_format(profile.folder, PATH_SIZE, "%.*s", (int)(source_base_name(path) - path), path);
    PublicKey *key = (PublicKey *)buffer_extend(meaning, sizeof *key);
    bool known = false;
    return profile_pinned_key(&profile, "pit:7460", &known, key, error) &&
           (known || error_set(error, "the server is not known"));
}

static void expect_one_meaning(Reader *read, const char *name, const char *text) {
    Buffer first = {0};
    for (int way = 0; way < RESAVE_WAYS; way++) {
        Path folder = way == 0 ? test_folder() : resave_folder();
        Buffer meaning = {0};
        Error error;
        assert_that(read(resave(&folder, name, text, way).text, &meaning, &error), "way %d: %s",
                    way, error.text);
        if (way == 0) {
            buffer_assign(&first, buffer_bytes(&meaning));
        }
        assert_that(meaning.size > 0 && bytes_equal(buffer_bytes(&first), buffer_bytes(&meaning)),
                    "%s was misread when saved in way %d", name, way);
        buffer_free(&meaning);
    }
    buffer_free(&first);
}

static void expect_one_meaning_of(Reader *read, const char *path) {
    Buffer text = {0};
    Error error;
    assert_that(source_read_text(path, &text, &error), "%s", error.text);
    expect_one_meaning(read, source_base_name(path), buffer_text(&text));
    buffer_free(&text);
}

TEST(an_operators_files) {
    expect_one_meaning(read_config, "server.json",
                       "// ours\n{\n\"name\":\u00a0\"Café 🏁\",\n\"content\": \"mods\",\n}\n");
    expect_one_meaning_of(read_venue, "deploy/venue.json");
    expect_one_meaning(read_bans, "bans.json",
                       "{\"bans\": [\n{\"target\": \"192.0.2.0/24\", \"reason\": \"ça\"},\n]}");
    expect_one_meaning(read_key, "server.key", "slipwake-secret-key 1 " KEY "\n");
    expect_one_meaning(read_known_servers, PROFILE_SERVERS_FILE,
                       "# slipwake-known-servers 1\npit:7460 " KEY "\n");
}

TEST(a_designers_files) {
    expect_one_meaning(read_tuning, "tuning.json",
                       "{\"hover\": {\n/* ice\n*/ \"handling\": {\"wall_friction\": 0,},\n}}\n");
    expect_one_meaning_of(read_course, "shared/assets/scripts/blackwater.json");
    expect_one_meaning_of(read_course, "shared/assets/slides/lagoon.json");
    Path folder = test_folder();
    expect_one_meaning_of(read_course, circuit_write_small(&folder, "oval").text);
}

static void expect_refused(Reader *read, const char *name, const char *text, const char *cause) {
    Path folder = test_folder();
    Buffer meaning = {0};
    Error error;
    assert_false(read(test_write(&folder, name, text).text, &meaning, &error));
    assert_contains(error.text, cause);
    buffer_free(&meaning);
}

TEST(a_fault_keeps_its_line_in_any_encoding) {
    for (int way = 0; way < RESAVE_WAYS / 2; way++) {
        Path folder = resave_folder();
        Path path = resave(&folder, "c.json", "{\n// 🏁\n\"port\": -1}", way);
        Error error;
        assert_false(config_digest_file(path.text, &(Digest){0}, &error));
        assert_contains(error.text, "日本/c.json:3: port must be");
    }
}

TEST(two_keys_are_not_taken_for_one) {
    expect_refused(read_key, "k", "slipwake-secret-key 1 " KEY "\nslipwake-secret-key 1 " OTHER_KEY,
                   "k: holds more than one key");
    expect_refused(read_known_servers, PROFILE_SERVERS_FILE,
                   "pit:7460 " KEY "\npit:7460 " OTHER_KEY, ":2: gives pit:7460 a second key");
}

TEST(a_word_in_a_comment_or_a_value_makes_no_course) {
    Path folder = test_folder();
    assert_null(course_file_mode(
        test_write(&folder, "a.json", "// \"segments\"\n{\"name\": \"legs\"}").text));
    assert_non_null(course_file_mode(test_write(&folder, "cut.json", "{\"legs\": [").text));
}

/* --- Limits --- */

static void expect_repeat_refused(Reader *read, const char *head, const char *part, int times,
                                  const char *tail, const char *cause) {
    Buffer text = {0};
    buffer_printf(&text, "%s", head);
    for (int i = 0; i < times; i++) {
        buffer_append(&text, part, strlen(part));
    }
    buffer_printf(&text, "%s", tail);
    expect_refused(read, read == read_course ? "big.csv" : "big", buffer_text(&text), cause);
    buffer_free(&text);
}

TEST(what_is_past_a_limit_is_refused_with_the_limit) {
    expect_repeat_refused(read_config, "", "[", JSON_DEPTH_MAX, "", "ends too early");
    expect_repeat_refused(read_config, "", "[", JSON_DEPTH_MAX + 1, "", "more than 64 deep");
    expect_repeat_refused(read_config, "", "]{\"a\":[[", JSON_DEPTH_MAX, "", "more than 64 deep");
    expect_repeat_refused(read_config, "[", "0,", JSON_VALUES_MAX, "0]", "more than 250000 values");
    expect_repeat_refused(read_bans, "{\"bans\": [", "{},", BANS_MAX + 1, "]}", "at most 4096");
    expect_repeat_refused(read_course, "", "#\n", 2000, "0,0,5,5\n", "the first 1000 lines");
    expect_repeat_refused(read_key, "", " ", 64 * KIB + 1, "", "the limit is 65536");

    Path folder = test_folder();
    Path huge = test_write(&folder, "huge.json", "{}");
    Error error;
    assert_int_equal(truncate(huge.text, SOURCE_BYTES_MAX + 1), 0);
    assert_null(json_read(huge.text, &error));
    assert_contains(error.text, "is 16777217 bytes long; the limit is 16777216");
}

/* --- Names in a content folder --- */

static void expect_course(const Path *content, const char *name, const char *fault) {
    Error error;
    Buffer packed = {0};
    Library *library = library_open(content->text, &error);
    bool read = library && library_course(library, &hover_mode, name, &packed, &error);
    assert_that(read == !fault, "%s: %s", name, read ? "no error" : error.text);
    if (fault) {
        assert_contains(error.text, fault);
    }
    library_release(library);
    buffer_free(&packed);
}

TEST(an_accent_is_found_however_it_is_stored) {
    Path content = resave_folder();
    circuit_write_small(&content, "Nu\u0308rburg");
    expect_course(&content, "N\u00fcrburg", NULL);
    expect_course(&content, "Nu\u0308rburg", NULL);
    circuit_write_small(&content, "N\u00fcrburg");
    expect_course(&content, "N\u00fcrburg", "has the same name; keep one");
}

TEST(a_course_that_no_room_could_ask_for_is_refused) {
    Path content = test_folder();
    Path path = circuit_write_small(&content, "oval@trial");
    Error error;
    Library *library = library_open(content.text, &error);
    assert_non_null(library);
    assert_null(library_load_installed(library, mode_find("hover", &error), path.text, &error));
    assert_contains(error.text, "oval@trial.csv: rename it; \"@trial\"");
    library_release(library);
}

TEST(a_near_miss_of_a_name_is_not_passed_over) {
    static const char *const cases[][2] = {
        {"Tuning.json", "Tuning.json: would not be read; rename it to \"tuning.json\""},
        {"tuning.json.txt", "rename it to \"tuning.json\""},
        {"Scripts/blackwater.json", "rename it to \"scripts\""},
        {"sprites /tree.png", "rename it to \"sprites\""},
        {"scripts/blackwater.json.txt", "rename it to \"blackwater.json\""},
        {"circuits/Monza.CSV.TXT", "rename it to \"Monza.CSV\""},
        {"circuits/notes.txt", NULL},
        {"tuning.json.bak", NULL},
        {"circuits.txt", NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Path content = test_folder();
        test_write(&content, cases[i][0], "{}");
        expect_course(&content, "easy-1", cases[i][1]);
    }
}

/* --- A picture that holds more than its header says --- */

static void append_word(Buffer *file, uint32_t word) {
    buffer_append(file, &(uint32_t){htonl(word)}, sizeof word);
}

static void append_chunk(Buffer *file, const char *type, Bytes data) {
    append_word(file, (uint32_t)data.size);
    size_t start = file->size;
    buffer_printf(file, "%s", type);
    buffer_append(file, data.data, data.size);
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 8 * start; bit < 8 * file->size; bit++) {
        crc = crc >> 1 ^ ((crc ^ file->data[bit / 8] >> bit % 8) & 1 ? 0xEDB88320 : 0);
    }
    append_word(file, ~crc);
}

/* One grey pixel, and then zeros. The codes are those of deflate's fixed table, reversed. */
static bool decodes_with_surplus(size_t surplus_bytes) {
    enum { LONGEST_COPY = 258 };
    Buffer stream = {0};
    Wire wire = wire_appender(&stream);
    wire_bits(&wire, &(uint32_t){0x0178}, 16);
    wire_bits(&wire, &(uint32_t){0x03}, 3);
    wire_bits(&wire, &(uint32_t){0x0C}, 8);
    for (size_t done = 0; done < surplus_bytes; done += LONGEST_COPY) {
        wire_bits(&wire, &(uint32_t){0xA3}, 13);
    }
    wire_u64(&wire, &(uint64_t){0});
    Buffer file = {0};
    buffer_printf(&file, "\x89PNG\r\n\x1A\n");
    append_chunk(&file, "IHDR", (Bytes){(uint8_t[]){0, 0, 0, 1, 0, 0, 0, 1, 8, 0, 0, 0, 0}, 13});
    append_chunk(&file, "IDAT", buffer_bytes(&stream));
    append_chunk(&file, "IEND", (Bytes){0});
    Image image;
    bool decoded = png_decode(buffer_bytes(&file), "f", (ImageLimit){1, 1, 1}, &image, &(Error){0});
    free(image.pixels);
    buffer_free(&stream);
    buffer_free(&file);
    return decoded;
}

TEST(a_png_may_not_inflate_without_end) {
    assert_true(decodes_with_surplus(KIB));
    assert_false(decodes_with_surplus(PNG_INFLATED_BYTES_MAX));
}
