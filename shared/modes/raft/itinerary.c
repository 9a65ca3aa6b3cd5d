#include "shared/modes/raft/itinerary.h"

typedef struct {
    int32_t start;
    int32_t ticks;
    const ScriptLeg *main_leg;
} Act;

/* Those that start at `clock` or later. The last is the boss's. */
static int list_acts(const Script *script, int32_t clock, Act acts[LEGS_MAX]) {
    int count = 0;
    int32_t start = 0;
    int32_t end = 0;
    for (int leg = 0; leg < script->leg_count; leg++) {
        end += script_ticks(script->legs[leg].duration_s);
        if (script->legs[leg].kind == LEG_LULL) {
            continue;
        }
        if (start >= clock) {
            acts[count++] = (Act){start, end - start, &script->legs[leg]};
        }
        start = end;
    }
    return count;
}

/* Fills the time by priority, the earlier of two equals first. Returns when the first act chosen
 * starts. */
static int32_t first_chosen(const Act *acts, int count, const Rules *rules, int32_t ticks_left) {
    int first = count - 1;
    ticks_left -= acts[first].ticks;
    for (int priority = LEG_PRIORITY_MAX; priority >= 0; priority--) {
        for (int i = 0; i < count - 1; i++) {
            const Act *act = &acts[i];
            bool unwanted = rules->skip_briefing && act->main_leg->kind == LEG_BRIEFING;
            if (act->main_leg->priority == priority && !unwanted && act->ticks <= ticks_left) {
                ticks_left -= act->ticks;
                first = min_int(first, i);
            }
        }
    }
    return acts[first].start;
}

int32_t itinerary_clock(const Script *script, const Rules *rules, int32_t clock, int32_t elapsed) {
    int32_t limit = rules->time_limit_s > 0 ? rules->time_limit_s * TICK_HZ : GAME_TICKS_MAX;
    int32_t ticks_left = max_int(limit - elapsed - script_ticks(script->ending_s), 0);
    if (ticks_left <= script_ticks(script->legs[script->leg_count - 1].duration_s)) {
        /* There is time only for the boss, or not for all of it. */
        return max_int(clock, script_leg_start(script, script->leg_count) - ticks_left);
    }
    Act acts[LEGS_MAX];
    int count = list_acts(script, clock, acts);
    bool act_due = count > 0 && acts[0].start == clock;
    return act_due ? first_chosen(acts, count, rules, ticks_left) : clock;
}
