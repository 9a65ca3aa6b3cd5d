/* A room's life: lobby, ready, loading, play, results and again. */
#include "shared/core/memory.h"
#include "shared/modes/hover/hover.h"
#include "tests/support/rig.h"

static Phase phase_of(const RigClient *client) {
    return rig_status(client)->room.phase;
}

static RigClient *wait_in_lobby(Rig *rig, const char *name, Join join) {
    RigClient *client = rig_join(rig, name, CLEAN_LAN, join);
    link_set_ready(client->link, false);
    RIG_UNTIL(rig, 5, rig_status(client)->world);
    return client;
}

static void expect_turned_away(Rig *rig, RigClient *client, const char *words) {
    RIG_UNTIL(rig, 5, rig_status(client)->refusal_count > 0);
    assert_int_equal(rig_status(client)->refusal.reason, REFUSED_ROOM);
    assert_contains(rig_status(client)->refusal.text, words);
    assert_false(rig_status(client)->in_room);
    assert_int_equal(rig_status(client)->state, LINK_ONLINE);
}

static Fetched fetch(Rig *rig, RigClient *client, const char *path) {
    uint32_t id = link_fetch(client->link, path);
    Fetched fetched;
    RIG_UNTIL(rig, 30, (fetched = link_fetched(client->link, id)).done);
    return fetched;
}

TEST(bots_fill_the_seats_and_a_room_plays_again) {
    Rig *rig = rig_create(1);
    RigClient *ada = rig_join(rig, "Ada", CLEAN_LAN, rig_race(1, MODE_DEFAULT));
    RIG_UNTIL(rig, 5, phase_of(ada) == PHASE_COUNTDOWN);
    assert_int_equal(server_room(rig->server, 0).bots, 7);
    RIG_UNTIL(rig, 60, rig_saved(ada));
    assert_string_equal(rig_status(ada)->results.names[0], "Ada");
    rig_run(rig, 10);
    assert_int_equal(phase_of(ada), PHASE_RESULTS);
    link_set_ready(ada->link, true);
    RIG_UNTIL(rig, 60, rig->replay_count == 2);
    assert_true(rig_replay(rig, 1).results.seats[0].finished);
    assert_true(rig_replay(rig, 1).roster.seats[0].autopilot);
    assert_int_equal(rig_replay(rig, 1).results.bots, 0xFE);
    rig_run(rig, rig->policy.results_s + 1);
    assert_int_equal(phase_of(ada), PHASE_LOBBY);
    link_leave(ada->link);
    RIG_UNTIL(rig, 1, server_room_count(rig->server) == 0);
    rig_destroy(rig);
}

TEST(one_idle_player_holds_up_neither_the_start_nor_the_finish) {
    Rig *rig = rig_create(2);
    RigClient *idler = rig_client(rig, "Idler", CLEAN_LAN);
    Join join = rig_race(1, 0);
    idler->def.hello.autopilot = false;
    rig_connect(idler);
    link_join(idler->link, &join);
    RIG_UNTIL(rig, 5, rig_status(idler)->in_room);
    RigClient *ada = rig_join(rig, "Ada", CLEAN_LAN, join);
    rig_run(rig, rig->policy.ready_wait_s - 1);
    assert_int_equal(phase_of(ada), PHASE_LOBBY);
    assert_between(rig_status(idler)->wait_ends_us - rig->now.us, 0, 2 * US_PER_S);
    RIG_UNTIL(rig, 2, phase_of(ada) == PHASE_COUNTDOWN);
    RIG_UNTIL(rig, 90, rig_saved(ada));
    assert_false(rig_replay(rig, 0).results.seats[rig_seat(idler)].finished);
    rig_destroy(rig);
}

TEST(a_slow_loader_delays_the_start_for_a_bounded_time) {
    Rig *rig = rig_create(3);
    RigClient *slow = rig_client(rig, "Slow", CLEAN_LAN);
    slow->def.draws = true;
    rig_enter(slow, rig_race(1, 0));
    rig_run(rig, rig->policy.load_wait_s - 1);
    assert_int_equal(phase_of(slow), PHASE_LOADING);
    RIG_UNTIL(rig, 2, phase_of(slow) == PHASE_COUNTDOWN);
    rig_destroy(rig);
}

TEST(strangers_are_matched_but_never_sent_to_a_named_room) {
    Rig *rig = rig_create(4);
    Join open = rig_race(3, 0);
    RigClient *named = wait_in_lobby(rig, "Named", open);
    open.room[0] = '\0';
    RigClient *ada = wait_in_lobby(rig, "Ada", open);
    RigClient *bob = wait_in_lobby(rig, "Bob", open);
    assert_string_equal(rig_status(ada)->room.name, rig_status(bob)->room.name);
    assert_string_not_equal(rig_status(ada)->room.name, rig_status(named)->room.name);
    assert_ptr_equal(server_room(rig->server, 0).world, server_room(rig->server, 1).world);
    Fetched rooms = fetch(rig, ada, "/rooms");
    assert_contains(buffer_text(&rooms.body), "{\"name\":\"test\",\"mode\":\"hover\",\"course\":"
                                              "\"small\",\"phase\":\"lobby\",\"laps\":1,\"people\":1");
    Fetched courses = fetch(rig, ada, "/courses/hover");
    assert_contains(buffer_text(&courses.body), "\"hard-10\",\"small\"]");
    buffer_free(&rooms.body);
    buffer_free(&courses.body);
    rig_destroy(rig);
}

