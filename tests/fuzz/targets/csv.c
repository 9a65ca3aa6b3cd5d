/* A CSV file, in any encoding: as a circuit, which is then raced on, and as a tilt recording. */
#include "client/app/recording.h"
#include "shared/modes/hover/hover.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/trial.h"

enum { POINTS = 24, RACE_TICKS = GO_TICK + 20 };

static bool run(void *shared, const Feed *feed) {
    const Stock *stock = shared;
    Path folder = test_folder();
    Path path = write_bytes(&folder, "table.csv", feed_part(feed, 0));
    Error error;
    World *world = library_load_file(stock->library, &hover_mode, path.text, &error);
    if (world) {
        trial_play(world, 1, 1, RACE_TICKS);
    }
    world_release(world);
    return world || recording_print_tilt(&(Options){.subject = path.text}, &error);
}

static void seed_circuit(Seeds *seeds, const char *opening, const char *row_format, char mark) {
    Buffer text = {0};
    for (int i = 0; i < POINTS; i++) {
        float angle = TAU * (float)i / POINTS;
        buffer_printf(&text, row_format, 90 * maths_sin(angle), 70 * maths_cos(angle));
    }
    for (char *at = (char *)text.data; (at = strchr(at, '.')); at++) {
        *at = mark;
    }
    seed_part(seeds, bytes_of_text(opening));
    buffer_append(&seeds->input, text.data, text.size);
    buffer_free(&text);
}

static void widen_to_utf16(Buffer *text) {
    Buffer wide = {0};
    buffer_printf(&wide, "\xFF\xFE");
    for (size_t i = 0; i < text->size; i++) {
        *buffer_extend(&wide, 2) = text->data[i];
    }
    buffer_free(text);
    *text = wide;
}

static void seed(void *shared, Seeds *seeds) {
    (void)shared;
    seed_circuit(seeds, "# x_m,y_m,w_tr_right_m,w_tr_left_m\n", "%.1f,%.1f,9.5,8\n", '.');
    seed_end(seeds);
    seed_circuit(seeds,
                 "\xEF\xBB\xBFMy circuit\r\n\r\n\"Y_M\";x_m;note;w_tr_left_m;w_tr_right_m\r\n",
                 "%.1f;%.1f;\"a \"\"b\"\"\";7.5;7\r\n", ',');
    seed_end(seeds);
    seed_circuit(seeds, "", "%.0f\t%.0f\t7\t7\n", '.');
    widen_to_utf16(&seeds->input);
    seed_end(seeds);
    seed_part(seeds, bytes_of_text("t_s,acc_x,acc_y,acc_z,gyro_x,gyro_y,gyro_z\n"
                                   "0,0,9.8,0,0,0,0\n0.01,0.5,9.7,1e-2,0.1,-0.2,3\n"));
    seed_end(seeds);
}

FUZZ_TARGET(csv, stock_prepare, seed, run, .short_runs = 1000);
