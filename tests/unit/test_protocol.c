/* The exact bytes of each message. A change here breaks every other client. */
#include "proto/net/line.h"
#include "proto/state/inputs.h"
#include "shared/core/memory.h"
#include "tests/support/test.h"

static void expect_hex(const Buffer *bytes, const char *name, const char *expected) {
    char *hex = NEW_ARRAY(char, 2 * bytes->size + 1);
    text_format_hex(hex, bytes->data, bytes->size);
    assert_that(text_equal(hex, expected), "%s is now %s", name, hex);
    free(hex);
}

static void pin(const char *name, Message message, const char *expected) {
    Buffer bytes = {0};
    Buffer again = {0};
    Message read;
    assert_true(message_encode(&message, &bytes));
    expect_hex(&bytes, name, expected);
    for (size_t size = 0; size < bytes.size; size++) {
        assert_false(message_decode((Bytes){bytes.data, size}, &read));
    }
    assert_true(message_decode(buffer_bytes(&bytes), &read) && message_encode(&read, &again));
    expect_hex(&again, name, expected);
    buffer_free(&bytes);
    buffer_free(&again);
}

#define PLAN                                                                                       \
    { "hover", "easy-1", 3, MODE_DEFAULT, 2, true }

TEST(what_a_client_says) {
    pin("hello", (Message){MESSAGE_HELLO, .hello = {"Ada", "pw", true}}, "000741646105707701");
    pin("join", (Message){MESSAGE_JOIN, .join = {"r", PLAN, 1}},
        "0103720b686f7665720d656173792d3104240008");
    pin("leave", (Message){MESSAGE_LEAVE}, "02");
    pin("ready", (Message){MESSAGE_READY, .ready = true}, "0301");
    pin("choose", (Message){MESSAGE_CHOOSE, .choice = {1, 2}}, "0409");
    pin("alias", (Message){MESSAGE_ALIAS, .alias = {1, "Al"}}, "0e0105416c");
    pin("loaded", (Message){MESSAGE_LOADED, .loaded = {{0xAB}}},
        "05ab00000000000000000000000000000000000000000000000000000000000000");
    pin("arrange", (Message){MESSAGE_ARRANGE, .arrangement = {PLAN, true}},
        "060b686f7665720d656173792d3104240008");
    pin("remove", (Message){MESSAGE_REMOVE, .seat = 5}, "0705");
    pin("follow", (Message){MESSAGE_FOLLOW, .seat = 6}, "0806");
    pin("device", (Message){MESSAGE_DEVICE, .device = "pad"}, "0907706164");
    pin("fetch", (Message){MESSAGE_FETCH, .fetch = {9, "/rooms"}}, "0a090000000d2f726f6f6d73");
}

TEST(what_the_server_says) {
    RoomState room = {.name = "r",
                      .plan = PLAN,
                      .phase = PHASE_PLAYING,
                      .locked = true,
                      .wait_ms = 1000,
                      .spectators = 2,
                      .hold_s = 30,
                      .game = 7,
                      .seed = 8,
                      .course = {{1}},
                      .tuning = {{2}},
                      .own = 1,
                      .seats = {{"Ada", {SEAT_PERSON, 2, 0}, true}, {"Bot", {SEAT_BOT, 0, 80}}}};
    GameResults results = {7, {.laps = 1, .bots = 2}, {"Ada"}};
    results.results.seats[0] = (SeatResult){true, true, 1, 61234, 0, 1, {20500}, 1, {61234}};
    Receipt receipt = {7, 1, RECEIPT_SAVED, 3, 0, "b", "r", ""};
    pin("welcome", (Message){MESSAGE_WELCOME, .server_name = "S"}, "400353");
    pin("refusal", (Message){MESSAGE_REFUSAL, .refusal = {REFUSED_FULL, "full"}}, "41010966756c6c");
    pin("room", (Message){MESSAGE_ROOM, .room = room},
        "4203720b686f7665720d656173792d31042400a0108d829e030000000400000000000000010000000000000000"
        "000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000"
        "0000000000000000000001091007416461020a07426f740000");
    pin("results", (Message){MESSAGE_RESULTS, .results = results},
        "4307000000049cc081641e0206004c01fd0348e601000741646101010101010101");
    pin("receipt", (Message){MESSAGE_RECEIPT, .receipt = receipt}, "4407000000033908000362037201");
    pin("notice", (Message){MESSAGE_NOTICE, .notice = "hi"}, "45056869");
    pin("chunk", (Message){MESSAGE_CHUNK, .chunk = {9, 200, 2, bytes_of_text("{}")}},
        "4609000000c808000000057b7d");
}