TEST(a_maker_can_lock_change_the_course_and_remove) {
    Rig *rig = rig_create(5);
    RigClient *maker = wait_in_lobby(rig, "Maker", rig_race(1, 0));
    RigClient *guest = wait_in_lobby(rig, "Guest", rig_race(1, 0));
    Arrangement change = {rig_status(maker)->room.plan, true};
    link_arrange(guest->link, &change);
    RIG_UNTIL(rig, 2, rig_status(guest)->refusal_count == 1);
    assert_contains(rig_status(guest)->refusal.text, "only the room's maker");

    text_copy(change.plan.course, NAME_SIZE, "eazy-2");
    link_arrange(maker->link, &change);
    RIG_UNTIL(rig, 2, rig_status(maker)->refusal_count == 1);
    assert_contains(rig_status(maker)->refusal.text, "try \"easy-2\"");
    assert_string_equal(rig_status(maker)->room.plan.course, "small");
    text_copy(change.plan.course, NAME_SIZE, "easy-2");
    link_arrange(maker->link, &change);
    RIG_UNTIL(rig, 2, text_equal(rig_status(guest)->room.plan.course, "easy-2"));
    expect_turned_away(rig, rig_join(rig, "Late", CLEAN_LAN, rig_race(1, 0)), "locked");

    link_remove(maker->link, rig_seat(guest));
    RIG_UNTIL(rig, 2, !rig_status(guest)->in_room);
    assert_contains(rig_status(guest)->refusal.text, "removed you");
    change.locked = false;
    link_arrange(maker->link, &change);
    rig_enter(guest, rig_race(1, 0));
    expect_turned_away(rig, guest, "you were removed");
    rig_destroy(rig);
}

TEST(rooms_have_their_limits_and_say_which) {
    Rig *rig = rig_create(6);
    Join join = rig_race(1, 0);
    text_copy(join.plan.course, NAME_SIZE, "../small");
    expect_turned_away(rig, rig_join(rig, "Lost", CLEAN_LAN, join), "no course");
    text_copy(join.plan.mode, MODE_NAME_SIZE, "chess");
    expect_turned_away(rig, rig_join(rig, "Lost", CLEAN_LAN, join), "no mode");

    join = rig_race(1, 0);
    join.seats = LOCAL_SEATS_MAX;
    RigClient *maker = wait_in_lobby(rig, "Four", join);
    wait_in_lobby(rig, "More", join);
    assert_string_equal(rig_status(maker)->room.seats[1].name, "Four 2");
    expect_turned_away(rig, rig_join(rig, "Ninth", CLEAN_LAN, rig_race(1, 0)), "is full");

    text_copy(join.room, NAME_SIZE, "second");
    rig->policy.max_rooms_per_player = 1;
    link_join(maker->link, &join);
    expect_turned_away(rig, maker, "rooms that you made");
    rig->policy.max_rooms = 1;
    expect_turned_away(rig, rig_join(rig, "Other", CLEAN_LAN, join), "limit of 1 rooms");
    rig_destroy(rig);
}

TEST(one_link_plays_several_seats) {
    Rig *rig = rig_create(7);
    Join join = rig_race(1, 0);
    join.seats = 3;
    RigClient *sofa = rig_join(rig, "Sofa", BAD_WIFI, join);
    link_choose(sofa->link, 2, 1);
    RIG_UNTIL(rig, 60, rig_saved(sofa));
    Replay replay = rig_replay(rig, 0);
    assert_true(replay.results.seats[1].finished && replay.results.seats[2].finished);
    assert_true(!replay.roster.seats[0].guest && replay.roster.seats[2].guest);
    assert_int_equal(replay.def.seats[2].variant, 1);
    rig_destroy(rig);
}

