/* jukebox.h: feeds a composer's music to OpenAL, a third of a second ahead. Only audio.c needs it.
 * With a thread of its own, a slow frame cannot make it stutter, and it cannot slow a frame. */
#pragma once

#include "client/audio/music.h"
#include "shared/core/base.h"

/* A jukebox with no thread must be fed at least this often. */
enum { JUKEBOX_FEED_FRAMES = 2048 };

typedef struct Jukebox Jukebox;

/* Needs a current OpenAL context. Silent until it is given a volume. NULL if the thread will not
 * start. */
Jukebox *jukebox_open(bool threaded);
/* Takes NULL. */
void jukebox_close(Jukebox *jukebox);
void jukebox_select(Jukebox *jukebox, Music music);
void jukebox_set_volume(Jukebox *jukebox, float volume);
/* Only for one with no thread. */
void jukebox_feed(Jukebox *jukebox);
