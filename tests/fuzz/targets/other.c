/* The small parsers. The first byte says which. */
#include "client/app/board.h"
#include "client/ctl/remote.h"
#include "client/link/profile.h"
#include "proto/console/columns.h"
#include "proto/console/line.h"
#include "proto/host/calendar.h"
#include "server/fleet/record.h"
#include "server/process/audit.h"
#include "server/process/bans.h"
#include "server/process/settings.h"
#include "server/scores/trail.h"
#include "server/scores/zone.h"
#include "shared/core/memory.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/sandbox.h"
#include "tests/support/scorer.h"

#include <locale.h>

/* A message that is understood is written and read back as the same. */
static bool read_message(Bytes bytes) {
    Message message;
    Buffer once = {0};
    Buffer twice = {0};
    bool read = message_decode(bytes, &message);
    assert_true(!read ||
                (message_encode(&message, &once) && message_decode(buffer_bytes(&once), &message) &&
                 message_encode(&message, &twice) &&
                 bytes_equal(buffer_bytes(&once), buffer_bytes(&twice))));
    buffer_free(&once);
    buffer_free(&twice);
    return read;
}

static bool answer(void *context, const HubRequest *request, HubReply *reply, Error *error) {
    (void)request;
    (void)error;
    Bytes bytes = *(const Bytes *)context;
    reply->status = STATUS_OK + take_byte(&bytes);
    buffer_assign(&reply->body, bytes);
    return true;
}

static bool read_hub_reply(Bytes bytes) {
    Hub hub = {{&bytes, answer}, "https://hub.invalid"};
    Identity signer = {0};
    Verdicts verdicts;
    Buffer body = {0};
    hub_get(&hub, "/", &body, &(Error){0});
    buffer_free(&body);
    hub_erase(&hub, &signer, "run", &verdicts);
    assert_true(text_is_printable(verdicts.seats[0].reason));
    return verdicts.seats[0].kind != VERDICT_LATER;
}

/* As the answer of the Agones sidecar, of a server to slipwake-ctl, and of a hub to a client. */
static bool read_answer(Bytes bytes) {
    Remote remote = {.socket = -1};
    cJSON *json = NULL;
    Board board;
    buffer_assign(&remote.input, bytes);
    bool is_record = record_parse(buffer_text(&remote.input), &(Record){0});
    remote_receive(&remote, &json, &(Error){0});
    remote_disconnect(&remote);
    board_read(json, &(PublicKey){0}, &board);
    cJSON_Delete(json);
    for (int i = 0; i < board.count; i++) {
        assert_true(text_is_printable(board.entries[i].name));
    }
    return is_record || board.count > 0;
}

static bool read_key(Bytes bytes) {
    Path folder = test_folder();
    return identity_read(write_bytes(&folder, "key", bytes).text, &(Identity){0}, &(Error){0});
}

static bool read_known_servers(Bytes bytes) {
    Path folder = test_folder();
    Profile profile = {0};
    write_bytes(&folder, PROFILE_SERVERS_FILE, bytes);
    text_copy(profile.folder, sizeof profile.folder, folder.text);
    return profile_pin_key(&profile, "localhost:7460", &(PublicKey){{1}}, &(Error){0});
}

static bool read_audit(Bytes bytes) {
    Path folder = test_folder();
    Audit audit = {0};
    text_copy(audit.path, sizeof audit.path, write_bytes(&folder, AUDIT_FILE_NAME, bytes).text);
    cJSON *entries = audit_read_last(&audit, 3, &(Error){0});
    bool any = cJSON_GetArraySize(entries) > 0;
    for (const cJSON *value = any ? entries->child->child : NULL; value; value = value->next) {
        cell_of(value);
    }
    cJSON_Delete(entries);
    return any;
}

static bool read_zone(Bytes bytes) {
    Path folder = test_folder();
    Path path = write_bytes(&folder, "zone", bytes);
    Zone zone;
    char date[DATE_TEXT_SIZE];
    sandbox_replace_zones(path.text);
    bool read = zone_load("Any", &zone, &(Error){0});
    for (Span span = SPAN_ALL; read && span < SPAN_COUNT; span++) {
        zone_window(&zone, span, SCORER_START_MS);
        zone_format(&zone, SCORER_START_MS * span, date);
    }
    return read;
}

static bool read_trail(Bytes bytes) {
    Trail trail = trail_unpack(bytes);
    free(trail.points);
    return trail.count > 0;
}

static bool splits_back(const char *word) {
    Buffer text = {0};
    Line line = {0};
    line_append(&text, word);
    bool same = line_split(buffer_text(&text), &line, &(Error){0}) && line.count == 1 &&
                text_equal(line.words[0], word);
    line_free(&line);
    buffer_free(&text);
    return same;
}

