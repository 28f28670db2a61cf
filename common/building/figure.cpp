#include "common/building/figure.hpp"

#include "common/building/limits.hpp"

namespace farvox {
namespace {

using Triple = std::array<int64_t, 3>;

constexpr int no_axis = -1;

Triple triple_of(BlockPos pos) {
    return {pos.x, pos.y, pos.z};
}

// Takes one step at a time along its longest axis, and rounds the other two.
class Line {
public:
    Line(BlockPos one, BlockPos other) : start_(triple_of(std::min(one, other))) {
        std::ranges::transform(triple_of(std::max(one, other)), start_, span_.begin(), std::minus());
        axis_ = std::ranges::max_element(span_, {}, [](int64_t span) { return std::abs(span); }) - span_.begin();
    }

    int64_t steps() const { return std::abs(span_[axis_]); }

    BlockPos at(int64_t step) const {
        const auto along = [&](size_t axis) {
            const int64_t moved = (2 * std::abs(span_[axis]) * step + steps()) / std::max<int64_t>(2 * steps(), 1);
            return static_cast<int32_t>(start_[axis] + (span_[axis] < 0 ? -moved : moved));
        };
        return {along(0), along(1), along(2)};
    }

    bool covers(BlockPos pos) const {
        return at(std::min(std::abs(triple_of(pos)[axis_] - start_[axis_]), steps())) == pos;
    }

private:
    Triple start_;
    Triple span_{};
    size_t axis_ = 0;
};

// Whether the middle of a cell is in the ellipsoid that fills `box`, drawn out without end along `free_axis`.
bool is_in_ellipsoid(const Cuboid& box, BlockPos pos, int free_axis) {
    const Triple low = triple_of(box.low);
    const Triple high = triple_of(box.high);
    const Triple cell = triple_of(pos);
    double sum = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double share = static_cast<double>(2 * cell[axis] - low[axis] - high[axis]) /
                             static_cast<double>(high[axis] - low[axis] + 1);
        sum += axis == free_axis ? 0 : share * share;
    }
    return sum <= 1;
}

bool covers_round(const Cuboid& box, BlockPos pos, int free_axis, bool hollow) {
    const auto is_open = [&](Face face) { return !is_in_ellipsoid(box, pos.beside(face), free_axis); };
    return is_in_ellipsoid(box, pos, free_axis) && (!hollow || std::ranges::any_of(all_faces, is_open));
}

} // namespace

Figure Figure::sphere(BlockPos centre, int32_t radius, bool hollow) {
    return {FigureKind::sphere, moved_by(centre, -radius, -radius, -radius), moved_by(centre, radius, radius, radius),
            hollow};
}

Figure Figure::cylinder(BlockPos base, int32_t radius, int32_t height, bool hollow) {
    return {FigureKind::cylinder, moved_by(base, -radius, 0, -radius), moved_by(base, radius, height - 1, radius),
            hollow};
}

Result<> Figure::check() const {
    if (kind != FigureKind::line) {
        FARVOX_TRY(Cuboid::between(from, to));
        return axis < 3 ? Result<>() : fail("an axis is 0, 1 or 2, not {}", axis);
    }
    FARVOX_TRY(check_in_world(from));
    FARVOX_TRY(check_in_world(to));
    if (const int64_t length = Line(from, to).steps() + 1; length > limits::line_blocks) {
        return fail("that line has {} blocks, and the limit is {}; do it in parts", length, limits::line_blocks);
    }
    return {};
}

bool Figure::covers(BlockPos pos) const {
    const Cuboid box = bounds();
    if (!box.contains(pos)) {
        return false;
    }
    const bool is_wall = pos.x == box.low.x || pos.x == box.high.x || pos.z == box.low.z || pos.z == box.high.z;
    switch (kind) {
    case FigureKind::box:
        return !hollow || is_wall || pos.y == box.low.y || pos.y == box.high.y;
    case FigureKind::walls:
        return is_wall;
    case FigureKind::line:
        return Line(from, to).covers(pos);
    case FigureKind::sphere:
        return covers_round(box, pos, no_axis, hollow);
    case FigureKind::cylinder:
        return covers_round(box, pos, axis, hollow);
    }
    return false;
}

std::vector<ChunkKey> Figure::chunks() const {
    if (kind != FigureKind::line) {
        return bounds().chunks();
    }
    std::vector<ChunkKey> keys;
    for (const BlockPos pos : cells_of_line(from, to)) {
        if (std::ranges::find(keys, chunk_of(pos)) == keys.end()) {
            keys.push_back(chunk_of(pos));
        }
    }
    std::ranges::sort(keys, {}, [](ChunkKey key) { return std::tuple(key.z, key.x, key.y); });
    return keys;
}

std::vector<BlockPos> cells_of_line(BlockPos from, BlockPos to) {
    const Line line(from, to);
    std::vector<BlockPos> cells;
    for (int64_t step = 0; step <= line.steps(); ++step) {
        cells.push_back(line.at(step));
    }
    return cells;
}

} // namespace farvox
