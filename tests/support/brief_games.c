#include "tests/support/brief_games.h"

#include "tests/support/carpet_rig.h"
#include "tests/support/circuits.h"

enum { CARPET_ROWS = 120 };

static const char VOYAGE[] =
    "{\"title\": \"Brief\", \"ending_s\": 1, \"legs\": [\n"
    "  {\"title\": \"Boss\", \"kind\": \"boss\", \"scenery\": \"cypress\",\n"
    "   \"duration_s\": 6, \"speed_mps\": 2, \"heading_deg\": 10, \"width_m\": 60,\n"
    "   \"swarms\": [{\"at_s\": 0, \"for_s\": 6, \"bats\": 6}],\n"
    "   \"waves\": [{\"at_s\": 0, \"for_s\": 3, \"species\": \"wisp\", \"count\": 1}]}\n"
    "]}\n";

Path brief_content(void) {
    Path content = test_folder();
    circuit_write_small(&content, "small");
    carpet_paint(&content, "tree", CARPET_ROWS, DOTS({-4, 0, 50}, {5, 0, 90}));
    test_write(&content, "scripts/brief.json", VOYAGE);
    return content;
}

RoomPlan brief_plan(const Mode *mode) {
    static const RoomPlan plans[] = {
        {"hover", "small", .laps = 1, .players = 1},
        {"carpet", "test", .players = 1},
        {"tube", "daily", .players = 1, .time_limit_s = 10},
        {"raft", "brief", .players = 1},
    };
    for (int i = 0; i < COUNT_OF(plans); i++) {
        if (text_equal(plans[i].mode, mode->name)) {
            return plans[i];
        }
    }
    test_fail("%s has no brief game", mode->name);
}
