/* schema.h: a table that describes a struct of tuning or other authored data. The one table binds
 * JSON to the struct (content/json.h), checks its ranges, and packs it for the wire and replays.
 *
 *     static const SchemaRow craft_rows[] = {
 *         SCHEMA_FLOAT(Craft, mass_kg, 100, 5000),
 *         SCHEMA_LIST(Craft, engines, engine_count, 1, &engine_schema),
 *     };
 *     const Schema craft_schema = SCHEMA_OF(craft_rows);
 *
 * A member's name is its JSON key. Packed bytes follow the rows' order, and are stored in
 * replays: after a release, a change of rows needs a new version of whatever is packed. */
#pragma once

#include "shared/core/wire.h"

typedef enum {
    SCHEMA_TYPE_FLOAT,  /* float */
    SCHEMA_TYPE_INT,    /* int32_t */
    SCHEMA_TYPE_BOOL,   /* bool */
    SCHEMA_TYPE_CHOICE, /* int32_t: the index of one of `choices` */
    SCHEMA_TYPE_TEXT,   /* char[] */
    SCHEMA_TYPE_GROUP,  /* a struct */
    SCHEMA_TYPE_LIST,   /* an array of structs, and an int32_t that counts them */
} SchemaType;

typedef struct Schema Schema;

typedef struct {
    const char *key;
    SchemaType type;
    size_t offset;
    double min; /* of a number, or of a list's length */
    double max;
    size_t size; /* of a text, or of a list's element */
    size_t count_offset;
    const char *const *choices;
    const Schema *inner;
    bool optional; /* JSON may leave it out; it then keeps the value it had */
} SchemaRow;

struct Schema {
    const SchemaRow *rows;
    int count;
};

#define SCHEMA_OF(rows)                                                                            \
    { (rows), COUNT_OF(rows) }

/* Each of these takes further designators at the end, such as `.optional = true`. */
#define SCHEMA_ROW(owner, member, kind, ...)                                                       \
    { .key = #member, .type = (kind), .offset = offsetof(owner, member), __VA_ARGS__ }
#define SCHEMA_FLOAT(owner, member, low, high, ...)                                                \
    SCHEMA_ROW(owner, member, SCHEMA_TYPE_FLOAT, .min = (low), .max = (high), __VA_ARGS__)
#define SCHEMA_INT(owner, member, low, high, ...)                                                  \
    SCHEMA_ROW(owner, member, SCHEMA_TYPE_INT, .min = (low), .max = (high), __VA_ARGS__)
#define SCHEMA_BOOL(owner, member, ...) SCHEMA_ROW(owner, member, SCHEMA_TYPE_BOOL, __VA_ARGS__)
#define SCHEMA_CHOICE(owner, member, names, ...)                                                   \
    SCHEMA_ROW(owner, member, SCHEMA_TYPE_CHOICE, .choices = (names), .max = COUNT_OF(names) - 1,  \
               __VA_ARGS__)
#define SCHEMA_TEXT(owner, member, ...)                                                            \
    SCHEMA_ROW(owner, member, SCHEMA_TYPE_TEXT, .size = sizeof((owner *)0)->member, __VA_ARGS__)
#define SCHEMA_GROUP(owner, member, schema, ...)                                                   \
    SCHEMA_ROW(owner, member, SCHEMA_TYPE_GROUP, .inner = (schema), __VA_ARGS__)
#define SCHEMA_LIST(owner, member, counter, fewest, schema, ...)                                   \
    SCHEMA_ROW(owner, member, SCHEMA_TYPE_LIST, .min = (fewest),                                   \
               .max = COUNT_OF(((owner *)0)->member), .size = sizeof((owner *)0)->member[0],       \
               .count_offset = offsetof(owner, counter), .inner = (schema), __VA_ARGS__)

/* Reads or writes the whole struct, and fails the stream on a value out of range. */
void schema_wire(Wire *wire, const Schema *schema, void *object);
