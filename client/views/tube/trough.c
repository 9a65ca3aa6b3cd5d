#include "client/views/tube/trough.h"

#include "client/views/tube/lagoon.h"
#include "client/views/tube/look.h"

enum { ARCH_SPACING_M = 60, LEG_SPACING_M = 30, HOOP_COUNT = 3 };
#define BAND_M 10.0f
#define KEEL_M 1.8f
#define ARCH_HEIGHT_M 6.0f
#define HOOP_RADIUS_M 7.0f
/* The plastic glows a little, so that it stays bright on the underside of a loop. */
#define PLASTIC_GLOW 0.45f
#define WHITE_GLOW 1.5f

typedef enum { PART_WALL, PART_RIM, PART_SHELL } Part;

/* Half of the cross-section, from under the water, over the rim, and down to the keel. */
static const struct {
    float of_half_width;
    float outward_m;
    float height_m;
    Part part; /* from the point before to this one */
} profile[] = {
    {1.0f, -0.25f, -0.5f, PART_WALL}, {1.0f, 0.3f, 0.35f, PART_WALL},
    {1.0f, 0.6f, 1.05f, PART_WALL},   {1.0f, 0.85f, 1.3f, PART_RIM},
    {1.0f, 1.25f, 1.1f, PART_RIM},    {1.0f, 0.6f, -0.8f, PART_SHELL},
    {0.55f, 0.0f, -1.6f, PART_SHELL}, {0.0f, 0.0f, -KEEL_M, PART_SHELL},
};

static Vec3 beside(const SplineFrame *frame, float across_m, float height_m) {
    return vec3_step(vec3_step(frame->position, frame->right, across_m), frame->up, height_m);
}

static Vec3 on_profile(const SplineFrame *frame, int point, float side) {
    float across_m =
        profile[point].of_half_width * frame->width_m / 2.0f + profile[point].outward_m;
    return beside(frame, side * across_m, profile[point].height_m);
}

static Paint paint_of(const SlideSection *section, Part part, float along_m) {
    /* The slope that a jump lands on already belongs to the next flume. */
    FlumeColours colours = flume_colours(section->index + (along_m > section->lip_m));
    bool banded = (int)(along_m / BAND_M) % 2 != 0;
    Colour colour = part == PART_RIM ? COLOUR_WHITE : banded ? colours.band : colours.main;
    return (Paint){.colour = colour, .glow = part == PART_RIM ? WHITE_GLOW : PLASTIC_GLOW};
}

/* Its corners run anticlockwise from outside the plastic, which is all that is ever seen. */
static void add_panel(MeshBuilder *builder, const SplineFrame *from, const SplineFrame *to,
                      int point, float side) {
    builder->one_sided = true;
    mesh_quad(builder, on_profile(from, point - 1, side), on_profile(from, point, side),
              on_profile(to, point, side), on_profile(to, point - 1, side));
    builder->one_sided = false;
}

static void close_end(MeshBuilder *builder, const SplineFrame *frame) {
    Vec3 middle = beside(frame, 0.0f, profile[0].height_m);
    builder->paint = (Paint){.colour = COLOUR_WHITE, .glow = PLASTIC_GLOW};
    for (int i = 1; i < COUNT_OF(profile); i++) {
        for (int side = -1; side <= 1; side += 2) {
            Vec3 hub = i < COUNT_OF(profile) - 2 ? on_profile(frame, 0, (float)side) : middle;
            mesh_triangle(builder, hub, on_profile(frame, i - 1, (float)side),
                          on_profile(frame, i, (float)side));
        }
    }
    Vec3 left = beside(frame, -frame->width_m / 2.0f, 0.1f);
    Vec3 right = beside(frame, frame->width_m / 2.0f, 0.1f);
    mesh_quad(builder, left, right, vec3_step(right, frame->up, -1.1f),
              vec3_step(left, frame->up, -1.1f));
}

void trough_extrude(MeshBuilder *builder, const Kit *kit, const SlideSection *section, float from_m,
                    float to_m, float step_m) {
    int rings = (int)ceilf((to_m - from_m) / step_m);
    SplineFrame near = section_query(kit, section, 0.0f, from_m).frame;
    if (from_m == section->landing_m) {
        close_end(builder, &near);
    }
    for (int ring = 1; ring <= rings; ring++) {
        float along_m = lerp(from_m, to_m, (float)ring / (float)rings);
        SplineFrame far = section_query(kit, section, 0.0f, along_m).frame;
        for (int i = 1; i < COUNT_OF(profile); i++) {
            builder->paint = paint_of(section, profile[i].part, (near.along_m + along_m) / 2.0f);
            add_panel(builder, &near, &far, i, 1.0f);
            add_panel(builder, &far, &near, i, -1.0f);
        }
        near = far;
    }
    if (to_m == section->lip_m) {
        close_end(builder, &near);
    }
}

/* --- Furniture --- */

