/* Every combination of the ways in which a table is saved reads as the same circuit. */
#include "shared/core/text.h"
#include "shared/track/circuit.h"
#include "tests/support/circuits.h"
#include "tests/support/hover_rig.h"
#include "tests/support/resave.h"

#include <stdlib.h>

enum { COLUMNS = 4, CELL_SIZE = 32 };
static const char separators[] = {',', ';', '\t', ' '};

typedef enum { HEADER_NONE, HEADER_REMARK, HEADER_PLAIN, HEADER_SHUFFLED, HEADER_COUNT } Header;

typedef struct {
    char separator;
    Header header;
    bool decimal_commas;
    bool quoted;
    bool titled;
    bool extra_columns;
    bool spaced;
} Spelling;

enum { SPELLINGS = COUNT_OF(separators) * HEADER_COUNT * 32 };

static Spelling spelling_at(int index) {
    int flags = index / (COUNT_OF(separators) * HEADER_COUNT);
    return (Spelling){separators[index % COUNT_OF(separators)],
                      (Header)(index / COUNT_OF(separators) % HEADER_COUNT),
                      flags & 1,
                      flags & 2,
                      flags & 4,
                      flags & 8,
                      flags & 16};
}

/* With no header, nothing says which of six columns are the four. A comma cannot be two things. */
static bool is_ambiguous(Spelling way) {
    return (way.extra_columns && way.header == HEADER_NONE) ||
           (way.decimal_commas && way.separator == ',' && !way.quoted);
}

static void print_row(Buffer *text, Spelling way, const char *const cells[COLUMNS + 2]) {
    static const int plain[] = {0, 1, 2, 3};
    static const int shuffled[] = {3, 1, 0, 2};
    const char *quote = way.quoted ? "\"" : "";
    for (int i = -way.extra_columns; i < COLUMNS + way.extra_columns; i++) {
        int cell = i < 0                           ? COLUMNS
                   : i == COLUMNS                  ? COLUMNS + 1
                   : way.header == HEADER_SHUFFLED ? shuffled[i]
                                                   : plain[i];
        bool last = i == COLUMNS + way.extra_columns - 1;
        buffer_printf(text, "%s%s%s%s%c", way.spaced ? " " : "", quote, cells[cell], quote,
                      last ? '\n' : way.separator);
    }
}

static void print_point(Buffer *text, Spelling way, const CircuitRow *row, int number) {
    const double values[] = {row->x_m, row->y_m, row->right_m, row->left_m, number};
    char cells[COUNT_OF(values)][CELL_SIZE];
    for (int i = 0; i < COUNT_OF(values); i++) {
        text_format(cells[i], CELL_SIZE, "%.15g", values[i]);
        char *point = strchr(cells[i], '.');
        if (point && way.decimal_commas) {
            *point = ',';
        }
    }
    print_row(text, way,
              (const char *[]){cells[0], cells[1], cells[2], cells[3], cells[4], "left"});
}

static Buffer spelt(const Circuit *circuit, Spelling way) {
    static const char *const headings[HEADER_COUNT][COLUMNS + 2] = {
        [HEADER_REMARK] = {"#x_m", "y_m", "w_tr_right_m", "w_tr_left_m", "n", "turn"},
        [HEADER_PLAIN] = {"x_m", "y_m", "w_tr_right_m", "w_tr_left_m", "n", "turn"},
        [HEADER_SHUFFLED] = {"X(m)", "Y_M", "Right", "W_TR_LEFT_M", "No.", "Côté"},
    };
    Buffer text = {0};
    buffer_printf(&text, "%s", way.titled ? "Autódromo, surveyed in 2024\n\n" : "");
    if (way.header != HEADER_NONE) {
        print_row(&text, way, headings[way.header]);
    }
    for (int i = 0; i < circuit->count; i++) {
        print_point(&text, way, &circuit->rows[i], i + 1);
    }
    return text;
}

static bool read_file(const char *path, Circuit *circuit, Error *error) {
    Buffer text = {0};
    *circuit = (Circuit){0};
    bool read = source_read_text(path, &text, error) &&
                circuit_read(buffer_text(&text), path, circuit, error);
    buffer_free(&text);
    return read;
}

static bool same_points(const Circuit *a, const Circuit *b) {
    bool same = a->count == b->count;
    for (int i = 0; same && i < a->count; i++) {
        const CircuitRow *p = &a->rows[i];
        const CircuitRow *q = &b->rows[i];
        same = p->x_m == q->x_m && p->y_m == q->y_m && p->right_m == q->right_m &&
               p->left_m == q->left_m;
    }
    return same;
}

/* The ways of encoding take turns, out of step with the spellings. */
static void expect_one_circuit(const char *path, int stride) {
    Circuit original;
    Error error;
    Path folder = resave_folder();
    assert_that(read_file(path, &original, &error), "%s", error.text);
    for (int i = 0; i < SPELLINGS; i += stride) {
        Spelling way = spelling_at(i);
        Buffer text = spelt(&original, way);
        Path saved = resave(&folder, "c.csv", buffer_text(&text), (i + i / 23) % RESAVE_WAYS);
        Circuit circuit;
        bool read = read_file(saved.text, &circuit, &error);
        assert_that(read != is_ambiguous(way), "%d: %s in\n%.200s", i,
                    read ? "no error" : error.text, buffer_text(&text));
        assert_that(read ? same_points(&original, &circuit) : strstr(error.text, "c.csv:") != NULL,
                    "%d was misread:\n%.200s", i, buffer_text(&text));
        free(circuit.rows);
        buffer_free(&text);
    }
    free(original.rows);
}

TEST(an_oval) {
    Path folder = test_folder();
    expect_one_circuit(circuit_write_small(&folder, "oval").text, 1);
}

TEST(real_circuits) {
    for (int i = 0; i < RIG_REAL_CIRCUITS; i++) {
        Path path;
        if (!rig_real_circuit(i, &path)) {
            skip();
        }
        expect_one_circuit(path.text, test_length(37, 1));
    }
}
