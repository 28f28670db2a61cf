// Items that go with a mod's change of a block, so that a rollback takes back both.

#include "server/game/game.hpp"
#include "server/rules/blocks/block_exchange.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/types/block_types.hpp"
#include "server/scripting/types/lua_stacks.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/scripting/types/replies.hpp"
#include "server/scripting/world_access.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_exchanged_stack = 4000; // it may be dropped

YesOrWhyNot exchange_with_block(Script& script, const PlayerHandle& handle, BlockPos pos, const StacksArgument& taken,
                                const StacksArgument& given, std::optional<LuaBlock> block) {
    script.charge(std::ssize(taken.stacks) * steps_per_exchanged_stack);
    script.charge(std::ssize(given.stacks) * steps_per_exchanged_stack);
    static_cast<void>(block_for(script, pos)); // throws for a place outside the world
    const PlayParts& play = script.game().play();
    Player& player = handle.get(script);
    Result<BlockExchange> exchange = plan_exchange(play, player, pos, taken.stacks, given.stacks);
    if (!exchange) {
        return {false, exchange.error().message};
    }

    // The write waits in a draft, so the history has the items first, as a rollback expects.
    ModEdits& edits = edits_by(script);
    if (const Outcome written = block ? edits.set_block(pos, block->state) : Outcome::accepted;
        written != Outcome::accepted) {
        return {false, std::string(describe(written))};
    }
    carry_out(play, player, *std::move(exchange), script.name());
    edits.flush();
    charge_edits(script);
    return {true, std::nullopt};
}

} // namespace

void block_exchange_api(Api& api) {
    api.topic("Inventories");
    api.method(
        "exchange_with_block(pos, taken, given, block)",
        "Takes and gives items for work on the block at `pos`, and makes it `block` if that is given: all of it, "
        "or `false` and why. A rollback of the block moves these items back. The hand is used first, what does "
        "not fit drops, and in creative only the block changes. Ask `may_build` first.",
        exchange_with_block);
}

} // namespace farvox::server
