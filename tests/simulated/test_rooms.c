/* A room's life: lobby, ready, loading, play, results and again. */
#include "shared/core/memory.h"
#include "shared/modes/hover/hover.h"
#include "tests/support/lab.h"

static Phase phase_of(const LabClient *client) {
    return lab_status(client)->room.phase;
}

static LabClient *wait_in_lobby(Lab *lab, const char *name, Join join) {
    LabClient *client = lab_join(lab, name, CLEAN_LAN, join);
    link_set_ready(client->link, false);
    LAB_UNTIL(lab, 5, lab_status(client)->world);
    return client;
}

static void expect_turned_away(Lab *lab, LabClient *client, const char *words) {
    LAB_UNTIL(lab, 5, lab_status(client)->refusal_count > 0);
    assert_int_equal(lab_status(client)->refusal.reason, REFUSED_ROOM);
    assert_contains(lab_status(client)->refusal.text, words);
    assert_false(lab_status(client)->in_room);
    assert_int_equal(lab_status(client)->state, LINK_ONLINE);
}

static Fetched fetch(Lab *lab, LabClient *client, const char *path) {
    uint32_t id = link_fetch(client->link, path);
    Fetched fetched;
    LAB_UNTIL(lab, 30, (fetched = link_fetched(client->link, id)).done);
    return fetched;
}

TEST(bots_fill_the_seats_and_a_room_plays_again) {
    Lab *lab = lab_create(1);
    LabClient *ada = lab_join(lab, "Ada", CLEAN_LAN, lab_race(1, MODE_DEFAULT));
    LAB_UNTIL(lab, 5, phase_of(ada) == PHASE_COUNTDOWN);
    assert_int_equal(server_room(lab->server, 0).bots, 7);
    LAB_UNTIL(lab, 60, lab_saved(ada));
    assert_string_equal(lab_status(ada)->results.names[0], "Ada");
    lab_run(lab, 10);
    assert_int_equal(phase_of(ada), PHASE_RESULTS);
    link_set_ready(ada->link, true);
    LAB_UNTIL(lab, 60, lab->replay_count == 2);
    assert_true(lab_replay(lab, 1).results.seats[0].finished);
    assert_true(lab_replay(lab, 1).roster.seats[0].autopilot);
    assert_int_equal(lab_replay(lab, 1).results.bots, 0xFE);
    lab_run(lab, lab->policy.results_s + 1);
    assert_int_equal(phase_of(ada), PHASE_LOBBY);
    link_leave(ada->link);
    LAB_UNTIL(lab, 1, server_room_count(lab->server) == 0);
    lab_destroy(lab);
}

TEST(one_idle_player_holds_up_neither_the_start_nor_the_finish) {
    Lab *lab = lab_create(2);
    LabClient *idler = lab_client(lab, "Idler", CLEAN_LAN);
    Join join = lab_race(1, 0);
    idler->def.hello.autopilot = false;
    lab_connect(idler);
    link_join(idler->link, &join);
    LAB_UNTIL(lab, 5, lab_status(idler)->in_room);
    LabClient *ada = lab_join(lab, "Ada", CLEAN_LAN, join);
    lab_run(lab, lab->policy.ready_wait_s - 1);
    assert_int_equal(phase_of(ada), PHASE_LOBBY);
    assert_between(lab_status(idler)->wait_ends_us - lab->now.us, 0, 2 * US_PER_S);
    LAB_UNTIL(lab, 2, phase_of(ada) == PHASE_COUNTDOWN);
    LAB_UNTIL(lab, 90, lab_saved(ada));
    assert_false(lab_replay(lab, 0).results.seats[lab_seat(idler)].finished);
    lab_destroy(lab);
}

TEST(a_slow_loader_delays_the_start_for_a_bounded_time) {
    Lab *lab = lab_create(3);
    LabClient *slow = lab_client(lab, "Slow", CLEAN_LAN);
    slow->def.draws = true;
    lab_enter(slow, lab_race(1, 0));
    lab_run(lab, lab->policy.load_wait_s - 1);
    assert_int_equal(phase_of(slow), PHASE_LOADING);
    LAB_UNTIL(lab, 2, phase_of(slow) == PHASE_COUNTDOWN);
    lab_destroy(lab);
}

