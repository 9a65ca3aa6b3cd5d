#include "client/xr/panel.h"

#include "client/render/camera.h"
#include "client/render/canvas.h"

#define ASTRAY_RADIANS (50.0f * RADIANS_PER_DEGREE)
#define ASTRAY_NEARER 0.55f
#define ASTRAY_FARTHER 1.7f
#define ASTRAY_HEIGHT 0.3f /* of its distance */
#define PATIENCE_S 0.8f
#define GLIDE_S 0.22f
#define ARRIVED_M 0.05f
#define BOTTOM_M_MIN 0.05f

static const struct {
    float distance_m;
    float width_m;
    float rise_m; /* of its middle, above the eyes */
} hangings[PANEL_USE_COUNT] = {
    [PANEL_NEAR] = {1.5f, 1.8f, -0.1f},     [PANEL_NOTICE] = {1.5f, 1.8f, 0.25f},
    [PANEL_CINEMA] = {3.0f, 3.8f, 0.0f},    [PANEL_DASH] = {2.2f, 2.3f, -0.1f},
    [PANEL_OVERHEAD] = {4.0f, 4.4f, 0.75f},
};

static Placement place_before(const Panel *panel, Placement head) {
    Placement upright = placement_levelled(head);
    Vec3 offset = {0.0f, hangings[panel->use].rise_m, -hangings[panel->use].distance_m};
    Placement place = {placement_apply(upright, offset), upright.rotation};
    place.position.y = max_float(place.position.y, BOTTOM_M_MIN + panel->height_m / 2);
    return place;
}

static bool is_astray(const Panel *panel, Placement head, Placement wanted) {
    float usual_m = hangings[panel->use].distance_m;
    Vec3 seen = placement_apply(placement_inverse(placement_levelled(head)), panel->place.position);
    float distance_m = hypotf(seen.x, seen.z);
    return fabsf(atan2f(seen.x, -seen.z)) > ASTRAY_RADIANS ||
           distance_m < ASTRAY_NEARER * usual_m || distance_m > ASTRAY_FARTHER * usual_m ||
           fabsf(panel->place.position.y - wanted.position.y) > ASTRAY_HEIGHT * usual_m;
}

void panel_follow(Panel *panel, PanelUse use, Placement head, float dt_s) {
    if (!panel->hung || panel->use != use) {
        float width_m = hangings[use].width_m;
        *panel = (Panel){.hung = true, .use = use, .width_m = width_m};
        panel->height_m = width_m * CANVAS_HEIGHT / CANVAS_WIDTH;
        panel->place = place_before(panel, head);
    }
    Placement wanted = place_before(panel, head);
    bool astray = use != PANEL_DASH && is_astray(panel, head, wanted);
    panel->astray_s = astray ? panel->astray_s + dt_s : 0.0f;
    panel->gliding |= panel->astray_s > PATIENCE_S;
    if (panel->gliding) {
        float share = ease_share(dt_s, GLIDE_S);
        panel->place.position = vec3_lerp(panel->place.position, wanted.position, share);
        panel->place.rotation = quat_lerp(panel->place.rotation, wanted.rotation, share);
        panel->gliding = vec3_distance(panel->place.position, wanted.position) >
                         ARRIVED_M * hangings[use].distance_m;
    }
}

bool panel_hit(const Panel *panel, Placement ray, Pointer *pointer, float *distance_m) {
    Placement local = placement_join(placement_inverse(panel->place), ray);
    Vec3 way = placement_forward(local);
    if (!panel->hung || local.position.z <= 0.0f || way.z > -VEC3_TINY) {
        return false;
    }
    float along_m = -local.position.z / way.z;
    Vec3 at = vec3_step(local.position, way, along_m);
    if (fabsf(at.x) > panel->width_m / 2 || fabsf(at.y) > panel->height_m / 2) {
        return false;
    }
    *pointer = (Pointer){0.5f + at.x / panel->width_m, 0.5f - at.y / panel->height_m};
    *distance_m = along_m;
    return true;
}
