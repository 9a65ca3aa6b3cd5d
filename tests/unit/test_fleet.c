/* What is told to Agones and when, on a simulated clock. tests/system/test_agones.c uses real
 * processes. */
#include "server/fleet/fleet.h"
#include "shared/core/memory.h"
#include "shared/core/random.h"
#include "shared/core/text.h"
#include "shared/modes/mode.h"
#include "tests/support/agones.h"

enum { ARRIVAL_S = 60, ROOMS_MAX = 10, PLAYERS_MAX = 40 };

typedef struct {
    Cluster cluster;
    Log *log;
    Fleet *fleet;
    FleetNeeds needs;
    int64_t now_us;
} Member;

static void set_players(Member *member, int players) {
    member->needs.counters[COUNTER_ROOMS] = (Counter){players > 0, ROOMS_MAX};
    member->needs.counters[COUNTER_PLAYERS] = (Counter){players, PLAYERS_MAX};
    member->needs.in_use = players > 0;
}

static void pass(Member *member, int seconds) {
    for (int i = 0; i < seconds * TICK_HZ; i++) {
        member->now_us += US_PER_S / TICK_HZ;
        fleet_update(member->fleet, &member->needs, member->now_us);
    }
}

static Member *member_create(void) {
    Member *member = NEW(Member);
    member->cluster = cluster_new();
    member->log = log_create(-1);
    member->fleet = fleet_create(cluster_sidecar(&member->cluster), JOBS_INLINE, member->log);
    member->needs.arrival_s = ARRIVAL_S;
    set_players(member, 0);
    return member;
}

static Member *member_ready(void) {
    Member *member = member_create();
    pass(member, 10);
    assert_string_equal(member->cluster.state, "Ready");
    member->cluster.story[0] = '\0';
    return member;
}

static void member_free(Member *member) {
    assert_int_equal(member->cluster.malformed, 0);
    fleet_destroy(member->fleet);
    log_destroy(member->log);
    free(member);
}

static void expect(const Member *member, const char *state, const char *story) {
    assert_string_equal(member->cluster.state, state);
    assert_string_equal(member->cluster.story, story);
}

TEST(an_idle_server_says_ready_once_and_then_only_that_it_is_healthy) {
    Member *member = member_create();
    pass(member, 60);
    expect(member, "Ready", "/ready ");
    assert_between(member->cluster.healths, 29, 30);
    assert_int_equal(member->cluster.counter_writes, COUNTER_COUNT);
    assert_int_equal(member->cluster.counters[COUNTER_ROOMS].capacity, ROOMS_MAX);
    assert_int_equal(member->cluster.counters[COUNTER_PLAYERS].capacity, PLAYERS_MAX);
    member_free(member);
}

TEST(it_is_allocated_while_it_has_players_even_if_the_record_lags) {
    for (int lag = 0; lag <= 2; lag++) {
        Member *member = member_ready();
        member->cluster.lag_reads = lag;
        set_players(member, 3);
        pass(member, 10);
        expect(member, "Allocated", "/allocate ");
        assert_int_equal(member->cluster.counters[COUNTER_PLAYERS].count, 3);
        assert_int_equal(member->cluster.counters[COUNTER_ROOMS].count, 1);

        set_players(member, 0);
        pass(member, 10);
        expect(member, "Ready", "/allocate /ready ");
        assert_int_equal(member->cluster.counters[COUNTER_PLAYERS].count, 0);
        member_free(member);
    }
}

TEST(an_allocation_whose_players_never_come_is_held_and_then_given_back) {
    Member *member = member_ready();
    cluster_allocate(&member->cluster);
    pass(member, ARRIVAL_S - 1);
    expect(member, "Allocated", "");
    pass(member, 5);
    expect(member, "Ready", "/ready ");
    member_free(member);
}

TEST(a_party_keeps_its_allocation_though_its_first_player_comes_at_once_and_goes) {
    Member *member = member_ready();
    cluster_allocate(&member->cluster);
    set_players(member, 1);
    pass(member, 5);
    set_players(member, 0);
    pass(member, ARRIVAL_S / 2);
    set_players(member, 4);
    pass(member, 2 * ARRIVAL_S);
    expect(member, "Allocated", "");
    set_players(member, 0);
    pass(member, 3);
    expect(member, "Ready", "/ready ");
    member_free(member);
}

TEST(a_second_allocation_made_just_as_the_last_player_leaves_is_held) {
    Member *member = member_ready();
    set_players(member, 1);
    pass(member, 2 * ARRIVAL_S);
    cluster_allocate(&member->cluster);
    set_players(member, 0);
    pass(member, ARRIVAL_S - 1);
    expect(member, "Allocated", "/allocate ");
    member_free(member);
}

TEST(a_server_that_restarts_in_an_allocated_pod_waits_for_its_players) {
    Member *member = member_create();
    cluster_allocate(&member->cluster);
    pass(member, ARRIVAL_S - 1);
    expect(member, "Allocated", "");
    member_free(member);
}

TEST(a_late_sidecar_is_asked_calmly_and_hears_only_the_present) {
    Member *member = member_create();
    member->cluster.down = true;
    for (int players = 0; players <= 10; players++) {
        set_players(member, players % 3);
        pass(member, 10);
    }
    assert_true(fleet_vitals(member->fleet).failing);
    assert_between(member->cluster.requests, 110, 4 * 110);
    assert_int_equal(log_counters(member->log).lines[LOG_WARNING], 2); /* health, and the record */

    member->cluster.down = false;
    pass(member, 3);
    expect(member, "Allocated", "/ready /allocate ");
    assert_int_equal(member->cluster.counters[COUNTER_PLAYERS].count, 1);
    assert_false(fleet_vitals(member->fleet).failing);
    member_free(member);
}