TEST(strangers_are_matched_but_never_sent_to_a_named_room) {
    Lab *lab = lab_create(4);
    Join open = lab_race(3, 0);
    LabClient *named = wait_in_lobby(lab, "Named", open);
    open.room[0] = '\0';
    LabClient *ada = wait_in_lobby(lab, "Ada", open);
    LabClient *bob = wait_in_lobby(lab, "Bob", open);
    assert_string_equal(lab_status(ada)->room.name, lab_status(bob)->room.name);
    assert_string_not_equal(lab_status(ada)->room.name, lab_status(named)->room.name);
    assert_ptr_equal(server_room(lab->server, 0).world, server_room(lab->server, 1).world);
    Fetched rooms = fetch(lab, ada, "/rooms");
    assert_contains(buffer_text(&rooms.body),
                    "{\"name\":\"test\",\"mode\":\"hover\",\"course\":"
                    "\"small\",\"phase\":\"lobby\",\"laps\":1,\"people\":1");
    Fetched courses = fetch(lab, ada, "/courses/hover");
    assert_contains(buffer_text(&courses.body), "\"hard-10\",\"small\"]");
    Fetched layout = fetch(lab, ada, "/layout");
    assert_contains(buffer_text(&layout.body), "\"capacity\":8,\"sent_to\":\"owner\"");
    buffer_free(&layout.body);
    buffer_free(&rooms.body);
    buffer_free(&courses.body);
    lab_destroy(lab);
}

TEST(a_maker_can_lock_change_the_course_and_remove) {
    Lab *lab = lab_create(5);
    LabClient *maker = wait_in_lobby(lab, "Maker", lab_race(1, 0));
    LabClient *guest = wait_in_lobby(lab, "Guest", lab_race(1, 0));
    Arrangement change = {lab_status(maker)->room.plan, true};
    link_arrange(guest->link, &change);
    LAB_UNTIL(lab, 2, lab_status(guest)->refusal_count == 1);
    assert_contains(lab_status(guest)->refusal.text, "only the room's maker");

    text_copy(change.plan.course, NAME_SIZE, "eazy-2");
    link_arrange(maker->link, &change);
    LAB_UNTIL(lab, 2, lab_status(maker)->refusal_count == 1);
    assert_contains(lab_status(maker)->refusal.text, "try \"easy-2\"");
    assert_string_equal(lab_status(maker)->room.plan.course, "small");
    text_copy(change.plan.course, NAME_SIZE, "easy-2");
    link_arrange(maker->link, &change);
    LAB_UNTIL(lab, 2, text_equal(lab_status(guest)->room.plan.course, "easy-2"));
    expect_turned_away(lab, lab_join(lab, "Late", CLEAN_LAN, lab_race(1, 0)), "locked");

    link_remove(maker->link, lab_seat(guest));
    LAB_UNTIL(lab, 2, !lab_status(guest)->in_room);
    assert_contains(lab_status(guest)->refusal.text, "removed you");
    change.locked = false;
    link_arrange(maker->link, &change);
    lab_enter(guest, lab_race(1, 0));
    expect_turned_away(lab, guest, "you were removed");
    lab_destroy(lab);
}

TEST(rooms_have_their_limits_and_say_which) {
    Lab *lab = lab_create(6);
    Join join = lab_race(1, 0);
    text_copy(join.plan.course, NAME_SIZE, "../small");
    expect_turned_away(lab, lab_join(lab, "Lost", CLEAN_LAN, join), "no course");
    text_copy(join.plan.mode, MODE_NAME_SIZE, "chess");
    expect_turned_away(lab, lab_join(lab, "Lost", CLEAN_LAN, join), "no mode");

    join = lab_race(1, 0);
    join.seats = LOCAL_SEATS_MAX;
    LabClient *maker = wait_in_lobby(lab, "Four", join);
    wait_in_lobby(lab, "More", join);
    assert_string_equal(lab_status(maker)->room.seats[1].name, "Four 2");
    expect_turned_away(lab, lab_join(lab, "Ninth", CLEAN_LAN, lab_race(1, 0)), "is full");

    text_copy(join.room, NAME_SIZE, "second");
    lab->policy.max_rooms_per_player = 1;
    link_join(maker->link, &join);
    expect_turned_away(lab, maker, "rooms that you made");
    lab->policy.max_rooms = 1;
    expect_turned_away(lab, lab_join(lab, "Other", CLEAN_LAN, join), "limit of 1 rooms");
    lab_destroy(lab);
}

