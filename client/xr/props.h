/* props.h: what a headset adds to any scene: the panel, controllers, and the real room with the
 * people in it. Everything is given in the room's frame. */
#pragma once

#include "client/render/renderer.h"
#include "client/xr/panel.h"
#include "proto/station.h"

typedef struct Props Props;

/* Borrows the renderer. NULL on failure. */
Props *props_create(Renderer *renderer, Error *error);
/* Takes NULL. */
void props_destroy(Props *props);

/* Begins a scene of its own, a bare floor under a night sky, for when no game surrounds the wearer.
 */
void props_begin_hall(Props *props, const Camera *head, float time_s);
/* Each frame, before any of those below. */
void props_place_room(Props *props, Placement room_in_scene, float time_s);

/* With the sheet that was last shown. Draw it last, so that what is behind it shows through. */
void props_panel(const Props *props, const Panel *panel);
void props_controller(const Props *props, const BodyPose *hand, Colour colour);
void props_ray(const Props *props, Placement aim, float length_m, bool hits);
/* A plain figure, for someone whom the game does not show. */
void props_person(const Props *props, const Neighbour *person);
/* Where someone was last known to stand. */
void props_lost_marker(const Props *props, const Neighbour *person);
/* A line on the floor, and a fence where the body comes near it. */
void props_edge(const Props *props, const StationState *arena, const Body *body);
/* With one bead on the first, and two on the second. */
void props_marks(const Props *props, const StationState *arena);
void props_hazard(const Props *props, const Hazard *hazard);
