// Runs out of memory for real, under a limit that AddressSanitizer could not start in.
#define _POSIX_C_SOURCE 200112L
#include "support.h"
#include <sys/resource.h>

int main(void) {
    enum { COUNT = 1 << 20 };
    double *times = malloc(COUNT * sizeof(double));
    quat *keys = malloc(COUNT * sizeof(quat)), out;
    for (int key = 0; key < COUNT; key++) times[key] = key, keys[key] = (quat){0, 0, 0, 1};
    S(track) * stream, *track;
    OK(S(track_new)(times, keys, 1, SLERP_LINEAR, &stream, NULL));

    CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){1 << 20, 1 << 20}) == 0);
    CHECK(S(track_new)(times, keys, COUNT, SLERP_LINEAR, &track, NULL) == SLERP_OUT_OF_MEMORY);
    slerp_status status = SLERP_OK;
    for (int key = 1; key < COUNT && status == SLERP_OK; key++) status = S(track_push)(stream, key, about_z(30));
    CHECK(status == SLERP_OUT_OF_MEMORY);
    OK(S(track_sample)(stream, 0.5, &out));
    CHECK(same(out, about_z(15)));
    return 0;
}
