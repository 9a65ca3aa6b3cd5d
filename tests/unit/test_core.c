#include "shared/core/random.h"
#include "shared/core/text.h"
#include "shared/core/vector.h"
#include "shared/core/wire.h"
#include "tests/support/test.h"

TEST(trigonometry_matches_the_c_library) {
    for (int i = -4000; i <= 4000; i++) {
        float x = (float)i * 0.01f;
        assert_near(maths_sin(x), sin((double)x), 1e-7);
        assert_near(maths_cos(x), cos((double)x), 1e-7);
        assert_near(maths_exp(x) / exp((double)x), 1.0, 2e-7);
        assert_near(maths_atan2(sinf(x), cosf(x)), atan2((double)sinf(x), (double)cosf(x)), 3e-7);
        assert_near(maths_acos(x / 40.0f), acos((double)(x / 40.0f)), 5e-7);
    }
}

TEST(a_rotation_looks_where_it_is_told) {
    Random random = random_seeded(1, 0);
    for (int i = 0; i < 1000; i++) {
        Vec3 forward = VEC3_ZERO;
        forward.x = random_between(&random, -1, 1);
        forward.y = random_between(&random, -1, 1);
        forward.z = random_between(&random, -1, 1);
        forward = vec3_unit(forward, VEC3_UP);
        Quat look = quat_look(forward, VEC3_UP);
        assert_near(vec3_distance(quat_rotate(look, VEC3_FORWARD), forward), 0, 1e-5);
        assert_near(quat_rotate(look, VEC3_RIGHT).y, 0, 1e-5);
        Quat undone = quat_multiply(quat_inverse(look), look);
        assert_near(undone.w, 1, 1e-5);
    }
}

TEST(rounding_is_defined_for_every_float) {
    assert_int_equal(round_within(NAN, -5, 5), -5);
    assert_int_equal(round_within(1e30f, -5, INT32_MAX), INT32_MAX);
    assert_int_equal(round_within(-2.6f, -5, 5), -3);
}

TEST(names_are_printable_in_any_script) {
    assert_true(text_is_name("مرحبا 🚀"));
    const char *refused[] = {
        "",         " a",           "a\n",          "a\x1b[2J",
        "\xC0\x80", "\xED\xA0\x80", "\xE2\x80\xA8", "1234567890123456789012345"};
    for (int i = 0; i < COUNT_OF(refused); i++) {
        assert_false(text_is_name(refused[i]));
    }
}

TEST(text_is_cut_between_characters) {
    char out[5];
    assert_false(text_copy(out, sizeof out, "ab日本"));
    assert_string_equal(out, "ab");
    text_copy_printable(out, sizeof out, "a\n\xFFzz");
    assert_string_equal(out, "a??z");
}

typedef struct {
    int32_t ranged;
    int32_t small;
    uint32_t large;
    uint64_t wide;
    float number;
    char text[16];
} Sample;

static void wire_sample(Wire *wire, Sample *sample) {
    wire_int(wire, &sample->ranged, -3, 90);
    wire_small_signed(wire, &sample->small, 2);
    wire_small(wire, &sample->large, 0);
    wire_u64(wire, &sample->wide);
    wire_float(wire, &sample->number, -1, 1);
    wire_text(wire, sample->text, sizeof sample->text);
}

TEST(the_wire_reads_what_it_wrote_and_refuses_every_shorter_stream) {
    Sample written = {90, INT32_MIN, UINT32_MAX, UINT64_MAX - 7, -0.25f, "héllo"};
    Buffer buffer = {0};
    Wire writer = wire_appender(&buffer);
    wire_sample(&writer, &written);
    assert_true(wire_ok(&writer));
    for (size_t size = 0; size <= buffer.size; size++) {
        Sample read = {0};
        Wire reader = wire_reader((Bytes){buffer.data, size});
        wire_sample(&reader, &read);
        assert_int_equal(wire_finished(&reader), size == buffer.size);
        if (size == buffer.size) {
            assert_true(read.ranged == 90 && read.small == INT32_MIN && read.large == UINT32_MAX);
            assert_true(read.wide == written.wide && read.number == written.number);
            assert_string_equal(read.text, written.text);
        }
    }
    buffer_free(&buffer);
}

TEST(a_value_out_of_range_fails_the_stream_and_reads_as_the_lowest) {
    int32_t value = 0;
    Wire reader = wire_reader((Bytes){(const uint8_t *)"\xFF", 1});
    wire_int(&reader, &value, 10, 14);
    assert_false(wire_ok(&reader));
    assert_int_equal(value, 10);
}
