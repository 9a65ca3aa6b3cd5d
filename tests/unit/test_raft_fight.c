#include "shared/modes/raft/boss.h"
#include "shared/modes/raft/director.h"
#include "shared/modes/raft/fire.h"
#include "shared/modes/raft/history.h"
#include "shared/modes/raft/scoring.h"
#include "tests/support/raft_rig.h"

enum { POND_BOSS_CLOCK = 600 * TICK_HZ };

static void pull_trigger(RaftRig *rig, int seat, bool pulled) {
    rig->controls[seat].hands[RAFT_RIGHT].trigger = pulled;
}

static Vec3 weak_point(const RaftCreature *creature, int which) {
    return raft_pose_apply(raft_creature_pose(creature),
                           species_anatomy(creature->species)->weak[which].centre);
}

/* Fires at a weak point for as long as the creature's mood lasts. */
static void shoot_through_mood(RaftRig *rig, const RaftCreature *creature, int which) {
    Mood mood = creature->mood;
    pull_trigger(rig, 0, true);
    while (creature->mood == mood) {
        raft_rig_aim(rig, 0, weak_point(creature, which));
        raft_rig_step(rig, 1);
    }
    pull_trigger(rig, 0, false);
}

static float deck_harm(const RaftRig *rig) {
    float harm = 0;
    for (int i = 0; i < DECK_SECTIONS; i++) {
        harm += rig->raft.things->sections[i].damage + rig->raft.things->sections[i].fire;
    }
    return harm;
}

/* --- Creatures --- */

TEST(every_attacker_warns_for_two_seconds_does_harm_and_at_last_goes_away) {
    for (Species species = SPECIES_GATOR; species < SPECIES_SCRIPTED_COUNT; species++) {
        RaftRig rig = raft_rig_on_pond(NULL, 1);
        const RaftCreature *creature = creatures_spawn(&rig.raft, species, 1.0f);
        raft_rig_await_mood(&rig, creature, MOOD_WINDING);
        raft_rig_step(&rig, 2 * TICK_HZ - 1);
        assert_int_equal(creature->mood, MOOD_WINDING);
        assert_int_not_equal(creature->open, 0);
        assert_near(deck_harm(&rig), 0, 0);
        raft_rig_step(&rig, 6 * TICK_HZ);
        assert_true(species == SPECIES_HERON ? rig.counts[RAFT_EVENT_STUNG] : deck_harm(&rig) > 0);
        raft_rig_step(&rig, 40 * TICK_HZ);
        assert_false(creature->exists);
        raft_rig_destroy(&rig);
    }
}

TEST(one_rifle_on_the_weak_point_stops_any_attack_in_time) {
    for (Species species = SPECIES_GATOR; species < SPECIES_SCRIPTED_COUNT; species++) {
        RaftRig rig = raft_rig_on_pond(NULL, 1);
        raft_rig_take(&rig, 0, RIG_RIFLE);
        const RaftCreature *creature = creatures_spawn(&rig.raft, species, -0.5f);
        raft_rig_await_mood(&rig, creature, MOOD_WINDING);
        raft_rig_step(&rig, TICK_HZ);
        shoot_through_mood(&rig, creature, 0);
        assert_int_equal(creature->mood, species == SPECIES_TOAD ? MOOD_STUNNED : MOOD_DYING);
        assert_int_equal(rig.last[RAFT_EVENT_SHOT].impact, IMPACT_WEAK_POINT);
        raft_rig_destroy(&rig);
    }
}

