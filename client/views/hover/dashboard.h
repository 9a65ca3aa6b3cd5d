/* dashboard.h: hover's HUD: place and standings, lap and times, speed, the map, and notices. */
#pragma once

#include "client/views/hover/director.h"
#include "shared/core/text.h"

enum { MAP_POINTS = 160, NOTICE_SIZE = 48 };

typedef struct {
    /* A place in the world is at (x, z) * map_scale + map_shift from the map's centre. */
    float map_scale;
    Point map_shift;
    Point map[MAP_POINTS];

    char notice[NOTICE_SIZE];
    char notice_detail[NOTICE_SIZE];
    Colour notice_colour;
    float notice_age_s;
    float notice_life_s;
} Dashboard;

Dashboard dashboard_create(const Track *track);
void dashboard_advance(Dashboard *dashboard, float dt_s);
/* These three put up a notice for a few seconds. `lap` is the one just done. */
void dashboard_lap(Dashboard *dashboard, int lap, int laps, int32_t time_ms, bool best);
void dashboard_finish(Dashboard *dashboard, int place, int32_t time_ms);
void dashboard_medal(Dashboard *dashboard, Medal medal, int32_t time_ms);
/* `tick` is the time of the followed craft. */
void dashboard_draw(const Dashboard *dashboard, Canvas *canvas, const Racers *racers,
                    const Director *director, int laps, double tick);
