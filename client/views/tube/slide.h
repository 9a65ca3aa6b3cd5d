/* slide.h: the few sections around the camera, in one space. Its origin is the start of the section
 * that the camera is in, and moves on with it, so floats stay fine however far a run goes. */
#pragma once

#include "shared/modes/tube/section.h"
#include "shared/modes/tube/tube.h"
#include "shared/modes/tube/waves.h"

enum { SLIDE_BEHIND = 1, SLIDE_AHEAD = 2, SLIDE_KEPT = SLIDE_BEHIND + 1 + SLIDE_AHEAD };

/* Set `world`, and zero the rest. */
typedef struct {
    const TubeWorld *world;
    bool made;
    int index;
    SlideSection sections[SLIDE_KEPT];
    Vec3 origins[SLIDE_KEPT];
    float time_s; /* of the waves */
} Slide;

/* Returns what to add to a position that was kept from before. */
Vec3 slide_centre_on(Slide *slide, double distance_m, double tick);
bool slide_covers(const Slide *slide, double distance_m);
/* Which of those kept has this section; the nearest, if none has. */
int slide_slot(const Slide *slide, int index);

/* On still water. */
SlideSpot slide_spot(const Slide *slide, float across_m, double distance_m);
Vec3 slide_point(const Slide *slide, float across_m, double distance_m, float height_m);
/* The same on the waves. */
SplineFrame slide_surface(const Slide *slide, float across_m, double distance_m);
