#include "server/scripting/script_host.hpp"

#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "server/game/game.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/plain_text.hpp"
#include "server/scripting/state/behaviours.hpp"
#include "server/scripting/state/item_behaviours.hpp"
#include "server/scripting/state/mod_commands.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

// Under a name that no mod can have.
ModKey key_of_guards(const std::string& mod) {
    return {"#guards", "", mod};
}

} // namespace
Result<std::unique_ptr<ScriptHost>> ScriptHost::start(Game& game, ScriptSettings settings) {
    std::unique_ptr<ScriptHost> host(new ScriptHost(game, std::move(settings)));
    std::vector<Slot> slots = FARVOX_TRY(host->load_again(base_mod_name));
    host->replace_slots(std::move(slots));
    return host;
}

ScriptHost::ScriptHost(Game& game, ScriptSettings settings) : game_(game), settings_(std::move(settings)) {
    game_.events().follow<TickEvent>([this](const TickEvent& /*tick*/) { begin_tick(); });
    game_.events().follow<JoinEvent>([this](const JoinEvent& event) { greet_admin(event.name); });
    the_api().start(*this);
}

ScriptHost::~ScriptHost() {
    FARVOX_ASSERT(calls_.depth == 0);
    while (!slots_.empty()) {
        const std::shared_ptr<Script> last = std::move(slots_.back().script);
        slots_.pop_back();
    }
    shared_.clear();
}

Result<std::shared_ptr<Script>> ScriptHost::load(const ModPtr& mod, const std::vector<Slot>& earlier) {
    std::vector<std::weak_ptr<Script>> dependencies;
    for (const Slot& slot : earlier) {
        if (mod->may_name(slot.name) && !slot.runs()) {
            return fail("it depends on {}, which does not run", slot.name);
        }
        if (mod->may_name(slot.name)) {
            dependencies.emplace_back(slot.script);
        }
    }
    const auto script = std::make_shared<Script>(*this, mod, std::move(dependencies));
    FARVOX_TRY(script->load("main.lua"));
    FARVOX_TRY(script->state<Behaviours>().check());
    FARVOX_TRY(check_item_behaviours(*script));
    return script;
}

// The slots as they would be with that mod, and those that depend on it, loaded again. It fails if that mod does, or
// one that runs now. Any other that fails gets a slot that says so.
Result<std::vector<ScriptHost::Slot>> ScriptHost::load_again(std::string_view name) {
    std::vector<Slot> slots;
    std::vector<std::string> renewed{std::string(name)};
    for (const ModPtr& mod : game_.mods().loaded) {
        const auto old = std::ranges::find(slots_, mod->name, &Slot::name);
        if (old != slots_.end() && old->mod == mod &&
            std::ranges::none_of(renewed, [&](const std::string& other) { return mod->may_name(other); })) {
            slots.push_back(*old);
            continue;
        }
        renewed.push_back(mod->name);
        if (const Result<std::shared_ptr<Script>> script = load(mod, slots)) {
            slots.push_back({.name = mod->name, .mod = mod, .script = *script, .loaded_at = game_.now()});
        } else if (mod->name == name || (old != slots_.end() && old->runs())) {
            return script.error();
        } else {
            slots.push_back(failed_slot(mod->name, script.error().message));
        }
    }
    for (const ModFailure& failure : game_.mods().failed) {
        if (!game_.mods().find(failure.name)) {
            slots.push_back(failed_slot(failure.name, failure.cause));
        }
    }
    return slots;
}

ScriptHost::Slot ScriptHost::failed_slot(const std::string& name, const std::string& cause) const {
    const auto old = std::ranges::find(slots_, name, &Slot::name);
    const bool is_news = game_.mods().find(name) && (old == slots_.end() || old->cause != cause);
    for (const std::string_view line : split(is_news ? cause : std::string_view(), '\n')) {
        if (!line.empty()) {
            settings_.log(log::Level::error, fmt::format("mod {}: {}", name, line));
        }
    }
    return {.name = name,
            .mod = game_.mods().find(name),
            .state = ModStatus::State::failed,
            .cause = cause,
            .guards = old != slots_.end() ? old->guards
                                          : ModGuards::decode(game_.mod_world().storage.get(key_of_guards(name)))};
}

// The old scripts go first, and take back their commands and what they showed.
void ScriptHost::replace_slots(std::vector<Slot> slots) {
    FARVOX_ASSERT(calls_.depth == 0);
    for (std::vector<Slot> old = std::exchange(slots_, std::move(slots)); !old.empty(); old.pop_back()) {
        if (old.back().script && slot_of(*old.back().script) == nullptr) {
            old.back().script->stop();
        }
    }
    for (const std::shared_ptr<Script>& script : scripts()) {
        if (!script->has_started()) {
            script->start();
        }
    }
    save_guards();
    game_.tell_commands();
}

void ScriptHost::save_guards() {
    guards_unsaved_ = false;
    for (const Slot& slot : slots_) {
        if (const std::string bytes = slot.guards.encode();
            slot.runs() && bytes != game_.mod_world().storage.get(key_of_guards(slot.name))) {
            static_cast<void>(game_.mod_world().storage.set(key_of_guards(slot.name), bytes)); // far below the limit
        }
    }
}

void ScriptHost::serve_commands(CommandRegistry* registry) {
    commands_ = registry;
    if (registry != nullptr) {
        add_mod_commands(*this, *registry);
    }
}

