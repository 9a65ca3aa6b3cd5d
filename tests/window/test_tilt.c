#include "client/input/devices.h"
#include "client/input/speller.h"
#include "shared/core/maths.h"
#include "tests/support/test.h"
#include "tests/window/support/hands.h"

#define SAMPLE_S 0.005f
#define GRAVITY_MPS2 9.81f

/* A rug, and a sensor that is fixed to it. */
typedef struct {
    Quat mount; /* from the sensor's frame to the rug's */
    Quat pose;  /* from the rug's to the world's */
    Vec3 bias_radps;
    float shake_mps2;
    float level_after_s;
    float time_s;
    Tilt tilt;
} Rug;

static const TiltFeel usual = {1.0f, 2.0f};

static Rug rug_with(Quat mount) {
    return (Rug){.mount = mount, .pose = QUAT_IDENTITY, .level_after_s = INFINITY};
}

static Vec3 in_sensor(const Rug *rug, Vec3 world) {
    return quat_rotate(quat_inverse(quat_multiply(rug->pose, rug->mount)), world);
}

/* Returns the worst error in degrees. */
static float turn(Rug *rug, Vec3 axis, float degrees, float seconds) {
    int samples = (int)lroundf(seconds / SAMPLE_S);
    float step = degrees * RADIANS_PER_DEGREE / (float)samples;
    float worst = 0.0f;
    for (int i = 0; i < samples; i++) {
        float t = rug->time_s += SAMPLE_S;
        rug->pose = quat_unit(quat_multiply(quat_about(axis, step), rug->pose));
        Vec3 shake = {cosf(TAU * 3.0f * t), sinf(TAU * 5.0f * t), sinf(TAU * 61.0f * t)};
        Vec3 force = vec3_step(vec3_scale(VEC3_UP, GRAVITY_MPS2), shake, rug->shake_mps2);
        Vec3 rate = vec3_step(rug->bias_radps, in_sensor(rug, axis), step / SAMPLE_S);
        tilt_feed(&rug->tilt, &(Motion){in_sensor(rug, force), rate, SAMPLE_S}, rug->level_after_s);
        worst = max_float(worst, vec3_distance(rug->tilt.up, in_sensor(rug, VEC3_UP)));
    }
    return worst / RADIANS_PER_DEGREE;
}

static float hold(Rug *rug, float seconds) {
    return turn(rug, VEC3_UP, 0.0f, seconds);
}

static void expect_stick(const Rug *rug, const TiltFeel *feel, double x, double y) {
    Stick stick = tilt_stick(&rug->tilt, feel);
    assert_near(stick.x, x, 0.02);
    assert_near(stick.y, y, 0.02);
}

TEST(a_flick_shows_at_once_and_hard_shaking_hardly_at_all) {
    Rug rug = rug_with(QUAT_IDENTITY);
    hold(&rug, 4.0f);
    assert_between(turn(&rug, VEC3_FORWARD, 30.0f, 0.1f), 0.0, 0.1);
    rug.shake_mps2 = 15.0f;
    /* Its sudden start is also a real shove. */
    assert_between(hold(&rug, 20.0f), 0.0, 1.5);
    assert_between(hold(&rug, 20.0f), 0.0, 0.3);
}

TEST(a_biased_gyro_is_learnt_at_rest_and_also_by_a_rug_that_never_rests) {
    Rug rug = rug_with(QUAT_IDENTITY);
    rug.bias_radps = vec3_scale((Vec3){2.0f, 1.0f, -2.0f}, RADIANS_PER_DEGREE);
    Rug restless = rug;
    hold(&rug, 25.0f);
    assert_between(hold(&rug, 300.0f), 0.0, 0.2);
    restless.shake_mps2 = 3.0f;
    hold(&restless, 240.0f);
    assert_between(hold(&restless, 300.0f), 0.0, 0.3);
}

TEST(a_slow_even_lean_is_not_taken_for_bias) {
    Rug rug = rug_with(QUAT_IDENTITY);
    hold(&rug, 5.0f);
    /* Taken for bias, it would leave the answer 4 degrees behind. */
    assert_between(turn(&rug, VEC3_RIGHT, 30.0f, 15.0f), 0.0, 1.5);
}

