/* Bindings, feel, prompts, and the file that keeps them. */
#include "client/app/settings.h"
#include "client/input/devices.h"
#include "client/input/legend.h"
#include "proto/host/files.h"
#include "shared/content/source.h"
#include "tests/support/resave.h"
#include "tests/window/support/hands.h"

#define FRAME_S 0.02f
#define GRAVITY_MPS2 9.81f

typedef struct {
    Devices *devices;
    Pads *pads;
    VirtualPad pad;
} Desk;

static Controls poll(Desk *desk) {
    return devices_poll(desk->devices, FRAME_S).controls;
}

static void desk_open(Desk *desk) {
    assert_int_equal(SDL_Init(SDL_INIT_EVENTS), 0);
    desk->devices = devices_open();
    desk->pads = devices_pads(desk->devices);
    devices_set_grip(desk->devices, GRIP_PLAY);
    virtual_pad_plug(&desk->pad);
    poll(desk);
}

static void desk_close(Desk *desk) {
    virtual_pad_unplug(&desk->pad);
    devices_close(desk->devices);
    SDL_Quit();
}

static Controls push(Desk *desk, SDL_GameControllerAxis axis, float share) {
    virtual_pad_axis(&desk->pad, axis, share);
    return poll(desk);
}

TEST(thrust_is_full_at_four_fifths_of_a_trigger_whatever_its_dead_zone) {
    Desk desk;
    desk_open(&desk);
    desk.pads->settings.trigger_dead_zone = 0.4f;
    assert_near(push(&desk, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.39f).right_trigger, 0.0, 0.0);
    assert_near(push(&desk, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.6f).right_trigger,
                0.5 * TRIGGER_FULL, 0.002);
    assert_near(push(&desk, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.8f).right_trigger, TRIGGER_FULL,
                0.002);
    desk_close(&desk);
}

TEST(the_right_stick_is_a_throttle_in_a_race_but_looks_about_on_the_raft) {
    Desk desk;
    desk_open(&desk);
    assert_near(push(&desk, SDL_CONTROLLER_AXIS_RIGHTY, 0.55f).left_trigger, 0.5 * TRIGGER_FULL,
                0.01);
    assert_near(push(&desk, SDL_CONTROLLER_AXIS_RIGHTY, -1.0f).right_trigger, TRIGGER_FULL, 0.001);
    desk.pads->settings.stick_throttle = false;
    assert_near(poll(&desk).right_trigger, 0.0, 0.0);
    desk.pads->settings.stick_throttle = true;
    desk.pads->settings.invert_look = true;
    devices_set_grip(desk.devices, GRIP_AIM);
    assert_near(poll(&desk).right_trigger, 0.0, 0.0);
    assert_near(poll(&desk).look.y, -1.0, 0.001);
    desk_close(&desk);
}

TEST(sensitivity_bends_a_stick_but_its_rim_is_always_full) {
    Desk desk;
    desk_open(&desk);
    desk.pads->settings.stick_dead_zone = 0.0f;
    assert_near(poll(&desk).move.x, 0.0, 0.001);
    desk.pads->settings.stick_sensitivity = 0.25f;
    assert_near(push(&desk, SDL_CONTROLLER_AXIS_LEFTX, 0.475f).move.x, 0.25, 0.01);
    assert_near(push(&desk, SDL_CONTROLLER_AXIS_LEFTX, 1.0f).move.x, 1.0, 0.001);
    desk_close(&desk);
}

static void expect_prompt(const Controls *controls, Device device, const char *prompt,
                          const char *expected) {
    Label label = legend_spell(&controls->legend, device, prompt);
    assert_string_equal(label.text, expected);
}

