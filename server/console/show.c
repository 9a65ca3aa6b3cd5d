#include "server/console/show.h"

#include "shared/core/maths.h"

enum { COLUMNS_MAX = 16, GAP = 2 };

static void end_line(Buffer *text) {
    while (text->size > 0 && text->data[text->size - 1] == ' ') {
        buffer_truncate(text, text->size - 1);
    }
    buffer_printf(text, "\n");
}

void show_table(Buffer *text, const cJSON *rows, const Column *columns, int count,
                const char *if_empty) {
    if (!rows || !rows->child) {
        buffer_printf(text, "%s\n", if_empty);
        return;
    }
    int widths[COLUMNS_MAX];
    for (int i = 0; i < count; i++) {
        widths[i] = columns_width(columns[i].title);
        for (const cJSON *row = rows->child; row; row = row->next) {
            int width = columns_width(cell_of(value_at(row, columns[i].path)).text);
            widths[i] = max_int(widths[i], width);
        }
        columns_fit(text, columns[i].title, widths[i], columns[i].align);
        buffer_printf(text, "%*s", GAP, "");
    }
    end_line(text);
    for (const cJSON *row = rows->child; row; row = row->next) {
        for (int i = 0; i < count; i++) {
            Cell cell = cell_of(value_at(row, columns[i].path));
            columns_fit(text, cell.text, widths[i], columns[i].align);
            buffer_printf(text, "%*s", GAP, "");
        }
        end_line(text);
    }
}

void show_fields(Buffer *text, const cJSON *object) {
    for (const cJSON *field = object->child; field; field = field->next) {
        if (!cJSON_IsObject(field) && !cJSON_IsArray(field)) {
            buffer_printf(text, "%s: %s\n", field->string, cell_of(field).text);
        }
    }
    for (const cJSON *field = object->child; field; field = field->next) {
        if (cJSON_IsObject(field)) {
            buffer_printf(text, "\n# %s\n", field->string);
            show_fields(text, field);
        }
    }
}

cJSON *add_row(cJSON *list) {
    cJSON *row = cJSON_CreateObject();
    cJSON_AddItemToArray(list, row);
    return row;
}

cJSON *object_with(const char *key, cJSON *value) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToObject(object, key, value);
    return object;
}
