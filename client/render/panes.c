#include "client/render/panes.h"

#include "client/render/canvas_data.h"
#include "client/render/renderer_data.h"

enum { COLUMNS = 2 };

static int rows_for(int count) {
    return (count + COLUMNS - 1) / COLUMNS;
}

static void aim(Renderer *renderer, unsigned framebuffer, PixelSize size, bool has_scene) {
    renderer->framebuffer = framebuffer;
    renderer->size = size;
    renderer->has_scene = has_scene;
    canvas_begin(renderer->canvas, size);
}

void panes_begin(Panes *panes, Renderer *renderer, int index, int count) {
    PixelSize window = renderer->size;
    PixelSize size = {max_int(window.width / COLUMNS, 1),
                      max_int(window.height / rows_for(count), 1)};
    if (size.width != panes->sheet.size.width || size.height != panes->sheet.size.height) {
        panes_close(panes);
        panes->sheet = sheet_create(size);
    }
    if (index == 0) {
        glBindFramebuffer(GL_FRAMEBUFFER, renderer->framebuffer);
        glClearColor(0.0f, 0.0f, 0.0f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    panes->framebuffer = renderer->framebuffer;
    panes->window = window;
    panes->left = index % COLUMNS * (window.width - size.width);
    panes->bottom = index < COLUMNS ? window.height - size.height : 0;
    aim(renderer, panes->sheet.framebuffer, size, false);
}

void panes_end(Panes *panes, Renderer *renderer) {
    PixelSize size = panes->sheet.size;
    renderer_end_frame(renderer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, panes->sheet.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, panes->framebuffer);
    glBlitFramebuffer(0, 0, size.width, size.height, panes->left, panes->bottom,
                      panes->left + size.width, panes->bottom + size.height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    aim(renderer, panes->framebuffer, panes->window, true);
}

void panes_close(Panes *panes) {
    if (panes->sheet.framebuffer != 0) {
        sheet_destroy(&panes->sheet);
    }
}

Rect pane_bounds(const Canvas *canvas, int index, int count) {
    Rect whole = canvas_bounds(canvas);
    float width = whole.width / COLUMNS;
    float height = whole.height / (float)rows_for(count);
    return (Rect){index % COLUMNS == 0 ? 0.0f : width, index < COLUMNS ? 0.0f : height, width,
                  height};
}
