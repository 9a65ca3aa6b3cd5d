#include "shared/content/library.h"
#include "shared/core/random.h"
#include "shared/modes/raft/author.h"
#include "tests/support/raft_rig.h"

#define RIVER "\"scenery\": \"reeds\", \"duration_s\": 20, \"speed_mps\": 1, \"width_m\": 30"
#define LEG(kind) "{\"title\": \"Bend\", \"kind\": \"" kind "\", " RIVER
/* `leg` starts on line 2. */
#define SCRIPT(leg) "{\"title\": \"T\", \"ending_s\": 5, \"legs\": [\n" leg "},\n" LEG("boss") "}]}"
#define GATORS(span) "{" span ", \"species\": \"gator\", \"count\": 2}"

TEST(a_wrong_script_is_told_its_line_and_cause) {
    static const struct {
        const char *text;
        const char *error;
    } cases[] = {
        {SCRIPT(LEG("encounter") ",\n\"wave\": []"), "s.json:3: "},
        {SCRIPT(LEG("encounter") ", \"waves\": [\n" GATORS(
             "\"at_s\": 0, \"for_s\": 5") ",\n" GATORS("\"at_s\": 15, \"for_s\": 6") "]"),
         "s.json:4: this wave ends at 21 s, but \"Bend\" lasts only 20 s"},
        {SCRIPT(LEG("lull") ", \"waves\": [\n" GATORS("\"at_s\": 0, \"for_s\": 5") "]"),
         "s.json:3: a lull may have gourds, but no gator"},
        {SCRIPT(LEG("encounter") ", \"waves\": [\n{\"species\": \"boss\"}]"),
         "s.json:3: species must be one of \"gourd\", \"gator\", \"wisp\", \"toad\", \"heron\", "
         "\"shellback\"; got \"boss\""},
        {SCRIPT(LEG("encounter") ", \"swarms\": [\n{\"at_s\": 0, \"for_s\": 9, \"bats\": 2001}]"),
         "s.json:3: bats must be 1 to 2000, got 2001"},
        {SCRIPT(LEG("encounter") ", \"swarms\": [{\"at_s\": 0, \"for_s\": 9, \"bats\": 5},\n"
                                 "{\"at_s\": 8, \"for_s\": 9, \"bats\": 5}]"),
         "s.json:3: this swarm starts at 8 s, but the one before lasts until 9 s"},
        {SCRIPT(LEG("lull") ",\n\"hints\": [{\"at_s\": 19, \"for_s\": 2, \"text\": \"Hi\"}]"),
         "s.json:3: this hint ends at 21 s"},
        {SCRIPT(LEG("lull") ",\n\"heading_deg\": 25"),
         "s.json:3: the river bends from 0 to 25 degrees in 20 m"},
        {SCRIPT(LEG("lull") ",\n\"drill_fire_at_s\": 20"),
         "s.json:3: the drill fire is lit at 20 s"},
        {SCRIPT(LEG("lull") ",\n\"priority\": 2"), "s.json:3: only a briefing or an encounter"},
        {SCRIPT(LEG("boss")), "s.json:2: the last leg, and no other, must be of kind \"boss\""},
        {"{\"title\": \"T\", \"ending_s\": 5, \"legs\": [\n" LEG("lull") "}]}",
         "s.json:2: the last leg"},
        {"{\"version\": 2, \"legs\": []}", "version"},
        {"[1]", "s.json:1: "},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer packed = {0};
        Error error;
        assert_false(raft_author.pack(cases[i].text, "s.json", &packed, &error));
        assert_contains(error.text, cases[i].error);
        assert_int_equal(packed.size, 0);
    }
}

TEST(a_voyage_may_not_last_over_half_an_hour) {
    Buffer text = {0};
    buffer_printf(&text, "{\"title\": \"T\", \"ending_s\": 5, \"legs\": [");
    for (int leg = 0; leg < 4; leg++) {
        buffer_printf(
            &text,
            "\n{\"title\": \"\", \"kind\": \"%s\", \"scenery\": \"lake\", \"duration_s\": 600,"
            " \"speed_mps\": 3, \"width_m\": 50},",
            leg == 3 ? "boss" : "lull");
    }
    buffer_printf(&text, "]}");
    Error error;
    assert_false(raft_author.pack(buffer_text(&text), "s.json", &(Buffer){0}, &error));
    assert_contains(error.text, "s.json:5: with this leg the voyage lasts over 1800 s");
    buffer_free(&text);
}

TEST(spelling_does_not_change_the_packed_script) {
    World *plain = raft_world_from(SCRIPT(LEG("lull")), NULL);
    World *fancy = raft_world_from(
        "// A note\n" SCRIPT(LEG("lull") ", \"heading_deg\": -0.0, \"waves\": [],"), NULL);
    World *other = raft_world_from(SCRIPT(LEG("briefing")), NULL);
    assert_true(bytes_equal(buffer_bytes(&plain->course), buffer_bytes(&fancy->course)));
    assert_false(bytes_equal(buffer_bytes(&plain->course), buffer_bytes(&other->course)));
    world_release(plain);
    world_release(fancy);
    world_release(other);
}

