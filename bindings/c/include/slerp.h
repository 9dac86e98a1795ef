// slerp: fast, accurate rotation interpolation. Licensed under MIT or Apache-2.0.
//
// Rotations
// - Any non-zero quaternion works. Results are unit, except that `t` of 0 or 1 returns that end as it came.
// - A zero quaternion or a NaN gives NaN for that element alone. A track refuses them as keys.
// - Slerp is within 3e-4 degrees of exact in `float`, and 1e-12 degrees in `double`, whose names end in `_f64`.
//
// Pointers
// - Each must be valid for its count, or for one value if it has no count. With a count of 0 it may be null.
// - A batch's `out` may be exactly one of its arrays of quaternions. Any other overlap is `SLERP_OVERLAP`.
// - A call that fails changes no output and no track, unless it says otherwise. No pointer is kept.
//
// `cargo xtask header` makes this file with cbindgen. Do not edit it.

#ifndef SLERP_H
#define SLERP_H

#include <stddef.h>

// What a call did. `slerp_status_text` puts each into words.
typedef enum {
    SLERP_OK = 0,
    SLERP_NULL_POINTER = 1,
    SLERP_MISALIGNED = 2,
    SLERP_COUNT_TOO_LARGE = 3,
    SLERP_OVERLAP = 4,
    SLERP_BAD_OPTION = 5,
    SLERP_NO_WEIGHT = 6,
    SLERP_NO_SAMPLE = 7,
    SLERP_NO_KEYS = 8,
    SLERP_TIME_NOT_FINITE = 9,
    SLERP_TIME_GOES_BACK = 10,
    SLERP_KEY_NOT_FINITE = 11,
    SLERP_KEY_TOO_LARGE = 12,
    SLERP_ZERO_KEY = 13,
    SLERP_TANGENT_NOT_FINITE = 14,
    SLERP_TANGENT_TOO_LARGE = 15,
    SLERP_NOT_CLOSED = 16,
    SLERP_CANNOT_GROW = 17,
    SLERP_OUT_OF_MEMORY = 18,
    SLERP_INTERNAL_ERROR = 19,
} slerp_status;

// Poses over time. Many threads can sample one, while none changes it.
typedef struct slerp_pose_track slerp_pose_track;

// Poses over time. Many threads can sample one, while none changes it.
typedef struct slerp_pose_track_f64 slerp_pose_track_f64;

// Rotations over time. Many threads can sample one, while none changes it.
typedef struct slerp_track slerp_track;

// Rotations over time. Many threads can sample one, while none changes it.
typedef struct slerp_track_f64 slerp_track_f64;

// A rotation, of any length but zero. Note that `w` is last.
typedef struct {
    float x;
    float y;
    float z;
    float w;
} slerp_quat;

// One pose in a blend. `joint_weights` is null, or a further factor for each joint.
typedef struct {
    const slerp_quat *pose;
    float weight;
    const float *joint_weights;
} slerp_layer;

// A rotation, of any length but zero. Note that `w` is last.
typedef struct {
    double x;
    double y;
    double z;
    double w;
} slerp_quat_f64;

// One pose in a blend. `joint_weights` is null, or a further factor for each joint.
typedef struct {
    const slerp_quat_f64 *pose;
    double weight;
    const double *joint_weights;
} slerp_layer_f64;

// A vector. In two dimensions, set `z` to zero.
typedef struct {
    float x;
    float y;
    float z;
} slerp_vec3;

// A vector. In two dimensions, set `z` to zero.
typedef struct {
    double x;
    double y;
    double z;
} slerp_vec3_f64;

// How a track moves between keys: `SLERP_STEP`, `SLERP_LINEAR` or `SLERP_SQUAD`.
typedef int slerp_interpolation;

// What a track does outside its keys: `SLERP_CLAMP`, `SLERP_EXTRAPOLATE`, `SLERP_LOOP` or `SLERP_PING_PONG`.
typedef int slerp_outside;

