#include "client/views/tube/gauges.h"

#include "client/views/tube/look.h"

enum { S_PER_MINUTE = 60, HURRY_S = 10 };
#define KMH_PER_MPS 3.6f
#define PANEL ((Colour){0.0f, 0.13f, 0.27f, 0.66f})
#define PANEL_RADIUS 16.0f
#define PANEL_WIDTH 236.0f
#define EMPTY ((Colour){1.0f, 1.0f, 1.0f, 0.2f})
#define LOW_AIR 0.35f
#define ALARM_FADE_S 0.6f
#define TAG_NEAR_M 7.0f
#define TAG_FAR_M 90.0f

static void announce(Gauges *gauges, const char *title, Colour colour, float life_s) {
    *gauges = (Gauges){.title = title, .colour = colour, .life_s = life_s, .alarm = gauges->alarm};
}

void gauges_advance(Gauges *gauges, const Bather *followed, float dt_s) {
    gauges->age_s = min_float(gauges->age_s + dt_s, gauges->life_s);
    gauges->alarm = approach(gauges->alarm, 0.0f, dt_s / ALARM_FADE_S);
    if (followed == NULL || followed->view.ended) {
        return;
    }
    if (followed->just[MOMENT_POP]) {
        gauges->alarm = 1.0f;
    }
    if (followed->just[MOMENT_JUMP] && !tube_is_flat(&followed->view.body)) {
        bool patched = followed->view.body.air < 1.0f;
        announce(gauges, patched ? "PATCHED!" : "CLEAN RUN!", TUBE_PUMP_COLOUR, 1.6f);
        text_format(gauges->detail, sizeof gauges->detail, "Section %d done",
                    section_index_at(followed->view.body.distance_m) + 1);
    }
}

void gauges_end_run(Gauges *gauges, bool flat) {
    announce(gauges, flat ? "FLAT!" : "TIME!", flat ? COLOUR_DANGER : TUBE_SUN_COLOUR, 4.0f);
}

static void put_text(Canvas *canvas, float x, float y, TextStyle style, const char *text) {
    canvas_text(canvas, (Point){x, y}, &style, text);
}

static void draw_distance(Canvas *canvas, const Bather *bather, const Slide *slide) {
    Rect panel = {(canvas_bounds(canvas).width - 300.0f) / 2.0f, 0.6f * HUD_MARGIN, 300.0f, 88.0f};
    char text[NAME_SIZE];
    canvas_rounded(canvas, panel, PANEL_RADIUS, PANEL);
    text_format(text, sizeof text, "%d m", bather->view.score_m);
    put_text(canvas, panel.x + panel.width / 2.0f, panel.y + 34.0f,
             hud_figure(48.0f, COLOUR_WHITE, ALIGN_CENTRE), text);

    /* From the last pump to the next. */
    double from_lip_m = bather->view.body.distance_m - slide->sections[0].lip_m + SLIDE_SECTION_M;
    float share = (float)(fmod(from_lip_m, SLIDE_SECTION_M) / SLIDE_SECTION_M);
    Point start = {panel.x + 22.0f, panel.y + 71.0f};
    Point end = {panel.x + panel.width - 28.0f, start.y};
    Point now = {lerp(start.x, end.x, share), start.y};
    canvas_line(canvas, start, end, 5.0f, EMPTY);
    canvas_line(canvas, start, now, 5.0f, COLOUR_WHITE);
    canvas_disc(canvas, end, 9.0f, TUBE_PUMP_COLOUR);
    canvas_disc(canvas, now, 7.0f, TUBE_SUN_COLOUR);
}

