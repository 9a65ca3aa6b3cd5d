/* Maps and splits as SVG. Colours are in style.css, but for those that show speed. */
#include "server/http/html.h"

#include "shared/core/memory.h"

#include <math.h>

enum {
    MAP_WIDTH = 480,
    MAP_HEIGHT = 320,
    MAP_MARGIN = 24,
    MARK_RADIUS = 10,
    MARKS_MAX = 16,
    SLOW_HUE = 315, /* magenta, through violet and blue to */
    FAST_HUE = 175, /* cyan */

    SPLITS_WIDTH = 340,
    BAR_HEIGHT = 26,
    LAP_HEIGHT = 58,
    LAP_CAPTION = 15,
    BAR_TOP = 22,
    BAR_TEXT = 39,
    BAR_GAP = 2,
    LABEL_WIDTH_MIN = 40,
};
#define KMH_PER_MPS 3.6
#define SLOWEST_SHARE_MAX 0.85

typedef struct {
    double x, y, z;
} Point;

typedef struct {
    Point *points;
    int count;
} Line;

static Line line_from(const cJSON *array) {
    Line line = {NEW_ARRAY(Point, cJSON_GetArraySize(array) + 1), 0};
    const cJSON *point = NULL;
    cJSON_ArrayForEach(point, array) {
        line.points[line.count++] = (Point){cJSON_GetNumberValue(cJSON_GetArrayItem(point, 0)),
                                            cJSON_GetNumberValue(cJSON_GetArrayItem(point, 1)),
                                            cJSON_GetNumberValue(cJSON_GetArrayItem(point, 2))};
    }
    return line;
}

/* --- Maps: seen from above, and turned if that makes the course lie along the picture --- */

typedef struct {
    Point centre;
    bool turned;
    double scale;
} Map;

static Map map_fitting(const Line *line) {
    Point low = line->points[0];
    Point high = low;
    for (int i = 0; i < line->count; i++) {
        low = (Point){fmin(low.x, line->points[i].x), 0, fmin(low.z, line->points[i].z)};
        high = (Point){fmax(high.x, line->points[i].x), 0, fmax(high.z, line->points[i].z)};
    }
    double width = fmax(high.x - low.x, 1);
    double depth = fmax(high.z - low.z, 1);
    return (Map){
        .centre = {(low.x + high.x) / 2, 0, (low.z + high.z) / 2},
        .turned = depth > width,
        .scale = fmin((MAP_WIDTH - 2 * MAP_MARGIN) / fmax(width, depth),
                      (MAP_HEIGHT - 2 * MAP_MARGIN) / fmin(width, depth)),
    };
}

static Point on_map(const Map *map, Point point) {
    double right = (point.x - map->centre.x) * map->scale;
    double down = (point.z - map->centre.z) * map->scale;
    return (Point){MAP_WIDTH / 2.0 + (map->turned ? -down : right),
                   MAP_HEIGHT / 2.0 + (map->turned ? right : down), 0};
}

static void draw_road(Buffer *out, const Map *map, const Line *line, bool closed, const char *as) {
    html(out, "<%s class=\"%s\" points=\"", closed ? "polygon" : "polyline", as);
    for (int i = 0; i < line->count; i++) {
        Point point = on_map(map, line->points[i]);
        html(out, "%f,%f ", point.x, point.y);
    }
    html(out, "\"/>");
}

static Map begin_map(Buffer *out, const cJSON *run, const char *as) {
    const cJSON *outline = item_in(run, "outline");
    /* An endless course is mapped as far as the run went. */
    const cJSON *path = item_in(run, "path");
    bool by_path = flag_in(outline, "endless") && cJSON_GetArraySize(path) > 1;
    Line line = line_from(by_path ? path : item_in(outline, "points"));
    Map map = map_fitting(&line);
    html(out, "<svg class=\"%s\" viewBox=\"0 0 %d %d\" role=img aria-label=\"Map of %s\">", as,
         MAP_WIDTH, MAP_HEIGHT, text_in(run, "course"));
    draw_road(out, &map, &line, flag_in(outline, "closed"), "road");
    Point start = on_map(&map, line.points[0]);
    html(out, "<circle class=start cx=\"%f\" cy=\"%f\" r=\"%d\"/>", start.x, start.y, MARK_RADIUS);
    free(line.points);
    return map;
}