TEST(a_latecomer_watches_the_running_race_and_plays_the_next) {
    Rig *rig = rig_create(8);
    RigClient *ada = rig_join(rig, "Ada", CLEAN_LAN, rig_race(1, 7));
    RIG_UNTIL(rig, 10, rig_game_tick(rig) > GO_TICK + TICK_HZ);
    RigClient *late = rig_join(rig, "Late", BAD_WIFI, rig_race(1, 7));
    RigClient *watcher = rig_join(rig, "Watcher", CLEAN_LAN, (Join){.plan.bots = MODE_DEFAULT});
    Scene scene = scene_create(&rig_game(rig)->world->layout);
    RIG_UNTIL(rig, 5, link_scene(late->link, rig->now.us, &scene));
    assert_true(link_scene(watcher->link, rig->now.us, &scene));
    assert_non_null(scene_get(&scene, HOVER_KIND_CRAFT, 7));
    assert_null(scene_get(&scene, HOVER_KIND_EXACT, 0));
    assert_int_equal(rig_status(ada)->room.spectators, 2);
    RIG_UNTIL(rig, 60, rig_saved(ada));
    link_set_ready(ada->link, true);
    RIG_UNTIL(rig, 60, rig_saved(late));
    assert_int_equal(rig_seat(watcher), -1);
    scene_destroy(&scene);
    rig_destroy(rig);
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
    Rig *rig = rig_create(9);
    Cache cache = {0};
    Join join = rig_race(2, 0);
    text_copy(join.plan.course, NAME_SIZE, "hard-10");
    RigClient *client = rig_client(rig, "Ada", BAD_WIFI);
    client->def.cache = (ContentCache){&cache, cache_read, cache_write};
    rig_enter(client, join);
    RIG_UNTIL(rig, 10, rig_status(client)->download > 0 && rig_status(client)->download < 1);
    RIG_UNTIL(rig, 10, rig_status(client)->world);
    assert_int_equal(cache.writes, 2);
    rig_enter(client, join);
    RIG_UNTIL(rig, 10, rig_status(client)->world);
    assert_int_equal(cache.writes, 2);
    assert_non_null(cache.contents[0].data);
    cache.contents[0].data[9] ^= 1;
    rig_enter(client, join);
    RIG_UNTIL(rig, 10, rig_status(client)->world);
    assert_int_equal(cache.writes, 3);
    rig_destroy(rig);
    buffer_free(&cache.contents[0]);
    buffer_free(&cache.contents[1]);
}

TEST(new_tuning_reaches_practice_at_once_and_a_ranked_room_at_its_next_game) {
    Rig *rig = rig_create(10);
    Join join = rig_race(1, 0);
    RigClient *ranked = rig_join(rig, "Ranked", CLEAN_LAN, join);
    join.plan.practice = true;
    text_copy(join.room, NAME_SIZE, "practice");
    RigClient *practising = rig_join(rig, "Practising", CLEAN_LAN, join);
    RIG_UNTIL(rig, 10, rig_game_tick(rig) > GO_TICK + TICK_HZ);
    Digest before = rig_status(ranked)->room.tuning;
    test_write(&rig->content, "tuning.json", "{\"hover\": {\"race\": {\"respawn_after_s\": 4}}}");
    rig_reload(rig);
    rig_run(rig, 0.5);
    Digest after = digest_of(buffer_bytes(&rig_status(practising)->world->tuning));
    assert_false(digest_equal(&after, &before));
    assert_true(digest_equal(&rig_status(ranked)->room.tuning, &before));
    RIG_UNTIL(rig, 60, rig->replay_count == 2);
    assert_int_not_equal(rig_replay(rig, 0).label.practice, rig_replay(rig, 1).label.practice);
    rig_run(rig, 1);
    link_set_ready(ranked->link, true);
    RIG_UNTIL(rig, 5, phase_of(ranked) == PHASE_COUNTDOWN);
    assert_true(digest_equal(&rig_status(ranked)->room.tuning, &after));
    rig_destroy(rig);
}

TEST(a_drain_lets_the_running_game_finish_and_starts_no_other) {
    Rig *rig = rig_create(11);
    RigClient *ada = rig_join(rig, "Ada", CLEAN_LAN, rig_race(1, 0));
    RIG_UNTIL(rig, 10, rig_game_tick(rig) > GO_TICK);
    server_drain(rig->server);
    RIG_UNTIL(rig, 60, server_is_drained(rig->server));
    assert_true(rig_saved(ada));
    link_set_ready(ada->link, true);
    rig_run(rig, 5);
    assert_int_equal(server_counters(rig->server).games_started, 1);
    rig_destroy(rig);
}

TEST(a_tap_between_two_ticks_counts_and_a_stalled_picture_lets_go) {
    Rig *rig = rig_create(12);
    RigClient *ada = rig_client(rig, "Ada", CLEAN_LAN);
    ada->def.hello.autopilot = false;
    rig_enter(ada, rig_race(1, 0));
    RIG_UNTIL(rig, 10, rig_game_tick(rig) > GO_TICK);
    const Game *game = rig_game(rig);
    Frame frame = frame_create(&game->world->layout);
    Scene scene = scene_create(&game->world->layout);
    Input full = {.values[HOVER_INPUT_THROTTLE] = HOVER_INPUT_FULL};
    float throttles[3] = {0};
    for (int step = 0; step < 3; step++) {
        link_set_input(ada->link, 0, &full);
        link_set_input(ada->link, 0, step == 0 ? &(Input){0} : &full);
        rig_run(rig, step == 2 ? 3 : 0);
        for (int tick = 0; tick < TICK_HZ / 2; tick++) {
            HoverCraftView craft;
            rig_tick(rig);
            game_capture(game, &frame);
            scene_between(&scene, &frame, &frame, 0);
            assert_true(hover_craft_in_scene(game->world->data, &scene, 0, &craft));
            throttles[step] = max_float(throttles[step], craft.throttle);
        }
    }
    assert_true(throttles[0] > 0 && throttles[1] > 0.9f && throttles[2] == 0);
    frame_destroy(&frame);
    scene_destroy(&scene);
    rig_destroy(rig);
}
