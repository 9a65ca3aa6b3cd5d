#include "client/app/preferences.h"

#include "client/app/app.h"

static void lay_flags_over(Settings *settings, const Options *options) {
    TiltSettings *tilt = &settings->controls.tilt;
    settings->fullscreen |= options->fullscreen;
    if (options->quality) {
        settings->quality = text_equal(options->quality, "low") ? DETAIL_LOW : DETAIL_HIGH;
    }
    if (options->tilt) {
        tilt_use_of(options->tilt, &tilt->use);
    }
    if (options->tilt_sensitivity >= 0.0) {
        tilt->feel.sensitivity = (float)options->tilt_sensitivity;
    }
    if (options->tilt_dead_zone >= 0.0) {
        tilt->feel.dead_zone_degrees = (float)options->tilt_dead_zone;
    }
}

/* Where the settings are as the flags made them, they become as they were stored. */
static void lift_flags(Settings *settings, const Settings *stored, const Options *options) {
    Settings flagged = *stored;
    lay_flags_over(&flagged, options);
#define LIFT(member)                                                                               \
    settings->member = settings->member == flagged.member ? stored->member : settings->member
    LIFT(fullscreen);
    LIFT(quality);
    LIFT(controls.tilt.use);
    LIFT(controls.tilt.feel.sensitivity);
    LIFT(controls.tilt.feel.dead_zone_degrees);
#undef LIFT
}

bool preferences_open(App *app, Error *error) {
    char folder[PATH_SIZE];
    app->settings = settings_default();
    /* A replay can be watched with no home to keep a profile in. */
    if (settings_folder(folder, app->options->profile, error) &&
        !settings_read(&app->settings, folder, error)) {
        return false;
    }
    lay_flags_over(&app->settings, app->options);
    return true;
}

Quality preferences_quality(const App *app) {
    if (app->options->screenshot && !app->options->quality) {
        return QUALITY_HIGH;
    }
    if (app->settings.quality == DETAIL_AUTO) {
        return renderer_suggested_quality();
    }
    return app->settings.quality == DETAIL_LOW ? QUALITY_LOW : QUALITY_HIGH;
}

void preferences_apply(App *app) {
    const Settings *settings = &app->settings;
    /* Asked for once, as a window manager may refuse. */
    if (app->asked_fullscreen != settings->fullscreen && !app->offscreen) {
        app->asked_fullscreen = settings->fullscreen;
        SDL_SetWindowFullscreen(window_sdl(app->window),
                                settings->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    audio_set_volume(app->audio, settings->volumes.master);
    audio_set_music_volume(app->audio, settings->volumes.music);
    audio_set_effects_volume(app->audio, settings->volumes.effects);
    pads_configure(devices_pads(app->devices), &settings->controls);
    app->theatre.calm = settings->calm;
}

static bool save(const App *app, Error *error) {
    char folder[PATH_SIZE];
    Settings stored;
    if (!settings_folder(folder, app->options->profile, error) ||
        !settings_read(&stored, folder, error)) {
        return false;
    }
    Settings settings = app->settings;
    text_copy(settings.name, sizeof settings.name, stored.name);
    lift_flags(&settings, &stored, app->options);
    return settings_write(&settings, folder, error);
}

void preferences_save(App *app) {
    Error error;
    if (!save(app, &error)) {
        toasts_add(&app->toasts, UI_RED, "Settings not saved: %s", error.text);
    }
}
