#include "shared/modes/tube/hazards.h"

/* Time to recover from a landing, or to get going. */
static const float FIRST_ROW_M = 45.0f;
static const float FIRST_ROW_OF_RUN_M = 90.0f;
static const float CLEAR_BEFORE_LIP_M = 25.0f;
/* No tube fits between neighbours in a row. */
static const float HAZARD_PITCH_M = 2.0f;
static const float WAY_FROM_WALL_M = TUBE_RADIUS_M + 0.5f;
/* The way moves at least this share of what it may, so that no row is passed by doing nothing. */
static const float LEAST_WEAVE = 0.55f;
static const float RUN_OUT_HAZARDS = 0.8f;

static RowPlan plan_at(const Kit *kit, const SlideSection *section, float along_m) {
    const RowPlan *from = &kit->plan.easiest;
    const RowPlan *to = &kit->plan.hardest;
    float share = tube_kit_difficulty(kit, (double)section->index * SLIDE_SECTION_M + along_m);
    return (RowPlan){.spacing_m = lerp(from->spacing_m, to->spacing_m, share),
                     .clearance_m = lerp(from->clearance_m, to->clearance_m, share),
                     .weave = lerp(from->weave, to->weave, share),
                     .density = lerp(from->density, to->density, share),
                     .mines = lerp(from->mines, to->mines, share)};
}

static float hazard_share(const Kit *kit, const Piece *piece) {
    return piece->kind == PIECE_SEGMENT ? kit->plan.segments[piece->segment].hazards
                                        : RUN_OUT_HAZARDS;
}

static float weave(float way_m, float stride_m, float limit_m, Random *random) {
    float step_m = stride_m * random_between(random, LEAST_WEAVE, 1.0f);
    step_m = random_chance(random, 0.5f) ? -step_m : step_m;
    if (fabsf(way_m + step_m) > limit_m) {
        step_m = way_m > 0.0f ? -fabsf(step_m) : fabsf(step_m);
    }
    return clamp_float(way_m + step_m, -limit_m, limit_m);
}

/* Outward from the way, to the left (-1) or the right (1). */
static void fill_side(HazardRow *row, const RowPlan *plan, float half_width_m, float side,
                      Random *random) {
    float across_m = row->way_m + side * (plan->clearance_m + HAZARD_REACH_M);
    while (side * across_m <= half_width_m - HAZARD_RADIUS_M && row->count < ROW_HAZARDS_MAX) {
        if (random_chance(random, plan->density)) {
            row->hazards[row->count++] =
                (SlideHazard){across_m, random_chance(random, plan->mines)};
        }
        across_m += side * HAZARD_PITCH_M;
    }
}

void hazards_scatter(const Kit *kit, SlideSection *section, Random *random) {
    float along_m = section->index == 0 ? FIRST_ROW_OF_RUN_M : FIRST_ROW_M;
    float way_m = 0.0f;
    while (along_m < section->lip_m - CLEAR_BEFORE_LIP_M && section->row_count < SECTION_ROWS_MAX) {
        RowPlan plan = plan_at(kit, section, along_m);
        SlideSpot here = section_query(kit, section, 0.0f, along_m);
        SlideSpot next = section_query(kit, section, 0.0f, along_m + plan.spacing_m);
        float limit_m = min_float(here.frame.width_m, next.frame.width_m) / 2.0f - WAY_FROM_WALL_M;
        way_m = weave(way_m, plan.weave * plan.spacing_m, limit_m, random);
        plan.density *= hazard_share(kit, &section->pieces[here.piece]);

        HazardRow *row = &section->rows[section->row_count++];
        *row = (HazardRow){.along_m = along_m, .way_m = way_m};
        fill_side(row, &plan, here.frame.width_m / 2.0f, -1.0f, random);
        fill_side(row, &plan, here.frame.width_m / 2.0f, 1.0f, random);
        along_m += plan.spacing_m;
    }
}

int hazards_next_row(const SlideSection *section, float along_m) {
    int row = 0;
    while (row < section->row_count && section->rows[row].along_m + HAZARD_REACH_M < along_m) {
        row++;
    }
    return row;
}
