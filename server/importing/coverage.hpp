// Which columns a source has stored, at a bit for each.
#pragma once

#include "server/importing/source_column.hpp"

#include <bitset>
#include <map>

namespace farvox::server::importing {

class Coverage {
public:
    // A square is 16 by 16 of the source's columns.
    using Squares = std::map<SourcePos, std::bitset<section_area>>;

    static SourcePos square_of(SourcePos pos) { return {pos.x >> section_shift, pos.z >> section_shift}; }

    static SourcePos column_in(SourcePos square, int index) {
        return {square.x * section_size + index % section_size, square.z * section_size + index / section_size};
    }

    void add(SourcePos pos) { squares_[square_of(pos)].set(index_of(pos)); }

    bool has(SourcePos pos) const {
        const auto square = squares_.find(square_of(pos));
        return square != squares_.end() && square->second.test(index_of(pos));
    }

    // Of `width` by `width` columns.
    bool has_any(SourcePos first, int32_t width) const {
        for (int32_t index = 0; index < width * width; ++index) {
            if (has({first.x + index % width, first.z + index / width})) {
                return true;
            }
        }
        return false;
    }

    const Squares& squares() const { return squares_; }

private:
    static size_t index_of(SourcePos pos) {
        return static_cast<size_t>(section_index(pos.x & (section_size - 1), 0, pos.z & (section_size - 1)));
    }

    Squares squares_;
};

} // namespace farvox::server::importing
