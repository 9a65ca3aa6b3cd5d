/* runtime.h: the OpenXR instance and session, and the one place where their errors become words.
 * The first failure is kept, and callers stop at it. Only the device's own files include this:
 * headset.h is what the rest of the program sees. */
#pragma once

#include "client/xr/placement.h"
#include "shared/core/error.h"

#include <openxr/openxr.h>

typedef struct {
    XrInstance instance;
    XrSystemId system;
    XrSession session;
    XrSpace stage;
    XrSpace head;
    bool has_floor; /* if not, the stage is a guess from where the head began */
    bool has_egl;
    char name[XR_MAX_RUNTIME_NAME_SIZE];
    bool failed;
    Error failure;
} Runtime;

/* Finds the runtime and its headset, which needs no window. Close it even if this fails. */
bool runtime_open(Runtime *runtime);
/* With the OpenGL context that is current. */
bool runtime_open_session(Runtime *runtime);
void runtime_close_session(Runtime *runtime);
void runtime_close(Runtime *runtime);

/* False if this or any earlier call failed. `doing` ends "the OpenXR runtime could not ...". */
bool runtime_ok(Runtime *runtime, XrResult result, const char *doing);
bool runtime_fail(Runtime *runtime, const char *format, ...) PRINTF_LIKE(2);
/* Leaves the placement as it was if the runtime has no idea. True if it is really tracked. */
bool runtime_locate(Runtime *runtime, XrSpace space, XrTime time, Placement *placement);

Placement placement_of_pose(XrPosef pose);
