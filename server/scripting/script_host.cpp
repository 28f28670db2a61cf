#include "server/scripting/script_host.hpp"

#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "server/game/game.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/mod_commands.hpp"
#include "server/scripting/plain_text.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

void log_failure(std::string_view mod, std::string_view cause) {
    for (const std::string_view line : split(cause, '\n')) {
        log::error("mod {}: {}", mod, line);
    }
}

} // namespace

Result<std::unique_ptr<ScriptHost>> ScriptHost::start(Game& game, ScriptSettings settings) {
    std::unique_ptr<ScriptHost> host(new ScriptHost(game, settings));
    for (const ModPtr& mod : game.mods().loaded) {
        Slot slot{.name = mod->name, .loaded_at = game.now()};
        if (Result<std::shared_ptr<Script>> script = host->load(mod, host->slots_)) {
            slot.script = *script;
        } else if (mod->is_base()) {
            return script.error();
        } else {
            log_failure(mod->name, script.error().message);
            slot.state = ModStatus::State::failed;
            slot.cause = script.error().message;
        }
        host->slots_.push_back(slot);
        if (slot.script) {
            slot.script->start();
        }
    }
    for (const ModFailure& failure : game.mods().failed) {
        host->slots_.push_back({.name = failure.name, .state = ModStatus::State::failed, .cause = failure.cause});
    }
    return host;
}

ScriptHost::ScriptHost(Game& game, ScriptSettings settings) : game_(game), settings_(settings) {
    game_.events().follow<TickEvent>([this](const TickEvent& /*tick*/) { begin_tick(); });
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
    return script;
}

void ScriptHost::serve_commands(CommandRegistry* registry) {
    commands_ = registry;
    if (registry != nullptr) {
        add_mod_commands(*this, *registry);
    }
}

Result<std::string> ScriptHost::reload(std::string_view name) {
    return fail("{} cannot be reloaded yet", name);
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

void ScriptHost::note_guard(const Script& script, std::string_view event) {
    if (Slot* slot = slot_of(script)) {
        slot->guarded.emplace(event);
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

    const std::string refusal =
        slot->guarded.empty() ? "" : fmt::format(" It refuses every {} until then.", fmt::join(slot->guarded, ", "));
    const std::string advice = fmt::format("Mend or remove it, and use `reload {}`.{}", slot->name, refusal);
    log::error("mod {} is switched off: {}. {}", slot->name, cause, advice);
    tell_admins(fmt::format("The mod {} is switched off: {}", slot->name, cause));
    tell_admins(advice);
}

void ScriptHost::begin_tick() {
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
        status.refuses.assign(slot.guarded.begin(), slot.guarded.end());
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