void draw_outline(Buffer *out, const cJSON *run) {
    if (item_in(run, "outline")) {
        begin_map(out, run, "outline");
        html(out, "</svg>");
    }
}

/* The splits as rows of equal length: one for each lap, or else one of them all. */
typedef struct {
    int ends_ms[SPLITS_MAX + 1]; /* the first is the start */
    int rows;
    int columns;
} Splits;

static Splits splits_of(const cJSON *run) {
    Splits splits = {0};
    int count = 0;
    const cJSON *split = NULL;
    cJSON_ArrayForEach(split, item_in(run, "splits_ms")) {
        if (count < SPLITS_MAX) {
            splits.ends_ms[++count] = split->valueint;
        }
    }
    int laps = (int)int_in(run, "laps");
    splits.rows = flag_in(run, "finished") && laps > 0 && count % laps == 0 ? laps : 1;
    splits.columns = count / splits.rows;
    return splits;
}

static Point point_at(const Line *line, int index) {
    return line->points[clamp_int(index, 0, line->count - 1)];
}

static double step_length_m(const Line *line, int index) {
    Point a = point_at(line, index);
    Point b = point_at(line, index + 1);
    return hypot(hypot(b.x - a.x, b.y - a.y), b.z - a.z);
}

/* From one point to the next, as a Catmull-Rom curve. */
static void draw_step(Buffer *out, const Map *map, const Line *path, int index, double pace) {
    enum { HANDLE_PARTS = 6 };
    Point before = on_map(map, point_at(path, index - 1));
    Point from = on_map(map, point_at(path, index));
    Point to = on_map(map, point_at(path, index + 1));
    Point after = on_map(map, point_at(path, index + 2));
    html(out, "<path d=\"M%f %fC%f %f %f %f %f %f\" stroke=\"hsl(%d,100%%,62%%)\"/>", from.x,
         from.y, from.x + (to.x - before.x) / HANDLE_PARTS,
         from.y + (to.y - before.y) / HANDLE_PARTS, to.x - (after.x - from.x) / HANDLE_PARTS,
         to.y - (after.y - from.y) / HANDLE_PARTS, to.x, to.y,
         (int)(SLOW_HUE + (FAST_HUE - SLOW_HUE) * pace));
}

/* How many of the path's steps had gone by at this time. */
static double steps_at(const cJSON *run, int time_ms) {
    return (double)(time_ms - int_in(run, "path_start_ms")) / (double)int_in(run, "path_step_ms");
}

static void draw_marks(Buffer *out, const Map *map, const cJSON *run, const Line *path,
                       const Splits *splits) {
    for (int i = 1; i <= splits->columns && splits->columns <= MARKS_MAX; i++) {
        double steps = steps_at(run, splits->ends_ms[(splits->rows - 1) * splits->columns + i]);
        Point from = on_map(map, point_at(path, (int)steps));
        Point to = on_map(map, point_at(path, (int)steps + 1));
        double part = steps - floor(steps);
        html(out,
             "<g class=split transform=\"translate(%f %f)\"><circle r=\"%d\"/>"
             "<text>%d</text></g>",
             from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part, MARK_RADIUS, i);
    }
}

