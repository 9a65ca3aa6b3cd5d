#include "server/net/layout.h"

static cJSON *add_named(cJSON *list, const char *name) {
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToArray(list, item);
    cJSON_AddStringToObject(item, "name", name);
    return item;
}

static cJSON *add_ranged(cJSON *list, const char *name, int32_t min, int32_t max, int step_bits) {
    cJSON *item = add_named(list, name);
    cJSON_AddNumberToObject(item, "min", min);
    cJSON_AddNumberToObject(item, "max", max);
    cJSON_AddNumberToObject(item, "step_bits", step_bits);
    return item;
}

static void add_fields(cJSON *owner, const Field *fields, int count) {
    static const char *const blends[] = {"step", "linear", "wrap", "rotation"};
    cJSON *list = cJSON_AddArrayToObject(owner, "fields");
    for (const Field *field = fields; field < fields + count; field++) {
        cJSON *item = add_ranged(list, field->name, field->min, field->max, field->step_bits);
        cJSON_AddStringToObject(item, "blend", blends[field->blend]);
    }
}

cJSON *layout_json(const World *world) {
    static const char *const roles[] = {"control", "pose", "view_lag"};
    static const char *const sendings[] = {"all", "owner", "crowd"};
    const Mode *mode = world->mode;
    cJSON *root = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "mode", mode->name);
    cJSON_AddNumberToObject(root, "physics_version", mode->physics_version);
    cJSON *inputs = cJSON_AddArrayToObject(root, "inputs");
    for (int i = 0; i < mode->input_count; i++) {
        const InputField *field = &mode->inputs[i];
        cJSON *item = add_ranged(inputs, field->name, field->min, field->max, field->step_bits);
        cJSON_AddStringToObject(item, "role", roles[field->role]);
    }
    cJSON *kinds = cJSON_AddArrayToObject(root, "kinds");
    for (int i = 0; i < mode->kind_count; i++) {
        cJSON *item = add_named(kinds, mode->kinds[i].name);
        cJSON_AddNumberToObject(item, "capacity", world->layout.capacity[i]);
        cJSON_AddStringToObject(item, "sent_to", sendings[mode->kinds[i].sending]);
        add_fields(item, mode->kinds[i].fields, mode->kinds[i].field_count);
    }
    cJSON *events = cJSON_AddArrayToObject(root, "events");
    for (const EventKind *kind = mode->events; kind < mode->events + mode->event_count; kind++) {
        add_fields(add_named(events, kind->name), kind->fields, kind->field_count);
    }
    return root;
}