TEST(bullets_ring_off_a_shellback_and_a_grenade_turns_it_over) {
    RaftRig rig = raft_rig_on_pond(NULL, 2);
    raft_rig_take(&rig, 0, RIG_RIFLE);
    raft_rig_take(&rig, 1, RIG_LAUNCHER);
    const RaftCreature *shellback = creatures_spawn(&rig.raft, SPECIES_SHELLBACK, 0);
    raft_rig_step(&rig, 5 * TICK_HZ);
    raft_rig_aim(&rig, 0, weak_point(shellback, 1));
    pull_trigger(&rig, 0, true);
    raft_rig_step(&rig, TICK_HZ);
    pull_trigger(&rig, 0, false);
    assert_int_equal(rig.last[RAFT_EVENT_SHOT].impact, IMPACT_ARMOUR);
    assert_between(shellback->health, 0.97, 0.999);
    pull_trigger(&rig, 1, true);
    raft_rig_step(&rig, 1);
    pull_trigger(&rig, 1, false);
    raft_rig_await_mood(&rig, shellback, MOOD_STUNNED);
    shoot_through_mood(&rig, shellback, 1);
    assert_int_equal(rig.last[RAFT_EVENT_KILL].species, SPECIES_SHELLBACK);
    assert_int_equal(rig.last[RAFT_EVENT_KILL].seat, 0);
    raft_rig_destroy(&rig);
}

static bool heron_takes_gun(Vec3 dodge) {
    RaftRig rig = raft_rig_on_pond(NULL, 1);
    raft_rig_take(&rig, 0, RIG_RIFLE);
    const Vec3 stand = {0, 1.1f, 0};
    raft_rig_reach(&rig, 0, stand);
    const RaftCreature *heron = creatures_spawn(&rig.raft, SPECIES_HERON, 0);
    raft_rig_await_mood(&rig, heron, MOOD_STRIKING);
    raft_rig_reach(&rig, 0, vec3_add(stand, dodge));
    raft_rig_step(&rig, 3 * TICK_HZ);
    bool taken = raft_held_item(rig.raft.things, 0, RAFT_RIGHT) == RAFT_NOBODY;
    assert_int_equal(rig.counts[RAFT_EVENT_SUNK], taken);
    raft_rig_destroy(&rig);
    return taken;
}

TEST(a_heron_takes_the_gun_of_someone_who_neither_ducks_nor_steps_aside) {
    assert_true(heron_takes_gun(VEC3_ZERO));
    assert_false(heron_takes_gun((Vec3){0, -0.35f, 0}));
    assert_false(heron_takes_gun((Vec3){0.7f, 0, 0}));
}

/* --- Fire --- */

TEST(a_fire_left_alone_grows_and_ruins_its_section_for_good) {
    RaftRig rig = raft_rig_on_pond(NULL, 1);
    const RaftSection *section = &rig.raft.things->sections[4];
    fire_ignite(&rig.raft, 4);
    float kindling = section->fire;
    raft_rig_step(&rig, 15 * TICK_HZ);
    assert_true(section->fire > 2 * kindling);
    assert_false(raft_section_ruined(section));
    raft_rig_step(&rig, 15 * TICK_HZ);
    assert_true(raft_section_ruined(section));
    assert_int_equal(rig.last[RAFT_EVENT_RUINED].section, 4);
    assert_true(rig.counts[RAFT_EVENT_IGNITED] > 0);
    fire_ignite(&rig.raft, 4);
    assert_near(section->fire, 0, 0);
    assert_near(rig.raft.things->voyage.hull, 1, 0);
    raft_rig_destroy(&rig);
}

TEST(an_extinguisher_puts_out_the_fire_it_points_at_and_kills_wisps) {
    RaftRig rig = raft_rig_on_pond(NULL, 1);
    raft_rig_take(&rig, 0, RIG_EXTINGUISHER);
    raft_rig_reach(&rig, 0, (Vec3){0, 1.1f, 0});
    fire_ignite(&rig.raft, 0);
    fire_ignite(&rig.raft, 11);
    raft_rig_step(&rig, 9 * TICK_HZ);
    raft_rig_aim(&rig, 0, deck_section_centre(rig.raft.deck, 0));
    pull_trigger(&rig, 0, true);
    raft_rig_step(&rig, 2 * TICK_HZ);
    assert_near(rig.raft.things->sections[0].fire, 0, 0);
    assert_near(rig.raft.things->sections[11].fire, 1, 0);
    assert_int_equal(game_results(rig.game).seats[0].stats[RAFT_STAT_FIRES_OUT], 1);

    const RaftCreature *wisp = creatures_spawn(&rig.raft, SPECIES_WISP, 0);
    raft_rig_await_mood(&rig, wisp, MOOD_WINDING);
    raft_rig_reach(&rig, 0,
                   deck_clamp(rig.raft.deck, (Vec3){wisp->position.x, 1.5f, wisp->position.z}, 0));
    shoot_through_mood(&rig, wisp, 0);
    assert_int_equal(rig.last[RAFT_EVENT_KILL].species, SPECIES_WISP);
    raft_rig_destroy(&rig);
}

