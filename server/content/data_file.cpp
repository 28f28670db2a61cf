#include "server/content/data_file.hpp"

#include "common/base/text.hpp"
#include "common/toml/toml_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <list>
#include <variant>

namespace farvox::server {

// A copy of toml++'s tree that also remembers which keys the reader has asked for. Nodes never move.
struct DataNode {
    using List = std::list<DataNode>;

    struct Table {
        List members;
        std::string absent_keys; // that were asked for, each with a newline: what an unknown key may misspell

        void note_absent(std::string_view absent) { (absent_keys += absent) += '\n'; }
    };

    std::string key;
    DataLine line;
    std::variant<std::monostate, bool, double, std::string, List, Table> value;
    bool is_known = false;     // the reader has asked for it by its key
    bool is_unchecked = false; // a change replaced it, or it is a template's, so nobody asks for its keys
};

namespace {

// Recursion is bounded by the limits of parse_toml.
DataNode copy_tree(const toml::node& source, std::string_view key) { // NOLINT(misc-no-recursion)
    DataNode node{std::string(key), {std::max<uint32_t>(1, source.source().begin.line)}, {}};
    if (const toml::table* table = source.as_table()) {
        auto& members = node.value.emplace<DataNode::Table>().members;
        for (const auto& [member_key, member] : *table) {
            members.push_back(copy_tree(member, member_key.str()));
        }
    } else if (const toml::array* array = source.as_array()) {
        auto& items = node.value.emplace<DataNode::List>();
        for (const toml::node& item : *array) {
            items.push_back(copy_tree(item, key));
        }
    } else if (const auto* text = source.as_string()) {
        node.value = text->get();
    } else if (const auto* flag = source.as_boolean()) {
        node.value = flag->get();
    } else if (const auto* integer = source.as_integer()) {
        node.value = static_cast<double>(integer->get());
    } else if (const auto* number = source.as_floating_point()) {
        node.value = number->get();
    }
    return node;
}

// Null if there is no node, or it holds something else.
template <typename T>
T* held_by(DataNode* node) {
    return node != nullptr ? std::get_if<T>(&node->value) : nullptr;
}

// Calls `visit` for a node and all that it holds.
template <typename Visit>
void for_each_node(DataNode& node, const Visit& visit) { // NOLINT(misc-no-recursion)
    visit(node);
    auto* table = std::get_if<DataNode::Table>(&node.value);
    if (auto* children = table != nullptr ? &table->members : std::get_if<DataNode::List>(&node.value)) {
        for (DataNode& child : *children) {
            for_each_node(child, visit);
        }
    }
}

} // namespace

DataValue::DataValue(DataFile& file, DataNode* node, std::string key, DataLine line)
    : file_(&file), node_(node), key_(std::move(key)), line_(node != nullptr ? node->line : line) {}

template <typename T>
T* DataValue::as(std::string_view expected) const {
    if (node_ == nullptr) {
        if (!file_->missing_value_) {
            file_->missing_value_ = file_->mistake(line_, fmt::format("{} is missing; it is {}", key_, expected));
        }
        return nullptr;
    }
    T* value = std::get_if<T>(&node_->value);
    if (value == nullptr) {
        const bool is_quoted = std::is_arithmetic_v<T> && std::holds_alternative<std::string>(node_->value);
        reject(fmt::format("must be {}{}", expected, is_quoted ? ", without quotes" : ""));
    }
    return value;
}

template <typename T>
void DataValue::refuse(std::string_view expected) const {
    if (as<T>(expected) != nullptr) {
        reject(fmt::format("must be {}", expected));
    }
}

void DataValue::reject(std::string_view cause) const {
    // Whatever is wrong with the stand-in for a missing value is only an echo of its absence.
    if (node_ != nullptr && !file_->bad_value_) {
        file_->bad_value_ = file_->mistake(line_, fmt::format("{}: {}", key_, cause));
    }
}

bool DataValue::is_text() const {
    return node_ != nullptr && std::holds_alternative<std::string>(node_->value);
}

bool DataValue::is_flag() const {
    return node_ != nullptr && std::holds_alternative<bool>(node_->value);
}

bool DataValue::is_list() const {
    return node_ != nullptr && std::holds_alternative<DataNode::List>(node_->value);
}

bool DataValue::is_table() const {
    return node_ != nullptr && std::holds_alternative<DataNode::Table>(node_->value);
}

DataValue DataValue::operator[](std::string_view key) const {
    DataValue value = own_member(key);
    for (const auto& [file, table] : changes_) {
        if (const DataValue changed = DataValue(*file, table, key_, line_).own_member(key)) {
            if (value) {
                value.node_->is_unchecked = true;
            }
            value = changed;
        }
    }
    return value;
}

std::vector<std::string> DataValue::keys() const {
    std::vector<std::string> keys;
    if (const auto* table = as<DataNode::Table>("a table")) {
        std::ranges::transform(table->members, std::back_inserter(keys), &DataNode::key);
    }
    return keys;
}

DataValue DataValue::changed_by(const DataValue& change) const {
    DataValue changed = *this;
    changed.changes_.emplace_back(change.file_, change.node_);
    return changed;
}

DataValue DataValue::own_member(std::string_view key) const {
    DataNode* member = nullptr;
    if (auto* table = as<DataNode::Table>("a table")) {
        const auto found = std::ranges::find(table->members, key, &DataNode::key);
        if (found != table->members.end()) {
            member = &*found;
            member->is_known = true;
        } else if (!std::ranges::all_of(table->members, &DataNode::is_known)) {
            table->note_absent(key);
        }
    }
    return {*file_, member, std::string(key), line_};
}

std::vector<DataValue> DataValue::items() const {
    return *this ? items(0, limits::data_list_items) : std::vector<DataValue>();
}

std::vector<DataValue> DataValue::items(size_t min_count, size_t max_count) const {
    auto* list = held_by<DataNode::List>(node_);
    if (list == nullptr || list->size() < min_count || list->size() > max_count) {
        const std::string wanted = min_count == max_count
                                       ? fmt::format("a list of {} items", min_count)
                                       : fmt::format("a list of {} to {} items", min_count, max_count);
        if (is_table() && min_count != max_count) {
            reject(fmt::format("must be a list: write [[{0}]] with two pairs of brackets, or {0} = [{{ ... }}]", key_));
        } else if (is_text()) {
            reject(fmt::format("must be {}, in square brackets", wanted));
        }
        refuse<DataNode::List>(wanted);
        std::vector<DataValue> absent(min_count, DataValue(*file_, nullptr, key_, line_));
        return absent;
    }

    std::vector<DataValue> values;
    values.reserve(list->size());
    for (DataNode& item : *list) {
        values.push_back({*file_, &item, key_, line_});
    }
    return values;
}

std::string DataValue::text() const {
    const auto* value = as<std::string>("text in quotes");
    return value != nullptr ? *value : "";
}

std::string DataValue::name() const {
    std::string value = text();
    if (!is_bare_name(value)) {
        reject(fmt::format("must be 1 to {} lower-case letters, digits and underscores", limits::data_name_bytes));
    }
    return value;
}

std::string DataValue::own_name() const {
    const std::string typed = text();
    const bool has_own_prefix = typed.find(':') != std::string::npos && mod_of_name(typed) == mod_name();
    return server::own_name(mod_name(), has_own_prefix && is_bare_name(without_mod(typed)) ? typed : name());
}

std::string DataValue::reference(const NameExists& exists) const {
    return reference(text(), exists);
}

std::string DataValue::reference(std::string_view typed, const NameExists& exists) const {
    const std::string_view owner = mod_of_name(typed);
    if (typed.ends_with(".png") || typed.ends_with(".ogg")) {
        reject(fmt::format("'{}' is no name; leave out the file's folder and extension", typed));
    } else if (!is_bare_name(owner) || !is_bare_name(without_mod(typed))) {
        reject(fmt::format("'{}' is no name; a name is 1 to {} lower-case letters, digits and underscores, and may "
                           "start with its mod's and a colon",
                           typed, limits::data_name_bytes));
    } else if (mod() != nullptr && !mod()->may_name(owner)) {
        reject(fmt::format("to name {}, add \"{}\" to depends in mod.toml", typed, owner));
    }
    return resolve_name(mod_name(), typed, exists);
}

DataValue DataValue::append_to_file(std::string_view list, const DataValue& table,
                                    const std::function<std::string(std::string_view)>& rewrite) const {
    if (!file_->root()[list]) {
        file_->root().as<DataNode::Table>("a table")->members.push_back({std::string(list), line_, DataNode::List()});
    }
    auto* items = file_->root()[list].as<DataNode::List>("a list");
    if (items == nullptr || table.node_ == nullptr) {
        return {*file_, nullptr, std::string(list), line_};
    }
    const DataLine line{line_.number, &file_->origins_.emplace_back(table.place())};
    for_each_node(items->emplace_back(*table.node_), [&](DataNode& node) {
        node.line = line;
        node.is_unchecked = false;
        if (auto* text = std::get_if<std::string>(&node.value)) {
            *text = rewrite(*text);
        }
    });
    return {*file_, &items->back(), std::string(list), line};
}

size_t DataValue::value_count() const {
    size_t count = 0;
    if (node_ != nullptr) {
        for_each_node(*node_, [&](const DataNode& /*node*/) { ++count; });
    }
    return count;
}

void DataValue::leave_unchecked() const {
    if (node_ != nullptr) {
        node_->is_unchecked = true;
    }
}

std::string DataValue::place() const {
    return fmt::format("{}:{}", file_->name_, line_.number);
}

const Mod* DataValue::mod() const {
    return file_->mod_;
}

size_t DataValue::choice(const std::vector<std::string_view>& choices) const {
    const std::string value = text();
    const auto found = std::ranges::find(choices, value);
    if (found == choices.end()) {
        reject(fmt::format("'{}' is not one of: {}", value, fmt::join(choices, ", ")));
        return 0;
    }
    return static_cast<size_t>(found - choices.begin());
}

bool DataValue::flag() const {
    const bool* value = as<bool>("true or false");
    return value != nullptr && *value;
}

int DataValue::integer(int min, int max) const {
    const double* value = held_by<double>(node_);
    if (value != nullptr && *value >= min && *value <= max && *value == std::floor(*value)) {
        return static_cast<int>(*value);
    }
    refuse<double>(min == max ? std::to_string(min) : fmt::format("a whole number from {} to {}", min, max));
    return min;
}

float DataValue::number(float min, float max) const {
    const double* value = held_by<double>(node_);
    const bool fits_a_float = value != nullptr && std::abs(*value) <= std::numeric_limits<float>::max();
    if (fits_a_float && static_cast<float>(*value) >= min && static_cast<float>(*value) <= max) {
        return static_cast<float>(*value);
    }
    refuse<double>(fmt::format("a number from {} to {}", min, max));
    return min;
}

Rgb DataValue::colour() const {
    constexpr std::string_view example = "#7fa04a";
    const std::string value = text();
    const char* end = value.data() + value.size();
    uint32_t bits = 0;
    if (value.size() != example.size() || value[0] != '#' || std::from_chars(&value[1], end, bits, 16).ptr != end) {
        reject(fmt::format("must be a colour such as \"{}\"", example));
    }
    return {static_cast<uint8_t>(bits >> 16U), static_cast<uint8_t>(bits >> 8U), static_cast<uint8_t>(bits)};
}

DataFile::DataFile(const Mod& mod, std::string_view path)
    : DataFile(mod.path_of(path), mod.file(path) != nullptr ? std::string_view(*mod.file(path)) : "", &mod) {}

DataFile::DataFile(std::string name, std::string_view text, const Mod* mod)
    : name_(std::move(name)), mod_(mod), root_(std::make_unique<DataNode>()) {
    if (const Result<toml::table> table = parse_toml(name_, text)) {
        *root_ = copy_tree(*table, "");
    } else {
        bad_value_ = table.error();
    }
}

DataFile::~DataFile() = default;

DataValue DataFile::root() {
    return {*this, root_.get(), "", {}};
}

Result<> DataFile::check() const {
    FARVOX_TRY(check_values());
    // A misspelt key is both unknown and missing, and the first of those knows its line.
    FARVOX_TRY(check_keys(*root_));
    if (missing_value_) {
        return *missing_value_;
    }
    return {};
}

Error DataFile::mistake(DataLine line, std::string_view cause) const {
    const std::string origin = line.origin != nullptr ? fmt::format(" (in the template at {})", *line.origin) : "";
    return fail("{}:{}: {}{}", name_, line.number, escape_controls(cause), origin);
}

Result<> DataFile::check_keys(const DataNode& node) const { // NOLINT(misc-no-recursion)
    if (node.is_unchecked) {
        return {};
    }
    if (const auto* list = std::get_if<DataNode::List>(&node.value)) {
        for (const DataNode& item : *list) {
            FARVOX_TRY(check_keys(item));
        }
    } else if (const auto* table = std::get_if<DataNode::Table>(&node.value)) {
        for (const DataNode& member : table->members) {
            if (!member.is_known) {
                std::vector<std::string_view> known = split(trim(table->absent_keys), '\n');
                for (const DataNode& other : table->members) {
                    if (other.is_known) {
                        known.emplace_back(other.key);
                    }
                }
                std::erase(known, "");
                const std::string hint = did_you_mean(member.key, known);
                return mistake(member.line, fmt::format("unknown key '{}'{}", member.key, hint));
            }
            FARVOX_TRY(check_keys(member));
        }
    }
    return {};
}

} // namespace farvox::server
