#include "client/views/hover/dashboard.h"

#include "client/views/hover/look.h"
#include "client/views/hud.h"

#define MAP_RADIUS 84.0f
#define DIAL_RADIUS 80.0f
#define DIAL_SWEEP 2.3f /* radians each way from the top */
#define ROW_HEIGHT 21.0f
#define ROW_WIDTH 168.0f
#define TIMES_WIDTH 290.0f
#define KMH_PER_MPS 3.6f
#define LAP_NOTICE_S 2.2f
#define FINISH_NOTICE_S 4.0f
#define TAG_NEAR_M 11.0f
#define TAG_FAR_M 130.0f
/* Of two names this close on the screen, in shares of it, only the nearer shows. */
#define TAG_SPACE_X 0.05f
#define TAG_SPACE_Y 0.035f
enum { DIAL_SEGMENTS = 22, FIGURE_SIZE = 32 };

static Point on_map(const Dashboard *dashboard, Vec3 position) {
    return (Point){position.x * dashboard->map_scale + dashboard->map_shift.x,
                   position.z * dashboard->map_scale + dashboard->map_shift.y};
}

Dashboard dashboard_create(const Track *track) {
    Vec3 middle = vec3_lerp(track->low, track->high, 0.5f);
    Vec3 points[MAP_POINTS];
    float reach_m = 1.0f;
    for (int i = 0; i < MAP_POINTS; i++) {
        points[i] =
            spline_frame(track->spline, 0.0f, track->length_m * (float)i / MAP_POINTS).position;
        reach_m = max_float(reach_m, hypotf(points[i].x - middle.x, points[i].z - middle.z));
    }
    float scale = 0.88f * MAP_RADIUS / reach_m;
    Dashboard dashboard = {.map_scale = scale, .map_shift = {-middle.x * scale, -middle.z * scale}};
    for (int i = 0; i < MAP_POINTS; i++) {
        dashboard.map[i] = on_map(&dashboard, points[i]);
    }
    return dashboard;
}

void dashboard_advance(Dashboard *dashboard, float dt_s) {
    dashboard->notice_age_s += dt_s;
}

static const char *ordinal_ending(int place) {
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    return place > 0 && place < COUNT_OF(endings) ? endings[place] : endings[0];
}

static void post_notice(Dashboard *dashboard, const char *caption, int32_t time_ms, Colour colour,
                        float life_s) {
    char time[TIME_TEXT_SIZE];
    text_format_time(time, time_ms);
    text_format(dashboard->notice_detail, NOTICE_SIZE, "%s%s", caption, time);
    dashboard->notice_colour = colour;
    dashboard->notice_age_s = 0.0f;
    dashboard->notice_life_s = life_s;
}

void dashboard_lap(Dashboard *dashboard, int lap, int laps, int32_t time_ms, bool best) {
    if (lap + 1 == laps) {
        text_copy(dashboard->notice, NOTICE_SIZE, "FINAL LAP");
    } else {
        text_format(dashboard->notice, NOTICE_SIZE, "LAP %d", lap + 1);
    }
    post_notice(dashboard, best ? "Best lap  " : "", time_ms, NEON_CYAN, LAP_NOTICE_S);
}

void dashboard_finish(Dashboard *dashboard, int place, int32_t time_ms) {
    text_format(dashboard->notice, NOTICE_SIZE, "FINISHED %d%s", place, ordinal_ending(place));
    post_notice(dashboard, "", time_ms, NEON_AMBER, FINISH_NOTICE_S);
}

void dashboard_medal(Dashboard *dashboard, Medal medal, int32_t time_ms) {
    text_copy(dashboard->notice, NOTICE_SIZE, medal == MEDAL_NONE ? "FINISHED" : "MEDAL WON");
    char caption[NOTICE_SIZE];
    text_format(caption, sizeof caption, "%s  ", medal_name(medal));
    post_notice(dashboard, caption, time_ms, medal_colour(medal), FINISH_NOTICE_S);
}

