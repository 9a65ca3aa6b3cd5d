/* Fake Joy-Cons under SDL's real driver. */
#include "proto/host/clock.h"
#include "tests/support/carpet_rig.h"
#include "tests/support/real_server.h"
#include "tests/window/joy_con/joy_con.h"
#include "tests/window/support/cabinet.h"

enum { POLL_US = 20 * US_PER_MS, PATIENCE_US = 120 * US_PER_S, REPLUG_US = 10 * US_PER_S };

/* Either a whole client, or only its devices. */
typedef struct {
    JoyCons *joy_cons;
    JoyCon *rugs[2];
    Cabinet *cabinet;
    Devices *devices;
    Hands hands;
    int64_t deadline_us;
} Den;

static Den den_open(void) {
    JoyCons *all = joy_cons_open();
    return (Den){all,
                 {joy_con_of(all, JOY_CON_LEFT), joy_con_of(all, JOY_CON_RIGHT)},
                 .deadline_us = clock_now().us + PATIENCE_US};
}

static void idle(Den *den, const char *what) {
    if (den->cabinet) {
        cabinet_idle(den->cabinet, what);
        den->hands = den->cabinet->app->hands;
        return;
    }
    assert_that(clock_now().us < den->deadline_us, "waited in vain for %s", what);
    clock_sleep_until(clock_now().us + POLL_US);
    den->hands = devices_poll(den->devices, (float)POLL_US / US_PER_S);
}

