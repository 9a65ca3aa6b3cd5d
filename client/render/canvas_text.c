#include "client/render/canvas_data.h"

#define CAPITAL_HEIGHT_EM 0.73f
#define SLANT 0.2f
#define SHRINK_MIN 0.8f
#define SHADOW_DROP_EM 0.03f
#define SHADOW_OPACITY 0.7f
#define ELLIPSIS "..."

/* How much of a text is shown, and how large. */
typedef struct {
    const char *end;
    bool cut;
    float size;
    float width;
} Fit;

/* One pass over a text: its shadow, or its letters. */
typedef struct {
    Point at; /* on the baseline */
    float size;
    float gain, bias;
    Colour colour;
} Pen;

/* Stops at the text's end, or before passing `limit_em`. */
static float measure_em(Canvas *canvas, const TextStyle *style, const char **text, float limit_em) {
    float width_em = 0.0f;
    while (**text != '\0') {
        const char *next = *text;
        float step_em = glyphs_next(canvas->glyphs, &next, style->bold).advance_em;
        step_em += *next != '\0' ? style->spacing : 0.0f;
        if (width_em + step_em > limit_em) {
            break;
        }
        width_em += step_em;
        *text = next;
    }
    return width_em;
}

static Fit fit_text(Canvas *canvas, const TextStyle *style, const char *text) {
    Fit fit = {.end = text, .size = style->size};
    float width_em = measure_em(canvas, style, &fit.end, INFINITY);
    if (style->width_max > 0.0f && width_em * fit.size > style->width_max) {
        fit.cut = width_em * style->size * SHRINK_MIN > style->width_max;
        fit.size = fit.cut ? style->size * SHRINK_MIN : style->width_max / width_em;
    }
    if (fit.cut) {
        const char *ellipsis = ELLIPSIS;
        float ellipsis_em = measure_em(canvas, style, &ellipsis, INFINITY);
        fit.end = text;
        width_em = ellipsis_em +
                   measure_em(canvas, style, &fit.end, style->width_max / fit.size - ellipsis_em);
    }
    fit.width = width_em * fit.size;
    return fit;
}

static void draw_glyph(Canvas *canvas, const Pen *pen, const Glyph *glyph, float slant) {
    CanvasVertex *vertices = glyph->box.width > 0.0f ? canvas_add_grid(canvas, 2, 2) : NULL;
    for (int i = 0; vertices != NULL && i < 4; i++) {
        float across = i % 2 ? 1.0f : 0.0f;
        float down = i / 2 ? 1.0f : 0.0f;
        float y_em = glyph->box.y + down * glyph->box.height;
        float x_em = glyph->box.x + across * glyph->box.width;
        x_em -= slant * (y_em + 0.5f * CAPITAL_HEIGHT_EM);
        vertices[i] = (CanvasVertex){
            .position = {pen->at.x + x_em * pen->size, pen->at.y + y_em * pen->size},
            .texture = {glyph->texture.x + across * glyph->texture.width,
                        glyph->texture.y + down * glyph->texture.height},
            .gain = pen->gain,
            .bias = pen->bias,
            .colour = pen->colour,
        };
    }
}

static void draw_run(Canvas *canvas, Pen *pen, const TextStyle *style, const char *text,
                     const char *end) {
    while (text < end) {
        Glyph glyph = glyphs_next(canvas->glyphs, &text, style->bold);
        draw_glyph(canvas, pen, &glyph, style->slanted ? SLANT : 0.0f);
        pen->at.x += (glyph.advance_em + style->spacing) * pen->size;
    }
}

static void draw_pass(Canvas *canvas, Pen pen, const TextStyle *style, const char *text,
                      const Fit *fit) {
    static const char ellipsis[] = ELLIPSIS;
    draw_run(canvas, &pen, style, text, fit->end);
    if (fit->cut) {
        draw_run(canvas, &pen, style, ellipsis, ellipsis + sizeof ellipsis - 1);
    }
}

float canvas_text(Canvas *canvas, Point at, const TextStyle *style, const char *text) {
    static const float share_before[] = {[ALIGN_CENTRE] = 0.5f, [ALIGN_RIGHT] = 1.0f};
    Fit fit = fit_text(canvas, style, text);
    float baseline_px =
        roundf((at.y + 0.5f * CAPITAL_HEIGHT_EM * fit.size) * canvas->pixels_per_unit);
    /* The field changes by 1 / gain over one pixel, which is how wide an edge should be. */
    float gain = max_float(1.0f, 2.0f * GLYPH_SPREAD_EM * fit.size * canvas->pixels_per_unit);
    Pen pen = {
        .at = {at.x - fit.width * share_before[style->align],
               baseline_px / canvas->pixels_per_unit},
        .size = fit.size,
        .gain = gain,
        .bias = 0.5f - 0.5f * gain,
        .colour = style->colour,
    };
    if (style->shadowed) {
        Pen shadow = {.at = {pen.at.x, pen.at.y + SHADOW_DROP_EM * fit.size},
                      .size = fit.size,
                      .gain = 2.0f,
                      .bias = -0.1f,
                      .colour = colour_faded(COLOUR_BLACK, SHADOW_OPACITY * style->colour.a)};
        draw_pass(canvas, shadow, style, text, &fit);
    }
    draw_pass(canvas, pen, style, text, &fit);
    return fit.width;
}

float canvas_text_width(Canvas *canvas, const TextStyle *style, const char *text) {
    return fit_text(canvas, style, text).width;
}

void canvas_prepare_text(Canvas *canvas, const char *text) {
    glyphs_prepare(canvas->glyphs, text);
}
