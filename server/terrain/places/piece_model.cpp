#include "server/terrain/places/piece_model.hpp"

#include "server/terrain/noise/curves.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <climits>

namespace farvox::server::placing {
namespace {

constexpr Bounds no_cells{INT_MAX, INT_MIN};

void include(Bounds& bounds, int value) {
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
      painted_(static_cast<size_t>(size_.x) * size_.z, no_cells), roofs_(painted_.size(), INT_MIN) {
    for (const Stroke& stroke : piece.strokes) {
        // All shapes share the noise, so that one which is drawn inside another follows its bumps.
        Painter painter(*this, stroke, seed);
        stroke.sheet ? painter.paint_sheet() : painter.paint_shape();
    }
    for (size_t column = 0; column < painted_.size(); ++column) {
        for (int y = 0; y < size_.y; ++y) {
            const PaintId paint = cells_[column * size_.y + y].paint();
            if (paint == no_paint) {
                continue;
            }
            include(painted_[column], box_.low.y + y);
            roofs_[column] = book.paints[paint].has_bulk ? box_.low.y + y : roofs_[column];
            if (book.paints[paint].is_lamp) {
                const auto place = static_cast<int>(column);
                lamps_.push_back(offset(box_.low, {place % size_.x, y, place / size_.x}));
            }
        }
    }
}

std::span<const Grain> PieceModel::grains(int shift) const {
    std::call_once(grains_made_[shift], [&] { grains_[shift] = make_grains(shift); });
    return grains_[shift];
}

// How much a cell counts towards its grain's colour: by the faces that it shows, and most by those that face outdoors.
int PieceModel::weight_of(BlockPos pos) const {
    constexpr int roof_weight = 12;
    constexpr int outer_weight = 8;

    int weight = pos.y == roof(pos.x, pos.z) ? roof_weight : hides(pos.beside(Face::up)) ? 0 : 1;
    for (const Face side : {Face::west, Face::east, Face::north, Face::south}) {
        const BlockPos next = pos.beside(side);
        const bool is_outdoors = !box_.contains(next) || roof(next.x, next.z) < next.y;
        weight += is_outdoors ? outer_weight : hides(next) ? 0 : 2;
    }
    return weight;
}

std::vector<Grain> PieceModel::make_grains(int shift) const {
    std::vector<Grain> made;
    const BlockPos first{box_.low.x >> shift, box_.low.y >> shift, box_.low.z >> shift};
    const BoxSize across = Cuboid{first, {box_.high.x >> shift, box_.high.y >> shift, box_.high.z >> shift}}.size();
    std::vector<uint32_t> numbers(static_cast<size_t>(across.x) * across.y * across.z); // in `made`, from 1
    const auto add = [&](BlockPos pos, PaintId id) {
        const BlockPos at{pos.x >> shift, pos.y >> shift, pos.z >> shift};
        uint32_t& number = numbers[((at.z - first.z) * across.x + at.x - first.x) * across.y + at.y - first.y];
        if (number == 0) {
            made.push_back({{pos, pos}});
            number = static_cast<uint32_t>(made.size());
        }
        Grain& grain = made[number - 1];
        const Paint& paint = book_.paints[id];
        if (!paint.has_bulk && !paint.is_thin) {
            ++grain.dug;
            return;
        }
        grain.bounds = grain.solid + grain.thin == 0 ? Cuboid{pos, pos} : grain.bounds;
        widen(grain.bounds, pos);
        ++(paint.has_bulk ? grain.solid : grain.thin);
        const bool is_sampled = shift < 2 || (pos.x + 2 * pos.y + 3 * pos.z) % 5 == 0;
        if (const int weight = !is_sampled      ? 0
                               : paint.has_bulk ? weight_of(pos)
                                                : 2;
            weight > 0 || grain.look.empty()) {
            grain.look.add(id, std::max(weight, 1));
        }
    };
    for (int z = box_.low.z; z <= box_.high.z; ++z) {
        for (int x = box_.low.x; x <= box_.high.x; ++x) {
            for (int y = painted(x, z).most; y >= painted(x, z).least; --y) {
                if (const PaintId paint = cells_[index({x, y, z})].paint(); paint != no_paint) {
                    add({x, y, z}, paint);
                }
            }
        }
    }
    return made;
}

} // namespace farvox::server::placing