TEST(a_script_is_told_from_a_tuning_file) {
    Path folder = test_folder();
    assert_ptr_equal(course_file_mode(raft_write_short_script(&folder, "short", 5).text),
                     &raft_mode);
    assert_null(course_file_mode(test_write(&folder, "tuning.json", "{\"raft\": {}}").text));
}

TEST(tuning_that_does_not_go_together_is_refused) {
    Path folder = test_folder();
    Error error;
    test_write(&folder, "tuning.json", "{\"raft\": {\"flock\": {\"floor_m\": 6}}}");
    assert_null(library_open(folder.text, &error));
    assert_contains(error.text, "ceiling_m must be at least 2 m above its floor_m");
}

TEST(a_damaged_packed_script_is_refused_or_plays) {
    World *good = raft_short_world(20);
    Random random = random_seeded(1, 0);
    int loaded = 0;
    int rounds = test_length(60, 3000);
    for (int round = 0; round < rounds; round++) {
        Buffer course = {0};
        buffer_assign(&course, buffer_bytes(&good->course));
        int bit = random_below(&random, (int)course.size * 8);
        course.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        Error error;
        World *world =
            world_load(&raft_mode, buffer_bytes(&course), buffer_bytes(&good->tuning), &error);
        buffer_free(&course);
        if (world) {
            RaftRig rig = raft_rig_start(world, 1, 1);
            raft_rig_step(&rig, 7 * TICK_HZ);
            assert_between(vec3_length(rig.raft.state->frame.position), 0, 22);
            raft_rig_destroy(&rig);
            loaded++;
        }
    }
    assert_between(loaded, 1, rounds - 1);
    for (size_t size = 0; size < good->course.size; size++) {
        Error error;
        assert_null(world_load(&raft_mode, (Bytes){good->course.data, size},
                               buffer_bytes(&good->tuning), &error));
    }
    world_release(good);
}

TEST(the_built_in_voyage_has_its_shape) {
    World *world = raft_world_from(NULL, NULL);
    const Script *script = &((const RaftWorld *)world->data)->script;
    assert_int_equal(script->legs[0].kind, LEG_BRIEFING);
    assert_int_equal(script_peak_bats(script), 200);
    int encounters = 0;
    for (int leg = 0; leg < script->leg_count; leg++) {
        if (script->legs[leg].kind == LEG_ENCOUNTER) {
            assert_int_equal(script->legs[leg + 1].kind, LEG_LULL);
            encounters++;
        }
    }
    assert_true(encounters >= 5);
    const ScriptLeg *middle = &script->legs[script_leg_at(script, 5.5 * 60 * TICK_HZ)];
    assert_true(middle->scenery == SCENERY_CYPRESS && middle->swarm_count > 0);
    assert_contains(script_hint_at(script, 0)->text, "grip");
    assert_null(script_hint_at(script, script_leg_start(script, 1)));
    world_release(world);
}

TEST(the_raft_moves_gently_and_meets_no_tree) {
    World *loaded = raft_world_from(NULL, NULL);
    const RaftWorld *world = loaded->data;
    Trunks trunks = river_trunks(&world->river);
    const float deck_reach_m = DECK_SIDE_MAX_M / sqrtf(2);
    float last_speed_mps = 0;
    for (int clock = 0; clock < script_leg_start(&world->script, world->script.leg_count) - TICK_HZ;
         clock += TICK_HZ) {
        RaftPose now = raft_world_pose(world, clock);
        RaftPose next = raft_world_pose(world, clock + TICK_HZ);
        float speed_mps = vec3_distance(now.position, next.position);
        assert_near(speed_mps, last_speed_mps, 0.25);
        assert_between(vec3_distance(raft_pose_forward(now), raft_pose_forward(next)), 0,
                       2 * RADIANS_PER_DEGREE);
        assert_near(raft_pose_undo(now, next.position).x, 0, 0.05);
        assert_near(
            vec3_distance(trunks_push_out(trunks, now.position, deck_reach_m), now.position), 0, 0);
        last_speed_mps = speed_mps;
    }
    for (int i = 0; i < trunks.count; i++) {
        const Trunk *trunk = &trunks.items[i];
        for (const Trunk *later = trunk + 1;
             later < trunks.items + trunks.count && later->z < trunk->z + 4; later++) {
            float apart_m = level_length((Vec3){later->x - trunk->x, 0, later->z - trunk->z});
            assert_true(later->z >= later[-1].z);
            assert_true(apart_m - trunk->radius_m - later->radius_m > 2 * TRUNK_CLEARANCE_M);
        }
    }
    world_release(loaded);
}

TEST(the_example_in_the_manual_loads) {
    Buffer page = {0};
    Error error;
    assert_that(source_read_text("docs/scripts.md", &page, &error), "%s", error.text);
    char *start = strstr((char *)page.data, "```json\n");
    assert_non_null(start);
    start += strlen("```json\n");
    char *end = strstr(start, "```");
    assert_non_null(end);
    *end = '\0';
    world_release(raft_world_from(start, NULL));
    buffer_free(&page);
}
