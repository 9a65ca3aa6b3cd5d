#include "shared/modes/hover/author.h"
#include "shared/track/circuit.h"
#include "tests/support/circuits.h"
#include "tests/support/hover_rig.h"
#include "tests/support/road_checks.h"

#include <stdlib.h>

#define HEADER "x_m,y_m,w_tr_right_m,w_tr_left_m\n"

/* --- Reading --- */

TEST(every_way_of_saving_a_table_reads_the_same) {
    const char *const texts[] = {
        "# x_m,y_m,w_tr_right_m,w_tr_left_m\n0,-2.5,6,7.25\n1234.5,8,5,4\n",
        "0,-2.5,6,7.25\n1234.5,8,5,4",
        "\n\n 0 , -2.5 ,6, 7.25 \n,,,\n\n#The pits\n#1,2,3,4\n+1.2345e3,8,5,4,\n\n",
        "sep=;\nx_m;y_m;w_tr_right_m;w_tr_left_m\n0;-2,5;6;7,25\n1234,5;8;5;4\n",
        "0,0;-2,5;6,0;7,25\n1.234,5;8;5;4\n",
        "0;\u22122,5;6;7,25\n1\u00a0234,5;8;5;4\n",
        "x\ty\tright\tleft\n0\t-2,5\t6\t7,25\n1234,5\t8\t5\t4\n",
        "# x_m y_m w_tr_right_m w_tr_left_m\n0   -2.5  6 7.25\n  1234.5 8 5 4 \n",
        ("\"x_m\",\"y_m\",\"w_tr_right_m\",\"w_tr_left_m\"\n\"0\",\"-2,5\",6,\"7,25\"\n"
         "\"1234,5\",8,5,4\n"),
        ("Monza, Italy, as of, 2024\nSurveyed 1 2 3\n\n" HEADER
         "0,-2.5,6,7.25\n\"1,234.5\",8,5,4\n"),
        "Circuit de Spa Francorchamps\n# x east, y north, metres\n0,-2.5,6,7.25\n1234.5,8,5,4\n",
        "My circuit\n0,-2.5,6,7.25\n1234.5,8,5,4\n",
        "Left (m),Y (m),X (m),Right (m)\n7.25,-2.5,0,6\n4,8,1234.5,5\n",
        (",X_M,note,Y_M,W_TR_RIGHT_M,W_TR_LEFT_M,z_m\n1,0,\"a \"\"fast\"\",\nbend\",-2.5,6,7.25,3\n"
         "2,1234.5,,8,5,4,3\n"),
        "y x left right\n-2,500 000,0 7,25 6,0\n8,000 1234,5 4,000 005,0\n",
        "0 -2,5 6,0 7,25\n1234,5 8,000 5,0 4,0\n",
        "0,\t\"-2.5\",\t6,\t7.25\n1234.5,\t8,\t5,\t4\n",
        "0 \t-2.5\t6 7.25\n1234.5 8 5\t4\n",
        "Length;5793;Turns;11;Laps;53\nx;y;right;left\nm;m;[m];(m)\n0;-2,5;6;7,25\n1234,5;8;5;4\n",
        "# y_m,x_m,w_tr_left_m,w_tr_right_m\n-2.5 0 7.25 6\n8 1234.5 4 5\n",
        "| x | y | right | left |\n|---|---|---|---|\n| 0 | -2.5 | 6 | 7.25 |\n|1234.5|8|5|4|\n",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Circuit circuit;
        Error error;
        assert_that(circuit_read(texts[i], "c.csv", &circuit, &error), "%d: %s", i, error.text);
        const CircuitRow *rows = circuit.rows;
        assert_that(circuit.count == 2 && rows[0].x_m == 0 && rows[0].y_m == -2.5 &&
                        rows[0].right_m == 6 && rows[0].left_m == 7.25 && rows[1].x_m == 1234.5 &&
                        rows[1].y_m == 8 && rows[1].right_m == 5 && rows[1].left_m == 4,
                    "text %d was misread", i);
        free(circuit.rows);
    }
}

static void check_refused(const char *text, const char *cause) {
    Buffer packed = {0};
    Error error;
    assert_that(!hover_author.pack(text, "c.csv", &packed, &error), "no error for %s", cause);
    assert_contains(error.text, cause);
}

