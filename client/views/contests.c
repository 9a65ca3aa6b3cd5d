#include "client/views/contests.h"

static const struct {
    const char *name;
    const char *numeral;
    Colour colour;
} metals[MEDAL_COUNT + 1] = {
    [MEDAL_GOLD] = {"Gold", "1", RGB_INIT(0xffd040)},
    [MEDAL_SILVER] = {"Silver", "2", RGB_INIT(0xdce4f4)},
    [MEDAL_BRONZE] = {"Bronze", "3", RGB_INIT(0xe8904c)},
    [MEDAL_NONE] = {"No medal", "", RGB_INIT(0x9a8cf0)},
};

Medal medal_for_time(const MedalTimes *medals, int32_t time_ms) {
    Medal medal = time_ms > 0 ? MEDAL_GOLD : MEDAL_NONE;
    while (medal != MEDAL_NONE && time_ms > medals->times_ms[medal]) {
        medal++;
    }
    return medal;
}

const char *medal_name(Medal medal) {
    return metals[medal].name;
}

Colour medal_colour(Medal medal) {
    return metals[medal].colour;
}

void medal_draw(Canvas *canvas, Point centre, float radius, Medal medal, bool won) {
    Colour colour = medal_colour(medal);
    if (won) {
        canvas_disc(canvas, centre, radius, colour_scaled(colour, 0.7f));
        canvas_disc(canvas, centre, 0.82f * radius, colour);
    } else {
        canvas_arc(canvas, centre, 0.92f * radius, 0.0f, TAU, 0.12f * radius, colour);
    }
    TextStyle style = {.size = 1.15f * radius,
                       .colour = won ? colour_scaled(colour, 0.25f) : colour,
                       .align = ALIGN_CENTRE,
                       .bold = true};
    canvas_text(canvas, centre, &style, metals[medal].numeral);
}
