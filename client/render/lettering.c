#include "client/render/lettering.h"

#include "client/render/canvas_data.h"

#include <stdlib.h>

enum { STRIP_PX = 2, INKED = 128 };
#define PLATE_MIDDLE ((Vec3){0.0f, 0.3f, -0.1f})
#define PLATE_SIZE ((Vec3){0.6f, 1.3f, 0.05f}) /* besides the width of the text */

static Vec3 corner_at(const Ink *ink, int pen_px, int x, int y) {
    Vec3 px = {(float)(pen_px + ink->left + x), (float)-(ink->top + y), 0.0f};
    return vec3_scale(px, 1.0f / TYPEFACE_EM_PX);
}

/* One quad for each run of ink in a strip. */
static void add_ink(MeshBuilder *builder, const Ink *ink, int pen_px) {
    for (int y = 0; y < ink->height; y += STRIP_PX) {
        const uint8_t *row = ink->coverage + y * ink->width;
        for (int x = 0; x < ink->width; x++) {
            int from = x;
            while (x < ink->width && row[x] >= INKED) {
                x++;
            }
            if (x > from) {
                mesh_quad(builder, corner_at(ink, pen_px, from, y), corner_at(ink, pen_px, x, y),
                          corner_at(ink, pen_px, x, y + STRIP_PX),
                          corner_at(ink, pen_px, from, y + STRIP_PX));
            }
        }
    }
}

Mesh *lettering_build(Canvas *canvas, const char *text) {
    MeshBuilder builder = mesh_builder();
    float width = canvas_text_width(canvas, &(TextStyle){1.0f, .bold = true}, text);
    builder.paint = (Paint){.colour = COLOUR_BLACK, .glow = 1.0f};
    mesh_box(&builder, PLATE_MIDDLE, vec3_step(PLATE_SIZE, VEC3_RIGHT, width));
    builder.paint.colour = COLOUR_WHITE;
    builder.origin.x = -width / 2;
    for (int pen_px = 0; *text != '\0';) {
        char cluster[CLUSTER_SIZE];
        size_t length = typeface_cluster_length(text);
        text_format(cluster, sizeof cluster, "%.*s", (int)length, text);
        Ink ink = typeface_ink(glyphs_typeface(canvas->glyphs), cluster, true);
        add_ink(&builder, &ink, pen_px);
        free(ink.coverage);
        pen_px += ink.advance;
        text += length;
    }
    return mesh_finish(&builder);
}
