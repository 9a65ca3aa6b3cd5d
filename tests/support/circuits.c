#include "tests/support/circuits.h"

#include "shared/core/maths.h"
#include "shared/core/text.h"

enum { OVAL_POINTS = 90 };
static const float OVAL_LONG_M = 80.0f;
static const float OVAL_SHORT_M = 62.0f;
static const float RING_RADIUS_M = 36.0f;

static void print_oval(Buffer *text, float long_m, float short_m) {
    buffer_printf(text, "# x_m,y_m,w_tr_right_m,w_tr_left_m\n");
    for (int i = 0; i < OVAL_POINTS; i++) {
        float angle = TAU * (float)i / OVAL_POINTS;
        buffer_printf(text, "%.3f,%.3f,9.5,8.5\n", long_m * maths_sin(angle),
                      -short_m * maths_cos(angle));
    }
}

static Path write_oval(const Path *content, const char *name, float long_m, float short_m) {
    Buffer text = {0};
    print_oval(&text, long_m, short_m);
    char file[PATH_SIZE];
    text_format(file, sizeof file, "circuits/%s.csv", name);
    Path path = test_write(content, file, buffer_text(&text));
    buffer_free(&text);
    return path;
}

void circuit_small_text(Buffer *text) {
    print_oval(text, OVAL_LONG_M, OVAL_SHORT_M);
}

Path circuit_write_small(const Path *content, const char *name) {
    return write_oval(content, name, OVAL_LONG_M, OVAL_SHORT_M);
}

Path circuit_write_ring(const Path *content, const char *name) {
    test_write(content, "tuning.json",
               "{\"hover\": {\"handling\": {\"wall_friction\": 0, \"wall_drag_per_s\": 0}}}");
    return write_oval(content, name, RING_RADIUS_M, RING_RADIUS_M);
}
