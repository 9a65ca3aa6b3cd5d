#include "shared/content/json.h"

#include "shared/core/text.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *file;
    Error *error;
} Binder;

static bool bind_number(const Binder *binder, const cJSON *node, const SchemaRow *row,
                        void *member) {
    double value = node->valuedouble;
    if (!cJSON_IsNumber(node)) {
        return json_fail(binder->error, binder->file, node, "%s must be a number%s", row->key,
                         cJSON_IsString(node) ? ", without quotes" : "");
    }
    /* A limit such as 0.1f is not the double that the same digits give. */
    bool is_float = row->type == SCHEMA_TYPE_FLOAT;
    bool inside = is_float ? (float)value >= (float)row->min && (float)value <= (float)row->max
                           : value >= row->min && value <= row->max;
    if (!inside) {
        return json_fail(binder->error, binder->file, node, "%s must be %.7g to %.7g, got %.10g",
                         row->key, row->min, row->max, value);
    }
    if (is_float) {
        *(float *)member = (float)value + 0.0f; /* -0 is spelling, not meaning */
    } else if (value == floor(value)) {
        *(int32_t *)member = (int32_t)value;
    } else {
        return json_fail(binder->error, binder->file, node, "%s must be a whole number, got %g",
                         row->key, value);
    }
    return true;
}

static bool bind_choice(const Binder *binder, const cJSON *node, const SchemaRow *row,
                        int32_t *member) {
    for (int i = 0; i <= (int)row->max; i++) {
        if (cJSON_IsString(node) && text_equal(node->valuestring, row->choices[i])) {
            *member = i;
            return true;
        }
    }
    Buffer choices = {0};
    for (int i = 0; i <= (int)row->max; i++) {
        buffer_printf(&choices, "%s\"%s\"", i ? ", " : "", row->choices[i]);
    }
    if (cJSON_IsString(node)) {
        buffer_printf(&choices, "; got \"%s\"", node->valuestring);
    }
    json_fail(binder->error, binder->file, node, "%s must be one of %s", row->key,
              buffer_text(&choices));
    buffer_free(&choices);
    return false;
}

static bool bind_text(const Binder *binder, const cJSON *node, const SchemaRow *row, char *member) {
    if (cJSON_IsString(node) && text_is_printable(node->valuestring) &&
        text_copy(member, row->size, node->valuestring)) {
        return true;
    }
    return json_fail(binder->error, binder->file, node,
                     "%s must be one line of text, in quotes, of at most %zu bytes", row->key,
                     row->size - 1);
}

static bool bind_list(const Binder *binder, const cJSON *node, const SchemaRow *row, char *object) {
    int count = cJSON_GetArraySize(node);
    if (!cJSON_IsArray(node) || count < row->min || count > row->max) {
        return json_fail(binder->error, binder->file, node, "%s must be a list of %g to %g items",
                         row->key, row->min, row->max);
    }
    *(int32_t *)(object + row->count_offset) = count;
    char *element = object + row->offset;
    memset(element, 0, row->size * (size_t)row->max);
    for (const cJSON *child = node->child; child; child = child->next) {
        if (!json_bind(child, row->inner, element, BIND_WHOLE, binder->file, binder->error)) {
            return false;
        }
        element += row->size;
    }
    return true;
}

static bool bind_row(const Binder *binder, const cJSON *node, const SchemaRow *row, char *object,
                     Binding binding) {
    void *member = object + row->offset;
    switch (row->type) {
    case SCHEMA_TYPE_FLOAT:
    case SCHEMA_TYPE_INT:
        return bind_number(binder, node, row, member);
    case SCHEMA_TYPE_BOOL:
        *(bool *)member = cJSON_IsTrue(node);
        return cJSON_IsBool(node) ||
               json_fail(binder->error, binder->file, node, "%s must be true or false", row->key);
    case SCHEMA_TYPE_CHOICE:
        return bind_choice(binder, node, row, member);
    case SCHEMA_TYPE_TEXT:
        return bind_text(binder, node, row, member);
    case SCHEMA_TYPE_GROUP:
        return json_bind(node, row->inner, member, binding, binder->file, binder->error);
    case SCHEMA_TYPE_LIST:
        return bind_list(binder, node, row, object);
    }
    return false;
}

static const SchemaRow *find_row(const Binder *binder, const Schema *schema, const cJSON *node) {
    Suggestion suggestion = {.word = node->string};
    for (int i = 0; i < schema->count; i++) {
        if (text_equal(schema->rows[i].key, node->string)) {
            return &schema->rows[i];
        }
    }
    for (int i = 0; i < schema->count; i++) {
        suggestion_offer(&suggestion, schema->rows[i].key);
    }
    json_fail_unknown(binder->error, binder->file, node, suggestion.best);
    return NULL;
}

bool json_bind(const cJSON *node, const Schema *schema, void *object, Binding binding,
               const char *file, Error *error) {
    const Binder binder = {file, error};
    if (!cJSON_IsObject(node)) {
        return json_fail(error, file, node, "%s must be an object, in { }",
                         node->string ? node->string : "this");
    }
    for (const cJSON *child = node->child; child; child = child->next) {
        const SchemaRow *row = find_row(&binder, schema, child);
        if (!row || !bind_row(&binder, child, row, object, binding)) {
            return false;
        }
    }
    for (int i = 0; binding == BIND_WHOLE && i < schema->count; i++) {
        const SchemaRow *row = &schema->rows[i];
        if (!row->optional && !cJSON_GetObjectItemCaseSensitive(node, row->key)) {
            return json_fail(error, file, node, "\"%s\" is missing here", row->key);
        }
    }
    return true;
}
