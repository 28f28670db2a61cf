#include "server/importing/source_column.hpp"

#include <algorithm>

namespace farvox::server::importing {

size_t highest_place(const SourceSection& section) {
    uint16_t highest = 0;
    for (const uint16_t place : section.cells) {
        highest = std::max(highest, place);
    }
    return highest;
}

void SourceColumn::clear() {
    sections_.clear();
    air_from.reset();
    biomes.reset();
    data.clear();
    left_out.clear();
    damage.clear();
}

SourceSection& SourceColumn::add_section(int32_t y) {
    SourceSection& section = sections_.size() < pool_.size() ? pool_[sections_.size()] : pool_.emplace_back();
    section.y = y;
    section.palette.clear();
    sections_.push_back(&section);
    return section;
}

NameId SourceColumn::at(BlockPos pos) const {
    const auto found = std::ranges::find(sections_, pos.y >> section_shift, &SourceSection::y);
    return found == sections_.end() ? no_name : (*found)->at(section_index(pos.x, pos.y & (section_size - 1), pos.z));
}

} // namespace farvox::server::importing
