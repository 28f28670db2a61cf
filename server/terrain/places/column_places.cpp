#include "server/terrain/places/column_places.hpp"

#include "common/sim/blocks/joins.hpp"
#include "server/terrain/places/limits.hpp"
#include "server/terrain/terrain.hpp"

#include <ranges>

namespace farvox::server {
namespace {

// Beyond this level a road is far narrower than a cell.
constexpr int last_level_with_roads = 3;

// Calls `visit` for each x and z that both areas hold.
template <typename Visit>
void for_each_shared(const Area& one, const Area& other, Visit visit) {
    for (int32_t z = std::max(one.min_z, other.min_z); z <= std::min(one.max_z, other.max_z); ++z) {
        for (int32_t x = std::max(one.min_x, other.min_x); x <= std::min(one.max_x, other.max_x); ++x) {
            visit(x, z);
        }
    }
}

} // namespace

// The blocks of one placed piece, at its own coordinates and before it is turned. Joins are mended from these alone,
// so they come out the same on both sides of a chunk's border.
class ColumnPlaces::PieceBlocks final : public BlockSource {
public:
    PieceBlocks(const ColumnPlaces& column, const Part& part)
        : atlas_(column.atlas_), blocks_(*column.terrain_.registry), placed_(*part.placed), style_(part.layout->style),
          piece_(atlas_.book().pieces[placed_.piece]), model_(atlas_.model_of(placed_)) {}

    std::optional<StateId> block(BlockPos pos) const override {
        const placing::PieceCell cell = model_.at(pos);
        const bool stands = pos.y < placing::standing_height(piece_, placed_, pos.x, pos.z);
        return stands ? atlas_.turn(choose(cell.paint(), pos).state.value_or(air), cell.quarters()) : air;
    }

    const BlockRegistry& registry() const override { return blocks_; }

    // As it is in the world. Nothing leaves the terrain.
    std::optional<StateId> drawn(BlockPos pos) const {
        static const CellTest all_are_new = [](BlockPos /*pos*/) { return true; };
        const placing::PieceCell cell = model_.at(pos);
        const placing::BlockMix::Choice& choice = choose(cell.paint(), pos);
        if (!choice.state) {
            return std::nullopt;
        }
        return choice.mends ? atlas_.turn(mended(*this, pos, all_are_new), placed_.quarters)
                            : atlas_.turn(*choice.state, cell.quarters() + placed_.quarters);
    }

    std::optional<StateId> painted(placing::PaintId paint, BlockPos pos) const {
        const std::optional<StateId> state = choose(paint, pos).state;
        return state ? std::optional(atlas_.turn(*state, placed_.quarters)) : std::nullopt;
    }

    // Whether it is paved there, and has nothing on the paving.
    bool takes_a_step(int x, int z) const {
        const auto is_here = [&](const placing::SpotMark& mark) { return mark.spot.pos == BlockPos{x, 0, z}; };
        return piece_.step != placing::no_paint && atlas_.book().paints[model_.at({x, -1, z}).paint()].has_bulk &&
               block({x, 0, z}) == air && std::ranges::none_of(piece_.spots, is_here);
    }

    const placing::Piece& piece() const { return piece_; }
    const placing::PieceModel& model() const { return model_; }

private:
    const placing::BlockMix::Choice& choose(placing::PaintId paint, BlockPos pos) const {
        const std::vector<placing::BlockMix::Choice>& choices = atlas_.book().paints[paint].in_style(style_).choices;
        if (choices.size() == 1) {
            return choices.front();
        }
        const float roll = Dice(mix_bits(placed_.seed + static_cast<uint32_t>(pos.y)), pos.x, pos.z).unit();
        return *std::find_if(choices.begin(), choices.end() - 1, [&](const auto& each) { return roll < each.up_to; });
    }

