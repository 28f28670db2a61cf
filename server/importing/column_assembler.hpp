// Makes one of our columns from the four of the source that lie in it. Most of an import's time is spent here.
#pragma once

#include "server/importing/glossary.hpp"
#include "server/importing/tile_report.hpp"

#include <bitset>

namespace farvox::server::importing {

struct UnfinishedCell {
    BlockPos pos;
    Omissions omissions = Omissions::none;
};

struct AssembledColumn {
    Column column;    // in the form of ImportedSource::stored
    ChunkRange reach; // the chunks in which the source says anything; none if it has nothing here

    std::bitset<chunk_area> known_at_sea_level; // by column_index: whether the source has the cell at y = -1
    std::vector<UnfinishedCell> unfinished;     // for completed()
    std::map<BlockPos, BlockData> data;
};

// One thread's.
class ColumnAssembler {
public:
    explicit ColumnAssembler(const ImportPlan& plan);

    // What the source has not generated stays as `base` has it. A column that is only looked at has no `report`.
    Result<AssembledColumn> assemble(const Column& base, TileReport* report);

    // Adds the blocks that were counted since the last call.
    void flush(TileReport& report) { glossary_.flush(report.blocks); }

private:
    // Neighbours are mostly alike. Counted in different lanes, none has to wait for the sum of the one before.
    static constexpr size_t count_lanes = 4;
    using Count = std::array<uint16_t, count_lanes>;

    // One of the source's four columns.
    struct Quarter {
        SourceColumn source;
        LocalPos corner;
    };

    Result<> read_quarters(ColumnKey key);
    void start_drafts(const Column& base, AssembledColumn& made);
    void start_draft(const Column& base, int32_t y);
    Cells* draft_at(int32_t block_y);

    void place_quarter(const Quarter& quarter, AssembledColumn& made);
    void place_section(const Quarter& quarter, const SourceSection& section, AssembledColumn& made);
    void place_slice(const SourceSection& section, int slice, StateId* out);
    void survey_section(const Quarter& quarter, const SourceSection& section, AssembledColumn& made);
    void place_data(const Quarter& quarter, AssembledColumn& made);
    void mark_known(const Quarter& quarter, AssembledColumn& made) const;
    void paint_biomes(const Quarter& quarter, ColumnRecord& record);
    std::optional<uint8_t> biome_of_ground(const SourceColumn& source, int x, int z);

    const ImportPlan& plan_;
    std::unique_ptr<ColumnReader> reader_;
    Glossary glossary_;
    std::array<Quarter, 4> quarters_;

    // Of the column that is being made.
    BlockPos corner_;
    TileReport* report_ = nullptr;
    std::map<int32_t, Cells*> drafts_; // by chunk
    std::vector<std::unique_ptr<Cells>> pool_;

    // Of the section that is being placed, by place in its palette.
    std::vector<StateId> states_;
    std::vector<Count> counts_;
    bool has_gaps_ = false; // some of it was never generated
};

} // namespace farvox::server::importing
