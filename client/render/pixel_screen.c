#include "client/render/pixel_screen.h"

#include "client/render/renderer_data.h"
#include "shared/core/memory.h"

struct PixelScreen {
    Renderer *renderer;
    GLuint program;
    GLint fit_uniform;
    GLuint texture;
    GLuint framebuffer; /* of the texture */
    PixelSize size;
};

PixelScreen *pixel_screen_create(Renderer *renderer, Error *error) {
    ProgramDef def = {.vertex = "shaders/screen.vert", .fragment = "shaders/pixel_screen.frag"};
    GLuint program = gl_program(&def, renderer->quality, error);
    if (program == 0) {
        return NULL;
    }
    PixelScreen *screen = NEW(PixelScreen);
    screen->renderer = renderer;
    screen->program = program;
    screen->fit_uniform = glGetUniformLocation(program, "fit");
    glGenTextures(1, &screen->texture);
    glBindTexture(GL_TEXTURE_2D, screen->texture);
    gl_smooth_texture();
    glGenFramebuffers(1, &screen->framebuffer);
    return screen;
}

void pixel_screen_destroy(PixelScreen *screen) {
    if (screen != NULL) {
        glDeleteProgram(screen->program);
        glDeleteFramebuffers(1, &screen->framebuffer);
        glDeleteTextures(1, &screen->texture);
        free(screen);
    }
}

static void upload(PixelScreen *screen, const uint8_t *pixels, PixelSize size) {
    glBindTexture(GL_TEXTURE_2D, screen->texture);
    if (size.width != screen->size.width || size.height != screen->size.height) {
        screen->size = size;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, NULL);
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    pixels);
}

/* For a whole factor, where no pixel is blended. A software renderer does this far faster. */
static void copy_enlarged(const PixelScreen *screen, PixelSize to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, screen->framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           screen->texture, 0);
    glBlitFramebuffer(0, 0, screen->size.width, screen->size.height, 0, to.height, to.width, 0,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, screen->renderer->framebuffer);
}

void pixel_screen_show(PixelScreen *screen, const uint8_t *pixels, PixelSize size) {
    Renderer *renderer = screen->renderer;
    float width = (float)renderer->size.width;
    float height = (float)renderer->size.height;
    float scale = min_float(width / (float)size.width, height / (float)size.height);
    upload(screen, pixels, size);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->framebuffer);
    glViewport(0, 0, renderer->size.width, renderer->size.height);
    if (renderer->size.width == (int)scale * size.width &&
        renderer->size.height == (int)scale * size.height) {
        copy_enlarged(screen, renderer->size);
    } else {
        glUseProgram(screen->program);
        glUniform3f(screen->fit_uniform, width / scale, height / scale, scale);
        film_cover(renderer->film, &renderer->stats);
    }
    renderer->has_scene = true;
}
