#include "client/scene/level_chooser.hpp"

namespace farvox::client {

void LevelChooser::choose(float fade_step, TimePoint now) {
    fade_step_ = fade_step;
    now_ = now;
    stale_.clear();
    fading_ = false;
    changed_ = false;

    // Backwards, because a root may be erased.
    for (size_t index = tree_.roots().size(); index-- > 0;) {
        ColumnNode& root = *tree_.roots()[index];
        decide(root, true);
        show(root, {0, 1}, false);
    }
}

// From the leaves up. `visible` tells whether the last frame showed anything of this node's own subtree.
LevelChooser::Offer LevelChooser::decide(ColumnNode& node, bool visible) {
    bool children_cover = true;
    bool children_loaded = true;
    bool has_ground = false;
    for (ColumnNode* child : node.children) {
        const Offer offer = child != nullptr ? decide(*child, visible && node.split > 0) : Offer{};
        children_cover = children_cover && offer.can_cover;
        children_loaded = children_loaded && child != nullptr && child->column;
        has_ground = has_ground || offer.has_ground;
    }

    const bool replaced = children_cover && children_loaded;
    const bool ready = node.meshes.ready();
    const float target = replaced || !ready || has_ground ? 1 : 0;

    // A fade needs a whole picture at both of its ends.
    const bool fades = visible && ready && children_cover;
    node.split = fades ? std::clamp(target, node.split - fade_step_, node.split + fade_step_) : target;
    fading_ = fading_ || node.split != target;

    node.wants_mesh = node.column && !replaced;
    if (replaced && node.split == 1) {
        drop_meshes(node);
    }

    const bool is_ground = node.key.level == 0 && node.column && ready && visible;
    return {.can_cover = ready || children_cover, .has_ground = has_ground || is_ground};
}

// From the roots down. Erases the node if nothing is left of it.
void LevelChooser::show(ColumnNode& node, DitherRange range, bool ancestor_loaded) {
    const bool lingers = ancestor_loaded && !range.empty();
    if (!node.column && !lingers && node.meshes.ready()) {
        drop_meshes(node);
        node.split = 1;
    }

    DitherRange own{std::max(range.from, node.split), range.to};
    own = own.empty() ? DitherRange{} : own;
    changed_ = changed_ || own != node.shown;
    node.shown = own;
    node.exposed = !range.empty();

    const DitherRange finer{range.from, std::min(range.to, node.split)};
    bool children_covered = true;
    for (ColumnNode* const& child : node.children) {
        if (child != nullptr) {
            show(*child, finer, ancestor_loaded || node.column);
        }
        children_covered = children_covered && child != nullptr && child->covered;
    }
    node.covered = finer.empty() ? node.meshes.ready() : children_covered;

    if (node.wants_mesh && !node.stale.chunks.empty()) {
        stale_.push_back(&node);
    }
    if (!node.column && !node.meshes.ready() && std::ranges::count(node.children, nullptr) == 4) {
        tree_.erase(node);
    }
}

// A column without meshes is wholly stale, unless it is being meshed.
void LevelChooser::drop_meshes(ColumnNode& node) {
    if (node.meshes.ready()) {
        node.meshes.clear(ledger_);
        node.stale = {ChunkSpan::all(), Urgency::streaming, now_};
    }
}

} // namespace farvox::client
