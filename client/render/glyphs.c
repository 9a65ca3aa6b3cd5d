#include "client/render/glyphs.h"

#include "shared/core/memory.h"

#include <string.h>

enum {
    ATLAS_PX = 2048,
    SPREAD_PX = TYPEFACE_EM_PX / 8,
    ASCII_COUNT = '~' - ' ' + 1,
    CLUSTERS_MAX = 512,
    FULL = 255,
};

/* What the client's own text has beyond ASCII. */
static const char SYMBOLS[] = "·×°−←↑→↓✕";

/* The texture fills in rows. */
typedef struct {
    int x, y, height;
} Shelf;

typedef struct {
    char text[CLUSTER_SIZE];
    bool bold;
    Glyph glyph;
} Cluster;

struct Glyphs {
    Typeface *typeface;
    GLuint texture;
    Shelf shelf;
    Shelf after_own; /* ASCII and SYMBOLS, which are never forgotten */
    int own_count;
    bool full;
    Glyph ascii[2][ASCII_COUNT];
    int8_t kerning_px[2][ASCII_COUNT][ASCII_COUNT];
    Cluster clusters[CLUSTERS_MAX];
    int cluster_count;
};

/* Lowers each squared distance to the least that a neighbour along one line offers. */
static void relax_line(const float *from, float *to, int count, int stride) {
    for (int i = 0; i < count; i++) {
        float best = from[i * stride];
        for (int step = 1; (float)(step * step) < best; step++) {
            float before = from[max_int(i - step, 0) * stride];
            float after = from[min_int(i + step, count - 1) * stride];
            best = min_float(best, min_float(before, after) + (float)(step * step));
        }
        to[i * stride] = best;
    }
}

/* The squared distance from each pixel to ink, or to paper. A grey pixel holds part of the edge. */
static float *distances_to(const Ink *ink, bool to_ink, int width, int height) {
    int area = width * height;
    float *field = NEW_ARRAY(float, area);
    float *by_rows = NEW_ARRAY(float, area);
    for (int i = 0; i < width * height; i++) {
        int x = i % width - SPREAD_PX;
        int y = i / width - SPREAD_PX;
        bool within = x >= 0 && y >= 0 && x < ink->width && y < ink->height;
        int coverage = within ? ink->coverage[y * ink->width + x] : 0;
        int share = to_ink ? coverage : FULL - coverage;
        float gap = share == 0 ? SPREAD_PX : max_float(0.0f, 0.5f - (float)share / FULL);
        field[i] = gap * gap;
    }
    for (int y = 0; y < height; y++) {
        relax_line(field + y * width, by_rows + y * width, width, 1);
    }
    for (int x = 0; x < width; x++) {
        relax_line(by_rows + x, field + x, height, width);
    }
    free(by_rows);
    return field;
}

static void upload_field(const Glyphs *glyphs, const Ink *ink, int width, int height) {
    float *outside = distances_to(ink, true, width, height);
    float *inside = distances_to(ink, false, width, height);
    uint8_t *pixels = NEW_ARRAY(uint8_t, width * height);
    for (int i = 0; i < width * height; i++) {
        float depth = (sqrtf(inside[i]) - sqrtf(outside[i])) / SPREAD_PX;
        pixels[i] = (uint8_t)round_within(FULL * 0.5f * (1.0f + depth), 0, FULL);
    }
    glBindTexture(GL_TEXTURE_2D, glyphs->texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, glyphs->shelf.x, glyphs->shelf.y, width, height, GL_RED,
                    GL_UNSIGNED_BYTE, pixels);
    free(pixels);
    free(inside);
    free(outside);
}

static bool find_room(Glyphs *glyphs, int width, int height) {
    Shelf *shelf = &glyphs->shelf;
    if (shelf->x + width > ATLAS_PX) {
        *shelf = (Shelf){.y = shelf->y + shelf->height};
    }
    glyphs->full |= shelf->y + height > ATLAS_PX;
    shelf->height = max_int(shelf->height, height);
    return !glyphs->full;
}

static Rect scaled_rect(int x, int y, int width, int height, float unit) {
    return (Rect){(float)x / unit, (float)y / unit, (float)width / unit, (float)height / unit};
}

