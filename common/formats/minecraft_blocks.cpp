#include "common/formats/minecraft_blocks.hpp"

#include "common/base/text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace farvox {
namespace {

constexpr size_t minecraft_sign_lines = 4;
constexpr size_t max_state_properties = 64;
constexpr int64_t last_dye = 15;

void append_identifier(std::string_view name, std::string& out) {
    if (name.find(':') == std::string_view::npos) {
        out += "minecraft:";
    }
    out += name;
}

int32_t clamped_int32(int64_t value) {
    return static_cast<int32_t>(std::clamp<int64_t>(value, 0, std::numeric_limits<int32_t>::max()));
}

// A component is text, a list of components, or an object with its own text and then `extra`.
void append_json_component(const nlohmann::json& component, size_t depth, std::string& out) {
    if (depth == limits::foreign_component_depth) {
        return;
    }
    if (component.is_string()) {
        out += component.get_ref<const std::string&>();
    } else if (component.is_array()) {
        for (const nlohmann::json& part : component) {
            append_json_component(part, depth + 1, out);
        }
    } else if (component.is_object()) {
        for (const char* key : {"text", "fallback", "translate"}) {
            if (const auto own = component.find(key); own != component.end()) {
                append_json_component(*own, depth + 1, out);
                break;
            }
        }
        if (const auto extra = component.find("extra"); extra != component.end()) {
            append_json_component(*extra, depth + 1, out);
        }
    } else if (!component.is_null()) {
        out += component.dump();
    }
}

// A list of mixed types wraps each element in a compound, under an empty name.
void append_nbt_component(Nbt component, std::string& out) {
    if (out.size() > limits::foreign_component_bytes) {
        return;
    }
    if (component.type() == NbtType::compound) {
        const Nbt translated = component["fallback"].or_else(component["translate"]);
        append_nbt_component(component["text"].or_else(component[""]).or_else(translated), out);
        append_nbt_component(component["extra"], out);
        return;
    }
    out += component.utf8();
    for (const Nbt part : component) {
        append_nbt_component(part, out);
    }
}

// Nothing for plain text, which may well be "[Shop]" or "42".
std::optional<std::string> words_of_json(const std::string& text) {
    if (text == "null") {
        return "";
    }
    if (text.find_first_of("\"{[") != 0 || text.size() > limits::foreign_component_bytes) {
        return std::nullopt;
    }
    const nlohmann::json component = nlohmann::json::parse(text, nullptr, false);
    if (component.is_discarded() || (component.is_array() && (component.empty() || component[0].is_number()))) {
        return std::nullopt;
    }
    std::string words;
    append_json_component(component, 0, words);
    return words;
}

std::vector<std::string> unless_blank(std::vector<std::string> lines) {
    const bool is_blank = std::ranges::all_of(lines, [](const std::string& line) { return trim(line).empty(); });
    return is_blank ? std::vector<std::string>() : std::move(lines);
}

std::vector<std::string> read_sign_side(Nbt side) {
    std::vector<std::string> lines;
    for (const Nbt message : side["messages"]) {
        if (lines.size() == minecraft_sign_lines) {
            break;
        }
        lines.push_back(read_text_component(message));
    }
    return unless_blank(std::move(lines));
}

std::vector<std::string> read_one_sided_sign(Nbt entity) {
    return unless_blank({read_text_component(entity["Text1"]), read_text_component(entity["Text2"]),
                         read_text_component(entity["Text3"]), read_text_component(entity["Text4"])});
}

// 1.20.5 renamed Count to count, which may be missing, and moved what was under `tag` to `components`.
ForeignStack read_stack(Nbt item) {
    const Nbt components = item["components"];
    ForeignStack stack{
        .slot = clamped_int32(item["Slot"].integer_or(0)),
        .count = clamped_int32(item["count"].or_else(item["Count"]).integer_or(1)),
        .wear = clamped_int32(components["minecraft:damage"].or_else(item["tag"]["Damage"]).integer_or(0)),
        .name = read_text_component(components["minecraft:custom_name"].or_else(item["tag"]["display"]["Name"]))};
    if (const std::optional<int64_t> damage = item["Damage"].integer()) {
        stack.legacy_damage = clamped_int32(*damage);
    }
    if (const std::optional<int64_t> number = item["id"].integer()) {
        stack.item = legacy_block_state(static_cast<uint32_t>(clamped_int32(*number)),
                                        static_cast<uint32_t>(stack.legacy_damage.value_or(0)));
    } else if (const std::string name = plain_foreign_text(item["id"].text()); !name.empty()) {
        append_identifier(name, stack.item);
    }
    return stack;
}

std::vector<ForeignStack> read_stacks(Nbt items) {
    std::vector<ForeignStack> stacks;
    for (const Nbt item : items) {
        if (stacks.size() == limits::foreign_stacks) {
            break;
        }
        if (ForeignStack stack = read_stack(item);
            stack.count > 0 && !stack.item.empty() && stack.item != "minecraft:air") {
            stacks.push_back(std::move(stack));
        }
    }
    return stacks;
}

bool has_members(Nbt tag) {
    return tag && tag.begin() != tag.end();
}

// From 1.20.5 to 1.21.4 the enchantments lay one compound further down.
bool is_enchanted(Nbt item) {
    const Nbt old = item["tag"];
    const Nbt components = item["components"];
    const Nbt modern = components["minecraft:enchantments"].or_else(components["minecraft:stored_enchantments"]);
    return has_members(modern["levels"].or_else(modern)) ||
           has_members(old["Enchantments"].or_else(old["ench"]).or_else(old["StoredEnchantments"]));
}

bool holds_items(Nbt item) {
    const Nbt components = item["components"];
    return has_members(components["minecraft:container"].or_else(components["minecraft:bundle_contents"])) ||
           has_members(item["tag"]["BlockEntityTag"].or_else(item["tag"])["Items"]);
}

// A banner counts its colours from black.
std::optional<uint8_t> read_dye(Nbt entity) {
    const int64_t bed = entity["color"].integer_or(-1);
    const int64_t banner = entity["Base"].integer_or(-1);
    if (bed >= 0 && bed <= last_dye) {
        return static_cast<uint8_t>(bed);
    }
    return banner >= 0 && banner <= last_dye ? std::optional(static_cast<uint8_t>(last_dye - banner)) : std::nullopt;
}

std::string json_component(std::string_view words) {
    return nlohmann::json{{"text", plain_foreign_text(words)}}.dump();
}

void write_sign_side(std::string_view name, const std::vector<std::string>& lines, NbtWriter& out) {
    out.compound(name).string("color", "black").int8("has_glowing_text", 0).list("messages");
    for (size_t line = 0; line < minecraft_sign_lines; ++line) {
        out.string("", json_component(line < lines.size() ? lines[line] : ""));
    }
    out.close().close();
}

void write_stack(const ForeignStack& stack, NbtWriter& out) {
    constexpr int32_t most = std::numeric_limits<int8_t>::max();
    out.compound().int8("Slot", static_cast<int8_t>(std::min(stack.slot, most))).string("id", stack.item);
    out.int8("Count", static_cast<int8_t>(std::min(stack.count, most)));
    if (stack.wear > 0 || !stack.name.empty()) {
        out.compound("tag");
        if (stack.wear > 0) {
            out.int32("Damage", stack.wear);
        }
        if (!stack.name.empty()) {
            out.compound("display").string("Name", json_component(stack.name)).close();
        }
        out.close();
    }
    out.close();
}

// Most are named as their block is, but all woods or colours share one.
std::string_view block_entity_kind(std::string_view state) {
    const std::string_view block = state.substr(0, state.find('['));
    for (const std::string_view kind : {"minecraft:hanging_sign", "minecraft:sign", "minecraft:shulker_box"}) {
        if (block.ends_with(kind.substr(kind.find(':') + 1))) {
            return kind;
        }
    }
    return block;
}

} // namespace

