/* errands.h: the commands that do one thing and print what came of it. */
#pragma once

#include "client/app/options.h"

/* False unless the hub accepted every run in the file that was the player's to send. */
bool errand_submit(const Options *options, Error *error);
bool errand_show_key(const Options *options, Error *error);
/* Never replaces a file that holds anything else. */
bool errand_export_key(const Options *options, Error *error);
/* The key that it replaces is kept beside it. */
bool errand_import_key(const Options *options, Error *error);
bool errand_forget(const Options *options, Error *error);
