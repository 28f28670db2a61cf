// Writes the list of bindings out: as the reference for people, and as definitions for lua-language-server.

#include "common/base/text.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/mod_tools.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

constexpr size_t reference_width = 116;

std::string wrapped(std::string_view text, std::string_view prefix) {
    std::string lines;
    while (!text.empty()) {
        const size_t space = text.size() > reference_width ? text.rfind(' ', reference_width) : std::string_view::npos;
        lines.append(prefix).append(text.substr(0, space)).append("\n");
        text.remove_prefix(space == std::string_view::npos ? text.size() : space + 1);
    }
    return lines;
}

std::string in_a_cell(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        escaped.append(letter == '|' ? "\\" : "").append(1, letter);
    }
    return escaped;
}

// "pos?: Vector" for the name "pos" and the type "Vector?", with `between` for the colon.
std::string typed_name(const std::string& name, std::string_view type, std::string_view between) {
    const bool is_optional = type.ends_with('?') && !type.starts_with("fun(");
    type.remove_suffix(is_optional ? 1 : 0);
    const bool is_bracketed = is_optional && type.starts_with('(') && type.ends_with(')');
    return fmt::format("{}{}{}{}", name, is_optional ? "?" : "", between,
                       is_bracketed ? type.substr(1, type.size() - 2) : type);
}

