#include "support.h"

enum { SLERP, SHARED, NLERP, SQUAD, METHODS };

static slerp_status run(int method, quat *const in[4], const real *t, quat *out, size_t count) {
    switch (method) {
    case SLERP: return S(batch)(in[0], in[1], t, out, count);
    case SHARED: return S(batch_shared)(in[0], in[1], 0.25, out, count);
    case NLERP: return S(batch_nlerp)(in[0], in[1], t, out, count);
    default: return S(batch_squad)(in[0], in[1], in[2], in[3], t, out, count);
    }
}

static quat one(int method, quat *const in[4], const real *t, size_t i) {
    switch (method) {
    case SLERP: return textbook_slerp(in[0][i], in[1][i], t[i]);
    case SHARED: return textbook_slerp(in[0][i], in[1][i], 0.25);
    case NLERP: return S(nlerp)(in[0][i], in[1][i], t[i]);
    default: return S(squad)(in[0][i], in[1][i], in[2][i], in[3][i], t[i]);
    }
}

// Arrays are exactly as long as the count, so that the sanitizer sees any access past them.
static void batch_is_right(int method, size_t count, int written) {
    quat *arrays[5], *wanted = malloc(count * sizeof(quat));
    real *t = malloc(count * sizeof(real));
    for (int array = 0; array < 5; array++) {
        arrays[array] = malloc(count * sizeof(quat));
        for (size_t i = 0; i < count; i++) arrays[array][i] = mix(random_quat(), 1, about_z(0), 2);
    }
    for (size_t i = 0; i < count; i++) {
        t[i] = (random_real() + 1) / 2;
        wanted[i] = one(method, arrays, t, i);
    }
    OK(run(method, arrays, t, arrays[written], count));
    for (size_t i = 0; i < count; i++) CHECK(same(arrays[written][i], wanted[i]));
    for (int array = 0; array < 5; array++) free(arrays[array]);
    free(wanted);
    free(t);
}

static void bad_pointers_are_refused_and_nothing_is_written(int method) {
    quat memory[12], before[12];
    const real t[] = {0.5, 0.5, 0.5, 0.5};
    for (int i = 0; i < 12; i++) memory[i] = before[i] = about_z(10 * i);
    quat *const in[] = {memory + 4, memory + 4, memory + 4, memory + 4}, *const nulls[] = {NULL, NULL, NULL, NULL};

    OK(run(method, nulls, NULL, NULL, 0));
    CHECK(run(method, nulls, t, memory, 4) == SLERP_NULL_POINTER);
    CHECK(run(method, in, t, NULL, 4) == SLERP_NULL_POINTER);
    CHECK(run(method, in, t, memory, (size_t)-1) == SLERP_COUNT_TOO_LARGE);
    CHECK(run(method, in, t, (quat *)((uintptr_t)memory + 1), 1) == SLERP_MISALIGNED);
    CHECK(run(method, in, t, memory + 1, 4) == SLERP_OVERLAP);
    CHECK(run(method, in, t, memory + 7, 4) == SLERP_OVERLAP);
    if (method != SHARED) {
        CHECK(run(method, in, NULL, memory, 4) == SLERP_NULL_POINTER);
        CHECK(run(method, in, &memory[0].x, memory, 4) == SLERP_OVERLAP);
    }
    CHECK(memcmp(memory, before, sizeof memory) == 0);
    OK(run(method, in, t, memory, 4));
    OK(run(method, in, t, memory + 8, 4));
}

static void one_pair_at_many_t(void) {
    const real t[] = {0, 0.25, 2};
    quat out[3];
    OK(S(batch_along)(about_z(0), about_z(40), t, out, 3));
    CHECK(same(out[0], about_z(0)) && same(out[1], about_z(10)) && same(out[2], about_z(80)));
    CHECK(S(batch_along)(about_z(0), about_z(40), &out[1].x, out, 3) == SLERP_OVERLAP);
}

static void layers_blend_by_joint(void) {
    const quat rest[] = {about_z(0), about_z(0)}, bent[] = {about_z(60), about_z(60)};
    const real first_only[] = {1, 0};
    const S(layer) layers[] = {{rest, 1, NULL}, {bent, 1, first_only}};
    quat out[2];
    OK(S(batch_blend)(layers, 2, out, 2));
    CHECK(same(out[0], about_z(30)) && same(out[1], about_z(0)));
    out[1] = about_z(5);
    CHECK(S(batch_blend)(layers + 1, 1, out, 2) == SLERP_NO_WEIGHT);
    CHECK(same(out[0], about_z(60)) && same(out[1], about_z(5)));
    CHECK(S(batch_blend)(&(S(layer)){out, 1, NULL}, 1, out, 2) == SLERP_OVERLAP);
    CHECK(S(batch_blend)(NULL, 1, out, 2) == SLERP_NULL_POINTER);
}

static void zero_spoils_its_own_element(void) {
    const quat from[] = {{0, 0, 0, 0}, about_z(0)}, to[] = {about_z(20), about_z(20)};
    quat out[2];
    const slerp_status status = S(batch_shared)(from, to, 0.5, out, 2);
#ifdef DEBUG_LIBRARY
    CHECK(status == SLERP_INTERNAL_ERROR);
#else
    CHECK(status == SLERP_OK && isnan(out[0].w) && same(out[1], about_z(10)));
#endif
}

int main(void) {
    const size_t counts[] = {1, 7, 16, 64, 65, 601};
    for (int method = 0; method < METHODS; method++) {
        for (int size = 0; size < 6; size++) {
            for (int written = 0; written < 5; written++) batch_is_right(method, counts[size], written);
        }
        bad_pointers_are_refused_and_nothing_is_written(method);
    }
    one_pair_at_many_t();
    layers_blend_by_joint();
    zero_spoils_its_own_element();
    return 0;
}