static Point shifted(Point point, Point by) {
    return (Point){point.x + by.x, point.y + by.y};
}

static void draw_place(Canvas *canvas, const Racer *racer, int count) {
    char text[FIGURE_SIZE];
    Point at = {HUD_MARGIN, HUD_MARGIN + 30.0f};
    TextStyle style = hud_figure(84.0f, COLOUR_WHITE, ALIGN_LEFT);
    text_format(text, sizeof text, "%d", racer->craft.place);
    at.x += canvas_text(canvas, at, &style, text) + 4.0f;
    style = hud_figure(30.0f, NEON_CYAN, ALIGN_LEFT);
    canvas_text(canvas, (Point){at.x + 4.0f, at.y - 19.0f}, &style,
                ordinal_ending(racer->craft.place));
    style = hud_figure(24.0f, HUD_DIM, ALIGN_LEFT);
    text_format(text, sizeof text, "/%d", count);
    canvas_text(canvas, (Point){at.x, at.y + 21.0f}, &style, text);
}

static void draw_standing(Canvas *canvas, const Racer *racer, int row, bool followed) {
    Rect box = {HUD_MARGIN, HUD_MARGIN + 78.0f + (float)row * ROW_HEIGHT, ROW_WIDTH,
                ROW_HEIGHT - 2.0f};
    Colour backing = followed ? colour_faded(colour_scaled(racer->colour, 0.55f), 0.9f) : HUD_PANEL;
    canvas_gradient_across(canvas, box, backing, colour_faded(backing, 0.0f));
    canvas_rect(canvas, (Rect){box.x, box.y, 5.0f, box.height}, racer->colour);
    TextStyle style = {.size = 13.0f,
                       .colour = followed ? COLOUR_WHITE : HUD_DIM,
                       .bold = true,
                       .shadowed = true,
                       .width_max = ROW_WIDTH - 34.0f};
    char number[FIGURE_SIZE];
    text_format(number, sizeof number, "%d", racer->craft.place);
    float middle = box.y + 0.5f * box.height;
    canvas_text(canvas, (Point){box.x + 12.0f, middle}, &style, number);
    canvas_text(canvas, (Point){box.x + 30.0f, middle}, &style, racer->name ? racer->name : "");
}

static void draw_standings(Canvas *canvas, const Racers *racers, int followed) {
    int row = 0;
    for (int place = 1; place <= SEATS_MAX; place++) {
        for (int seat = 0; seat < SEATS_MAX; seat++) {
            const Racer *racer = racers_find(racers, seat);
            if (racer != NULL && racer->craft.place == place) {
                draw_standing(canvas, racer, row++, seat == followed);
            }
        }
    }
}

static void draw_time(Canvas *canvas, Point at, const char *name, int64_t time_ms, float size,
                      Colour colour) {
    char text[TIME_TEXT_SIZE];
    text_format_time(text, time_ms);
    TextStyle style = hud_figure(size, colour, ALIGN_RIGHT);
    at.x -= canvas_text(canvas, at, &style, text) + 10.0f;
    style = hud_label(ALIGN_RIGHT);
    canvas_text(canvas, at, &style, name);
}

