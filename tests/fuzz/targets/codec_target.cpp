// The codecs of chunks, records and columns. What decodes is read, encoded again, edited, lit and meshed.

#include "client/mesh/far_mesher.hpp"
#include "client/mesh/mesher.hpp"
#include "common/base/compression.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "common/voxel/column_codec.hpp"
#include "common/voxel/far_detail_codec.hpp"
#include "server/content/blocks.hpp"
#include "tests/fuzz/rig/samples.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace farvox::fuzz {

using namespace client;
using namespace server;

namespace {

// A chunk and a record are given unpacked. A column and its far detail are given as they travel.
enum class CodecVerb : uint8_t { chunk, record, column, detail, count };

constexpr size_t max_codec_steps = 3;
constexpr size_t max_used_chunks = 2;

// Enough states for a palette that needs two bytes an entry.
RegistryPtr wide_registry() {
    std::vector<BlockState> states = *parse_blocks("blocks.toml", sample_blocks_text);
    for (size_t source = 1; states.size() < 300; ++source) {
        states.push_back(states[source]);
        states.back().name = states.back().text = fmt::format("copy_{}", source);
    }
    return *make_registry(states);
}

class CodecTarget final : public Target {
public:
    std::vector<Bytes> seeds() override {
        ColumnRecord record;
        record.sky_height[40] = 300;
        record.biome[7] = 1;
        const Step<CodecVerb> hilly{CodecVerb::record, unpacked(encode_record(record))};

        std::vector<Bytes> scripts;
        for (const Chunk& chunk : sample_chunks(vocabulary_.state_count)) {
            scripts.push_back(write_script<CodecVerb>({{CodecVerb::chunk, unpacked(encode_chunk(chunk))}}));
        }
        scripts.push_back(write_script<CodecVerb>({hilly, {CodecVerb::chunk, unpacked(encode_chunk(Chunk(2)))}}));
        const Column column{{}, flat_, -1, {{-1, share(Chunk(1))}, {3, share(Chunk(3))}}};
        scripts.push_back(write_script<CodecVerb>({{CodecVerb::column, encode_column(column)}}));
        const FarDetail detail{.notes = {{.line = 31, .top = 40, .box = {{-4, -9, 2}, {3, 12, 12}}, .mix = {2, 3}}},
                               .lamps = {{{255, 9, 0}, 3, 1}}};
        const Column lone{{}, flat_, 0, {{0, share(Chunk(2))}}};
        scripts.push_back(write_script<CodecVerb>({{CodecVerb::chunk, unpacked(encode_chunk(Chunk(2)))},
                                                   {CodecVerb::detail, encode_far_detail(detail, lone)}}));
        return scripts;
    }

    bool run(ByteView input) override {
        const uint64_t dice = hash_bytes(input);
        Column column{.key = {.level = static_cast<int>(dice % 2)}, .record = flat_};
        for (const Step<CodecVerb>& step : read_script<CodecVerb>(input, max_codec_steps)) {
            if (!decode_into(column, step)) {
                return false;
            }
        }
        column.chunks.resize(std::min(column.chunks.size(), max_used_chunks));
        for (const PlacedChunk& placed : std::vector(column.chunks)) {
            check_reads(*placed.chunk, dice);
            mesh(column, placed.y);
            edit(column, placed.y, dice);
        }
        return true;
    }

private:
    Result<> decode_into(Column& column, const Step<CodecVerb>& step) const {
        if (step.verb == CodecVerb::chunk) {
            const Result<Chunk> chunk = decode_chunk(compress({step.bytes}), vocabulary_.state_count);
            FARVOX_TRY(chunk);
            column.put(static_cast<int32_t>(column.chunks.size()), share(*chunk));
        } else if (step.verb == CodecVerb::record) {
            const Result<ColumnRecord> record = decode_record(compress({step.bytes}), vocabulary_.biome_count);
            FARVOX_TRY(record);
            FARVOX_ASSERT(*decode_record(encode_record(*record), vocabulary_.biome_count) == *record);
            column.record = std::make_shared<const ColumnRecord>(*record);
        } else if (step.verb == CodecVerb::detail) {
            FarDetail detail = FARVOX_TRY(decode_far_detail(step.bytes, column, vocabulary_.state_count));
            FARVOX_ASSERT(*decode_far_detail(encode_far_detail(detail, column), column, vocabulary_.state_count) ==
                          detail);
            ColumnRecord record = *column.record;
            record.detail = std::make_shared<const FarDetail>(std::move(detail));
            column.record = std::make_shared<const ColumnRecord>(record);
        } else {
            const Result<Column> whole = decode_column(column.key, step.bytes, vocabulary_);
            FARVOX_TRY(whole);
            column = *whole;
        }
        return {};
    }

    // Every way of reading a chunk must agree.
    void check_reads(const Chunk& chunk, uint64_t dice) {
        chunk.unpack(*cells_);
        for (int sample = 0; sample < 64; ++sample) {
            const int index = static_cast<int>(mix_bits(dice + sample) % chunk_volume);
            FARVOX_ASSERT(chunk.at(LocalPos::from_index(index)) == (*cells_)[index]);
        }
        decode_chunk(encode_chunk(chunk), vocabulary_.state_count)->unpack(*other_cells_);
        FARVOX_ASSERT(*cells_ == *other_cells_);
    }

    // `cells_` holds the chunk.
    void edit(Column& column, int32_t y, uint64_t dice) {
        std::vector<CellEdit> edits;
        for (uint64_t bits = mix_bits(dice); edits.size() <= dice % 4; bits = mix_bits(bits)) {
            edits.push_back({static_cast<uint16_t>(bits % chunk_volume), static_cast<StateId>((bits >> 32U) % 9)});
            (*cells_)[edits.back().cell] = edits.back().state;
        }
        column.edit(y, edits);
        update_sky(column, y, edits, tables_->registry());
        const ChunkPtr edited = column.find(y);
        (edited ? *edited : Chunk()).unpack(*other_cells_);
        FARVOX_ASSERT(*cells_ == *other_cells_);
    }

    void mesh(const Column& column, int32_t y) {
        ColumnsAround around;
        around.columns.fill(share(column));
        if (column.key.level > 0) {
            far_mesher_->begin(around, column.chunks.size() % 2 == 1);
            far_mesher_->mesh(y, 15, mesh_);
            far_mesher_->sight();
            return;
        }
        mesher_->mesh(Neighbourhood(around, y, *tables_), {.skirts = 15}, mesh_);
        mesher_->sight();
    }

    std::vector<Biome> biomes_{2};
    MeshTablesPtr tables_ = std::make_shared<const MeshTables>(wide_registry(), biomes_);
    Vocabulary vocabulary_{tables_->registry().size(), biomes_.size()};
    RecordPtr flat_ = std::make_shared<const ColumnRecord>();
    std::unique_ptr<FarMesher> far_mesher_ = std::make_unique<FarMesher>(tables_);
    std::unique_ptr<Mesher> mesher_ = std::make_unique<Mesher>(tables_);
    ChunkMesh mesh_;
    std::unique_ptr<Cells> cells_ = std::make_unique<Cells>();
    std::unique_ptr<Cells> other_cells_ = std::make_unique<Cells>();
};

} // namespace

std::unique_ptr<Target> make_codec_target() {
    return std::make_unique<CodecTarget>();
}

} // namespace farvox::fuzz
