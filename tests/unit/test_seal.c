#include "proto/host/files.h"
#include "proto/seal/identity.h"
#include "proto/seal/seal.h"
#include "shared/content/json.h"
#include "shared/core/text.h"
#include "tests/support/program.h"

#include <stdlib.h>
#include <sys/stat.h>

static Buffer unhex(const cJSON *object, const char *key) {
    const char *hex = json_text(object, key);
    Buffer bytes = {0};
    assert_true(text_to_bytes(hex, buffer_extend(&bytes, strlen(hex) / 2), strlen(hex) / 2));
    return bytes;
}

static Noise begin_from(const cJSON *vector, bool initiator) {
    NoiseKey keys[2];
    Buffer prologue = unhex(vector, initiator ? "init_prologue" : "resp_prologue");
    assert_true(text_to_bytes(json_text(vector, initiator ? "init_static" : "resp_static"),
                              keys[0].bytes, NOISE_KEY_BYTES));
    assert_true(text_to_bytes(json_text(vector, initiator ? "init_ephemeral" : "resp_ephemeral"),
                              keys[1].bytes, NOISE_KEY_BYTES));
    Noise noise;
    noise_begin(&noise, initiator, buffer_bytes(&prologue), &keys[0], &keys[1]);
    buffer_free(&prologue);
    return noise;
}

TEST(the_handshake_matches_the_published_vector) {
    char path[PATH_SIZE];
    Error error;
    if (!getenv("SLIPWAKE_TEST_DATA")) {
        skip();
    }
    assert_true(files_join(path, getenv("SLIPWAKE_TEST_DATA"), "noise-xx.json", &error));
    cJSON *vector = json_read(path, &error);
    Noise ends[2] = {begin_from(vector, true), begin_from(vector, false)};
    Seal seals[2] = {0};
    const cJSON *messages = json_member(vector, "messages");
    assert_int_equal(cJSON_GetArraySize(messages), 6);
    for (int i = 0; i < 6; i++) {
        Buffer payload = unhex(cJSON_GetArrayItem(messages, i), "payload");
        Buffer expected = unhex(cJSON_GetArrayItem(messages, i), "ciphertext");
        Buffer written = {0};
        Buffer read = {0};
        if (i < NOISE_MESSAGES) {
            assert_true(noise_write(&ends[i % 2], buffer_bytes(&payload), &written));
            assert_true(noise_read(&ends[1 - i % 2], buffer_bytes(&written), &read));
        } else {
            Packet sealed;
            Packet opened;
            seal_close(&seals[i % 2], CHANNEL_CONTROL, buffer_bytes(&payload), &sealed);
            assert_true(
                seal_open(&seals[1 - i % 2], CHANNEL_CONTROL, packet_bytes(&sealed), &opened));
            buffer_append(&written, sealed.data + SEAL_NUMBER_BYTES,
                          sealed.size - SEAL_NUMBER_BYTES);
            buffer_assign(&read, packet_bytes(&opened));
        }
        assert_true(bytes_equal(buffer_bytes(&written), buffer_bytes(&expected)));
        assert_true(bytes_equal(buffer_bytes(&read), buffer_bytes(&payload)));
        for (int end = 0; i == NOISE_MESSAGES - 1 && end < 2; end++) {
            HexText hash;
            text_format_hex(hash.text, ends[end].hash.bytes, NOISE_KEY_BYTES);
            assert_string_equal(hash.text, json_text(vector, "handshake_hash"));
            noise_split(&ends[end], &seals[end].sending, &seals[end].receiving);
        }
        buffer_free(&payload);
        buffer_free(&expected);
        buffer_free(&written);
        buffer_free(&read);
    }
    cJSON_Delete(vector);
}

