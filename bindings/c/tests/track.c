#include "support.h"

static const double TIMES[] = {0, 1, 5};

static S(track) * turning(slerp_interpolation interpolation) {
    const quat keys[] = {about_z(0), about_z(40), about_z(80)};
    S(track) * track;
    OK(S(track_new)(TIMES, keys, 3, interpolation, &track, NULL));
    return track;
}

static int is_at(const S(track) * track, double time, long double degrees) {
    quat one, many;
    OK(S(track_sample)(track, time, &one));
    OK(S(track_sample_many)(track, &time, &many, 1));
    return same(one, about_z(degrees)) && same(many, about_z(degrees));
}

static void each_option_has_its_own_curve(void) {
    S(track) *step = turning(SLERP_STEP), *linear = turning(SLERP_LINEAR), *smooth = turning(SLERP_SQUAD);
    CHECK(is_at(step, 2, 40) && is_at(linear, 2, 50) && is_at(linear, 5.5, 80));
    CHECK(is_at(smooth, 1, 40) && !is_at(smooth, 2, 40) && !is_at(smooth, 2, 50));

    const slerp_outside ways[] = {SLERP_CLAMP, SLERP_EXTRAPOLATE, SLERP_LOOP, SLERP_PING_PONG};
    const double degrees[] = {80, 85, 20, 75};
    for (int way = 0; way < 4; way++) {
        OK(S(track_set_outside)(linear, ways[way]));
        CHECK(is_at(linear, 5.5, degrees[way]));
    }
    CHECK(S(track_set_outside)(linear, 4) == SLERP_BAD_OPTION && is_at(linear, 5.5, 75));
    S(track_free)(step);
    S(track_free)(linear);
    S(track_free)(smooth);
}

static void a_stream_grows_and_forgets(void) {
    S(track) *track = turning(SLERP_LINEAR);
    quat out;
    vec3 spin;
    OK(S(track_sample_within)(track, 0.5, 2, &out));
    CHECK(S(track_sample_within)(track, 2, 2, &out) == SLERP_NO_SAMPLE && same(out, about_z(20)));
    OK(S(track_angular_velocity)(track, 2, &spin));
    CHECK(same_vector(spin, 0, 0, PI / 18));
    for (int time = 6; time <= 200; time++) {
        OK(S(track_push)(track, time, about_z(time)));
        OK(S(track_forget_before)(track, time - 2));
    }
    CHECK(S(track_push)(track, 199, about_z(0)) == SLERP_TIME_GOES_BACK);
    CHECK(is_at(track, 199.5, 199.5) && is_at(track, 0, 198));
    S(track_free)(track);
}

static void loops_and_splines(void) {
    const quat keys[] = {about_z(0), about_z(40), about_z(0)}, still[3] = {{0, 0, 0, 0}};
    const quat leaving[3] = {{0, 0, 1, 0}};
    S(track) * track;
    CHECK(S(track_new_closed)(TIMES, keys, 2, SLERP_LINEAR, &track, NULL) == SLERP_NOT_CLOSED);
    OK(S(track_new_closed)(TIMES, keys, 3, SLERP_LINEAR, &track, NULL));
    CHECK(is_at(track, 5.5, 20) && S(track_push)(track, 6, keys[0]) == SLERP_CANNOT_GROW);
    S(track_free)(track);

    quat out;
    OK(S(track_new_cubic_spline)(TIMES, still, keys, leaving, 3, &track, NULL));
    OK(S(track_sample)(track, 0.5, &out));
    CHECK(same(out, unit(mix(mix(keys[0], 0.5, keys[1], 0.5), 1, leaving[0], 0.125))));
    S(track_free)(track);
}

static void poses_move_and_turn(void) {
    const S(pose) keys[] = {{{0, 0, 0}, about_z(0)}, {{4, 8, 12}, about_z(40)}};
    S(pose_track) * track;
    OK(S(pose_track_new)(TIMES, keys, 2, SLERP_LINEAR, &track, NULL));
    enum { COUNT = 37 };
    double times[COUNT];
    S(pose) out[COUNT];
    for (int i = 0; i < COUNT; i++) times[i] = i / 64.0;
    OK(S(pose_track_sample_many)(track, times, out, COUNT));
    for (int i = 0; i < COUNT; i++) {
        CHECK(same(out[i].rotation, about_z(40 * times[i])));
        CHECK(same_vector(out[i].translation, 4 * times[i], 8 * times[i], 12 * times[i]));
    }
    CHECK(S(pose_track_sample_many)(track, times, (S(pose) *)(void *)times, 2) == SLERP_OVERLAP);
    S(pose_track_free)(track);
}

static void refused(const double *times, const quat *keys, size_t count, slerp_status status, size_t bad_key) {
    S(track) *good = turning(SLERP_STEP), *track = good;
    size_t index = 99;
    CHECK(S(track_new)(times, keys, count, SLERP_LINEAR, &track, &index) == status);
    CHECK(track == NULL && index == bad_key);
    CHECK(S(track_new)(times, keys, count, SLERP_LINEAR, &track, NULL) == status);
    S(track_free)(good);
}

static void bad_tracks_are_refused(void) {
    const quat rest = about_z(0), keys[] = {rest, rest, rest};
    refused(NULL, NULL, 0, SLERP_NO_KEYS, 99);
    refused(NULL, keys, 3, SLERP_NULL_POINTER, 99);
    refused(TIMES, keys, (size_t)-1, SLERP_COUNT_TOO_LARGE, 99);
    refused((double[]){0, 2, 1}, keys, 3, SLERP_TIME_GOES_BACK, 2);
    refused((double[]){0, NAN, 1}, keys, 3, SLERP_TIME_NOT_FINITE, 1);
    refused(TIMES, (quat[]){rest, {0, 0, 0, 0}, rest}, 3, SLERP_ZERO_KEY, 1);
    refused(TIMES, (quat[]){rest, rest, {INFINITY, 0, 0, 1}}, 3, SLERP_KEY_NOT_FINITE, 2);

    S(track) * track;
    quat out;
    vec3 spin;
    CHECK(S(track_new)(TIMES, keys, 3, -1, &track, NULL) == SLERP_BAD_OPTION);
    CHECK(S(track_new)(TIMES, keys, 3, SLERP_STEP, NULL, NULL) == SLERP_NULL_POINTER);
    CHECK(S(track_sample)(NULL, 0, &out) == SLERP_NULL_POINTER);
    CHECK(S(track_sample_many)(NULL, TIMES, &out, 1) == SLERP_NULL_POINTER);
    CHECK(S(track_sample_within)(NULL, 0, 1, &out) == SLERP_NULL_POINTER);
    CHECK(S(track_angular_velocity)(NULL, 0, &spin) == SLERP_NULL_POINTER);
    CHECK(S(track_push)(NULL, 0, rest) == SLERP_NULL_POINTER);
    CHECK(S(track_forget_before)(NULL, 0) == SLERP_NULL_POINTER);
    CHECK(S(track_set_outside)(NULL, SLERP_LOOP) == SLERP_NULL_POINTER);
    S(track_free)(NULL);
}

int main(void) {
    each_option_has_its_own_curve();
    a_stream_grows_and_forgets();
    loops_and_splines();
    poses_move_and_turn();
    bad_tracks_are_refused();
    return 0;
}
