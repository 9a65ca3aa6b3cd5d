#include "client/render/window.h"

#include "shared/core/memory.h"

#include <SDL.h>

enum { ADAPTIVE_VSYNC = -1, VSYNC = 1, GL_MAJOR = 3, GL_MINOR = 3 };

struct GameWindow {
    SDL_Window *sdl;
    SDL_GLContext context;
};

static bool open_context(GameWindow *window, const WindowDef *def, Error *error) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, GL_MAJOR);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, GL_MINOR);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0); /* the scene has a target of its own */
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    window->sdl = SDL_CreateWindow(def->title ? def->title : "Slipwake", SDL_WINDOWPOS_CENTERED,
                                   SDL_WINDOWPOS_CENTERED, def->width, def->height, flags);
    if (window->sdl == NULL) {
        return error_set(error, "cannot open a window: %s", SDL_GetError());
    }
    window->context = SDL_GL_CreateContext(window->sdl);
    if (window->context == NULL) {
        return error_set(error, "cannot start OpenGL 3.3: %s", SDL_GetError());
    }
    if (SDL_GL_SetSwapInterval(ADAPTIVE_VSYNC) != 0) {
        SDL_GL_SetSwapInterval(VSYNC);
    }
    return true;
}

GameWindow *window_open(const WindowDef *def, Error *error) {
    /* The environment's choice of driver would otherwise win. */
    if (def->offscreen) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    }
    int status = SDL_InitSubSystem(SDL_INIT_VIDEO);
    if (def->offscreen) {
        SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    }
    if (status != 0) {
        error_set(error, "cannot use the display: %s", SDL_GetError());
        return NULL;
    }
    GameWindow *window = NEW(GameWindow);
    if (!open_context(window, def, error)) {
        window_close(window);
        return NULL;
    }
    return window;
}

void window_close(GameWindow *window) {
    if (window == NULL) {
        return;
    }
    if (window->context != NULL) {
        SDL_GL_DeleteContext(window->context);
    }
    if (window->sdl != NULL) {
        SDL_DestroyWindow(window->sdl);
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    free(window);
}

SDL_Window *window_sdl(const GameWindow *window) {
    return window->sdl;
}

PixelSize window_size(const GameWindow *window) {
    PixelSize size;
    SDL_GL_GetDrawableSize(window->sdl, &size.width, &size.height);
    return size;
}

void window_present(GameWindow *window) {
    SDL_GL_SwapWindow(window->sdl);
}
