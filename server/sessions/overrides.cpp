#include "server/sessions/overrides.hpp"

#include "common/base/text.hpp"
#include "protocol/wire/limits.hpp"
#include "server/world/stored_line.hpp"

#include <array>

namespace farvox::server {
namespace {

// By Overrides::Setting.
constexpr std::array<std::string_view, 6> setting_names{"mode", "speed", "jump", "respawn", "pvp", "spectating"};

std::optional<Overrides::Value> read_override(Overrides::Setting setting, StoredLine& line) {
    if (setting == Overrides::Setting::mode) {
        return line.word() == "creative" ? GameMode::creative : GameMode::survival;
    }
    if (setting == Overrides::Setting::respawn || setting == Overrides::Setting::spectating) {
        return line.position();
    }
    if (setting == Overrides::Setting::pvp) {
        return Overrides::Value(line.word() == "true");
    }
    const auto factor = line.number<double>();
    return factor >= 0 && factor <= limits::movement_factor ? std::optional<Overrides::Value>(factor) : std::nullopt;
}

std::string override_text(const Overrides::Value& value) {
    if (const auto* mode = std::get_if<GameMode>(&value)) {
        return *mode == GameMode::creative ? "creative" : "survival";
    }
    if (const auto* pos = std::get_if<BlockPos>(&value)) {
        return fmt::format("{} {} {}", pos->x, pos->y, pos->z);
    }
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag ? "true" : "false";
    }
    return fmt::format("{}", std::get<double>(value));
}

} // namespace

Overrides Overrides::read(std::string_view text) {
    Overrides overrides;
    for (const std::string_view line : split(text, '\n')) {
        StoredLine words(line);
        const std::string_view mod = words.word();
        if (const auto* name = std::ranges::find(setting_names, words.word()); name != setting_names.end()) {
            const auto setting = static_cast<Setting>(name - setting_names.begin());
            const std::optional<Value> value = read_override(setting, words);
            overrides.set(mod, setting, words.is_sound() ? value : std::nullopt);
        }
    }
    return overrides;
}

std::string Overrides::write() const {
    std::string text;
    for (const Entry& entry : entries_) {
        if (entry.is_kept) {
            text += fmt::format("{} {} {}\n", entry.mod, setting_names.at(static_cast<size_t>(entry.setting)),
                                override_text(entry.value));
        }
    }
    return text;
}

// A setting that is not kept lies over the kept one, which shows again once it is forgotten.
void Overrides::set(std::string_view mod, Setting setting, std::optional<Value> value, bool is_kept) {
    std::erase_if(entries_, [&](const Entry& entry) {
        return entry.mod == mod && entry.setting == setting && (is_kept || !entry.is_kept);
    });
    if (value) {
        entries_.push_back({std::string(mod), setting, *value, is_kept});
    }
}

void Overrides::forget_unkept(std::string_view mod) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.mod == mod && !entry.is_kept; });
}

std::optional<Overrides::Value> Overrides::find(std::string_view mod, Setting setting) const {
    const auto found = std::find_if(entries_.rbegin(), entries_.rend(),
                                    [&](const Entry& entry) { return entry.mod == mod && entry.setting == setting; });
    return found != entries_.rend() ? std::optional(found->value) : std::nullopt;
}

Overrides::Effect Overrides::effect(const IsRunning& is_running) const {
    Effect effect;
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
        const auto covers = [&](const Entry& later) {
            return later.mod == entry->mod && later.setting == entry->setting;
        };
        if ((entry->mod != by_staff && !is_running(entry->mod)) || std::any_of(entry + 1, entries_.end(), covers)) {
            continue;
        }
        if (entry->setting == Setting::mode) {
            effect.mode = std::get<GameMode>(entry->value);
        } else if (entry->setting == Setting::respawn) {
            effect.respawn = std::get<BlockPos>(entry->value);
        } else if (entry->setting == Setting::pvp) {
            effect.pvp = std::get<bool>(entry->value);
        } else if (entry->setting != Setting::spectating) {
            double& factor = entry->setting == Setting::speed ? effect.speed : effect.jump;
            factor = std::min<double>(factor * std::get<double>(entry->value), limits::movement_factor);
        }
    }
    return effect;
}

} // namespace farvox::server