TEST(a_handshake_with_any_byte_changed_or_missing_fails) {
    Noise client;
    Noise server;
    Buffer first = {0};
    Buffer second = {0};
    Buffer payload = {0};
    noise_begin(&client, true, bytes_of_text("p"), &(NoiseKey){{8}}, &(NoiseKey){{16}});
    noise_begin(&server, false, bytes_of_text("p"), &(NoiseKey){{24}}, &(NoiseKey){{32}});
    assert_true(noise_write(&client, bytes_of_text(""), &first));
    assert_true(noise_read(&server, buffer_bytes(&first), &payload));
    assert_true(noise_write(&server, bytes_of_text("hi"), &second));
    for (size_t i = 0; i < second.size; i++) {
        Noise trials[] = {client, client};
        assert_false(noise_read(&trials[0], (Bytes){second.data, i}, &payload));
        second.data[i] ^= 1;
        assert_false(noise_read(&trials[1], buffer_bytes(&second), &payload));
        second.data[i] ^= 1;
    }
    assert_true(noise_read(&client, buffer_bytes(&second), &payload));
    buffer_free(&first);
    buffer_free(&second);
    buffer_free(&payload);
}

static bool opens(Seal *seal, Channel channel, const Packet *sealed) {
    return seal_open(seal, channel, packet_bytes(sealed), &(Packet){0});
}

TEST(a_packet_opens_once_on_its_own_channel_and_within_the_window) {
    Seal sender = {.sending = {{1}}, .receiving = {{2}}};
    Seal receiver = {.sending = {{2}}, .receiving = {{1}}};
    Packet packets[REPLAY_WINDOW + 1];
    for (int i = 0; i < COUNT_OF(packets); i++) {
        seal_close(&sender, CHANNEL_STATE, bytes_of_text("same"), &packets[i]);
    }
    assert_memory_not_equal(packets[0].data + 2, packets[1].data + 2, 4);
    assert_false(opens(&sender, CHANNEL_STATE, &packets[0]));
    assert_false(opens(&receiver, CHANNEL_BULK, &packets[0]));
    assert_true(opens(&receiver, CHANNEL_STATE, &packets[REPLAY_WINDOW]));
    assert_false(opens(&receiver, CHANNEL_STATE, &packets[REPLAY_WINDOW]));
    assert_false(opens(&receiver, CHANNEL_STATE, &packets[0]));
    assert_true(opens(&receiver, CHANNEL_STATE, &packets[1]));
    assert_false(opens(&receiver, CHANNEL_STATE, &packets[1]));
}

TEST(numbers_go_on_past_sixteen_bits_and_an_old_packet_does_not_come_round_again) {
    Seal sender = {0};
    Seal receiver = {0};
    Packet first;
    Packet packet;
    seal_close(&sender, CHANNEL_STATE, bytes_of_text("x"), &first);
    for (int i = 1; i <= 7; i++) {
        sender.sent[CHANNEL_STATE] = (uint64_t)i * 9360;
        seal_close(&sender, CHANNEL_STATE, bytes_of_text("x"), &packet);
        assert_true(opens(&receiver, CHANNEL_STATE, &packet));
    }
    assert_false(opens(&receiver, CHANNEL_STATE, &first));
    sender.sent[CHANNEL_STATE] = 65536;
    seal_close(&sender, CHANNEL_STATE, bytes_of_text("x"), &packet);
    assert_true(opens(&receiver, CHANNEL_STATE, &packet));
}

TEST(a_key_file_is_private_lasts_and_is_never_replaced) {
    Path folder = test_folder();
    Path path = path_in(&folder, "key");
    Identity made;
    Identity read;
    Error error;
    struct stat status;
    assert_true(identity_open(path.text, entropy_system(), &made, &error));
    assert_int_equal(stat(path.text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_true(identity_open(path.text, entropy_system(), &read, &error));
    assert_true(key_equal(&made.key, &read.key));
    test_write(&folder, "key", "slipwake-secret-key 1 abc\n");
    assert_false(identity_open(path.text, entropy_system(), &read, &error));
    assert_contains(error.text, "key: is not a Slipwake key file");
}
