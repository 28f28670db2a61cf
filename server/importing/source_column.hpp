// 16 by 16 blocks of another game's world, from bottom to top, as every reader gives them. The axes are ours.
#pragma once

#include "common/formats/foreign_block_data.hpp"
#include "common/translation/completion.hpp"
#include "server/importing/name_table.hpp"

#include <deque>
#include <map>

namespace farvox::server::importing {

constexpr int section_shift = 4;
constexpr int section_size = 1 << section_shift;
constexpr int section_area = section_size * section_size;
constexpr int section_volume = section_area * section_size;

constexpr std::string_view lost_entities = "creatures and other entities";
constexpr std::string_view lost_unfinished_chunks = "unfinished chunks";

// In sections.
struct SourcePos {
    int32_t x = 0;
    int32_t z = 0;

    auto operator<=>(const SourcePos&) const = default;
};

// X varies fastest, then Z, then Y.
constexpr int section_index(int x, int y, int z) {
    return y * section_area + z * section_size + x;
}

struct SourceSection {
    int32_t y = 0; // in sections
    std::vector<NameId> palette;
    std::array<uint16_t, section_volume> cells; // places in the palette; unset where that has one entry

    bool is_uniform() const { return palette.size() == 1; }
    NameId at(int index) const { return palette[is_uniform() ? 0 : cells[index]]; }
};

// Of a section whose cells are set.
size_t highest_place(const SourceSection& section);

struct SourceData {
    BlockPos pos; // x and z are within the column
    ForeignBlockData data;
};

// It keeps its memory from one use to the next.
class SourceColumn {
public:
    // Forgets the blocks, and what was left out.
    void clear();

    // The section's palette is empty. Earlier references stay good.
    SourceSection& add_section(int32_t y);
    void drop_last_section() { sections_.pop_back(); }

    // In the order in which they were added.
    std::span<SourceSection* const> sections() const { return sections_; }

    // no_name where the source has nothing, or only implies air.
    NameId at(BlockPos pos) const;

    // From this y up, what no section holds is air. Otherwise it was never generated.
    std::optional<int32_t> air_from;

    Omissions omissions = Omissions::none;
    std::optional<std::array<NameId, section_area>> biomes; // by z and then x
    std::vector<SourceData> data;

    std::map<std::string_view, size_t> left_out; // by a plural for people, which is a literal
    std::vector<std::string> damage;             // each names a chunk and the cause

private:
    std::vector<SourceSection*> sections_;
    std::deque<SourceSection> pool_;
};

} // namespace farvox::server::importing
