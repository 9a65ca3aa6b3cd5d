#include "client/xr/rig.h"

#include "shared/core/memory.h"

#define SHEET_HIGH ((PixelSize){1920, 1080})
#define SHEET_LOW ((PixelSize){960, 540})
#define CLOCK_PERIOD_S 3600.0f
#define SIGNAL_GAIN 0.6f
#define ALARM_RANGE_M 3.0f

static const Tone signal_tones[SIGNAL_COUNT][2] = {
    [SIGNAL_ALARM] = {{WAVE_SQUARE, 0.25f, 880, .length_s = 0.1f, .cutoff_hz = 4000},
                      {WAVE_SINE, 0.4f, 1245, .length_s = 0.1f}},
    [SIGNAL_SUCCESS] = {{WAVE_SINE, 0.4f, 660, .length_s = 0.15f},
                        {WAVE_SINE, 0.4f, 990, .start_s = 0.09f, .length_s = 0.3f}},
    [SIGNAL_REFUSAL] = {{WAVE_TRIANGLE, 0.5f, 260, .length_s = 0.2f},
                        {WAVE_TRIANGLE, 0.5f, 185, .start_s = 0.15f, .length_s = 0.4f}},
};

Rig *rig_create(App *app, Error *error) {
    Rig *rig = NEW(Rig);
    *rig = (Rig){.app = app, .is_station = app->options->station != NULL};
    rig->stereo = stereo_create(app->renderer, error);
    rig->props = props_create(app->renderer, error);
    if (!rig->stereo || !rig->props) {
        rig_destroy(rig);
        return NULL;
    }
    rig->sheet =
        sheet_create(renderer_quality(app->renderer) == QUALITY_HIGH ? SHEET_HIGH : SHEET_LOW);
    rig->post = post_create(&app->visit);
    rig->stage = rig->seat = rig->room_in_scene = PLACEMENT_IDENTITY;
    audio_use_hrtf(app->audio);
    for (int signal = 0; signal < SIGNAL_COUNT; signal++) {
        const Tone *tones = signal_tones[signal];
        rig->signals[signal] = audio_add(app->audio, synth_once(tones, COUNT_OF(signal_tones[0])));
    }
    return rig;
}

void rig_destroy(Rig *rig) {
    if (rig) {
        rig->app->theatre.wearer = NULL;
        sheet_destroy(&rig->sheet);
        props_destroy(rig->props);
        stereo_destroy(rig->stereo);
        free(rig);
    }
}

/* --- Reading --- */

static void play_signals(const Rig *rig, const PostNews *news) {
    Audio *audio = rig->app->audio;
    Emitter emitter = {.gain = SIGNAL_GAIN};
    if (news->success || news->refusal) {
        audio_play(audio, rig->signals[news->success ? SIGNAL_SUCCESS : SIGNAL_REFUSAL], &emitter);
    }
    if (news->alarm) {
        /* Only on foot is the listener where the wearer is, and standing still. */
        emitter.range_m = rig->posture == POSTURE_STANDING ? ALARM_RANGE_M : 0.0f;
        emitter.position = placement_apply(rig->room_in_scene, rig->post.floor.hazard.place);
        audio_play(audio, rig->signals[SIGNAL_ALARM], &emitter);
    }
}

static Rumble keep_post(Rig *rig, const HeadsetFrame *frame) {
    App *app = rig->app;
    PostNews news = post_update(&rig->post, &app->visit, frame, &rig->gestures, app->dt_s);
    play_signals(rig, &news);
    if (rig->post.aligner.placed) {
        rig->panel.hung &= !news.success;
        rig->stage = rig->post.aligner.stage;
    }
    rig->notice = notice_choose(&rig->post, &app->visit, frame->tracking.head_tracked, app->now_us);
    return news.rumble;
}