// A position with a rotation.
typedef struct {
    slerp_vec3 translation;
    slerp_quat rotation;
} slerp_pose;

// A position with a rotation.
typedef struct {
    slerp_vec3_f64 translation;
    slerp_quat_f64 rotation;
} slerp_pose_f64;

// Holds each key until the next.
#define SLERP_STEP 0

// Slerps rotations, and moves positions in a straight line.
#define SLERP_LINEAR 1

// Follows a smooth curve through the keys.
#define SLERP_SQUAD 2

// Holds the nearer end, as a new track does.
#define SLERP_CLAMP 0

// Goes on from the nearer end at the velocity that it has there.
#define SLERP_EXTRAPOLATE 1

// Starts again from the other end.
#define SLERP_LOOP 2

// Plays forwards and backwards in turn.
#define SLERP_PING_PONG 3

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Slerps each of `from` towards the same one of `to`, by the same one of `t`.
slerp_status slerp_batch(const slerp_quat *from, const slerp_quat *to, const float *t, slerp_quat *out, size_t count);

// A batch of slerps that share one `t`, as in a crossfade.
slerp_status slerp_batch_shared(const slerp_quat *from, const slerp_quat *to, float t, slerp_quat *out, size_t count);

// Slerps one pair by each of `t`.
slerp_status slerp_batch_along(slerp_quat from, slerp_quat to, const float *t, slerp_quat *out, size_t count);

// A batch of normalised lerps.
slerp_status slerp_batch_nlerp(const slerp_quat *from,
                               const slerp_quat *to,
                               const float *t,
                               slerp_quat *out,
                               size_t count);

// A batch of SQUADs.
slerp_status slerp_batch_squad(const slerp_quat *p,
                               const slerp_quat *a,
                               const slerp_quat *b,
                               const slerp_quat *q,
                               const float *t,
                               slerp_quat *out,
                               size_t count);

// Blends poses of `count` joints into `out`, which must not be one of them. A joint with no
// positive weight is left as it was. The rest are written, and the status is `SLERP_NO_WEIGHT`.
slerp_status slerp_batch_blend(const slerp_layer *layers, size_t layer_count, slerp_quat *out, size_t count);

// Slerps each of `from` towards the same one of `to`, by the same one of `t`.
slerp_status slerp_batch_f64(const slerp_quat_f64 *from,
                             const slerp_quat_f64 *to,
                             const double *t,
                             slerp_quat_f64 *out,
                             size_t count);

// A batch of slerps that share one `t`, as in a crossfade.
slerp_status slerp_batch_shared_f64(const slerp_quat_f64 *from,
                                    const slerp_quat_f64 *to,
                                    double t,
                                    slerp_quat_f64 *out,
                                    size_t count);

// Slerps one pair by each of `t`.
slerp_status slerp_batch_along_f64(slerp_quat_f64 from,
                                   slerp_quat_f64 to,
                                   const double *t,
                                   slerp_quat_f64 *out,
                                   size_t count);

// A batch of normalised lerps.
slerp_status slerp_batch_nlerp_f64(const slerp_quat_f64 *from,
                                   const slerp_quat_f64 *to,
                                   const double *t,
                                   slerp_quat_f64 *out,
                                   size_t count);

// A batch of SQUADs.
slerp_status slerp_batch_squad_f64(const slerp_quat_f64 *p,
                                   const slerp_quat_f64 *a,
                                   const slerp_quat_f64 *b,
                                   const slerp_quat_f64 *q,
                                   const double *t,
                                   slerp_quat_f64 *out,
                                   size_t count);

// Blends poses of `count` joints into `out`, which must not be one of them. A joint with no
// positive weight is left as it was. The rest are written, and the status is `SLERP_NO_WEIGHT`.
slerp_status slerp_batch_blend_f64(const slerp_layer_f64 *layers,
                                   size_t layer_count,
                                   slerp_quat_f64 *out,
                                   size_t count);

// Turns along the short arc at constant speed, and on past either end.
slerp_quat slerp_slerp(slerp_quat from, slerp_quat to, float t);

