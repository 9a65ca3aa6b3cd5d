#include "shared/core/text.h"
#include "tests/support/test.h"
#include "tests/window/support/measure.h"
#include "tests/window/support/stage.h"

#include <utf8proc.h>

#define HALF_SIZE ((PixelSize){CANVAS_WIDTH / 2, CANVAS_HEIGHT / 2})

static Canvas *begin(const Stage *stage) {
    renderer_begin_frame(stage->renderer, stage->size);
    return renderer_canvas(stage->renderer);
}

/* The box round everything bright, in the units of a canvas of the usual shape. */
static Rect ink_box(const Picture *picture) {
    int low[] = {picture->size.width, picture->size.height};
    int high[] = {0, 0};
    for (int i = 0; i < picture->size.width * picture->size.height; i++) {
        int at[] = {i % picture->size.width, i / picture->size.width};
        for (int axis = 0; picture->pixels[i * PICTURE_CHANNELS] > 127 && axis < 2; axis++) {
            low[axis] = min_int(low[axis], at[axis]);
            high[axis] = max_int(high[axis], at[axis] + 1);
        }
    }
    float unit = (float)CANVAS_WIDTH / (float)picture->size.width;
    return (Rect){(float)low[0] * unit, (float)low[1] * unit, (float)(high[0] - low[0]) * unit,
                  (float)(high[1] - low[1]) * unit};
}

static Picture written(const Stage *stage, TextStyle style, const char *text) {
    style.colour = COLOUR_WHITE;
    canvas_text(begin(stage), (Point){640.0f, 360.0f}, &style, text);
    return stage_picture(stage);
}

static Rect written_box(const Stage *stage, TextStyle style, const char *text) {
    Picture picture = written(stage, style, text);
    Rect box = ink_box(&picture);
    picture_free(&picture);
    return box;
}

TEST(the_canvas_fits_any_window_and_shapes_cover_their_areas) {
    Stage stage = stage_open(HALF_SIZE, QUALITY_LOW);
    Canvas *canvas = renderer_canvas(stage.renderer);
    renderer_begin_frame(stage.renderer, (PixelSize){400, 400});
    assert_near(canvas_bounds(canvas).width, 1280.0, 0.01);
    assert_near(canvas_bounds(canvas).height, 1280.0, 0.01);
    renderer_begin_frame(stage.renderer, (PixelSize){3000, 1000});
    assert_near(canvas_bounds(canvas).width, 2160.0, 0.01);
    assert_near(canvas_bounds(canvas).height, 720.0, 0.01);

    begin(&stage);
    canvas_disc(canvas, (Point){200, 200}, 100.0f, RGB(0xff0000));
    canvas_line(canvas, (Point){400, 100}, (Point){700, 500}, 20.0f, RGB(0x00ff00));
    canvas_polygon(canvas, (Point[]){{800, 100}, {800, 300}, {1100, 100}}, 3, RGB(0x0000ff));
    canvas_rounded(canvas, (Rect){800, 400, 200, 100}, 50.0f, colour_faded(RGB(0x0000ff), 0.5f));
    Picture picture = stage_picture(&stage);
    Colour area = colour_scaled(picture_mean(&picture, WHOLE_PICTURE), 1280.0f * 720.0f);
    assert_near(area.r, PI * 100 * 100, 400.0);
    assert_near(area.g, 500 * 20, 150.0);
    assert_near(area.b, 30000 + 0.5 * (10000 + PI * 50 * 50), 400.0);
    assert_int_equal(renderer_stats(stage.renderer).draw_calls, 1);
    picture_free(&picture);
    stage_close(&stage);
}

