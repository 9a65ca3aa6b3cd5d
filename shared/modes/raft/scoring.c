#include "shared/modes/raft/scoring.h"

#include "shared/core/text.h"

enum {
    /* Four of these and a bonus still fit an entity's field. */
    PLAYER_SCORE_MAX = 1 << 27,
    /* A grenade in a swarm kills more bats than are worth telling of. */
    BAT_KILL_EVENTS_MAX = 12,
    PERCENT = 100,
};

static const float STING_EVERY_S = 1.5f;

const char *const raft_stats[RAFT_STAT_COUNT] = {"kills", "accuracy_percent", "fires_out", "shots"};

static void award(RaftPlayer *player, int32_t points) {
    player->score = min_int(player->score + points, PLAYER_SCORE_MAX);
}

void scoring_kill(const Raft *raft, int seat, Species species, Vec3 position) {
    const ScoreTuning *tuning = &raft->tuning->score;
    RaftPlayer *player = &raft->things->players[seat];
    int32_t points = raft->tuning->species[species].points * player->multiplier;
    award(player, points);
    player->kills++;
    player->streak++;
    player->streak_ends = raft_tick_in(raft, tuning->streak_s);
    player->multiplier = min_int(1 + player->streak / tuning->streak_kills, RAFT_MULTIPLIER_MAX);
    if (species != SPECIES_BAT || !raft->events || raft->events->count < BAT_KILL_EVENTS_MAX) {
        raft_event_add(raft->events, (RaftEvent){.kind = RAFT_EVENT_KILL,
                                                 .seat = seat,
                                                 .species = species,
                                                 .points = points,
                                                 .position = position});
    }
}

void scoring_douse(const Raft *raft, int seat, int section) {
    RaftPlayer *player = &raft->things->players[seat];
    int32_t points = raft->tuning->score.fire;
    award(player, points);
    player->fires_out++;
    raft_event_add(
        raft->events,
        (RaftEvent){.kind = RAFT_EVENT_DOUSED, .seat = seat, .section = section, .points = points});
}

static void end_streak(RaftPlayer *player) {
    player->streak = 0;
    player->multiplier = 1;
}

void scoring_sting(const Raft *raft, int seat, Species species) {
    RaftPlayer *player = &raft->things->players[seat];
    if (species == SPECIES_BAT && raft->tick < player->stung_until) {
        return;
    }
    end_streak(player);
    player->stung_until = raft_tick_in(raft, STING_EVERY_S);
    raft_event_add(raft->events,
                   (RaftEvent){.kind = RAFT_EVENT_STUNG, .seat = seat, .species = species});
}

void scoring_ending(const Raft *raft) {
    const ScoreTuning *tuning = &raft->tuning->score;
    const Script *script = &raft->world->script;
    const RaftVoyage *voyage = &raft->things->voyage;
    if (voyage->fate != VOYAGE_WON) {
        return;
    }
    int32_t ticks_left = script_leg_start(script, script->leg_count) - (int32_t)voyage->clock;
    raft->state->bonus = tuning->victory + tuning->second_left * (ticks_left / TICK_HZ);
    for (int section = 0; section < DECK_SECTIONS; section++) {
        if (!raft_section_ruined(&raft->things->sections[section])) {
            raft->state->bonus += tuning->section;
        }
    }
}

void scoring_step(const Raft *raft) {
    raft->things->voyage.team_score = raft->state->bonus;
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        RaftPlayer *player = &raft->things->players[seat];
        if (raft->tick >= player->streak_ends) {
            end_streak(player);
        }
        raft->things->voyage.team_score += player->score;
    }
}

static SeatResult result_of(const Raft *raft, const RaftPlayer *player) {
    const RaftVoyage *voyage = &raft->things->voyage;
    SeatResult result = {.played = true, .place = 1, .score = player->score};
    if (!raft_under_way(raft)) {
        result.finished = true;
        result.time_ms = ((int32_t)voyage->ending_tick - GO_TICK) * MS_PER_S / TICK_HZ;
    }
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        result.place += raft->things->players[seat].score > player->score;
    }
    result.stats[RAFT_STAT_KILLS] = player->kills;
    result.stats[RAFT_STAT_ACCURACY] =
        (player->hits * PERCENT + player->shots / 2) / max_int(player->shots, 1);
    result.stats[RAFT_STAT_FIRES_OUT] = player->fires_out;
    result.stats[RAFT_STAT_SHOTS] = player->shots;
    return result;
}

void scoring_results(const Raft *raft, Results *results) {
    static const Outcome outcomes[VOYAGE_FATE_COUNT] = {OUTCOME_NONE, OUTCOME_WON, OUTCOME_LOST};
    results->outcome = outcomes[raft->things->voyage.fate];
    results->team_score = raft->things->voyage.team_score;
    for (int seat = 0; seat < RAFT_SEATS; seat++) {
        if (raft->things->players[seat].played) {
            results->seats[seat] = result_of(raft, &raft->things->players[seat]);
        }
    }
}

/* A lost voyage has a score too. */
static bool measure_value(const Results *results, int seat, int32_t *value) {
    *value = results->team_score;
    return results->seats[seat].finished;
}

static void measure_rules(const Results *results, char text[RULES_TEXT_SIZE]) {
    char limit[RULES_TEXT_SIZE] = "";
    if (results->time_limit_s > 0) {
        text_format(limit, sizeof limit, ", %d s limit", results->time_limit_s);
    }
    text_format(text, RULES_TEXT_SIZE, "party of %d%s%s%s", results_played(results), limit,
                results->skip_briefing ? ", no briefing" : "", results->bots ? ", with bots" : "");
}

const Measure raft_measure = {"score", "Team score", MEASURE_SCORE, measure_value, measure_rules};