// Slerp with `t` clamped to [0, 1].
slerp_quat slerp_slerp_clamped(slerp_quat from, slerp_quat to, float t);

// Slerp that never negates `to`, so it takes the long way when the dot product is negative.
slerp_quat slerp_slerp_direct(slerp_quat from, slerp_quat to, float t);

// Normalised lerp along the short arc, which strays from slerp by up to 8.15 degrees.
slerp_quat slerp_nlerp(slerp_quat from, slerp_quat to, float t);

// Turns by at most `max_radians`, and returns `to` itself once that is in reach.
slerp_quat slerp_rotate_towards(slerp_quat from, slerp_quat to, float max_radians);

// Turns for `dt`, covering half of the remaining turn in each `half_life`.
slerp_quat slerp_damp(slerp_quat from, slerp_quat to, float half_life, float dt);

// Shoemake's SQUAD from `p` to `q`, which must be on the same side, shaped by `a` and `b`.
slerp_quat slerp_squad(slerp_quat p, slerp_quat a, slerp_quat b, slerp_quat q, float t);

// Takes four keys and four times, and writes SQUAD's `p, a, b, q` for the middle segment.
// A neighbour that is not strictly before or after it is ignored, so at an end, repeat the key and its time.
slerp_status slerp_squad_controls(const slerp_quat *keys, const double *times, slerp_quat *out);

// The weighted mix of a few rotations, which does not jump as the weights move.
// A negative weight counts as zero.
slerp_status slerp_blend(const slerp_quat *rotations, const float *weights, slerp_quat *out, size_t count);

// The average of many measurements. With null `weights`, they all count alike.
// A negative weight counts as zero.
slerp_status slerp_mean(const slerp_quat *rotations, const float *weights, slerp_quat *out, size_t count);

// Turns the direction at constant speed and lerps the length, as Unity does.
slerp_vec3 slerp_vector_slerp(slerp_vec3 from, slerp_vec3 to, float t);

// Vector slerp with `t` clamped to [0, 1].
slerp_vec3 slerp_vector_slerp_clamped(slerp_vec3 from, slerp_vec3 to, float t);

// A faster vector slerp for directions, which ignores their lengths.
slerp_vec3 slerp_vector_slerp_unit(slerp_vec3 from, slerp_vec3 to, float t);

// Turns by at most `max_radians`, and changes the length by at most `max_length_change`.
slerp_vec3 slerp_vector_rotate_towards(slerp_vec3 from, slerp_vec3 to, float max_radians, float max_length_change);

// Turns along the short arc at constant speed, and on past either end.
slerp_quat_f64 slerp_slerp_f64(slerp_quat_f64 from, slerp_quat_f64 to, double t);

// Slerp with `t` clamped to [0, 1].
slerp_quat_f64 slerp_slerp_clamped_f64(slerp_quat_f64 from, slerp_quat_f64 to, double t);

// Slerp that never negates `to`, so it takes the long way when the dot product is negative.
slerp_quat_f64 slerp_slerp_direct_f64(slerp_quat_f64 from, slerp_quat_f64 to, double t);

// Normalised lerp along the short arc, which strays from slerp by up to 8.15 degrees.
slerp_quat_f64 slerp_nlerp_f64(slerp_quat_f64 from, slerp_quat_f64 to, double t);

// Turns by at most `max_radians`, and returns `to` itself once that is in reach.
slerp_quat_f64 slerp_rotate_towards_f64(slerp_quat_f64 from, slerp_quat_f64 to, double max_radians);

// Turns for `dt`, covering half of the remaining turn in each `half_life`.
slerp_quat_f64 slerp_damp_f64(slerp_quat_f64 from, slerp_quat_f64 to, double half_life, double dt);

// Shoemake's SQUAD from `p` to `q`, which must be on the same side, shaped by `a` and `b`.
slerp_quat_f64 slerp_squad_f64(slerp_quat_f64 p, slerp_quat_f64 a, slerp_quat_f64 b, slerp_quat_f64 q, double t);

