#include "client/xr/lifecycle.h"

#include <string.h>

static Duty enter(Lifecycle *lifecycle, XrSessionState state) {
    lifecycle->state = state;
    switch (state) {
    case XR_SESSION_STATE_READY:
        lifecycle->running = true;
        return DUTY_BEGIN_SESSION;
    case XR_SESSION_STATE_STOPPING:
        lifecycle->running = false;
        return DUTY_END_SESSION;
    case XR_SESSION_STATE_EXITING:
        return DUTY_QUIT;
    case XR_SESSION_STATE_LOSS_PENDING:
        lifecycle->running = false;
        return DUTY_GIVE_UP;
    default:
        return DUTY_NONE;
    }
}

Duty lifecycle_hear(Lifecycle *lifecycle, const XrEventDataBuffer *event) {
    union {
        XrEventDataSessionStateChanged session;
        XrEventDataReferenceSpaceChangePending space;
        PresenceEvent presence;
    } as;
    memcpy(&as, event, sizeof as);
    if (event->type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) {
        return enter(lifecycle, as.session.state);
    }
    if (event->type == XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING) {
        return enter(lifecycle, XR_SESSION_STATE_LOSS_PENDING);
    }
    if (event->type == XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING) {
        lifecycle->stage_moves += as.space.referenceSpaceType == XR_REFERENCE_SPACE_TYPE_STAGE;
        lifecycle->recentres++;
    }
    if (event->type == PRESENCE_EVENT_TYPE) {
        lifecycle->absent = !as.presence.present;
    }
    return DUTY_NONE;
}

bool lifecycle_is_worn(const Lifecycle *lifecycle) {
    return !lifecycle->absent && (lifecycle->state == XR_SESSION_STATE_VISIBLE ||
                                  lifecycle->state == XR_SESSION_STATE_FOCUSED);
}