TEST(what_was_answered_and_never_recorded_is_told_again) {
    Member *member = member_ready();
    member->cluster.forgets = true;
    set_players(member, 2);
    pass(member, 2);
    member->cluster.forgets = false;
    pass(member, 8);
    expect(member, "Allocated", "/allocate /allocate ");
    assert_int_equal(member->cluster.counters[COUNTER_PLAYERS].count, 2);
    member_free(member);
}

TEST(undeclared_counters_are_a_problem_that_stops_nothing_else) {
    Member *member = member_create();
    member->cluster.fails_path = "/v1beta1/counters";
    member->cluster.fails_with = 500;
    set_players(member, 1);
    pass(member, 60);
    expect(member, "Allocated", "/ready /allocate ");
    assert_between(member->cluster.healths, 29, 30);
    assert_true(fleet_vitals(member->fleet).failing);
    assert_int_equal(log_counters(member->log).lines[LOG_WARNING], COUNTER_COUNT);
    member_free(member);
}

TEST(while_the_record_cannot_be_read_it_allocates_but_gives_nothing_back) {
    Member *member = member_ready();
    member->cluster.fails_path = "/gameserver";
    member->cluster.fails_with = 503;
    set_players(member, 1);
    pass(member, 3);
    set_players(member, 0);
    pass(member, 30);
    assert_string_equal(member->cluster.story, "/allocate ");
    member->cluster.fails_path = NULL;
    pass(member, ARRIVAL_S + 5);
    expect(member, "Ready", "/allocate /ready ");
    member_free(member);
}

TEST(a_pod_that_is_being_deleted_asks_for_nothing_but_its_shutdown) {
    Member *member = member_ready();
    member->cluster.deleted = true;
    set_players(member, 1);
    pass(member, 30);
    assert_false(fleet_has_left(member->fleet));
    member->needs.finished = true;
    pass(member, 1);
    assert_string_equal(member->cluster.story, "/shutdown ");
    assert_true(fleet_has_left(member->fleet));
    member_free(member);
}

TEST(it_leaves_once_the_shutdown_is_recorded_or_the_sidecar_stays_away) {
    for (int down = 0; down <= 1; down++) {
        Member *member = member_ready();
        member->cluster.lag_reads = 2;
        member->cluster.down = down;
        member->needs.finished = true;
        pass(member, 1);
        assert_false(fleet_has_left(member->fleet));
        pass(member, down ? 5 : 2);
        assert_true(fleet_has_left(member->fleet));
        assert_string_equal(member->cluster.state, down ? "Ready" : "Shutdown");
        member_free(member);
    }
}

TEST(after_any_misbehaviour_the_record_comes_right) {
    static const char *const paths[] = {NULL, NULL, "/", "/ready", "/allocate", "/gameserver"};
    for (int seed = 0; seed < test_length(20, 2000); seed++) {
        Random random = random_seeded((uint64_t)seed, 0);
        Member *member = member_create();
        Cluster *cluster = &member->cluster;
        for (int step = 0; step < 30; step++) {
            cluster->down = random_below(&random, 5) == 0;
            cluster->forgets = random_below(&random, 5) == 0;
            cluster->lag_reads = (int)random_below(&random, 3);
            cluster->fails_path = paths[random_below(&random, COUNT_OF(paths))];
            cluster->fails_with = 500;
            if (random_below(&random, 10) == 0) {
                cluster_allocate(cluster);
            }
            set_players(member, (int)random_below(&random, 3));
            pass(member, 1 + (int)random_below(&random, 4));
        }
        cluster->down = cluster->forgets = false;
        cluster->fails_path = NULL;
        pass(member, ARRIVAL_S + 20);
        assert_that(
            text_equal(cluster->state, member->needs.in_use ? "Allocated" : "Ready") &&
                memcmp(cluster->counters, member->needs.counters, sizeof cluster->counters) == 0,
            "seed %d ends as %s", seed, cluster->state);
        member_free(member);
    }
}

TEST(only_a_record_is_read_as_one) {
    const char *const others[] = {"", "{}", "[1]", "<html>", "{\"status\":{\"state\":4}}"};
    Record record;
    for (int i = 0; i < COUNT_OF(others); i++) {
        assert_false(record_parse(others[i], &record));
    }
    assert_true(record_parse("{\"status\":{\"state\":\"Unhealthy\",\"counters\":"
                             "{\"players\":{\"capacity\":8}}}}",
                             &record));
    assert_int_equal(record.state, FLEET_ENDED);
    assert_false(record.has_counter[COUNTER_ROOMS]);
    assert_int_equal(record.counters[COUNTER_PLAYERS].capacity, 8);
}

TEST(the_port_is_the_variables_or_the_usual_one) {
    const char *const bad[] = {"", "0", "65536", "-1", "80x"};
    uint16_t port = 0;
    Error error;
    assert_true(sidecar_port_parse(NULL, &port, &error));
    assert_int_equal(port, 9358);
    assert_true(sidecar_port_parse("59358", &port, &error));
    assert_int_equal(port, 59358);
    for (int i = 0; i < COUNT_OF(bad); i++) {
        assert_false(sidecar_port_parse(bad[i], &port, &error));
        assert_contains(error.text, "AGONES_SDK_HTTP_PORT must be a port");
    }
}
