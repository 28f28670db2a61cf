#include "server/content/block_basics.hpp"

#include "server/content/limits.hpp"

namespace farvox::server {
namespace {

// The entry that `name` names. If there is none, that is noted with the choices.
template <typename Entry>
std::optional<Entry> entry_named(const DataValue& name, const std::map<std::string, Entry>& entries) {
    if (const auto found = entries.find(name.text()); found != entries.end()) {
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

} // namespace

Result<BlockBasics> BlockBasics::load(std::optional<Path> texture_folder) {
    const Path path = shared_path("assets/block_basics.toml");
    const std::string text = FARVOX_TRY(read_file(path, limits::data_file_bytes));
    BlockBasics basics;
    basics.texture_folder_ = std::move(texture_folder);
    basics.file_ = std::make_unique<DataFile>(path.string(), text);
    for (const DataValue& tool : (*basics.file_)["tools"].items(0, limits::tool_kinds)) {
        basics.tools_.push_back(tool.name());
    }
    basics.add(*basics.file_);
    return basics;
}

void BlockBasics::add(DataFile& declaring) {
    for (const DataValue& table : declaring["property"].items()) {
        if (!properties_.emplace(table["name"].name(), read_property(table)).second) {
            table["name"].reject("there is a property of this name already");
        }
    }
    for (const DataValue& table : declaring["use"].items()) {
        if (!uses_.emplace(table["name"].name(), table).second) {
            table["name"].reject("there is a use of this name already");
        }
    }
}

Tool BlockBasics::tool(const DataValue& name) const {
    return static_cast<Tool>(name.choice({tools_.begin(), tools_.end()}));
}

Property BlockBasics::property(const DataValue& name_or_table) const {
    return name_or_table.is_table() ? read_property(name_or_table)
                                    : entry_named(name_or_table, properties_).value_or(Property{.values = {{}}});
}

std::optional<DataValue> BlockBasics::use(const DataValue& name) const {
    return name.text() == "none" ? std::nullopt : entry_named(name, uses_);
}

std::string BlockBasics::texture(const DataValue& name) {
    std::string texture = name.name();
    if (std::error_code unreadable;
        texture_folder_ && textures_.insert(texture).second &&
        !std::filesystem::is_regular_file(*texture_folder_ / (texture + ".png"), unreadable)) {
        name.reject(fmt::format("there is no texture {}.png in {}", texture, texture_folder_->string()));
    }
    return texture;
}

} // namespace farvox::server
