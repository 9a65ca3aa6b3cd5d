#include "client/app/recording.h"

#include "client/input/plumb.h"
#include "shared/content/source.h"
#include "shared/core/text.h"

#include <string.h>
#include <strings.h>

enum { TIME, ACC_X, ACC_Y, ACC_Z, GYRO_X, GYRO_Y, GYRO_Z, COLUMN_COUNT };
enum { FIELDS_MAX = 256 };
/* Far past any sensor's range, and far short of a float's. */
#define READING_MAX 1e5

static const char *const column_names[COLUMN_COUNT] = {"t_s",    "acc_x",  "acc_y", "acc_z",
                                                       "gyro_x", "gyro_y", "gyro_z"};

typedef struct {
    char separator[2]; /* "" until the header has been read */
    int columns[COLUMN_COUNT];
    int rows;
    double last_s;
    Plumb plumb;
    bool json;
    Buffer output;
} Recording;

static char *trim(char *field) {
    static const char padding[] = " \t\"";
    field += strspn(field, padding);
    for (size_t end = strlen(field); end > 0 && strchr(padding, field[end - 1]); end--) {
        field[end - 1] = '\0';
    }
    return field;
}

static int split(const Recording *recording, char *line, char *fields[FIELDS_MAX]) {
    int count = 0;
    while (line && count < FIELDS_MAX) {
        fields[count++] = trim(strsep(&line, recording->separator));
    }
    return count;
}

static bool read_header(Recording *recording, char *line, Error *error) {
    const char *separator = strpbrk(line, ",;\t");
    char *fields[FIELDS_MAX];
    text_format(recording->separator, sizeof recording->separator, "%c",
                separator ? *separator : ',');
    int count = split(recording, line, fields);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        int field = 0;
        while (field < count && strcasecmp(fields[field], column_names[column]) != 0) {
            field++;
        }
        if (field == count) {
            return error_set(error, "the header has no column %s", column_names[column]);
        }
        recording->columns[column] = field;
    }
    return true;
}

static bool read_values(const Recording *recording, char *line, double values[COLUMN_COUNT],
                        Error *error) {
    char *fields[FIELDS_MAX];
    int count = split(recording, line, fields);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        if (recording->columns[column] >= count) {
            return error_set(error, "the row ends before %s", column_names[column]);
        }
        char *field = fields[recording->columns[column]];
        char *decimal_comma = strchr(field, ',');
        if (decimal_comma) {
            *decimal_comma = '.';
        }
        if (!text_to_number(field, &values[column]) || !isfinite(values[column]) ||
            (column != TIME && fabs(values[column]) > READING_MAX)) {
            char shown[NAME_SIZE];
            text_copy_printable(shown, sizeof shown, field);
            return error_set(error, "%s must be a number that a sensor could give, got \"%s\"",
                             column_names[column], shown);
        }
    }
    return true;
}

static bool read_row(Recording *recording, char *line, Error *error) {
    double values[COLUMN_COUNT] = {0};
    if (!read_values(recording, line, values, error)) {
        return false;
    }
    bool is_first = recording->rows++ == 0;
    double dt_s = is_first ? 0.0 : values[TIME] - recording->last_s;
    if (dt_s < 0.0) {
        return error_set(error, "t_s goes back, from %g to %g", recording->last_s, values[TIME]);
    }
    recording->last_s = values[TIME];
    Motion motion = {{(float)values[ACC_X], (float)values[ACC_Y], (float)values[ACC_Z]},
                     {(float)values[GYRO_X], (float)values[GYRO_Y], (float)values[GYRO_Z]},
                     (float)fmin(dt_s, READING_MAX)};
    Vec3 up = plumb_update(&recording->plumb, &motion);
    const char *opening = is_first ? "[" : ",[";
    buffer_printf(&recording->output, "%s%.15g,%.6f,%.6f,%.6f%s", recording->json ? opening : "",
                  values[TIME], (double)up.x, (double)up.y, (double)up.z,
                  recording->json ? "]" : "\n");
    return true;
}

static bool read_lines(Recording *recording, char *text, const char *path, Error *error) {
    for (int number = 1; text; number++) {
        char *line = strsep(&text, "\n");
        bool is_preface = line[0] == '#' && !recording->separator[0];
        if (line[strspn(line, " \t,;")] == '\0' || is_preface) {
            continue;
        }
        if (!(recording->separator[0] ? read_row : read_header)(recording, line, error)) {
            return error_prefix(error, "%s:%d", path, number);
        }
    }
    return recording->rows > 0 || error_set(error, "%s: holds no samples", path);
}

bool recording_print_tilt(const Options *options, Error *error) {
    Recording recording = {.json = options->json};
    Buffer text = {0};
    bool read = source_read_text(options->subject, &text, error) &&
                read_lines(&recording, (char *)text.data, options->subject, error);
    if (read && options->json) {
        printf("{\"columns\":[\"t_s\",\"up_x\",\"up_y\",\"up_z\"],\"rows\":[%s]}\n",
               buffer_text(&recording.output));
    } else if (read) {
        printf("t_s,up_x,up_y,up_z\n%s", buffer_text(&recording.output));
    }
    buffer_free(&recording.output);
    buffer_free(&text);
    return read;
}
