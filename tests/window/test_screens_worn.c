/* The whole client in a headset that the test makes up, against real servers. */
#include "client/xr/rig.h"
#include "proto/host/clock.h"
#include "tests/support/hall.h"
#include "tests/window/support/cabinet.h"
#include "tests/window/support/measure.h"

enum { IDLE_US = US_PER_S / 8 };
#define EYES_APART_M 0.064f

typedef struct {
    Cabinet *cabinet;
    Rig *rig;
    HeadsetFrame frame;
} Booth;

#define wear_until(booth, condition)                                                               \
    while (!(condition)) {                                                                         \
        assert_that(clock_now().us < (booth)->cabinet->deadline_us, "waited for %s", #condition);  \
        clock_sleep_until((booth)->cabinet->app->now_us + IDLE_US);                                \
        step(booth);                                                                               \
    }

static void put_head(Booth *booth, Placement head) {
    Tracking *tracking = &booth->frame.tracking;
    tracking->head_tracked = true;
    tracking->head = head;
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        Vec3 at = placement_apply(head, (Vec3){((float)eye - 0.5f) * EYES_APART_M, 0.0f, 0.0f});
        tracking->eyes[eye] = camera_perspective(at, head.rotation, PI / 2, 1.0f);
    }
}

static Booth booth_open(const char *const *arguments) {
    Booth booth = {.cabinet = cabinet_open(arguments, DEVICE_KEYBOARD)};
    Error error;
    booth.rig = rig_create(booth.cabinet->app, &error);
    assert_that(booth.rig, "%s", error.text);
    booth.frame = (HeadsetFrame){.worn = true, .tracking = tracking_unknown()};
    put_head(&booth, booth.frame.tracking.head);
    return booth;
}

static void booth_close(Booth *booth) {
    rig_destroy(booth->rig);
    cabinet_close(booth->cabinet);
}

static void step(Booth *booth) {
    booth->cabinet->text_count = 0;
    rig_begin_frame(booth->rig, &booth->frame);
    assert_that(rig_end_frame(booth->rig), "it ended: %s", booth->cabinet->app->failure.text);
    booth->frame.stage_moved = false;
}

/* `hazard` is put in after the server has been heard, in place of its own. */
static void photograph(Booth *booth, Picture eyes[EYE_COUNT], const Hazard *hazard) {
    HeadsetFrame frame = booth->frame;
    frame.shows = true;
    rig_begin_frame(booth->rig, &frame);
    if (hazard) {
        booth->rig->post.floor.hazard = *hazard;
        rig_dress_scene(booth->rig);
    }
    Sheet window = {.size = window_size(booth->cabinet->app->window)};
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        rig_draw_eye(booth->rig, eye, &window);
        eyes[eye] = picture_take(window.size);
    }
    assert_true(rig_end_frame(booth->rig));
}

static void free_eyes(Picture eyes[EYE_COUNT]) {
    picture_free(&eyes[0]);
    picture_free(&eyes[1]);
}

static TrackedHand *right_hand(Booth *booth) {
    return &booth->frame.tracking.hands[RIGHT_HAND];
}

static void put_hand(Booth *booth, Placement place) {
    *right_hand(booth) = (TrackedHand){.tracked = true, .grip = place, .aim = place};
    step(booth);
}

static const ShownText *find_text(const Booth *booth, const char *text) {
    for (int i = 0; i < booth->cabinet->text_count; i++) {
        if (text_equal(booth->cabinet->texts[i].text, text)) {
            return &booth->cabinet->texts[i];
        }
    }
    return NULL;
}

static void point_and_click(Booth *booth, const char *text) {
    wear_until(booth, find_text(booth, text));
    const Panel *panel = &booth->rig->panel;
    Point at = rect_centre(find_text(booth, text)->where);
    Vec3 target = placement_apply(panel->place,
                                  (Vec3){(at.x / CANVAS_WIDTH - 0.5f) * panel->width_m,
                                         (0.5f - at.y / CANVAS_HEIGHT) * panel->height_m, 0.0f});
    Vec3 hand = {0.3f, 1.1f, -0.2f};
    put_hand(booth, (Placement){hand, quat_look(vec3_sub(target, hand), VEC3_UP)});
    right_hand(booth)->trigger = 1.0f;
    step(booth);
    right_hand(booth)->trigger = 0.0f;
}

