#include "server/toolbox/clipboard.hpp"

#include "common/base/text.hpp"
#include "server/toolbox/limits.hpp"

#include <numeric>

namespace farvox::server {
namespace {

constexpr int64_t copies_per_cost = 8;
constexpr int64_t copied_data_cost = 8;
constexpr size_t data_overhead_bytes = 96;

size_t bytes_in(const Clipboard& clipboard) {
    size_t bytes = clipboard.cells.size() * sizeof(StateId);
    for (const auto& [cell, data] : clipboard.data) {
        bytes += data.bytes.size() + data_overhead_bytes;
    }
    return bytes;
}

} // namespace

Clipboard clipboard_of(const Blueprint& blueprint, const BlockRegistry& blocks) {
    const std::vector<std::optional<StateId>> states = resolve_palette(blueprint, blocks);
    Clipboard clipboard{.size = blueprint.size, .is_from_client = true, .at_rest = blueprint.at_rest};
    std::vector<int64_t> uses(states.size());
    clipboard.cells.reserve(blueprint.cells.size());
    for (const uint16_t entry : blueprint.cells) {
        clipboard.cells.push_back(states[entry].value_or(Clipboard::unknown));
        ++uses[entry];
    }

    std::set<StateId> palette;
    std::set<std::string> unknown;
    for (size_t entry = 0; entry < states.size(); ++entry) {
        const std::string& text = blueprint.palette[entry];
        if (const std::optional<StateId>& state = states[entry]; state && uses[entry] > 0) {
            palette.insert(*state);
        } else if (text == Blueprint::gap) {
            clipboard.gaps += uses[entry];
        } else if (uses[entry] > 0 && unknown.size() < limits::reported_unknown_blocks) {
            unknown.insert(escape_controls(text.substr(0, std::min(text.find('['), limits::asset_name_bytes))));
        }
    }
    clipboard.palette.assign(palette.begin(), palette.end());
    clipboard.unknown_names.assign(unknown.begin(), unknown.end());

    for (const auto& [cell, fields] : blueprint.data) {
        if (std::optional<BlockData> data = BlockData::of({fields.begin(), fields.end()})) {
            clipboard.data.emplace(cell, *std::move(data));
        }
    }
    return clipboard;
}

Blueprint blueprint_of(const Clipboard& clipboard, const BlockRegistry& blocks) {
    FARVOX_ASSERT(!clipboard.is_from_client);
    Blueprint blueprint{.size = clipboard.size};
    std::vector<uint16_t> entry_of(blocks.size());
    for (const StateId state : clipboard.palette) {
        entry_of[state] = static_cast<uint16_t>(blueprint.palette.size());
        blueprint.palette.push_back(blocks[state].text);
    }
    blueprint.cells.resize(clipboard.cells.size());
    std::ranges::transform(clipboard.cells, blueprint.cells.begin(), [&](StateId state) { return entry_of[state]; });
    for (const auto& [cell, data] : clipboard.data) {
        for (const auto& [name, value] : data.fields()) {
            blueprint.data[cell].emplace(name, value);
        }
    }
    return blueprint;
}

BoxReader::BoxReader(Cuboid box, DataFilter filter)
    : box_(box), filter_(std::move(filter)),
      read_{.size = box.size(), .cells = std::vector<StateId>(static_cast<size_t>(box.volume()))} {}

Result<ClipboardPtr> BoxReader::step(TaskContext& context) {
    const ChunkKey key = box_.chunk(next_++);
    const ChunkPtr chunk = FARVOX_TRY(context.open_sound(key));
    const auto index_of = [&](BlockPos pos) {
        return read_.index_of({pos.x - box_.low.x, pos.y - box_.low.y, pos.z - box_.low.z});
    };
    int64_t copies = 0;
    box_.for_each_cell(key, [&](LocalPos cell) {
        const StateId state = chunk->at(cell);
        read_.cells[index_of(key.block(cell))] = state;
        if (!is_in_palette_[state]) {
            is_in_palette_[state] = true;
            read_.palette.push_back(state);
        }
        ++copies;
    });
    context.cost += copies / copies_per_cost;

    // A copy, since the filter asks guards, and they may change the world.
    std::vector<std::pair<BlockPos, BlockData>> held;
    std::ranges::copy_if(context.world.data_in(key)->blocks(), std::back_inserter(held),
                         [&](const auto& entry) { return box_.contains(entry.first); });
    for (const auto& [pos, data] : held) {
        if (std::optional<BlockData> kept = filter_ ? filter_(pos, data) : data) {
            read_.data.emplace(index_of(pos), *std::move(kept));
        }
    }
    context.cost += copied_data_cost * std::ssize(held);
    return next_ < box_.chunk_count() ? nullptr : std::make_shared<const Clipboard>(std::move(read_));
}

void Clipboards::put(const std::string& player, ClipboardPtr clipboard) {
    const std::string name = fold_case(player);
    const size_t bytes = bytes_in(*clipboard);
    entries_.remove_if([&](const Entry& entry) { return entry.player == name; });
    if (entries_.size() == limits::clipboards) {
        entries_.pop_front();
    }
    const auto add = [](size_t sum, const Entry& entry) { return sum + entry.bytes; };
    while (!entries_.empty() &&
           std::accumulate(entries_.begin(), entries_.end(), bytes, add) > limits::clipboard_bytes) {
        entries_.erase(std::ranges::max_element(entries_, {}, &Entry::bytes));
    }
    entries_.push_back({name, std::move(clipboard), bytes});
}

ClipboardPtr Clipboards::find(const std::string& player) const {
    const auto found = std::ranges::find(entries_, fold_case(player), &Entry::player);
    return found == entries_.end() ? nullptr : found->clipboard;
}

ClipboardPtr Clipboards::find(const std::string& player, const BlueprintId& id) const {
    const auto found = std::ranges::find(entries_, fold_case(player), &Entry::player);
    return found == entries_.end() || found->id != id ? nullptr : found->clipboard;
}

void Clipboards::identify(const ClipboardPtr& clipboard, const BlueprintId& id) {
    if (const auto found = std::ranges::find(entries_, clipboard, &Entry::clipboard); found != entries_.end()) {
        found->id = id;
    }
}

} // namespace farvox::server
