/* Each reader on its most awkward input, at an eighth of the limit and at the limit. Time in
 * proportion to size shows as a ratio near 8, and time in proportion to its square as 64. */
#include "shared/content/json.h"
#include "shared/content/source.h"
#include "shared/core/maths.h"
#include "shared/modes/hover/author.h"
#include "shared/track/circuit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { GROWTH = 8, TRIES = 3, CIRCUIT_POINTS = 20000 };

static void read_json(const char *text, Error *error) {
    cJSON_Delete(json_parse(text, "f", error));
}

static void read_table(const char *text, Error *error) {
    Circuit circuit;
    circuit_read(text, "f", &circuit, error);
    free(circuit.rows);
}

static void build_circuit(const char *text, Error *error) {
    Buffer packed = {0};
    hover_author.pack(text, "f", &packed, error);
    buffer_free(&packed);
}

typedef struct Case Case;
struct Case {
    const char *name;
    void (*read)(const char *text, Error *error);
    void (*write)(Buffer *text, const Case *each, int count);
    int count;
    const char *head;
    const char *part;
    const char *tail;
};

/* A '@' in the part becomes its number. */
static void repeat(Buffer *text, const Case *each, int count) {
    size_t before = strcspn(each->part, "@");
    buffer_printf(text, "%s", each->head);
    for (int i = 0; i < count; i++) {
        buffer_append(text, each->part, before);
        if (each->part[before]) {
            buffer_printf(text, "%d%s", i, each->part + before + 1);
        }
    }
    buffer_printf(text, "%s", each->tail);
}

/* About a point a metre. */
static void draw_ring(Buffer *text, int count, float ripple_m, int laps) {
    for (int i = 0; i < count; i++) {
        float angle = TAU * (float)i / (float)count;
        float wave = ripple_m * maths_sin(angle * roundf((float)count / 100));
        float radius_m = (float)count / TAU / (float)laps * (ripple_m > 0 ? 0.6f : 1.0f) + wave;
        buffer_printf(text, "%.3f,%.3f,7,7\n", radius_m * maths_cos(angle * (float)laps),
                      radius_m * maths_sin(angle * (float)laps));
    }
}

static void ring(Buffer *text, const Case *each, int count) {
    draw_ring(text, count, 0, 1);
}

static void chicanes(Buffer *text, const Case *each, int count) {
    draw_ring(text, count, 18, 1);
}

static void coil(Buffer *text, const Case *each, int count) {
    draw_ring(text, count, 0, count / 500);
}

static const Case cases[] = {
    {"JSON: keys in one object", read_json, repeat, JSON_VALUES_MAX - 1, "{", "\"k@\":0,", "}"},
    {"JSON: one key, repeated", read_json, repeat, JSON_VALUES_MAX - 1, "{", "\"k\":0,", "}"},
    {"JSON: numbers in one list", read_json, repeat, JSON_VALUES_MAX - 1, "[", "@,", "]"},
    {"JSON: comments on one line", read_json, repeat, SOURCE_BYTES_MAX / 4, "{", "/**/", "}"},
    {"JSON: escapes in one text", read_json, repeat, SOURCE_BYTES_MAX / 6, "\"", "\\u00e9", "\""},
    {"JSON: values past the limit", read_json, repeat, SOURCE_BYTES_MAX / 2, "[", "0,", "]"},
    {"JSON: nesting past the limit", read_json, repeat, SOURCE_BYTES_MAX, "", "[", ""},
    {"CSV: points", read_table, repeat, CIRCUIT_ROWS_MAX, "", "@,5;8,25;6;6\n", ""},
    {"CSV: cells in one row", read_table, repeat, SOURCE_BYTES_MAX / 2, "", "0,", ""},
    {"CSV: one long title", read_table, repeat, SOURCE_BYTES_MAX / 2, "", "a ", "\n0,0,5,5"},
    {"CSV: a quote never closed", read_table, repeat, SOURCE_BYTES_MAX, "0,0,5,5\n\"", "\n", ""},
    {"circuit: a ring", build_circuit, ring, CIRCUIT_POINTS},
    {"circuit: all chicanes", build_circuit, chicanes, CIRCUIT_POINTS},
    {"circuit: one lap many times", build_circuit, coil, CIRCUIT_POINTS},
};

static double processor_ms(void) {
    return (double)clock() * MS_PER_S / CLOCKS_PER_SEC;
}

static double best_ms(const Case *each, int count, Error *error) {
    Buffer text = {0};
    double best = INFINITY;
    each->write(&text, each, count);
    for (int i = 0; i < TRIES; i++) {
        double began_ms = processor_ms();
        *error = (Error){0};
        each->read(buffer_text(&text), error);
        best = fmin(best, processor_ms() - began_ms);
    }
    buffer_free(&text);
    return best;
}

int main(void) {
    printf("%-30s %10s %10s %6s\n", "input", "1/8, ms", "whole, ms", "ratio");
    for (const Case *each = cases; each < cases + COUNT_OF(cases); each++) {
        Error error;
        double small_ms = best_ms(each, each->count / GROWTH, &error);
        double whole_ms = best_ms(each, each->count, &error);
        printf("%-30s %10.1f %10.1f %6.1f  %.50s\n", each->name, small_ms, whole_ms,
               whole_ms / small_ms, error.text);
    }
    return 0;
}
