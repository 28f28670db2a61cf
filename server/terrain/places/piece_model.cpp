#include "server/terrain/places/piece_model.hpp"

#include "server/terrain/noise/curves.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <climits>

namespace farvox::server::placing {
namespace {

constexpr Bounds no_cells{INT_MAX, INT_MIN};

void widen(Bounds& bounds, int value) {
    bounds = {std::min(bounds.least, value), std::max(bounds.most, value)};
}

float depth_in_upright(const Stroke& shape, glm::vec3 point) {
    const float height = shape.points[1].y - shape.points[0].y;
    const float radius =
        blend(shape.radius.x, shape.radius.y, height == 0 ? 0 : (point.y - shape.points[0].y) / height);
    const glm::vec3 off = glm::abs(point - shape.points[0]);
    return radius + 0.5F - (shape.form == Stroke::Form::prism ? std::max(off.x, off.z) : length_of(off.x, off.z));
}

// The ellipsoid's equation over its gradient, which is close to the distance near the surface.
float depth_in_ellipsoid(const Stroke& shape, glm::vec3 point) {
    const glm::vec3 radius = shape.radius + 0.5F;
    const glm::vec3 scaled = (point - shape.points[0]) / radius;
    const float size = glm::length(scaled);
    return size == 0 ? std::min({radius.x, radius.y, radius.z}) : size * (1 - size) / glm::length(scaled / radius);
}

float depth_in_limb(const Stroke& shape, glm::vec3 point) {
    const auto segments = static_cast<float>(shape.points.size() - 1);
    float depth = std::numeric_limits<float>::lowest();
    for (size_t at = 0; at + 1 < shape.points.size(); ++at) {
        const glm::vec3 run = shape.points[at + 1] - shape.points[at];
        const glm::vec3 off = point - shape.points[at];
        const float along = limited(glm::dot(off, run) / std::max(glm::dot(run, run), 1e-6F), 0, 1);
        const float radius = blend(shape.radius.x, shape.radius.y, (static_cast<float>(at) + along) / segments);
        depth = std::max(depth, radius + 0.5F - glm::length(off - run * along));
    }
    return depth;
}

// About how far a point lies under the shape's surface. It is negative outside.
float depth_in(const Stroke& shape, glm::vec3 point) {
    switch (shape.form) {
    case Stroke::Form::cylinder:
    case Stroke::Form::prism:
        return depth_in_upright(shape, point);
    case Stroke::Form::ellipsoid:
        return depth_in_ellipsoid(shape, point);
    case Stroke::Form::limb:
        return depth_in_limb(shape, point);
    case Stroke::Form::box:
    case Stroke::Form::sheet:
        break;
    }
    const glm::vec3 depths = shape.radius + 0.5F - glm::abs(point - shape.points[0]);
    return std::min({depths.x, depths.y, depths.z});
}

// The wall of a flat cone is measured sideways, and must be thicker to have no holes.
float wall_of(const Stroke& shape) {
    if (shape.form != Stroke::Form::cylinder && shape.form != Stroke::Form::prism) {
        return shape.hollow;
    }
    const float height = std::max(1.0F, std::abs(shape.points[1].y - shape.points[0].y));
    return shape.hollow * std::max(1.0F, std::abs(shape.radius.x - shape.radius.y) / height);
}

} // namespace

float value_noise(uint64_t seed, glm::vec3 point) {
    const glm::vec3 corner = glm::floor(point);
    const glm::ivec3 cell(corner);
    const glm::vec3 part = point - corner;
    const auto along_x = [&](int y, int z) {
        const uint64_t layer = seed + static_cast<uint32_t>(cell.y + y) * 0xd6e8feb86659fd93ULL;
        return blend(Dice(layer, cell.x, cell.z + z).unit(), Dice(layer, cell.x + 1, cell.z + z).unit(),
                     ramp(0, 1, part.x));
    };
    const auto along_z = [&](int y) { return blend(along_x(y, 0), along_x(y, 1), ramp(0, 1, part.z)); };
    return 2 * blend(along_z(0), along_z(1), ramp(0, 1, part.y)) - 1;
}

class PieceModel::Painter {
public:
    Painter(PieceModel& model, const Stroke& stroke, uint64_t seed) : model_(model), stroke_(stroke), seed_(seed) {}

