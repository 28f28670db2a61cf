#include "client/picture/face_mesh.hpp"

#include "client/picture/counting_sort.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace farvox::client {
namespace {

constexpr int facings = face_count + 1;
constexpr int group_count = 4 * facings;
constexpr int region_count = 512;

// Numbers the cubes of four cells along a Z-order curve, so that faces that follow each other lie close together.
uint16_t region_of(const glm::ivec3& cell) {
    constexpr std::array<uint16_t, 8> spread{0, 1, 8, 9, 64, 65, 72, 73};
    return static_cast<uint16_t>(spread[cell.x / 4] | spread[cell.z / 4] << 1U | spread[cell.y / 4] << 2U);
}

std::array<int16_t, 2> in_units(const glm::vec2& uv, float unit) {
    constexpr float most = std::numeric_limits<int16_t>::max();
    const glm::vec2 units = glm::clamp(uv * unit, -most, most);
    return {static_cast<int16_t>(units.x), static_cast<int16_t>(units.y)};
}

bool is_parallelogram(const FaceCorners& corners) {
    constexpr float tolerance = 1e-10F;
    const auto& [first, across, along, opposite] = corners;
    const glm::vec3 skew = first.position + opposite.position - across.position - along.position;
    const glm::vec2 uv_skew = first.uv + opposite.uv - across.uv - along.uv;
    return glm::dot(skew, skew) + glm::dot(uv_skew, uv_skew) < tolerance;
}

} // namespace

std::array<int8_t, 3> packed_normal(const glm::vec3& direction) {
    constexpr float normal_unit = FaceSurface::normal_unit;
    const float length = glm::length(direction);
    const glm::vec3 units = std::isnormal(length) ? direction * (normal_unit / length) : glm::vec3(0, normal_unit, 0);
    return {static_cast<int8_t>(units.x), static_cast<int8_t>(units.y), static_cast<int8_t>(units.z)};
}

void FaceMeshBuilder::add(const FaceCorners& corners, const FaceSurface& surface, const FaceGroup& group) {
    if (is_parallelogram(corners)) {
        add_one(corners, surface, group, false);
        return;
    }
    for (const FaceCorners& half : {corners, FaceCorners{corners[3], corners[2], corners[1], corners[0]}}) {
        if (glm::cross(half[1].position - half[0].position, half[2].position - half[0].position) != glm::vec3(0)) {
            add_one(half, surface, group, true);
        }
    }
}

void FaceMeshBuilder::add(const glm::vec3& origin, const glm::vec3& across, const glm::vec3& along,
                          const FaceSurface& surface, const FaceGroup& group) {
    const int facing = group.facing ? static_cast<int>(*group.facing) : face_count;
    pending_.push_back({origin, across, along, surface, region_of(group.cell),
                        static_cast<uint8_t>(static_cast<int>(group.kind) * facings + facing), false});
}

void FaceMeshBuilder::add_one(const FaceCorners& corners, const FaceSurface& surface, const FaceGroup& group,
                              bool is_triangle) {
    const auto& [first, across, along, opposite] = corners;
    add(first.position, across.position - first.position, along.position - first.position, surface, group);
    pending_.back().is_triangle = is_triangle;

    FaceSurface& own = pending_.back().surface;
    const float unit = surface.whole_side == 0 ? FaceSurface::layer_uv_unit : FaceSurface::whole_uv_unit;
    own.uv = in_units(first.uv, unit);
    own.uv_across = in_units(across.uv - first.uv, unit);
    own.uv_along = in_units(along.uv - first.uv, unit);
    own.lights = {first.light, across.light, along.light, opposite.light};
    own.shades = {first.shade, across.shade, along.shade, opposite.shade};
}

void FaceMeshBuilder::sort() {
    order_.resize(pending_.size());
    std::iota(order_.begin(), order_.end(), 0U);
    counting_sort<region_count>(order_, spare_order_, [&](uint32_t face) { return pending_[face].region; });
    counting_sort<group_count>(spare_order_, order_, [&](uint32_t face) { return pending_[face].group; });
}

FaceMesh FaceMeshBuilder::finish() {
    FaceMesh mesh;
    if (pending_.empty()) {
        return mesh;
    }
    sort();
    std::vector<std::span<const uint32_t>> batches;
    for (std::span<const uint32_t> rest = order_; !rest.empty(); rest = rest.subspan(batches.back().size())) {
        const std::span<const uint32_t> next = rest.first(std::min<size_t>(rest.size(), batch_size));
        const auto is_alike = [&](uint32_t face) { return pending_[face].group == pending_[next.front()].group; };
        batches.emplace_back(next.begin(), std::ranges::partition_point(next, is_alike));
    }
    mesh.batches.reserve(batches.size());
    mesh.surfaces.reserve(batches.size() * batch_size);
    mesh.bounds.resize((batches.size() + batch_size - 1) / batch_size);
    for (const std::span<const uint32_t> members : batches) {
        add_batch(mesh, members);
    }
    pending_.clear();
    return mesh;
}

void FaceMeshBuilder::add_batch(FaceMesh& mesh, std::span<const uint32_t> members) const {
    const size_t number = mesh.batches.size();
    const int group = pending_[members.front()].group;
    FaceBatch& batch = mesh.batches.emplace_back();
    BatchTraits& traits = mesh.traits.emplace_back(BatchTraits{static_cast<FaceKind>(group / facings)});

    glm::vec3 low(std::numeric_limits<float>::max());
    glm::vec3 high = -low;
    for (size_t lane = 0; lane < members.size(); ++lane) {
        const Pending& face = pending_[members[lane]];
        for (int axis = 0; axis < 3; ++axis) {
            batch.origin[axis][lane] = face.origin[axis];
            batch.across[axis][lane] = face.across[axis];
            batch.along[axis][lane] = face.along[axis];
        }
        low = glm::min(low, face.origin + glm::min(face.across, 0.0F) + glm::min(face.along, 0.0F));
        high = glm::max(high, face.origin + glm::max(face.across, 0.0F) + glm::max(face.along, 0.0F));
        traits.triangles |= static_cast<uint16_t>(unsigned{face.is_triangle} << lane);
        mesh.surfaces.push_back(face.surface);
    }
    mesh.surfaces.resize(mesh.batches.size() * batch_size);

    BatchBounds& bounds = mesh.bounds[number / batch_size];
    const size_t lane = number % batch_size;
    for (int axis = 0; axis < 3; ++axis) {
        bounds.centre[axis][lane] = (low[axis] + high[axis]) / 2;
        bounds.half_size[axis][lane] = (high[axis] - low[axis]) / 2;
        bounds.facing[axis][lane] = static_cast<float>(step_of(static_cast<Face>(group % facings), axis));
    }
}

} // namespace farvox::client