void draw_run(Buffer *out, const cJSON *run) {
    Map map = begin_map(out, run, "map");
    Line path = line_from(item_in(run, "path"));
    if (path.count < 2) {
        html(out, "</svg>");
        free(path.points);
        return;
    }
    Splits splits = splits_of(run);
    int lap_start_ms = splits.ends_ms[(splits.rows - 1) * splits.columns];
    int first = clamp_int((int)steps_at(run, lap_start_ms), 0, path.count - 2);
    int finish_ms = splits.ends_ms[splits.rows * splits.columns];
    bool ends_at_split =
        flag_in(run, "finished") && finish_ms > 0 && !flag_in(item_in(run, "outline"), "endless");
    int last = ends_at_split ? (int)steps_at(run, finish_ms) : path.count;
    last = clamp_int(last, first + 1, path.count - 1);
    double shortest_m = INFINITY;
    double longest_m = 0;
    for (int i = first; i < last; i++) {
        shortest_m = fmin(shortest_m, step_length_m(&path, i));
        longest_m = fmax(longest_m, step_length_m(&path, i));
    }
    /* A lap at one speed should look like one, not have its ripples blown up. */
    shortest_m = fmin(shortest_m, longest_m * SLOWEST_SHARE_MAX);
    html(out, "<g class=path>");
    for (int i = first; i < last; i++) {
        draw_step(out, &map, &path, i,
                  (step_length_m(&path, i) - shortest_m) / fmax(longest_m - shortest_m, 1));
    }
    html(out, "</g>");
    draw_marks(out, &map, run, &path, &splits);
    double kmh_per_m = KMH_PER_MPS * MS_PER_S / (double)int_in(run, "path_step_ms");
    html(out, "</svg><p class=legend>%s%d <i></i> %d km/h</p>", splits.rows > 1 ? "Last lap: " : "",
         (int)(shortest_m * kmh_per_m), (int)(longest_m * kmh_per_m));
    free(path.points);
}

/* --- Splits --- */

static int sector_ms(const Splits *splits, int row, int column) {
    const int *start_ms = &splits->ends_ms[row * splits->columns + column];
    return start_ms[1] - start_ms[0];
}

static int row_ms(const Splits *splits, int row) {
    return splits->ends_ms[(row + 1) * splits->columns] - splits->ends_ms[row * splits->columns];
}

static bool is_quickest(const Splits *splits, int row, int column) {
    for (int other = 0; other < splits->rows; other++) {
        if (sector_ms(splits, other, column) < sector_ms(splits, row, column)) {
            return false;
        }
    }
    return splits->rows > 1;
}

static void draw_row(Buffer *out, const Splits *splits, int row, double width_per_ms) {
    char time[TIME_TEXT_SIZE];
    text_format_time(time, row_ms(splits, row));
    html(out, "<g transform=\"translate(0 %d)\">", row * LAP_HEIGHT);
    if (splits->rows > 1) {
        html(out, "<text class=lap y=\"%d\">Lap %d</text>", LAP_CAPTION, row + 1);
    }
    html(out, "<text class=total x=\"%d\" y=\"%d\">%s</text>", SPLITS_WIDTH, LAP_CAPTION, time);
    double left = 0;
    for (int column = 0; column < splits->columns; column++) {
        int ms = sector_ms(splits, row, column);
        double width = ms * width_per_ms;
        text_format(time, sizeof time, "%.2f", (double)ms / MS_PER_S);
        html(out,
             "<g class=\"%s\"><title>Split %d: %s s</title>"
             "<rect x=\"%f\" y=\"%d\" width=\"%f\" height=\"%d\" rx=\"4\"/>",
             is_quickest(splits, row, column) ? "sector quickest" : "sector", column + 1, time,
             left, BAR_TOP, fmax(width - BAR_GAP, 1), BAR_HEIGHT);
        if (width >= LABEL_WIDTH_MIN) {
            html(out, "<text x=\"%f\" y=\"%d\">%s</text>", left + width / 2, BAR_TEXT, time);
        }
        html(out, "</g>");
        left += width;
    }
    html(out, "</g>");
}

void draw_splits(Buffer *out, const cJSON *run) {
    Splits splits = splits_of(run);
    int longest_ms = 1;
    for (int row = 0; row < splits.rows; row++) {
        longest_ms = max_int(longest_ms, row_ms(&splits, row));
    }
    html(out, "<svg class=splits viewBox=\"0 0 %d %d\" role=img aria-label=\"Split times\">",
         SPLITS_WIDTH, splits.rows * LAP_HEIGHT);
    for (int row = 0; row < splits.rows; row++) {
        draw_row(out, &splits, row, (double)SPLITS_WIDTH / longest_ms);
    }
    html(out, "</svg><p class=legend>Seconds from one split to the next%s</p>",
         splits.rows > 1 ? "; the quickest of each is lit" : "");
}