// Takes four keys and four times, and writes SQUAD's `p, a, b, q` for the middle segment.
// A neighbour that is not strictly before or after it is ignored, so at an end, repeat the key and its time.
slerp_status slerp_squad_controls_f64(const slerp_quat_f64 *keys, const double *times, slerp_quat_f64 *out);

// The weighted mix of a few rotations, which does not jump as the weights move.
// A negative weight counts as zero.
slerp_status slerp_blend_f64(const slerp_quat_f64 *rotations, const double *weights, slerp_quat_f64 *out, size_t count);

// The average of many measurements. With null `weights`, they all count alike.
// A negative weight counts as zero.
slerp_status slerp_mean_f64(const slerp_quat_f64 *rotations, const double *weights, slerp_quat_f64 *out, size_t count);

// Turns the direction at constant speed and lerps the length, as Unity does.
slerp_vec3_f64 slerp_vector_slerp_f64(slerp_vec3_f64 from, slerp_vec3_f64 to, double t);

// Vector slerp with `t` clamped to [0, 1].
slerp_vec3_f64 slerp_vector_slerp_clamped_f64(slerp_vec3_f64 from, slerp_vec3_f64 to, double t);

// A faster vector slerp for directions, which ignores their lengths.
slerp_vec3_f64 slerp_vector_slerp_unit_f64(slerp_vec3_f64 from, slerp_vec3_f64 to, double t);

// Turns by at most `max_radians`, and changes the length by at most `max_length_change`.
slerp_vec3_f64 slerp_vector_rotate_towards_f64(slerp_vec3_f64 from,
                                               slerp_vec3_f64 to,
                                               double max_radians,
                                               double max_length_change);

// A `slerp_status` in words. The text is never null, and is not to be freed.
const char *slerp_status_text(int status);

// Copies `count` keys into a new track, or sets `*track` to null. Times may repeat, but not
// go back. If one key is at fault and `bad_key` is not null, that gets its index.
slerp_status slerp_track_new(const double *times,
                             const slerp_quat *keys,
                             size_t count,
                             slerp_interpolation interpolation,
                             slerp_track **track,
                             size_t *bad_key);

// A new track that loops with no kink, through keys whose last repeats the first.
slerp_status slerp_track_new_closed(const double *times,
                                    const slerp_quat *keys,
                                    size_t count,
                                    slerp_interpolation interpolation,
                                    slerp_track **track,
                                    size_t *bad_key);

// A new track that is glTF's `CUBICSPLINE`. Tangents are per unit of time.
slerp_status slerp_track_new_cubic_spline(const double *times,
                                          const slerp_quat *in_tangents,
                                          const slerp_quat *keys,
                                          const slerp_quat *out_tangents,
                                          size_t count,
                                          slerp_track **track,
                                          size_t *bad_key);

// Frees a track. Null is allowed.
void slerp_track_free(slerp_track *track);

// Sets what the track does before its first key and after its last.
slerp_status slerp_track_set_outside(slerp_track *track, slerp_outside outside);

// The value at `time`.
slerp_status slerp_track_sample(const slerp_track *track, double time, slerp_quat *out);

// The value at each of `times`, which can be in any order but are quickest sorted.
slerp_status slerp_track_sample_many(const slerp_track *track, const double *times, slerp_quat *out, size_t count);

// The value at `time`, or `SLERP_NO_SAMPLE` outside the keys and between two that are more
// than `max_gap` apart.
slerp_status slerp_track_sample_within(const slerp_track *track, double time, double max_gap, slerp_quat *out);

// The axis of turning in the parent's frame, as long as the radians per unit of time.
slerp_status slerp_track_angular_velocity(const slerp_track *track, double time, slerp_vec3 *out);

// Adds a key at the end, in amortised constant time.
slerp_status slerp_track_push(slerp_track *track, double time, slerp_quat key);

// Drops the keys that no sample from `time` on needs.
slerp_status slerp_track_forget_before(slerp_track *track, double time);

