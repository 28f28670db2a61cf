// The scene's quadtree of columns, with what each has loaded, has meshed and is showing.
#pragma once

#include "client/scene/column_meshes.hpp"
#include "common/base/clock.hpp"

#include <unordered_map>

namespace farvox::client {

// Why a mesh is out of date. A later one goes first.
enum class Urgency : uint8_t { streaming, edit, own_edit };

struct Staleness {
    ChunkSpan chunks;
    Urgency urgency = Urgency::streaming;
    TimePoint since;

    // Keeps the earlier time, so that a column that changes all the time cannot wait for ever.
    void add(const Staleness& more) {
        since = chunks.empty() ? more.since : std::min(since, more.since);
        urgency = std::max(urgency, more.urgency);
        chunks.add(more.chunks);
    }
};

// A part of the screen's dither pattern, as in DrawnChunk.
struct DitherRange {
    float from = 0;
    float to = 0;

    bool empty() const { return from >= to; }
    bool whole() const { return from == 0 && to == 1; }
    bool operator==(const DitherRange&) const = default;
};

struct ColumnNode {
    ColumnKey key;

    // Null for a node that only leads to finer ones, and for one that is unloaded but shown until its parent is ready.
    ColumnPtr column;

    std::array<ColumnNode*, 4> children{}; // as ColumnKey::children()
    std::array<ColumnNode*, 9> around{};   // on the same level, by ColumnsAround::place()

    ColumnMeshes meshes;
    Staleness stale;

    bool wants_mesh = false; // it is shown, or would be if it had one
    float split = 1;         // how far it has faded into its children
    DitherRange shown;       // of its own meshes
    bool exposed = false;    // nothing coarser stands in for it
    bool covered = false;    // it and its descendants leave no hole in its area

    const ColumnNode* beside(Face face) const {
        return around[ColumnsAround::place(step_of(face, 0), step_of(face, 2))];
    }

    ColumnsAround columns_around() const;
};

// Every node has its ancestors, up to max_level. A node never moves.
class ColumnTree {
public:
    ColumnNode* find(ColumnKey key);
    const ColumnNode* find(ColumnKey key) const;

    ColumnNode& find_or_add(ColumnKey key);

    // It must have no children and no meshes.
    void erase(ColumnNode& node);

    std::span<ColumnNode* const> roots() const { return roots_; }
    const std::unordered_map<ColumnKey, ColumnNode, KeyHash>& nodes() const { return nodes_; }

private:
    std::unordered_map<ColumnKey, ColumnNode, KeyHash> nodes_;
    std::vector<ColumnNode*> roots_;
};

} // namespace farvox::client
