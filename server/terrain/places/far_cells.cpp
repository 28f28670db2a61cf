// The grains of the pieces are gathered into the cells of the level. Each cell is drawn as the box around its grains,
// so a building has its true size and place however it lies on the grid.

#include "server/terrain/places/far_cells.hpp"

#include "server/terrain/far/lamp_exits.hpp"

#include <algorithm>
#include <climits>
#include <unordered_map>

namespace farvox::server::placing {
namespace {

// Up to here a cell is smaller than a room, so pits show.
constexpr int last_level_with_pits = 2;

// Beyond this level a house is within one cell, and it is no matter which window a lamp shines through.
constexpr int last_level_with_windows = 3;
constexpr uint8_t usual_loss = 4;

struct FarCount {
    Cuboid bounds{{INT_MAX, INT_MAX, INT_MAX}, {INT_MIN, INT_MIN, INT_MIN}};
    int solid = 0;
    int thin = 0;
    int dug = 0;
    Mixture look;
    bool stands = false;
};

bool has_fallen(const Piece& piece, const PlacedPiece& placed, BlockPos pos) {
    return piece.decay > 0 && pos.y >= standing_height(piece, placed, pos.x, pos.z);
}

class FarCounter {
public:
    FarCounter(const PlaceBook& book, const Layout& layout, int level)
        : book_(book), layout_(layout), level_(level), width_(1 << level) {}

    void count(const PlacedPiece& placed, const PieceModel& model) {
        const Piece& piece = book_.pieces[placed.piece];
        const bool has_feet = placed.fit == Fit::ground || piece.foundation != no_paint;
        for (const Grain& grain : model.grains(std::min(level_ - 1, coarsest_grain))) {
            const Cuboid& in_piece = grain.bounds;
            if (has_fallen(piece, placed, in_piece.low)) {
                continue;
            }
            const BlockPos one = placed.to_world(in_piece.low);
            const BlockPos other = placed.to_world(in_piece.high);
            const auto middle = [&](int32_t a, int32_t b) { return (a + (b - a) / 2) >> level_; };
            FarCount& cell = counts_[{middle(one.x, other.x), middle(one.y, other.y), middle(one.z, other.z)}];
            cell.dug += placed.is_flooded ? 0 : grain.dug;
            if (grain.solid + grain.thin == 0) {
                continue;
            }
            widen(cell.bounds, one);
            widen(cell.bounds, other);
            cell.solid += grain.solid;
            cell.thin += grain.thin;
            cell.stands = cell.stands || (has_feet && grain.solid > 0 && in_piece.low.y <= 0);
            for (const Mixture::Part& part : grain.look.parts()) {
                if (const StateId state = part.weight > 0 ? state_of(part.value) : air; state != air) {
                    cell.look.add(state, part.weight);
                }
            }
        }
    }

    std::vector<FarCell> cells() const {
        std::vector<FarCell> found;
        for (const auto& [pos, cell] : counts_) {
            if (!cell.look.empty() && shows(cell)) {
                found.push_back({pos, cell.look.first(), box_of(pos, cell), cell.look.second(), cell.stands});
            } else if (level_ <= last_level_with_pits && 2 * cell.dug > width_ * width_ * width_) {
                found.push_back({pos});
            }
        }
        std::ranges::sort(found, {}, &FarCell::pos);
        return found;
    }

private:
    StateId state_of(PaintId paint) const { return book_.paints[paint].in_style(layout_.style).from_afar; }

    // Not a speck, nor a few scraps that lie far apart.
    bool shows(const FarCount& cell) const {
        constexpr int sparsest = 5;

        const BoxSize size = cell.bounds.size();
        const int broadest = std::max({size.x * size.y, size.x * size.z, size.y * size.z});
        return std::max({size.x, size.y, size.z}) * eighths > width_ && (cell.solid + cell.thin) * sparsest >= broadest;
    }

