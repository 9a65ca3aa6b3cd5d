#include "client/xr/runtime.h"

#include "client/xr/graphics.h"
#include "client/xr/lifecycle.h"
#include "client/xr/tracking.h"
#include "shared/core/memory.h"
#include "shared/core/text.h"

#include <stdarg.h>
#include <stdio.h>

enum { EXTENSIONS_MAX = 3 };
#define NO_RUNTIME                                                                                 \
    "no OpenXR runtime answers: start one, such as Monado or SteamVR, and make it the active "     \
    "runtime or name its manifest in XR_RUNTIME_JSON"

bool runtime_fail(Runtime *runtime, const char *format, ...) {
    if (!runtime->failed) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(runtime->failure.text, sizeof runtime->failure.text, format, arguments);
        va_end(arguments);
        runtime->failed = true;
    }
    return false;
}

bool runtime_ok(Runtime *runtime, XrResult result, const char *doing) {
    if (XR_SUCCEEDED(result) || runtime->failed) {
        return !runtime->failed;
    }
    if (result == XR_ERROR_INSTANCE_LOST || result == XR_ERROR_SESSION_LOST) {
        return runtime_fail(runtime, "the OpenXR runtime was lost: start it again, and then this");
    }
    char name[XR_MAX_RESULT_STRING_SIZE] = "an unknown error";
    xrResultToString(runtime->instance, result, name);
    return runtime_fail(runtime, "the OpenXR runtime could not %s: %s", doing, name);
}

static bool offers(const char *extension) {
    uint32_t count = 0;
    xrEnumerateInstanceExtensionProperties(NULL, 0, &count, NULL);
    XrExtensionProperties *offered = NEW_ARRAY(XrExtensionProperties, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        offered[i].type = XR_TYPE_EXTENSION_PROPERTIES;
    }
    bool found = false;
    if (XR_SUCCEEDED(xrEnumerateInstanceExtensionProperties(NULL, count, &count, offered))) {
        for (uint32_t i = 0; i < count; i++) {
            found |= text_equal(offered[i].extensionName, extension);
        }
    }
    free(offered);
    return found;
}

static bool create_instance(Runtime *runtime) {
    uint32_t count = 0;
    if (XR_FAILED(xrEnumerateInstanceExtensionProperties(NULL, 0, &count, NULL))) {
        return runtime_fail(runtime, NO_RUNTIME);
    }
    if (!offers(OPENGL_EXTENSION)) {
        return runtime_fail(runtime, "the OpenXR runtime lacks " OPENGL_EXTENSION);
    }
    const char *extensions[EXTENSIONS_MAX] = {OPENGL_EXTENSION};
    XrInstanceCreateInfo info = {
        .type = XR_TYPE_INSTANCE_CREATE_INFO,
        .applicationInfo = {.applicationName = "Slipwake", .apiVersion = XR_MAKE_VERSION(1, 0, 0)},
        .enabledExtensionCount = 1,
        .enabledExtensionNames = extensions,
    };
    runtime->has_egl = offers(EGL_EXTENSION);
    if (runtime->has_egl) {
        extensions[info.enabledExtensionCount++] = EGL_EXTENSION;
    }
    if (offers(PRESENCE_EXTENSION)) {
        extensions[info.enabledExtensionCount++] = PRESENCE_EXTENSION;
    }
    XrResult result = xrCreateInstance(&info, &runtime->instance);
    if (result == XR_ERROR_API_LAYER_NOT_PRESENT) {
        return runtime_fail(runtime, "XR_ENABLE_API_LAYERS names a layer that is not installed");
    }
    return XR_SUCCEEDED(result) || runtime_fail(runtime, NO_RUNTIME);
}

bool runtime_open(Runtime *runtime) {
    *runtime = (Runtime){0};
    /* The loader would say in a dozen lines what NO_RUNTIME says in one. */
    setenv("XR_LOADER_DEBUG", "none", false);
    XrInstanceProperties properties = {.type = XR_TYPE_INSTANCE_PROPERTIES};
    if (!create_instance(runtime) ||
        !runtime_ok(runtime, xrGetInstanceProperties(runtime->instance, &properties),
                    "say its name")) {
        return false;
    }
    text_copy_printable(runtime->name, sizeof runtime->name, properties.runtimeName);
    XrSystemGetInfo info = {.type = XR_TYPE_SYSTEM_GET_INFO,
                            .formFactor = XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    XrResult result = xrGetSystem(runtime->instance, &info, &runtime->system);
    if (result == XR_ERROR_FORM_FACTOR_UNAVAILABLE || result == XR_ERROR_FORM_FACTOR_UNSUPPORTED) {
        return runtime_fail(runtime, "%s finds no headset: is it plugged in and switched on?",
                            runtime->name);
    }
    return runtime_ok(runtime, result, "find a headset");
}

static XrResult create_space(const Runtime *runtime, XrReferenceSpaceType type, float height_m,
                             XrSpace *space) {
    XrReferenceSpaceCreateInfo info = {
        .type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
        .referenceSpaceType = type,
        .poseInReferenceSpace = {.orientation.w = 1.0f, .position.y = height_m},
    };
    return xrCreateReferenceSpace(runtime->session, &info, space);
}

bool runtime_open_session(Runtime *runtime) {
    if (!graphics_create_session(runtime)) {
        return false;
    }
    XrResult result = create_space(runtime, XR_REFERENCE_SPACE_TYPE_STAGE, 0.0f, &runtime->stage);
    runtime->has_floor = result != XR_ERROR_REFERENCE_SPACE_UNSUPPORTED;
    if (!runtime->has_floor) {
        result =
            create_space(runtime, XR_REFERENCE_SPACE_TYPE_LOCAL, -STANDING_HEAD_M, &runtime->stage);
    }
    return runtime_ok(runtime, result, "find the floor") &&
           runtime_ok(runtime,
                      create_space(runtime, XR_REFERENCE_SPACE_TYPE_VIEW, 0.0f, &runtime->head),
                      "follow the head");
}

/* A handle takes with it all that was made from it. */
void runtime_close_session(Runtime *runtime) {
    if (runtime->session != XR_NULL_HANDLE) {
        xrDestroySession(runtime->session);
        runtime->session = XR_NULL_HANDLE;
    }
}

void runtime_close(Runtime *runtime) {
    runtime_close_session(runtime);
    if (runtime->instance != XR_NULL_HANDLE) {
        xrDestroyInstance(runtime->instance);
        runtime->instance = XR_NULL_HANDLE;
    }
}

Placement placement_of_pose(XrPosef pose) {
    XrQuaternionf turn = pose.orientation;
    return (Placement){{pose.position.x, pose.position.y, pose.position.z},
                       quat_unit((Quat){turn.x, turn.y, turn.z, turn.w})};
}

bool runtime_locate(Runtime *runtime, XrSpace space, XrTime time, Placement *placement) {
    XrSpaceLocation location = {.type = XR_TYPE_SPACE_LOCATION};
    if (runtime->failed ||
        !runtime_ok(runtime, xrLocateSpace(space, runtime->stage, time, &location), "track")) {
        return false;
    }
    Placement found = placement_of_pose(location.pose);
    if (location.locationFlags & XR_SPACE_LOCATION_ORIENTATION_VALID_BIT) {
        placement->rotation = found.rotation;
    }
    if (location.locationFlags & XR_SPACE_LOCATION_POSITION_VALID_BIT) {
        placement->position = found.position;
    }
    return (location.locationFlags & XR_SPACE_LOCATION_POSITION_TRACKED_BIT) != 0;
}
