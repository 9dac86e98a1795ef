// Runs out of memory for real, which AddressSanitizer would not allow.
#define _POSIX_C_SOURCE 200112L
#include "support.h"
#include <sys/resource.h>

#define COUNT 100000
static double times[COUNT];
static quat keys[COUNT];

static void use_up_memory(void) {
    // Emscripten's memory is fixed already.
#ifndef __EMSCRIPTEN__
    CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){1 << 20, 1 << 20}) == 0);
#endif
    static void *volatile block;
    do block = malloc(4096);
    while (block);
}

int main(void) {
    for (int key = 0; key < COUNT; key++) times[key] = key, keys[key] = about_z(key % 2 * 30);
    S(track) * stream, *track;
    OK(S(track_new)(times, keys, COUNT, SLERP_LINEAR, &stream, NULL));
    use_up_memory();

    CHECK(S(track_new)(times, keys, COUNT, SLERP_LINEAR, &track, NULL) == SLERP_OUT_OF_MEMORY);
    CHECK(S(track_push)(stream, COUNT, keys[0]) == SLERP_OUT_OF_MEMORY);
    OK(S(track_forget_before)(stream, 0.9 * COUNT));
    OK(S(track_push)(stream, COUNT, keys[0]));
    quat out;
    OK(S(track_sample)(stream, COUNT - 0.5, &out));
    CHECK(same(out, about_z(15)));
    return 0;
}
