#include "server/editing/history_filter.hpp"

namespace farvox::server {

ChangeKinds kinds_of(const StateChange& change, const BlockRegistry& blocks) {
    const BlockState& before = blocks[change.before];
    const BlockState& after = blocks[change.after];
    if (before.name == after.name) {
        return only(before.toggled == change.after ? ChangeKind::use : ChangeKind::place);
    }
    const bool has_dug = change.after == air || (change.before != air && before.shape != Shape::liquid);
    return (has_dug ? only(ChangeKind::dig) : ChangeKinds()) |
           (change.after != air ? only(ChangeKind::place) : ChangeKinds());
}

ChangeKinds kinds_of(const DataChange& change) {
    if (field_of(change.before, items_field) != field_of(change.after, items_field)) {
        return only(ChangeKind::container);
    }
    const bool is_written = field_of(change.before, text_field) != field_of(change.after, text_field);
    return only(is_written ? ChangeKind::sign : ChangeKind::use);
}

bool ChangeScope::covers(ChunkKey key) const {
    constexpr int last = chunk_size - 1;
    return !area || area->overlaps({key.block(), key.block(LocalPos{last, last, last})});
}

bool ChangeScope::covers(const Kill& kill) const {
    return covers(only(ChangeKind::kill)) && covers(kill.time) && covers(kill.pos);
}

} // namespace farvox::server