// Copies `count` keys into a new track, or sets `*track` to null. Times may repeat, but not
// go back. If one key is at fault and `bad_key` is not null, that gets its index.
slerp_status slerp_track_new_f64(const double *times,
                                 const slerp_quat_f64 *keys,
                                 size_t count,
                                 slerp_interpolation interpolation,
                                 slerp_track_f64 **track,
                                 size_t *bad_key);

// A new track that loops with no kink, through keys whose last repeats the first.
slerp_status slerp_track_new_closed_f64(const double *times,
                                        const slerp_quat_f64 *keys,
                                        size_t count,
                                        slerp_interpolation interpolation,
                                        slerp_track_f64 **track,
                                        size_t *bad_key);

// A new track that is glTF's `CUBICSPLINE`. Tangents are per unit of time.
slerp_status slerp_track_new_cubic_spline_f64(const double *times,
                                              const slerp_quat_f64 *in_tangents,
                                              const slerp_quat_f64 *keys,
                                              const slerp_quat_f64 *out_tangents,
                                              size_t count,
                                              slerp_track_f64 **track,
                                              size_t *bad_key);

// Frees a track. Null is allowed.
void slerp_track_free_f64(slerp_track_f64 *track);

// Sets what the track does before its first key and after its last.
slerp_status slerp_track_set_outside_f64(slerp_track_f64 *track, slerp_outside outside);

// The value at `time`.
slerp_status slerp_track_sample_f64(const slerp_track_f64 *track, double time, slerp_quat_f64 *out);

// The value at each of `times`, which can be in any order but are quickest sorted.
slerp_status slerp_track_sample_many_f64(const slerp_track_f64 *track,
                                         const double *times,
                                         slerp_quat_f64 *out,
                                         size_t count);

// The value at `time`, or `SLERP_NO_SAMPLE` outside the keys and between two that are more
// than `max_gap` apart.
slerp_status slerp_track_sample_within_f64(const slerp_track_f64 *track,
                                           double time,
                                           double max_gap,
                                           slerp_quat_f64 *out);

// The axis of turning in the parent's frame, as long as the radians per unit of time.
slerp_status slerp_track_angular_velocity_f64(const slerp_track_f64 *track, double time, slerp_vec3_f64 *out);

// Adds a key at the end, in amortised constant time.
slerp_status slerp_track_push_f64(slerp_track_f64 *track, double time, slerp_quat_f64 key);

// Drops the keys that no sample from `time` on needs.
slerp_status slerp_track_forget_before_f64(slerp_track_f64 *track, double time);

// Copies `count` keys into a new track, or sets `*track` to null. Times may repeat, but not
// go back. If one key is at fault and `bad_key` is not null, that gets its index.
slerp_status slerp_pose_track_new(const double *times,
                                  const slerp_pose *keys,
                                  size_t count,
                                  slerp_interpolation interpolation,
                                  slerp_pose_track **track,
                                  size_t *bad_key);

// A new track that loops with no kink, through keys whose last repeats the first.
slerp_status slerp_pose_track_new_closed(const double *times,
                                         const slerp_pose *keys,
                                         size_t count,
                                         slerp_interpolation interpolation,
                                         slerp_pose_track **track,
                                         size_t *bad_key);

// A new track that is glTF's `CUBICSPLINE`. Tangents are per unit of time.
slerp_status slerp_pose_track_new_cubic_spline(const double *times,
                                               const slerp_pose *in_tangents,
                                               const slerp_pose *keys,
                                               const slerp_pose *out_tangents,
                                               size_t count,
                                               slerp_pose_track **track,
                                               size_t *bad_key);

// Frees a track. Null is allowed.
void slerp_pose_track_free(slerp_pose_track *track);

// Sets what the track does before its first key and after its last.
slerp_status slerp_pose_track_set_outside(slerp_pose_track *track, slerp_outside outside);

// The value at `time`.
slerp_status slerp_pose_track_sample(const slerp_pose_track *track, double time, slerp_pose *out);