// What a modder would call a value of that handle, or the table's own name.
std::string receiver_of(const Binding& binding) {
    return binding.kind == Binding::Kind::function
               ? binding.owner
               : fold_case(binding.owner.substr(binding.owner.find_last_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ")));
}

std::string signature_of(const Binding& binding) {
    if (binding.kind == Binding::Kind::property) {
        return fmt::format("{}.{}: {}", receiver_of(binding), binding.name, binding.results.at(0));
    }
    std::vector<std::string> parameters;
    for (const Binding::Parameter& parameter : binding.parameters) {
        parameters.push_back(typed_name(parameter.name, parameter.type, ": "));
    }
    return fmt::format("{}{}{}({}){}{}", receiver_of(binding), binding.kind == Binding::Kind::method ? ":" : ".",
                       binding.name, fmt::join(parameters, ", "), binding.results.empty() ? "" : " -> ",
                       fmt::join(binding.results, ", "));
}

std::string anchor_of(std::string_view title) {
    std::string anchor = fold_case(title);
    std::erase_if(anchor, [](char letter) { return letter == ',' || letter == '\''; });
    std::ranges::replace(anchor, ' ', '-');
    return anchor;
}

// In the order of their files, with each title once.
std::vector<std::pair<std::string, std::string>> distinct_topics(const Api& api) {
    std::vector<std::pair<std::string, std::string>> topics;
    for (const auto& [title, introduction] : api.topics()) {
        const auto same = std::ranges::find(topics, title, &std::pair<std::string, std::string>::first);
        (same != topics.end() ? *same : topics.emplace_back(title, "")).second += introduction;
    }
    std::ranges::sort(topics);
    return topics;
}

std::string table_of_events(const Api& api) {
    std::string text = "| Event | Can be refused | Can be followed | Its table | |\n|---|---|---|---|---|\n";
    for (const EventBinding& event : api.events()) {
        text += fmt::format("| `{}` | {} | {} | [{}](#{}) | {} |\n", event.name,
                            event.is_heard(Heard::before) ? "yes" : "no", event.is_heard(Heard::after) ? "yes" : "no",
                            event.type, anchor_of(event.type), in_a_cell(event.doc));
    }
    return text + "\n";
}

std::string section_of_type(const std::string& name, const TypeBook::Record& record) {
    std::string text = fmt::format("### {}\n\n{}{}", name, wrapped(record.doc, ""), record.doc.empty() ? "" : "\n");
    text += record.fields.empty() ? "" : "| Key | Type | |\n|---|---|---|\n";
    for (const TypeBook::Field& field : record.fields) {
        text += fmt::format("| `{}` | `{}` | {} |\n", field.name, in_a_cell(field.type), in_a_cell(field.doc));
    }
    return text + (record.fields.empty() ? "" : "\n");
}

std::string definition_of_class(const Api& api, const std::string& name, const TypeBook::Record& record) {
    std::string text = wrapped(record.doc, "---") + fmt::format("---@class {}\n", name);
    const auto add_field = [&](const std::string& key, const std::string& type, const std::string& doc) {
        text += fmt::format("---@field {}{}{}\n", typed_name(key, type, " "), doc.empty() ? "" : " # ", doc);
    };
    for (const TypeBook::Field& field : record.fields) {
        add_field(field.name, field.type, field.doc);
    }
    bool has_methods = false;
    for (const Binding& binding : api.bindings()) {
        has_methods = has_methods || (binding.owner == name && binding.kind == Binding::Kind::method);
        if (binding.owner == name && binding.kind == Binding::Kind::property) {
            add_field(binding.name, binding.results.at(0), binding.doc);
        }
    }
    return text + (has_methods ? fmt::format("local {} = {{}}\n\n", name) : "\n");
}

// One for each event, so that an editor knows what a listener gets.
std::string definitions_of_listening(const Api& api, const Binding& binding) {
    std::string text;
    for (const EventBinding& event : api.events()) {
        if (binding.name == "on" || event.is_heard(Heard::after)) {
            text += fmt::format(
                "{}---@param event \"{}\"\n---@param listener fun(event: {}){}\nfunction {}(event, listener) end\n\n",
                wrapped(event.doc, "---"), event.name, event.type, binding.name == "on" ? ": boolean?, string?" : "",
                binding.full_name());
        }
    }
    return text;
}

std::string definition_of_function(const Binding& binding) {
    std::string text = wrapped(binding.doc, "---");
    std::vector<std::string> names;
    for (const Binding::Parameter& parameter : binding.parameters) {
        text += fmt::format("---@param {}\n", typed_name(names.emplace_back(parameter.name), parameter.type, " "));
    }
    for (const std::string& result : binding.results) {
        text += fmt::format("---@return {}\n", result);
    }
    return text + fmt::format("function {}({}) end\n\n", binding.full_name(), fmt::join(names, ", "));
}

} // namespace

std::string api_reference() {
    const Api& api = the_api();
    std::string text = "# The Lua API\n\n`farvox-server mod reference` writes this page from the bindings. [Making "
                       "mods](README.md) has the guides.\nA `?` marks what may be nil.\n\n";
    for (const auto& [title, introduction] : distinct_topics(api)) {
        text += fmt::format("[{}](#{}) ·\n", title, anchor_of(title));
    }
    text += "[Types](#types)\n\n";
    for (const auto& [title, introduction] : distinct_topics(api)) {
        text += fmt::format("## {}\n\n{}{}", title, wrapped(introduction, ""), introduction.empty() ? "" : "\n");
        for (const Binding& binding : api.bindings()) {
            text += binding.topic != title
                        ? ""
                        : fmt::format("- `{}`\n{}", signature_of(binding), wrapped(binding.doc, "  "));
        }
        text += title == "Events" ? "\n" + table_of_events(api) : "\n";
    }
    text += "## Types\n\n";
    for (const auto& [name, record] : api.types.records) {
        text += section_of_type(name, record);
    }
    text.pop_back();
    return text;
}

std::string api_types() {
    const Api& api = the_api();
    std::string text =
        "---@meta\n-- For lua-language-server. `farvox-server mod types` writes this file from the bindings.\n\n";
    for (const auto& [name, record] : api.types.records) {
        text += definition_of_class(api, name, record);
    }
    std::set<std::string> tables;
    for (const Binding& binding : api.bindings()) {
        if (binding.kind == Binding::Kind::function) {
            tables.insert(binding.owner);
        }
    }
    for (const std::string& table : tables) {
        text += fmt::format("---@class {0}\n{0} = {{}}\n\n", table);
    }
    for (const Binding& binding : api.bindings()) {
        if (binding.full_name() == "farvox.on" || binding.full_name() == "farvox.follow") {
            text += definitions_of_listening(api, binding);
        } else if (binding.kind != Binding::Kind::property) {
            text += definition_of_function(binding);
        }
    }
    text.pop_back();
    return text;
}

} // namespace farvox::server
