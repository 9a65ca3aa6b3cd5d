#include "server/rooms/input_queue.h"
#include "tests/support/test.h"

static const InputField fields[] = {{"stick", -99, 99, INPUT_CONTROL},
                                    {"head", -99, 99, INPUT_POSE}};
static const Mode mode = {.inputs = fields, .input_count = COUNT_OF(fields)};

TEST(a_tick_takes_the_first_input_sent_for_it_and_no_other) {
    InputQueue queue = {0};
    Input input;
    assert_true(input_queue_add(&queue, 1, &(Input){{11}}, 0));
    assert_true(input_queue_add(&queue, 0, &(Input){{10}}, 0));
    assert_false(input_queue_add(&queue, 0, &(Input){{99}}, 0));
    assert_false(input_queue_add(&queue, INPUT_LEAD_MAX, &(Input){{99}}, 0));
    for (uint32_t tick = 0; tick < 2; tick++) {
        assert_true(input_queue_take(&queue, &mode, tick, &input));
        assert_int_equal(input.values[0], 10 + tick);
    }
}

TEST(a_starved_seat_repeats_briefly_then_lets_go_but_keeps_its_pose) {
    InputQueue queue = {0};
    Input input;
    input_queue_add(&queue, 0, &(Input){{5, 7}}, 0);
    for (uint32_t tick = 0; tick < 300; tick++) {
        assert_int_equal(input_queue_take(&queue, &mode, tick, &input), tick == 0);
        assert_int_equal(input.values[0], tick <= INPUT_REPEAT_TICKS ? 5 : 0);
        assert_int_equal(input.values[1], 7);
    }
    assert_true(input_queue_add(&queue, 298, &(Input){{6, 8}}, 300));
    assert_false(input_queue_take(&queue, &mode, 300, &input));
    assert_int_equal(input.values[0], 6);
}