/* Whatever is typed as one word. */
static bool read_word(Bytes bytes) {
    enum { WIDTH = 7 };
    char *word = text_of(bytes);
    char printable[NAME_SIZE];
    Buffer cell = {0};
    text_copy_printable(printable, sizeof printable, word);
    assert_true(text_is_printable(printable) && splits_back(printable));
    columns_fit(&cell, word, WIDTH, ALIGN_LEFT);
    int meanings = listen_address_parse(word, &(Address){0}) +
                   ban_target_parse(word, &(BanTarget){0}) +
                   calendar_parse_span(word, &(int64_t){0}) + course_day(word, &(int){0}) +
                   hub_check_url(word, &(Error){0}) + text_to_number(word, &(double){0});
    buffer_free(&cell);
    free(word);
    return meanings > 0;
}

enum { MESSAGE, HUB_REPLY, KEY, KNOWN_SERVERS, AUDIT, ZONE, TRAIL, WORD, ANSWER, KIND_COUNT };

static bool run(void *shared, const Feed *feed) {
    static bool (*const readers[KIND_COUNT])(Bytes) = {
        read_message, read_hub_reply, read_key,  read_known_servers, read_audit,
        read_zone,    read_trail,     read_word, read_answer};
    (void)shared;
    Bytes bytes = feed_part(feed, 0);
    int kind = take_byte(&bytes) % KIND_COUNT;
    return readers[kind](bytes);
}

static void *prepare(void) {
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    return NULL;
}

static void seed_one(Seeds *seeds, int kind, Buffer *bytes) {
    seed_tagged(seeds, kind, buffer_bytes(bytes));
    seed_end(seeds);
    buffer_free(bytes);
}

static void seed_file(Seeds *seeds, int kind, const char *path) {
    Buffer bytes = {0};
    assert_true(source_read(path, SOURCE_BYTES_MAX, &bytes, &(Error){0}));
    seed_one(seeds, kind, &bytes);
}

/* A zone with no history, and a rule for summer. The system's own change with every release. */
static void seed_zone(Seeds *seeds) {
    enum { HEADER_BYTES = 44, TYPE_COUNT_AT = 39, LETTER_COUNT_AT = 43 };
    Buffer file = {0};
    for (int block = 0; block < 2; block++) {
        uint8_t *header = buffer_extend(&file, HEADER_BYTES);
        memcpy(header, "TZif2", sizeof "TZif2");
        header[TYPE_COUNT_AT] = 1;
        header[LETTER_COUNT_AT] = sizeof "CET";
        buffer_append(&file, "\0\0\x0E\x10\0\0CET", 6 + sizeof "CET");
    }
    buffer_printf(&file, "\n<+01>-1CEST,M3.5.0,M10.5.0/3:00:00\n");
    seed_one(seeds, ZONE, &file);
}

static void seed(void *shared, Seeds *seeds) {
    static const struct {
        int kind;
        const char *text;
    } texts[] = {
        {HUB_REPLY, "\1{\"runs\":[{\"run\":\"run\",\"accepted\":true,\"rank\":2,\"name\":\"A\"}]}"},
        {HUB_REPLY, "\xC8{\"error\":{\"final\":true,\"code\":\"no\",\"message\":\"never\"}}"},
        {AUDIT, "{\"version\":1,\"ok\":true,\"list\":[1.5,\"two\"]}\ntorn\n"},
        {ANSWER, "{\"object_meta\":{\"annotations\":{\"agones.dev/last-allocated\":\"x\"}},"
                 "\"status\":{\"state\":\"Ready\",\"counters\":{\"rooms\":{\"count\":\"1\"}}}}"},
        {ANSWER, "{\"total\":2,\"board\":{\"id\":\"a\",\"unit\":\"time_ms\"},\"me\":{\"rank\":2},"
                 "\"entries\":[{\"name\":\"A\",\"venue\":\"B\",\"run\":\"c\",\"time_ms\":5}]}\n"},
        {WORD, "127.0.0.1:7460"},
        {WORD, "192.0.2.0/24"},
        {WORD, "15m"},
        {WORD, "daily-2027-01-31"},
        {WORD, "https://hub.invalid/\xE6\x97\xA5\xD7\x90"},
    };
    (void)shared;
    Buffer bytes = {0};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        buffer_assign(&bytes, bytes_of_text(texts[i].text));
        seed_one(seeds, texts[i].kind, &bytes);
    }
    for (int type = 0; type <= UINT8_MAX; type++) {
        if (message_encode(&(Message){.type = type}, &bytes)) {
            seed_one(seeds, MESSAGE, &bytes);
        }
    }
    buffer_free(&bytes);
    bytes = trail_pack(&(Trail){.points = (TrailPoint[]){{{1, 2, 3}, 4}, {{-9}, 7}}, .count = 2});
    seed_one(seeds, TRAIL, &bytes);

    Path folder = test_folder();
    Profile profile;
    assert_true(profile_open(&profile, folder.text, &(Error){0}));
    assert_true(profile_pin_key(&profile, "localhost:7460", &profile.identity.key, &(Error){0}));
    seed_file(seeds, KEY, path_in(&folder, PROFILE_KEY_FILE).text);
    seed_file(seeds, KNOWN_SERVERS, path_in(&folder, PROFILE_SERVERS_FILE).text);
    seed_zone(seeds);
}

FUZZ_TARGET(other, prepare, seed, run, .short_runs = 3000);