void read_block_state(Nbt entry, std::string& state) {
    state.clear();
    append_identifier(entry["Name"].text(), state);
    const Nbt properties = entry["Properties"];
    if (properties.begin() == properties.end()) {
        return;
    }
    std::array<Nbt, max_state_properties> sorted;
    size_t count = 0;
    for (auto next = properties.begin(); next != properties.end() && count < sorted.size(); ++next) {
        sorted[count++] = *next;
    }
    const std::span<Nbt> used = std::span(sorted).first(count);
    std::ranges::sort(used, {}, &Nbt::name);
    char separator = '[';
    for (const Nbt property : used) {
        state.append(1, std::exchange(separator, ',')).append(property.name()).append(1, '=').append(property.text());
    }
    state += ']';
}

std::string normal_block_state(std::string_view state) {
    const size_t open = std::min(state.find('['), state.size());
    std::string normal;
    append_identifier(state.substr(0, open), normal);
    const std::string_view inside = state.substr(std::min(open + 1, state.size()));
    if (const std::string_view list = inside.substr(0, inside.find(']')); !list.empty()) {
        std::vector<std::string_view> pairs = split(list, ',');
        std::ranges::sort(pairs, {}, [](std::string_view pair) { return pair.substr(0, pair.find('=')); });
        char separator = '[';
        for (const std::string_view pair : pairs) {
            normal.append(1, std::exchange(separator, ',')).append(pair);
        }
        normal += ']';
    }
    return normal;
}

std::string legacy_block_state(uint32_t id, uint32_t data) {
    return fmt::format("legacy:{}:{}", id, data);
}

std::string read_text_component(Nbt component) {
    std::string words;
    append_nbt_component(component, words);
    if (component.type() == NbtType::string) {
        words = words_of_json(words).value_or(words);
    }
    return plain_foreign_text(words);
}

ForeignBlockData read_block_entity(Nbt entity) {
    const Nbt front = entity["front_text"];
    ForeignBlockData data{.back_lines = read_sign_side(entity["back_text"]),
                          .items = read_stacks(entity["Items"]),
                          .dye = read_dye(entity)};
    if (front || entity["Text1"]) {
        data.front_lines = front ? read_sign_side(front) : read_one_sided_sign(entity);
    }
    return data;
}

std::vector<std::string_view> lost_of_block_entity(Nbt entity) {
    std::vector<std::string_view> lost;
    const auto note = [&](bool is_there, std::string_view what) {
        if (is_there) {
            lost.push_back(what);
        }
    };
    note(entity["patterns"].or_else(entity["Patterns"]).size() > 0, "patterns of banners");
    note(static_cast<bool>(entity["LootTable"]), "loot of containers that were never opened");
    note(entity["Book"] || entity["RecordItem"], "books on lecterns and discs in jukeboxes");
    note(!entity["Command"].text().empty(), "commands of command blocks");
    for (const Nbt item : entity["Items"]) {
        note(is_enchanted(item), "enchantments of items");
        note(holds_items(item), "contents of carried shulker boxes and bundles");
    }
    return lost;
}

void write_block_entity(std::string_view state, const ForeignBlockData& data, NbtWriter& out) {
    out.string("Id", block_entity_kind(state));
    if (!data.front_lines.empty() || !data.back_lines.empty()) {
        write_sign_side("front_text", data.front_lines, out);
        write_sign_side("back_text", data.back_lines, out);
    }
    if (!data.items.empty()) {
        out.list("Items");
        for (const ForeignStack& stack : data.items) {
            write_stack(stack, out);
        }
        out.close();
    }
}

} // namespace farvox
