#include "tests/window/support/measure.h"

#include "shared/content/source.h"
#include "shared/core/memory.h"
#include "shared/core/text.h"

#include <stdio.h>

#define CLEAR_DIFFERENCE 0.06f
#define LOWEST_HZ 40.0
#define SEARCH_RATIO 1.01
enum { SEARCH_STEPS = 464, PITCH_FRAMES = SAMPLE_HZ / 10 };

typedef struct {
    int left, top, right, bottom;
} Span;

static Span span_of(const Picture *picture, Rect region) {
    int width = picture->size.width;
    int height = picture->size.height;
    Span span = {.left = clamp_int((int)(region.x * (float)width), 0, width - 1),
                 .top = clamp_int((int)(region.y * (float)height), 0, height - 1)};
    span.right = round_within((region.x + region.width) * (float)width, span.left + 1, width);
    span.bottom = round_within((region.y + region.height) * (float)height, span.top + 1, height);
    return span;
}

static float span_area(Span span) {
    return (float)((span.right - span.left) * (span.bottom - span.top));
}

static Colour pixel(const Picture *picture, int x, int y) {
    const uint8_t *at = picture->pixels + (y * picture->size.width + x) * PICTURE_CHANNELS;
    return RGB(at[0] << 16 | at[1] << 8 | at[2]);
}

Colour picture_at(const Picture *picture, float share_x, float share_y) {
    Span span = span_of(picture, (Rect){.x = share_x, .y = share_y});
    return pixel(picture, span.left, span.top);
}

Colour picture_mean(const Picture *picture, Rect region) {
    Span span = span_of(picture, region);
    Colour sum = COLOUR_BLACK;
    for (int y = span.top; y < span.bottom; y++) {
        for (int x = span.left; x < span.right; x++) {
            Colour colour = pixel(picture, x, y);
            sum = (Colour){sum.r + colour.r, sum.g + colour.g, sum.b + colour.b, 1.0f};
        }
    }
    return colour_scaled(sum, 1.0f / span_area(span));
}

float colour_brightness(Colour colour) {
    return 0.299f * colour.r + 0.587f * colour.g + 0.114f * colour.b;
}

float picture_change(const Picture *a, const Picture *b, Rect region) {
    Span span = span_of(a, region);
    int changed = 0;
    for (int y = span.top; y < span.bottom; y++) {
        for (int x = span.left; x < span.right; x++) {
            Colour one = pixel(a, x, y);
            Colour other = pixel(b, x, y);
            changed += fabsf(one.r - other.r) > CLEAR_DIFFERENCE ||
                       fabsf(one.g - other.g) > CLEAR_DIFFERENCE ||
                       fabsf(one.b - other.b) > CLEAR_DIFFERENCE;
        }
    }
    return (float)changed / span_area(span);
}

void picture_keep(const Picture *picture, const char *name) {
    const char *folder = getenv("SLIPWAKE_PICTURES");
    if (folder == NULL) {
        return;
    }
    char path[PATH_SIZE];
    Error error;
    text_format(path, sizeof path, "%s/%s.png", folder, name);
    if (!picture_save_png(picture, path, &error)) {
        fprintf(stderr, "%s\n", error.text);
    }
}

/* The Goertzel filter. */
static double power_at(const float *frames, double hz) {
    double coefficient = 2.0 * cos(2.0 * M_PI * hz / SAMPLE_HZ);
    double last = 0.0;
    double before = 0.0;
    for (int i = 0; i < PITCH_FRAMES; i++) {
        double next = frames[2 * i] + frames[2 * i + 1] + coefficient * last - before;
        before = last;
        last = next;
    }
    return last * last + before * before - coefficient * last * before;
}

static float strongest_hz(const float *frames) {
    double best_hz = 0.0;
    double best_power = 0.0;
    for (int step = 0; step < SEARCH_STEPS; step++) {
        double hz = LOWEST_HZ * pow(SEARCH_RATIO, step);
        double power = power_at(frames, hz);
        if (power > best_power) {
            best_hz = hz;
            best_power = power;
        }
    }
    return (float)best_hz;
}

Hearing frames_hear(const float *frames, int count) {
    Hearing heard = {0};
    for (int i = 0; i < count; i++) {
        float left = frames[2 * i];
        float right = frames[2 * i + 1];
        heard.left += left * left;
        heard.right += right * right;
        heard.peak = max_float(heard.peak, max_float(fabsf(left), fabsf(right)));
    }
    heard.left = sqrtf(heard.left / (float)count);
    heard.right = sqrtf(heard.right / (float)count);
    if (count >= PITCH_FRAMES) {
        heard.strongest_hz = strongest_hz(frames + AUDIO_CHANNELS * (count - PITCH_FRAMES));
    }
    return heard;
}

Hearing audio_hear(Audio *audio, float seconds) {
    int count = (int)lroundf(seconds * SAMPLE_HZ);
    float *frames = memory_new((size_t)count, AUDIO_CHANNELS * sizeof(float));
    audio_render(audio, frames, count);
    Hearing heard = frames_hear(frames, count);
    free(frames);
    return heard;
}