TEST(what_is_said_at_a_venue) {
    StationState told = {"main", true, "0a1b2c", 4, 5, {{-1, 0}, {1, 0}}, "Ann", false, 3000};
    pin("station", (Message){MESSAGE_STATION, .station_name = "red"}, "0b07726564");
    pin("report", (Message){MESSAGE_REPORT, .report = {ALIGNMENT_GOOD, 4, 80, true}}, "0c114034");
    pin("help", (Message){MESSAGE_HELP, .help = true}, "0d01");
    pin("state", (Message){MESSAGE_STATION_STATE, .station = told},
        "47096d61696e0d30613162326307416e6e000080400000a040000080bf000000000000803f00000000b80b01");
    pin("realign", (Message){MESSAGE_REALIGN}, "48");

    Buffer bytes = {0};
    Wire wire = wire_appender(&bytes);
    Body body = {{{true, {0.5f, 1.6f, -2}, QUAT_IDENTITY}}};
    body_report_wire(&wire, &(BodyReport){1000, body});
    floor_wire(&wire, &(Floor){{{0}, {true, false, 1, 20, body}}, {HAZARD_EDGE, 1, {2, 1.6f, 0}}});
    expect_hex(
        &bytes, "bodies",
        "e803e7833fc617dcfffddffff9bfffdfffeffff77ffff77fffe7fff7fffbfffddffffddfff4928e07cf0c7f882"
        "fbbffffb3ffff7fffbfffdfffeeffffeeffffcfffe7fffbffffbbffffb3fc0ffe7e38ff1ff07");
    buffer_free(&bytes);
}

TEST(a_message_may_grow_at_its_end_but_an_unknown_type_is_refused) {
    Message read;
    assert_true(message_decode(bytes_of_text("\x03\x01more"), &read) && read.ready);
    assert_false(message_decode(bytes_of_text("\x3F"), &read));
}

static const InputField input_fields[] = {{"a", -127, 127, INPUT_CONTROL, 3}};
static const Field fields[] = {{"a", 0, 1000, BLEND_LINEAR, 3}, {"b", -8, 7, BLEND_WRAP, 1}};
static const EventKind event_kinds[] = {{"none", fields, 0}, {"two", fields, 2}};
static const Mode mode = {
    .inputs = input_fields, .input_count = 1, .events = event_kinds, .event_count = 2};

TEST(an_input_packet) {
    Buffer bytes = {0};
    Wire wire = wire_appender(&bytes);
    InputPacket packet = {7, {1, 300, 0xF}, 1, 3, 600, {{{{5}}, {{5}}, {{-20}}}}};
    stamp_wire(&wire, &(Stamp){true, 299, 4});
    wire_int(&wire, &(int32_t){STATE_GAME}, 0, STATE_KINDS_MAX - 1);
    input_packet_wire_head(&wire, &packet);
    input_packet_wire_inputs(&wire, &mode, &packet);
    expect_hex(&bytes, "inputs", "5702083908968007000080c11280153303");
    buffer_free(&bytes);
}

TEST(the_parts_of_a_snapshot) {
    const EntityKind kind = {"thing", fields, 2, SENT_TO_ALL};
    Buffer bytes = {0};
    Wire wire = wire_appender(&bytes);
    EntityCursor cursor = {0};
    snapshot_wire_head(&wire, &(SnapshotHead){7, 1, 300, 600, true, {true, 604, true, 603, 2}});
    snapshot_wire_event(&wire, &mode, 600, &(Event){598, 1, {1000, -8}});
    snapshot_wire_place(&wire, &cursor, &(int){2}, &(int32_t){0});
    snapshot_wire_entity(&wire, &kind, NULL, &(uint8_t){1}, (int32_t[]){500, 7});
    snapshot_wire_place(&wire, &cursor, &(int){3}, &(int32_t){6});
    snapshot_wire_entity(&wire, &kind, (int32_t[]){500, 7}, &(uint8_t){1}, (int32_t[]){490, -8});
    expect_hex(&bytes, "snapshot", "07c1128025c0c2ce461f3cf47da65b00");
    buffer_free(&bytes);
}
