/* setting_value.h: one setting's value, to and from what people write. */
#pragma once

#include "server/process/settings.h"

/* On failure the setting keeps its value. A secret is never quoted in the error. */
bool setting_parse(const Setting *setting, const char *text, Settings *settings, Error *error);
/* The same for a JSON value, which must be of the right type. */
bool setting_bind(const Setting *setting, const cJSON *value, Settings *settings, Error *error);

/* A secret that is set comes back as "(hidden)". The caller owns the result. */
cJSON *setting_json(const Setting *setting, const Settings *settings);
/* Appends "1 to 20" or "text, json"; nothing for a text or a switch. */
void setting_describe_range(const Setting *setting, Buffer *out);

bool setting_equal(const Setting *setting, const Settings *a, const Settings *b);
void setting_copy(const Setting *setting, Settings *to, const Settings *from);
/* Covers the values, secrets too. */
Digest settings_digest(const Settings *settings);
