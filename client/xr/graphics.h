/* graphics.h: where OpenXR meets OpenGL: a session on the current context, and a swapchain of
 * pictures for each eye. */
#pragma once

#include "client/render/sheet.h"
#include "client/xr/runtime.h"
#include "client/xr/tracking.h"

#define OPENGL_EXTENSION "XR_KHR_opengl_enable"
#define EGL_EXTENSION "XR_MNDX_egl_enable"

typedef struct {
    XrSwapchain handle;
    uint32_t *textures;
    Sheet sheet; /* the picture that is out */
} Swapchain;

bool graphics_create_session(Runtime *runtime);

/* Destroy them even if this fails, before the session. */
bool swapchains_create(Runtime *runtime, Swapchain swapchains[EYE_COUNT]);
void swapchain_destroy(Swapchain *swapchain);
/* The sheet may be drawn into between these two. */
bool swapchain_acquire(Runtime *runtime, Swapchain *swapchain);
bool swapchain_release(Runtime *runtime, Swapchain *swapchain);

/* Fills the window with the middle of a sheet. */
void graphics_mirror(const Sheet *sheet, PixelSize window);
