#include "tests/support/circuits.h"

#include "shared/core/maths.h"
#include "shared/core/text.h"

enum { OVAL_POINTS = 90 };
static const float OVAL_LONG_M = 80.0f;
static const float OVAL_SHORT_M = 62.0f;

void circuit_small_text(Buffer *text) {
    buffer_printf(text, "# x_m,y_m,w_tr_right_m,w_tr_left_m\n");
    for (int i = 0; i < OVAL_POINTS; i++) {
        float angle = TAU * (float)i / OVAL_POINTS;
        buffer_printf(text, "%.3f,%.3f,9.5,8.5\n", OVAL_LONG_M * maths_sin(angle),
                      -OVAL_SHORT_M * maths_cos(angle));
    }
}

Path circuit_write_small(const Path *content, const char *name) {
    Buffer text = {0};
    circuit_small_text(&text);
    char file[PATH_SIZE];
    text_format(file, sizeof file, "circuits/%s.csv", name);
    Path path = test_write(content, file, buffer_text(&text));
    buffer_free(&text);
    return path;
}
