#include "client/settings/settings_file.hpp"

#include "client/settings/outfits.hpp"
#include "common/base/normal_form.hpp"
#include "common/base/text.hpp"
#include "common/toml/toml_file.hpp"
#include "protocol/net/address.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>
#include <variant>

namespace farvox::client {
namespace {

template <typename T>
struct Bounded {
    T* value;
    Range<T> range;
};

struct BoundKey {
    Bindings* keys;
    Action action;
};

struct TypedAddress {
    std::string* text;
};

struct PlayerName {
    std::string* text;
};

using Texts = std::vector<std::string>;
using Hotbars = std::vector<SavedHotbar>;

struct Field {
    std::string_view key;
    std::variant<bool*, PlayerName, Texts*, Hotbars*, Preset*, Rgb*, TypedAddress, BoundKey, Bounded<int>,
                 Bounded<float>>
        place;
    // It is written as a comment: an effect that follows the preset, or a preset that is still to be picked.
    bool is_default = false;
};

std::vector<Field> fields_of(Settings& settings) {
    std::vector<Field> fields{
        {"name", PlayerName{&settings.name}},
        {"servers", &settings.servers},
        {"search_address", TypedAddress{&settings.search_address}},
        {"share_address", TypedAddress{&settings.share_address}},
        {"hotbar", &settings.hotbar},
        {"saved_hotbars", &settings.saved_hotbars},
        {"ghost", &settings.ghost},
        {"compass", &settings.compass},
        {"horizon_markers", &settings.horizon_markers},
        {"creative_hints", &settings.creative_hints},
        {"survival_hints", &settings.survival_hints},
        {"volume", Bounded<float>{&settings.volume, volume_range}},
        {"music_volume", Bounded<float>{&settings.music_volume, volume_range}},
        {"world_volume", Bounded<float>{&settings.world_volume, volume_range}},
        {"creature_volume", Bounded<float>{&settings.creature_volume, volume_range}},
        {"ambience_volume", Bounded<float>{&settings.ambience_volume, volume_range}},
        {"interface_volume", Bounded<float>{&settings.interface_volume, volume_range}},
        {"gamepad_sensitivity", Bounded<float>{&settings.controls.gamepad_sensitivity, sensitivity_range}},
        {"mouse_sensitivity", Bounded<float>{&settings.controls.mouse_sensitivity, sensitivity_range}},
        {"invert_look", &settings.controls.invert_look},
        {"flight_camera", &settings.flight_camera},
        {"full_screen", &settings.full_screen},
        {"vsync", &settings.vsync},
        {"max_fps", Bounded<int>{&settings.max_fps, fps_range}},
        {"ui_scale", Bounded<float>{&settings.ui_scale, ui_scale_range}},
        {"view", Bounded<int>{&settings.view_blocks, view_range}},
        {"fov", Bounded<float>{&settings.fov_degrees, fov_range}},
        {"render_scale", Bounded<float>{&settings.graphics.render_scale, render_scale_range}},
        {"brightness", Bounded<float>{&settings.graphics.brightness, brightness_range}},
        {"hold_fps", Bounded<int>{&settings.hold_fps, hold_fps_range}},
        {"preset", &settings.preset, !settings.has_preset},
    };
    for (const Effect& effect : all_effects) {
        bool& enabled = settings.graphics.*effect.enabled;
        fields.push_back({effect.name, &enabled, enabled == settings_of(settings.preset).*effect.enabled});
    }
    for (const OutfitPart& part : outfit_parts) {
        fields.push_back({part.setting, &(settings.outfit.*part.colour)});
    }
    for (size_t index = 0; index < bindable_actions; ++index) {
        const auto action = static_cast<Action>(index);
        fields.push_back({words_of(action).setting, BoundKey{&settings.controls.keys, action}});
    }
    return fields;
}

std::optional<Preset> preset_in(const toml::node& node) {
    return preset_named(fold_case(trim(node.value_or(std::string_view()))));
}

// Each `read` fails with what the value should have been.

Result<> read(const toml::node& node, bool* value) {
    if (!node.is_boolean()) {
        return fail("true or false");
    }
    *value = node.value_or(false);
    return {};
}

Result<> read(const toml::node& node, std::string* value) {
    const auto text = node.value<std::string>();
    if (!text || !is_plain_text(*text)) {
        return fail("one line of text in quotes");
    }
    *value = trim(*text);
    return {};
}

Result<> read(const toml::node& node, PlayerName name) {
    FARVOX_TRY(read(node, name.text));
    *name.text = composed(*name.text);
    const Result<> checked = check_player_name(*name.text);
    return checked ? checked : fail("a player's name ({})", checked.error().message);
}

Result<> read(const toml::node& node, TypedAddress address) {
    FARVOX_TRY(read(node, address.text));
    std::string_view text = *address.text;
    text.remove_suffix(text.ends_with(":0") ? 2 : 0); // any free port
    return text.empty() || parse_host_port(text) ? Result<>()
                                                 : fail(R"(an address such as "192.168.1.5" or "192.168.1.5:27450")");
}

Result<> read(const toml::node& node, Texts* value) {
    const toml::array* list = node.as_array();
    value->clear();
    const auto add = [&](const toml::node& each) { return static_cast<bool>(read(each, &value->emplace_back())); };
    if (list == nullptr || list->size() > limits::saved_servers || !std::all_of(list->begin(), list->end(), add)) {
        return fail("a list of at most {} texts in quotes", limits::saved_servers);
    }
    return {};
}

Result<> read(const toml::node& node, Hotbars* value) {
    const toml::array* list = node.as_array();
    value->clear();
    const auto add = [&](const toml::node& each) {
        const toml::table* table = each.as_table();
        SavedHotbar& hotbar = value->emplace_back();
        return table != nullptr && table->size() == 2 && table->contains("name") && table->contains("items") &&
               read(*table->get("name"), &hotbar.name) && read(*table->get("items"), &hotbar.items);
    };
    if (list == nullptr || list->size() > limits::saved_hotbars || !std::all_of(list->begin(), list->end(), add)) {
        return fail(R"(a list of at most {} such as {{ name = "Tower", items = ["stone", "glass"] }})",
                    limits::saved_hotbars);
    }
    return {};
}

Result<> read(const toml::node& node, Rgb* value) {
    constexpr std::string_view example = "#2e7cbe";
    const std::string_view text = node.value_or(std::string_view());
    uint32_t hex = 0;
    if (text.size() != example.size() || text[0] != '#' ||
        std::from_chars(text.begin() + 1, text.end(), hex, 16).ptr != text.end()) {
        return fail("a colour such as \"{}\"", example);
    }
    *value = rgb_of(hex);
    return {};
}

Result<> read(const toml::node& node, BoundKey key) {
    const std::optional<Control> control = control_named(node.value_or(std::string()));
    if (!control) {
        return fail(R"(a key other than Esc, such as "W" or "Left Shift", or a button such as "Left click")");
    }
    // Where two lines have one key, the line that was edited wins over the one that still has its default.
    if (*control != Bindings().control_of(key.action)) {
        key.keys->bind(key.action, *control);
    }
    return {};
}

Result<> read(const toml::node& node, Preset* value) {
    const std::optional<Preset> preset = preset_in(node);
    if (!preset) {
        return fail(R"("low", "medium", "high" or "ultra")");
    }
    *value = *preset;
    return {};
}

template <typename T>
Result<> read(const toml::node& node, Bounded<T> bounded) {
    const std::optional<T> number = node.is_number() ? node.value<T>() : std::nullopt;
    if (!number || !(*number >= bounded.range.min && *number <= bounded.range.max)) {
        return fail("a {}number from {} to {}", std::is_integral_v<T> ? "whole " : "", bounded.range.min,
                    bounded.range.max);
    }
    *bounded.value = *number;
    return {};
}

std::string written(const bool* value) {
    return *value ? "true" : "false";
}

std::string written(PlayerName name) {
    return quoted_for_toml(*name.text);
}

std::string written(TypedAddress address) {
    return quoted_for_toml(*address.text);
}

std::string written(const Texts* value) {
    std::string list;
    for (const std::string& text : *value) {
        list += (list.empty() ? "" : ", ") + quoted_for_toml(text);
    }
    return "[" + list + "]";
}

std::string written(const Hotbars* value) {
    std::string list;
    for (const SavedHotbar& hotbar : *value) {
        list += fmt::format("\n    {{ name = {}, items = {} }},", quoted_for_toml(hotbar.name), written(&hotbar.items));
    }
    return list.empty() ? "[]" : "[" + list + "\n]";
}

std::string written(const Rgb* value) {
    return fmt::format("\"#{:02x}{:02x}{:02x}\"", value->r, value->g, value->b);
}

std::string written(BoundKey key) {
    return quoted_for_toml(name_of_control(key.keys->control_of(key.action)));
}

std::string written(const Preset* value) {
    return fmt::format("\"{}\" # low, medium, high or ultra; the lines below overrule its effects", name_of(*value));
}

template <typename T>
std::string written(Bounded<T> bounded) {
    return fmt::format("{} # {} to {}", *bounded.value, bounded.range.min, bounded.range.max);
}

Result<> read_field(const std::vector<Field>& fields, std::string_view key, const toml::node& node) {
    std::vector<std::string_view> keys;
    for (const Field& field : fields) {
        if (field.key == key) {
            const Result<> result = std::visit([&](auto place) { return read(node, place); }, field.place);
            return result ? result : fail("{} must be {}", key, result.error().message);
        }
        keys.push_back(field.key);
    }
    const std::optional<std::string_view> nearest = nearest_word(key, keys);
    return fail("there is no setting '{}'{}", escape_controls(key),
                nearest ? fmt::format(" (the nearest is '{}')", *nearest) : "");
}

constexpr std::string_view advice = "Mend that line, or delete the file to start from the defaults";

Error mistake(const Path& path, const toml::source_region& where, std::string_view cause) {
    return fail("{}:{}: {}. {}", path.string(), where.begin.line, cause, advice);
}

} // namespace

Result<Settings> parse_settings(std::string_view text, const Path& path, Settings defaults) {
    const Result<toml::table> parsed = parse_toml(path.string(), text);
    if (!parsed) {
        return fail("{}. {}", parsed.error().message, advice);
    }
    const toml::table& table = *parsed;

    Settings settings = std::move(defaults);
    if (const std::optional<Preset> preset =
            table.contains("preset") ? preset_in(*table.get("preset")) : std::nullopt) {
        settings.choose(*preset);
    }
    const std::vector<Field> fields = fields_of(settings);
    for (const auto& [key, node] : table) {
        if (const Result<> result = read_field(fields, key.str(), node); !result) {
            return mistake(path, node.source(), result.error().message);
        }
    }
    return settings;
}

std::string format_settings(const Settings& settings) {
    Settings copy = settings;
    std::string text = "# Farvox's settings. The game rewrites this file when you change one.\n";
    for (const Field& field : fields_of(copy)) {
        const std::string value = std::visit([](auto place) { return written(place); }, field.place);
        text += fmt::format("{}{} = {}\n", field.is_default ? "# " : "", field.key, value);
    }
    return text;
}

std::string quoted_for_toml(std::string_view text) {
    std::ostringstream quoted;
    quoted << toml::value<std::string>(std::string(text));
    return quoted.str();
}

Result<Settings> load_settings(const Path& path, const Settings& defaults) {
    std::error_code unreadable;
    if (!std::filesystem::exists(path, unreadable) && !unreadable) {
        return defaults;
    }
    const std::string text = FARVOX_TRY(read_file(path, limits::client_settings_bytes));
    return parse_settings(text, path, defaults);
}

} // namespace farvox::client
