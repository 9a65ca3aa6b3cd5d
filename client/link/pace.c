#include "client/link/pace.h"

enum { OUTLIERS_MAX = 4, UNSAFE_RUN = 5, WASTEFUL_RUN = 15 };
/* An error is worked off in about this time, unless that needs more than the largest trim. */
static const double SETTLE_US = 0.4 * US_PER_S;

const PaceRule input_pace = {.safe_side = -1.0,
                             .margin_us = 1.25 * TICK_US,
                             .trim_max = 0.05,
                             .unsafe_us = TICK_US,
                             .wasteful_us = 20.0 * TICK_US};

/* Extrapolation covers the outliers. */
const PaceRule picture_pace = {.safe_side = 1.0,
                               .margin_us = 0.25 * TICK_US,
                               .outliers = 3,
                               .trim_max = 0.15,
                               .unsafe_us = 15.0 * TICK_US,
                               .wasteful_us = 30.0 * TICK_US};

void pace_start(Pace *pace, const PaceRule *rule, double origin_us, int64_t now_us) {
    *pace = (Pace){.rule = rule,
                   .running = true,
                   .origin_us = origin_us,
                   .target_us = origin_us,
                   .started_us = now_us,
                   .updated_us = now_us};
}

static double aim(const Pace *pace) {
    const PaceRule *rule = pace->rule;
    int count = min_int(pace->sample_count, PACE_SAMPLES);
    int ignored = clamp_int(count / 2, 0, min_int(rule->outliers, OUTLIERS_MAX));
    double worst[OUTLIERS_MAX + 1];
    for (int rank = 0; rank <= OUTLIERS_MAX; rank++) {
        worst[rank] = -INFINITY;
    }
    for (int i = 0; i < count; i++) {
        double demand = pace->samples_us[i] * rule->safe_side;
        for (int rank = 0; rank <= ignored && demand > worst[ignored]; rank++) {
            double lesser = fmin(demand, worst[rank]);
            worst[rank] = fmax(demand, worst[rank]);
            demand = lesser;
        }
    }
    return (worst[ignored] + rule->margin_us) * rule->safe_side;
}

void pace_add_sample(Pace *pace, double origin_us) {
    const PaceRule *rule = pace->rule;
    double short_by_us = (origin_us - pace->origin_us) * rule->safe_side;
    pace->unsafe_run = short_by_us > rule->unsafe_us ? pace->unsafe_run + 1 : 0;
    pace->wasteful_run = -short_by_us > rule->wasteful_us ? pace->wasteful_run + 1 : 0;
    bool jumps = pace->unsafe_run >= UNSAFE_RUN || pace->wasteful_run >= WASTEFUL_RUN;
    if (jumps) {
        pace_start(pace, rule, origin_us + rule->margin_us * rule->safe_side, pace->updated_us);
    }
    pace->samples_us[pace->sample_count++ % PACE_SAMPLES] = origin_us;
    pace->target_us = aim(pace);
}

static double origin_at(const Pace *pace, int64_t now_us) {
    double elapsed_us = fmin((double)(now_us - pace->updated_us), SETTLE_US);
    return pace->origin_us + pace->trim * elapsed_us;
}

void pace_update(Pace *pace, int64_t now_us) {
    double trim_max = pace->rule->trim_max;
    pace->origin_us = origin_at(pace, now_us);
    pace->updated_us = now_us;
    pace->trim = fmax(fmin((pace->target_us - pace->origin_us) / SETTLE_US, trim_max), -trim_max);
}

double pace_tick(const Pace *pace, int64_t now_us) {
    return ((double)now_us - origin_at(pace, now_us)) / TICK_US;
}
