#include "common/sim/aiming.hpp"

#include "common/sim/sight.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox {
namespace {

class OnlySolids final : public BlockSource {
public:
    explicit OnlySolids(const BlockSource& world) : world_(world) {}

    std::optional<StateId> block(BlockPos pos) const override {
        const std::optional<StateId> id = world_.block(pos);
        return id && !world_.registry()[*id].solid ? air : id;
    }

    const BlockRegistry& registry() const override { return world_.registry(); }

private:
    const BlockSource& world_;
};

} // namespace

std::optional<RayHit> raycast_solid(const BlockSource& world, const glm::dvec3& origin, const glm::dvec3& direction,
                                    double max_distance) {
    return raycast(OnlySolids(world), origin, direction, max_distance);
}

bool can_see_cell(const BlockSource& world, const glm::dvec3& eye, BlockPos cell) {
    const Shape shape = world.state_at(cell).shape;
    if (shape != Shape::none && shape != Shape::liquid) {
        return can_see(world, eye, cell);
    }
    constexpr std::array shares{0.5, 0.95, 0.05};
    for (size_t point = 0; point < 27; ++point) {
        const glm::dvec3 share(shares[point % 3], shares[point / 9], shares[point / 3 % 3]);
        const glm::dvec3 way = corner_of(cell) + share - eye;
        const double length = glm::length(way);
        if (length == 0 || !raycast_solid(world, eye, way / length, length)) {
            return true;
        }
    }
    return false;
}

Face likely_face(const BlockSource& world, const glm::dvec3& eye, BlockPos cell) {
    const glm::dvec3 way = eye - (corner_of(cell) + 0.5);
    const auto merit = [&](Face face) {
        const double facing = glm::dot(way, corner_of(BlockPos().beside(face)));
        const bool shows = facing > 0.5 && !world.state_at(cell.beside(face)).solid;
        return std::tuple(shows, shows && face == Face::up, facing);
    };
    return std::ranges::max(all_faces, {}, merit);
}

// The flight's time t has |way + up * gravity * t^2 / 2| = speed * t, which is a quadratic in t^2.
std::optional<glm::dvec3> direction_of_shot(const glm::dvec3& way, double speed, double gravity) {
    const double b = speed * speed - gravity * way.y;
    const double discriminant = b * b - gravity * gravity * glm::dot(way, way);
    if (discriminant < 0 || b <= 0 || way == glm::dvec3(0)) {
        return std::nullopt;
    }
    const double time_squared = 2 * glm::dot(way, way) / (b + std::sqrt(discriminant));
    return glm::normalize(way + glm::dvec3(0, gravity * time_squared / 2, 0));
}

} // namespace farvox
