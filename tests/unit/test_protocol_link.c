/* The exact bytes of a handshake, of sealed packets and of what is signed for a hub, under fixed
 * keys. A change here breaks every other client. */
#include "proto/hub/signed.h"
#include "proto/net/line.h"
#include "shared/core/memory.h"
#include "tests/support/test.h"

enum { CLIENT_SEED = 1, SERVER_SEED = 2, CLIENT_EPHEMERAL = 3, SERVER_EPHEMERAL = 4, SENT_MAX = 2 };

static void fill_with(void *byte, uint8_t *bytes, size_t size) {
    memset(bytes, *(uint8_t *)byte, size);
}

static Identity identity_of(uint8_t seed) {
    entropy_system();
    return identity_generate((Entropy){fill_with, &seed});
}

static void expect_hex(Bytes bytes, const char *name, const char *expected) {
    char *hex = NEW_ARRAY(char, 2 * bytes.size + 1);
    text_format_hex(hex, bytes.data, bytes.size);
    assert_that(text_equal(hex, expected), "%s is now %s", name, hex);
    free(hex);
}

typedef struct {
    Transport transport;
    Identity identity;
    Line line;
    Heard heard;
    Packet sent[SENT_MAX];
    int sent_count;
} End;

static void keep_packet(Transport *transport, int peer, Channel channel, Bytes packet) {
    End *end = (End *)transport;
    assert_true(end->sent_count < SENT_MAX);
    memcpy(end->sent[end->sent_count].data, packet.data, packet.size);
    end->sent[end->sent_count++].size = packet.size;
}

static End *end_open(LineEnd which, uint8_t seed, uint8_t ephemeral) {
    End *end = NEW(End);
    end->transport.send = keep_packet;
    end->identity = identity_of(seed);
    line_open(&end->line,
              &(LineDef){&end->transport, 0, which, &end->identity, NULL, {fill_with, &ephemeral}},
              0);
    return end;
}

static void end_close(End *end) {
    line_close(&end->line);
    free(end);
}

static HeardKind pass(End *from, End *to, Channel channel, const char *name, const char *expected) {
    assert_int_equal(from->sent_count, 1);
    from->sent_count = 0;
    expect_hex(packet_bytes(from->sent), name, expected);
    return line_hear(&to->line, channel, packet_bytes(from->sent), 0, &to->heard);
}