#define wait_until(den, condition)                                                                 \
    do {                                                                                           \
        idle((den), #condition);                                                                   \
    } while (!(condition))

static bool is_heard(Den *den, int player) {
    const Pad *pad = pads_in_hand(devices_pads(den->devices), player);
    return pad && pad->tilt.levelled && pad->tilt.plumb.first_samples > 0;
}

/* SDL gives its handshake only a moment, which a busy machine can miss. */
static void connect_rug(Den *den, int player) {
    while (!is_heard(den, player)) {
        int64_t replug_us = clock_now().us + REPLUG_US;
        joy_con_unplug(den->rugs[player]);
        wait_until(den, !den->hands.has_tilt[player]);
        joy_con_plug(den->rugs[player]);
        wait_until(den, is_heard(den, player) || clock_now().us > replug_us);
    }
}

static bool is_near(Stick stick, float x, float y) {
    return fabsf(stick.x - x) < 0.1f && fabsf(stick.y - y) < 0.1f;
}

TEST(each_joy_con_steers_and_rumbles_for_its_own_player_and_comes_back_to_them) {
    Den den = den_open();
    assert_int_equal(SDL_Init(SDL_INIT_EVENTS), 0);
    den.devices = devices_open();
    devices_pads(den.devices)->player_count = 2;
    devices_set_grip(den.devices, GRIP_PLAY);
    connect_rug(&den, 0);
    connect_rug(&den, 1);
    joy_con_lean(den.rugs[0], 14.5f, 0.0f);
    joy_con_lean(den.rugs[1], -14.5f, 27.0f);
    wait_until(&den, is_near(den.hands.controls.move, 0.5f, 0.0f) &&
                         is_near(den.hands.guests[0].move, -0.5f, 1.0f));
    assert_near(den.hands.guests[0].left_trigger, TRIGGER_FULL, 0.1);

    devices_rumble(den.devices, 1, (Rumble){1.0f, 60.0f});
    wait_until(&den, joy_con_rumbles(den.rugs[1]) > 0);
    assert_int_equal(joy_con_rumbles(den.rugs[0]), 0);

    joy_con_unplug(den.rugs[0]);
    joy_con_unplug(den.rugs[1]);
    wait_until(&den, den.hands.pad_count == 0);
    assert_true(is_near(den.hands.guests[0].move, 0.0f, 0.0f));
    /* In the other order, and still leaning. */
    connect_rug(&den, 1);
    assert_false(den.hands.has_tilt[0]);
    connect_rug(&den, 0);
    wait_until(&den, is_near(den.hands.controls.move, 0.5f, 0.0f) &&
                         is_near(den.hands.guests[0].move, -0.5f, 1.0f));
    devices_close(den.devices);
    SDL_Quit();
    joy_cons_close(den.joy_cons);
}

static void level(Den *den, int player) {
    const Speller *speller = &den->cabinet->app->locals.spellers[player];
    joy_con_lean(den->rugs[player], 0.0f, 0.0f);
    wait_until(den, speller->armed && is_near(den->hands.tilts[player], 0.0f, 0.0f));
}

/* For letters near the start of the wheel. */
static void spell(Den *den, int player, const char *letters) {
    const Speller *speller = &den->cabinet->app->locals.spellers[player];
    for (; *letters; letters++) {
        level(den, player);
        while (speller_letter(speller, 0) != *letters) {
            int before = speller->wheel;
            joy_con_lean(den->rugs[player], speller_letter(speller, 0) < *letters ? 13 : -13, 0.0f);
            wait_until(den, speller->wheel != before);
            level(den, player);
        }
        joy_con_lean(den->rugs[player], 0.0f, 25.0f);
        wait_until(den, !speller->armed);
    }
    joy_con_lean(den->rugs[player], 0.0f, 0.0f);
}

static float across_m(const Den *den, int seat) {
    const Theatre *theatre = &den->cabinet->app->theatre;
    CarpetFlierView flier;
    assert_true(carpet_flier_in_scene(theatre->world->data, &theatre->scene, seat, &flier));
    return flier.x_m;
}

static void fly(Den *den) {
    const App *app = den->cabinet->app;
    wait_until(den, app->theatre.pane_count == 2 && app->visit.status.room.phase == PHASE_PLAYING);
    float start_m[2] = {across_m(den, 0), across_m(den, 1)};
    joy_con_lean(den->rugs[0], 20.0f, 0.0f);
    joy_con_lean(den->rugs[1], -20.0f, 0.0f);
    wait_until(den, across_m(den, 0) > start_m[0] + 6.0f && across_m(den, 1) < start_m[1] - 6.0f);

    joy_con_unplug(den->rugs[0]);
    wait_until(den, cabinet_shows(den->cabinet, "Connect the controller again"));
    joy_con_lean(den->rugs[0], -20.0f, 0.0f);
    connect_rug(den, 0);
    wait_until(den, across_m(den, 0) < start_m[0] - 2.0f);
    wait_until(den, joy_con_rumbles(den->rugs[0]) > 0 && joy_con_rumbles(den->rugs[1]) > 0);
    joy_con_lean(den->rugs[0], 0.0f, 0.0f);
    joy_con_lean(den->rugs[1], 0.0f, 0.0f);
}

TEST(two_rugs_sign_the_scoreboard_and_race_on_a_real_server_by_tilting_alone) {
    if (!test_full_length()) {
        skip();
    }
    Den den = den_open();
    Path content = test_folder();
    carpet_paint(&content, "tree", 700, DOTS({0, 0, 20}));
    RealServer server = real_server_start(ARGS("--content", content.text));
    den.cabinet = cabinet_open(ARGS("--connect", server.address, "--mode", "carpet", "--course",
                                    "test", "--bots", "0", "--local", "2"),
                               DEVICE_KEYBOARD);
    App *app = den.cabinet->app;
    den.devices = app->devices;
    connect_rug(&den, 0);
    connect_rug(&den, 1);
    cabinet_wait_for_text(den.cabinet, "Hold a tilt to the right");
    cabinet_keep_picture(den.cabinet, "lobby-tilt");
    joy_con_lean(den.rugs[1], 27.0f, 0.0f);
    cabinet_wait_for_screen(den.cabinet, &scoreboard_screen);
    joy_con_lean(den.rugs[1], 0.0f, 0.0f);
    spell(&den, 0, "AB\n");
    spell(&den, 1, "CA\n");
    fly(&den);
    cabinet_wait_for_text(den.cabinet, "AB · Saved");
    cabinet_wait_for_text(den.cabinet, "CA · Saved");
    cabinet_press(den.cabinet, PRESS_MENU);
    cabinet_choose(den.cabinet, "Tilt");
    cabinet_choose(den.cabinet, "Learn the mounting");
    cabinet_wait_until(den.cabinet, !cabinet_shows(den.cabinet, "Hold it level"));
    joy_con_lean(den.rugs[0], 0.0f, 27.0f);
    wait_until(&den, is_near(den.hands.tilts[0], 1.0f, 0.0f));
    cabinet_keep_picture(den.cabinet, "tilt");
    Path profile = den.cabinet->profile;
    cabinet_close(den.cabinet);
    Settings kept;
    assert_true(settings_read(&kept, profile.text, &(Error){0}));
    assert_int_equal(kept.controls.tilt.mount_count, 1);
    real_server_free(&server);
    joy_cons_close(den.joy_cons);
}
