// Crossfades a pose of Eigen quaternions in place, and resamples a track of them.
#include <Eigen/Geometry>
#include <cstdio>
#include <slerp.h>
#include <vector>

// Eigen stores x, y, z, w, though its constructor takes w first.
static_assert(sizeof(Eigen::Quaternionf) == sizeof(slerp_quat));
static_assert(sizeof(Eigen::Quaterniond) == sizeof(slerp_quat_f64));

static slerp_quat *quats(std::vector<Eigen::Quaternionf> &all) { return reinterpret_cast<slerp_quat *>(all.data()); }
static slerp_quat_f64 *quats(std::vector<Eigen::Quaterniond> &all) {
    return reinterpret_cast<slerp_quat_f64 *>(all.data());
}

int main() {
    const Eigen::Quaterniond rest = Eigen::Quaterniond::Identity();
    const Eigen::Quaterniond bent(Eigen::AngleAxisd(2.0, Eigen::Vector3d(1, 2, 2) / 3));
    const Eigen::Quaterniond expected = rest.slerp(0.25, bent);

    std::vector<Eigen::Quaternionf> pose(60, rest.cast<float>()), target(60, bent.cast<float>());
    slerp_status status = slerp_batch_shared(quats(pose), quats(target), 0.25f, quats(pose), pose.size());
    std::printf("crossfade: %s\n", slerp_status_text(status));

    std::vector<Eigen::Quaterniond> keys{rest, bent}, samples(2);
    const double key_times[] = {0, 4}, times[] = {1, 2};
    slerp_track_f64 *track;
    status = slerp_track_new_f64(key_times, quats(keys), keys.size(), SLERP_LINEAR, &track, nullptr);
    if (status == SLERP_OK) status = slerp_track_sample_many_f64(track, times, quats(samples), samples.size());
    slerp_track_free_f64(track);
    std::printf("track: %s\n", slerp_status_text(status));

    return pose.back().isApprox(expected.cast<float>(), 1e-6f) && samples[0].isApprox(expected, 1e-14) ? 0 : 1;
}