    // Where it is one block across and mostly of thin blocks, as a fence is, it is drawn thinner still.
    FarBox box_of(BlockPos pos, const FarCount& cell) const {
        const Cuboid& bounds = cell.bounds;
        const std::array low{bounds.low.x - pos.x * width_, bounds.low.y - pos.y * width_,
                             bounds.low.z - pos.z * width_};
        const std::array size{bounds.size().x, bounds.size().y, bounds.size().z};
        FarBox box;
        for (size_t axis = 0; axis < 3; ++axis) {
            const int whole = std::max(1, (size[axis] * eighths + width_ / 2) >> level_);
            const int length = axis != 1 && size[axis] == 1 && cell.solid == 0 ? 1 : whole;
            const int first = ((low[axis] * eighths + width_ / 2) >> level_) + (whole - length) / 2;
            box.low[axis] = static_cast<int8_t>(std::clamp(first, -FarBox::overhang, eighths - 1));
            box.high[axis] = static_cast<int8_t>(std::clamp(box.low[axis] + length, 1, eighths + FarBox::overhang));
        }
        return box;
    }

    const PlaceBook& book_;
    const Layout& layout_;
    int level_;
    int width_;
    std::unordered_map<BlockPos, FarCount, KeyHash> counts_;
};

bool stands_by_itself(const PlacedPiece& placed) {
    return placed.fit == Fit::ground || placed.fit == Fit::rigid;
}

class LampFinder {
public:
    LampFinder(const PlaceBook& book, const Layout& layout, const ModelOf& model_of, int level)
        : book_(book), layout_(layout), model_of_(model_of), level_(level) {}

    void add(const PlacedPiece& placed, std::vector<PlaceLamp>& lamps) {
        const PieceModel& model = model_of_(placed);
        if (!model.lamps().empty()) {
            find_neighbours(placed);
        }
        for (const BlockPos in_piece : model.lamps()) {
            const StateId state = book_.paints[model.at(in_piece).paint()].in_style(layout_.style).lamp;
            const BlockPos pos = placed.to_world(in_piece);
            if (state == air || has_fallen(book_.pieces[placed.piece], placed, in_piece)) {
                continue;
            }
            if (placed.fit == Fit::follow) {
                lamps.push_back({{pos.x, in_piece.y, pos.z}, state, 0, true});
            } else if (level_ > last_level_with_windows) {
                lamps.push_back(
                    {pos, state, airspace_at(pos.beside(Face::up)) == Airspace::open ? uint8_t{0} : usual_loss});
            } else {
                for (const LampExit& exit : find_lamp_exits(pos, [&](BlockPos at) { return airspace_at(at); })) {
                    lamps.push_back({exit.pos, state, static_cast<uint8_t>(exit.steps)});
                }
            }
        }
    }

private:
    void find_neighbours(const PlacedPiece& placed) {
        constexpr int light_reach = 8;

        ground_ = placed.anchor.y;
        near_.clear();
        for (const PlacedPiece& other : layout_.pieces) {
            if (stands_by_itself(other) && area_under(other.box).touches(area_under(placed.box).grown(light_reach))) {
                near_.emplace_back(&other, &model_of_(other));
            }
        }
    }

    // The piece that was painted last has the cell.
    Airspace airspace_at(BlockPos pos) const {
        bool is_closed = pos.y < ground_;
        bool is_covered = false;
        for (const auto& [placed, model] : near_) {
            if (area_under(placed->box).holds(pos.x, pos.z)) {
                const BlockPos in_piece = placed->to_piece(pos);
                const PaintId paint = model->at(in_piece).paint();
                is_closed = paint == no_paint ? is_closed : book_.paints[paint].stops_light;
                is_covered = is_covered || model->roof(in_piece.x, in_piece.z) >= in_piece.y;
            }
        }
        return is_closed ? Airspace::closed : is_covered ? Airspace::covered : Airspace::open;
    }

    const PlaceBook& book_;
    const Layout& layout_;
    const ModelOf& model_of_;
    int level_;
    int ground_ = 0;
    std::vector<std::pair<const PlacedPiece*, const PieceModel*>> near_;
};

} // namespace

FarPlace far_place_of(const PlaceBook& book, const Layout& layout, const ModelOf& model_of, int level) {
    FarPlace place;
    FarCounter counter(book, layout, level);
    LampFinder lamps(book, layout, model_of, level);
    for (const PlacedPiece& placed : layout.pieces) {
        if (stands_by_itself(placed)) {
            counter.count(placed, model_of(placed));
        }
        if (placed.fit != Fit::buried) {
            lamps.add(placed, place.lamps);
        }
    }
    place.cells = counter.cells();
    return place;
}

} // namespace farvox::server::placing
