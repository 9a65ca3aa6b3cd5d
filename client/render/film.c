#include "client/render/film.h"

#include "shared/core/memory.h"

enum { BLOOM_LEVELS = 6, SAMPLES = 4 };
/* A software renderer's time goes by the pixel, so low quality has this many at most. */
#define LOW_PIXELS_MAX (854.0f * 480.0f)
/* Only light above this blooms. */
#define BLOOM_THRESHOLD 0.7f

typedef struct {
    GLuint framebuffer;
    GLuint texture;
    PixelSize size;
} Target;

struct Film {
    Quality quality;
    GLuint no_vertices;
    GLuint shrink;
    GLuint spread;
    GLuint develop;
    GLint threshold_uniform;
    GLint bloom_uniform;

    PixelSize window;
    Target picture;
    GLuint multisampled; /* a framebuffer, at high quality */
    GLuint renderbuffers[2];
    Target bloom[BLOOM_LEVELS]; /* each half the size of the one before */
};

static GLuint screen_program(const char *fragment, Quality quality, Error *error) {
    return gl_program(&(ProgramDef){.vertex = "shaders/screen.vert", .fragment = fragment}, quality,
                      error);
}

static bool load_programs(Film *film, Error *error) {
    film->develop = screen_program("shaders/develop.frag", film->quality, error);
    if (film->develop == 0) {
        return false;
    }
    film->bloom_uniform = glGetUniformLocation(film->develop, "bloom_strength");
    glUseProgram(film->develop);
    glUniform1i(glGetUniformLocation(film->develop, "bloom"), 1);
    if (film->quality == QUALITY_LOW) {
        return true;
    }
    film->shrink = screen_program("shaders/bloom_shrink.frag", film->quality, error);
    film->spread = screen_program("shaders/bloom_spread.frag", film->quality, error);
    if (film->shrink == 0 || film->spread == 0) {
        return false;
    }
    film->threshold_uniform = glGetUniformLocation(film->shrink, "threshold");
    return true;
}

Film *film_create(Quality quality, Error *error) {
    Film *film = NEW(Film);
    film->quality = quality;
    glGenVertexArrays(1, &film->no_vertices);
    if (!load_programs(film, error)) {
        film_destroy(film);
        return NULL;
    }
    return film;
}

/* Leaves it bound. */
static Target target_create(PixelSize size, GLint format) {
    Target target = {.size = {max_int(size.width, 1), max_int(size.height, 1)}};
    glGenTextures(1, &target.texture);
    glBindTexture(GL_TEXTURE_2D, target.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, target.size.width, target.size.height, 0, GL_BGRA,
                 GL_UNSIGNED_BYTE, NULL);
    gl_smooth_texture();
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture, 0);
    return target;
}

static void target_destroy(Target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
}

static void destroy_targets(Film *film) {
    target_destroy(&film->picture);
    glDeleteFramebuffers(1, &film->multisampled);
    glDeleteRenderbuffers(COUNT_OF(film->renderbuffers), film->renderbuffers);
    for (int level = 0; level < BLOOM_LEVELS; level++) {
        target_destroy(&film->bloom[level]);
    }
}

void film_destroy(Film *film) {
    if (film == NULL) {
        return;
    }
    destroy_targets(film);
    glDeleteProgram(film->shrink);
    glDeleteProgram(film->spread);
    glDeleteProgram(film->develop);
    glDeleteVertexArrays(1, &film->no_vertices);
    free(film);
}

static void attach(GLuint *renderbuffer, GLenum attachment, GLenum format, int samples,
                   PixelSize size) {
    glGenRenderbuffers(1, renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, *renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *renderbuffer);
}

static void create_low_targets(Film *film) {
    float width = (float)film->window.width;
    float height = (float)film->window.height;
    float scale = min_float(1.0f, sqrtf(LOW_PIXELS_MAX / (width * height)));
    PixelSize size = {(int)lroundf(width * scale), (int)lroundf(height * scale)};
    /* With no size in its format, it is kept as BGRA, as a window is. llvmpipe scales such a
     * picture onto a rectangle in half the time that it takes for any other. */
    film->picture = target_create(size, GL_RGBA);
    attach(&film->renderbuffers[0], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 0,
           film->picture.size);
}

static void create_high_targets(Film *film) {
    PixelSize size = film->window;
    film->picture = target_create(size, GL_RGBA16F);
    glGenFramebuffers(1, &film->multisampled);
    glBindFramebuffer(GL_FRAMEBUFFER, film->multisampled);
    attach(&film->renderbuffers[0], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, SAMPLES, size);
    attach(&film->renderbuffers[1], GL_COLOR_ATTACHMENT0, GL_RGBA16F, SAMPLES, size);
    for (int level = 0; level < BLOOM_LEVELS; level++) {
        size = (PixelSize){size.width / 2, size.height / 2};
        film->bloom[level] = target_create(size, GL_RGBA16F);
    }
}

static void draw_into(GLuint framebuffer, PixelSize size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.width, size.height);
}

void film_expose(Film *film, PixelSize window) {
    bool high = film->quality == QUALITY_HIGH;
    if (window.width != film->window.width || window.height != film->window.height) {
        destroy_targets(film);
        film->window = window;
        if (high) {
            create_high_targets(film);
        } else {
            create_low_targets(film);
        }
    }
    draw_into(high ? film->multisampled : film->picture.framebuffer, film->picture.size);
}

void film_cover(const Film *film, RenderStats *stats) {
    glBindVertexArray(film->no_vertices);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    stats->draw_calls++;
}

static void filter(const Film *film, const Target *from, const Target *to, RenderStats *stats) {
    draw_into(to->framebuffer, to->size);
    glBindTexture(GL_TEXTURE_2D, from->texture);
    film_cover(film, stats);
}

static void resolve_samples(const Film *film) {
    PixelSize size = film->picture.size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, film->multisampled);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, film->picture.framebuffer);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

/* Halves the bright parts again and again, then adds each size back into the one above it. */
static void make_bloom(const Film *film, RenderStats *stats) {
    glUseProgram(film->shrink);
    for (int level = 0; level < BLOOM_LEVELS; level++) {
        glUniform1f(film->threshold_uniform, level == 0 ? BLOOM_THRESHOLD : 0.0f);
        filter(film, level == 0 ? &film->picture : &film->bloom[level - 1], &film->bloom[level],
               stats);
    }
    glUseProgram(film->spread);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int level = BLOOM_LEVELS - 1; level > 0; level--) {
        filter(film, &film->bloom[level], &film->bloom[level - 1], stats);
    }
    glDisable(GL_BLEND);
}

void film_develop(Film *film, float bloom, GLuint framebuffer, RenderStats *stats) {
    if (film->quality == QUALITY_HIGH) {
        resolve_samples(film);
        make_bloom(film, stats);
        glActiveTexture(GL_TEXTURE1);
        glBindTexture(GL_TEXTURE_2D, film->bloom[0].texture);
        glActiveTexture(GL_TEXTURE0);
    }
    glUseProgram(film->develop);
    glUniform1f(film->bloom_uniform, bloom / BLOOM_LEVELS);
    filter(film, &film->picture, &(Target){.framebuffer = framebuffer, .size = film->window},
           stats);
}
