#include "client/app/recording.h"

#include "client/input/plumb.h"
#include "shared/content/source.h"
#include "shared/track/table.h"

enum { TIME, ACC_X, ACC_Y, ACC_Z, GYRO_X, GYRO_Y, GYRO_Z, COLUMN_COUNT };
enum { RECORDING_BYTES_MAX = 256 * MIB };
/* Far past any sensor's range, and far short of a float's. */
#define READING_MAX 1e5
#define TIME_MAX_S 1e12

static const TableWord seconds = {"seconds", {"s", "sec", "seconds"}};
static const TableWord acceleration = {"m/s\u00b2", {"ms2", "ms\u00b2"}};
static const TableWord turning = {"rad/s", {"rads"}};
static const TableColumn columns[COLUMN_COUNT] = {
    {{"t_s", {"t"}}, &seconds, -TIME_MAX_S, TIME_MAX_S},
    {{"acc_x", {"accx"}}, &acceleration, -READING_MAX, READING_MAX},
    {{"acc_y", {"accy"}}, &acceleration, -READING_MAX, READING_MAX},
    {{"acc_z", {"accz"}}, &acceleration, -READING_MAX, READING_MAX},
    {{"gyro_x", {"gyrox"}}, &turning, -READING_MAX, READING_MAX},
    {{"gyro_y", {"gyroy"}}, &turning, -READING_MAX, READING_MAX},
    {{"gyro_z", {"gyroz"}}, &turning, -READING_MAX, READING_MAX},
};
/* Loggers differ on which sensor comes first. */
static const TableShape shape = {columns, COLUMN_COUNT, .needs_header = true};

typedef struct {
    int rows;
    double last_s;
    Plumb plumb;
    bool json;
    Buffer output;
} Recording;

static bool take_sample(void *context, const double *values, int line, Error *error) {
    Recording *recording = context;
    (void)line;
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

bool recording_print_tilt(const Options *options, Error *error) {
    Recording recording = {.json = options->json};
    Buffer text = {0};
    const char *path = options->subject;
    bool read = source_read_text_within(path, RECORDING_BYTES_MAX, &text, error) &&
                table_read(buffer_text(&text), path, &shape, take_sample, &recording, error);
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
