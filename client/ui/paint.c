#include "client/ui/paint.h"

#include "shared/core/text.h"

#include <ctype.h>
#include <string.h>

enum { LINE_SIZE = 512 };
#define PAGE_WIDTH 1168.0f
#define PAGE_HEIGHT 628.0f
#define PAGE_TOP 32.0f
#define TITLE_HEIGHT 54.0f
#define SUBTITLE_HEIGHT 26.0f
#define TITLE_SLIDE 28.0f
#define TITLE_SLIDE_S 0.25f
#define HEADER_SHADE_HEIGHT 190.0f
#define FOOTER_SHADE_HEIGHT 90.0f
#define LOGO_HEIGHT 84.0f
#define LOGO_ECHO 3.0f
#define LOGO_SLOPE 0.21f
#define LINE_HEIGHT 26.0f
#define RULE 2.0f
#define ARROW_SIZE 7.0f
#define SWEEP_S 1.2f
#define SWEEP_SHARE 0.3f

static const TextStyle styles[] = {
    [TYPE_CAPTION] = {.size = 13.0f, .bold = true, .spacing = 0.12f},
    [TYPE_BODY] = {.size = 17.0f},
    [TYPE_STRONG] = {.size = 18.0f, .bold = true},
    [TYPE_SUBTITLE] = {.size = 18.0f, .bold = true, .shadowed = true},
    [TYPE_HEADING] = {.size = 27.0f, .bold = true, .slanted = true},
    [TYPE_TITLE] = {.size = 46.0f, .bold = true, .slanted = true, .shadowed = true},
};

float ui_text(Ui *ui, Rect rect, Type type, Colour colour, Align align, const char *text) {
    if (ui->reader.hear) {
        ui->reader.hear(ui->reader.context, rect, text);
    }
    char capitals[LINE_SIZE];
    if (type == TYPE_CAPTION) {
        text_copy(capitals, sizeof capitals, text);
        for (char *letter = capitals; *letter; letter++) {
            *letter = isascii(*letter) ? (char)toupper(*letter) : *letter;
        }
        text = capitals;
    }
    TextStyle style = styles[type];
    style.colour = colour;
    style.align = align;
    style.width_max = max_float(rect.width, 1.0f);
    Point at = rect_centre(rect);
    if (align != ALIGN_CENTRE) {
        at.x = align == ALIGN_LEFT ? rect.x : rect.x + rect.width;
    }
    return canvas_text(ui->canvas, at, &style, text);
}

float ui_text_width(Ui *ui, Type type, const char *text) {
    return canvas_text_width(ui->canvas, &styles[type], text);
}

/* How many bytes make the longest run of whole words that fits, and at least one word. */
static int fitting_length(Ui *ui, const char *text, float width) {
    int fitting = (int)strcspn(text, " ");
    while (text[fitting]) {
        char line[LINE_SIZE];
        int longer = fitting + 1 + (int)strcspn(text + fitting + 1, " ");
        text_format(line, sizeof line, "%.*s", longer, text);
        if (ui_text_width(ui, TYPE_BODY, line) > width) {
            break;
        }
        fitting = longer;
    }
    return fitting;
}

void ui_paragraph(Ui *ui, Rect *area, Colour colour, const char *text) {
    while (*text && area->height >= LINE_HEIGHT) {
        char line[LINE_SIZE];
        int length = fitting_length(ui, text, area->width);
        text_format(line, sizeof line, "%.*s", length, text);
        ui_text(ui, rect_cut_top(area, LINE_HEIGHT, 0.0f), TYPE_BODY, colour, ALIGN_LEFT, line);
        text += length;
        text += strspn(text, " ");
    }
}

float ui_paragraph_height(Ui *ui, float width, const char *text) {
    float height = 0.0f;
    while (*text) {
        text += fitting_length(ui, text, width);
        text += strspn(text, " ");
        height += LINE_HEIGHT;
    }
    return height;
}

static Colour ink(float opacity) {
    Colour colour = UI_INK;
    colour.a = opacity;
    return colour;
}

static void shade_world(Ui *ui, float shade) {
    Rect bounds = canvas_bounds(ui->canvas);
    if (shade > 0.0f) {
        canvas_rect(ui->canvas, bounds, ink(shade));
    }
    canvas_gradient_down(ui->canvas, rect_cut_bottom(&bounds, FOOTER_SHADE_HEIGHT, 0.0f), ink(0.0f),
                         UI_INK);
}

Rect ui_page(Ui *ui, float shade, const char *title, const char *subtitle) {
    Rect bounds = canvas_bounds(ui->canvas);
    Rect page = {0.5f * (bounds.width - PAGE_WIDTH),
                 0.5f * (bounds.height - CANVAS_HEIGHT) + PAGE_TOP, PAGE_WIDTH, PAGE_HEIGHT};
    shade_world(ui, shade);
    bounds.height = page.y + HEADER_SHADE_HEIGHT;
    canvas_gradient_down(ui->canvas, bounds, UI_INK, ink(0.0f));

    float arrived = smoothstep(-TITLE_SLIDE_S, TITLE_SLIDE_S, ui->memory->age_s);
    Rect heading = rect_cut_top(&page, TITLE_HEIGHT, 0.0f);
    heading.x += TITLE_SLIDE * (1.0f - arrived);
    ui_text(ui, heading, TYPE_TITLE, colour_faded(UI_TEXT, arrived), ALIGN_LEFT, title);
    ui_text(ui, rect_cut_top(&page, SUBTITLE_HEIGHT, UI_PADDING), TYPE_SUBTITLE, UI_CYAN,
            ALIGN_LEFT, subtitle);
    return page;
}

