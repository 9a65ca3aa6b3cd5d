#include "client/render/canvas_data.h"

#include "shared/core/memory.h"

enum { VERTICES_MAX = 131072, CIRCLE_POINTS_MAX = 64, CORNER_POINTS = 7 };
/* At a sharp corner, an outline reaches at most this many times its width. */
#define MITRE_MAX 2.5f

Canvas *canvas_create(RenderStats *stats, Error *error) {
    Canvas *canvas = NEW(Canvas);
    canvas->stats = stats;
    canvas->stream = stream_create(sizeof(CanvasVertex), VERTICES_MAX);
    gl_floats(0, 2, sizeof(CanvasVertex), offsetof(CanvasVertex, position));
    gl_floats(1, 4, sizeof(CanvasVertex), offsetof(CanvasVertex, texture));
    gl_floats(2, 4, sizeof(CanvasVertex), offsetof(CanvasVertex, colour));
    ProgramDef def = {.vertex = "shaders/canvas.vert", .fragment = "shaders/canvas.frag"};
    canvas->program = gl_program(&def, QUALITY_LOW, error);
    canvas->glyphs = glyphs_create(error);
    if (canvas->program == 0 || canvas->glyphs == NULL) {
        canvas_destroy(canvas);
        return NULL;
    }
    canvas->size_uniform = glGetUniformLocation(canvas->program, "canvas_size");
    canvas_begin(canvas, (PixelSize){CANVAS_WIDTH, CANVAS_HEIGHT});
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (canvas != NULL) {
        glyphs_destroy(canvas->glyphs);
        glDeleteProgram(canvas->program);
        stream_destroy(&canvas->stream);
        free(canvas);
    }
}

void canvas_begin(Canvas *canvas, PixelSize size) {
    float width = (float)size.width;
    float height = (float)size.height;
    canvas->pixels_per_unit = min_float(width / CANVAS_WIDTH, height / CANVAS_HEIGHT);
    canvas->bounds =
        (Rect){0.0f, 0.0f, width / canvas->pixels_per_unit, height / canvas->pixels_per_unit};
    glyphs_make_room(canvas->glyphs);
}

void canvas_flush(Canvas *canvas) {
    glUseProgram(canvas->program);
    glUniform2f(canvas->size_uniform, canvas->bounds.width, canvas->bounds.height);
    glBindTexture(GL_TEXTURE_2D, glyphs_texture(canvas->glyphs));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    stream_flush(&canvas->stream, canvas->stats);
    glDisable(GL_BLEND);
}

CanvasVertex *canvas_add_grid(Canvas *canvas, int rows, int columns) {
    CanvasVertex *vertices = stream_add_grid(&canvas->stream, rows, columns);
    canvas->stats->dropped += vertices == NULL;
    return vertices;
}

Rect canvas_bounds(const Canvas *canvas) {
    return canvas->bounds;
}

Point canvas_point(const Canvas *canvas, float share_x, float share_y) {
    return (Point){share_x * canvas->bounds.width, share_y * canvas->bounds.height};
}

static CanvasVertex plain(Point at, Colour colour) {
    return (CanvasVertex){.position = at, .bias = 1.0f, .colour = colour};
}

/* The colours are of the top two corners, and then the bottom two. */
static void shaded_rect(Canvas *canvas, Rect rect, const Colour colours[4]) {
    CanvasVertex *vertices = canvas_add_grid(canvas, 2, 2);
    for (int i = 0; vertices != NULL && i < 4; i++) {
        Point at = {rect.x + (i % 2 ? rect.width : 0.0f), rect.y + (i / 2 ? rect.height : 0.0f)};
        vertices[i] = plain(at, colours[i]);
    }
}

void canvas_rect(Canvas *canvas, Rect rect, Colour colour) {
    shaded_rect(canvas, rect, (Colour[]){colour, colour, colour, colour});
}

void canvas_gradient_down(Canvas *canvas, Rect rect, Colour top, Colour bottom) {
    shaded_rect(canvas, rect, (Colour[]){top, top, bottom, bottom});
}

void canvas_gradient_across(Canvas *canvas, Rect rect, Colour left, Colour right) {
    shaded_rect(canvas, rect, (Colour[]){left, right, left, right});
}

static Point moved(Point from, Point direction, float distance) {
    return (Point){from.x + direction.x * distance, from.y + direction.y * distance};
}

/* To the left of the way from one point to another; zero if they are the same. */
static Point normal_between(Point from, Point to) {
    float length = hypotf(to.x - from.x, to.y - from.y);
    return length > 0.0f ? (Point){(to.y - from.y) / length, (from.x - to.x) / length} : (Point){0};
}

/* Where a corner goes when both its sides move one unit to their left. */
static Point mitre(const Point *points, int count, bool closed, int index) {
    int before = closed ? (index + count - 1) % count : max_int(index - 1, 0);
    int after = closed ? (index + 1) % count : min_int(index + 1, count - 1);
    Point in = normal_between(points[before], points[index]);
    Point out = normal_between(points[index], points[after]);
    float stretch = 1.0f / max_float(1.0f + in.x * out.x + in.y * out.y, 1.0f / MITRE_MAX);
    return (Point){(in.x + out.x) * stretch, (in.y + out.y) * stretch};
}

static bool runs_clockwise(const Point *points, int count) {
    float area = 0.0f;
    for (int i = 0; i < count; i++) {
        Point next = points[(i + 1) % count];
        area += points[i].x * next.y - next.x * points[i].y;
    }
    return area > 0.0f;
}

/* Edges are smooth because each fades out over one pixel. Returns the inner and the outer vertex
 * of each corner in turn, or NULL if there is no room. */
