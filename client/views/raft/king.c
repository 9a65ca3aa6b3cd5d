#include "client/views/raft/king.h"

enum { LEFT_EYE, RIGHT_EYE, THROAT, SEGMENTS = 12, COILS = 6 };

static const Vec3 JAW_HINGE = {0.0f, 4.15f, 0.5f};
static const float GAPE_RADIANS = 0.62f;
static const float BREATH_MPS = 18.0f;
static const float TENTACLE_RADIUS_M = 0.62f;
static const float TENTACLE_LENGTH_M = 6.4f;

static const Colour hides[BOSS_PHASE_COUNT] = {
    [BOSS_ABSENT] = RGB_INIT(0xffffff),
    [BOSS_GLARING] = RGB_INIT(0xffffff),
    [BOSS_GRAPPLING] = {1.3f, 0.85f, 1.4f, 1.0f},
    [BOSS_RAGING] = {1.45f, 0.66f, 0.7f, 1.0f},
};

bool king_roars(const RaftCreature *king, Mood was) {
    bool new_phase = king->mood == MOOD_RECOVERING && was != MOOD_STRIKING;
    return new_phase || was == MOOD_ARRIVING || king->mood == MOOD_STUNNED ||
           king->mood == MOOD_DYING || (king->mood == MOOD_STRIKING && was != MOOD_WINDING);
}

static float gape_of(const Figure *figure) {
    const RaftCreature *king = figure->creature;
    bool raging = figure->moment->things.voyage.boss_phase == BOSS_RAGING;
    float attack = smoothstep(0.0f, 0.12f, figure->menace) * (raging ? 1.0f : 0.45f);
    float roar = king->mood == MOOD_RECOVERING && !king->open ? sinf(PI * figure->share) : 0.0f;
    float gasp = (king->open & OPEN_THROAT) ? figure->stun : 0.0f;
    float ending = 1.2f * smoothstep(0.0f, 0.25f, figure->death + figure->moment->doom);
    float breathing = 0.08f + 0.05f * sinf(1.3f * figure->phase_s);
    return max_float(max_float(attack, roar), max_float(gasp, max_float(ending, breathing)));
}

/* Open, it is a weak point with a slit pupil. Shut, only a red line shows. */
static void draw_eye(const Figure *figure, RaftPose head, int eye, Colour hide) {
    HitSphere sphere = species_anatomy(SPECIES_BOSS)->weak[eye];
    RaftPose pose = pose_hinged(head, sphere.centre, VEC3_FORWARD, eye == LEFT_EYE ? 0.3f : -0.3f);
    float radius_m = 0.88f * sphere.radius_m;
    bool open = figure->creature->open & (1 << eye);
    bool gloating = figure->moment->doom > 0.0f;
    Instance slit = instance_at(raft_pose_apply(pose, vec3_scale(VEC3_FORWARD, 0.6f * radius_m)),
                                pose.rotation);
    if (open || gloating) {
        kit_orb(figure->kit, pose.position, radius_m, open ? COLOUR_WEAK_POINT : COLOUR_DANGER, 2);
        slit.scale = (Vec3){0.16f * radius_m, 0.7f * radius_m, 0.5f * radius_m};
        slit.tint = COLOUR_BLACK;
    } else {
        Colour lid = {0.3f * hide.r, 0.45f * hide.g, 0.36f * hide.b, 1.0f};
        kit_place(figure->kit, MODEL_BALL, pose, vec3_all(radius_m), lid);
        slit.scale = (Vec3){0.85f * radius_m, 0.1f * radius_m, 0.5f * radius_m};
        slit.tint = COLOUR_DANGER;
        slit.glow = 3.0f * (1.0f - figure->death);
    }
    kit_draw(figure->kit, MODEL_BALL, &slit);
}

static void breathe(const Figure *figure, Vec3 mouth) {
    const Moment *moment = figure->moment;
    bool breathing = moment->things.voyage.boss_phase == BOSS_RAGING && moment->doom == 0.0f &&
                     figure->creature->mood == MOOD_STRIKING;
    if (breathing) {
        int section = clamp_int(figure->creature->victim, 0, DECK_SECTIONS - 1);
        Vec3 way = vec3_sub(deck_section_centre(moment->deck, section), mouth);
        effects_stream(figure->effects, EFFECT_BREATH, mouth,
                       vec3_scale(vec3_unit(way, VEC3_UP), BREATH_MPS), 70.0f);
    }
    effects_stream(figure->effects, EFFECT_EMBERS, mouth, VEC3_ZERO, 30.0f * figure->menace);
    Vec3 lamp = vec3_step(mouth, raft_pose_forward(figure->pose), 3.5f);
    renderer_light(figure->kit->renderer,
                   &(Light){lamp, COLOUR_AMBER, 0.5f + 0.6f * figure->menace, 14.0f});
}

/* Light bursts out of him, and fireworks go up as he goes down. */
static void perish(const Figure *figure) {
    float before_s = figure->moment->ended_s - figure->moment->dt_s;
    int beat = (int)(3.0f * figure->moment->ended_s);
    if (beat == (int)(3.0f * before_s)) {
        return;
    }
    Vec3 at = {8.0f * kit_luck(beat, 0) - 4.0f, 2.0f + 5.0f * kit_luck(beat, 1), -3.8f};
    Vec3 wound = raft_pose_apply(figure->pose, at);
    if (wound.y > figure->moment->water_y) {
        effects_explosion(figure->effects, wound);
    }
    effects_splash(figure->effects, wound, 4.0f);
    if (figure->death > 0.3f) {
        Vec3 sky = {wound.x + 3.0f * at.x, 6.0f + 1.4f * at.y, wound.z};
        effects_burst(figure->effects, EFFECT_FIREWORK, sky, 70);
    }
}