static void expect_a_vignette_to_spare_the_middle(Booth *booth) {
    Sheet window = {.size = window_size(booth->cabinet->app->window)};
    Picture pictures[2];
    rig_begin_frame(booth->rig, &booth->frame);
    for (int closed = 0; closed <= 1; closed++) {
        booth->rig->periphery.vignette = (float)closed;
        rig_draw_eye(booth->rig, 0, &window);
        pictures[closed] = picture_take(window.size);
    }
    assert_true(rig_end_frame(booth->rig));
    const Rect side = {0.0f, 0.0f, 0.1f, 1.0f};
    assert_between(colour_brightness(picture_mean(&pictures[0], side)), 0.01, 1.0);
    assert_between(colour_brightness(picture_mean(&pictures[1], side)), 0.0, 0.001);
    assert_near(picture_change(&pictures[0], &pictures[1], (Rect){0.4f, 0.4f, 0.2f, 0.2f}), 0.0,
                0.0);
    free_eyes(pictures);
}

TEST(a_race_is_started_with_the_pointer_and_ridden_from_where_the_head_rested) {
    Booth booth = booth_open(ARGS("--xr", "--bots", "0"));
    const App *app = booth.cabinet->app;
    Placement sitting = {{0.5f, 1.2f, 0.3f}, quat_about(VEC3_UP, 0.4f)};
    put_head(&booth, sitting);
    step(&booth);
    wear_until(&booth, app->theatre.view && app_screen(app) == &lobby_screen);
    assert_int_equal(booth.rig->posture, POSTURE_SCREEN);
    point_and_click(&booth, "Start");
    wear_until(&booth, app->theatre.live);
    assert_int_equal(booth.rig->posture, POSTURE_SEATED);
    assert_near(vec3_length(booth.rig->wearer.body.parts[BODY_HEAD].position), 0.0, 1e-5);

    /* Taken off for a while, it keeps its link and its seat. */
    booth.frame.worn = booth.frame.tracking.head_tracked = false;
    wear_until(&booth, app->theatre.scene.tick > GO_TICK);
    assert_int_equal(app->visit.status.state, LINK_ONLINE);
    put_head(&booth, sitting);
    right_hand(&booth)->trigger = 1.0f;
    wear_until(&booth, booth.rig->periphery.vignette > 0.35f);

    expect_a_vignette_to_spare_the_middle(&booth);

    booth.frame.tracking.hands[LEFT_HAND].buttons[HAND_MENU] = true;
    step(&booth);
    assert_ptr_equal(app_screen(app), &menu_screen);
    booth_close(&booth);
}

static void touch(Booth *booth, Placement stage, int mark) {
    const Aligner *aligner = &booth->rig->post.aligner;
    Vec3 on_stage = placement_apply(placement_inverse(stage), hall_marks[mark]);
    put_hand(booth, (Placement){on_stage, QUAT_IDENTITY});
    right_hand(booth)->trigger = 1.0f;
    wear_until(booth, aligner->mark != mark);
}

/* How far across a picture the pixels are that differ from another's, 0 to 1. */
static float middle_of_change(const Picture *before, const Picture *after) {
    float sum = 0.0f;
    float weight = 0.0f;
    float width = 1.0f / (float)after->size.width;
    for (int column = 0; column + 2 < after->size.width; column++) {
        float left = (float)column * width;
        float change = picture_change(before, after, (Rect){left, 0.4f, 2.0f * width, 0.2f});
        sum += change * (left + width);
        weight += change;
    }
    assert_true(weight > 0.0f);
    return sum / weight;
}

/* With 90 degrees across, something 0.3 m ahead shifts by 0.064 / 0.3 / 2 of the picture. */
static void expect_a_hand_in_stereo(Booth *booth) {
    Picture empty[EYE_COUNT];
    Picture shown[EYE_COUNT];
    Placement head = {{0.0f, STANDING_HEAD_M, 0.0f}, quat_about(VEC3_RIGHT, 0.5f * PI)};
    put_head(booth, head);
    right_hand(booth)->tracked = false;
    photograph(booth, empty, NULL);
    put_hand(booth, placement_join(head, (Placement){{0.0f, 0.0f, -0.3f}, QUAT_IDENTITY}));
    photograph(booth, shown, NULL);
    assert_near(middle_of_change(&empty[0], &shown[0]), 0.5 + 0.053, 0.015);
    assert_near(middle_of_change(&empty[1], &shown[1]), 0.5 - 0.053, 0.015);
    free_eyes(empty);
    free_eyes(shown);
    put_head(booth, tracking_unknown().head);
}

