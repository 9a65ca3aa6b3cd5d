#include "client/ui/charts.h"

#define MAP_LINE 3.0f
#define MAP_HALO 9.0f
#define MAP_START_RADIUS 5.0f
#define GRAPH_WIDTH 300.0f
#define GRAPH_HEIGHT 316.0f
#define GRAPH_LINE_HEIGHT 20.0f
#define PLOT_HEIGHT 34.0f

void ui_course_map(Ui *ui, Rect rect, const Survey *survey) {
    if (survey->point_count < 2) {
        return;
    }
    Point low = {INFINITY, INFINITY};
    Point high = {-INFINITY, -INFINITY};
    for (int i = 0; i < survey->point_count; i++) {
        Vec3 point = survey->points[i];
        low = (Point){min_float(low.x, point.x), min_float(low.y, point.z)};
        high = (Point){max_float(high.x, point.x), max_float(high.y, point.z)};
    }
    Point extent = {max_float(high.x - low.x, 1.0f), max_float(high.y - low.y, 1.0f)};
    bool turned = (extent.y > extent.x) == (rect.width > rect.height);
    float scale = turned ? min_float(rect.width / extent.y, rect.height / extent.x)
                         : min_float(rect.width / extent.x, rect.height / extent.y);
    Point centre = rect_centre(rect);
    Point points[OUTLINE_POINTS_MAX];
    for (int i = 0; i < survey->point_count; i++) {
        float x = scale * (survey->points[i].x - 0.5f * (low.x + high.x));
        float y = scale * (survey->points[i].z - 0.5f * (low.y + high.y));
        points[i] =
            turned ? (Point){centre.x - y, centre.y + x} : (Point){centre.x + x, centre.y + y};
    }
    canvas_path(ui->canvas, points, survey->point_count, survey->closed, MAP_HALO,
                colour_scaled(UI_VIOLET, 0.6f));
    canvas_path(ui->canvas, points, survey->point_count, survey->closed, MAP_LINE, UI_CYAN);
    canvas_disc(ui->canvas, points[0], MAP_START_RADIUS, UI_TEXT);
}

static float round_trip_ms(const NetSample *sample) {
    return sample->round_trip_ms;
}

static float early_ms(const NetSample *sample) {
    return sample->early_ms;
}

static float correction_cm(const NetSample *sample) {
    return 100.0f * sample->correction_m;
}

static float size_bytes(const NetSample *sample) {
    return sample->bytes;
}

typedef struct {
    const char *title;
    const char *unit;
    float (*value)(const NetSample *sample);
    float least_range;
} Plot;

static const Plot plots[] = {
    {"Round trip", "ms", round_trip_ms, 100.0f},
    {"Input early by", "ms", early_ms, 50.0f},
    {"Correction", "cm", correction_cm, 10.0f},
    {"Snapshot", "B", size_bytes, PACKET_BYTES_MAX},
};

static void draw_figure(Ui *ui, Rect *column, const char *title, const char *figure) {
    Rect line = rect_cut_top(column, GRAPH_LINE_HEIGHT, 0.0f);
    line.width -= ui_text(ui, line, TYPE_BODY, UI_TEXT, ALIGN_RIGHT, figure);
    ui_text(ui, line, TYPE_CAPTION, UI_DIM, ALIGN_LEFT, title);
}

/* Red is a snapshot that was lost, and amber a value below zero: input that came late. */
static void draw_plot(Ui *ui, Rect *column, const Plot *plot, const LinkStats *stats) {
    float range = plot->least_range;
    float newest = 0.0f;
    for (int i = 0; i < NET_SAMPLES; i++) {
        newest = stats->samples[i].lost ? newest : plot->value(&stats->samples[i]);
        range = max_float(range, fabsf(newest));
    }
    char figure[NAME_SIZE];
    text_format(figure, sizeof figure, "%.0f %s", (double)newest, plot->unit);
    draw_figure(ui, column, plot->title, figure);

    Rect area = rect_cut_top(column, PLOT_HEIGHT, UI_GAP);
    canvas_rect(ui->canvas, area, colour_faded(UI_DIM, 0.1f));
    float width = area.width / NET_SAMPLES;
    for (int i = 0; i < NET_SAMPLES; i++) {
        const NetSample *sample = &stats->samples[i];
        float value = sample->lost ? range : plot->value(sample);
        float height = area.height * fabsf(value) / range;
        Rect bar = {area.x + width * (float)i, area.y + area.height - height, width, height};
        canvas_rect(ui->canvas, bar,
                    sample->lost   ? COLOUR_DANGER
                    : value < 0.0f ? UI_AMBER
                                   : UI_CYAN);
    }
}

void ui_net_graph(Ui *ui, const LinkStats *stats, float frame_ms) {
    Rect bounds = canvas_bounds(ui->canvas);
    Rect rect = {HUD_MARGIN, 0.5f * (bounds.height - GRAPH_HEIGHT), GRAPH_WIDTH, GRAPH_HEIGHT};
    Rect column = rect_inset(ui_panel(ui, rect, NULL), UI_GAP, 0.0f);
    for (int i = 0; i < COUNT_OF(plots); i++) {
        draw_plot(ui, &column, &plots[i], stats);
    }
    char figure[NAME_SIZE];
    text_format(figure, sizeof figure, "%.1f%%, %.0f ms", 100.0 * stats->loss,
                (double)stats->jitter_ms);
    draw_figure(ui, &column, "Loss, jitter", figure);
    text_format(figure, sizeof figure, "%.0f ms", (double)stats->delay_ms);
    draw_figure(ui, &column, "Others behind", figure);
    text_format(figure, sizeof figure, "%.0f ms", (double)frame_ms);
    draw_figure(ui, &column, "Frame", figure);
}
