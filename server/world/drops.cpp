#include "server/world/drops.hpp"

#include "common/base/text.hpp"
#include "server/world/stored_stacks.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

// From the middle of the body to the middle of the cell.
constexpr double pickup_blocks = 2.5;

// Up out of what was built over it, and down to the ground, to the top of a liquid, or to what is not loaded.
BlockPos resting_place(const Column& column, const BlockRegistry& blocks, BlockPos cell) {
    const auto state_at = [&](BlockPos pos) { return column.at(chunk_of(pos).y, local_of(pos)); };
    while (cell.y < limits::world_top && blocks[state_at(cell).value_or(air)].solid) {
        ++cell.y;
    }
    while (cell.y > limits::world_bottom) {
        const BlockPos below = cell.beside(Face::down);
        const std::optional<StateId> state = state_at(below);
        if (!state || blocks[*state].solid || blocks[*state].shape == Shape::liquid) {
            break;
        }
        const ChunkPtr chunk = column.find(chunk_of(below).y);
        cell.y = !chunk || chunk->is_air() ? chunk_of(below).block().y : below.y;
    }
    return cell;
}

} // namespace

// A stored drop is a line "X Y Z ITEM COUNT".
Drops::Drops(World& world, const ItemBook& book, std::span<const StoredDrops> stored, uint64_t seed)
    : world_(world), book_(book), luck_(seed) {
    for (const auto& [column, text] : stored) {
        Heap& heap = heaps_[column];
        for (const std::string_view line : split(text, '\n')) {
            StoredLine words(line);
            const Drop drop{++last_id_, words.position(), read_stack(words, book)};
            if (!drop.items.empty() && column_of(drop.cell) == column && heap.drops.size() < limits::drops_per_column) {
                heap.drops.push_back({drop});
            } else if (!line.empty()) {
                heap.unknown.append(line).append("\n");
            }
        }
    }
    world.add_listener(*this);
}

void Drops::add(BlockPos cell, ItemStack items, TimePoint ready_at) {
    if (items.empty()) {
        return;
    }
    touch(column_of(cell));
    disturbed_.insert(column_of(cell)); // the caller may be about to change the blocks around
    std::vector<Lying>& drops = heaps_[column_of(cell)].drops;

    // A drop may hold more than a slot does. In a crowded column any drop of the same item takes them.
    const bool crowded = is_crowded(column_of(cell));
    const auto takes_them = [&](const Lying& lying) {
        return lying.drop.items.stacks_with(items) && (lying.drop.cell == cell || crowded) &&
               lying.drop.items.count + items.count <= std::numeric_limits<uint16_t>::max();
    };
    if (const auto same = std::ranges::find_if(drops, takes_them); same != drops.end()) {
        same->drop.items.count += items.count;
        same->ready_at = std::max(same->ready_at, ready_at);
        return;
    }
    if (drops.size() >= limits::drops_per_column) {
        drops.erase(drops.begin());
    }
    drops.push_back({{++last_id_, cell, items}, ready_at});
}

void Drops::add_loot(BlockPos cell, const BlockState& block) {
    for (const Loot& loot : book_.loot_of(block)) {
        if (luck_() % loot.one_in == 0) {
            add(cell, loot.items);
        }
    }
}

bool Drops::collect(const glm::dvec3& feet, Stacks stacks, TimePoint now) {
    const glm::dvec3 middle = feet + glm::dvec3(0, body_height / 2, 0);
    const ColumnKey low = column_of(block_at(middle - pickup_blocks));
    const ColumnKey high = column_of(block_at(middle + pickup_blocks));

    bool collected = false;
    for (int32_t z = low.z; z <= high.z; ++z) {
        for (int32_t x = low.x; x <= high.x; ++x) {
            const auto heap = heaps_.find({0, x, z});
            if (heap == heaps_.end()) {
                continue;
            }
            for (auto& [drop, ready_at] : heap->second.drops) {
                const bool in_reach =
                    ready_at <= now && glm::distance(middle, corner_of(drop.cell) + 0.5) <= pickup_blocks;
                if (const ItemStack left = in_reach ? add_items(stacks, drop.items, book_) : drop.items;
                    left != drop.items) {
                    drop.items = left;
                    collected = true;
                    touch(heap->first);
                }
            }
            if (collected) {
                std::erase_if(heap->second.drops, [](const Lying& lying) { return lying.drop.items.empty(); });
            }
        }
    }
    return collected;
}

std::vector<Drop> Drops::in(ColumnKey column) const {
    std::vector<Drop> drops;
    if (const auto heap = heaps_.find(column); heap != heaps_.end()) {
        drops.resize(heap->second.drops.size());
        std::ranges::transform(heap->second.drops, drops.begin(), &Lying::drop);
    }
    return drops;
}

bool Drops::is_crowded(ColumnKey column) const {
    const auto heap = heaps_.find(column);
    return heap != heaps_.end() && heap->second.drops.size() >= limits::crowded_drops;
}

std::set<ColumnKey> Drops::settle() {
    for (const ColumnKey column : std::exchange(disturbed_, {})) {
        const auto heap = heaps_.find(column);
        const ResidentColumn* resident = world_.find(column);
        if (heap == heaps_.end() || resident == nullptr) {
            continue;
        }
        for (Lying& lying : heap->second.drops) {
            const BlockPos rest = resting_place(resident->saved.column, world_.registry(), lying.drop.cell);
            if (std::exchange(lying.drop.cell, rest) != rest) {
                touch(column);
            }
        }
    }
    return std::exchange(untold_, {});
}

void Drops::touch(ColumnKey column) {
    untold_.insert(column);
    unsaved_.insert(column);
}

void Drops::blocks_edited(const BlocksEdited& edit) {
    if (heaps_.contains(edit.changed.chunk.column())) {
        disturbed_.insert(edit.changed.chunk.column());
    }
}

void Drops::data_edited(const DataEdited& edit) {
    if (edit.with_block && edit.before != nullptr && edit.before->kind == BlockDataKind::chest) {
        spill(edit.pos, edit.before->bytes);
    }
}

// Items that this server's data lacks lie there unseen, until it has them again.
void Drops::spill(BlockPos cell, std::string_view chest) {
    for (const std::string_view line : split(chest, '\n')) {
        StoredLine words(line);
        words.word(); // the slot
        const std::string_view contents = words.rest();
        if (const ItemStack items = read_stack(words, book_); !items.empty()) {
            add(cell, items);
        } else if (!contents.empty()) {
            heaps_[column_of(cell)].unknown += fmt::format("{} {} {} {}\n", cell.x, cell.y, cell.z, contents);
            touch(column_of(cell));
        }
    }
}

void Drops::add_to(Commit& commit) {
    for (const ColumnKey column : std::exchange(unsaved_, {})) {
        std::string text;
        for (const auto& [drop, ready_at] : heaps_[column].drops) {
            text += fmt::format("{} {} {} {}\n", drop.cell.x, drop.cell.y, drop.cell.z, stack_text(drop.items, book_));
        }
        text += heaps_[column].unknown;
        if (text.empty()) {
            heaps_.erase(column);
        }
        commit.drops.push_back({column, std::move(text)});
    }
}

} // namespace farvox::server
