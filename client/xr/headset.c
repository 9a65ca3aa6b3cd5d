#include "client/xr/headset.h"

#include "client/xr/actions.h"
#include "client/xr/graphics.h"
#include "client/xr/lifecycle.h"
#include "shared/core/memory.h"

#include <stdio.h>

#define STEREO XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO

struct Headset {
    Runtime runtime;
    Lifecycle lifecycle;
    Actions actions;
    Swapchain swapchains[EYE_COUNT];
    bool quitting;

    Tracking tracking;
    XrTime display_time;
    XrView views[EYE_COUNT];
    int eyes_drawn;
};

static bool tell_failure(const Headset *headset, Error *error) {
    if (headset->runtime.failed) {
        *error = headset->runtime.failure;
    }
    return !headset->runtime.failed;
}

Headset *headset_open(Error *error) {
    Headset *headset = NEW(Headset);
    headset->tracking = tracking_unknown();
    runtime_open(&headset->runtime);
    if (!tell_failure(headset, error)) {
        headset_close(headset);
        return NULL;
    }
    return headset;
}

bool headset_start(Headset *headset, Error *error) {
    Runtime *runtime = &headset->runtime;
    if (runtime_open_session(runtime) && swapchains_create(runtime, headset->swapchains) &&
        actions_create(runtime, &headset->actions)) {
        PixelSize size = headset->swapchains[0].sheet.size;
        fprintf(stderr, "The headset is on %s, with %dx%d pixels an eye.\n", runtime->name,
                size.width, size.height);
    }
    return tell_failure(headset, error);
}

bool headset_stop(Headset *headset, Error *error) {
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        swapchain_destroy(&headset->swapchains[eye]);
    }
    runtime_close_session(&headset->runtime);
    return tell_failure(headset, error);
}

void headset_close(Headset *headset) {
    runtime_close(&headset->runtime);
    free(headset);
}

bool headset_has_floor(const Headset *headset) {
    return headset->runtime.has_floor;
}

static void do_duty(Headset *headset, Duty duty) {
    Runtime *runtime = &headset->runtime;
    XrSessionBeginInfo begin = {.type = XR_TYPE_SESSION_BEGIN_INFO,
                                .primaryViewConfigurationType = STEREO};
    switch (duty) {
    case DUTY_BEGIN_SESSION:
        runtime_ok(runtime, xrBeginSession(runtime->session, &begin), "begin a session");
        break;
    case DUTY_END_SESSION:
        runtime_ok(runtime, xrEndSession(runtime->session), "end a session");
        break;
    case DUTY_QUIT:
        headset->quitting = true;
        break;
    case DUTY_GIVE_UP:
        runtime_ok(runtime, XR_ERROR_SESSION_LOST, "go on");
        break;
    case DUTY_NONE:
        break;
    }
}

static void hear_events(Headset *headset) {
    Runtime *runtime = &headset->runtime;
    while (!runtime->failed) {
        XrEventDataBuffer event = {.type = XR_TYPE_EVENT_DATA_BUFFER};
        XrResult result = xrPollEvent(runtime->instance, &event);
        if (!runtime_ok(runtime, result, "tell its news") || result == XR_EVENT_UNAVAILABLE) {
            return;
        }
        do_duty(headset, lifecycle_hear(&headset->lifecycle, &event));
    }
}

/* A head that is lost but still turns is carried to where it last was, so that the wearer is
 * shown a steady world and not a black one. False if there is nothing to draw from. */
static bool locate_eyes(Headset *headset) {
    Runtime *runtime = &headset->runtime;
    XrViewLocateInfo info = {.type = XR_TYPE_VIEW_LOCATE_INFO,
                             .viewConfigurationType = STEREO,
                             .displayTime = headset->display_time,
                             .space = runtime->head};
    XrViewState state = {.type = XR_TYPE_VIEW_STATE};
    XrView *views = headset->views;
    views[0] = views[1] = (XrView){.type = XR_TYPE_VIEW};
    uint32_t count = 0;
    if (runtime->failed ||
        !runtime_ok(runtime,
                    xrLocateViews(runtime->session, &info, &state, EYE_COUNT, &count, views),
                    "find the eyes") ||
        !(state.viewStateFlags & XR_VIEW_STATE_ORIENTATION_VALID_BIT)) {
        return false;
    }
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        Placement place =
            placement_join(headset->tracking.head, placement_of_pose(views[eye].pose));
        XrFovf fov = views[eye].fov;
        headset->tracking.eyes[eye] = (Camera){.position = place.position,
                                               .rotation = place.rotation,
                                               .left = tanf(fov.angleLeft),
                                               .right = tanf(fov.angleRight),
                                               .down = tanf(fov.angleDown),
                                               .up = tanf(fov.angleUp)};
    }
    return true;
}