TEST(the_drill_fire_does_no_harm_and_is_out_by_the_first_encounter) {
    RaftRig rig = raft_rig_start(raft_world_from(NULL, NULL), 1, 1);
    raft_rig_step(&rig, script_leg_start(&rig.raft.world->script, 1) - 1);
    assert_near(deck_harm(&rig), 1, 0);
    raft_rig_step(&rig, 1);
    assert_near(deck_harm(&rig), 0, 0);
    raft_rig_destroy(&rig);
}

/* --- Scores --- */

TEST(quick_kills_multiply_points_until_a_pause_or_a_nip) {
    RaftRig rig = raft_rig_on_pond(NULL, 2);
    const RaftPlayer *player = &rig.raft.things->players[1];
    for (int kill = 0; kill < 7; kill++) {
        scoring_kill(&rig.raft, 1, SPECIES_GATOR, VEC3_ZERO);
        raft_rig_step(&rig, TICK_HZ);
    }
    assert_int_equal(player->score, 5 * 100 + 2 * 200);
    raft_rig_step(&rig, 4 * TICK_HZ);
    assert_int_equal(player->multiplier, 1);
    for (int kill = 0; kill < 40; kill++) {
        scoring_kill(&rig.raft, 1, SPECIES_BAT, VEC3_ZERO);
    }
    assert_int_equal(player->multiplier, RAFT_MULTIPLIER_MAX);
    flock_place(&rig.raft.flock, 0, player->controls.head.position, VEC3_FORWARD);
    raft_rig_step(&rig, 1);
    assert_int_equal(player->multiplier, 1);
    Results results = game_results(rig.game);
    assert_int_equal(results.team_score, player->score);
    assert_int_equal(results.seats[1].place, 1);
    assert_int_equal(results.seats[0].place, 2);
    raft_rig_destroy(&rig);
}

/* --- The boss --- */

static RaftCreature *meet_boss(RaftRig *rig) {
    RaftCreature *boss = &rig->raft.things->creatures[BOSS_SLOT];
    director_seek(&rig->raft, POND_BOSS_CLOCK);
    raft_rig_step(rig, 1);
    raft_rig_await_mood(rig, boss, MOOD_PROWLING);
    return boss;
}

static void wound_until(RaftRig *rig, BossPhase phase) {
    while (rig->raft.things->voyage.boss_phase < phase) {
        creature_hurt(&rig->raft, BOSS_SLOT, (Blow){0, BLOW_WEAK_POINT, 10});
    }
}

TEST(the_boss_shuts_its_eyes_until_every_tentacle_is_beaten) {
    RaftRig rig = raft_rig_on_pond(NULL, 3);
    RaftCreature *boss = meet_boss(&rig);
    assert_int_equal(boss->open, OPEN_LEFT_EYE | OPEN_RIGHT_EYE);
    wound_until(&rig, BOSS_GRAPPLING);
    assert_near(boss->health, 2.0 / 3, 0.01);
    raft_rig_step(&rig, 12 * TICK_HZ);
    assert_int_equal(creatures_count(&rig.raft, SPECIES_TENTACLE), 4);
    assert_between(rig.raft.things->voyage.hull, 0.5, 0.9);
    for (int slot = 0; slot < RAFT_CREATURES; slot++) {
        const RaftCreature *creature = &rig.raft.things->creatures[slot];
        if (creature_alive(creature) && creature->species == SPECIES_TENTACLE) {
            assert_int_equal(boss->open, 0);
            creature_hurt(&rig.raft, slot, (Blow){1, BLOW_BLAST, 1000});
            raft_rig_step(&rig, 1);
        }
    }
    assert_int_equal(boss->mood, MOOD_STUNNED);
    assert_int_equal(boss->open, OPEN_LEFT_EYE | OPEN_RIGHT_EYE | OPEN_THROAT);
    raft_rig_destroy(&rig);
}

