#include "client/views/tube/slide.h"

Vec3 slide_centre_on(Slide *slide, double distance_m, double tick) {
    int index = section_index_at(distance_m);
    slide->time_s = waves_time_s(tick);
    if (slide->made && slide->index == index) {
        return VEC3_ZERO;
    }
    Vec3 shift = vec3_scale(slide->origins[slide_slot(slide, index)], -1.0f);
    slide->made = true;
    slide->index = index;
    for (int i = 0; i < SLIDE_KEPT; i++) {
        section_make(slide->world->kit, index - SLIDE_BEHIND + i, &slide->sections[i]);
    }
    slide->origins[SLIDE_BEHIND] = VEC3_ZERO;
    for (int i = SLIDE_BEHIND - 1; i >= 0; i--) {
        slide->origins[i] = vec3_sub(slide->origins[i + 1], slide->sections[i].end);
    }
    for (int i = SLIDE_BEHIND + 1; i < SLIDE_KEPT; i++) {
        slide->origins[i] = vec3_add(slide->origins[i - 1], slide->sections[i - 1].end);
    }
    return shift;
}

bool slide_covers(const Slide *slide, double distance_m) {
    int ahead = section_index_at(distance_m) - slide->index;
    return ahead >= -SLIDE_BEHIND && ahead <= SLIDE_AHEAD;
}

int slide_slot(const Slide *slide, int index) {
    return clamp_int(index - slide->index + SLIDE_BEHIND, 0, SLIDE_KEPT - 1);
}

SlideSpot slide_spot(const Slide *slide, float across_m, double distance_m) {
    int slot = slide_slot(slide, section_index_at(distance_m));
    const SlideSection *section = &slide->sections[slot];
    float along_m = clamp_float(section_along(section->index, distance_m), 0.0f, SLIDE_SECTION_M);
    SlideSpot spot = section_query(slide->world->kit, section, across_m, along_m);
    spot.frame.position = vec3_add(spot.frame.position, slide->origins[slot]);
    return spot;
}

Vec3 slide_point(const Slide *slide, float across_m, double distance_m, float height_m) {
    SplineFrame frame = slide_spot(slide, across_m, distance_m).frame;
    return vec3_step(frame.position, frame.up, height_m);
}

SplineFrame slide_surface(const Slide *slide, float across_m, double distance_m) {
    SplineFrame frame = slide_spot(slide, across_m, distance_m).frame;
    Swell swell = {slide->time_s, slide->world->tuning->water.wave_scale, frame.width_m / 2.0f};
    frame.position =
        vec3_step(frame.position, frame.up, waves_height(&swell, across_m, frame.along_m));
    return frame;
}
