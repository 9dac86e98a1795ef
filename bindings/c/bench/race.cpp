// Races the C library against Eigen and GLM. They are inlined into their loops, and ours is a call.
#include <Eigen/Geometry>
#include <algorithm>
#include <utility>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <functional>
#include <glm/gtc/quaternion.hpp>
#include <random>
#include <slerp.h>
#include <sstream>
#include <string>
#include <vector>

using Quats = std::vector<Eigen::Quaterniond>;

struct Contender {
    const char *name;
    std::function<void()> run;
    double best = INFINITY;
};

// Contenders take turns, and each keeps its best time. The last `peers` of them are the peers.
static void race(const std::string &work, size_t count, size_t peers, std::vector<Contender> all,
                 const std::function<bool()> &is_right) {
    const size_t calls = std::max<size_t>(1, 20000 / count);
    for (int round = 0; round < 5; round++) {
        for (Contender &contender : all) {
            for (size_t turn = 0; turn < std::clamp<size_t>(1000000 / count, 2, 50); turn++) {
                const auto start = std::chrono::steady_clock::now();
                for (size_t call = 0; call < calls; call++) contender.run();
                const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
                contender.best = std::min(contender.best, taken.count() / double(calls * count));
            }
            if (!is_right()) std::printf("%s: %s is wrong\n", work.c_str(), contender.name), std::exit(1);
        }
    }
    const auto ours_end = all.end() - long(peers);
    const auto peer = std::min_element(ours_end, all.end(), [](auto &a, auto &b) { return a.best < b.best; });
    for (auto ours = all.begin(); ours != ours_end; ++ours) {
        std::printf("| %s, %s | %.2f | %s | %.1f | %.2f |\n", work.c_str(), ours->name, ours->best, peer->name,
                    peer->best, peer->best / ours->best);
    }
}

template <class To, class From> static To *as(std::vector<From> &values) { return reinterpret_cast<To *>(values.data()); }

template <class Quat, class Real, class Slerp>
static void each(Slerp slerp, const Quat *from, const Quat *to, const Real *t, Quat *out, size_t count) {
    for (size_t i = 0; i < count; i++) out[i] = slerp(from[i], to[i], t[i]);
}

template <class Real, class Quat, auto Slerp, auto Batch>
static void race_pairs(const std::string &work, const Quats &starts, const Quats &ends) {
    const size_t count = starts.size();
    std::mt19937 random(1);
    std::vector<Eigen::Quaternion<Real>> from(count), to(count), out(count);
    std::vector<Real> t(count);
    for (size_t i = 0; i < count; i++) {
        from[i] = starts[i].cast<Real>();
        to[i] = ends[i].cast<Real>();
        t[i] = std::uniform_real_distribution<Real>()(random);
    }
    const auto loop = [&](auto *type, auto slerp) {
        using Type = std::remove_pointer_t<decltype(type)>;
        return [&, slerp] { each<Type>(slerp, as<Type>(from), as<Type>(to), t.data(), as<Type>(out), count); };
    };
    const auto is_right = [&] {
        bool right = true;
        for (size_t i = 0; i < count; i += 1 + count / 1000) {
            right &= std::exchange(out[i], {0, 0, 0, 0}).template cast<double>().isApprox(starts[i].slerp(t[i], ends[i]), 1e-5);
        }
        return right;
    };
    race(work, count, 2,
         {{"one call each", loop((Quat *)nullptr, Slerp)},
          {"a batch", [&] { Batch(as<Quat>(from), as<Quat>(to), t.data(), as<Quat>(out), count); }},
          {"Eigen", loop(from.data(), [](auto &a, auto &b, Real t) { return a.slerp(t, b); })},
          {"GLM", loop((glm::qua<Real> *)nullptr, [](auto &a, auto &b, Real t) { return glm::slerp(a, b, t); })}},
         is_right);
}

static void race_floats(const std::string &work, const Quats &from, const Quats &to) {
    race_pairs<float, slerp_quat, slerp_slerp, slerp_batch>(work, from, to);
}

static void race_doubles(const std::string &work, const Quats &from, const Quats &to) {
    race_pairs<double, slerp_quat_f64, slerp_slerp_f64, slerp_batch_f64>(work + " in `double`", from, to);
}

// The whole job: building the track, and sampling it at a million sorted times.
static void race_resampling(const std::vector<double> &key_times, Quats &keys) {
    const size_t count = 1000000;
    std::vector<double> times(count);
    for (size_t i = 0; i < count; i++) times[i] = key_times[0] + (key_times.back() - key_times[0]) * double(i) / count;
    Quats out(count), wanted(count);
    const auto with_eigen = [&](Quats &samples) {
        for (size_t i = 0, key = 0; i < count; i++) {
            while (key_times[key + 1] <= times[i]) key++;
            const double t = (times[i] - key_times[key]) / (key_times[key + 1] - key_times[key]);
            samples[i] = keys[key].slerp(t, keys[key + 1]);
        }
    };
    const auto with_track = [&] {
        slerp_track_f64 *track;
        slerp_track_new_f64(key_times.data(), as<slerp_quat_f64>(keys), keys.size(), SLERP_LINEAR, &track, nullptr);
        slerp_track_sample_many_f64(track, times.data(), as<slerp_quat_f64>(out), count);
        slerp_track_free_f64(track);
    };
    with_eigen(wanted);
    race("The camera at a million times", count, 1, {{"a new track", with_track}, {"Eigen", [&] { with_eigen(out); }}},
         [&] {
             return std::equal(out.begin(), out.end(), wanted.begin(),
                               [](auto &a, auto &b) { return std::exchange(a, {0, 0, 0, 0}).isApprox(b, 1e-9); });
         });
}

// Takes a log of `time tx ty tz qx qy qz qw`. Without one, its races are left out.
int main(int argc, char **argv) {
    std::mt19937 random(2);
    const auto random_quats = [&](size_t count) {
        Quats quats(count);
        std::normal_distribution<double> normal;
        for (auto &quat : quats) quat = Eigen::Vector4d(Eigen::Vector4d::NullaryExpr([&] { return normal(random); })).normalized();
        return quats;
    };
    std::printf("| Work | Ours, ns | Against | Its ns | Ratio |\n| --- | --- | --- | --- | --- |\n");
    for (size_t count : {50, 8192, 65536, 4000000}) {
        race_floats(std::to_string(count) + " pairs", random_quats(count), random_quats(count));
    }
    race_doubles("65536 pairs", random_quats(65536), random_quats(65536));

    std::vector<double> times;
    Quats keys;
    std::ifstream log(argc > 1 ? argv[1] : "");
    for (std::string line; std::getline(log, line);) {
        double time, position, x, y, z, w;
        if (std::istringstream(line) >> time >> position >> position >> position >> x >> y >> z >> w) {
            times.push_back(time);
            keys.push_back(Eigen::Quaterniond(w, x, y, z).normalized());
        }
    }
    if (keys.size() > 1) {
        const Quats from(keys.begin(), keys.end() - 1), to(keys.begin() + 1, keys.end());
        race_floats("The camera's keys", from, to);
        race_doubles("The camera's keys", from, to);
        race_resampling(times, keys);
    }
}