static void draw_times(Canvas *canvas, const HoverCraftView *craft, int laps, double tick) {
    char text[FIGURE_SIZE];
    Point at = {canvas_bounds(canvas).width - HUD_MARGIN, HUD_MARGIN + 18.0f};
    /* The sun may be behind these figures. */
    Rect backing = {at.x + HUD_MARGIN - TIMES_WIDTH, at.y - 28.0f, TIMES_WIDTH,
                    craft->best_lap_ms > 0 ? 144.0f : 96.0f};
    canvas_gradient_across(canvas, backing, colour_faded(HUD_PANEL, 0.0f), HUD_PANEL);
    int lap = laps > 0 ? min_int(craft->laps_done + 1, laps) : craft->laps_done + 1;
    text_format(text, sizeof text, laps > 0 ? "%d/%d" : "%d", lap, laps);
    TextStyle style = hud_figure(48.0f, COLOUR_WHITE, ALIGN_RIGHT);
    float width = canvas_text(canvas, at, &style, text);
    style = hud_label(ALIGN_RIGHT);
    canvas_text(canvas, (Point){at.x - width - 12.0f, at.y + 12.0f}, &style, "LAP");

    int64_t running_ms = llround(fmax(tick - GO_TICK, 0.0) * MS_PER_S / TICK_HZ);
    at.y += 46.0f;
    draw_time(canvas, at, "TIME", craft->finished ? craft->finish_ms : running_ms, 27.0f,
              COLOUR_WHITE);
    if (craft->best_lap_ms > 0) {
        draw_time(canvas, shifted(at, (Point){0.0f, 30.0f}), "LAST", craft->last_lap_ms, 17.0f,
                  COLOUR_WHITE);
        draw_time(canvas, shifted(at, (Point){0.0f, 53.0f}), "BEST", craft->best_lap_ms, 17.0f,
                  NEON_CYAN);
    }
}

static void draw_speed(Canvas *canvas, const Racer *racer) {
    Rect bounds = canvas_bounds(canvas);
    Point centre = {bounds.width - HUD_MARGIN - MAP_RADIUS,
                    bounds.height - HUD_MARGIN - MAP_RADIUS};
    canvas_disc(canvas, centre, MAP_RADIUS, HUD_PANEL);
    float step = 2.0f * DIAL_SWEEP / DIAL_SEGMENTS;
    for (int i = 0; i < DIAL_SEGMENTS; i++) {
        float lit = clamp_float(racer_pace(racer) * DIAL_SEGMENTS - (float)i, 0.0f, 1.0f);
        Colour colour = colour_mix(NEON_CYAN, NEON_MAGENTA, (float)i / (DIAL_SEGMENTS - 1));
        float from = (float)i * step - DIAL_SWEEP;
        canvas_arc(canvas, centre, DIAL_RADIUS - 9.0f, from + 0.12f * step, from + 0.88f * step,
                   11.0f, colour_mix(colour_faded(HUD_DIM, 0.2f), colour, lit));
    }
    char text[FIGURE_SIZE];
    text_format(text, sizeof text, "%.0f", (double)(racer->craft.speed_mps * KMH_PER_MPS));
    TextStyle style = hud_figure(46.0f, COLOUR_WHITE, ALIGN_CENTRE);
    canvas_text(canvas, centre, &style, text);
    style = hud_label(ALIGN_CENTRE);
    canvas_text(canvas, shifted(centre, (Point){0.0f, 36.0f}), &style, "KM/H");
}

static void draw_dot(const Dashboard *dashboard, Canvas *canvas, Point centre, const Racer *racer,
                     float radius, Colour edge) {
    if (racer != NULL && racer->present) {
        Point at = shifted(centre, on_map(dashboard, racer->craft.road.position));
        canvas_disc(canvas, at, radius + 1.8f, edge);
        canvas_disc(canvas, at, radius, racer->colour);
    }
}

static void draw_map(const Dashboard *dashboard, Canvas *canvas, const Racers *racers,
                     int followed) {
    Point centre = {HUD_MARGIN + MAP_RADIUS,
                    canvas_bounds(canvas).height - HUD_MARGIN - MAP_RADIUS};
    Point points[MAP_POINTS];
    for (int i = 0; i < MAP_POINTS; i++) {
        points[i] = shifted(centre, dashboard->map[i]);
    }
    canvas_disc(canvas, centre, MAP_RADIUS, HUD_PANEL);
    canvas_path(canvas, points, MAP_POINTS, true, 3.0f, HUD_DIM);
    float heading = atan2f(points[1].y - points[0].y, points[1].x - points[0].x);
    Point aside = {-7.0f * sinf(heading), 7.0f * cosf(heading)};
    canvas_line(canvas, shifted(points[0], aside), shifted(points[0], (Point){-aside.x, -aside.y}),
                3.0f, NEON_MAGENTA);
    draw_dot(dashboard, canvas, centre, &racers->pacer, 2.0f, HUD_PANEL);
    for (int i = 0; i < GHOSTS_MAX; i++) {
        draw_dot(dashboard, canvas, centre, &racers->ghosts[i], 2.0f, HUD_PANEL);
    }
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        draw_dot(dashboard, canvas, centre, racers_find(racers, seat), 3.4f, COLOUR_BLACK);
    }
    draw_dot(dashboard, canvas, centre, racers_find(racers, followed), 5.0f, COLOUR_WHITE);
}