static float redness(const Picture *picture, float across) {
    Colour colour = picture_mean(picture, (Rect){across, 0.1f, 0.1f, 0.3f});
    return colour.r - colour.g;
}

static void expect_a_hazard_to_glow_on_its_side(Booth *booth) {
    Picture eyes[EYE_COUNT];
    Placement head = placement_join(booth->rig->stage, booth->frame.tracking.head);
    photograph(booth, eyes,
               &(Hazard){HAZARD_PERSON, 1.0f, placement_apply(head, (Vec3){1, 0, 0.5f})});
    assert_between(redness(&eyes[0], 0.9f), 0.5, 1.0);
    assert_between(redness(&eyes[0], 0.0f), -1.0, 0.3);
    free_eyes(eyes);
}

static void play_to_the_results(Booth *booth, RealServer *server) {
    const Visit *visit = &booth->cabinet->app->visit;
    wear_until(booth, hall_session_starts(server, 1));
    wear_until(booth,
               visit->status.room.phase == PHASE_PLAYING && !booth->rig->notice.title.text[0]);
    real_server_tell(server, ARGS("end", "hall"));
    wear_until(booth, booth->rig->notice.figure == FIGURE_RESULTS);
    if (getenv("SLIPWAKE_PICTURES")) {
        Picture eyes[EYE_COUNT];
        photograph(booth, eyes, NULL);
        picture_keep(&eyes[0], "xr-results");
        free_eyes(eyes);
    }
}

TEST(a_station_is_enrolled_aligned_heard_and_recentred) {
    RealServer server = hall_start();
    Booth booth = booth_open(ARGS("--xr", "--station", "a", "--connect", server.address));
    const Rig *rig = booth.rig;
    wear_until(&booth, rig->notice.large.text[0]);
    assert_true(hall_station_has(&server, 0, rig->notice.large.text));
    expect_a_hand_in_stereo(&booth);
    real_server_tell(&server, ARGS("enrol", "a"));
    wear_until(&booth, rig->notice.figure == FIGURE_PLAN && rig->app->theatre.view);
    assert_int_equal(rig->posture, POSTURE_SCREEN);

    Placement stage = {{0.5f, 0.02f, -1.0f}, quat_about(VEC3_UP, 2.0f)};
    touch(&booth, stage, 0);
    touch(&booth, stage, 1);
    assert_int_equal(rig->posture, POSTURE_STANDING);
    Vec3 head = placement_apply(stage, booth.frame.tracking.head.position);
    wear_until(&booth, vec3_distance(hall_body_part(&server, 0, "head"), head) < 0.005f);
    expect_a_hazard_to_glow_on_its_side(&booth);
    /* A station is ready only while its frames come quickly. */
    if (test_full_length()) {
        play_to_the_results(&booth, &server);
    }

    right_hand(&booth)->buttons[HAND_SECONDARY] = true;
    wear_until(&booth, rig->app->visit.status.station.help_called);
    booth.frame.stage_moved = true;
    booth.frame.worn = false;
    wear_until(&booth, hall_station_has(&server, 0, "\"worn\":false,\"alignment\":\"recentred\""));
    assert_int_equal(rig->posture, POSTURE_SCREEN);
    booth_close(&booth);
    real_server_free(&server);
}

TEST(a_missing_runtime_is_told_in_one_line) {
    Path folder = test_folder();
    const char *const manifests[] = {
        "{",
        "{\"file_format_version\": \"1.0.0\", \"runtime\": {\"library_path\": \"./gone.so\"}}"};
    for (int i = 0; i < COUNT_OF(manifests); i++) {
        char setting[2 * PATH_SIZE];
        text_format(setting, sizeof setting, "XR_RUNTIME_JSON=%s",
                    test_write(&folder, "runtime.json", manifests[i]).text);
        ProgramDef def = {.environment = ARGS(setting, "XR_LOADER_DEBUG")};
        Program *client = program_run(ARGS("slipwake", "--xr"), &def, EXIT_FAILED);
        const char *errors = program_errors(client);
        assert_true(text_starts_with(errors, "slipwake: no OpenXR runtime answers"));
        assert_string_equal(strchr(errors, '\n'), "\n");
        program_free(client);
    }
}
