#include "shared/core/hash.h"

#include <string.h>

/* Keeps a run of zeroes from hashing to zero. */
static const uint64_t ODD_OFFSET = 0x2545F4914F6CDD1DU;

uint64_t hash_scramble(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31);
}

void hash_u64(Hash *hash, uint64_t value) {
    hash->value = hash_scramble((hash->value + ODD_OFFSET) ^ value);
}

void hash_int(Hash *hash, int64_t value) {
    hash_u64(hash, (uint64_t)value);
}

void hash_float(Hash *hash, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    hash_u64(hash, bits);
}

void hash_vec3(Hash *hash, Vec3 value) {
    hash_float(hash, value.x);
    hash_float(hash, value.y);
    hash_float(hash, value.z);
}

void hash_quat(Hash *hash, Quat value) {
    hash_vec3(hash, (Vec3){value.x, value.y, value.z});
    hash_float(hash, value.w);
}

void hash_bytes(Hash *hash, Bytes bytes) {
    hash_u64(hash, bytes.size);
    for (size_t i = 0; i < bytes.size; i++) {
        hash_u64(hash, bytes.data[i]);
    }
}
