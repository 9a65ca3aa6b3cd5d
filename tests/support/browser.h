/* browser.h: headless Chromium, driven through its DevTools pipe. It can reach only 127.0.0.1. */
#pragma once

#include "tests/support/program.h"

typedef struct Browser Browser;

Browser *browser_start(void);
void browser_stop(Browser *browser);

/* In CSS pixels. A narrow one behaves as a phone does. */
void browser_resize(Browser *browser, int width, int height);
/* Returns when the page has loaded. */
void browser_visit(Browser *browser, const char *url);
/* A JavaScript expression's value as text, valid until the next call. */
const char *browser_evaluate(Browser *browser, const char *format, ...) PRINTF_LIKE(2);
void browser_wait_until(Browser *browser, const char *expression);
void browser_save_picture(Browser *browser, const char *path);