static Glyph make_glyph(Glyphs *glyphs, const char *cluster, bool bold) {
    Ink ink = typeface_ink(glyphs->typeface, cluster, bold);
    Glyph glyph = {.advance_em = (float)ink.advance / TYPEFACE_EM_PX};
    int width = min_int(ink.width + 2 * SPREAD_PX, ATLAS_PX);
    int height = min_int(ink.height + 2 * SPREAD_PX, 2 * TYPEFACE_EM_PX);
    if (ink.width > 0 && find_room(glyphs, width, height)) {
        upload_field(glyphs, &ink, width, height);
        glyph.box =
            scaled_rect(ink.left - SPREAD_PX, ink.top - SPREAD_PX, width, height, TYPEFACE_EM_PX);
        glyph.texture = scaled_rect(glyphs->shelf.x, glyphs->shelf.y, width, height, ATLAS_PX);
        glyphs->shelf.x += width;
    }
    free(ink.coverage);
    return glyph;
}

static void make_ascii(Glyphs *glyphs, bool bold) {
    for (int i = 0; i < ASCII_COUNT; i++) {
        char letter = (char)(' ' + i);
        glyphs->ascii[bold][i] = make_glyph(glyphs, (char[]){letter, '\0'}, bold);
        for (int next = 0; next < ASCII_COUNT; next++) {
            glyphs->kerning_px[bold][i][next] =
                (int8_t)typeface_kerning_px(glyphs->typeface, letter, (char)(' ' + next), bold);
        }
    }
}

Glyphs *glyphs_create(Error *error) {
    Typeface *typeface = typeface_open(error);
    if (typeface == NULL) {
        return NULL;
    }
    Glyphs *glyphs = NEW(Glyphs);
    glyphs->typeface = typeface;
    uint8_t *blank = memory_new(ATLAS_PX, ATLAS_PX);
    glGenTextures(1, &glyphs->texture);
    glBindTexture(GL_TEXTURE_2D, glyphs->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_PX, ATLAS_PX, 0, GL_RED, GL_UNSIGNED_BYTE, blank);
    gl_smooth_texture();
    free(blank);
    make_ascii(glyphs, false);
    make_ascii(glyphs, true);
    glyphs_prepare(glyphs, SYMBOLS);
    glyphs->after_own = glyphs->shelf;
    glyphs->own_count = glyphs->cluster_count;
    return glyphs;
}

void glyphs_destroy(Glyphs *glyphs) {
    if (glyphs != NULL) {
        glDeleteTextures(1, &glyphs->texture);
        typeface_close(glyphs->typeface);
        free(glyphs);
    }
}

GLuint glyphs_texture(const Glyphs *glyphs) {
    return glyphs->texture;
}

Typeface *glyphs_typeface(const Glyphs *glyphs) {
    return glyphs->typeface;
}

void glyphs_make_room(Glyphs *glyphs) {
    if (glyphs->full) {
        glyphs->full = false;
        glyphs->shelf = glyphs->after_own;
        glyphs->cluster_count = glyphs->own_count;
    }
}

static Glyph cluster_glyph(Glyphs *glyphs, const char *text, size_t length, bool bold) {
    for (int i = 0; i < glyphs->cluster_count; i++) {
        const Cluster *known = &glyphs->clusters[i];
        if (known->bold == bold && strncmp(known->text, text, length) == 0 &&
            known->text[length] == '\0') {
            return known->glyph;
        }
    }
    if (glyphs->cluster_count == CLUSTERS_MAX) {
        glyphs->full = true;
        return (Glyph){0};
    }
    Cluster *cluster = &glyphs->clusters[glyphs->cluster_count++];
    *cluster = (Cluster){.bold = bold};
    memcpy(cluster->text, text, length);
    cluster->glyph = make_glyph(glyphs, cluster->text, bold);
    return cluster->glyph;
}

static bool is_printable_ascii(char letter) {
    return letter >= ' ' && letter <= '~';
}

Glyph glyphs_next(Glyphs *glyphs, const char **text, bool bold) {
    const char *start = *text;
    size_t length = typeface_cluster_length(start);
    *text += length;
    if (length > 1) {
        return cluster_glyph(glyphs, start, length, bold);
    }
    int index = (is_printable_ascii(*start) ? *start : '?') - ' ';
    Glyph glyph = glyphs->ascii[bold][index];
    if (is_printable_ascii(**text)) {
        glyph.advance_em += (float)glyphs->kerning_px[bold][index][**text - ' '] / TYPEFACE_EM_PX;
    }
    return glyph;
}

void glyphs_prepare(Glyphs *glyphs, const char *text) {
    while (*text != '\0') {
        const char *again = text;
        glyphs_next(glyphs, &again, false);
        glyphs_next(glyphs, &text, true);
    }
}
