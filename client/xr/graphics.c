#include "client/xr/graphics.h"

#include "shared/core/memory.h"

#include <epoxy/egl.h>
#include <epoxy/glx.h>

#define XR_USE_GRAPHICS_API_OPENGL
#define XR_USE_PLATFORM_EGL
#define XR_USE_PLATFORM_XLIB
#include <openxr/openxr_platform.h>

enum { FORMATS_MAX = 256 };

/* A runtime refuses a session to a program that has not asked this. */
static bool ask_requirements(Runtime *runtime) {
    PFN_xrVoidFunction found = NULL;
    XrGraphicsRequirementsOpenGLKHR needs = {.type = XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_KHR};
    return runtime_ok(runtime,
                      xrGetInstanceProcAddr(runtime->instance, "xrGetOpenGLGraphicsRequirementsKHR",
                                            &found),
                      "use OpenGL") &&
           runtime_ok(runtime,
                      ((PFN_xrGetOpenGLGraphicsRequirementsKHR)found)(runtime->instance,
                                                                      runtime->system, &needs),
                      "use OpenGL");
}

static XrGraphicsBindingOpenGLXlibKHR glx_binding(void) {
    XrGraphicsBindingOpenGLXlibKHR binding = {.type = XR_TYPE_GRAPHICS_BINDING_OPENGL_XLIB_KHR,
                                              .xDisplay = glXGetCurrentDisplay(),
                                              .glxDrawable = glXGetCurrentDrawable(),
                                              .glxContext = glXGetCurrentContext()};
    int wanted[] = {GLX_FBCONFIG_ID, 0, None};
    int screen = 0;
    int count = 0;
    int visual = 0;
    glXQueryContext(binding.xDisplay, binding.glxContext, GLX_FBCONFIG_ID, &wanted[1]);
    glXQueryContext(binding.xDisplay, binding.glxContext, GLX_SCREEN, &screen);
    GLXFBConfig *configs = glXChooseFBConfig(binding.xDisplay, screen, wanted, &count);
    if (configs) {
        binding.glxFBConfig = configs[0];
        glXGetFBConfigAttrib(binding.xDisplay, configs[0], GLX_VISUAL_ID, &visual);
        binding.visualid = (uint32_t)visual;
        XFree(configs);
    }
    return binding;
}

static XrGraphicsBindingEGLMNDX egl_binding(void) {
    XrGraphicsBindingEGLMNDX binding = {.type = XR_TYPE_GRAPHICS_BINDING_EGL_MNDX,
                                        .getProcAddress = eglGetProcAddress,
                                        .display = eglGetCurrentDisplay(),
                                        .context = eglGetCurrentContext()};
    EGLint wanted[] = {EGL_CONFIG_ID, 0, EGL_NONE};
    EGLint count = 0;
    eglQueryContext(binding.display, binding.context, EGL_CONFIG_ID, &wanted[1]);
    eglChooseConfig(binding.display, wanted, &binding.config, 1, &count);
    return binding;
}

static bool create_session(Runtime *runtime, const void *binding) {
    XrSessionCreateInfo info = {
        .type = XR_TYPE_SESSION_CREATE_INFO, .next = binding, .systemId = runtime->system};
    return runtime_ok(runtime, xrCreateSession(runtime->instance, &info, &runtime->session),
                      "share this window's OpenGL");
}

bool graphics_create_session(Runtime *runtime) {
    if (!ask_requirements(runtime)) {
        return false;
    }
    if (glXGetCurrentContext()) {
        XrGraphicsBindingOpenGLXlibKHR binding = glx_binding();
        return create_session(runtime, &binding);
    }
    if (!runtime->has_egl) {
        return runtime_fail(runtime, "%s takes OpenGL only from X11: set SDL_VIDEODRIVER=x11",
                            runtime->name);
    }
    XrGraphicsBindingEGLMNDX binding = egl_binding();
    return create_session(runtime, &binding);
}

/* The renderer writes what a screen would show, and a runtime takes any other format as linear. */
static bool check_format(Runtime *runtime) {
    int64_t formats[FORMATS_MAX];
    uint32_t count = 0;
    if (!runtime_ok(runtime,
                    xrEnumerateSwapchainFormats(runtime->session, FORMATS_MAX, &count, formats),
                    "list its formats")) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (formats[i] == GL_SRGB8_ALPHA8) {
            return true;
        }
    }
    return runtime_fail(runtime, "%s takes no pictures in sRGB", runtime->name);
}

