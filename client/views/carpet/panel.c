#include "client/views/carpet/panel.h"

#include "shared/core/text.h"

#define GILT RGB(0xffd84a)
#define MARGIN_PX 10.0f
#define KMH_PER_MPS 3.6f
#define NAME_SIGHT_M 90.0f
#define NAME_ABOVE_M 1.5f

/* Everything is laid out in the raster's pixels. */
typedef struct {
    Canvas *canvas;
    Rect picture;
    float unit;
    float width_px;
} Panel;

static Point at_px(const Panel *panel, float x, float y) {
    return (Point){panel->picture.x + x * panel->unit, panel->picture.y + y * panel->unit};
}

static void block(const Panel *panel, Rect px, Colour colour) {
    Point corner = at_px(panel, px.x, px.y);
    canvas_rect(panel->canvas,
                (Rect){corner.x, corner.y, px.width * panel->unit, px.height * panel->unit},
                colour);
}

/* With a hard shadow, as on an arcade cabinet. */
static void say(const Panel *panel, Point px, float size_px, Colour colour, Align align,
                const char *text) {
    TextStyle style =
        hud_figure(size_px * panel->unit, colour_faded(RGB(0x241838), colour.a), align);
    float drop = 0.4f + size_px / 20.0f;
    style.width_max = (panel->width_px - 2.0f * MARGIN_PX) * panel->unit;
    canvas_text(panel->canvas, at_px(panel, px.x + drop, px.y + drop), &style, text);
    style.colour = colour;
    style.shadowed = false;
    canvas_text(panel->canvas, at_px(panel, px.x, px.y), &style, text);
}

static void draw_route(const Panel *panel, const Troupe *troupe, int followed) {
    Rect bar = {MARGIN_PX, 7.0f, panel->width_px - 2.0f * MARGIN_PX, 3.0f};
    block(panel, (Rect){bar.x - 1.0f, bar.y - 1.0f, bar.width + 2.0f, bar.height + 2.0f},
          HUD_PANEL);
    /* The followed seat comes last, on top. */
    for (int i = 1; i <= CARPET_SEATS; i++) {
        int seat = (followed + i) % CARPET_SEATS;
        const Performer *performer = troupe_find(troupe, seat);
        if (!performer) {
            continue;
        }
        float done = (float)performer->flier.z_m / (float)troupe->world->level->rows;
        float done_px = bar.width * clamp_float(done, 0.0f, 1.0f);
        float half = seat == followed ? 3.0f : 4.0f;
        if (seat == followed) {
            block(panel, (Rect){bar.x, bar.y, done_px, bar.height}, colour_of_seat(seat));
        }
        Rect pin = {bar.x + done_px - 2.0f, bar.y + 1.5f - half, 4.0f, 2.0f * half};
        block(panel, (Rect){pin.x - 1.0f, pin.y - 1.0f, pin.width + 2.0f, pin.height + 2.0f},
              seat == followed ? COLOUR_WHITE : HUD_PANEL);
        block(panel, pin, colour_of_seat(seat));
    }
}

static void draw_names(const Panel *panel, const Troupe *troupe, const Chase *chase,
                       const ViewFrame *frame) {
    for (int seat = 0; seat < CARPET_SEATS; seat++) {
        const Performer *rival = troupe_find(troupe, seat);
        if (!rival || seat == chase->seat || !frame->names[seat]) {
            continue;
        }
        Place head = flier_place(&rival->flier);
        head.y_m += NAME_ABOVE_M;
        Sighting seen;
        if (lens_see(&chase->lens, head, &seen) && seen.at.x > 2.0f * MARGIN_PX &&
            seen.at.x < panel->width_px - 2.0f * MARGIN_PX) {
            float opacity = smoothstep(NAME_SIGHT_M, 0.7f * NAME_SIGHT_M, seen.depth_m) *
                            smoothstep(-2.0f, -0.5f, seen.depth_m - chase->lens.subject_m);
            say(panel, (Point){seen.at.x, seen.at.y - 2.0f}, 7.0f,
                colour_faded(colour_of_seat(seat), opacity), ALIGN_CENTRE, frame->names[seat]);
        }
    }
}

void panel_draw(Canvas *canvas, Rect picture, const Troupe *troupe, const Chase *chase,
                const ViewFrame *frame) {
    static const char *const places[CARPET_SEATS] = {"1st", "2nd", "3rd", "4th"};
    const Performer *performer = troupe_find(troupe, chase->seat);
    if (!performer) {
        return;
    }
    const CarpetFlierView *flier = &performer->flier;
    float unit = picture.height / RASTER_HEIGHT;
    Panel panel = {canvas, picture, unit, picture.width / unit};
    float middle = panel.width_px / 2.0f;
    draw_names(&panel, troupe, chase, frame);
    draw_route(&panel, troupe, chase->seat);

    char time[TIME_TEXT_SIZE];
    double raced_ms = fmax(troupe->tick - GO_TICK, 0.0) * MS_PER_S / TICK_HZ;
    text_format_time(time, flier->finished ? flier->finish_ms : (int64_t)raced_ms);
    const char *place = places[flier->place - 1];
    say(&panel, (Point){MARGIN_PX, 27.0f}, 22.0f, GILT, ALIGN_LEFT, place);
    say(&panel, (Point){panel.width_px - MARGIN_PX, 25.0f}, 14.0f, COLOUR_WHITE, ALIGN_RIGHT, time);

    char speed[TIME_TEXT_SIZE];
    text_format(speed, sizeof speed, "%.0f km/h", (double)(flier->speed_mps * KMH_PER_MPS));
    Point corner = {panel.width_px - MARGIN_PX, 42.0f};
    say(&panel, corner, 10.0f, flier->boosted ? GILT : COLOUR_WHITE, ALIGN_RIGHT, speed);
    say(&panel, (Point){middle, 315.0f}, 12.0f,
        colour_faded(RGB(0x9cf4dc), smoothstep(0.1f, 0.3f, flier->draft)), ALIGN_CENTRE,
        "SLIPSTREAM");
    if (flier->finished) {
        say(&panel, (Point){middle, 85.0f}, 36.0f, GILT, ALIGN_CENTRE,
            flier->place == 1 ? "WINNER!" : place);
        say(&panel, (Point){middle, 116.0f}, 18.0f, COLOUR_WHITE, ALIGN_CENTRE, time);
    }
    hud_countdown(canvas, troupe->tick, GILT);
}
