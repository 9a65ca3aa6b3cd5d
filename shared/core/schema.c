#include "shared/core/schema.h"

static void wire_list(Wire *wire, const SchemaRow *row, char *object) {
    int32_t *count = (int32_t *)(object + row->count_offset);
    wire_int(wire, count, (int32_t)row->min, (int32_t)row->max);
    for (int i = 0; i < *count && wire_ok(wire); i++) {
        schema_wire(wire, row->inner, object + row->offset + (size_t)i * row->size);
    }
}

void schema_wire(Wire *wire, const Schema *schema, void *object) {
    for (int i = 0; i < schema->count; i++) {
        const SchemaRow *row = &schema->rows[i];
        void *member = (char *)object + row->offset;
        switch (row->type) {
        case SCHEMA_TYPE_FLOAT:
            wire_float(wire, member, (float)row->min, (float)row->max);
            break;
        case SCHEMA_TYPE_INT:
        case SCHEMA_TYPE_CHOICE:
            wire_int(wire, member, (int32_t)row->min, (int32_t)row->max);
            break;
        case SCHEMA_TYPE_BOOL:
            wire_bool(wire, member);
            break;
        case SCHEMA_TYPE_TEXT:
            wire_text(wire, member, row->size);
            break;
        case SCHEMA_TYPE_GROUP:
            schema_wire(wire, row->inner, member);
            break;
        case SCHEMA_TYPE_LIST:
            wire_list(wire, row, object);
            break;
        }
    }
}
