#include "server/content/blocks/block_basics.hpp"

#include "common/asset/pixels.hpp"
#include "common/base/text.hpp"
#include "server/content/assets.hpp"
#include "server/content/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

// The entry that `name` names. If there is none, that is noted with the choices.
template <typename Entry>
std::optional<Entry> entry_named(const DataValue& name, const std::map<std::string, Entry, std::less<>>& entries) {
    const auto found = entries.find(name.reference([&](std::string_view full) { return entries.contains(full); }));
    if (found != entries.end()) {
        return found->second;
    }
    std::vector<std::string_view> choices;
    choices.reserve(entries.size());
    for (const auto& entry : entries) {
        choices.emplace_back(entry.first);
    }
    name.choice(choices);
    return std::nullopt;
}

Rgb average_colour(const Image& image) {
    std::array<uint64_t, 3> sums{};
    uint64_t weight = 0;
    for (const Rgba texel : image.pixels) {
        sums = {sums[0] + uint64_t{texel.r} * texel.a, sums[1] + uint64_t{texel.g} * texel.a,
                sums[2] + uint64_t{texel.b} * texel.a};
        weight += texel.a;
    }
    const auto mean = [&](uint64_t sum) { return static_cast<uint8_t>(weight == 0 ? 0 : (sum + weight / 2) / weight); };
    return {mean(sums[0]), mean(sums[1]), mean(sums[2])};
}

} // namespace

BlockBasics::BlockBasics(DataFiles& files, std::span<const ModPtr> mods, std::span<const Asset> assets)
    : assets_(assets) {
    for (const DataValue& tool : files.list("tools")) {
        if (tools_.size() > limits::tool_kinds) {
            tool.reject(fmt::format("there are at most {} kinds of tool", limits::tool_kinds));
            break;
        }
        tools_.push_back(tool.own_name());
    }
    for (const DataValue& table : files.list("property")) {
        if (!properties_.emplace(table["name"].own_name(), read_property(table)).second) {
            table["name"].reject("there is a property of this name already");
        }
    }
    for (const DataValue& table : files.list("use")) {
        if (!uses_.emplace(table["name"].own_name(), table).second) {
            table["name"].reject("there is a use of this name already");
        }
    }
    for (const std::string_view key : {"use", "kind", "block"}) {
        for (const DataValue& table : files.list(key)) {
            if (table.mod_name() == base_mod_name && table["station"]) {
                base_stations_.insert(table["station"].text());
            }
        }
    }

    for (const ModPtr& mod : mods) {
        for (const std::string& path : mod->files_in("textures", ".png")) {
            textures_.try_emplace(asset_name(*mod, path));
        }
    }
    for (const Asset& asset : assets) {
        if (asset.entry.kind == AssetKind::texture) {
            textures_[asset.entry.name] = asset.bytes;
        }
    }
}

Tool BlockBasics::tool(const DataValue& name) const {
    const auto is_tool = [&](std::string_view full) { return std::ranges::count(tools_, full) != 0; };
    const auto found = std::ranges::find(tools_, name.reference(is_tool));
    return static_cast<Tool>(found != tools_.end() ? static_cast<size_t>(found - tools_.begin())
                                                   : name.choice({tools_.begin(), tools_.end()}));
}

Property BlockBasics::property(const DataValue& name_or_table) const {
    return name_or_table.is_table() ? read_property(name_or_table)
                                    : entry_named(name_or_table, properties_).value_or(Property{.values = {{}}});
}

std::optional<DataValue> BlockBasics::use(const DataValue& name) const {
    return name.text() == "none" ? std::nullopt : entry_named(name, uses_);
}

// A file whose name is no name is passed over, as a source of art is, so the one that was meant may be among those.
std::string BlockBasics::advice_on_texture(const Mod& mod, std::string_view typed) const {
    if (std::exchange(has_advised_, true)) {
        return ""; // the search is slow, and only one mistake is reported
    }
    for (const std::string& path : mod.files_in("textures", ".png")) {
        std::string stem = fold_case(Path(path).stem().string());
        std::ranges::replace_if(
            stem, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
        if (stem == typed && asset_name(mod, path).empty()) {
            return fmt::format("; rename {} to textures/{}.png", path, typed);
        }
    }
    std::vector<std::string_view> names;
    for (const auto& [name, pixels] : textures_) {
        names.emplace_back(name);
    }
    const std::optional<std::string_view> meant = nearest_word(typed, names);
    return meant && !meant->empty() ? fmt::format("; did you mean '{}'?", *meant) : "";
}

std::string BlockBasics::texture(const DataValue& name) const {
    std::string texture = name.reference([&](std::string_view full) { return textures_.contains(full); });
    if (const Mod* mod = name.mod(); mod != nullptr && !textures_.contains(texture)) {
        const std::string typed = name.text();
        const bool has_prefix = typed.find(':') != std::string::npos;
        name.reject(fmt::format("there is no texture {}.png in {}{}", without_mod(typed),
                                has_prefix ? fmt::format("the mod {}", mod_of_name(typed)) : mod->path_of("textures"),
                                advice_on_texture(*mod, typed)));
    }
    const Asset* pixels =
        mod_of_name(texture) != base_mod_name ? find_asset(assets_, AssetKind::texture, texture) : nullptr;
    if (const Result<> fits = pixels != nullptr ? check_tile_size(*pixels) : Result<>(); !fits) {
        name.reject(fits.error().message);
    }
    return texture;
}

void BlockBasics::add_texture(Asset texture) {
    if (textures_.emplace(texture.entry.name, texture.bytes).second) {
        added_textures_.push_back(std::move(texture));
    }
}

std::string BlockBasics::station(const DataValue& name) const {
    return name.reference([&](std::string_view own) { return !base_stations_.contains(without_mod(own)); });
}

std::string BlockBasics::behaviour(const DataValue& name) {
    return name.reference([](std::string_view /*own*/) { return true; });
}

Rgb BlockBasics::colour_of(std::string_view texture) const {
    const auto found = textures_.find(texture);
    return found != textures_.end() && found->second ? average_colour(*decode_pixels(*found->second)) : Rgb{};
}

} // namespace farvox::server