static void draw_air(Canvas *canvas, const Bather *bather, const Slide *slide, double tick) {
    const TubeBody *body = &bather->view.body;
    Rect panel = {HUD_MARGIN, canvas_bounds(canvas).height - HUD_MARGIN - 116.0f,
                  1.15f * PANEL_WIDTH, 116.0f};
    Point centre = {panel.x + 60.0f, panel.y + panel.height / 2.0f};
    bool low = body->air < LOW_AIR;
    Colour colour = low ? COLOUR_DANGER : body->holes > 0 ? TUBE_SUN_COLOUR : TUBE_PUMP_COLOUR;
    float throb = body->holes > 0
                      ? sinf((float)fmod(tick, TICK_HZ) * TICK_S * TAU * (low ? 4.0f : 2.0f))
                      : 0.0f;
    char text[NAME_SIZE];
    canvas_rounded(canvas, panel, PANEL_RADIUS, PANEL);
    canvas_arc(canvas, centre, 39.0f, 0.0f, TAU, 15.0f, EMPTY);
    canvas_arc(canvas, centre, 39.0f, 0.0f, TAU * body->air, 15.0f + 2.0f * throb, colour);
    text_format(text, sizeof text, "%d", (int)ceilf(100.0f * body->air));
    put_text(canvas, centre.x - 1.0f, centre.y, hud_figure(24.0f, COLOUR_WHITE, ALIGN_CENTRE),
             text);

    float x = panel.x + 122.0f;
    put_text(canvas, x, centre.y - 30.0f, hud_label(ALIGN_LEFT), "AIR");
    text_format(text, sizeof text, body->holes == 1 ? "%d leak" : "%d leaks", body->holes);
    put_text(canvas, x, centre.y, hud_figure(26.0f, colour, ALIGN_LEFT),
             tube_is_flat(body) ? "Flat"
             : body->holes > 0  ? text
                                : "No leaks");
    float pump_m = slide->sections[0].lip_m - bather->water.along_m;
    text_format(text, sizeof text, "Pump in %d m",
                (int)(pump_m < 0.0f ? pump_m + SLIDE_SECTION_M : pump_m));
    put_text(canvas, x, centre.y + 30.0f, (TextStyle){.size = 17.0f, .colour = COLOUR_WHITE}, text);
}

static void draw_figure(Canvas *canvas, float y, const char *label, const char *figure,
                        Colour colour) {
    Rect panel = {canvas_bounds(canvas).width - HUD_MARGIN - 140.0f, y, 140.0f, 76.0f};
    canvas_rounded(canvas, panel, PANEL_RADIUS, PANEL);
    put_text(canvas, panel.x + panel.width / 2.0f, y + 30.0f,
             hud_figure(36.0f, colour, ALIGN_CENTRE), figure);
    put_text(canvas, panel.x + panel.width / 2.0f, y + 60.0f, hud_label(ALIGN_CENTRE), label);
}

static void draw_clock_and_speed(Canvas *canvas, const Bather *bather, double tick) {
    char text[NAME_SIZE];
    int left_s =
        (int)fmax(ceil(bather->view.time_limit_s - fmax(tick - GO_TICK, 0.0) / TICK_HZ), 0.0);
    text_format(text, sizeof text, "%d:%02d", left_s / S_PER_MINUTE, left_s % S_PER_MINUTE);
    draw_figure(canvas, 0.6f * HUD_MARGIN, "LEFT", text,
                left_s <= HURRY_S ? TUBE_SUN_COLOUR : COLOUR_WHITE);
    text_format(text, sizeof text, "%d", (int)lroundf(bather->view.body.speed_mps * KMH_PER_MPS));
    draw_figure(canvas, canvas_bounds(canvas).height - HUD_MARGIN - 76.0f, "KM/H", text,
                COLOUR_WHITE);
}

