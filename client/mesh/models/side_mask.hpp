// Which part of one side of a cell a model covers.
#pragma once

#include "common/voxel/block_model.hpp"

#include <optional>

namespace farvox::client {

// A bit for each square of a sixteenth. Opposite sides number them alike, so two neighbours' masks can be compared.
class SideMask {
public:
    SideMask() = default;

    // The squares whose middles lie in a quad, which lies in that side.
    SideMask(const ModelQuad& quad, Face side);

    bool empty() const { return *this == SideMask(); }

    // A bit for each quarter of the side that is wholly covered, as LightCover numbers them.
    unsigned whole_quarters() const;

    bool contains(const SideMask& other) const {
        uint64_t missing = 0;
        for (size_t quarter = 0; quarter < quarters_.size(); ++quarter) {
            missing |= other.quarters_[quarter] & ~quarters_[quarter];
        }
        return missing == 0;
    }

    void add(const SideMask& other);

    bool operator==(const SideMask&) const = default;

private:
    std::array<uint64_t, 4> quarters_{};
};

// The side of the cell that a quad lies in and looks out of, if any.
std::optional<Face> border_of(const ModelQuad& quad);

} // namespace farvox::client
