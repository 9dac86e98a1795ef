// Slerps two arrays of GLM quaternions into a third.
#include <cstddef>
#include <cstdio>
#include <glm/gtc/quaternion.hpp>
#include <slerp.h>
#include <vector>

// GLM stores x, y, z, w, unless GLM_FORCE_QUAT_DATA_WXYZ is defined.
static_assert(sizeof(glm::quat) == sizeof(slerp_quat) && offsetof(glm::quat, w) == offsetof(slerp_quat, w));

static slerp_quat *quats(std::vector<glm::quat> &all) { return reinterpret_cast<slerp_quat *>(all.data()); }

int main() {
    const glm::quat rest(1, 0, 0, 0), bent = glm::angleAxis(2.0f, glm::vec3(1, 2, 2) / 3.0f);
    std::vector<glm::quat> from(60, rest), to(60, bent), out(60);
    const std::vector<float> t(60, 0.25f);

    const slerp_status status = slerp_batch(quats(from), quats(to), t.data(), quats(out), out.size());
    std::printf("batch: %s\n", slerp_status_text(status));

    return glm::length(out.back() - glm::slerp(rest, bent, 0.25f)) < 1e-6f ? 0 : 1;
}