static void draw_standing(Canvas *canvas, const Bather *bather, const Bather *followed, float y) {
    const float row_height = 30.0f;
    Colour colour = bather == followed   ? TUBE_SUN_COLOUR
                    : bather->view.ended ? HUD_DIM
                                         : COLOUR_WHITE;
    Point swatch = {HUD_MARGIN + 18.0f, y + row_height / 2.0f};
    char text[NAME_SIZE];
    canvas_rounded(canvas, (Rect){HUD_MARGIN, y, PANEL_WIDTH, row_height}, row_height / 2.0f,
                   PANEL);
    canvas_arc(canvas, swatch, 7.5f, 0.0f, TAU, 5.0f, EMPTY);
    canvas_arc(canvas, swatch, 7.5f, 0.0f, TAU * bather->view.body.air, 5.0f, bather->colour);
    TextStyle style = {.size = 17.0f, .colour = colour, .bold = true, .width_max = 105.0f};
    put_text(canvas, swatch.x + 18.0f, swatch.y, style,
             bather->name    ? bather->name
             : bather->ghost ? "Ghost"
                             : "");
    if (bather == followed || bather->view.ended) {
        text_format(text, sizeof text, "%d m", bather->view.score_m);
    } else {
        text_format(text, sizeof text, "%+d m", bather->view.score_m - followed->view.score_m);
    }
    style.align = ALIGN_RIGHT;
    put_text(canvas, HUD_MARGIN + PANEL_WIDTH - 14.0f, swatch.y, style, text);
}

static void draw_standings(Canvas *canvas, const Party *party, const Bather *followed) {
    const Bather *end = party->bathers + PARTY_MAX;
    for (const Bather *bather = party->bathers; bather < end; bather++) {
        int ahead = 0;
        int others = 0;
        for (const Bather *other = party->bathers; other < end; other++) {
            int32_t lead_m = other->view.score_m - bather->view.score_m;
            ahead += other->present && (lead_m > 0 || (lead_m == 0 && other < bather));
            others += other->present && other != bather;
        }
        if (bather->present && others > 0) {
            draw_standing(canvas, bather, followed, 0.6f * HUD_MARGIN + 34.0f * (float)ahead);
        }
    }
}

static void draw_tags(Canvas *canvas, const Party *party, const Lens *lens,
                      const Bather *followed) {
    for (const Bather *bather = party->bathers; bather < party->bathers + PARTY_MAX; bather++) {
        float away_m = vec3_distance(bather->position, lens->camera.position);
        if (bather->near && bather != followed && bather->name && away_m > TAG_NEAR_M &&
            away_m < TAG_FAR_M) {
            hud_name_tag(canvas, &lens->camera, vec3_step(bather->position, bather->water.up, 1.9f),
                         bather->name, bather->colour);
        }
    }
}

static void draw_alarm(Canvas *canvas, float alarm) {
    Rect bounds = canvas_bounds(canvas);
    Colour edge = colour_faded(COLOUR_DANGER, 0.55f * alarm);
    Colour clear = colour_faded(COLOUR_DANGER, 0.0f);
    float width = 0.18f * bounds.width;
    canvas_gradient_across(canvas, (Rect){0.0f, 0.0f, width, bounds.height}, edge, clear);
    canvas_gradient_across(canvas, (Rect){bounds.width - width, 0.0f, width, bounds.height}, clear,
                           edge);
}

void gauges_draw(const Gauges *gauges, Canvas *canvas, const Party *party, const Slide *slide,
                 const Lens *lens, double tick) {
    const Bather *followed = party_seat(party, lens->seat);
    if (followed == NULL) {
        return;
    }
    if (gauges->alarm > 0.0f && !lens->calm) {
        draw_alarm(canvas, gauges->alarm);
    }
    draw_tags(canvas, party, lens, followed);
    /* The countdown has its place until then. */
    if (tick > GO_TICK + TICK_HZ) {
        draw_distance(canvas, followed, slide);
    }
    draw_air(canvas, followed, slide, lens->calm ? 0.0 : tick);
    draw_clock_and_speed(canvas, followed, tick);
    draw_standings(canvas, party, followed);
    hud_countdown(canvas, tick, TUBE_SUN_COLOUR);
    if (gauges->age_s < gauges->life_s) {
        hud_banner(canvas, gauges->title, gauges->detail, gauges->colour, gauges->age_s,
                   gauges->life_s);
    }
}
