#include "tests/sim/ledger.hpp"

#include "common/base/text.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace farvox {
namespace {

// Reads each column from the disk once.
class SavedWorld {
public:
    explicit SavedWorld(Simulation& sim) : folder_(sim.folder()) {}

    std::string block_name(BlockPos pos) {
        const StateId state = load(pos).column.at(chunk_of(pos).y, local_of(pos)).value_or(air);
        return (*folder_.generator->registry())[state].name;
    }

    std::string data(BlockPos pos) { return load(pos).data[pos]; }

private:
    struct Loaded {
        Column column;
        std::map<BlockPos, std::string> data;
    };

    Loaded& load(BlockPos pos) {
        const ColumnKey key = column_of(pos);
        const auto [found, is_new] = columns_.try_emplace(key);
        if (is_new) {
            found->second.column = folder_.source->column(key)->column;
            const std::vector<PlacedBlockData> all = *folder_.store->load_block_data(key.x, key.z);
            for (const PlacedBlockData& placed : all) {
                found->second.data[placed.position] = placed.data.bytes;
            }
        }
        return found->second;
    }

    WorldFolder& folder_;
    std::map<ColumnKey, Loaded> columns_;
};

} // namespace

// Each line is "[SLOT] ITEM COUNT [DATA]".
void count_lines(std::string_view text, std::map<std::string, int>& counts) {
    for (const std::string_view line : split(text, '\n')) {
        const std::vector<std::string_view> words = split(line, ' ');
        const size_t item = !line.empty() && line[0] >= '0' && line[0] <= '9' ? 1 : 0;
        if (item + 1 < words.size()) {
            counts[std::string(words[item])] += std::stoi(std::string(words[item + 1]));
        }
    }
}

void EditLedger::note_request(RequestId id, BlockPos cell, const std::string& content) {
    possible_.at(cell).insert(content);
    unanswered_[id] = {cell, content};
}

void EditLedger::note_answer(const event::Answer& answer) {
    if (const auto edit = unanswered_.extract(answer.id); edit && answer.outcome == Outcome::accepted) {
        accepted_[edit.mapped().cell] = edit.mapped().content;
    }
}

size_t EditLedger::note_all_saved() {
    for (const auto& [cell, content] : accepted_) {
        possible_[cell] = {content};
    }
    return std::exchange(accepted_, {}).size();
}

void EditLedger::note_disconnection() {
    unanswered_.clear();
    accepted_.clear();
}

std::string EditLedger::loss(Simulation& sim) const {
    SavedWorld saved(sim);
    for (const auto& [cell, possible] : possible_) {
        const std::string block = saved.block_name(cell);
        const std::string content = block == "sign" ? saved.data(cell) : block;
        if (!possible.contains(content)) {
            return fmt::format("{} {} {} holds '{}', and should hold one of {}", cell.x, cell.y, cell.z, content,
                               possible);
        }
    }
    return "";
}

void count_held_by_mod(Simulation& sim, const std::string& mod, std::map<std::string, int>& counts) {
    const auto count_value = [&](std::string_view stored) {
        count_lines(nlohmann::json::from_cbor(stored).get<std::string>(), counts);
    };
    const WorldStore& store = *sim.folder().store;
    for (const ModRecords records = *store.load_mod_records(); const auto& [key, value] : records.values) {
        if (key.mod == mod && key.owner.empty()) {
            count_value(value);
        }
    }
    for (const StoredEntity& entity : all_saved_entities(store)) {
        for (const BlockData data{BlockDataKind::fields, entity.data}; const auto& [name, value] : data.fields()) {
            if (name.starts_with(mod + ":")) {
                count_value(value);
            }
        }
    }
}

std::map<std::string, int> count_saved_items(Simulation& sim, std::span<const std::string> players,
                                             const Cuboid& yard) {
    const WorldStore& store = *sim.folder().store;
    std::map<std::string, int> counts;
    for (const std::string& player : players) {
        count_lines(store.find_player(player)->value_or(StoredPlayer()).inventory, counts);
    }
    for (const StoredEntity& entity : all_saved_entities(store)) {
        count_lines(entity.items, counts);
    }

    SavedWorld saved(sim);
    for (int32_t y = yard.low.y; y <= yard.high.y; ++y) {
        for (int32_t z = yard.low.z; z <= yard.high.z; ++z) {
            for (int32_t x = yard.low.x; x <= yard.high.x; ++x) {
                ++counts[saved.block_name({x, y, z})];
            }
        }
    }

    // A grave may lie wherever a player has been.
    constexpr int32_t reach = 3;
    std::set<ColumnKey> columns;
    for (const ColumnKey middle : {column_of(yard.low), column_of(sim.folder().generator->spawn())}) {
        for (int32_t z = -reach; z <= reach; ++z) {
            for (int32_t x = -reach; x <= reach; ++x) {
                columns.insert({0, middle.x + x, middle.z + z});
            }
        }
    }
    for (const ColumnKey column : columns) {
        const std::vector<PlacedBlockData> all = *store.load_block_data(column.x, column.z);
        for (const PlacedBlockData& placed : all) {
            const std::optional<BlockData> data = placed.data;
            count_lines(field_of(data, items_field), counts);
        }
    }
    return counts;
}

} // namespace farvox