    void paint_sheet() {
        const glm::ivec3 centre(stroke_.points[0]);
        const Sheet& sheet = *stroke_.sheet;
        for (size_t at = 0; at < sheet.paints.size(); ++at) {
            if (sheet.paints[at] != no_paint) {
                put(offset(rotated(sheet.position(at), stroke_.quarters), {centre.x, centre.y, centre.z}),
                    sheet.paints[at]);
            }
        }
    }

    void paint_shape() {
        const Cuboid& bounds = stroke_.bounds;
        const Cuboid& box = model_.box_;
        for (int z = std::max(bounds.low.z, box.low.z); z <= std::min(bounds.high.z, box.high.z); ++z) {
            for (int x = std::max(bounds.low.x, box.low.x); x <= std::min(bounds.high.x, box.high.x); ++x) {
                paint_column(x, z);
            }
        }
    }

private:
    void paint_column(int x, int z) {
        // A thin limb leaves nearly all of its box empty, so it steps over what its distance shows to be outside.
        const float stride = stroke_.form == Stroke::Form::limb ? 0.6F : 0;
        const float wall = wall_of(stroke_);
        size_t below_top = 0;
        for (int y = stroke_.bounds.high.y; y >= stroke_.bounds.low.y; --y) {
            const glm::vec3 point(x, y, z);
            float depth = depth_in(stroke_, point);
            if (depth <= -stroke_.rough) {
                below_top = 0;
                y -= static_cast<int>((-depth - stroke_.rough) * stride);
                continue;
            }
            if (stroke_.rough > 0 && depth <= wall + stroke_.rough) {
                depth += stroke_.rough * roughness_at(point);
            }
            if (depth <= 0) {
                below_top = 0;
                continue;
            }
            const PaintId skin = below_top < stroke_.top.size() ? stroke_.top[below_top] : stroke_.paint;
            put({x, y, z}, wall > 0 && depth > wall ? stroke_.inside : skin);
            ++below_top;
        }
    }

    float roughness_at(glm::vec3 point) const {
        point /= 2 + 2 * stroke_.rough;
        return limited(value_noise(seed_, point) + 0.45F * value_noise(seed_ + 1, point * 2.3F), -1, 1);
    }

    void put(BlockPos pos, PaintId paint) {
        if (!model_.box_.contains(pos)) {
            return;
        }
        PieceCell& cell = model_.cells_[model_.index(pos)];
        const bool suits = stroke_.only == Stroke::Only::drawn
                               ? cell.paint() != no_paint
                               : stroke_.only == Stroke::Only::anywhere || cell.paint() == stroke_.only_paint;
        if (suits) {
            cell = PieceCell::of(paint, stroke_.quarters);
        }
    }

