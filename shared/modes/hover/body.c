#include "shared/modes/hover/body.h"

#define PACK_VALUE(member, reach, steps, step_bits)                                                \
    *values++ = round_within(body->member * (steps), -(reach) * (steps), (reach) * (steps));
#define UNPACK_VALUE(member, reach, steps, step_bits) body.member = (float)*values++ / (steps);

void body_pack(const Body *body, int32_t values[BODY_VALUE_COUNT]){BODY_VALUES(PACK_VALUE)}

Body body_unpack(const int32_t values[BODY_VALUE_COUNT]) {
    Body body;
    BODY_VALUES(UNPACK_VALUE)
    return body;
}

Body body_quantised(const Body *body) {
    int32_t values[BODY_VALUE_COUNT];
    body_pack(body, values);
    return body_unpack(values);
}