/* Returns the boss's mood after it has drawn breath. */
static Mood after_inhaling(int party, int shooters) {
    RaftRig rig = raft_rig_on_pond("{\"boss_fight\": {\"bats\": 0}}", party);
    for (int seat = 0; seat < shooters; seat++) {
        raft_rig_take(&rig, seat, RIG_RIFLE + seat);
    }
    RaftCreature *boss = meet_boss(&rig);
    wound_until(&rig, BOSS_RAGING);
    raft_rig_await_mood(&rig, boss, MOOD_WINDING);
    while (boss->mood == MOOD_WINDING) {
        for (int seat = 0; seat < shooters; seat++) {
            raft_rig_aim(&rig, seat, weak_point(boss, 2));
            pull_trigger(&rig, seat, true);
        }
        raft_rig_step(&rig, 1);
    }
    Mood mood = boss->mood;
    raft_rig_destroy(&rig);
    return mood;
}

TEST(in_a_party_of_four_no_one_rifle_can_choke_the_boss) {
    assert_int_equal(after_inhaling(4, 1), MOOD_STRIKING);
    assert_int_equal(after_inhaling(4, 2), MOOD_STUNNED);
    assert_int_equal(after_inhaling(1, 1), MOOD_STUNNED);
}

static Results play_ending(RaftRig *rig) {
    raft_rig_step(rig, 2 * TICK_HZ - 1);
    assert_false(game_over(rig->game));
    raft_rig_step(rig, 1);
    assert_true(game_over(rig->game));
    return game_results(rig->game);
}

TEST(a_beaten_boss_sinks_and_the_party_gets_its_bonus) {
    RaftRig rig = raft_rig_on_pond(NULL, 2);
    fire_batter(&rig.raft, 0, 1);
    RaftCreature *boss = meet_boss(&rig);
    assert_near(rig.raft.things->voyage.hull, 1 - rig.raft.tuning->boss_fight.ruin_harm, 1e-6);
    creature_hurt(&rig.raft, BOSS_SLOT, (Blow){1, BLOW_BLAST, 1e6f});
    Results results = play_ending(&rig);
    assert_int_equal(results.outcome, OUTCOME_WON);
    assert_int_equal(boss->mood, MOOD_DYING);
    assert_int_equal(results.team_score, 1000 + 10000 + 11 * 500 + 593 * 100);

    int32_t value;
    char rules[RULES_TEXT_SIZE];
    assert_true(raft_measure.value(&results, 0, &value));
    assert_int_equal(value, results.team_score);
    assert_false(raft_measure.value(&results, 2, &value));
    raft_measure.rules(&results, rules);
    assert_string_equal(rules, "party of 2");
    results.bots = seat_bit(1);
    raft_measure.rules(&results, rules);
    assert_string_equal(rules, "party of 2, with bots");
    raft_rig_destroy(&rig);
}

TEST(a_broken_hull_loses_and_no_late_shot_changes_that) {
    RaftRig rig = raft_rig_on_pond(NULL, 1);
    raft_rig_take(&rig, 0, RIG_RIFLE);
    RaftCreature *boss = meet_boss(&rig);
    boss_harm_hull(&rig.raft, 1);
    raft_rig_step(&rig, 1);
    boss->health = 1e-6f;
    raft_rig_aim(&rig, 0, weak_point(boss, 0));
    pull_trigger(&rig, 0, true);
    game_set_seat(rig.game, 1, (Seat){SEAT_PERSON});
    raft_rig_step(&rig, 2 * TICK_HZ);
    Results results = game_results(rig.game);
    assert_true(game_over(rig.game));
    assert_int_equal(results.outcome, OUTCOME_LOST);
    assert_int_equal(boss->mood, MOOD_STRIKING);
    assert_int_equal(results.team_score, 0);
    assert_int_equal(results_played(&results), 1);
    raft_rig_destroy(&rig);
}