    PieceModel& model_;
    const Stroke& stroke_;
    uint64_t seed_;
};

PieceModel::PieceModel(const PlaceBook& book, const Piece& piece, uint64_t seed)
    : book_(book), box_(piece.box), size_(box_.size()), cells_(static_cast<size_t>(box_.volume())),
      painted_(static_cast<size_t>(size_.x) * size_.z, no_cells) {
    for (const Stroke& stroke : piece.strokes) {
        // All shapes share the noise, so that one which is drawn inside another follows its bumps.
        Painter painter(*this, stroke, seed);
        stroke.sheet ? painter.paint_sheet() : painter.paint_shape();
    }
    for (size_t column = 0; column < painted_.size(); ++column) {
        for (int y = 0; y < size_.y; ++y) {
            if (cells_[column * size_.y + y].paint() != no_paint) {
                widen(painted_[column], box_.low.y + y);
            }
        }
    }
}

std::span<const Grain> PieceModel::grains(int shift) const {
    std::call_once(grains_made_[shift], [&] { grains_[shift] = make_grains(shift); });
    return grains_[shift];
}

// A grain takes the paint that shows from outside: that of the roof, and in coarse grains that of the wall at the end
// of each cell's row.
std::vector<Grain> PieceModel::make_grains(int shift) const {
    constexpr int roof_weight = 6;
    constexpr int lamp_weight = 60; // so that a place has lights on the night's horizon

    const auto for_each_painted = [&](auto visit) {
        for (int z = box_.low.z; z <= box_.high.z; ++z) {
            for (int x = box_.low.x; x <= box_.high.x; ++x) {
                for (int y = painted(x, z).most; y >= painted(x, z).least; --y) {
                    visit(BlockPos{x, y, z});
                }
            }
        }
    };
    std::vector<Bounds> rows(static_cast<size_t>(size_.y) * size_.z, no_cells);  // along X
    std::vector<Bounds> files(static_cast<size_t>(size_.y) * size_.x, no_cells); // along Z
    std::vector<int> roofs(painted_.size(), INT_MIN);
    const auto row_of = [&](BlockPos pos) -> Bounds& {
        return rows[(pos.z - box_.low.z) * size_.y + pos.y - box_.low.y];
    };
    const auto file_of = [&](BlockPos pos) -> Bounds& {
        return files[(pos.x - box_.low.x) * size_.y + pos.y - box_.low.y];
    };
    for_each_painted([&](BlockPos pos) {
        if (has_bulk(pos)) {
            widen(row_of(pos), pos.x);
            widen(file_of(pos), pos.z);
            roofs[column_index(pos.x, pos.z)] = std::max(roofs[column_index(pos.x, pos.z)], pos.y);
        }
    });

    std::vector<Grain> made;
    const BlockPos first{box_.low.x >> shift, box_.low.y >> shift, box_.low.z >> shift};
    const BoxSize across = Cuboid{first, {box_.high.x >> shift, box_.high.y >> shift, box_.high.z >> shift}}.size();
    std::vector<uint32_t> numbers(static_cast<size_t>(across.x) * across.y * across.z); // in `made`, from 1
    const auto grain_at = [&](BlockPos pos) -> Grain& {
        const BlockPos at{pos.x >> shift, pos.y >> shift, pos.z >> shift};
        uint32_t& number = numbers[((at.z - first.z) * across.x + at.x - first.x) * across.y + at.y - first.y];
        if (number == 0) {
            const int width = 1 << shift;
            made.push_back({{at.x * width + width / 2, at.y * width + width / 2, at.z * width + width / 2}});
            number = static_cast<uint32_t>(made.size());
        }
        return made[number - 1];
    };
    for_each_painted([&](BlockPos pos) {
        const Bounds row = row_of(pos);
        const Bounds file = file_of(pos);
        const int roof = roofs[column_index(pos.x, pos.z)];
        const bool is_solid = has_bulk(pos);
        const bool is_enclosed =
            pos.y <= roof && pos.x >= row.least && pos.x <= row.most && pos.z >= file.least && pos.z <= file.most;
        if (!is_enclosed && at(pos).paint() == no_paint) {
            return;
        }
        Grain& grain = grain_at(pos);
        grain.solid += is_solid ? 1 : 0;
        grain.enclosed += is_enclosed ? 1 : 0;
        grain.dug += !is_solid && at(pos).paint() != no_paint ? 1 : 0;
        const bool is_outer = pos.x == row.least || pos.x == row.most || pos.z == file.least || pos.z == file.most;
        if (is_solid && (pos.y == roof || is_outer)) {
            const int weight = pos.y == roof ? roof_weight : roof_weight / 2;
            grain.look.add(at(pos).paint(), book_.paints[at(pos).paint()].is_lamp ? lamp_weight : weight);
        } else if (shift < 2 ? is_solid : is_enclosed) {
            grain.look.add(at(shift < 2 ? pos : BlockPos{row.least, pos.y, pos.z}).paint(), 1);
        }
    });
    return made;
}

} // namespace farvox::server::placing
