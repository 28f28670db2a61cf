// The grains of the pieces are counted into the cells of the level. A building is first moved, by less than half a
// cell, so that its middle is that of a cell and its floor lies on the level's ground: a tower that straddled four
// cells would be twice as wide as it need be.

#include "server/terrain/places/far_cells.hpp"

#include "server/terrain/land/surface.hpp"

#include <unordered_map>

namespace farvox::server::placing {
namespace {

// Up to here a cell is smaller than a room, so windows, arches and pits show.
constexpr int last_level_with_rooms = 2;

struct FarCount {
    int solid = 0;
    int enclosed = 0;
    int dug = 0;
    Vote<StateId> look;
    bool stands = false;
};

class FarCounter {
public:
    FarCounter(const PlaceBook& book, const Layout& layout, int level)
        : book_(book), layout_(layout), level_(level), width_(1 << level) {}

    void count(const PlacedPiece& placed, const PieceModel& model) {
        const Piece& piece = book_.pieces[placed.piece];
        const BlockPos anchor = cell_of_anchor(placed.anchor);
        const int centring = level_ > 1 ? width_ / 2 : 0;
        const BlockPos shift =
            level_ > 1 ? BlockPos{centring, 0, centring} : BlockPos{placed.anchor.x & 1, 0, placed.anchor.z & 1};
        const bool has_feet = placed.fit == Fit::ground || piece.foundation != no_paint;
        for (const Grain& grain : model.grains(std::min(level_ - 1, coarsest_grain))) {
            if (piece.decay > 0 && grain.middle.y >= standing_height(piece, placed, grain.middle.x, grain.middle.z)) {
                continue;
            }
            const BlockPos pos = offset(relative(placed.to_world(grain.middle), placed.anchor), shift);
            FarCount& cell = counts_[offset(anchor, {pos.x >> level_, pos.y >> level_, pos.z >> level_})];
            cell.solid += grain.solid;
            cell.enclosed += grain.enclosed;
            cell.dug += placed.is_flooded ? 0 : grain.dug;
            cell.stands = cell.stands || (has_feet && grain.enclosed > 0 && grain.middle.y < std::min(width_, 8));
            if (const StateId state = book_.paints[grain.look.leader].in_style(layout_.style).from_afar; state != air) {
                cell.look.add(state, std::max(grain.look.lead, 1));
            }
        }
    }

    std::vector<FarCell> cells() const {
        std::vector<FarCell> found;
        for (const auto& [pos, cell] : counts_) {
            if (cell.look.leader != air && is_filled(pos, cell)) {
                found.push_back({pos, cell.look.leader, cell.stands});
            } else if (level_ <= last_level_with_rooms && 2 * cell.dug > width_ * width_ * width_) {
                found.push_back({pos, air});
            }
        }
        std::ranges::sort(found, {}, &FarCell::pos);
        return found;
    }

private:
    BlockPos cell_of_anchor(BlockPos anchor) const {
        return {anchor.x >> level_, cells_high(static_cast<float>(anchor.y), level_), anchor.z >> level_};
    }

    bool is_a_body(int enclosed) const { return 5 * enclosed >= 2 * width_ * width_ * width_; }

    // A thin wall fills a cell too, unless it is only the skin of a body that fills the next.
    bool is_filled(BlockPos pos, const FarCount& cell) const {
        if (level_ <= last_level_with_rooms) {
            return 2 * cell.solid >= width_ * width_;
        }
        const BlockPos axis = cell_of_anchor(layout_.place.origin);
        if (layout_.place.kind.is_landmark && pos.x == axis.x && pos.z == axis.z && cell.solid >= 2 * width_) {
            return true;
        }
        if (is_a_body(cell.enclosed)) {
            return true;
        }
        const auto is_beside_a_body = [&](Face side) {
            const auto next = counts_.find(pos.beside(side));
            return next != counts_.end() && is_a_body(next->second.enclosed) &&
                   next->second.enclosed > 3 * cell.enclosed;
        };
        return 4 * cell.solid >= 3 * width_ * width_ &&
               std::ranges::none_of(std::array{Face::west, Face::east, Face::north, Face::south}, is_beside_a_body);
    }

    const PlaceBook& book_;
    const Layout& layout_;
    int level_;
    int width_;
    std::unordered_map<BlockPos, FarCount, KeyHash> counts_;
};

} // namespace

std::vector<FarCell> far_cells_of(const PlaceBook& book, const Layout& layout, const ModelOf& model_of, int level) {
    FarCounter counter(book, layout, level);
    for (const PlacedPiece& placed : layout.pieces) {
        if (placed.fit == Fit::ground || placed.fit == Fit::rigid) {
            counter.count(placed, model_of(placed));
        }
    }
    return counter.cells();
}

} // namespace farvox::server::placing
