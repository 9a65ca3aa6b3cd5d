#include "shared/modes/raft/fire.h"

#include "shared/modes/raft/boss.h"
#include "shared/modes/raft/scoring.h"

/* Ahead of everyone's start, in the middle column. */
enum { DRILL_SECTION = DECK_COLUMNS + 1 };

static const float KINDLING = 0.2f;

void fire_ignite(const Raft *raft, int section) {
    RaftSection *part = &raft->things->sections[section];
    if (raft_section_ruined(part)) {
        return;
    }
    if (part->fire == 0.0f) {
        part->spread = 0.0f;
        raft_event_add(raft->events, (RaftEvent){.kind = RAFT_EVENT_IGNITED, .section = section});
    }
    part->fire = min_float(part->fire + KINDLING, 1.0f);
    part->drill = false;
}

void fire_light_drill(const Raft *raft) {
    RaftSection *part = &raft->things->sections[DRILL_SECTION];
    if (part->fire == 0.0f) {
        fire_ignite(raft, DRILL_SECTION);
        part->drill = true;
    }
}

void fire_end_drills(const Raft *raft) {
    RaftSection *part = &raft->things->sections[DRILL_SECTION];
    if (part->drill) {
        part->fire = 0.0f;
        part->drill = false;
    }
}

void fire_batter(const Raft *raft, int section, float damage) {
    RaftSection *part = &raft->things->sections[section];
    if (raft_section_ruined(part)) {
        return;
    }
    part->damage = min_float(part->damage + damage, 1.0f);
    if (raft_section_ruined(part)) {
        part->fire = 0.0f;
        boss_harm_hull(raft, raft->tuning->boss_fight.ruin_harm);
        raft_event_add(raft->events, (RaftEvent){.kind = RAFT_EVENT_RUINED, .section = section});
    }
}

void fire_douse(const Raft *raft, int section, int seat) {
    RaftSection *part = &raft->things->sections[section];
    if (part->fire == 0.0f) {
        return;
    }
    /* It also takes back this tick's growth. */
    part->fire -= TICK_S / raft->tuning->extinguisher.douse_s + TICK_S / raft->tuning->fire.grow_s;
    if (part->fire <= 0.0f) {
        part->fire = 0.0f;
        scoring_douse(raft, seat, section);
    }
}

/* A leap over the side comes to nothing. */
static void leap(const Raft *raft, int section) {
    static const int ways[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const int *way = ways[random_below(&raft->state->random, COUNT_OF(ways))];
    int column = section % DECK_COLUMNS + way[0];
    int row = section / DECK_COLUMNS + way[1];
    if (column >= 0 && column < DECK_COLUMNS && row >= 0 && row < DECK_ROWS) {
        fire_ignite(raft, row * DECK_COLUMNS + column);
    }
}

static void burn(const Raft *raft, int section) {
    const FireTuning *tuning = &raft->tuning->fire;
    RaftSection *part = &raft->things->sections[section];
    part->fire = min_float(part->fire + TICK_S / tuning->grow_s, 1.0f);
    if (part->drill) {
        return;
    }
    part->spread += part->fire == 1.0f ? TICK_S / tuning->spread_s : 0.0f;
    if (part->spread >= 1.0f) {
        part->spread = 0.0f;
        leap(raft, section);
    }
    boss_harm_hull(raft, part->fire * raft->tuning->boss_fight.fire_harm_per_s * TICK_S);
    fire_batter(raft, section, part->fire * TICK_S / tuning->ruin_s);
}

void fire_step(const Raft *raft) {
    for (int section = 0; section < DECK_SECTIONS; section++) {
        RaftSection *part = &raft->things->sections[section];
        if (raft->things->voyage.fate == VOYAGE_WON) {
            part->fire = approach(part->fire, 0.0f, TICK_S);
        } else if (part->fire > 0.0f && raft_under_way(raft)) {
            burn(raft, section);
        }
    }
}

int fire_pick_section(const Raft *raft) {
    int first = random_below(&raft->state->random, DECK_SECTIONS);
    for (int i = 0; i < DECK_SECTIONS; i++) {
        int section = (first + i) % DECK_SECTIONS;
        if (!raft_section_ruined(&raft->things->sections[section])) {
            return section;
        }
    }
    return first;
}
