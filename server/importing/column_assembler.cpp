#include "server/importing/column_assembler.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

namespace farvox::server::importing {
namespace {

constexpr int biome_sample_step = 4;

using SectionRow = std::array<uint16_t, section_size>;

bool is_one_value(const SectionRow& row) {
    const auto words = std::bit_cast<std::array<uint64_t, 4>>(row);
    const uint64_t first = row[0] * uint64_t{0x0001000100010001};
    return ((words[0] ^ first) | (words[1] ^ first) | (words[2] ^ first) | (words[3] ^ first)) == 0;
}

void fill_quarter_slice(StateId* out, StateId state) {
    for (int z = 0; z < section_size; ++z, out += chunk_size) {
        std::fill_n(out, section_size, state);
    }
}

int32_t chunk_in_world(int32_t block_y) {
    return std::clamp(block_y, limits::world_bottom, limits::world_top) >> chunk_shift;
}

} // namespace

ColumnAssembler::ColumnAssembler(const ImportPlan& plan)
    : plan_(plan), reader_(plan.source.make_reader()), glossary_(plan) {
    for (int index = 0; index < 4; ++index) {
        quarters_[index].corner = {index % 2 * section_size, 0, index / 2 * section_size};
    }
}

Result<AssembledColumn> ColumnAssembler::assemble(const Column& base, TileReport* report) {
    corner_ = base.key.chunk(0).block();
    report_ = report;
    FARVOX_TRY(read_quarters(base.key));

    AssembledColumn made{.column = base};
    auto record = std::make_shared<ColumnRecord>(*base.record);
    start_drafts(base, made);
    for (const Quarter& quarter : quarters_) {
        place_quarter(quarter, made);
        place_data(quarter, made);
        mark_known(quarter, made);
        paint_biomes(quarter, *record);
    }
    FARVOX_TRY(glossary_.names().check());

    made.column.record = std::move(record);
    for (; made.reach.bottom <= made.reach.top && made.column.floor > made.reach.bottom; --made.column.floor) {
        made.column.put(made.column.floor - 1, plan_.terrain.deep());
    }
    for (const auto& [y, cells] : drafts_) {
        Chunk packed = Chunk::from_cells(*cells);
        made.column.put(y, packed.is_air() ? nullptr : share(std::move(packed)));
    }
    return made;
}

Result<> ColumnAssembler::read_quarters(ColumnKey key) {
    const SourcePos first = plan_.first_under(key);
    for (auto& [source, corner] : quarters_) {
        source.clear();
        const SourcePos pos{first.x + corner.x / section_size, first.z + corner.z / section_size};
        if (plan_.source.facts().coverage.has(pos)) {
            FARVOX_TRY(reader_->read(pos, glossary_.names(), source));
        }
        if (report_ == nullptr) {
            continue;
        }
        for (std::string& description : source.damage) {
            report_->add_damage(std::move(description));
        }
        for (const auto& [what, count] : source.left_out) {
            if (count > 0) {
                report_->blocks.leave_out(what, count);
            }
        }
    }
    return {};
}

// A chunk gets flat cells only if the source changes it, which air over air does not.
void ColumnAssembler::start_drafts(const Column& base, AssembledColumn& made) {
    drafts_.clear();
    made.reach = {INT32_MAX, INT32_MIN};
    const auto reach = [&](int32_t bottom, int32_t top, bool is_air) {
        if (top < limits::world_bottom || bottom > limits::world_top) {
            return;
        }
        for (int32_t y = chunk_in_world(bottom); y <= chunk_in_world(top); ++y) {
            made.reach = {std::min(made.reach.bottom, y), std::max(made.reach.top, y)};
            if (!drafts_.contains(y) && (!is_air || y < base.floor || base.find(y))) {
                start_draft(base, y);
            }
        }
    };
    for (const Quarter& quarter : quarters_) {
        for (const SourceSection* section : quarter.source.sections()) {
            const int32_t bottom = section->y * section_size + plan_.offset.y;
            if (!section->is_uniform() || section->palette[0] != no_name) {
                const bool is_air = section->is_uniform() && glossary_.block(section->palette[0]).state == air;
                reach(bottom, bottom + section_size - 1, is_air);
            }
        }
        if (quarter.source.air_from) {
            const int32_t bottom = *quarter.source.air_from + plan_.offset.y;
            const int32_t base_top = base.chunks.empty() ? bottom : base.chunks.back().y * chunk_size;
            reach(bottom, std::max(bottom, base_top), true);
        }
    }
}

void ColumnAssembler::start_draft(const Column& base, int32_t y) {
    if (pool_.size() == drafts_.size()) {
        pool_.push_back(std::make_unique_for_overwrite<Cells>());
    }
    Cells& cells = *pool_[drafts_.size()];
    drafts_[y] = &cells;
    if (const ChunkPtr before = y < base.floor ? plan_.terrain.deep() : base.find(y)) {
        before->unpack(cells);
    } else {
        cells.fill(air);
    }
}

Cells* ColumnAssembler::draft_at(int32_t block_y) {
    const auto draft = drafts_.find(block_y >> chunk_shift);
    return draft == drafts_.end() ? nullptr : draft->second;
}

void ColumnAssembler::place_quarter(const Quarter& quarter, AssembledColumn& made) {
    for (const auto& [y, cells] : drafts_) {
        const int32_t air_from = quarter.source.air_from ? *quarter.source.air_from + plan_.offset.y : INT32_MAX / 2;
        for (int slice = std::max(air_from - y * chunk_size, 0); slice < chunk_size; ++slice) {
            fill_quarter_slice(&(*cells)[LocalPos{quarter.corner.x, slice, quarter.corner.z}.index()], air);
        }
    }
    for (const SourceSection* section : quarter.source.sections()) {
        place_section(quarter, *section, made);
    }
}

void ColumnAssembler::place_section(const Quarter& quarter, const SourceSection& section, AssembledColumn& made) {
    states_.clear();
    for (const NameId name : section.palette) {
        states_.push_back(glossary_.block(name).state);
    }
    counts_.assign(states_.size(), {});
    has_gaps_ = std::ranges::count(states_, untouched_cell) > 0;

    for (int slice = 0; slice < section_size; ++slice) {
        const int32_t y = section.y * section_size + plan_.offset.y + slice;
        if (Cells* cells = draft_at(y)) {
            const LocalPos start{quarter.corner.x, y & (chunk_size - 1), quarter.corner.z};
            place_slice(section, slice, &(*cells)[start.index()]);
        } else if (y >= limits::world_bottom && y <= limits::world_top) {
            counts_[0][0] += section_area; // all of it stands for air
        } else if (report_ != nullptr) {
            for (int index = slice * section_area; index < (slice + 1) * section_area; ++index) {
                report_->beyond += glossary_.block(section.at(index)).is_block ? 1 : 0;
            }
        }
    }
    if (report_ != nullptr) {
        for (size_t place = 0; place < counts_.size(); ++place) {
            glossary_.block(section.palette[place]).cells +=
                std::accumulate(counts_[place].begin(), counts_[place].end(), 0U);
        }
        survey_section(quarter, section, made);
    }
}

// Most rows hold one block, and are written and counted at once.
void ColumnAssembler::place_slice(const SourceSection& section, int slice, StateId* out) {
    if (section.is_uniform()) {
        if (!has_gaps_) {
            fill_quarter_slice(out, states_[0]);
        }
        counts_[0][0] += section_area;
        return;
    }
    const StateId* const states = states_.data();
    Count* const counts = counts_.data();
    const bool has_gaps = has_gaps_;
    const uint16_t* in = &section.cells[section_index(0, slice, 0)];
    for (int z = 0; z < section_size; ++z, in += section_size, out += chunk_size) {
        SectionRow row; // NOLINT(*-member-init): filled next
        std::memcpy(row.data(), in, sizeof(row));
        if (is_one_value(row)) {
            counts[row[0]][0] += section_size;
            if (states[row[0]] != untouched_cell) {
                std::fill_n(out, section_size, states[row[0]]);
            }
            continue;
        }
        SectionRow placed; // NOLINT(*-member-init): filled next
#pragma GCC unroll 16
        for (size_t x = 0; x < section_size; ++x) {
            ++counts[row[x]][x % count_lanes];
            placed[x] = states[row[x]];
        }
        for (size_t x = 0; has_gaps && x < section_size; ++x) {
            placed[x] = placed[x] == untouched_cell ? out[x] : placed[x];
        }
        std::ranges::copy(placed, out);
    }
}

// Widens the report's box, and finds the cells to complete. Few sections need either.
void ColumnAssembler::survey_section(const Quarter& quarter, const SourceSection& section, AssembledColumn& made) {
    const BlockPos low{corner_.x + quarter.corner.x, section.y * section_size + plan_.offset.y,
                       corner_.z + quarter.corner.z};
    const bool is_covered = report_->covers(low) && report_->covers({low.x + section_size - 1, low.y + section_size - 1,
                                                                     low.z + section_size - 1});
    const Omissions omissions = quarter.source.omissions;
    enum Wanted : uint16_t { nothing, box, completion };
    std::vector<uint16_t>& wanted = states_; // which are placed by now
    for (size_t place = 0; place < wanted.size(); ++place) {
        const Glossary::Meaning& meaning = glossary_.block(section.palette[place]);
        const bool is_unfinished = (meaning.unfinished >> static_cast<unsigned>(omissions) & 1U) != 0;
        wanted[place] = std::ranges::max(counts_[place]) == 0 ? nothing
                                                              : (meaning.is_block && !is_covered ? box : nothing) |
                                                                    (is_unfinished ? completion : nothing);
    }
    if (std::ranges::max(wanted) == nothing) {
        return;
    }

    for (int row = 0; row < section_area; ++row) {
        const BlockPos start{low.x, low.y + row / section_size, low.z + row % section_size};
        if (!in_world(start)) {
            continue;
        }
        SectionRow places{};
        if (!section.is_uniform()) {
            std::memcpy(places.data(), &section.cells[static_cast<size_t>(row) * section_size], sizeof(places));
        }
        const unsigned of_first = wanted[places[0]];
        const bool is_settled = is_one_value(places) && (of_first & completion) == 0;
        unsigned blocks = is_settled && of_first == box ? UINT16_MAX : 0;
        for (int x = 0; x < section_size && !is_settled; ++x) {
            const unsigned wants = wanted[places[x]];
            blocks |= (wants & box) << x;
            if ((wants & completion) != 0) [[unlikely]] {
                made.unfinished.push_back({{start.x + x, start.y, start.z}, omissions});
            }
        }
        if (blocks != 0) {
            report_->cover({start.x + std::countr_zero(blocks), start.y, start.z});
            report_->cover({start.x + static_cast<int>(std::bit_width(blocks)) - 1, start.y, start.z});
        }
    }
}

void ColumnAssembler::place_data(const Quarter& quarter, AssembledColumn& made) {
    for (const auto& [within, data] : quarter.source.data) {
        const BlockPos pos{corner_.x + quarter.corner.x + within.x, within.y + plan_.offset.y,
                           corner_.z + quarter.corner.z + within.z};
        const NameId name = quarter.source.at(within);
        Cells* const cells = draft_at(pos.y);
        if (cells == nullptr || name == no_name) {
            continue;
        }
        StateId& state = (*cells)[local_of(pos).index()];
        if (NameTable& names = glossary_.names(); data.dye && quarter.source.omissions == Omissions::legacy) {
            const NameId dyed = names.intern(dyed_name(names[name].text, *data.dye));
            state = dyed == no_name ? state : glossary_.block(dyed).state;
        }
        if (report_ == nullptr) {
            continue;
        }
        const Blueprint::Fields fields =
            convert_block_data(data, plan_.blocks()[state], std::bind_front(&Glossary::item, &glossary_),
                               *plan_.world.items, report_->blocks);
        if (std::optional<BlockData> stored = BlockData::of({fields.begin(), fields.end()})) {
            made.data[pos] = *std::move(stored);
        }
    }
}

void ColumnAssembler::mark_known(const Quarter& quarter, AssembledColumn& made) const {
    const SourceColumn& source = quarter.source;
    const int32_t y = -1 - plan_.offset.y;
    const bool is_implied = source.air_from && *source.air_from <= y;
    const auto section = std::ranges::find(source.sections(), y >> section_shift, &SourceSection::y);
    if (!plan_.has_sea || (!is_implied && section == source.sections().end())) {
        return;
    }
    for (int index = 0; index < section_area; ++index) {
        const LocalPos cell{quarter.corner.x + index % section_size, 0, quarter.corner.z + index / section_size};
        made.known_at_sea_level[cell.column_index()] =
            is_implied || (*section)->at((y & (section_size - 1)) * section_area + index) != no_name;
    }
}

// Where the source stores none, the ground suggests them. Rock and sand suggest nothing, and take what is near.
void ColumnAssembler::paint_biomes(const Quarter& quarter, ColumnRecord& record) {
    const auto biome_at = [&](int x, int z) -> uint8_t& {
        return record.biome[LocalPos{quarter.corner.x + x, 0, quarter.corner.z + z}.column_index()];
    };
    if (const auto& stored = quarter.source.biomes) {
        uint8_t biome = 0;
        for (int index = 0; index < section_area; ++index) {
            if (index == 0 || (*stored)[index] != (*stored)[index - 1]) {
                biome = glossary_.biome((*stored)[index]);
            }
            biome_at(index % section_size, index / section_size) = biome;
        }
        return;
    }

    constexpr int samples_across = section_size / biome_sample_step;
    std::array<std::optional<uint8_t>, size_t{samples_across} * samples_across> samples;
    std::optional<uint8_t> any;
    for (int index = 0; index < std::ssize(samples); ++index) {
        samples[index] = biome_of_ground(quarter.source, index % samples_across * biome_sample_step + 1,
                                         index / samples_across * biome_sample_step + 1);
        any = any ? any : samples[index];
    }
    if (!any && quarter.source.air_from) {
        any = glossary_.biome(glossary_.names().intern("minecraft:plains"));
    }
    for (int index = 0; any && index < section_area; ++index) {
        const int x = index % section_size;
        const int z = index / section_size;
        biome_at(x, z) = samples[z / biome_sample_step * samples_across + x / biome_sample_step].value_or(*any);
    }
}

std::optional<uint8_t> ColumnAssembler::biome_of_ground(const SourceColumn& source, int x, int z) {
    constexpr int deepest_ground = 48; // blocks under the top, which may be that of a tree or of the sea
    int depth = 0;
    for (auto next = source.sections().rbegin(); next != source.sections().rend() && depth < deepest_ground; ++next) {
        const SourceSection& section = **next;
        for (int y = section_size - 1; y >= 0; --y) {
            const Glossary::Meaning& meaning = glossary_.block(section.at(section_index(x, y, z)));
            if (meaning.biome) {
                return meaning.biome;
            }
            if (section.is_uniform()) {
                depth += meaning.is_block ? section_size : 0;
                break;
            }
            depth += meaning.is_block ? 1 : 0;
        }
    }
    return std::nullopt;
}

} // namespace farvox::server::importing
