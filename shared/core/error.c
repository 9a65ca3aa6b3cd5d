#include "shared/core/error.h"

#include "shared/core/text.h"

#include <stdarg.h>
#include <stdio.h>

bool error_set(Error *error, const char *format, ...) {
    char text[ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_copy_printable(error->text, sizeof error->text, text);
    return false;
}

bool error_prefix(Error *error, const char *format, ...) {
    char place[ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    return error_set(error, "%s: %s", place, error->text);
}