Result<std::string> ScriptHost::reload(std::string_view name) {
    const ModSet before = game_.mods();
    const auto give_up = [&](const Error& error) {
        for (const std::string_view line : split(error.message, '\n')) {
            settings_.log(log::Level::warn, fmt::format("mod {} was not reloaded: {}", name, line));
        }
        return fail(error.code, "{}{}", error.message, find(name) ? "\nThe old version goes on." : "");
    };
    Result<Content> prepared = game_.prepare_content(name);
    if (!prepared) {
        return give_up(prepared.error());
    }

    // The code runs with its new data, so that has to come first, and go again if the code fails.
    game_.adopt_content(*std::move(prepared));
    Result<std::vector<Slot>> slots = load_again(name);
    if (!slots) {
        if (Result<Content> old = game_.prepare_content(before)) {
            game_.adopt_content(*std::move(old));
        } else {
            settings_.log(log::Level::error, fmt::format("mod {} keeps its new data: {}", name, old.error().message));
        }
        return give_up(slots.error());
    }

    std::vector<std::string> others;
    for (const Slot& slot : *slots) {
        if (slot.name != name && slot.runs() && !slot.script->has_started()) {
            others.push_back(slot.name);
        }
    }
    replace_slots(*std::move(slots));
    const char* verb = !game_.mods().find(name) ? "removed" : before.find(name) ? "reloaded" : "added";
    return fmt::format("{} {}{}{}", verb, name, others.empty() ? "" : ", and started ", fmt::join(others, ", "));
}

std::vector<std::shared_ptr<Script>> ScriptHost::scripts() const {
    std::vector<std::shared_ptr<Script>> running;
    for (const Slot& slot : slots_) {
        if (slot.runs()) {
            running.push_back(slot.script);
        }
    }
    return running;
}

std::shared_ptr<Script> ScriptHost::find(std::string_view name) const {
    const auto slot = std::ranges::find(slots_, name, &Slot::name);
    return slot != slots_.end() && slot->runs() ? slot->script : nullptr;
}

ScriptHost::Slot* ScriptHost::slot_of(const Script& script) {
    const auto slot = std::ranges::find_if(slots_, [&](const Slot& each) { return each.script.get() == &script; });
    return slot != slots_.end() ? &*slot : nullptr;
}

void ScriptHost::defer(std::function<void()> work) {
    finish_deferred();
    deferred_ = std::move(work);
}

void ScriptHost::tell_admins(std::string_view text) {
    const message::Chat line{"", as_plain_line(text)};
    for (const auto& [peer, player] : game_.players()) {
        if (player.role == Role::admin) {
            game_.play().players.send(player, Channel::world, line);
        }
    }
}

// What went wrong while they were away.
void ScriptHost::greet_admin(std::string_view name) {
    Players& players = game_.play().players;
    const Player& player = *players.find(name);
    for (const Slot& slot : player.role == Role::admin ? std::span(slots_) : std::span<Slot>()) {
        if (!slot.cause.empty()) {
            const std::string text =
                fmt::format("The mod {} {}: {}", slot.name, slot.runs() ? "had an error" : "does not run",
                            split(slot.cause, '\n')[0]);
            players.send(player, Channel::world, message::Chat{"", as_plain_line(text)});
        }
    }
}

void ScriptHost::change_guards(const Script& script, const std::function<void(ModGuards&)>& change) {
    if (Slot* slot = slot_of(script)) {
        change(slot->guards);
        guards_unsaved_ = true;
    }
}

void ScriptHost::note_error(const Script& script, const std::string& message) {
    if (Slot* slot = slot_of(script); slot != nullptr && slot->runs()) {
        slot->cause = message;
    }
}

// Its state may be in use further up the stack, so the next tick closes it.
void ScriptHost::switch_off(Script& script, const std::string& cause) {
    Slot* slot = slot_of(script);
    if (slot == nullptr || !slot->runs()) {
        return;
    }
    slot->last = status_of(*slot);
    script.stop();
    slot->state = ModStatus::State::off;
    slot->cause = cause;
    game_.stay_awake();

    const std::string refusal = slot->guards.events.empty() ? ""
                                                            : fmt::format(" It refuses every {} until then.",
                                                                          fmt::join(slot->guards.events, ", "));
    const std::string advice = fmt::format("Mend or remove it, and use `reload {}`.{}", slot->name, refusal);
    settings_.log(log::Level::error, fmt::format("mod {} is switched off: {}. {}", slot->name, cause, advice));
    tell_admins(fmt::format("The mod {} is switched off: {}", slot->name, cause));
    tell_admins(advice);
}

void ScriptHost::begin_tick() {
    if (guards_unsaved_) {
        save_guards();
    }
    for (Slot& slot : slots_) {
        if (slot.runs()) {
            slot.script->top_up();
        } else {
            const std::shared_ptr<Script> stopped = std::move(slot.script);
        }
    }
}

ModStatus ScriptHost::status_of(const Slot& slot) const {
    ModStatus status = slot.last;
    status.name = slot.name;
    status.state = slot.state;
    status.cause = slot.cause;
    if (const ModPtr mod = game_.mods().find(slot.name)) {
        status.version = mod->version;
    }
    if (!slot.runs()) {
        status.refuses.assign(slot.guards.events.begin(), slot.guards.events.end());
        status.memory_bytes = 0;
        return status;
    }
    const ScriptCost& cost = slot.script->cost();
    status.seconds = to_seconds(cost.time);
    status.share_of_time = status.seconds / std::max(to_seconds(game_.now() - slot.loaded_at), 1.0);
    status.memory_bytes = slot.script->memory_bytes();
    status.errors = cost.errors;
    status.overruns = cost.overruns;
    return status;
}

std::vector<ModStatus> ScriptHost::statuses() const {
    std::vector<ModStatus> all;
    for (const Slot& slot : slots_) {
        all.push_back(status_of(slot));
    }
    for (const ModPtr& mod : game_.mods().disabled) {
        all.push_back({mod->name, mod->version, ModStatus::State::disabled});
    }
    return all;
}

} // namespace farvox::server
