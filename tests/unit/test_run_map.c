/* The map on a run's page. */
#include "server/http/html.h"
#include "tests/support/test.h"

#include <string.h>

/* Of a path of four steps, whose only split is at the end of the second. */
static int steps_drawn(bool endless) {
    cJSON *run = cJSON_Parse("{\"finished\": true, \"splits_ms\": [1000], \"path_step_ms\": 500,"
                             "\"path\": [[0,0,0], [9,0,0], [20,0,1], [30,0,4], [35,0,9]],"
                             "\"outline\": {\"points\": [[0,0,0], [40,0,10]]}}");
    cJSON_AddBoolToObject(cJSON_GetObjectItem(run, "outline"), "endless", endless);
    Buffer page = {0};
    draw_run(&page, run);
    int count = 0;
    for (const char *at = strstr(buffer_text(&page), "<path"); at; at = strstr(at + 1, "<path")) {
        count++;
    }
    buffer_free(&page);
    cJSON_Delete(run);
    return count;
}

TEST(a_race_is_drawn_to_its_last_split_and_an_endless_run_to_its_end) {
    assert_int_equal(steps_drawn(false), 2);
    assert_int_equal(steps_drawn(true), 4);
}