static Vec3 tag_position(const Racer *racer) {
    return vec3_step(racer->craft.position, racer->craft.road.up, 1.9f);
}

/* From 1 where the tag is clear of all nearer ones, to 0 where one covers it. */
static float tag_room(const Racer *const *tagged, int count, const Racer *racer,
                      const Camera *camera) {
    Point at;
    Point other;
    float room = camera_project(camera, tag_position(racer), &at.x, &at.y) ? 1.0f : 0.0f;
    float distance_m = vec3_distance(camera->position, racer->craft.position);
    for (int i = 0; i < count && room > 0.0f; i++) {
        if (vec3_distance(camera->position, tagged[i]->craft.position) < distance_m &&
            camera_project(camera, tag_position(tagged[i]), &other.x, &other.y)) {
            float apart =
                max_float(fabsf(at.x - other.x) / TAG_SPACE_X, fabsf(at.y - other.y) / TAG_SPACE_Y);
            room = min_float(room, smoothstep(0.7f, 1.0f, apart));
        }
    }
    return room;
}

static void draw_tags(Canvas *canvas, const Racers *racers, const Director *director) {
    const Racer *tagged[1 + SEATS_MAX + GHOSTS_MAX] = {&racers->pacer};
    int count = racers->pacer.present;
    for (int i = 0; i < SEATS_MAX + GHOSTS_MAX; i++) {
        const Racer *racer = i < SEATS_MAX ? &racers->seats[i] : &racers->ghosts[i - SEATS_MAX];
        if (racer->present && (i != director->seat || director->shot != SHOT_CHASE)) {
            tagged[count++] = racer;
        }
    }
    const Camera *camera = &director->camera;
    for (int i = 0; i < count; i++) {
        float distance_m = vec3_distance(camera->position, tagged[i]->craft.position);
        float opacity = smoothstep(0.7f * TAG_NEAR_M, TAG_NEAR_M, distance_m) *
                        (1.0f - smoothstep(0.7f * TAG_FAR_M, TAG_FAR_M, distance_m)) *
                        tag_room(tagged, count, tagged[i], camera);
        hud_name_tag(canvas, camera, tag_position(tagged[i]), tagged[i]->name,
                     colour_faded(tagged[i]->colour, opacity));
    }
}

void dashboard_draw(const Dashboard *dashboard, Canvas *canvas, const Racers *racers,
                    const Director *director, int laps, double tick) {
    const Racer *racer = racers_find(racers, director->seat);
    if (racer == NULL) {
        return;
    }
    draw_tags(canvas, racers, director);
    if (racers->count > 1) {
        draw_place(canvas, racer, racers->count);
        draw_standings(canvas, racers, director->seat);
    }
    draw_times(canvas, &racer->craft, laps, tick);
    draw_speed(canvas, racer);
    draw_map(dashboard, canvas, racers, director->seat);
    hud_countdown(canvas, tick, NEON_CYAN);
    if (racer->craft.wrong_way && !racer->craft.finished) {
        hud_banner(canvas, "WRONG WAY", NULL, COLOUR_DANGER, 1.0f, 2.0f);
    } else {
        hud_banner(canvas, dashboard->notice, dashboard->notice_detail, dashboard->notice_colour,
                   dashboard->notice_age_s, dashboard->notice_life_s);
    }
}