static Posture choose_posture(const Rig *rig) {
    const App *app = rig->app;
    const Visit *visit = &app->visit;
    bool is_lost = rig->is_station && !rig->post.aligner.placed;
    if (!app->theatre.view || is_lost || (!rig->is_station && app_screen(app)->has_own_scene)) {
        return POSTURE_SCREEN;
    }
    Posture posture = view_posture(app->theatre.view);
    bool rides = visit_in_game(visit) && visit_seat(visit) != NO_SEAT;
    return posture == POSTURE_SEATED && !rides ? POSTURE_SCREEN : posture;
}

static PanelUse choose_panel(const Rig *rig) {
    if (rig->points || rig->notice.title.text[0]) {
        return rig->points ? PANEL_NEAR : PANEL_NOTICE;
    }
    static const PanelUse in_play[] = {[POSTURE_SCREEN] = PANEL_CINEMA,
                                       [POSTURE_SEATED] = PANEL_DASH,
                                       [POSTURE_STANDING] = PANEL_OVERHEAD};
    return in_play[rig->posture];
}

static void take_stance(Rig *rig, bool recentred) {
    App *app = rig->app;
    Posture before = rig->posture;
    rig->posture = choose_posture(rig);
    bool is_watching = app_screen(app)->grip != GRIP_PLAY || visit_seat(&app->visit) == NO_SEAT;
    rig->points = !rig->is_station && is_watching;
    if (!rig->is_station && rig->posture == POSTURE_STANDING &&
        app_screen(app)->grip == GRIP_PLAY) {
        rig->stage = stance_roam(rig->stage, &rig->tracking, &rig->gestures, app->dt_s);
    }
    Placement head = placement_join(rig->stage, rig->tracking.head);
    if (rig->posture != before || recentred) {
        rig->seat = placement_levelled(head);
        rig->panel.hung = false;
        rig->comfort = (Comfort){0};
    }
    PanelUse use = choose_panel(rig);
    panel_follow(&rig->panel, use, use == PANEL_DASH ? rig->seat : head, app->dt_s);
    rig->body = tracking_body(&rig->tracking, rig->stage);
}

static void dress_wearer(Rig *rig) {
    Placement origin = rig->posture == POSTURE_SEATED ? rig->seat : PLACEMENT_IDENTITY;
    rig->wearer = (Wearer){
        .body =
            tracking_body(&rig->tracking, placement_join(placement_inverse(origin), rig->stage)),
        .sight = tracking_sight(&rig->tracking),
        .floor = rig->is_station ? &rig->post.floor : NULL,
    };
    /* A trigger that touches a mark or clicks a button does not also fire. */
    bool plays = !rig->points && !rig->notice.title.text[0];
    for (int side = 0; plays && side < HAND_COUNT; side++) {
        rig->wearer.triggers[side] = rig->gestures.triggers[side].held;
        rig->wearer.squeezes[side] = rig->gestures.squeezes[side].held;
    }
    rig->app->theatre.wearer = rig->posture == POSTURE_SCREEN ? NULL : &rig->wearer;
    if (plays) {
        gestures_add_controls(&rig->gestures, &rig->app->hands.controls);
    } else {
        rig->app->hands.controls = (Controls){.device = DEVICE_GAMEPAD};
    }
}

/* --- Drawing --- */

static void show_post(Rig *rig) {
    App *app = rig->app;
    Canvas *canvas = renderer_canvas(app->renderer);
    if (rig->notice.title.text[0]) {
        notice_draw(&rig->notice, canvas, &rig->post, &app->visit);
    } else if (app->theatre.live) {
        view_hud(app->theatre.view, &app->theatre.frame);
    }
    notice_draw_help(canvas, &rig->gestures, &app->visit.status.station);
    ui_begin(&app->ui, canvas, &(MenuInput){0}, &app->layers[0].memory, app->dt_s);
    toasts_show(&app->toasts, &app->ui, app->dt_s);
}