static bool list_textures(Runtime *runtime, Swapchain *swapchain) {
    uint32_t count = 0;
    xrEnumerateSwapchainImages(swapchain->handle, 0, &count, NULL);
    XrSwapchainImageOpenGLKHR *images = NEW_ARRAY(XrSwapchainImageOpenGLKHR, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        images[i].type = XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR;
    }
    bool listed = runtime_ok(runtime,
                             xrEnumerateSwapchainImages(swapchain->handle, count, &count,
                                                        (XrSwapchainImageBaseHeader *)images),
                             "list an eye's pictures");
    swapchain->textures = NEW_ARRAY(uint32_t, count + 1);
    for (uint32_t i = 0; listed && i < count; i++) {
        swapchain->textures[i] = images[i].image;
    }
    free(images);
    return listed;
}

static bool create_swapchain(Runtime *runtime, const XrViewConfigurationView *eye,
                             Swapchain *swapchain) {
    XrSwapchainCreateInfo info = {
        .type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
        .usageFlags = XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT | XR_SWAPCHAIN_USAGE_SAMPLED_BIT,
        .format = GL_SRGB8_ALPHA8,
        .sampleCount = 1,
        .width = eye->recommendedImageRectWidth,
        .height = eye->recommendedImageRectHeight,
        .faceCount = 1,
        .arraySize = 1,
        .mipCount = 1,
    };
    swapchain->sheet.size = (PixelSize){(int)info.width, (int)info.height};
    glGenFramebuffers(1, &swapchain->sheet.framebuffer);
    return runtime_ok(runtime, xrCreateSwapchain(runtime->session, &info, &swapchain->handle),
                      "make an eye's pictures") &&
           list_textures(runtime, swapchain);
}

bool swapchains_create(Runtime *runtime, Swapchain swapchains[EYE_COUNT]) {
    XrViewConfigurationView eyes[EYE_COUNT] = {{.type = XR_TYPE_VIEW_CONFIGURATION_VIEW},
                                               {.type = XR_TYPE_VIEW_CONFIGURATION_VIEW}};
    uint32_t count = 0;
    XrResult result = xrEnumerateViewConfigurationViews(runtime->instance, runtime->system,
                                                        XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO,
                                                        EYE_COUNT, &count, eyes);
    return runtime_ok(runtime, result, "show two eyes") && check_format(runtime) &&
           create_swapchain(runtime, &eyes[0], &swapchains[0]) &&
           create_swapchain(runtime, &eyes[1], &swapchains[1]);
}

void swapchain_destroy(Swapchain *swapchain) {
    if (swapchain->sheet.framebuffer != 0) {
        glDeleteFramebuffers(1, &swapchain->sheet.framebuffer);
    }
    free(swapchain->textures);
    *swapchain = (Swapchain){0};
}

static void attach(const Swapchain *swapchain, GLuint texture) {
    glBindFramebuffer(GL_FRAMEBUFFER, swapchain->sheet.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

bool swapchain_acquire(Runtime *runtime, Swapchain *swapchain) {
    XrSwapchainImageAcquireInfo acquire = {.type = XR_TYPE_SWAPCHAIN_IMAGE_ACQUIRE_INFO};
    XrSwapchainImageWaitInfo wait = {.type = XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO,
                                     .timeout = XR_INFINITE_DURATION};
    uint32_t index = 0;
    if (runtime->failed ||
        !runtime_ok(runtime, xrAcquireSwapchainImage(swapchain->handle, &acquire, &index),
                    "lend a picture") ||
        !runtime_ok(runtime, xrWaitSwapchainImage(swapchain->handle, &wait), "lend a picture")) {
        return false;
    }
    swapchain->sheet.texture = swapchain->textures[index];
    attach(swapchain, swapchain->sheet.texture);
    return true;
}

bool swapchain_release(Runtime *runtime, Swapchain *swapchain) {
    XrSwapchainImageReleaseInfo info = {.type = XR_TYPE_SWAPCHAIN_IMAGE_RELEASE_INFO};
    attach(swapchain, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return runtime_ok(runtime, xrReleaseSwapchainImage(swapchain->handle, &info), "take a picture");
}

void graphics_mirror(const Sheet *sheet, PixelSize window) {
    PixelSize whole = sheet->size;
    int width = min_int(whole.width, whole.height * window.width / max_int(window.height, 1));
    int height = min_int(whole.height, whole.width * window.height / max_int(window.width, 1));
    int left = (whole.width - width) / 2;
    int bottom = (whole.height - height) / 2;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, sheet->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(left, bottom, left + width, bottom + height, 0, 0, window.width,
                      window.height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
}