static const CanvasVertex *add_edge(Canvas *canvas, const Point *points, int count, Colour colour) {
    float outward = (runs_clockwise(points, count) ? 0.5f : -0.5f) / canvas->pixels_per_unit;
    CanvasVertex *edge = canvas_add_grid(canvas, count + 1, 2);
    for (int row = 0; edge != NULL && row <= count; row++) {
        int i = row % count;
        Point aside = mitre(points, count, true, i);
        edge[2 * row] = plain(moved(points[i], aside, -outward), colour);
        edge[2 * row + 1] = plain(moved(points[i], aside, outward), colour_faded(colour, 0.0f));
    }
    return edge;
}

static void fill_within(Canvas *canvas, const CanvasVertex *edge, int count) {
    CanvasVertex *fill = stream_add_polygon(&canvas->stream, count);
    for (int i = 0; fill != NULL && i < count; i++) {
        fill[i] = edge[2 * i];
    }
}

void canvas_polygon(Canvas *canvas, const Point *points, int count, Colour colour) {
    const CanvasVertex *edge = count >= 3 ? add_edge(canvas, points, count, colour) : NULL;
    if (edge != NULL) {
        fill_within(canvas, edge, count);
    }
}

void canvas_path(Canvas *canvas, const Point *points, int count, bool closed, float thickness,
                 Colour colour) {
    enum { LANES = 4 };
    int rows = count + closed;
    CanvasVertex *vertices = count >= 2 ? canvas_add_grid(canvas, rows, LANES) : NULL;
    float pixel = 1.0f / canvas->pixels_per_unit;
    float core = max_float(0.0f, 0.5f * (thickness - pixel));
    Colour ink = colour_faded(colour, min_float(1.0f, thickness / pixel));
    for (int row = 0; vertices != NULL && row < rows; row++) {
        int i = row % count;
        Point aside = mitre(points, count, closed, i);
        CanvasVertex *lanes = vertices + row * LANES;
        lanes[0] = plain(moved(points[i], aside, -core - pixel), colour_faded(ink, 0.0f));
        lanes[1] = plain(moved(points[i], aside, -core), ink);
        lanes[2] = plain(moved(points[i], aside, core), ink);
        lanes[3] = plain(moved(points[i], aside, core + pixel), colour_faded(ink, 0.0f));
    }
}

void canvas_line(Canvas *canvas, Point from, Point to, float thickness, Colour colour) {
    canvas_path(canvas, (Point[]){from, to}, 2, false, thickness, colour);
}

static void fill_arc(Point *points, int count, Point centre, float radius, float from, float to) {
    for (int i = 0; i < count; i++) {
        float angle = lerp(from, to, (float)i / (float)(count - 1));
        points[i] = moved(centre, (Point){sinf(angle), -cosf(angle)}, radius);
    }
}

/* Enough that no side strays more than about a quarter of a pixel from the circle. */
static int arc_point_count(const Canvas *canvas, float radius, float radians) {
    float sides = fabsf(radians) * sqrtf(0.5f * max_float(radius * canvas->pixels_per_unit, 0.0f));
    return round_within(sides + 2.0f, 4, CIRCLE_POINTS_MAX);
}

void canvas_disc(Canvas *canvas, Point centre, float radius, Colour colour) {
    Point points[CIRCLE_POINTS_MAX];
    int count = arc_point_count(canvas, radius, TAU);
    fill_arc(points, count, centre, radius, 0.0f, TAU);
    canvas_polygon(canvas, points, count - 1, colour);
}

void canvas_arc(Canvas *canvas, Point centre, float radius, float from_radians, float to_radians,
                float thickness, Colour colour) {
    Point points[CIRCLE_POINTS_MAX];
    int count = arc_point_count(canvas, radius, to_radians - from_radians);
    bool whole = fabsf(to_radians - from_radians) >= TAU;
    fill_arc(points, count, centre, radius, from_radians, whole ? from_radians + TAU : to_radians);
    canvas_path(canvas, points, count - whole, whole, thickness, colour);
}

/* Four caps round an octagon, so that no sliver runs the length of a side. */
static void fill_rounded(Canvas *canvas, const CanvasVertex *edge) {
    CanvasVertex *octagon = stream_add_polygon(&canvas->stream, 8);
    for (int corner = 0; octagon != NULL && corner < 4; corner++) {
        const CanvasVertex *arc = edge + 2 * corner * CORNER_POINTS;
        octagon[2 * corner] = arc[0];
        octagon[2 * corner + 1] = arc[2 * (CORNER_POINTS - 1)];
        fill_within(canvas, arc, CORNER_POINTS);
    }
}

void canvas_rounded(Canvas *canvas, Rect rect, float radius, Colour colour) {
    /* Corners that met would leave a side too short to have a direction. */
    radius = min_float(radius, 0.499f * min_float(rect.width, rect.height));
    if (radius * canvas->pixels_per_unit < 1.0f) {
        canvas_rect(canvas, rect, colour);
        return;
    }
    Point points[4 * CORNER_POINTS];
    for (int corner = 0; corner < 4; corner++) {
        bool right = corner < 2;
        bool low = corner == 1 || corner == 2;
        Point centre = {rect.x + (right ? rect.width - radius : radius),
                        rect.y + (low ? rect.height - radius : radius)};
        float from = 0.5f * PI * (float)corner;
        fill_arc(points + corner * CORNER_POINTS, CORNER_POINTS, centre, radius, from,
                 from + 0.5f * PI);
    }
    const CanvasVertex *edge = add_edge(canvas, points, COUNT_OF(points), colour);
    if (edge != NULL) {
        fill_rounded(canvas, edge);
    }
}