/* Along a curve from the root, which leans back by `curl` toward its tip. */
static Vec3 standing_point(float along, float curl, float phase_s) {
    float tip = smoothstep(0.45f, 1.0f, along);
    return (Vec3){0.5f * along * along * sinf(2.0f * phase_s - 4.0f * along),
                  TENTACLE_LENGTH_M * along - 1.2f * fabsf(curl) * tip * tip,
                  2.2f * curl * tip * tip + 0.25f * along * sinf(1.4f * phase_s - 5.0f * along)};
}

/* `slam` is how far it has come down on `mark`, which is in the root's frame. */
static void draw_coil(const Figure *figure, RaftPose root, Vec3 mark, float curl, float slam) {
    Vec3 across = quat_rotate(root.rotation, VEC3_RIGHT);
    Vec3 from = root.position;
    for (int i = 1; i <= SEGMENTS; i++) {
        float along = (float)i / SEGMENTS;
        Vec3 arched = vec3_scale(mark, along * along);
        arched.y += 2.0f * sinf(PI * along);
        Vec3 local = vec3_lerp(standing_point(along, curl, figure->phase_s), arched, slam);
        Vec3 to = raft_pose_apply(root, local);
        Instance segment =
            kit_span(from, to, TENTACLE_RADIUS_M * (1.05f - 0.9f * along * along), COLOUR_WHITE);
        Vec3 way = vec3_unit(vec3_sub(to, from), VEC3_UP);
        segment.rotation = quat_look(way, vec3_cross(across, way));
        figure_draw(figure, MODEL_TENTACLE, segment);
        from = to;
    }
}

/* Coils rise all round a lost raft, and pull it under. */
static void devour(const Figure *figure) {
    const Moment *moment = figure->moment;
    for (int i = 0; i < COILS; i++) {
        float bearing = TAU * ((float)i + 0.5f) / COILS + 0.25f;
        float late = moment->doom - 0.02f * (float)i;
        Vec3 at = deck_beyond(moment->deck, bearing, 2.6f);
        at.y = RAFT_WATER_Y_M - TENTACLE_LENGTH_M * (1.0f - smoothstep(0.0f, 0.2f, late));
        Figure coil = *figure;
        coil.phase_s += (float)i;
        draw_coil(&coil, (RaftPose){at, bearing_rotation(bearing + PI, 0.0f)},
                  (Vec3){0.0f, 0.5f, -3.2f}, -0.6f, smoothstep(0.3f, 0.6f, late));
        effects_stream(figure->effects, EFFECT_SPRAY, vec3_at_height(at, moment->water_y),
                       VEC3_ZERO, 3.0f);
    }
}

void king_draw(const Figure *figure) {
    const Moment *moment = figure->moment;
    float reel = 0.04f * figure->stun + 0.07f * smoothstep(0.0f, 0.1f, figure->death);
    RaftPose body = pose_hinged(figure->pose, VEC3_ZERO, VEC3_FORWARD,
                                (0.012f + reel) * sinf(2.5f * figure->phase_s));
    body = pose_hinged(body, VEC3_ZERO, VEC3_RIGHT, 0.5f * figure->death - 0.2f * moment->doom);
    RaftPose jaw = pose_hinged(body, JAW_HINGE, VEC3_RIGHT, -GAPE_RADIANS * gape_of(figure));
    Colour hide = hides[moment->things.voyage.boss_phase];
    Figure giant = *figure;
    giant.flash *= 0.1f;
    giant.menace *= 0.4f;
    Instance part = {body.position, body.rotation, vec3_all(1.0f), .tint = hide};
    figure_draw(&giant, MODEL_KING, part);
    figure_draw(&giant, MODEL_KING_HEAD, part);
    figure_draw(&giant, MODEL_KING_JAW,
                (Instance){jaw.position, jaw.rotation, vec3_all(1.0f), .tint = hide});
    draw_eye(figure, body, LEFT_EYE, hide);
    draw_eye(figure, body, RIGHT_EYE, hide);
    figure_weak_point(figure, THROAT, 0.75f);
    breathe(figure, raft_pose_apply(body, species_anatomy(SPECIES_BOSS)->weak[THROAT].centre));
    figure_shadow(figure, 9.0f);
    effects_wake(figure->effects, body.position, 13.0f, 1.0f);
    if (moment->doom > 0.0f) {
        devour(&giant);
    } else if (moment->victory > 0.0f) {
        perish(figure);
    } else {
        figure_mark_victim(figure);
    }
}

void king_draw_tentacle(const Figure *figure) {
    const RaftCreature *tentacle = figure->creature;
    float slam = 0.0f;
    if (tentacle->mood == MOOD_STRIKING) {
        slam = figure->share * figure->share;
    } else if (tentacle->mood == MOOD_RECOVERING) {
        slam = 1.0f - smoothstep(0.2f, 1.0f, figure->share);
    }
    int section = clamp_int(tentacle->victim, 0, DECK_SECTIONS - 1);
    Vec3 mark = raft_pose_undo(figure->pose, deck_section_centre(figure->moment->deck, section));
    RaftPose root = figure->pose;
    root.position.y -= TENTACLE_LENGTH_M / 2 * figure->death;
    draw_coil(figure, root, mark, lerp(-0.5f, 1.0f, figure->menace), slam);
    figure_weak_point(figure, 0, 1.0f);
    figure_shadow(figure, 1.4f);
    figure_mark_victim(figure);
    effects_wake(figure->effects, root.position, 2.2f, 1.5f);
}