typedef struct {
    float half_width_m;
    float half_height_m;
    float centre_m; /* over the water */
    float sweep;    /* PI for an arch, and TAU for a hoop */
    float thickness_m;
    Colour colour;
    bool has_flags;
} Bow;

static Vec3 on_bow(const SplineFrame *frame, const Bow *bow, float angle, float share) {
    return beside(frame, share * bow->half_width_m * cosf(angle),
                  bow->centre_m + share * bow->half_height_m * sinf(angle));
}

static void add_bow(MeshBuilder *builder, const SplineFrame *frame, const Bow *bow) {
    const int links_per_half_turn = 11;
    int links = (int)lroundf((float)links_per_half_turn * bow->sweep / PI);
    for (int i = 0; i < links; i++) {
        float from = bow->sweep * (float)i / (float)links;
        float to = bow->sweep * (float)(i + 1) / (float)links;
        builder->paint = (Paint){.colour = i % 2 ? COLOUR_WHITE : bow->colour,
                                 .glow = i % 2 ? WHITE_GLOW : 0.8f};
        mesh_cylinder(builder, on_bow(frame, bow, from, 1.0f), on_bow(frame, bow, to, 1.0f),
                      bow->thickness_m, bow->thickness_m, 6);
        if (bow->has_flags && i > 1 && i < links - 2) {
            builder->paint = (Paint){.colour = flume_colours(i).main, .glow = 0.7f};
            mesh_triangle(builder, on_bow(frame, bow, from, 0.98f), on_bow(frame, bow, to, 0.98f),
                          on_bow(frame, bow, (from + to) / 2.0f, 0.78f));
        }
    }
}

static void add_arch(MeshBuilder *builder, const SplineFrame *frame, Colour colour,
                     float thickness_m, bool has_flags) {
    Bow bow = {.half_width_m = frame->width_m / 2.0f + 0.9f + thickness_m,
               .half_height_m = ARCH_HEIGHT_M,
               .centre_m = 1.0f,
               .sweep = PI,
               .thickness_m = thickness_m,
               .colour = colour,
               .has_flags = has_flags};
    add_bow(builder, frame, &bow);
}

/* A leg would pierce any of the flume that runs under it. */
static bool is_over_flume(const Kit *kit, const SlideSection *section, Vec3 top) {
    const int step_m = 6;
    for (int along_m = 0; along_m < SLIDE_SECTION_M; along_m += step_m) {
        Vec3 to = vec3_sub(section_query(kit, section, 0.0f, (float)along_m).frame.position, top);
        if (to.y < -2.0f * KEEL_M && hypotf(to.x, to.z) < 0.7f * FLUME_WIDEST_M) {
            return true;
        }
    }
    return false;
}

static void add_leg(MeshBuilder *builder, const Kit *kit, const SlideSection *section,
                    const SplineFrame *frame) {
    Vec3 top = beside(frame, 0.0f, 0.4f - KEEL_M);
    if (frame->up.y > 0.8f && !is_over_flume(kit, section, top)) {
        /* Far enough to reach the next lagoon too, where the flume crosses the falls. */
        Vec3 foot = {top.x, section->end.y - LAGOON_DEPTH_MAX_M, top.z};
        builder->paint = (Paint){.colour = RGB(0xfff4dc), .glow = PLASTIC_GLOW};
        mesh_cylinder(builder, top, foot, 0.7f, 1.5f, 6);
    }
}

static void add_jump(MeshBuilder *builder, const Kit *kit, const SlideSection *section) {
    SplineFrame lip = section_query(kit, section, 0.0f, section->lip_m).frame;
    add_arch(builder, &lip, TUBE_PUMP_COLOUR, 0.75f, false);
    for (int i = 1; i <= HOOP_COUNT; i++) {
        float along_m = lerp(section->lip_m, section->landing_m, (float)i / (HOOP_COUNT + 1));
        SplineFrame frame = section_query(kit, section, 0.0f, along_m).frame;
        Bow hoop = {HOOP_RADIUS_M, HOOP_RADIUS_M, 2.0f, TAU, 0.3f, TUBE_PUMP_COLOUR, false};
        add_bow(builder, &frame, &hoop);
    }
}

void trough_furnish(MeshBuilder *builder, const Kit *kit, const SlideSection *section, float from_m,
                    float to_m) {
    const int first_m = 14;
    for (int along_m = first_m; along_m < SLIDE_SECTION_M; along_m += LEG_SPACING_M) {
        SlideSpot spot = section_query(kit, section, 0.0f, (float)along_m);
        if ((float)along_m < from_m || (float)along_m >= to_m || spot.footing == OFF_FRONT) {
            continue;
        }
        add_leg(builder, kit, section, &spot.frame);
        if (along_m % ARCH_SPACING_M == first_m &&
            (float)along_m < section->lip_m - LEG_SPACING_M) {
            add_arch(builder, &spot.frame, flume_colours(section->index).main, 0.22f, true);
        }
    }
    if (section->lip_m >= from_m && section->lip_m < to_m) {
        add_jump(builder, kit, section);
    }
}
