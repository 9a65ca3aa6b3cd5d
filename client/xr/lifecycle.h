/* lifecycle.h: what a runtime's events mean for a session. It calls nothing. */
#pragma once

#include "shared/core/base.h"

#include <openxr/openxr.h>

/* XR_EXT_user_presence is newer than the headers of Debian 12. */
#define PRESENCE_EXTENSION "XR_EXT_user_presence"
#define PRESENCE_EVENT_TYPE ((XrStructureType)1000470000)

typedef struct {
    XrStructureType type;
    const void *next;
    XrSession session;
    XrBool32 present;
} PresenceEvent;

/* Zero it to start. */
typedef struct {
    XrSessionState state;
    bool running;         /* frames must be waited for and ended */
    bool absent;          /* the headset's sensor sees no face */
    uint32_t stage_moves; /* rises when the runtime moves the stage */
    uint32_t recentres;   /* rises when the wearer asks to face forward again */
} Lifecycle;

typedef enum {
    DUTY_NONE,
    DUTY_BEGIN_SESSION,
    DUTY_END_SESSION,
    DUTY_QUIT,    /* the wearer or the runtime has closed the program */
    DUTY_GIVE_UP, /* the runtime or the headset is going away */
} Duty;

Duty lifecycle_hear(Lifecycle *lifecycle, const XrEventDataBuffer *event);
/* Where there is no sensor, a runtime hides a session whose headset is taken off. */
bool lifecycle_is_worn(const Lifecycle *lifecycle);
