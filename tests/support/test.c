#include "tests/support/test.h"

#include "shared/core/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

void test_fail_at(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _fail(file, line);
    abort();
}

void test_check_between(double value, double low, double high, const char *what, const char *file,
                        int line) {
    if (!(value >= low && value <= high)) {
        test_fail_at(file, line, "%s is %g, not %g to %g", what, value, low, high);
    }
}

void test_check_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        test_fail_at(file, line, "\"%s\" is not in: %s", part, text ? text : "(null)");
    }
}

bool test_full_length(void) {
    return getenv("SLIPWAKE_FULL_LENGTH") != NULL;
}

int test_length(int short_form, int full_length) {
    return test_full_length() ? full_length : short_form;
}

void test_figure(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("figure: ", stdout);
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
}

Path test_folder(void) {
    const char *scratch = getenv("TMPDIR");
    Path folder;
    text_format(folder.text, sizeof folder.text, "%s/test-XXXXXX", scratch ? scratch : "/tmp");
    assert_non_null(mkdtemp(folder.text));
    return folder;
}

Path path_in(const Path *folder, const char *name) {
    Path path;
    assert_true(text_format(path.text, sizeof path.text, "%s/%s", folder->text, name));
    return path;
}

Path test_write(const Path *folder, const char *name, const char *text) {
    Path path = path_in(folder, name);
    char *slash = path.text + strlen(folder->text);
    while ((slash = strchr(slash + 1, '/'))) {
        *slash = '\0';
        mkdir(path.text, S_IRWXU);
        *slash = '/';
    }
    FILE *file = fopen(path.text, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
    return path;
}
