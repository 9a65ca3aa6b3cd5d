#include "server/process/metrics.h"
#include "tests/support/test.h"

enum { START_US = 5 * US_PER_S };

/* Runs the loop on a made-up clock, which is *now_us. */
static int64_t run_ticks(Ticks *ticks, int64_t *now_us, int count, int64_t each_us) {
    int64_t skipped = 0;
    for (int i = 0; i < count; i++) {
        int64_t began_us = *now_us > ticks_due_us(ticks) ? *now_us : ticks_due_us(ticks);
        *now_us = began_us + each_us;
        skipped += ticks_record(ticks, began_us, *now_us);
    }
    return skipped;
}

TEST(a_day_of_ticks_does_not_drift_by_a_microsecond) {
    const int64_t day_s = 86400;
    int64_t now_us = START_US;
    Ticks ticks;
    ticks_start(&ticks, now_us);
    run_ticks(&ticks, &now_us, day_s * TICK_HZ, 3000);
    assert_int_equal(ticks_due_us(&ticks), START_US + day_s * US_PER_S);
    assert_int_equal(ticks.late, 0);
}

TEST(a_short_stall_is_caught_up) {
    int64_t now_us = START_US;
    Ticks ticks;
    ticks_start(&ticks, now_us);
    assert_int_equal(run_ticks(&ticks, &now_us, 1, 110 * US_PER_MS), 0);
    assert_int_equal(run_ticks(&ticks, &now_us, TICK_HZ - 1, 100), 0);
    assert_int_equal(ticks_due_us(&ticks), START_US + US_PER_S);
    assert_int_equal(ticks.late, 6);
}

TEST(ticks_that_were_dozed_through_are_run_and_are_not_late) {
    int64_t now_us = START_US + US_PER_S / 5;
    Ticks ticks;
    ticks_start(&ticks, START_US);
    ticks_excuse(&ticks, now_us);
    assert_int_equal(run_ticks(&ticks, &now_us, TICK_HZ, 100), 0);
    assert_int_equal(ticks_due_us(&ticks), START_US + US_PER_S);
    assert_int_equal(ticks.late, 0);
    run_ticks(&ticks, &now_us, 1, 20 * US_PER_MS);
    assert_int_equal(ticks.late, 1);
}

TEST(a_long_stall_is_written_off) {
    int64_t now_us = START_US;
    Ticks ticks;
    ticks_start(&ticks, now_us);
    assert_int_equal(run_ticks(&ticks, &now_us, 1, (int64_t)10 * US_PER_S), 10 * TICK_HZ - 1);
    assert_between(now_us - ticks_due_us(&ticks), 0, TICK_BUDGET_US);
    run_ticks(&ticks, &now_us, TICK_HZ, 100);
    assert_int_equal(ticks.late, 1);
}

TEST(a_summary_is_of_the_last_minute) {
    int64_t now_us = START_US;
    Ticks ticks;
    ticks_start(&ticks, now_us);
    run_ticks(&ticks, &now_us, 1, 20000);
    run_ticks(&ticks, &now_us, 19, 900);
    run_ticks(&ticks, &now_us, 980, 200);
    TickSummary summary = ticks_summary(&ticks);
    assert_int_equal(summary.p50_us, 200);
    assert_int_equal(summary.p99_us, 900);
    assert_int_equal(summary.peak_us, 20000);
    assert_int_equal(summary.late, 1);
    assert_int_equal(ticks_second(&ticks, ticks_history_s(&ticks) - 1).peak_us, 20000);

    run_ticks(&ticks, &now_us, RECENT_TICKS, 50);
    summary = ticks_summary(&ticks);
    assert_int_equal(summary.peak_us, 50);
    assert_int_equal(summary.late, 0);
    assert_int_equal(ticks.late, 1);
}

TEST(the_histogram_counts_each_tick_in_every_bucket_that_holds_it) {
    int64_t now_us = START_US;
    Vitals vitals = {0};
    Buffer text = {0};
    ticks_start(&vitals.ticks, now_us);
    run_ticks(&vitals.ticks, &now_us, 3, 100);
    run_ticks(&vitals.ticks, &now_us, 2, 101);
    run_ticks(&vitals.ticks, &now_us, 1, US_PER_S);
    metrics_write(&vitals, 0, &text);
    assert_contains(buffer_text(&text), "_bucket{le=\"0.0001\"} 3\n");
    assert_contains(buffer_text(&text), "_bucket{le=\"0.25\"} 5\n");
    assert_contains(buffer_text(&text), "_bucket{le=\"+Inf\"} 6\n");
    assert_contains(buffer_text(&text), "_sum 1.000502\n");
    buffer_free(&text);
}

TEST(health_fails_once_ticks_have_stopped_for_the_set_time) {
    Vitals vitals = {.now.us = START_US, .health_stall_s = 3};
    Buffer body = {0};
    assert_int_equal(vitals_health(&vitals, START_US + 3 * US_PER_S - 1, &body), 200);
    assert_int_equal(vitals_health(&vitals, START_US + 3 * US_PER_S, &body), 503);
    assert_contains(buffer_text(&body), "\"ok\":false");
    buffer_free(&body);
}

TEST(status_lists_a_problem_only_while_there_is_one) {
    Vitals vitals = {.policy = policy_defaults()};
    cJSON *status = vitals_status(&vitals);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(status, "problems")), 0);
    cJSON_Delete(status);

    int64_t now_us = START_US;
    ticks_start(&vitals.ticks, now_us);
    run_ticks(&vitals.ticks, &now_us, 40, 17000);
    vitals.scores.storage_failing = true;
    status = vitals_status(&vitals);
    const cJSON *problems = cJSON_GetObjectItem(status, "problems");
    assert_string_equal(problems->child->valuestring, "results cannot be saved");
    assert_string_equal(problems->child->next->valuestring, "40 late ticks in the last minute");
    cJSON_Delete(status);
}