TEST(a_bad_table_names_its_line_and_cause) {
    check_refused("", "c.csv: there are no rows");
    check_refused(HEADER, "c.csv: there are no rows");
    check_refused(HEADER "0,0,5,5\n\n9,north,5,5\n",
                  "c.csv:4: y_m must be a number, got \"north\"");
    check_refused(HEADER "#REF!,0,5,5\n", "c.csv:2: x_m must be a number, got \"#REF!\"");
    check_refused(HEADER "0,0,5,5\n#N/A,#N/A,#N/A,#N/A\n", "c.csv:3: x_m must be a number");
    check_refused(HEADER "0,0,5,5\n9,nan,5,5\n", "c.csv:3: y_m must be a number");
    check_refused(HEADER "0,0,5,5\n9,1e999,5,5\n", "c.csv:3: y_m must be a number");
    check_refused(HEADER "0,0,5,5\n9,0,5\n", "c.csv:3: w_tr_left_m is missing");
    check_refused(HEADER "0,0,-5,5\n", "c.csv:2: w_tr_right_m must be 0 to 100 metres, got -5");
    check_refused(HEADER "0,5,0,5,5,5\n", "c.csv:2: this row has 6 columns, but the header has 4");
    check_refused(HEADER "0,0,5,5\n\"9,0,5,5\n", "c.csv:3: a quote opens here");
    check_refused(HEADER "0,zero,5,five\n9,0,5,5\n", "c.csv:2: y_m must be a number");
    check_refused("x,y,right\n0,0,5\n", "c.csv:1: the header has no column w_tr_left_m");
    check_refused("x,y,x,right,left\n0,0,0,5,5\n", "c.csv:1: two columns are both x_m");
    check_refused("a,b,c,d\n0,0,5,5\n", "c.csv:1: this is neither a row of numbers nor a header");
    check_refused("# x_ft,y_ft,l,r\n0,0,5,5\n",
                  "c.csv:1: this is neither a row of numbers nor a header");
    check_refused("1,0,0,5,5\n", "c.csv:1: this row has 5 columns, but without a header");
    check_refused("0;0,5;5;5\n1.234;0;5;5\n", "c.csv:2: \"1.234\" is ambiguous, as line 1");
    check_refused("0;0;5;5\n999;0;5;5\n1.004;0;5;5\n", "c.csv:3: \"1.004\" is ambiguous: does");
    check_refused("0,0,5,5\n999,0,5,5\n\"1,004\",0,5,5\n", "c.csv:3: \"1,004\" is ambiguous: does");
    check_refused("x,y,right,left\nft,ft,ft,ft\n0,0,5,5\n", "c.csv:2: x_m must be a number");
    check_refused("x (\u00b5m),y,right,left\n0,0,5,5\n", "c.csv:1: the header has no column x_m");
    check_refused("x,y,left,right,a,b,c,d\n0,0,5,5,a,b,c,d\nx,y,left,right\n9,0,5,5\n",
                  "c.csv:3: x_m must be a number");
    check_refused(HEADER "n/a,n/a,n/a,n/a\n0,0,5,5\n", "c.csv:2: x_m must be a number");
    check_refused(HEADER "0,0,5,5,\"fast\n9,0,5,5\n18,0,5,5,\"slow\n", "c.csv:2: a quote opens");
}

TEST(a_header_that_is_not_understood_is_not_taken_for_a_title) {
    static const char *const files[] = {
        "# x_ft y_ft right_ft left_ft\n0 0 5 5\n",
        "north east l r\n0 0 5 5\n",
        "# x_ft,y_ft,right_ft,left_ft\n0\t0\t5\t5\n",
        "# y_m,x_m,w_tr_left_m,w_tr_right_m,note\n0 0 5 5\n",
        "y;x;links;rechts\n0,0,5,5\n",
        "X (ft) Y (ft) Left (ft) Right (ft)\n0,0,5,5\n",
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        check_refused(files[i], "c.csv:1: this is neither a row of numbers nor a header");
    }
}

TEST(too_many_rows_or_columns_are_refused) {
    Buffer text = {0};
    for (int i = 0; i <= CIRCUIT_ROWS_MAX; i++) {
        buffer_append(&text, "0,0,5,5\n", strlen("0,0,5,5\n"));
    }
    check_refused(buffer_text(&text), "at most 200000 points");
    buffer_truncate(&text, 0);
    for (int i = 0; i < 300; i++) {
        buffer_printf(&text, "%d,", i);
    }
    check_refused(buffer_text(&text), "c.csv:1: a row may have at most 256 columns");
    buffer_free(&text);
}

/* --- Building --- */

static Track *built(const char *text) {
    Buffer packed = {0};
    Error error;
    assert_that(hover_author.pack(text, "c.csv", &packed, &error), "%s", error.text);
    Track *track = track_load(buffer_bytes(&packed), &error);
    assert_that(track, "%s", error.text);
    buffer_free(&packed);
    return track;
}

