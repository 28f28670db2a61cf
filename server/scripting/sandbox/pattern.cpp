#include "server/scripting/sandbox/pattern.hpp"

#include "server/scripting/sandbox/sandbox.hpp"

#include <algorithm>
#include <array>
#include <locale>

namespace farvox::server {
namespace {

constexpr int64_t steps_per_pattern_byte = 4;
constexpr int64_t steps_per_try = 2;

// What %a and its like stand for. Any other escaped byte stands for itself.
const std::bitset<256>& escaped_bytes(char letter) {
    static const auto table = [] {
        using Type = std::ctype<char>;
        constexpr std::string_view letters = "acdglpsuwx";
        constexpr std::array masks{Type::alpha, Type::cntrl, Type::digit, Type::graph, Type::lower,
                                   Type::punct, Type::space, Type::upper, Type::alnum, Type::xdigit};
        const auto& ascii = std::use_facet<Type>(std::locale::classic());
        std::array<std::bitset<256>, 256> sets;
        for (size_t escaped = 0; escaped < sets.size(); ++escaped) {
            const size_t named = letters.find(ascii.tolower(static_cast<char>(escaped)));
            const bool is_negated = ascii.is(Type::upper, static_cast<char>(escaped));
            for (size_t byte = 0; byte < sets.size(); ++byte) {
                sets[escaped][byte] = named < masks.size()
                                          ? ascii.is(masks[named], static_cast<char>(byte)) != is_negated
                                          : byte == escaped;
            }
        }
        return sets;
    }();
    return table[static_cast<uint8_t>(letter)];
}

bool take_if(std::string_view& rest, std::string_view start) {
    const bool found = rest.starts_with(start);
    rest.remove_prefix(found ? start.size() : 0);
    return found;
}

} // namespace

Pattern::Pattern(lua_State* lua, std::string_view pattern, bool may_anchor)
    : lua_(lua), is_anchored_(may_anchor && take_if(pattern, "^")) {
    if (pattern.size() > limits::mod_pattern_bytes) {
        luaL_error(lua, "a pattern has at most %d bytes", static_cast<int>(limits::mod_pattern_bytes));
    }
    charge(lua, std::ssize(pattern) * steps_per_pattern_byte);
    std::vector<size_t> open;
    while (!pattern.empty()) {
        items_.push_back(parse_item(pattern, open));
    }
    if (!open.empty()) {
        luaL_error(lua, "malformed pattern (missing ')')");
    }
}

// `open` lists the captures that are yet to be closed.
Pattern::Item Pattern::parse_item(std::string_view& rest, std::vector<size_t>& open) {
    if (take_if(rest, "(")) {
        if (captures_.size() == limits::mod_pattern_captures) {
            luaL_error(lua_, "a pattern has at most %d captures", static_cast<int>(limits::mod_pattern_captures));
        }
        open.push_back(captures_.size());
        captures_.push_back({.is_position = rest.starts_with(')')});
        return {.kind = Item::Kind::open, .capture = open.back()};
    }
    if (take_if(rest, ")")) {
        if (open.empty()) {
            luaL_error(lua_, "malformed pattern (missing '(')");
        }
        const Item item{.kind = Item::Kind::close, .capture = open.back()};
        open.pop_back();
        return item;
    }
    if (rest == "$") {
        rest = {};
        return {.kind = Item::Kind::end};
    }
    if (take_if(rest, "%b")) {
        const Item item{.kind = Item::Kind::balanced, .brackets = rest.substr(0, 2)};
        take(rest, "two characters after '%b'");
        take(rest, "two characters after '%b'");
        return item;
    }
    if (take_if(rest, "%f")) {
        if (!take_if(rest, "[")) {
            luaL_error(lua_, "malformed pattern (missing '[' after '%%f')");
        }
        return {.kind = Item::Kind::frontier, .set = parse_set(rest)};
    }
    if (rest.size() > 1 && rest[0] == '%' && rest[1] >= '0' && rest[1] <= '9') {
        const auto capture = static_cast<size_t>(rest[1] - '1');
        if (capture >= captures_.size() || std::ranges::count(open, capture) > 0) {
            luaL_error(lua_, "invalid capture index %%%c in pattern", rest[1]);
        }
        rest.remove_prefix(2);
        return {.kind = Item::Kind::repeated_capture, .capture = capture};
    }

    Item item{.set = parse_bytes(rest)};
    if (!rest.empty() && std::string_view("*+-?").find(rest[0]) != std::string_view::npos) {
        item.repeat = take(rest, "");
    }
    return item;
}

Pattern::ByteSet Pattern::parse_bytes(std::string_view& rest) const {
    switch (const char first = take(rest, "")) {
    case '.':
        return ByteSet().set();
    case '%':
        return escaped_bytes(take(rest, "a character after '%'"));
    case '[':
        return parse_set(rest);
    default:
        return ByteSet().set(static_cast<uint8_t>(first));
    }
}

// After the opening bracket. A closing one that comes first is a member.
Pattern::ByteSet Pattern::parse_set(std::string_view& rest) const {
    const bool is_negated = take_if(rest, "^");
    ByteSet set;
    do {
        const char first = take(rest, "']'");
        if (first == '%') {
            set |= escaped_bytes(take(rest, "']'"));
            continue;
        }
        const bool is_range = !rest.starts_with("-]") && take_if(rest, "-");
        const auto last = static_cast<uint8_t>(is_range ? take(rest, "']'") : first);
        for (size_t byte = static_cast<uint8_t>(first); byte <= last; ++byte) {
            set.set(byte);
        }
    } while (!take_if(rest, "]"));
    return is_negated ? ~set : set;
}

char Pattern::take(std::string_view& rest, const char* missing) const {
    if (rest.empty()) {
        luaL_error(lua_, "malformed pattern (missing %s)", missing);
    }
    const char first = rest.front();
    rest.remove_prefix(1);
    return first;
}

std::optional<size_t> Pattern::match(std::string_view text, size_t start) {
    text_ = text;
    return match_from(0, start);
}

// It recurses once for each repeated item, so no deeper than the pattern is long.
std::optional<size_t> Pattern::match_from(size_t index, size_t at) {
    charge(lua_, steps_per_try);
    for (; index < items_.size(); ++index) {
        if (items_[index].repeat != 0) {
            return match_repeated(index, at);
        }
        const std::optional<size_t> next = step_over(items_[index], at);
        if (!next) {
            return std::nullopt;
        }
        at = *next;
    }
    return at;
}

std::optional<size_t> Pattern::match_repeated(size_t index, size_t at) {
    const Item& item = items_[index];
    if (item.repeat == '-') {
        std::optional<size_t> end = match_from(index + 1, at);
        while (!end && has(item, at)) {
            end = match_from(index + 1, ++at);
        }
        return end;
    }

    size_t run = 0;
    while ((item.repeat != '?' || run == 0) && has(item, at + run)) {
        ++run;
    }
    charge(lua_, static_cast<int64_t>(run / 2));
    for (const size_t least = item.repeat == '+' ? 1 : 0; run + 1 > least; --run) {
        if (const std::optional<size_t> end = match_from(index + 1, at + run)) {
            return end;
        }
    }
    return std::nullopt;
}

// A capture needs no undoing: whichever try succeeds has passed each of its ends last.
std::optional<size_t> Pattern::step_over(const Item& item, size_t at) {
    const auto past_if = [at](bool holds, size_t length) { return holds ? std::optional(at + length) : std::nullopt; };
    charge(lua_, 1);
    switch (item.kind) {
    case Item::Kind::bytes:
        return past_if(has(item, at), 1);
    case Item::Kind::open:
        return captures_[item.capture].start = at;
    case Item::Kind::close:
        return captures_[item.capture].end = at;
    case Item::Kind::end:
        return past_if(at == text_.size(), 0);
    case Item::Kind::frontier: {
        const auto is_in = [&](size_t place) { return place < text_.size() ? has(item, place) : item.set[0]; };
        return past_if(!is_in(at - 1) && is_in(at), 0);
    }
    case Item::Kind::repeated_capture: {
        const Capture& capture = captures_[item.capture];
        const std::string_view captured = text_.substr(capture.start, capture.end - capture.start);
        charge(lua_, static_cast<int64_t>(captured.size() / 16));
        return past_if(!capture.is_position && text_.substr(at).starts_with(captured), captured.size());
    }
    case Item::Kind::balanced:
        break;
    }

    if (!text_.substr(at).starts_with(item.brackets[0])) {
        return std::nullopt;
    }
    size_t length = 1;
    int depth = 1;
    for (; depth > 0 && at + length < text_.size(); ++length) {
        const char byte = text_[at + length];
        depth += byte == item.brackets[1] ? -1 : static_cast<int>(byte == item.brackets[0]);
    }
    charge(lua_, static_cast<int64_t>(length / 2));
    return past_if(depth == 0, length);
}

} // namespace farvox::server