// The value at each of `times`, which can be in any order but are quickest sorted.
slerp_status slerp_pose_track_sample_many(const slerp_pose_track *track,
                                          const double *times,
                                          slerp_pose *out,
                                          size_t count);

// The value at `time`, or `SLERP_NO_SAMPLE` outside the keys and between two that are more
// than `max_gap` apart.
slerp_status slerp_pose_track_sample_within(const slerp_pose_track *track,
                                            double time,
                                            double max_gap,
                                            slerp_pose *out);

// The axis of turning in the parent's frame, as long as the radians per unit of time.
slerp_status slerp_pose_track_angular_velocity(const slerp_pose_track *track, double time, slerp_vec3 *out);

// Adds a key at the end, in amortised constant time.
slerp_status slerp_pose_track_push(slerp_pose_track *track, double time, slerp_pose key);

// Drops the keys that no sample from `time` on needs.
slerp_status slerp_pose_track_forget_before(slerp_pose_track *track, double time);

// Copies `count` keys into a new track, or sets `*track` to null. Times may repeat, but not
// go back. If one key is at fault and `bad_key` is not null, that gets its index.
slerp_status slerp_pose_track_new_f64(const double *times,
                                      const slerp_pose_f64 *keys,
                                      size_t count,
                                      slerp_interpolation interpolation,
                                      slerp_pose_track_f64 **track,
                                      size_t *bad_key);

// A new track that loops with no kink, through keys whose last repeats the first.
slerp_status slerp_pose_track_new_closed_f64(const double *times,
                                             const slerp_pose_f64 *keys,
                                             size_t count,
                                             slerp_interpolation interpolation,
                                             slerp_pose_track_f64 **track,
                                             size_t *bad_key);

// A new track that is glTF's `CUBICSPLINE`. Tangents are per unit of time.
slerp_status slerp_pose_track_new_cubic_spline_f64(const double *times,
                                                   const slerp_pose_f64 *in_tangents,
                                                   const slerp_pose_f64 *keys,
                                                   const slerp_pose_f64 *out_tangents,
                                                   size_t count,
                                                   slerp_pose_track_f64 **track,
                                                   size_t *bad_key);

// Frees a track. Null is allowed.
void slerp_pose_track_free_f64(slerp_pose_track_f64 *track);

// Sets what the track does before its first key and after its last.
slerp_status slerp_pose_track_set_outside_f64(slerp_pose_track_f64 *track, slerp_outside outside);

// The value at `time`.
slerp_status slerp_pose_track_sample_f64(const slerp_pose_track_f64 *track, double time, slerp_pose_f64 *out);

// The value at each of `times`, which can be in any order but are quickest sorted.
slerp_status slerp_pose_track_sample_many_f64(const slerp_pose_track_f64 *track,
                                              const double *times,
                                              slerp_pose_f64 *out,
                                              size_t count);

// The value at `time`, or `SLERP_NO_SAMPLE` outside the keys and between two that are more
// than `max_gap` apart.
slerp_status slerp_pose_track_sample_within_f64(const slerp_pose_track_f64 *track,
                                                double time,
                                                double max_gap,
                                                slerp_pose_f64 *out);

// The axis of turning in the parent's frame, as long as the radians per unit of time.
slerp_status slerp_pose_track_angular_velocity_f64(const slerp_pose_track_f64 *track, double time, slerp_vec3_f64 *out);

// Adds a key at the end, in amortised constant time.
slerp_status slerp_pose_track_push_f64(slerp_pose_track_f64 *track, double time, slerp_pose_f64 key);

// Drops the keys that no sample from `time` on needs.
slerp_status slerp_pose_track_forget_before_f64(slerp_pose_track_f64 *track, double time);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

// The branch-free kernel, on `x, y, z, w` from the lowest lane up. It checks nothing, so it needs unit
// quaternions and `t` in [0, 1].
#ifdef __cplusplus
extern "C"
#endif
v128_t slerp_kernel(v128_t from, v128_t to, float t);
#endif

#endif // SLERP_H
