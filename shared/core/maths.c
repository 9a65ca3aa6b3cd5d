/* Taylor series in double precision, on ranges so narrow that the error is far below a float's. */
#include "shared/core/maths.h"

static const double PI_DOUBLE = 3.14159265358979323846;
static const double LN_2 = 0.69314718055994530942;
static const double TAN_EIGHTH_PI = 0.41421356237309504880;
/* exp of more than this leaves the range of normal floats. */
static const float EXP_POWER_MAX = 87.0f;

static double polynomial(const double *coefficients, int count, double x) {
    double sum = coefficients[count - 1];
#pragma GCC unroll 8
    for (int i = count - 2; i >= 0; i--) {
        sum = sum * x + coefficients[i];
    }
    return sum;
}

static double wrapped(double radians) {
    return radians - 2.0 * PI_DOUBLE * floor(radians * (0.5 / PI_DOUBLE) + 0.5);
}

/* Most angles are small, and wrapping would give those back as they are. */
static float sine_of(double radians) {
    static const double series[] = {1.0,          -1.0 / 6,        1.0 / 120,       -1.0 / 5040,
                                    1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800};
    double x = fabs(radians) <= PI_DOUBLE / 2 ? radians : wrapped(radians);
    if (fabs(x) > PI_DOUBLE / 2) {
        x = copysign(PI_DOUBLE, x) - x;
    }
    return (float)(x * polynomial(series, COUNT_OF(series), x * x));
}

float maths_sin(float radians) {
    return sine_of(radians);
}

float maths_cos(float radians) {
    return sine_of((double)radians + PI_DOUBLE / 2);
}

/* For a ratio in [0, 1]. */
static double arctangent(double ratio) {
    static const double series[] = {1.0,       -1.0 / 3, 1.0 / 5,   -1.0 / 7, 1.0 / 9,
                                    -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17};
    bool folded = ratio > TAN_EIGHTH_PI;
    double x = folded ? (ratio - 1.0) / (ratio + 1.0) : ratio;
    return (folded ? PI_DOUBLE / 4 : 0.0) + x * polynomial(series, COUNT_OF(series), x * x);
}

float maths_atan2(float y, float x) {
    double rise = fabs((double)y);
    double run = fabs((double)x);
    if (rise == 0.0 && run == 0.0) {
        return 0.0f;
    }
    double angle = rise > run ? PI_DOUBLE / 2 - arctangent(run / rise) : arctangent(rise / run);
    if (x < 0.0f) {
        angle = PI_DOUBLE - angle;
    }
    return (float)(y < 0.0f ? -angle : angle);
}

static float other_side(float side) {
    return sqrtf((1.0f - side) * (1.0f + side));
}

float maths_asin(float sine) {
    float side = clamp_float(sine, -1.0f, 1.0f);
    return maths_atan2(side, other_side(side));
}

float maths_acos(float cosine) {
    float side = clamp_float(cosine, -1.0f, 1.0f);
    return maths_atan2(other_side(side), side);
}

float maths_exp(float power) {
    static const double series[] = {1.0,       1.0,       1.0 / 2,    1.0 / 6,    1.0 / 24,
                                    1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320};
    double x = clamp_float(power, -EXP_POWER_MAX, EXP_POWER_MAX);
    double doublings = floor(x / LN_2 + 0.5);
    return (float)ldexp(polynomial(series, COUNT_OF(series), x - doublings * LN_2), (int)doublings);
}

float wrap_angle(float radians) {
    return (float)wrapped(radians);
}
