// The commands that change many blocks.

#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/task_command.hpp"

namespace farvox::server {
namespace {

Result<AnswersLater> fill_box(Editor& editor, const Call& call, BlockPos corner, BlockPos other_corner, StateId state) {
    const Cuboid box = FARVOX_TRY(Cuboid::between(corner, other_corner));
    return submit(editor, call, fill_task(box, state));
}

Result<AnswersLater> replace_in_box(Editor& editor, const Call& call, BlockPos corner, BlockPos other_corner,
                                    const std::vector<bool>& replaced, StateId state) {
    const Cuboid box = FARVOX_TRY(Cuboid::between(corner, other_corner));
    return submit(editor, call, replace_task(box, replaced, state));
}

Result<AnswersLater> copy_box(Editor& editor, const Call& call, BlockPos corner, BlockPos other_corner) {
    const Cuboid box = FARVOX_TRY(Cuboid::between(corner, other_corner));
    return submit(editor, call, copy_task(box, editor.clipboards()));
}

Result<AnswersLater> paste_box(Editor& editor, const Call& call, BlockPos corner, bool without_air) {
    return submit(editor, call, paste_task(corner, !without_air, editor.clipboards()));
}

} // namespace

std::vector<Command> editing_commands(const CommandParts& parts) {
    using enum Effect;
    const Argument<BlockPos> from = arg::position().after("from");
    const Argument<BlockPos> to = arg::position().after("to");
    return {
        {"fill",
         Role::admin,
         {form("Fill a box, both corners included", stores, given(fill_box, parts.editor), from, to,
               arg::block(parts.blocks).after("with"))}},
        {"replace",
         Role::admin,
         {form("Change one kind of block in a box into another", stores, given(replace_in_box, parts.editor), from, to,
               arg::block_pattern(parts.blocks, "FROM"), arg::block(parts.blocks, "TO").after("with"))}},
        {"copy",
         Role::admin,
         {form("Copy a box, with its signs and chests", acts, given(copy_box, parts.editor), from, to)}},
        {"paste",
         Role::admin,
         {form("Put your copy down with its lowest corner there", stores, given(paste_box, parts.editor),
               arg::position(), arg::keyword("noair").optional())}},
    };
}

} // namespace farvox::server
