#include "server/mapping/rule_patterns.hpp"

#include "common/base/text.hpp"
#include "server/mapping/limits.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr std::string_view arrow = "->";

std::string with_gap_filled(std::string_view text, std::string_view gap, std::string_view filling) {
    std::string filled;
    for (size_t at = text.find(gap); at != std::string_view::npos; at = text.find(gap)) {
        filled.append(text.substr(0, at)).append(filling);
        text.remove_prefix(at + gap.size());
    }
    return filled.append(text);
}

// A mod's prefix goes to the front: "stripped_{wood}_log" with "tropics:teak" is "tropics:stripped_teak_log".
std::string with_our_word(std::string_view text, std::string_view gap, std::string_view word) {
    const size_t prefix = text.find(gap) == std::string_view::npos ? 0 : word.find(':') + 1;
    return std::string(word.substr(0, prefix)) + with_gap_filled(text, gap, word.substr(prefix));
}

// Spaces part the names, but for those after a comma. A side with none has one empty name.
std::vector<std::string> names_of_side(std::string_view side) {
    std::vector<std::string> names(1);
    for (const char c : trim(side)) {
        if (c != ' ' && c != '\t' && c != '\n') {
            names.back() += c;
        } else if (!names.back().empty() && !names.back().ends_with(',')) {
            names.emplace_back();
        }
    }
    return names;
}

} // namespace

Grade worse_of(Grade one, Grade other) {
    return {one.match == Match::empty ? Match::empty : std::max(one.match, other.match),
            one.same_shape && other.same_shape, one.like_material && other.like_material};
}

void RulePatterns::add_word(const std::string& list, PlainRule word) {
    std::vector<PlainRule>& words = lists_[list];
    const auto same = std::ranges::find(words, word.from, &PlainRule::from);
    (same == words.end() ? words.emplace_back() : *same) = std::move(word);
}

void RulePatterns::write_out(const DataValue& rule, Grade grade, const Visit& visit) {
    const std::string text = rule.text();
    if (text.size() > limits::mapping_rule_bytes) {
        rule.reject(fmt::format("a rule has at most {} bytes", limits::mapping_rule_bytes));
        return;
    }
    const size_t at = text.find(arrow);
    const std::vector<std::string> left = names_of_side(std::string_view(text).substr(0, at));
    const std::vector<std::string> right = names_of_side(at == std::string::npos ? "" : text.substr(at + arrow.size()));
    if (right.size() > 1) {
        rule.reject(fmt::format("'{}' has more than one name after its ->", escape_controls(text)));
    } else if (at == std::string::npos && std::ranges::any_of(left, [](const std::string& name) {
                   return name == "=" || name == "=>" || name == ">" || name == "-" || !is_plain_text(name) ||
                          std::ranges::any_of(name, [](char c) { return static_cast<uint8_t>(c) > 127; });
               })) {
        rule.reject(fmt::format("'{}' is not a rule; write THEIRS -> OURS", escape_controls(text)));
    } else {
        for (const std::string& name : left) {
            expand(rule, {name, at == std::string::npos ? name : right.front(), grade}, visit);
        }
    }
}

// Fills the first gap in each way, and goes on with the rest. False after a mistake.
// NOLINTNEXTLINE(misc-no-recursion): each step takes a gap out of a text of limited length
bool RulePatterns::expand(const DataValue& rule, const PlainRule& partial, const Visit& visit) {
    const size_t start = partial.from.find_first_of("{(");
    if (start == std::string::npos) {
        if (++count_ > limits::mapping_rules) {
            rule.reject(fmt::format("the mapping has at most {} rules, written out", limits::mapping_rules));
        } else if (partial.to.find_first_of("{(") != std::string::npos) {
            rule.reject(fmt::format("'{}' has a gap that the left side lacks", escape_controls(partial.to)));
        } else {
            visit(partial);
            return true;
        }
        return false;
    }
    const size_t end = partial.from.find(partial.from[start] == '{' ? '}' : ')', start);
    if (end == std::string::npos) {
        rule.reject(fmt::format("the {} in '{}' is never closed", partial.from[start], escape_controls(partial.from)));
        return false;
    }
    const std::string_view gap = std::string_view(partial.from).substr(start, end + 1 - start);
    if (gap.front() == '{') {
        return expand_list(rule, partial, gap, visit);
    }
    PlainRule next = partial;
    for (const std::string_view choice : split(gap.substr(1, gap.size() - 2), '|')) {
        next.from = partial.from.substr(0, start).append(choice).append(partial.from, end + 1);
        next.to = with_gap_filled(partial.to, gap, choice);
        if (!expand(rule, next, visit)) {
            return false;
        }
    }
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): as expand
bool RulePatterns::expand_list(const DataValue& rule, const PlainRule& partial, std::string_view gap,
                               const Visit& visit) {
    const std::string_view name = gap.substr(1, gap.size() - 2);
    const auto list = lists_.find(name);
    if (list == lists_.end()) {
        std::vector<std::string_view> names;
        for (const auto& entry : lists_) {
            names.emplace_back(entry.first);
        }
        rule.reject(fmt::format("no [[words]] are named '{}'{}", escape_controls(name), did_you_mean(name, names)));
        return false;
    }
    used_.insert(list->first);
    for (const PlainRule& word : list->second) {
        const PlainRule next{with_gap_filled(partial.from, gap, word.from), with_our_word(partial.to, gap, word.to),
                             worse_of(partial.grade, word.grade), true,
                             word.word_place.empty() ? partial.word_place : word.word_place};
        if (next.from.size() + next.to.size() > 2 * limits::mapping_rule_bytes) {
            rule.reject(fmt::format("a rule has at most {} bytes, written out", limits::mapping_rule_bytes));
            return false;
        }
        if (!expand(rule, next, visit)) {
            return false;
        }
    }
    return true;
}

} // namespace farvox::server
