#include "client/views/hud.h"

#include "client/input/legend.h"
#include "shared/core/text.h"
#include "shared/modes/mode.h"

#define LABEL_SIZE 13.0f
#define LABEL_SPACING_EM 0.16f
#define COUNTDOWN_SIZE 110.0f
/* The height of the countdown and of banners, as a share of the canvas. */
#define HEADLINE_SHARE 0.15f
#define BANNER_SLIDE_S 0.25f
#define BANNER_HALF_WIDTH 380.0f
#define BANNER_TITLE_SIZE 46.0f
#define BANNER_DETAIL_SIZE 22.0f
#define HINT_SIZE 15.0f
#define HINT_PADDING 8.0f
#define HINT_GAP 22.0f
#define TAG_SIZE 14.0f
#define TAG_WIDTH_MAX 150.0f
#define TAG_POINTER 6.0f

TextStyle hud_figure(float size, Colour colour, Align align) {
    return (TextStyle){.size = size,
                       .colour = colour,
                       .align = align,
                       .bold = true,
                       .slanted = true,
                       .shadowed = true};
}

TextStyle hud_label(Align align) {
    TextStyle style = hud_figure(LABEL_SIZE, HUD_DIM, align);
    style.spacing = LABEL_SPACING_EM;
    return style;
}

void hud_countdown(Canvas *canvas, double tick, Colour colour) {
    if (tick < 0.0 || tick >= GO_TICK + TICK_HZ) {
        return;
    }
    int second = (int)(tick / TICK_HZ);
    float share = (float)(tick / TICK_HZ - second);
    int left = GO_TICK / TICK_HZ - second;
    char number[TIME_TEXT_SIZE];
    text_format(number, sizeof number, "%d", left);

    Point centre = canvas_point(canvas, 0.5f, HEADLINE_SHARE);
    float opacity = 1.0f - smoothstep(0.7f, 1.0f, share);
    float size = COUNTDOWN_SIZE * lerp(1.4f, 1.0f, smoothstep(0.0f, 0.15f, share));
    if (left > 0) {
        float radius = 0.7f * COUNTDOWN_SIZE;
        canvas_disc(canvas, centre, radius, colour_faded(HUD_PANEL, opacity));
        canvas_arc(canvas, centre, radius, TAU * share, TAU, 6.0f, colour);
    }
    TextStyle style =
        hud_figure(size, colour_faded(left > 0 ? COLOUR_WHITE : colour, opacity), ALIGN_CENTRE);
    canvas_text(canvas, centre, &style, left > 0 ? number : "GO!");
}

/* Strongest in the middle, and fading to both ends. */
static void draw_band(Canvas *canvas, float centre_x, float top, float height, Colour colour) {
    Colour clear = colour_faded(colour, 0.0f);
    Rect half = {centre_x - BANNER_HALF_WIDTH, top, BANNER_HALF_WIDTH, height};
    canvas_gradient_across(canvas, half, clear, colour);
    half.x = centre_x;
    canvas_gradient_across(canvas, half, colour, clear);
}

void hud_banner(Canvas *canvas, const char *title, const char *detail, Colour colour, float age_s,
                float life_s) {
    if (age_s >= life_s) {
        return;
    }
    float arrived = smoothstep(0.0f, BANNER_SLIDE_S, age_s);
    float gone = smoothstep(life_s - BANNER_SLIDE_S, life_s, age_s);
    float opacity = arrived * (1.0f - gone);
    bool detailed = detail != NULL && detail[0] != '\0';
    Point at = canvas_point(canvas, 0.5f, HEADLINE_SHARE);
    float top = at.y - 0.8f * BANNER_TITLE_SIZE;
    float height = 1.6f * BANNER_TITLE_SIZE + (detailed ? 1.4f * BANNER_DETAIL_SIZE : 0.0f);
    draw_band(canvas, at.x, top, height, colour_faded(HUD_PANEL, 1.4f * opacity));
    draw_band(canvas, at.x, top, 2.0f, colour_faded(colour, opacity));
    draw_band(canvas, at.x, top + height, 2.0f, colour_faded(colour, opacity));

    at.x += 2.0f * BANNER_TITLE_SIZE * (1.0f - arrived - gone);
    TextStyle style = hud_figure(BANNER_TITLE_SIZE, colour_faded(colour, opacity), ALIGN_CENTRE);
    style.width_max = 2.0f * BANNER_HALF_WIDTH;
    canvas_text(canvas, at, &style, title);
    if (detailed) {
        style.size = BANNER_DETAIL_SIZE;
        style.colour = colour_faded(COLOUR_WHITE, opacity);
        canvas_text(canvas, (Point){at.x, top + height - BANNER_DETAIL_SIZE}, &style, detail);
    }
}

static Label control_name(const Hint *hint, Device device, const Legend *legend) {
    return legend_spell(legend, device, device == DEVICE_GAMEPAD ? hint->gamepad : hint->keyboard);
}

void hud_prompts(Canvas *canvas, const Hint *hints, int count, Device device, const Legend *legend,
                 float opacity) {
    if (opacity <= 0.0f) {
        return;
    }
    TextStyle key = {
        .size = HINT_SIZE, .colour = colour_faded(COLOUR_BLACK, opacity), .bold = true};
    TextStyle action = {
        .size = HINT_SIZE, .colour = colour_faded(COLOUR_WHITE, opacity), .shadowed = true};
    float width = -HINT_GAP;
    for (int i = 0; i < count; i++) {
        width += canvas_text_width(canvas, &key, control_name(&hints[i], device, legend).text) +
                 canvas_text_width(canvas, &action, hints[i].action) + 3.0f * HINT_PADDING +
                 HINT_GAP;
    }
    Rect bounds = canvas_bounds(canvas);
    Point at = {0.5f * (bounds.width - width), bounds.height - HUD_MARGIN};
    for (int i = 0; i < count; i++) {
        Label label = control_name(&hints[i], device, legend);
        const char *name = label.text;
        Rect cap = {at.x, at.y - 0.8f * HINT_SIZE,
                    canvas_text_width(canvas, &key, name) + 2.0f * HINT_PADDING, 1.6f * HINT_SIZE};
        canvas_rounded(canvas, cap, 5.0f, colour_faded(COLOUR_WHITE, 0.9f * opacity));
        canvas_text(canvas, (Point){at.x + HINT_PADDING, at.y}, &key, name);
        at.x += cap.width + HINT_PADDING;
        at.x += canvas_text(canvas, at, &action, hints[i].action) + HINT_GAP;
    }
}

void hud_name_tag(Canvas *canvas, const Camera *camera, Vec3 position, const char *name,
                  Colour colour) {
    float x;
    float y;
    if (name == NULL || colour.a <= 0.0f || !camera_sees(camera, position, 0.0f) ||
        !camera_project(camera, position, &x, &y)) {
        return;
    }
    Point tip = canvas_point(canvas, x, y);
    float base = tip.y - TAG_POINTER;
    Point pointer[] = {tip, {tip.x - TAG_POINTER, base}, {tip.x + TAG_POINTER, base}};
    canvas_polygon(canvas, pointer, COUNT_OF(pointer), colour);
    TextStyle style = {.size = TAG_SIZE,
                       .colour = colour_faded(COLOUR_WHITE, colour.a),
                       .align = ALIGN_CENTRE,
                       .bold = true,
                       .shadowed = true,
                       .width_max = TAG_WIDTH_MAX};
    canvas_text(canvas, (Point){tip.x, base - 0.8f * TAG_SIZE}, &style, name);
}