static void show_menus(Rig *rig) {
    Pointer pointer;
    float distance_m;
    bool hits = rig->tracking.hands[gestures_pointing_hand(&rig->gestures)].tracked &&
                panel_hit(&rig->panel, rig_ray(rig), &pointer, &distance_m);
    bool in_play = app_screen(rig->app)->grip == GRIP_PLAY && !rig->points;
    gestures_add_menu(&rig->gestures, hits ? &pointer : NULL, in_play, &rig->app->hands.menu);
    app_show_screen(rig->app);
}

/* The theatre goes onto the sheet with the canvas, or else stays queued for the eyes. */
static Rumble show_sheet(Rig *rig, bool seen) {
    App *app = rig->app;
    bool hides_screen = rig->notice.title.text[0] || !seen;
    stereo_hold_scene(rig->stereo, rig->posture != POSTURE_SCREEN || hides_screen);
    renderer_begin_sheet(app->renderer, &rig->sheet);
    Rumble rumble = {0};
    if (rig->is_station || !app_screen(app)->has_own_scene) {
        rumble = theatre_show(&app->theatre, &app->visit, &app->hands.controls, app->dt_s);
    }
    if (rig->is_station) {
        show_post(rig);
    } else {
        show_menus(rig);
    }
    renderer_end_frame(app->renderer);
    if (seen) {
        sheet_show(&rig->sheet);
    }
    return rumble;
}

/* The game's rumble is most often a recoil, so it goes to a hand that alone is firing. A warning
 * goes to both, and comes first. */
static RigNews share_rumble(const Rig *rig, Rumble of_post, Rumble of_game) {
    const bool *firing = rig->wearer.triggers;
    RigNews news = {0};
    for (int side = 0; side < HAND_COUNT; side++) {
        bool idle = rig->posture == POSTURE_STANDING && !firing[side] && firing[1 - side];
        bool warned = of_post.strength > 0.0f || rig->post.floor.hazard.kind != HAZARD_NONE;
        news.rumbles[side] = warned || idle ? of_post : of_game;
    }
    return news;
}

RigNews rig_begin_frame(Rig *rig, const HeadsetFrame *frame) {
    App *app = rig->app;
    app_begin_frame(app);
    /* The first pose that is really tracked replaces a guess. */
    bool found = frame->tracking.head_tracked && !rig->has_been_tracked;
    rig->has_been_tracked |= found;
    rig->tracking = frame->tracking;
    rig->time_s = fmodf(rig->time_s + app->dt_s, CLOCK_PERIOD_S);
    gestures_update(&rig->gestures, &rig->tracking, app->dt_s);
    Rumble of_post = rig->is_station ? keep_post(rig, frame) : (Rumble){0};
    take_stance(rig, frame->recentred || found);
    dress_wearer(rig);
    Rumble of_game = show_sheet(rig, frame->shows);
    rig_dress_scene(rig);
    return share_rumble(rig, of_post, of_game);
}

void rig_draw_eye(Rig *rig, int eye, const Sheet *sheet) {
    const Camera *head = stereo_head(rig->stereo);
    Camera camera = rig->tracking.eyes[eye];
    Placement from_head = placement_join(placement_inverse(rig->tracking.head),
                                         (Placement){camera.position, camera.rotation});
    Placement in_scene = placement_join((Placement){head->position, head->rotation}, from_head);
    camera.position = in_scene.position;
    camera.rotation = in_scene.rotation;
    camera.near_m = head->near_m;
    camera.far_m = head->far_m;
    stereo_draw_eye(rig->stereo, &camera, &rig->periphery, sheet);
}

bool rig_end_frame(Rig *rig) {
    App *app = rig->app;
    stereo_drop_scene(rig->stereo);
    stereo_hold_scene(rig->stereo, false);
    /* Nobody at a station can answer a failure or a refusal. */
    const LinkStatus *status = &app->visit.status;
    if (rig->is_station && status->refusal_count > 0 && status->refusal.reason == REFUSED_ROOM) {
        Error error;
        error_set(&error, "%s", status->refusal.text);
        app_fail(app, &error);
    }
    return app_end_frame(app) && !(rig->is_station && status->state == LINK_FAILED);
}