/* True if the frame is to be drawn. */
static bool wait_and_track(Headset *headset) {
    Runtime *runtime = &headset->runtime;
    Tracking *tracking = &headset->tracking;
    XrFrameWaitInfo wait = {.type = XR_TYPE_FRAME_WAIT_INFO};
    XrFrameBeginInfo begin = {.type = XR_TYPE_FRAME_BEGIN_INFO};
    XrFrameState state = {.type = XR_TYPE_FRAME_STATE};
    if (!runtime_ok(runtime, xrWaitFrame(runtime->session, &wait, &state), "wait for a frame") ||
        !runtime_ok(runtime, xrBeginFrame(runtime->session, &begin), "begin a frame")) {
        return false;
    }
    XrTime time = state.predictedDisplayTime;
    headset->display_time = time;
    headset->eyes_drawn = 0;
    tracking->head_tracked = runtime_locate(runtime, runtime->head, time, &tracking->head);
    actions_read(runtime, &headset->actions, time, tracking->hands);
    return locate_eyes(headset) && state.shouldRender;
}

static void let_go(Tracking *tracking) {
    tracking->head_tracked = false;
    for (int side = 0; side < HAND_COUNT; side++) {
        TrackedHand *hand = &tracking->hands[side];
        *hand = (TrackedHand){.grip = hand->grip, .aim = hand->aim};
    }
}

bool headset_begin_frame(Headset *headset, HeadsetFrame *frame) {
    const Lifecycle *lifecycle = &headset->lifecycle;
    Lifecycle before = *lifecycle;
    hear_events(headset);
    if (headset->runtime.failed || headset->quitting) {
        return false;
    }
    *frame = (HeadsetFrame){.paced = lifecycle->running,
                            .worn = lifecycle_is_worn(lifecycle),
                            .stage_moved = lifecycle->stage_moves != before.stage_moves,
                            .recentred = lifecycle->recentres != before.recentres};
    if (lifecycle->running) {
        frame->shows = wait_and_track(headset);
    } else {
        let_go(&headset->tracking);
    }
    frame->tracking = headset->tracking;
    return !headset->runtime.failed;
}

const Sheet *headset_begin_eye(Headset *headset, int eye) {
    Swapchain *swapchain = &headset->swapchains[eye];
    return swapchain_acquire(&headset->runtime, swapchain) ? &swapchain->sheet : NULL;
}

void headset_end_eye(Headset *headset, int eye, const GameWindow *mirror) {
    Swapchain *swapchain = &headset->swapchains[eye];
    if (mirror) {
        graphics_mirror(&swapchain->sheet, window_size(mirror));
    }
    headset->eyes_drawn += swapchain_release(&headset->runtime, swapchain);
}

static XrCompositionLayerProjectionView projection_of(const Headset *headset, int eye) {
    const Swapchain *swapchain = &headset->swapchains[eye];
    Vec3 at = headset->tracking.eyes[eye].position;
    Quat turn = headset->tracking.eyes[eye].rotation;
    PixelSize size = swapchain->sheet.size;
    return (XrCompositionLayerProjectionView){
        .type = XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
        .pose = {{turn.x, turn.y, turn.z, turn.w}, {at.x, at.y, at.z}},
        .fov = headset->views[eye].fov,
        .subImage = {.swapchain = swapchain->handle, .imageRect.extent = {size.width, size.height}},
    };
}

void headset_end_frame(Headset *headset) {
    Runtime *runtime = &headset->runtime;
    if (runtime->failed || !headset->lifecycle.running) {
        return;
    }
    XrCompositionLayerProjectionView views[] = {projection_of(headset, 0),
                                                projection_of(headset, 1)};
    XrCompositionLayerProjection layer = {.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION,
                                          .space = runtime->stage,
                                          .viewCount = EYE_COUNT,
                                          .views = views};
    const XrCompositionLayerBaseHeader *layers[] = {(const XrCompositionLayerBaseHeader *)&layer};
    XrFrameEndInfo info = {.type = XR_TYPE_FRAME_END_INFO,
                           .displayTime = headset->display_time,
                           .environmentBlendMode = XR_ENVIRONMENT_BLEND_MODE_OPAQUE,
                           .layerCount = headset->eyes_drawn == EYE_COUNT,
                           .layers = layers};
    runtime_ok(runtime, xrEndFrame(runtime->session, &info), "show a frame");
}

void headset_buzz(Headset *headset, int side, Rumble rumble) {
    if (rumble.strength > 0.0f && !headset->runtime.failed &&
        headset->lifecycle.state == XR_SESSION_STATE_FOCUSED) {
        actions_buzz(&headset->runtime, &headset->actions, side, rumble);
    }
}
