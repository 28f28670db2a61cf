#include "server/terrain/places/atlas.hpp"

#include "common/voxel/block_transform.hpp"
#include "server/terrain/land/survey.hpp"
#include "server/terrain/places/limits.hpp"

namespace farvox::server::placing {
namespace {

static_assert(limits::place_skirt <= Earthworks::influence && Earthworks::influence + 1 < place_gap);

PlacePtr place_of(const Atlas::SquarePtr& square) {
    return {square, &square->layout->place};
}

int64_t distance_squared(const Claim& claim, BlockPos from) {
    const int64_t x = int64_t{claim.x} - from.x;
    const int64_t z = int64_t{claim.z} - from.z;
    return x * x + z * z;
}

} // namespace

Atlas::Atlas(const Landscape& landscape, const TerrainData& data, const BlockRegistry& blocks)
    : landscape_(landscape), data_(data), book_(*data.places), blocks_(blocks),
      models_(book_.pieces.size() * rough_variants), next_turns_(blocks.size()) {}

Atlas::SquarePtr Atlas::square(size_t grid, int32_t x, int32_t z) const {
    SquarePtr found;
    Squares dropped; // freed outside the lock
    {
        const std::scoped_lock lock(mutex_);
        if (recent_bytes_ > limits::place_cache_bytes / 2) {
            dropped = std::exchange(older_, std::exchange(recent_, {}));
            recent_bytes_ = 0;
        }
        const BlockPos key{x, static_cast<int32_t>(grid), z};
        SquarePtr& slot = recent_[key];
        if (!slot) {
            const auto old = older_.find(key);
            slot = old != older_.end() ? old->second : std::make_shared<Square>(grid);
            recent_bytes_ += slot->bytes;
        }
        found = slot;
    }
    std::call_once(found->claimed, [&] { found->claim = find_claim(landscape_, book_, book_.grids[grid], x, z); });
    return found;
}

void Atlas::charge(Square& square, size_t bytes) const {
    square.bytes += bytes;
    recent_bytes_ += bytes;
}

std::vector<Atlas::SquarePtr> Atlas::claims_in(size_t grid, const Area& area) const {
    const Grid& rules = book_.grids[grid];
    std::vector<SquarePtr> found;
    for (int32_t z = floor_divide(area.min_z, rules.spacing); z <= floor_divide(area.max_z, rules.spacing); ++z) {
        for (int32_t x = floor_divide(area.min_x, rules.spacing); x <= floor_divide(area.max_x, rules.spacing); ++x) {
            if (!inner_area(rules, x, z).grown(rules.reach).touches(area)) {
                continue;
            }
            SquarePtr each = square(grid, x, z);
            if (each->claim && each->claim->area(book_.rules[each->claim->kind].reach).touches(area)) {
                found.push_back(std::move(each));
            }
        }
    }
    return found;
}

bool Atlas::has_layout(Square& square) const {
    std::call_once(square.laid_out, [&] {
        const Claim& claim = *square.claim;
        const Area wanted = claim.area(book_.rules[claim.kind].reach + place_gap);
        for (size_t earlier = 0; earlier < square.grid; ++earlier) {
            if (!claims_in(earlier, wanted).empty()) {
                return;
            }
        }
        square.layout = lay_out(landscape_, book_, claim);
        if (square.layout) {
            Place& place = square.layout->place;
            place.biome = data_.biomes[claim.biome].look.name;
            charge(square, 2 * (place.pieces.size() * sizeof(PlacedPiece) + place.spots.size() * sizeof(Spot)));
        }
    });
    return square.layout.has_value();
}

template <typename Wanted>
std::vector<Atlas::SquarePtr> Atlas::laid_out_in(const Area& area, Wanted is_wanted) const {
    std::vector<SquarePtr> found;
    for (size_t grid = 0; grid < book_.grids.size(); ++grid) {
        if (std::ranges::any_of(book_.grids[grid].kinds, is_wanted)) {
            std::ranges::copy_if(claims_in(grid, area), std::back_inserter(found), [&](const SquarePtr& each) {
                return is_wanted(each->claim->kind) && has_layout(*each);
            });
        }
    }
    return found;
}

std::vector<Atlas::SquarePtr> Atlas::showing_in(const Area& area, int level) const {
    // A far cell may lie a cell beyond the blocks that it stands for.
    const int32_t margin = std::max(Earthworks::influence + 1, level > 0 ? 2 << level : 0);
    return laid_out_in(area.grown(margin), [&](size_t kind) { return book_.rules[kind].last_level >= level; });
}

std::vector<Atlas::SquarePtr> Atlas::landmarks_in(const Area& area) const {
    return laid_out_in(area, [&](size_t kind) { return book_.kinds[kind].is_landmark; });
}

std::vector<PlacePtr> Atlas::in(const Cuboid& box, std::string_view kind_or_tag) const {
    const auto is_wanted = [&](size_t kind) { return kind_or_tag.empty() || book_.kinds[kind].is(kind_or_tag); };
    std::vector<PlacePtr> found;
    for (const SquarePtr& each : laid_out_in(area_under(box.clipped_to_world()), is_wanted)) {
        if (each->layout->place.box.overlaps(box)) {
            found.push_back(place_of(each));
        }
    }
    return found;
}

PlacePtr Atlas::at(BlockPos pos) const {
    for (const PlacePtr& place : in({pos, pos}, "")) {
        if (std::ranges::any_of(place->pieces, [&](const PlacePiece& piece) { return piece.box.contains(pos); })) {
            return place;
        }
    }
    return nullptr;
}

// In rings of squares, until a ring can hold nothing nearer than the best so far.
PlacePtr Atlas::nearest(std::string_view kind_or_tag, BlockPos from, int32_t max_distance,
                        const Filter& accepts) const {
    const auto is_wanted = [&](size_t kind) { return kind_or_tag.empty() || book_.kinds[kind].is(kind_or_tag); };
    from = Cuboid{from, from}.clipped_to_world().low;
    PlacePtr best;
    int64_t bound = max_distance < 0 ? 0 : int64_t{max_distance} * max_distance + 1;
    const auto consider = [&](const SquarePtr& each) {
        if (each->claim && is_wanted(each->claim->kind) && distance_squared(*each->claim, from) < bound &&
            has_layout(*each) && (!accepts || accepts(each->layout->place))) {
            best = place_of(each);
            bound = distance_squared(*each->claim, from);
        }
    };
    for (int ring = 0; ring <= limits::place_search_squares; ++ring) {
        for (size_t grid = 0; grid < book_.grids.size(); ++grid) {
            const int32_t spacing = book_.grids[grid].spacing;
            const int64_t least = int64_t{std::max(ring - 1, 0)} * spacing;
            if (least * least >= bound || std::ranges::none_of(book_.grids[grid].kinds, is_wanted)) {
                continue;
            }
            for (int z = -ring; z <= ring; ++z) {
                for (int x = -ring; x <= ring; x += std::abs(z) == ring ? 1 : 2 * ring) {
                    consider(square(grid, floor_divide(from.x, spacing) + x, floor_divide(from.z, spacing) + z));
                }
            }
        }
    }
    return best;
}

std::vector<float> Atlas::ground_heights(std::span<const BlockPos> positions) const {
    // A survey's cost grows with its area, so points that are far apart get one each.
    constexpr int32_t widest_batch = 2048;

    std::vector<float> heights;
    while (heights.size() < positions.size()) {
        Points batch;
        const BlockPos first = positions[heights.size()];
        const Area near = area_under(Cuboid{first, first}.clipped_to_world()).grown(widest_batch);
        for (const BlockPos each : positions.subspan(heights.size())) {
            const BlockPos pos = Cuboid{each, each}.clipped_to_world().low;
            if (!near.holds(pos.x, pos.z)) {
                break;
            }
            batch.add(pos.x, pos.z);
        }
        for (const Site& site : Survey(landscape_, batch.area(), Survey::Density::sparse).sites(batch)) {
            heights.push_back(std::max(site.height, site.water));
        }
    }
    return heights;
}

const FarPlace& Atlas::far_place(Square& square, int level) const {
    FarPlace& place = square.far_places[level - 1];
    std::call_once(square.shrunk[level - 1], [&] {
        const ModelOf models = [&](const PlacedPiece& placed) -> const PieceModel& { return model_of(placed); };
        place = far_place_of(book_, *square.layout, models, level);
        charge(square, place.cells.capacity() * sizeof(FarCell) + place.lamps.capacity() * sizeof(PlaceLamp));
    });
    return place;
}

const PieceModel& Atlas::model_of(const PlacedPiece& placed) const {
    const Piece& piece = book_.pieces[placed.piece];
    const size_t variant = piece.is_rough ? placed.seed % rough_variants : 0;
    ModelSlot& slot = models_[placed.piece * rough_variants + variant];
    std::call_once(slot.made,
                   [&] { slot.model.emplace(book_, piece, seed_for(landscape_.seed() + variant, piece.name)); });
    return *slot.model;
}

StateId Atlas::turn(StateId state, int quarters) const {
    for (int left = quarters & 3; left > 0 && state != air; --left) {
        StateId next = next_turns_[state].load(std::memory_order_relaxed);
        if (next == air) {
            next = turned(blocks_, state, 1);
            next_turns_[state].store(next, std::memory_order_relaxed);
        }
        state = next;
    }
    return state;
}

} // namespace farvox::server::placing
