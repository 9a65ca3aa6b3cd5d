#include "tests/support/resave.h"

#include "proto/host/files.h"

#include <iconv.h>
#include <stdio.h>

static const char *const encodings[] = {"UTF-8", "UTF-8", "UTF-16LE", "UTF-16BE"};
static const char *const line_ends[] = {"\n", "\r\n", "\r"};

static Buffer laid_out(const char *text, bool marked, const char *end, bool untidy) {
    Buffer out = {0};
    buffer_printf(&out, "%s%s", marked ? "\ufeff" : "", untidy ? end : "");
    while (*text) {
        int length = (int)strcspn(text, "\n");
        if (untidy) {
            buffer_printf(&out, "  %.*s %s \t%s", length, text, end, end);
        } else {
            buffer_printf(&out, "%.*s%s", length, text, text[length] ? end : "");
        }
        text += length + (text[length] != '\0');
    }
    return out;
}

static Buffer encoded(const Buffer *text, const char *encoding) {
    Buffer bytes = {0};
    size_t in_left = text->size;
    size_t out_left = 2 * text->size;
    char *in = (char *)text->data;
    char *out = (char *)buffer_extend(&bytes, out_left);
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_that(iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1, "no %s", encoding);
    iconv_close(converter);
    buffer_truncate(&bytes, bytes.size - out_left);
    return bytes;
}

Path resave(const Path *folder, const char *name, const char *text, int way) {
    int encoding = way % COUNT_OF(encodings);
    int layout = way / COUNT_OF(encodings);
    Buffer plain = laid_out(text, encoding > 0, line_ends[layout % COUNT_OF(line_ends)],
                            layout >= COUNT_OF(line_ends));
    Buffer bytes = encoded(&plain, encodings[encoding]);
    Path path = test_write(folder, name, "");
    FILE *file = fopen(path.text, "wbe");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes.data, 1, bytes.size, file), bytes.size);
    assert_int_equal(fclose(file), 0);
    buffer_free(&plain);
    buffer_free(&bytes);
    return path;
}

Path resave_folder(void) {
    Path outer = test_folder();
    Path folder = path_in(&outer, "Mes données (été) 日本");
    Error error;
    assert_that(files_make_folder(folder.text, &error), "%s", error.text);
    return folder;
}
