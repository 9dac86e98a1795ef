// Each test is compiled twice, as is and with -DDOUBLE. Answers come from the textbook in long double.
#ifndef SUPPORT_H
#define SUPPORT_H

#include <math.h>
#include <slerp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef DOUBLE
#define S(name) slerp_##name##_f64
#define DEGREES 1e-12
#define CLOSE 1e-14
typedef double real;
#else
#define S(name) slerp_##name
#define DEGREES 3e-4
#define CLOSE 1e-5
typedef float real;
#endif

typedef S(quat) quat;
typedef S(vec3) vec3;

#define PI 3.14159265358979323846264338327950288L

#define CHECK(condition)                                                                                               \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            printf("%s:%d: failed: %s\n", __FILE__, __LINE__, #condition);                                             \
            exit(1);                                                                                                   \
        }                                                                                                              \
    } while (0)

#define OK(call) CHECK((call) == SLERP_OK)

static inline quat about_z(long double degrees) {
    return (quat){0, 0, (real)sinl(degrees * PI / 360), (real)cosl(degrees * PI / 360)};
}

static inline long double dot(quat a, quat b) {
    return (long double)a.x * b.x + (long double)a.y * b.y + (long double)a.z * b.z + (long double)a.w * b.w;
}

static inline quat mix(quat a, long double p, quat b, long double q) {
    return (quat){(real)(p * a.x + q * b.x), (real)(p * a.y + q * b.y), (real)(p * a.z + q * b.z),
                  (real)(p * a.w + q * b.w)};
}

static inline quat unit(quat a) { return mix(a, 1 / sqrtl(dot(a, a)), a, 0); }

// Whether they are within the bound of each other, sign included.
static inline int same(quat a, quat b) {
    const quat chord = mix(a, 1, b, -1);
    return sqrtl(dot(chord, chord)) * 360 / PI <= DEGREES;
}

static inline int same_vector(vec3 a, long double x, long double y, long double z) {
    return fabsl(a.x - x) + fabsl(a.y - y) + fabsl(a.z - z) <= CLOSE * (fabsl(x) + fabsl(y) + fabsl(z));
}

static inline quat textbook_slerp(quat from, quat to, long double t) {
    const long double start = 1 / sqrtl(dot(from, from)), end = (dot(from, to) < 0 ? -1 : 1) / sqrtl(dot(to, to));
    const long double angle = acosl(dot(from, to) * start * end);
    return mix(from, start * sinl((1 - t) * angle) / sinl(angle), to, end * sinl(t * angle) / sinl(angle));
}

// A seeded number from -1 to 1.
static inline real random_real(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (real)((double)(state >> 11) / 4503599627370496.0 - 1);
}

static inline quat random_quat(void) { return (quat){random_real(), random_real(), random_real(), random_real()}; }

#endif