TEST(a_binding_that_is_taken_is_swapped_and_prompts_follow) {
    Desk desk;
    desk_open(&desk);
    Bindings *bindings = &desk.pads->settings.bindings;
    assert_int_equal(bindings_set(bindings, ACTION_LEFT, SLOT_KEY, SDL_SCANCODE_E), ACTION_USE);
    assert_int_equal(bindings_set(bindings, ACTION_CROUCH, SLOT_PAD, PAD_RIGHT_TRIGGER),
                     ACTION_THRUST);
    hands_tap(SDL_SCANCODE_E);
    hands_tap(SDL_SCANCODE_A);
    Controls controls = push(&desk, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1.0f);
    assert_true(controls.keys.x == -1.0f && controls.pressed[BUTTON_USE]);
    assert_true(controls.pressed[BUTTON_CROUCH] && controls.right_trigger == 0.0f);
    virtual_pad_button(&desk.pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true);
    assert_near(poll(&desk).right_trigger, 1.0, 0.0);

    expect_prompt(&controls, DEVICE_KEYBOARD, "{left right}", "E D / ← →");
    expect_prompt(&controls, DEVICE_KEYBOARD, "{thrust}", "None");
    expect_prompt(&controls, DEVICE_GAMEPAD, "{go}", "LB");
    controls.legend.keys = KEYS_SECOND;
    expect_prompt(&controls, DEVICE_KEYBOARD, "{left right}", "← →");
    controls.legend.family = FAMILY_PLAYSTATION;
    expect_prompt(&controls, DEVICE_GAMEPAD, "Follow: LB RB", "Follow: L1 R1");
    controls.legend.family = FAMILY_JOY_CON;
    expect_prompt(&controls, DEVICE_GAMEPAD, "{go}", "A");
    controls.legend.tilts = true;
    expect_prompt(&controls, DEVICE_GAMEPAD, "{steer} ↑", "Tilt ↑");
    desk_close(&desk);
}

/* A virtual pad has no sensors, so this gives it samples: at rest, after a sudden turn. */
static Controls lean(Desk *desk, Vec3 up) {
    SDL_JoystickID id = SDL_JoystickInstanceID(desk->pad.joystick);
    Pad *pad = pads_find(desk->pads, id);
    pad->tilts = true;
    pad->tilt.neutral = VEC3_UP;
    pad->tilt.levelled = true;
    Vec3 accel = vec3_scale(up, GRAVITY_MPS2);
    SDL_Event event = {.csensor = {.type = SDL_CONTROLLERSENSORUPDATE,
                                   .which = id,
                                   .sensor = SDL_SENSOR_ACCEL,
                                   .data = {accel.x, accel.y, accel.z}}};
    pad->tilt.plumb = (Plumb){0};
    SDL_PushEvent(&event);
    return poll(desk);
}

static const Vec3 to_the_right = {-0.6f, 0.8f, 0.0f};
static const Vec3 to_the_left = {0.6f, 0.8f, 0.0f};
static const Vec3 front_raised = {0.0f, 0.8f, -0.6f};

TEST(tilt_rests_when_another_controller_is_touched_until_it_is_moved_again) {
    Desk desk;
    desk_open(&desk);
    assert_near(lean(&desk, to_the_right).move.x, 1.0, 0.0);
    hands_tap(SDL_SCANCODE_W);
    assert_false(poll(&desk).legend.tilts);
    assert_near(lean(&desk, to_the_right).move.x, 0.0, 0.0);
    assert_near(lean(&desk, to_the_left).move.x, -1.0, 0.0);

    VirtualPad other;
    virtual_pad_plug(&other);
    assert_near(poll(&desk).move.x, -1.0, 0.0);
    virtual_pad_axis(&other, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1.0f);
    assert_near(poll(&desk).move.x, 0.0, 0.0);
    assert_near(lean(&desk, to_the_right).move.x, 0.0, 0.0);
    virtual_pad_unplug(&other);
    desk_close(&desk);
}

TEST(a_tilt_does_not_brake_against_a_trigger) {
    Desk desk;
    desk_open(&desk);
    assert_near(lean(&desk, front_raised).left_trigger, TRIGGER_FULL, 0.001);
    assert_near(push(&desk, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1.0f).left_trigger, 0.0, 0.0);
    desk_close(&desk);
}

TEST(a_lean_held_through_a_countdown_does_not_become_neutral) {
    Desk desk;
    desk_open(&desk);
    lean(&desk, to_the_right);
    desk.pads->level_after_s = 0.0f;
    desk.pads->levels_gently = true;
    assert_near(lean(&desk, to_the_right).move.x, 1.0, 0.0);
    desk.pads->levels_gently = false;
    assert_near(lean(&desk, to_the_right).move.x, 0.0, 0.0);
    desk_close(&desk);
}