TEST(one_link_plays_several_seats) {
    Lab *lab = lab_create(7);
    Join join = lab_race(1, 0);
    join.seats = 3;
    LabClient *sofa = lab_join(lab, "Sofa", BAD_WIFI, join);
    link_choose(sofa->link, 2, 1);
    LAB_UNTIL(lab, 60, lab_saved(sofa));
    Replay replay = lab_replay(lab, 0);
    assert_true(replay.results.seats[1].finished && replay.results.seats[2].finished);
    assert_true(!replay.roster.seats[0].guest && replay.roster.seats[2].guest);
    assert_int_equal(replay.def.seats[2].variant, 1);
    lab_destroy(lab);
}

TEST(a_latecomer_watches_the_running_race_and_plays_the_next) {
    Lab *lab = lab_create(8);
    LabClient *ada = lab_join(lab, "Ada", CLEAN_LAN, lab_race(1, 7));
    LAB_UNTIL(lab, 10, lab_game_tick(lab) > GO_TICK + TICK_HZ);
    LabClient *late = lab_join(lab, "Late", BAD_WIFI, lab_race(1, 7));
    LabClient *watcher = lab_join(lab, "Watcher", CLEAN_LAN, (Join){.plan.bots = MODE_DEFAULT});
    Scene scene = scene_create(&lab_game(lab)->world->layout);
    LAB_UNTIL(lab, 5, link_scene(late->link, lab->now.us, &scene));
    assert_true(link_scene(watcher->link, lab->now.us, &scene));
    assert_non_null(scene_get(&scene, HOVER_KIND_CRAFT, 7));
    assert_null(scene_get(&scene, HOVER_KIND_EXACT, 0));
    assert_int_equal(lab_status(ada)->room.spectators, 2);
    LAB_UNTIL(lab, 60, lab_saved(ada));
    link_set_ready(ada->link, true);
    LAB_UNTIL(lab, 60, lab_saved(late));
    assert_int_equal(lab_seat(watcher), -1);
    scene_destroy(&scene);
    lab_destroy(lab);
}

typedef struct {
    Digest digests[2];
    Buffer contents[2];
    int writes;
} Cache;

static bool cache_read(void *context, const Digest *digest, Buffer *bytes) {
    Cache *cache = context;
    for (int i = 0; i < 2; i++) {
        if (digest_equal(&cache->digests[i], digest)) {
            buffer_assign(bytes, buffer_bytes(&cache->contents[i]));
            return true;
        }
    }
    return false;
}

static void cache_write(void *context, const Digest *digest, Bytes bytes) {
    Cache *cache = context;
    cache->digests[cache->writes % 2] = *digest;
    buffer_assign(&cache->contents[cache->writes++ % 2], bytes);
}

TEST(content_comes_in_chunks_once_and_a_damaged_cache_is_not_believed) {
    Lab *lab = lab_create(9);
    Cache cache = {0};
    Join join = lab_race(2, 0);
    text_copy(join.plan.course, NAME_SIZE, "hard-10");
    LabClient *client = lab_client(lab, "Ada", BAD_WIFI);
    client->def.cache = (ContentCache){&cache, cache_read, cache_write};
    lab_enter(client, join);
    LAB_UNTIL(lab, 10, lab_status(client)->download > 0 && lab_status(client)->download < 1);
    LAB_UNTIL(lab, 10, lab_status(client)->world);
    assert_int_equal(cache.writes, 2);
    lab_enter(client, join);
    LAB_UNTIL(lab, 10, lab_status(client)->world);
    assert_int_equal(cache.writes, 2);
    assert_non_null(cache.contents[0].data);
    cache.contents[0].data[9] ^= 1;
    lab_enter(client, join);
    LAB_UNTIL(lab, 10, lab_status(client)->world);
    assert_int_equal(cache.writes, 3);
    lab_destroy(lab);
    buffer_free(&cache.contents[0]);
    buffer_free(&cache.contents[1]);
}

TEST(new_tuning_reaches_practice_at_once_and_a_ranked_room_at_its_next_game) {
    Lab *lab = lab_create(10);
    Join join = lab_race(1, 0);
    LabClient *ranked = lab_join(lab, "Ranked", CLEAN_LAN, join);
    join.plan.practice = true;
    text_copy(join.room, NAME_SIZE, "practice");
    LabClient *practising = lab_join(lab, "Practising", CLEAN_LAN, join);
    LAB_UNTIL(lab, 10, lab_game_tick(lab) > GO_TICK + TICK_HZ);
    Digest before = lab_status(ranked)->room.tuning;
    test_write(&lab->content, "tuning.json", "{\"hover\": {\"race\": {\"respawn_after_s\": 4}}}");
    lab_reload(lab);
    lab_run(lab, 0.5);
    Digest after = digest_of(buffer_bytes(&lab_status(practising)->world->tuning));
    assert_false(digest_equal(&after, &before));
    assert_true(digest_equal(&lab_status(ranked)->room.tuning, &before));
    LAB_UNTIL(lab, 60, lab->replay_count == 2);
    assert_int_not_equal(lab_replay(lab, 0).label.practice, lab_replay(lab, 1).label.practice);
    lab_run(lab, 1);
    link_set_ready(ranked->link, true);
    LAB_UNTIL(lab, 5, phase_of(ranked) == PHASE_COUNTDOWN);
    assert_true(digest_equal(&lab_status(ranked)->room.tuning, &after));
    lab_destroy(lab);
}