TEST(a_link_from_its_handshake_on) {
    End *server = end_open(LINE_SERVER, SERVER_SEED, SERVER_EPHEMERAL);
    End *client = end_open(LINE_CLIENT, CLIENT_SEED, CLIENT_EPHEMERAL);
    assert_int_equal(pass(client, server, CHANNEL_CONTROL, "first",
                          "01005dfedd3b6bd47f6fa28ee15d969d5bb0ea53774d488bdaf9df1c6e0124b3ef22"),
                     HEARD_NOTHING_YET);
    assert_int_equal(
        pass(server, client, CHANNEL_CONTROL, "second",
             "0100ac01b2209e86354fb853237b5de0f4fab13c7fcbf433a61c019369617fecf10b2b50d35e69fa"
             "70ce9882c95bac8beb0c1abe6be2515239e8f2dff8df803e7c1badb695cf2efd783f108e1cb1cacb"
             "dd6551d0c7b3ade5bd176894d0caba8b786b76efa3d14d94c8277384e0afc9faa8d2910a230f7aaf"
             "be3259b3ca38e19fa2ac"),
        HEARD_SEALED);
    assert_int_equal(
        pass(client, server, CHANNEL_CONTROL, "third",
             "67f91e4f41a1f306c0cbc286c5c3992525464b673ac1b98757d36879f2f8f54009ab38a12ec19882"
             "3d226dbb82a0cbe15b29da907f37f63f1a11156eb1ac13286e7a37249ee5b054059249d1b64dc8f8"
             "8207b6e172206e2c69fef9b1840b364b"),
        HEARD_SEALED);

    line_send(&client->line, CHANNEL_CONTROL, &(Message){MESSAGE_HELLO, .hello = {"Ada"}});
    assert_int_equal(pass(client, server, CHANNEL_CONTROL, "hello",
                          "00007ec16d811723cd7575ea54d2081603867cbcb12336ce8dcf"),
                     HEARD_MESSAGE);
    line_send(&client->line, CHANNEL_CONTROL, &(Message){MESSAGE_LEAVE});
    assert_int_equal(
        pass(client, server, CHANNEL_CONTROL, "leave", "010080804b0febd0338d1303475f6f08a081d39c"),
        HEARD_MESSAGE);
    line_send(&server->line, CHANNEL_CONTROL, &(Message){MESSAGE_WELCOME, .server_name = "S"});
    assert_int_equal(pass(server, client, CHANNEL_CONTROL, "welcome",
                          "0000546b400f2fd9117eddb0553acd5b7f73f5a70f05"),
                     HEARD_MESSAGE);
    line_send(&server->line, CHANNEL_BULK,
              &(Message){MESSAGE_CHUNK, .chunk = {9, 200, 2, bytes_of_text("{}")}});
    assert_int_equal(pass(server, client, CHANNEL_BULK, "chunk",
                          "0000211ed256d55fbed89b073800e37a3b4026bd034bc1c11340ac9f6665055e"),
                     HEARD_MESSAGE);

    Packet packet;
    Wire wire = line_begin_state(&client->line, STATE_NOTHING, &packet, 0);
    line_send_state(&client->line, &wire);
    assert_int_equal(
        pass(client, server, CHANNEL_STATE, "state", "0000f31081e11f4da742590cb11da749d6dcab"),
        HEARD_STATE);
    wire = line_begin_state(&server->line, STATE_BODIES, &packet, 4 * US_PER_MS);
    line_send_state(&server->line, &wire);
    assert_int_equal(
        pass(server, client, CHANNEL_STATE, "echo", "000051c325a80ad0e5596c50d832a6c4fd008172f1b8"),
        HEARD_STATE);

    /* A message in two pieces: the byte before each is 1 if more follows. */
    static const uint8_t pieces[][2] = {{1, MESSAGE_READY}, {0, 1}};
    for (int i = 0; i < COUNT_OF(pieces); i++) {
        seal_close(&client->line.seal, CHANNEL_CONTROL, (Bytes){pieces[i], 2}, &packet);
        assert_int_equal(
            line_hear(&server->line, CHANNEL_CONTROL, packet_bytes(&packet), 0, &server->heard),
            i == 0 ? HEARD_NOTHING_YET : HEARD_MESSAGE);
    }
    assert_true(server->heard.message.type == MESSAGE_READY && server->heard.message.ready);
    end_close(client);
    end_close(server);
}

TEST(a_newer_client_is_told_the_servers_version) {
    End *server = end_open(LINE_SERVER, SERVER_SEED, SERVER_EPHEMERAL);
    Bytes opening = {(const uint8_t[]){9, 0, 1, 2, 3}, 5};
    assert_int_equal(line_hear(&server->line, CHANNEL_CONTROL, opening, 0, &server->heard),
                     HEARD_OTHER_VERSION);
    expect_hex(packet_bytes(server->sent), "version", "0100");
    end_close(server);
}

static void pin_signed(Signed message, const char *name, const char *expected) {
    Identity signer = identity_of(CLIENT_SEED);
    Buffer bytes = signed_seal(&message, &signer);
    Signed read;
    Error error;
    expect_hex(buffer_bytes(&bytes), name, expected);
    assert_int_equal(signed_open(buffer_bytes(&bytes), &read, &error), SIGNED_GOOD);
    bytes.data[strlen("SLIPSIGN")] = 9;
    assert_int_equal(signed_open(buffer_bytes(&bytes), &read, &error), SIGNED_MALFORMED);
    assert_contains(error.text, "version 9");
    buffer_free(&bytes);
}

TEST(what_is_signed_for_a_hub) {
    pin_signed((Signed){SIGNED_RUN, 5, .name = "Ada", .payload = bytes_of_text("replay")}, "run",
               "534c49505349474e0101058a88e3dd7409f195fd52db2d3cba5d72ca6709bf1d94121bf3748801b4"
               "0f6f5c034164617265706c6179856a255348f62e9bdb215297b9bbe0ab4425e13dae2f5b25af5c4a"
               "5d75c214b1cd39e7b693d9a7db6243dc3e02a2b54d1119461e999f2999885ac29b0d36bb07");
    pin_signed((Signed){SIGNED_ERASURE, 1, .name = "S", .payload = bytes_of_text("0a1b")},
               "erasure",
               "534c49505349474e0102018a88e3dd7409f195fd52db2d3cba5d72ca6709bf1d94121bf3748801b4"
               "0f6f5c0153306131625b654c83c022177d17bb9502009dcb5303b42b584183e7ec510dad3e9c567f"
               "9c0c66b9ca64529786bc7ad076c4f70fb685b2de12aff76f1992ee1d6aeed68a07");
}
