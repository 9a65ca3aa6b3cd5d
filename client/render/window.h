/* window.h: an SDL window with an OpenGL 3.3 core context, current on the calling thread. It starts
 * SDL's video and events; polling for events is the caller's job. */
#pragma once

#include "shared/core/error.h"

typedef struct GameWindow GameWindow;
struct SDL_Window;

typedef struct {
    const char *title;
    int width;
    int height;
    bool offscreen; /* needs no display, and shows nothing: for tests and screenshots */
} WindowDef;

typedef struct {
    int width;
    int height;
} PixelSize;

/* NULL on failure. */
GameWindow *window_open(const WindowDef *def, Error *error);
/* Takes NULL. Destroy views and the renderer first. */
void window_close(GameWindow *window);

struct SDL_Window *window_sdl(const GameWindow *window);
PixelSize window_size(const GameWindow *window);
/* Shows the frame, waiting for the display where the driver can. */
void window_present(GameWindow *window);
