#include "server/content/blocks/families.hpp"

#include "server/content/limits.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

namespace farvox::server {
namespace {

using Templates = std::map<std::string, DataValue, std::less<>>;

// A list that a template may hold, and the key of its tables that names the block or item that they are about.
struct TemplateList {
    std::string_view key;
    std::string_view subject;
};

constexpr std::array<TemplateList, 6> template_lists{{
    {"block", "name"},
    {"item", "name"},
    {"loot", "block"},
    {"group", ""},
    {"recipe", "makes"},
    {"family", ""},
}};

// "stick" of "4 stick".
std::string_view without_count(std::string_view amount) {
    return amount.substr(amount.rfind(' ') + 1);
}

// What the {gaps} in one template stand for, in one family.
class Parameters {
public:
    // `outermost` fills {family}, unless the family has that key.
    Parameters(const DataValue& family, const DataValue& pattern, std::string_view outermost)
        : family_(family), pattern_(pattern), outermost_(outermost) {}

    std::string fill(std::string_view text, size_t depth = 0) { // NOLINT(misc-no-recursion): bounded by the limit
        std::string filled;
        for (size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
            const size_t close = text.find('}', open);
            if (close == std::string_view::npos) {
                break;
            }
            const std::string key(text.substr(open + 1, close - open - 1));
            if (!values_.contains(key)) {
                values_.emplace(key, look_up(key, depth));
            }
            filled.append(text.substr(0, open)).append(values_[key]);
            text.remove_prefix(close + 1);
            if (filled.size() > limits::asset_name_bytes) {
                family_.reject(fmt::format("a text of its template grows past {} bytes", limits::asset_name_bytes));
                return "";
            }
        }
        return filled.append(text);
    }

private:
    // A default may have gaps of its own.
    std::string look_up(const std::string& key, size_t depth) { // NOLINT(misc-no-recursion)
        if (const DataValue given = family_[key]) {
            return given.text();
        }
        if (key == "family") {
            return std::string(outermost_);
        }
        if (const DataValue defaults = pattern_["defaults"];
            defaults && defaults[key] && depth < limits::family_depth) {
            return fill(defaults[key].text(), depth + 1);
        }
        family_.reject(
            fmt::format("the template '{}' at {} needs the key '{}'", pattern_["name"].text(), pattern_.place(), key));
        return "";
    }

    const DataValue& family_;
    const DataValue& pattern_;
    std::string_view outermost_;
    std::map<std::string, std::string> values_;
};

// Of one family that a file lists, with the families that its templates hold in turn.
class Expansion {
public:
    Expansion(const DataValue& family, const Templates& templates, size_t& copied_values)
        : templates_(templates), copied_values_(copied_values), family_(family),
          outermost_(family["family"] ? family["family"].text() : family["name"].text()) {
        for (const DataValue& name : family["except"].items()) {
            exceptions_.emplace(name.name(), Exception{name});
        }
    }

    void run() {
        add(family_, 1);
        for (const auto& [name, exception] : exceptions_) {
            if (!exception.is_met) {
                exception.value.reject(fmt::format("this family makes no '{}'", name));
            }
        }
    }

private:
    struct Exception {
        DataValue value;
        bool is_met = false;
    };

    void add(const DataValue& family, size_t depth) { // NOLINT(misc-no-recursion): bounded by the limit
        family["name"].name();
        if (depth > limits::family_depth) {
            family.reject(fmt::format("families are nested more than {} deep; does a template name itself?",
                                      limits::family_depth));
            is_stopped_ = true;
        }
        for (const DataValue& name : family["templates"].items(1, limits::family_templates)) {
            const auto pattern = find_named(name, templates_, "[[template]]");
            if (pattern == templates_.end() || is_stopped_) {
                continue;
            }
            for (const DataValue& inner : copy_tables(family, pattern->second)) {
                add(inner, depth + 1);
            }
        }
    }

    // Gives the families among the copies.
    std::vector<DataValue> copy_tables(const DataValue& family, const DataValue& pattern) {
        Parameters parameters(family, pattern, outermost_);
        const auto fill = [&](std::string_view text) { return parameters.fill(text); };
        std::vector<DataValue> families;
        for (const TemplateList& list : template_lists) {
            for (const DataValue& table : pattern[list.key].items()) {
                if (!charge(table) || is_excepted(table, list, parameters)) {
                    continue;
                }
                const DataValue copy = family_.append_to_file(list.key, table, fill);
                if (list.key == "family") {
                    families.push_back(copy);
                }
            }
        }
        return families;
    }

    bool charge(const DataValue& table) {
        copied_values_ += is_stopped_ ? 0 : table.value_count();
        if (copied_values_ > limits::family_values) {
            family_.reject(fmt::format("a mod's families may make at most {} values", limits::family_values));
            is_stopped_ = true;
        }
        return !is_stopped_;
    }

    bool is_excepted(const DataValue& table, const TemplateList& list, Parameters& parameters) {
        if (exceptions_.empty() || list.subject.empty() || !table[list.subject]) {
            return false;
        }
        const std::string subject = parameters.fill(table[list.subject].text());
        const auto found = exceptions_.find(without_count(subject));
        if (found != exceptions_.end()) {
            found->second.is_met = true;
        }
        return found != exceptions_.end();
    }

    const Templates& templates_;
    size_t& copied_values_;
    DataValue family_;
    std::string outermost_;
    std::map<std::string, Exception, std::less<>> exceptions_;
    bool is_stopped_ = false;
};

Templates read_templates(DataFiles& files) {
    Templates templates;
    for (const DataValue& pattern : files.list("template")) {
        if (!templates.emplace(pattern["name"].own_name(), pattern).second) {
            pattern["name"].reject("there is a template of this name already");
        }
        // The keys of its tables are checked in their copies.
        pattern["defaults"].leave_unchecked();
        for (const TemplateList& list : template_lists) {
            for (const DataValue& table : pattern[list.key].items()) {
                table.leave_unchecked();
            }
        }
    }
    return templates;
}

} // namespace

void expand_families(DataFiles& files) {
    const Templates templates = read_templates(files);
    std::map<std::string_view, size_t> copied_values; // by mod
    for (const DataValue& family : files.list("family")) {
        Expansion(family, templates, copied_values[family.mod_name()]).run();
    }
}

} // namespace farvox::server
