/* preferences.h: the settings at work. Screens change App.settings, which is the profile's file
 * with this run's flags laid over it, and the next frame follows. */
#pragma once

#include "client/app/settings.h"
#include "client/render/renderer.h"

typedef struct App App;

/* Before the window opens. */
bool preferences_open(App *app, Error *error);
/* For a renderer that is about to be made. */
Quality preferences_quality(const App *app);
/* Once a frame. */
void preferences_apply(App *app);
/* What only a flag asked for is not saved. Says so on the screen if it fails. */
void preferences_save(App *app);