static void expect_file(const Path *profile, const char *name, const char *expected) {
    char path[PATH_SIZE];
    Buffer text = {0};
    assert_true(files_join(path, profile->text, name, &(Error){0}));
    assert_true(source_read(path, PATH_SIZE, &text, &(Error){0}));
    assert_true(bytes_equal(buffer_bytes(&text), bytes_of_text(expected)));
    buffer_free(&text);
}

TEST(settings_come_back_as_written_and_a_hand_edited_file_is_backed_up) {
    static const char edited[] = "// mine\n{\"name\": \"Ann\", \"volumes\": {\"music\": 0.5},\n"
                                 "\"bindings\": {\"up\": {\"key\": \"left shift\"}}}";
    Path profile = test_folder();
    Error error;
    Settings written;
    Settings read;
    test_write(&profile, SETTINGS_FILE, edited);
    assert_true(settings_read(&written, profile.text, &error));
    written.calm = true;
    written.quality = DETAIL_LOW;
    tilt_settings_mount(&written.controls.tilt, "rug", VEC3_FORWARD);
    bindings_set(&written.controls.bindings, ACTION_USE, SLOT_KEY, KEY_MOUSE + SDL_BUTTON_X2);
    assert_true(settings_write(&written, profile.text, &error));
    assert_true(settings_write(&written, profile.text, &error));
    expect_file(&profile, SETTINGS_BACKUP_FILE, edited);
    assert_true(settings_read(&read, profile.text, &error));
    assert_string_equal(read.name, "Ann");
    assert_true(read.calm && read.quality == DETAIL_LOW && read.volumes.music == 0.5f);
    assert_near(tilt_settings_right(&read.controls.tilt, "rug").z, -1.0, 0.0);
    assert_int_equal(read.controls.bindings.codes[ACTION_UP][SLOT_KEY], SDL_SCANCODE_LSHIFT);
    assert_memory_equal(&read.controls.bindings, &written.controls.bindings, sizeof(Bindings));
}

TEST(a_bad_settings_file_names_its_line_and_cause_and_is_never_overwritten) {
    static const char *const cases[][2] = {
        {"{\n\"volumes\": {\"music\": 2}}", "music"},
        {"{\n\"version\": 2}", "version"},
        {"{\n\"name\": \" x\"}", "a name is"},
        {"{\n\"bindings\": []}", "must be an object"},
        {"{\n\"bindings\": {\"jump\": {}}}", "jump"},
        {"{\n\"bindings\": {\"up\": {\"keys\": \"W\"}}}", "keys"},
        {"{\n\"bindings\": {\"up\": {\"key\": \"Wheel\"}}}", "must name a key"},
        {"{\n\"bindings\": {\"up\": {\"pad\": 3}}}", "must name a button"},
        {"{\n\"bindings\": {\"up\": {\"key\": \"Escape\"}}}", "fixed use"},
        {"{\n\"controls\": {\"tilt\": {\"feel\": {\"sensitivity\": 0}}}}", "sensitivity"},
    };
    Path profile = test_folder();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        Settings settings;
        test_write(&profile, SETTINGS_FILE, cases[i][0]);
        assert_false(settings_read(&settings, profile.text, &error));
        assert_contains(error.text, "settings.json:2");
        assert_contains(error.text, cases[i][1]);
        settings = settings_default();
        assert_false(settings_write(&settings, profile.text, &error));
        expect_file(&profile, SETTINGS_FILE, cases[i][0]);
    }
}

TEST(settings_may_be_saved_in_any_way_but_not_bind_an_action_twice) {
    Path profile = resave_folder();
    Settings settings;
    Error error;
    for (int way = 0; way < RESAVE_WAYS; way++) {
        resave(&profile, SETTINGS_FILE,
               "{\"name\": \"Zoë\", // me\n\"bindings\": {\n\"up\": {\"key\": \"I\",},\n}}", way);
        assert_that(settings_read(&settings, profile.text, &error), "%s", error.text);
        assert_string_equal(settings.name, "Zoë");
        assert_int_equal(settings.controls.bindings.codes[action_of_word("up")][0], SDL_SCANCODE_I);
    }
    test_write(&profile, SETTINGS_FILE, "{\"bindings\": {\"up\": {},\n\"up\": {}}}");
    assert_false(settings_read(&settings, profile.text, &error));
    assert_contains(error.text, "settings.json:2: up is given twice");
}
