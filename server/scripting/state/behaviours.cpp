#include "server/scripting/state/behaviours.hpp"

#include "common/base/text.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/game/game.hpp"
#include "server/modding/limits.hpp"
#include "server/rules/blocks/using.hpp"
#include "server/scripting/plain_text.hpp"
#include "server/scripting/script_host.hpp"
#include "server/scripting/world_access.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_block_call = 300;

} // namespace

void Behaviours::add(std::string_view name, const Behaviour& behaviour) {
    const BlockRegistry& blocks = script_.game().registry();
    const std::string own = own_name(script_.name(), name);
    const std::string block =
        resolve_name(script_.name(), name, [&](std::string_view each) { return blocks.defines(each); });
    script_.charge(std::ssize(blocks.states()) * 2);
    const bool is_named = std::ranges::find(blocks.states(), own, &BlockState::behaviour) != blocks.states().end();
    if (!is_named && !blocks.defines(block)) {
        throw_error("there is no block '{0}', and none has behaviour = \"{0}\"", as_plain_line(name));
    }
    const auto is_usable = [&](const BlockState& state) { return state.name == block && state.is_usable(); };
    if (!is_named && behaviour.on_use && std::ranges::none_of(blocks.states(), is_usable)) {
        throw_error("players cannot use {}; give it behaviour = \"{}\" in blocks.toml", block, without_mod(block));
    }
    if (!(is_named ? by_behaviour_ : by_block_).try_emplace(is_named ? own : block, behaviour).second) {
        throw_error("this mod has a behaviour for '{}' already; put all its functions in one table", name);
    }
    if (script_.has_started()) {
        script_.charge(std::ssize(blocks.states()) * steps_per_value);
        watch();
    } else if (by_behaviour_.size() + by_block_.size() == 1) {
        script_.when_started([this] { watch(); });
    }
}

Result<> Behaviours::check() const {
    const std::shared_ptr<Script> base = script_.dependency(base_mod_name);
    for (const BehaviourUse& use : script_.game().content().behaviours) {
        const bool is_of_base = base && base->state<Behaviours>().by_behaviour_.contains(without_mod(use.name));
        const std::shared_ptr<Script> other = script_.dependency(mod_of_name(use.name));
        const bool is_of_other = other && other->state<Behaviours>().by_behaviour_.contains(use.name);
        if (use.mod == script_.name() && !by_behaviour_.contains(use.name) && !is_of_base && !is_of_other) {
            return fail(ErrorCode::bad_input,
                        "{0}: there is no behaviour '{1}'; main.lua makes one with farvox.behaviour(\"{1}\", {{ on_use "
                        "= ... }})",
                        use.place, without_mod(use.name));
        }
    }
    return {};
}

bool Behaviours::is_public(const BlockState& block) const {
    return find(block, &Behaviour::is_public) != nullptr;
}

void Behaviours::use(const BehaviourEvent& event) const {
    const BlockState& block = script_.game().registry()[event.state];
    event.outcome.is_known = event.outcome.is_known || named_by(block) != nullptr;
    const auto* on_use = find(block, &Behaviour::on_use);
    if (on_use == nullptr || (event.is_guest && !is_public(block))) {
        return;
    }
    const Result<Reply> reply = (*on_use)({{event.pos, block.name, {event.state}}, event.player});
    event.outcome.has_failed |= !reply;
    event.outcome.is_refused |= reply && reply->is_refusal;
    if (reply && reply->text) {
        event.outcome.text = as_plain_line(*reply->text);
    }
}

void Behaviours::run_due() {
    if (watched_states_ != script_.game().registry().size()) {
        watch();
    }
    BlockCalls& calls = script_.game().mod_world().calls;
    for (int rounds = 0; rounds < limits::mod_change_rounds_per_tick; ++rounds) {
        const uint64_t round = calls.start_round();
        while (const std::optional<BlockCall> call =
                   script_.has_credit() ? calls.take_due(script_.name(), round) : std::nullopt) {
            make_call(*call);
        }
        if (calls.start_round() == round) {
            return;
        }
    }
}

void Behaviours::watch() {
    const BlockRegistry& blocks = script_.game().registry();
    WatchedBlocks watched;
    const auto add = [&](std::vector<bool>& states, size_t state) {
        states.resize(blocks.size());
        states[state] = true;
    };
    for (size_t state = 0; state < blocks.size(); ++state) {
        if (find(blocks.states()[state], &Behaviour::on_change) != nullptr) {
            add(watched.changes, state);
        }
        if (find(blocks.states()[state], &Behaviour::on_neighbour_change) != nullptr) {
            add(watched.neighbours, state);
        }
    }
    watched_states_ = blocks.size();
    script_.game().mod_world().calls.watch(script_.name(), std::move(watched));
}

template <typename Function>
const Function* Behaviours::find(const BlockState& block, Function Behaviour::*function) const {
    if (const auto own = by_block_.find(block.name); own != by_block_.end() && own->second.*function) {
        return &(own->second.*function);
    }
    const Behaviour* named = block.behaviour.empty() ? nullptr : named_by(block);
    return named != nullptr && named->*function ? &(named->*function) : nullptr;
}

// A mod's block has the base game's behaviour of that name, unless the mod has one.
const Behaviour* Behaviours::named_by(const BlockState& block) const {
    auto found = by_behaviour_.find(block.behaviour);
    if (found == by_behaviour_.end() && script_.mod().is_base()) {
        const std::shared_ptr<Script> owner = script_.host().find(mod_of_name(block.behaviour));
        if (owner && !owner->state<Behaviours>().by_behaviour_.contains(block.behaviour)) {
            found = by_behaviour_.find(without_mod(block.behaviour));
        }
    }
    return found == by_behaviour_.end() ? nullptr : &found->second;
}

void Behaviours::make_call(const BlockCall& call) {
    const BlockRegistry& blocks = script_.game().registry();
    const std::optional<StateId> state = script_.game().mod_world().edits.block(call.pos);
    charge_edits(script_);
    script_.charge(steps_per_block_call);
    if (!state) {
        return;
    }
    const BlockCallRecord record{call.pos, blocks[*state].name, {*state}};
    if (call.kind != BlockCallKind::change) {
        const auto member = call.kind == BlockCallKind::timer ? &Behaviour::on_timer : &Behaviour::on_neighbour_change;
        if (const auto* function = find(blocks[*state], member)) {
            static_cast<void>(function->caused_by(call.player, record));
        }
        return;
    }

    // One of the mod's blocks may have taken the place of another.
    const auto* of_old = find(blocks[call.before], &Behaviour::on_change);
    const auto* of_new = find(blocks[*state], &Behaviour::on_change);
    for (const auto* function : {of_old, of_new == of_old ? nullptr : of_new}) {
        if (function != nullptr) {
            static_cast<void>(function->caused_by(call.player, {record, blocks[call.before].name, {call.before}}));
        }
    }
}

} // namespace farvox::server
