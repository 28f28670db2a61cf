// The places of the default terrain: works out each square when it is first asked about, and remembers the recent ones.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "server/terrain/places/far_cells.hpp"
#include "server/terrain/places/places.hpp"
#include "server/terrain/terrain_data.hpp"

#include <atomic>
#include <unordered_map>

namespace farvox::server::placing {

// A square is worked out in three steps, each only if something needs it: its claim, its layout, and its cells at each
// far level. A layout depends on the claims of earlier grids and on no other layout, so there is no chain to follow.
// Nothing that is remembered can change an answer.
class Atlas final : public Places {
public:
    struct Square {
        explicit Square(size_t of_grid) : grid(of_grid) {}

        size_t grid;
        std::once_flag claimed;
        std::optional<Claim> claim;
        std::once_flag laid_out;
        std::optional<Layout> layout;
        std::array<std::once_flag, max_level> shrunk;
        std::array<FarPlace, max_level> far_places; // from level 1
        std::atomic<size_t> bytes = sizeof(Square);
    };

    using SquarePtr = std::shared_ptr<Square>;

    // All three must outlive it.
    Atlas(const Landscape& landscape, const TerrainData& data, const BlockRegistry& blocks);

    std::span<const PlaceKind> kinds() const override { return book_.kinds; }
    std::vector<PlacePtr> in(const Cuboid& box, std::string_view kind_or_tag) const override;
    PlacePtr nearest(std::string_view kind_or_tag, BlockPos from, int32_t max_distance,
                     const Filter& accepts) const override;
    PlacePtr at(BlockPos pos) const override;
    std::vector<float> ground_heights(std::span<const BlockPos> positions) const override;

    // The squares whose places show at `level` and may change a cell in `area`, in an order that all areas agree on.
    // Each has its layout.
    std::vector<SquarePtr> showing_in(const Area& area, int level) const;

    // Likewise, the landmarks alone.
    std::vector<SquarePtr> landmarks_in(const Area& area) const;

    const FarPlace& far_place(Square& square, int level) const;
    const PieceModel& model_of(const PlacedPiece& placed) const;

    // As `turned`, but from a table.
    StateId turn(StateId state, int quarters) const;

    const PlaceBook& book() const { return book_; }

private:
    using Squares = std::unordered_map<BlockPos, SquarePtr, KeyHash>; // by X, the grid, and Z

    struct ModelSlot {
        std::once_flag made;
        std::optional<PieceModel> model;
    };

    // With its claim.
    SquarePtr square(size_t grid, int32_t x, int32_t z) const;

    // The squares of a grid that have a claim whose reach touches `area`.
    std::vector<SquarePtr> claims_in(size_t grid, const Area& area) const;

    template <typename Wanted>
    std::vector<SquarePtr> laid_out_in(const Area& area, Wanted is_wanted) const;

    bool has_layout(Square& square) const;
    void charge(Square& square, size_t bytes) const;

    const Landscape& landscape_;
    const TerrainData& data_;
    const PlaceBook& book_;
    const BlockRegistry& blocks_;

    mutable std::vector<ModelSlot> models_;                // by piece and variant
    mutable std::vector<std::atomic<StateId>> next_turns_; // by state; air until it is known

    // When the recent squares have half of the cache's bytes they become the older ones, and those are dropped.
    mutable std::mutex mutex_;
    mutable Squares recent_;
    mutable Squares older_;
    mutable std::atomic<size_t> recent_bytes_ = 0;
};

} // namespace farvox::server::placing
