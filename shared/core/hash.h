/* hash.h: a quick 64-bit hash that shows whether two simulations agree. It is no defence against
 * forgery: content and runs are named by a Digest. A zeroed Hash is ready. */
#pragma once

#include "shared/core/buffer.h"
#include "shared/core/vector.h"

typedef struct {
    uint64_t value;
} Hash;

/* SplitMix64's finaliser: every bit in moves every bit out. */
uint64_t hash_scramble(uint64_t value);

void hash_u64(Hash *hash, uint64_t value);
void hash_int(Hash *hash, int64_t value);
void hash_float(Hash *hash, float value);
void hash_vec3(Hash *hash, Vec3 value);
void hash_quat(Hash *hash, Quat value);
void hash_bytes(Hash *hash, Bytes bytes);