TEST(a_drain_lets_the_running_game_finish_and_starts_no_other) {
    Lab *lab = lab_create(11);
    LabClient *ada = lab_join(lab, "Ada", CLEAN_LAN, lab_race(1, 0));
    LAB_UNTIL(lab, 10, lab_game_tick(lab) > GO_TICK);
    server_drain(lab->server);
    LAB_UNTIL(lab, 60, server_is_drained(lab->server));
    assert_true(lab_saved(ada));
    link_set_ready(ada->link, true);
    lab_run(lab, 5);
    assert_int_equal(server_counters(lab->server).games_started, 1);
    lab_destroy(lab);
}

TEST(a_tap_between_two_ticks_counts_and_a_stalled_picture_lets_go) {
    Lab *lab = lab_create(12);
    LabClient *ada = lab_client(lab, "Ada", CLEAN_LAN);
    ada->def.hello.autopilot = false;
    lab_enter(ada, lab_race(1, 0));
    LAB_UNTIL(lab, 10, lab_game_tick(lab) > GO_TICK);
    const Game *game = lab_game(lab);
    Frame frame = frame_create(&game->world->layout);
    Scene scene = scene_create(&game->world->layout);
    Input full = {.values[HOVER_INPUT_THROTTLE] = HOVER_INPUT_FULL};
    float throttles[3] = {0};
    for (int step = 0; step < 3; step++) {
        link_set_input(ada->link, 0, &full);
        link_set_input(ada->link, 0, step == 0 ? &(Input){0} : &full);
        lab_run(lab, step == 2 ? 3 : 0);
        for (int tick = 0; tick < TICK_HZ / 2; tick++) {
            HoverCraftView craft;
            lab_tick(lab);
            game_capture(game, &frame);
            scene_between(&scene, &frame, &frame, 0);
            assert_true(hover_craft_in_scene(game->world->data, &scene, 0, &craft));
            throttles[step] = max_float(throttles[step], craft.throttle);
        }
    }
    assert_true(throttles[0] > 0 && throttles[1] > 0.9f && throttles[2] == 0);
    frame_destroy(&frame);
    scene_destroy(&scene);
    lab_destroy(lab);
}

TEST(of_many_courses_asked_for_at_once_only_the_first_and_last_are_loaded) {
    Lab *lab = lab_create(13);
    LabClient *maker = wait_in_lobby(lab, "Maker", lab_race(1, 0));
    Arrangement change = {lab_status(maker)->room.plan, false};
    const char *const courses[] = {"easy-1", "never-loaded", "easy-2"};
    for (int i = 0; i < COUNT_OF(courses); i++) {
        text_copy(change.plan.course, NAME_SIZE, courses[i]);
        link_arrange(maker->link, &change);
    }
    link_set_ready(maker->link, true);
    LAB_UNTIL(lab, 5, phase_of(maker) == PHASE_COUNTDOWN);
    assert_string_equal(lab_status(maker)->room.plan.course, "easy-2");
    assert_int_equal(lab_status(maker)->refusal_count, 0);
    lab_destroy(lab);
}

TEST(a_room_passes_to_a_player_before_a_spectator) {
    Lab *lab = lab_create(14);
    Join watch = lab_race(1, 0);
    watch.seats = 0;
    LabClient *maker = wait_in_lobby(lab, "Maker", lab_race(1, 0));
    LabClient *watcher = wait_in_lobby(lab, "Watcher", watch);
    LabClient *ada = wait_in_lobby(lab, "Ada", lab_race(1, 0));
    link_leave(maker->link);
    LAB_UNTIL(lab, 1, lab_status(ada)->room.yours);
    link_leave(ada->link);
    LAB_UNTIL(lab, 1, lab_status(watcher)->room.yours);
    lab_destroy(lab);
}