/* Three streaks, as a craft leaves behind it. */
static void draw_wake(Canvas *canvas, Point from) {
    const Colour colours[] = {UI_CYAN, UI_MAGENTA, UI_AMBER};
    for (int i = 0; i < COUNT_OF(colours); i++) {
        float down = (float)(i - 1) * UI_PADDING;
        Rect streak = {from.x - LOGO_SLOPE * down, from.y + down - 0.5f * UI_GAP,
                       UI_SIDE_WIDTH / (1.0f + 0.5f * (float)i), UI_GAP};
        canvas_gradient_across(canvas, streak, colours[i], colour_faded(colours[i], 0.0f));
    }
}

Rect ui_marquee(Ui *ui, const char *slogan) {
    static const char name[] = "SLIPWAKE";
    Rect page = ui_page(ui, 0.0f, "", "");
    float header_height = TITLE_HEIGHT + SUBTITLE_HEIGHT + UI_PADDING;
    page.y -= header_height;
    page.height += header_height;
    Point at = {page.x, rect_centre(rect_cut_top(&page, LOGO_HEIGHT, 0.0f)).y};
    TextStyle style = {.size = LOGO_HEIGHT, .colour = UI_MAGENTA, .bold = true, .slanted = true};
    canvas_text(ui->canvas, (Point){at.x + LOGO_ECHO, at.y + LOGO_ECHO}, &style, name);
    style.colour = UI_TEXT;
    at.x += canvas_text(ui->canvas, at, &style, name) + UI_GUTTER;
    draw_wake(ui->canvas, at);
    ui_text(ui, rect_cut_top(&page, SUBTITLE_HEIGHT, UI_PADDING), TYPE_SUBTITLE, UI_CYAN,
            ALIGN_LEFT, slogan);
    return page;
}

static void draw_panel(Ui *ui, Rect rect, Colour left, Colour right) {
    canvas_rect(ui->canvas, rect, UI_INK);
    canvas_gradient_across(ui->canvas, rect_cut_top(&rect, RULE, 0.0f), left, right);
}

Rect ui_dialog(Ui *ui, float width, float height, Colour accent, const char *title) {
    Point centre = rect_centre(canvas_bounds(ui->canvas));
    Rect rect = {centre.x - 0.5f * width, centre.y - 0.5f * height, width, height};
    shade_world(ui, 0.3f);
    canvas_rect(ui->canvas, rect, ink(0.5f));
    draw_panel(ui, rect, accent, UI_MAGENTA);
    Rect inside = rect_inset(rect, UI_GUTTER, UI_GUTTER);
    ui_text(ui, rect_cut_top(&inside, UI_ROW_HEIGHT, UI_PADDING), TYPE_HEADING, accent, ALIGN_LEFT,
            title);
    return inside;
}

Rect ui_panel(Ui *ui, Rect rect, const char *caption) {
    draw_panel(ui, rect, UI_CYAN, UI_MAGENTA);
    Rect inside = rect_inset(rect, UI_GAP, UI_GAP);
    if (caption) {
        Rect strip = rect_inset(rect_cut_top(&inside, UI_ROW_HEIGHT, 0.0f), UI_PADDING, 0.0f);
        ui_text(ui, strip, TYPE_CAPTION, UI_CYAN, ALIGN_LEFT, caption);
    }
    return inside;
}

void ui_plate(Ui *ui, Rect rect, bool focused) {
    if (focused) {
        canvas_gradient_across(ui->canvas, rect, UI_MAGENTA, UI_VIOLET);
    } else {
        canvas_rect(ui->canvas, rect, colour_mix(UI_INK, colour_faded(UI_VIOLET, 0.9f), 0.16f));
    }
    canvas_rect(ui->canvas, rect_cut_left(&rect, focused ? 2.0f * RULE : RULE, 0.0f),
                focused ? UI_TEXT : colour_faded(UI_CYAN, 0.55f));
}

void ui_progress(Ui *ui, Rect rect, float share) {
    float from = 0.0f;
    if (share < 0.0f) {
        share = fmodf(ui->memory->age_s / SWEEP_S, 1.0f) * (1.0f + SWEEP_SHARE);
        from = max_float(share - SWEEP_SHARE, 0.0f);
    }
    canvas_rect(ui->canvas, rect, colour_faded(UI_DIM, 0.25f));
    Rect done = {rect.x + from * rect.width, rect.y,
                 (clamp_float(share, 0.0f, 1.0f) - from) * rect.width, rect.height};
    canvas_gradient_across(ui->canvas, done, UI_MAGENTA, UI_CYAN);
}

void ui_arrow(Ui *ui, Point centre, int direction, Colour colour) {
    float reach = 0.7f * ARROW_SIZE * (float)direction;
    Point corners[] = {{centre.x + reach, centre.y},
                       {centre.x - reach, centre.y + ARROW_SIZE},
                       {centre.x - reach, centre.y - ARROW_SIZE}};
    canvas_polygon(ui->canvas, corners, COUNT_OF(corners), colour);
}

void ui_menu_hints(Ui *ui, const char *back) {
    const Hint hints[] = {
        {"Move", "Arrows", "D-pad"},
        {"Choose", "Enter", "A"},
        {back, "Esc", back && text_equal(back, "Back") ? "B" : "Start"},
    };
    hud_prompts(ui->canvas, hints, COUNT_OF(hints) - (back == NULL), ui->input.device,
                &ui->input.legend, 1.0f);
}