    const placing::Atlas& atlas_;
    const BlockRegistry& blocks_;
    const placing::PlacedPiece& placed_;
    size_t style_;
    const placing::Piece& piece_;
    const placing::PieceModel& model_;
};

ColumnPlaces::ColumnPlaces(const Terrain& terrain, ColumnKey key, const Area& surveyed)
    : terrain_(terrain), atlas_(*terrain.places), key_(key),
      area_{key.first_block_x(), key.first_block_z(), key.first_block_x() + key.width_blocks() - 1,
            key.first_block_z() + key.width_blocks() - 1},
      squares_(atlas_.showing_in(surveyed, key.level)) {
    for (const placing::Atlas::SquarePtr& square : squares_) {
        earthworks_.add_near(square->layout->earthworks, surveyed);
    }
}

void ColumnPlaces::settle_on(Surface& surface) {
    surface_ = &surface;
    for (const placing::Atlas::SquarePtr& square : squares_) {
        const placing::Layout& layout = *square->layout;
        if (!placing::area_under(layout.place.box).grown(key_.level > 0 ? 2 << key_.level : 0).touches(area_)) {
            continue;
        }
        for (const placing::PlacedPiece& placed : layout.pieces) {
            if (!placing::area_under(placed.box).touches(area_)) {
                continue;
            }
            if (key_.level == 0) {
                add_part(layout, placed, surface);
            } else if (placed.fit == placing::Fit::follow && key_.level <= last_level_with_roads) {
                add_far_road(layout, placed);
            }
        }
        if (key_.level == 0) {
            std::ranges::for_each(layout.openings, [&](const placing::Opening& opening) { add_opening(opening); });
        } else {
            const placing::FarPlace& far = atlas_.far_place(*square, key_.level);
            add_far_cells(far.cells);
            add_far_lamps(far.lamps);
        }
    }
}

void ColumnPlaces::add_part(const placing::Layout& layout, const placing::PlacedPiece& placed, Surface& surface) {
    Part& part = parts_.emplace_back(Part{&layout, &placed});
    const PieceBlocks blocks(*this, part);
    const placing::Piece& piece = blocks.piece();
    const bool is_under_water = atlas_.book().rules[layout.kind].on == placing::Setting::sea_bed;
    for_each_shared(placing::area_under(placed.box), area_, [&](int32_t x, int32_t z) {
        const BlockPos in_piece = placed.to_piece({x, 0, z});
        placing::Bounds painted = blocks.model().painted(in_piece.x, in_piece.z);
        painted.most = std::min(painted.most, placing::standing_height(piece, placed, in_piece.x, in_piece.z) - 1);
        if (painted.least > painted.most) {
            return;
        }
        const int cell = local_of({x, 0, z}).column_index();
        const int ground = surface.ground[cell];
        const int land = is_under_water ? ground : surface.water[cell];
        const int base = placed.fit == placing::Fit::follow ? land : placed.origin.y;
        const auto paint_at = [&](int y) { return blocks.model().at({in_piece.x, y, in_piece.z}).paint(); };

        Stack stack{
            cell, in_piece.x, in_piece.z, base, base + painted.least, base + painted.most, base + painted.least};
        if (piece.foundation != placing::no_paint && painted.least <= std::max(piece.box.low.y, 0) &&
            atlas_.book().paints[paint_at(painted.least)].has_bulk) {
            stack.footing = std::clamp(ground, stack.bottom - limits::place_foundation, stack.bottom);
        }
        if (paint_at(ground - base) != placing::no_paint || paint_at(ground - base - 1) != placing::no_paint) {
            surface.plant[cell] = air;
        }
        if (placed.fit == placing::Fit::follow && surface.sloped[cell] != 0 &&
            blocks.takes_a_step(in_piece.x, in_piece.z)) {
            runs_.push_back({cell, base, base, blocks.painted(piece.step, {in_piece.x, 0, in_piece.z}).value_or(air)});
            cover(cell, base, base);
        }
        cover(cell, stack.footing, stack.top);
        part.stacks.push_back(stack);
    });
}

void ColumnPlaces::add_opening(const placing::Opening& opening) {
    const Cuboid& box = opening.box;
    for_each_shared(placing::area_under(box), area_, [&](int32_t x, int32_t z) {
        const int cell = local_of({x, 0, z}).column_index();
        runs_.push_back({cell, box.low.y, box.high.y, air});
        if (opening.is_flooded) {
            runs_.push_back({cell, box.low.y, std::min(box.high.y, -1), terrain_.data.water});
        }
        cover(cell, box.low.y, box.high.y);
    });
}

// From the top down, so that a pit is dug as deep as it goes.
void ColumnPlaces::add_far_cells(std::span<const placing::FarCell> cells) {
    Surface& surface = *surface_;
    for (const placing::FarCell& far : cells | std::views::reverse) {
        if (far.pos.x >> chunk_shift != key_.x || far.pos.z >> chunk_shift != key_.z) {
            continue;
        }
        const auto line = static_cast<uint16_t>(local_of(far.pos).column_index());
        const bool is_dry = surface.water[line] == surface.ground[line];
        if (far.state == air) {
            if (is_dry && far.pos.y == surface.ground[line] - 1) {
                surface.ground[line] = surface.water[line] = static_cast<int16_t>(far.pos.y);
                surface.rock[line] = std::min(surface.rock[line], surface.ground[line]);
                surface.lowest_ground = std::min(surface.lowest_ground, far.pos.y);
                surface.rise[line] = 0;
                surface.mix[line] = {};
            }
            continue;
        }

        const int footing = far.stands ? eighths + (limits::place_foundation * eighths >> key_.level) : 0;
        const int floor = far.pos.y * eighths;
        const Span span{line, floor + far.box.low[1] - footing, floor + far.box.high[1], far.box, far.state, far.mix};
        const int ground = surface.ground[line] * eighths + surface.rise[line];
        if (span.top > ground) {
            far_spans_.push_back(span);
        } else if (is_dry && span.top >= ground - 1 && (*terrain_.registry)[far.state].is_opaque_cube()) {
            const int area = (far.box.high[0] - far.box.low[0]) * (far.box.high[2] - far.box.low[2]);
            surface.top[line] = 2 * area > eighths * eighths ? far.state : surface.top[line];
        }
    }
}

void ColumnPlaces::add_far_lamps(std::span<const placing::PlaceLamp> lamps) {
    const auto middle_of = [&](int block) { return (block * eighths + eighths / 2) >> key_.level; };
    for (const placing::PlaceLamp& lamp : lamps) {
        if (!area_.holds(lamp.pos.x, lamp.pos.z)) {
            continue;
        }
        const int x = middle_of(lamp.pos.x - area_.min_x);
        const int z = middle_of(lamp.pos.z - area_.min_z);
        const int line = LocalPos{x >> eighth_shift, 0, z >> eighth_shift}.column_index();
        const int ground = surface_->ground[line] * eighths + surface_->rise[line];
        const int land = surface_->water[line] > surface_->ground[line] ? surface_->water[line] * eighths : ground;
        const int y = middle_of(lamp.pos.y) + (lamp.follows ? land : 0);
        if (y > ground - eighths / 2) {
            far_lamps_.push_back(
                {{static_cast<int16_t>(x), static_cast<int16_t>(std::max(y, ground)), static_cast<int16_t>(z)},
                 lamp.state,
                 lamp.loss});
        }
    }
}

// It gives its colour to the top of each cell whose middle it covers, and over water it is a deck.
void ColumnPlaces::add_far_road(const placing::Layout& layout, const placing::PlacedPiece& placed) {
    const int level = key_.level;
    const placing::PieceModel& model = atlas_.model_of(placed);
    const auto in_cells = [&](const Area& area) {
        return Area{area.min_x >> level, area.min_z >> level, area.max_x >> level, area.max_z >> level};
    };
    for_each_shared(in_cells(placing::area_under(placed.box)), in_cells(area_), [&](int32_t x, int32_t z) {
        const int width = 1 << level;
        const BlockPos pos = placed.to_piece({x * width + width / 2, placed.origin.y - 1, z * width + width / 2});
        const StateId state = atlas_.book().paints[model.at(pos).paint()].in_style(layout.style).from_afar;
        const BlockState& paving = (*terrain_.registry)[state];
        const auto line = static_cast<uint16_t>(local_of({x, 0, z}).column_index());
        if (!paving.has_bulk() || paving.look == Look::translucent) {
            return;
        }
        if (const int water = surface_->water[line] * eighths; surface_->water[line] > surface_->ground[line]) {
            far_spans_.push_back({line, water - (eighths >> level), water + 1, {}, state});
        } else {
            surface_->top[line] = state;
        }
    });
}

void ColumnPlaces::cover(int cell, int bottom, int top) {
    tops_.resize(chunk_area, limits::world_bottom);
    tops_[cell] = std::max(tops_[cell], static_cast<int16_t>(top + 1));
    bottom_ = std::min(bottom_, bottom);
    top_ = std::max(top_, top + 1);
}

void ColumnPlaces::raise_to_tops(Plane<int16_t>& tops) const {
    for (size_t cell = 0; cell < tops_.size(); ++cell) {
        tops[cell] = std::max(tops[cell], tops_[cell]);
    }
}

bool ColumnPlaces::touches(int32_t chunk_y) const {
    return chunk_y * chunk_size < top_ && (chunk_y + 1) * chunk_size > bottom_;
}

void ColumnPlaces::paint(int32_t chunk_y, Cells& cells) const {
    if (!touches(chunk_y)) {
        return;
    }
    const int first_y = chunk_y * chunk_size;
    for (const Part& part : parts_) {
        paint_part(part, first_y, cells);
    }
    for (const Run& run : runs_) {
        for (int y = std::max(run.bottom - first_y, 0); y <= std::min(run.top - first_y, chunk_size - 1); ++y) {
            cells[y * chunk_area + run.cell] = run.state;
        }
    }
}

void ColumnPlaces::paint_part(const Part& part, int first_y, Cells& cells) const {
    const PieceBlocks blocks(*this, part);
    const placing::Piece& piece = blocks.piece();
    const StateId water = terrain_.data.water;
    const bool has_bridge = part.placed->fit == placing::Fit::follow && piece.bridge != placing::no_paint;
    for (const Stack& stack : part.stacks) {
        const bool is_bridge = has_bridge && stack.base > surface_->ground[stack.cell];
        for (int y = std::max(stack.footing, first_y); y <= std::min(stack.top, first_y + chunk_size - 1); ++y) {
            const BlockPos pos{stack.x, y - stack.base, stack.z};
            const bool is_deck = is_bridge && pos.y == -1 && blocks.model().at(pos).paint() != placing::no_paint;
            std::optional<StateId> state = y < stack.bottom ? blocks.painted(piece.foundation, pos)
                                           : is_deck        ? blocks.painted(piece.bridge, pos)
                                                            : blocks.drawn(pos);
            if (state && part.placed->is_flooded && y < 0) {
                state = *state == air ? water : terrain_.registry->flooded(*state, water).value_or(*state);
            }
            StateId& cell = cells[(y - first_y) * chunk_area + stack.cell];
            cell = state.value_or(cell);
        }
    }
}

} // namespace farvox::server
