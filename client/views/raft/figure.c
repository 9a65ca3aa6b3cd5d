#include "client/views/raft/figure.h"

static const float THROB_HZ = 3.0f;

void figure_draw(const Figure *figure, ModelId model, Instance instance) {
    float throb = 0.75f + 0.25f * sinf(TAU * THROB_HZ * figure->phase_s);
    instance.extra[EXTRA_MENACE] = figure->menace * throb;
    instance.extra[EXTRA_FLASH] = figure->flash;
    kit_draw(figure->kit, model, &instance);
}

void figure_part(const Figure *figure, ModelId model, RaftPose pose) {
    figure_draw(figure, model, instance_at(pose.position, pose.rotation));
}

void figure_eyes(const Figure *figure, RaftPose part, Vec3 eye, float radius_m, Colour colour) {
    Colour halo = colour_faded(colour, 0.8f * (1.0f - figure->death));
    kit_halo(figure->kit, raft_pose_apply(part, eye), radius_m, halo);
    eye.x = -eye.x;
    kit_halo(figure->kit, raft_pose_apply(part, eye), radius_m, halo);
}

void figure_weak_point(const Figure *figure, int index, float size) {
    if (figure->creature->open & (1 << index)) {
        HitSphere sphere = species_anatomy(figure->creature->species)->weak[index];
        float throb = 1.0f + 0.08f * sinf(TAU * THROB_HZ * figure->phase_s);
        kit_orb(figure->kit, raft_pose_apply(figure->pose, sphere.centre),
                sphere.radius_m * size * throb, COLOUR_WEAK_POINT, 2.0f);
    }
}

void figure_shadow(const Figure *figure, float radius_m) {
    const Moment *moment = figure->moment;
    Vec3 at = figure->pose.position;
    float afloat = smoothstep(moment->water_y - 2 * radius_m, moment->water_y, at.y);
    at.y = deck_covers(moment->deck, at) ? 0.0f : moment->water_y;
    kit_shadow(figure->kit, at, radius_m, 0.6f * afloat);
}

void figure_mark_victim(const Figure *figure) {
    const Deck *deck = figure->moment->deck;
    int section = clamp_int(figure->creature->victim, 0, DECK_SECTIONS - 1);
    float radius_m = deck->width_m / DECK_COLUMNS * (1.0f - 0.3f * figure->menace);
    kit_light_pool(figure->kit, deck_section_centre(deck, section), radius_m,
                   colour_faded(COLOUR_DANGER, 0.7f * figure->menace));
}