TEST(any_mounting_steers_alike_once_it_has_been_shown_its_right) {
    const Vec3 axes[] = {VEC3_UP, VEC3_RIGHT, VEC3_FORWARD, vec3_unit((Vec3){1, 2, 3}, VEC3_UP)};
    for (int i = 0; i < 8 * COUNT_OF(axes); i++) {
        Rug rug = rug_with(quat_about(axes[i % 4], TAU * (float)(i >> 2) / 8.0f));
        hold(&rug, 4.0f);
        assert_false(tilt_learn_right(&rug.tilt));
        turn(&rug, VEC3_FORWARD, 14.5f, 0.2f);
        hold(&rug, 0.5f);
        assert_true(tilt_learn_right(&rug.tilt));
        expect_stick(&rug, &usual, 0.5, 0.0);
        turn(&rug, VEC3_FORWARD, -14.5f, 0.2f);
        turn(&rug, VEC3_RIGHT, 14.5f, 0.2f);
        expect_stick(&rug, &usual, 0.0, 0.5);
        turn(&rug, VEC3_UP, 90.0f, 1.0f);
        expect_stick(&rug, &usual, 0.0, 0.5);
    }
}

TEST(feel_is_tunable_and_holding_still_levels_only_outside_play) {
    Rug rug = rug_with(QUAT_IDENTITY);
    hold(&rug, 2.0f);
    turn(&rug, VEC3_FORWARD, -7.0f, 0.2f);
    hold(&rug, 30.0f);
    expect_stick(&rug, &usual, -0.2, 0.0);
    expect_stick(&rug, &(TiltFeel){4.0f, 2.0f}, -0.8, 0.0);
    expect_stick(&rug, &(TiltFeel){4.0f, 8.0f}, 0.0, 0.0);
    rug.level_after_s = 2.0f;
    hold(&rug, 0.1f);
    expect_stick(&rug, &usual, 0.0, 0.0);
}

TEST(the_oldest_mount_makes_way) {
    TiltSettings settings = tilt_settings_default();
    for (int i = 0; i <= MOUNTS_MAX; i++) {
        tilt_settings_mount(&settings, (char[]){(char)('a' + i), '\0'}, VEC3_FORWARD);
    }
    assert_near(tilt_settings_right(&settings, "a").z, 0.0, 0.0);
    assert_near(tilt_settings_right(&settings, "b").z, -1.0, 0.0);
}

static void lean(Speller *speller, float x, float y, float seconds) {
    for (int frame = 0; frame < (int)(seconds / 0.02f); frame++) {
        speller_update(speller, (Stick){x, y}, 0.02f);
    }
    speller_update(speller, (Stick){0}, 0.02f);
}

TEST(a_slow_and_crooked_speller_gets_the_name_they_meant) {
    Speller speller = {.armed = true};
    lean(&speller, 0.5f, 0.2f, 0.5f);
    lean(&speller, 0.4f, 0.9f, 60.0f);
    lean(&speller, 0.1f, 0.1f, 3600.0f);
    assert_string_equal(speller.letters, "A");
    lean(&speller, 1.0f, 0.0f, 1.0f);
    assert_between(speller_letter(&speller, 0), 'G', 'K');
    lean(&speller, 0.0f, 1.0f, 0.2f);
    lean(&speller, 0.0f, -1.0f, 5.0f);
    assert_string_equal(speller.letters, "A");
    for (int i = 0; i < 2 * SPELLER_LETTERS_MAX; i++) {
        lean(&speller, 0.0f, 1.0f, 0.2f);
    }
    assert_int_equal(strlen(speller.letters), SPELLER_LETTERS_MAX);
    assert_false(speller.done);
}

TEST(two_share_a_keyboard_and_a_joy_con_without_sensors_is_reported) {
    assert_int_equal(SDL_Init(SDL_INIT_EVENTS), 0);
    Devices *devices = devices_open();
    devices_pads(devices)->player_count = 2;
    hands_tap(SDL_SCANCODE_A);
    hands_tap(SDL_SCANCODE_UP);
    Hands hands = devices_poll(devices, 0.02f);
    assert_true(hands.controls.keys.x == -1.0f && hands.controls.keys.y == 0.0f);
    assert_true(hands.guests[0].keys.x == 0.0f && hands.guests[0].keys.y == 1.0f);
    assert_false(hands.news.lacks_udev_rule);
    SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                                           .nbuttons = 8, .vendor_id = 0x057e,
                                                           .product_id = 0x2006});
    assert_true(devices_poll(devices, 0.02f).news.lacks_udev_rule);
    devices_close(devices);
    SDL_Quit();
}
