#include "client/scene/column_tree.hpp"

#include "common/base/assert.hpp"

namespace farvox::client {
namespace {

size_t place_in_parent(ColumnKey key) {
    return (key.z & 1) * 2 + (key.x & 1);
}

// Where a node is, as seen from the neighbour that it has at `place`.
size_t mirrored(size_t place) {
    return ColumnsAround::place(1, 1) - place;
}

} // namespace

ColumnsAround ColumnNode::columns_around() const {
    ColumnsAround result;
    std::ranges::transform(around, result.columns.begin(),
                           [](const ColumnNode* node) { return node != nullptr ? node->column : nullptr; });
    return result;
}

ColumnNode* ColumnTree::find(ColumnKey key) {
    const auto found = nodes_.find(key);
    return found == nodes_.end() ? nullptr : &found->second;
}

const ColumnNode* ColumnTree::find(ColumnKey key) const {
    const auto found = nodes_.find(key);
    return found == nodes_.end() ? nullptr : &found->second;
}

ColumnNode& ColumnTree::find_or_add(ColumnKey key) {
    const auto [entry, added] = nodes_.try_emplace(key);
    ColumnNode& node = entry->second;
    if (!added) {
        return node;
    }

    node.key = key;
    for (int dz = -1; dz <= 1; ++dz) {
        for (int dx = -1; dx <= 1; ++dx) {
            if (ColumnNode* neighbour = find({key.level, key.x + dx, key.z + dz})) {
                const size_t place = ColumnsAround::place(dx, dz);
                node.around[place] = neighbour;
                neighbour->around[mirrored(place)] = &node;
            }
        }
    }

    if (key.level == max_level) {
        roots_.push_back(&node);
    } else {
        find_or_add(key.parent()).children[place_in_parent(key)] = &node;
    }
    return node;
}

void ColumnTree::erase(ColumnNode& node) {
    FARVOX_ASSERT(!node.meshes.ready() && std::ranges::count(node.children, nullptr) == 4);
    for (size_t place = 0; place < node.around.size(); ++place) {
        if (ColumnNode* neighbour = node.around[place]) {
            neighbour->around[mirrored(place)] = nullptr;
        }
    }

    const ColumnKey key = node.key;
    if (key.level == max_level) {
        std::erase(roots_, &node);
    } else {
        find(key.parent())->children[place_in_parent(key)] = nullptr;
    }
    nodes_.erase(key);
}

} // namespace farvox::client