TEST(text_is_placed_aligned_fitted_and_sharp) {
    Stage stage = stage_open(HALF_SIZE, QUALITY_LOW);
    Rect box = written_box(&stage, (TextStyle){.size = 100.0f, .align = ALIGN_CENTRE}, "HHH");
    assert_near(box.x + 0.5 * box.width, 640.0, 3.0);
    assert_near(box.y + 0.5 * box.height, 360.0, 3.0);
    assert_near(box.height, 73.0, 4.0);
    box = written_box(&stage, (TextStyle){.size = 100.0f, .align = ALIGN_RIGHT}, "HHH");
    assert_between(box.x + box.width, 625.0, 640.0);
    box = written_box(&stage, (TextStyle){.size = 40.0f, .width_max = 200.0f},
                      "A name that is far too long");
    assert_between(box.width, 160.0, 200.0);

    TextStyle style = {.size = 30.0f, .bold = true};
    Canvas *canvas = renderer_canvas(stage.renderer);
    assert_near(canvas_text_width(canvas, &style, "1:11.111"),
                canvas_text_width(canvas, &style, "0:47.908"), 0.01);

    /* Far larger than the glyphs were drawn, each side of a stem is still about a pixel wide. */
    Picture picture = written(&stage, (TextStyle){.size = 600.0f}, "I");
    int grey = 0;
    int white = 0;
    for (int x = 0; x < stage.size.width; x++) {
        uint8_t level = picture.pixels[(180 * stage.size.width + x) * PICTURE_CHANNELS];
        grey += level > 10 && level < 245;
        white += level >= 245;
    }
    assert_between(grey, 0, 4);
    assert_between(white, 24, 36);
    picture_free(&picture);
    stage_close(&stage);
}

TEST(other_scripts_are_shaped_and_bad_text_is_harmless) {
    Stage stage = stage_open(HALF_SIZE, QUALITY_LOW);
    TextStyle style = {.size = 80.0f};
    /* Three joined letters are much narrower than three that stand alone. */
    assert_between(written_box(&stage, style, "ببب").width / written_box(&stage, style, "ب").width,
                   1.2, 2.2);

    /* The first letter of a Hebrew word, the tall lamed here, is on the right. */
    Picture picture = written(&stage, style, "לםםם");
    Rect box = ink_box(&picture);
    Rect top = {box.x / 1280, box.y / 720, 0.5f * box.width / 1280, 0.15f * box.height / 720};
    assert_near(picture_mean(&picture, top).r, 0.0, 0.001);
    picture_free(&picture);

    Rect composed = written_box(&stage, style, "\xc3\xa9");
    Rect combined = written_box(&stage, style, "e\xcc\x81");
    assert_near(combined.width, composed.width, 4.0);
    assert_near(combined.y, composed.y, 4.0);
    assert_near(written_box(&stage, style, "Н").y, written_box(&stage, style, "H").y, 0.1);
    assert_near(written_box(&stage, style, "a\xff\x01").width,
                written_box(&stage, style, "a??").width, 0.1);
    assert_between(written_box(&stage, style, "\xf4\x8f\xbf\xbd").width, 10.0, 100.0);

    picture = written(&stage, (TextStyle){.size = 44.0f, .align = ALIGN_CENTRE, .shadowed = true},
                      "AVjy Zoë Ωμέγα Юля שלום עולם سلام 名 😀");
    picture_keep(&picture, "scripts");
    picture_free(&picture);
    stage_close(&stage);
}

TEST(text_still_draws_after_more_letters_than_the_texture_holds) {
    Stage stage = stage_open(HALF_SIZE, QUALITY_LOW);
    TextStyle style = {.size = 80.0f};
    Picture before = written(&stage, style, "Яa");
    Canvas *canvas = begin(&stage);
    for (int32_t character = 0x100; character < 0x100 + 530; character++) {
        uint8_t text[5] = {0};
        utf8proc_encode_char(character, text);
        canvas_text_width(canvas, &style, (const char *)text);
    }
    Picture after = written(&stage, style, "Яa");
    assert_between(ink_box(&after).width, 80.0, 120.0);
    assert_near(picture_change(&before, &after, WHOLE_PICTURE), 0.0, 0.0);
    picture_free(&before);
    picture_free(&after);
    stage_close(&stage);
}
