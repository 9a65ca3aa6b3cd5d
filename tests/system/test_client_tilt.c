/* `slipwake tilt` */
#include "shared/core/maths.h"
#include "shared/core/text.h"
#include "tests/support/program.h"

#include <stdlib.h>

#define HEADER "t_s,acc_x,acc_y,acc_z,gyro_x,gyro_y,gyro_z\n"

static Program *run_on(const char *text, int status) {
    Path folder = test_folder();
    Path file = test_write(&folder, "imu.csv", text);
    return program_run(ARGS("slipwake", "tilt", file.text), NULL, status);
}

TEST(each_row_gets_an_answer_that_later_rows_do_not_change) {
    const char *two = "t_s,up_x,up_y,up_z\n0,0.000000,0.600000,0.800000\n"
                      "0.01,0.000000,0.600000,0.800000\n";
    Program *plain =
        run_on(HEADER "0,0,6,8,0,0,0\n0.01,0,6,8,0,0,0\n0.02,9,0,0,3,0,0\n", EXIT_DONE);
    assert_true(text_starts_with(program_output(plain), two));
    Program *spreadsheet =
        run_on("\xEF\xBB\xBFnote;gyro_x;gyro_y;gyro_z;\"t_s\";acc_x;acc_y;acc_z\r\n"
               "a;0;0;0;0;0;6;8\r\n\r\nb;0;0;0;0,01;0;6;8",
               EXIT_DONE);
    assert_string_equal(program_output(spreadsheet), two);
    Program *titled =
        run_on("Pad 2, on the desk\n\nNote,T (s),acc_x,acc_y,acc_z,gyro_x,gyro_y,gyro_z\n"
               "\"1,2\",0,0,6,8,0,0,0\n,0.01,0,6,8,0,0,0\n",
               EXIT_DONE);
    assert_string_equal(program_output(titled), two);
    program_free(titled);
    program_free(plain);
    program_free(spreadsheet);
}

TEST(a_bad_recording_is_refused_with_its_line_and_cause) {
    static const char *const cases[][2] = {
        {"", "imu.csv: there are no rows of t_s, acc_x"},
        {"t_s,acc_x\n", "imu.csv:1: the header has no column acc_y"},
        {HEADER "0,0,0,9\n", "imu.csv:2: gyro_x is missing"},
        {HEADER "0,5,0,0,9,0,0,0\n", "imu.csv:2: this row has 8 columns"},
        {"0,0,0,9,0,0,0\n", "imu.csv:1: a header above this must name t_s"},
        {HEADER "0,0,nan,9,0,0,0\n", "imu.csv:2: acc_y must be a number"},
        {HEADER "#REF!,0,0,9,0,0,0\n", "imu.csv:2: t_s must be a number"},
        {HEADER "1,0,0,9,0,0,0\n0,0,0,9,0,0,0\n", "imu.csv:3: t_s goes back"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Program *program = run_on(cases[i][0], EXIT_FAILED);
        assert_contains(program_errors(program), cases[i][1]);
        assert_string_equal(program_output(program), "");
        program_free(program);
    }
}

static void read_row(const char **text, double *values, int count) {
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        values[i] = strtod(*text + 1, &end);
        assert_true(end > *text + 1);
        *text = end;
    }
}

/* Root mean square, over the rows that are marked as moving. */
static double error_degrees(const char *path) {
    enum { TRUE_UP = 7, MOVING = 10, COLUMNS };
    Buffer file = {0};
    Error error;
    assert_that(source_read_text(path, &file, &error), "%s", error.text);
    Program *program = program_run(ARGS("slipwake", "tilt", path), NULL, EXIT_DONE);
    const char *given = strchr(buffer_text(&file), '\n');
    const char *found = strchr(program_output(program), '\n');
    double sum = 0.0;
    int count = 0;
    while (given[0] && given[1]) {
        double row[COLUMNS];
        double answer[4];
        read_row(&given, row, COLUMNS);
        read_row(&found, answer, 4);
        const double *a = row + TRUE_UP;
        const double *b = answer + 1;
        double cross = hypot(hypot(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2]),
                             a[0] * b[1] - a[1] * b[0]);
        sum += row[MOVING] * pow(atan2(cross, a[0] * b[0] + a[1] * b[1] + a[2] * b[2]), 2.0);
        count += row[MOVING] != 0.0;
    }
    program_free(program);
    buffer_free(&file);
    return sqrt(sum / count) / RADIANS_PER_DEGREE;
}

TEST(the_error_on_real_recordings_is_under_the_target) {
    static const char *const names[] = {"slow-rotation", "fast-rotation", "fast-translation",
                                        "vibration"};
    const char *data = getenv("SLIPWAKE_TEST_DATA");
    if (!data) {
        skip();
    }
    double mean = 0.0;
    for (int i = 0; i < COUNT_OF(names); i++) {
        char path[PATH_SIZE];
        text_format(path, sizeof path, "%s/imu/%s.csv", data, names[i]);
        double degrees = error_degrees(path);
        test_figure("tilt on %s: %.2f degrees", names[i], degrees);
        mean += degrees / COUNT_OF(names);
    }
    test_figure("tilt, mean error: %.2f degrees", mean);
    assert_between(mean, 0.0, 0.8);
}