/* The first `rows` of 200 on a Lissajous curve: one lobe is an ellipse, two a figure of eight. */
static Buffer curve(double east_m, double north_m, int lobes, int rows) {
    Buffer text = {0};
    for (int i = 0; i < rows; i++) {
        float angle = TAU * (float)(i % 200) / 200.0f;
        buffer_printf(&text, "%.3f,%.3f,7,7\n", east_m * maths_cos(angle),
                      north_m * maths_sin((float)lobes * angle));
    }
    return text;
}

TEST(a_circuit_is_scaled_and_keeps_its_direction) {
    Buffer text = curve(200, 200, 1, 200);
    Track *track = built(buffer_text(&text));
    RoadFacts facts = road_check(track, "circle");
    assert_near(track->length_m, CIRCUIT_SCALE * 200 * TAU, 3.0);
    assert_near(track->sections[0].width_m, CIRCUIT_SCALE * 14, 0.01);
    assert_true(track->sections[0].turn < 0.0f); /* anticlockwise is a left turn */
    assert_true(spline_frame(track->spline, 0.0f, 0.0f).right.y > 0.0f);
    assert_true(facts.rise_m < 0.01f);
    track_destroy(track);
    buffer_free(&text);
}

TEST(a_repeated_first_point_changes_nothing) {
    Buffer packed[2] = {{0}};
    for (int repeats = 0; repeats < 2; repeats++) {
        Buffer text = curve(200, 120, 1, 200 + repeats);
        Error error;
        assert_true(hover_author.pack(buffer_text(&text), "c.csv", &packed[repeats], &error));
        buffer_free(&text);
    }
    assert_true(bytes_equal(buffer_bytes(&packed[0]), buffer_bytes(&packed[1])));
    buffer_free(&packed[0]);
    buffer_free(&packed[1]);
}

TEST(a_few_corners_in_map_coordinates_make_a_circuit) {
    Track *track = built("500000,5000000,6,6\n500400,5000000,6,6\n500400,5000200,6,6\n"
                         "500000,5000200,6,6\n");
    road_check(track, "rectangle");
    assert_between(track->length_m / CIRCUIT_SCALE, 1200, 1500);
    track_destroy(track);
}

TEST(hairpins_are_opened_and_crossings_bridged) {
    Buffer text = curve(400, 45, 1, 200);
    Track *track = built(buffer_text(&text));
    assert_between(road_check(track, "hairpins").tightest_m, 33, 45);
    track_destroy(track);
    buffer_free(&text);

    text = curve(400, 200, 2, 200);
    track = built(buffer_text(&text));
    assert_between(road_check(track, "eight").sections[SECTION_BRIDGE], 3, 12);
    track_destroy(track);
    buffer_free(&text);
}

static void check_curve_refused(Buffer text, const char *cause) {
    check_refused(buffer_text(&text), cause);
    buffer_free(&text);
}

TEST(a_line_that_makes_no_circuit_is_refused) {
    check_refused("0,0,5,5\n300,0,5,5\n", "needs at least 3 points");
    check_refused("0,0,5,5\n300,0,5,5\n200,1,5,5\n200,300,5,5\n", "c.csv:2: the line turns back");
    check_curve_refused(curve(20, 20, 1, 200), "must be 200 to 21500 m long, and this is 126 m");
    check_curve_refused(curve(9000, 9000, 1, 200), "must be 200 to 21500 m long");
    check_curve_refused(curve(200, 200, 1, 100),
                        "c.csv:100: the circuit ends 400 m from its start");
    check_curve_refused(curve(200, 200, 1, 400), "no room for a bridge");
}

TEST(a_content_folder_offers_its_circuits_by_name) {
    Path content = test_folder();
    circuit_write_small(&content, "Caf\u00e9 ring");
    Error error;
    Library *library = library_open(content.text, &error);
    assert_non_null(library);
    World *world = library_load(library, &hover_mode, "Caf\u00e9 ring", &error);
    assert_non_null(world);
    Survey survey;
    hover_mode.survey(world->data, &survey);
    assert_true(survey.closed);
    assert_between(survey.length_m, 600, 750);
    world_release(world);
    library_release(library);
}

TEST(real_circuits_are_smooth_and_only_suzuka_has_a_bridge) {
    for (int i = 0; i < RIG_REAL_CIRCUITS; i++) {
        Path path;
        if (!rig_real_circuit(i, &path)) {
            skip();
        }
        Rig rig = rig_open(path.text, "b", 1);
        RoadFacts facts = road_check(rig.track, path.text);
        assert_between(facts.tightest_m, 33, 60);
        assert_int_equal(facts.sections[SECTION_BRIDGE] > 0, strstr(path.text, "Suzuka") != NULL);
        rig_close(&rig);
    }
}
