/* plot.h: CPU time against rooms, as SVG. */
#pragma once

#include "shared/core/buffer.h"

enum { PLOT_POINTS_MAX = 8 };

typedef struct {
    const char *label;
    const char *colour;
    bool dashed;
    int count;
    double rooms[PLOT_POINTS_MAX];
    double cpu_ms_per_s[PLOT_POINTS_MAX];
} PlotLine;

void plot_add(PlotLine *line, double rooms, double cpu_ms_per_s);
/* The axes reach 100 rooms and one whole core. */
Buffer plot_svg(const PlotLine *lines, int count);
