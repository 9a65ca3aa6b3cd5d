/* layout.h: the line of a generated track: a random run of corners, straights and stunts, bent
 * just enough to end where it began. It is level but for its stunts, and may cross itself. */
#pragma once

#include "shared/core/random.h"
#include "shared/track/blueprint.h"

/* The road is straight for this many sections either side of the start line. */
enum { LAYOUT_START_SECTIONS = 14 };

typedef struct {
    int sections;
    float width_m;
    float radius_min_m; /* corners are drawn from this range */
    float radius_max_m;
    float tightest_m; /* closing the line may tighten one this far */
    float corner_min_rad;
    float swing_rad; /* how far the road strays from its way round */
    float straight_max_m;
    bool figure_eight;
    bool loop;
    bool corkscrew;
} LayoutStyle;

/* Fills a blueprint of `style->sections` points. False if this draw does not close within the
 * style; draw again. */
bool layout_draw(const LayoutStyle *style, Random *random, Blueprint *blueprint);
