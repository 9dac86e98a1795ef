#include "support.h"

static void slerp_matches_the_textbook_at_any_length(void) {
    for (int round = 0; round < 1000; round++) {
        const quat from = random_quat(), to = round % 2 ? unit(random_quat()) : random_quat();
        const real t = random_real();
        CHECK(same(S(slerp)(from, to, t), textbook_slerp(from, to, t)));
    }
    CHECK(same(S(slerp)((quat){0, 0, 0, 16384}, (quat){0, 0, 11585, 11585}, 0.25), about_z(22.5)));
}

static void each_turn_is_the_one_that_it_names(void) {
    const quat rest = about_z(0), far = about_z(240);
    CHECK(same(S(slerp)(rest, far, 1.5), about_z(-180)));
    CHECK(same(S(slerp_clamped)(rest, far, 1.5), about_z(-120)));
    CHECK(same(S(slerp_direct)(rest, far, 0.25), about_z(60)));
    CHECK(same(S(nlerp)(rest, far, 0.25), unit(mix(rest, 0.75, far, -0.25))));
    CHECK(same(S(rotate_towards)(rest, far, (real)(PI / 18)), about_z(-10)));
    CHECK(same(S(damp)(rest, far, 0.25, 0.5), about_z(-90)));
    // A quarter of the way, the keys' arc is at 20 degrees and the controls' at 50, and it leans by 3/8.
    CHECK(same(S(squad)(rest, about_z(40), about_z(80), about_z(80), 0.25), about_z(31.25)));
}

static void controls_of_steady_motion_are_its_keys(void) {
    quat keys[] = {about_z(0), about_z(10), about_z(40), about_z(60)};
    const double times[] = {0, 1, 4, 6};
    OK(S(squad_controls)(keys, times, keys));
    CHECK(same(keys[0], about_z(10)) && same(keys[1], about_z(10)));
    CHECK(same(keys[2], about_z(40)) && same(keys[3], about_z(40)));
    CHECK(S(squad_controls)(keys, NULL, keys) == SLERP_NULL_POINTER);
}

static void mixes_follow_their_weights(void) {
    const quat rotations[] = {about_z(0), about_z(90), about_z(45)};
    const real weights[] = {3, 1, 0}, none[] = {0, -1, 0};
    quat out;
    OK(S(blend)(rotations, weights, &out, 3));
    CHECK(same(out, unit(mix(rotations[0], 3, rotations[1], 1))));
    OK(S(mean)(rotations, weights, &out, 3));
    CHECK(same(out, about_z(atanl(1.0L / 3) * 180 / PI)));
    OK(S(mean)(rotations, NULL, &out, 3));
    CHECK(S(blend)(rotations, none, &out, 3) == SLERP_NO_WEIGHT);
    CHECK(S(mean)(NULL, NULL, &out, 0) == SLERP_NO_WEIGHT);
    CHECK(S(blend)(rotations, NULL, &out, 3) == SLERP_NULL_POINTER);
    CHECK(S(mean)(rotations, weights, NULL, 3) == SLERP_NULL_POINTER);
    CHECK(same(out, about_z(45)));
}

static void vectors_turn_and_change_length(void) {
    const vec3 from = {2, 0, 0}, to = {0, 0, 6};
    const long double cosine = cosl(PI / 8), sine = sinl(PI / 8);
    CHECK(same_vector(S(vector_slerp)(from, to, 0.25), 3 * cosine, 0, 3 * sine));
    CHECK(same_vector(S(vector_slerp)(from, to, 2), -10, 0, 0));
    CHECK(same_vector(S(vector_slerp_clamped)(from, to, 2), 0, 0, 6));
    CHECK(same_vector(S(vector_slerp_unit)(from, to, 0.25), cosine, 0, sine));
    CHECK(same_vector(S(vector_rotate_towards)(from, to, (real)(PI / 8), 2), 4 * cosine, 0, 4 * sine));
}

// A debug build of the library panics here, and that must not reach C.
static void zero_gives_nan(void) {
    const quat zero = {0, 0, 0, 0};
    CHECK(isnan(S(slerp)(zero, about_z(1), 0.5).w));
    CHECK(isnan(S(vector_slerp_unit)((vec3){0, 0, 0}, (vec3){1, 0, 0}, 0.5).x));
}

static void every_status_has_its_own_text(void) {
    for (int status = -1; status <= SLERP_INTERNAL_ERROR; status++) {
        for (int other = -1; other < status; other++) {
            CHECK(strcmp(slerp_status_text(status), slerp_status_text(other)) != 0);
        }
    }
    CHECK(strcmp(slerp_status_text(SLERP_NULL_POINTER), "a pointer is null") == 0);
}

int main(void) {
    slerp_matches_the_textbook_at_any_length();
    each_turn_is_the_one_that_it_names();
    controls_of_steady_motion_are_its_keys();
    mixes_follow_their_weights();
    vectors_turn_and_change_length();
    zero_gives_nan();
    every_status_has_its_own_text();
    return 0;
}
