#include "server/admin/arguments.hpp"

#include "common/base/text.hpp"
#include "server/admin/parsing/mixes.hpp"
#include "server/admin/parsing/names.hpp"
#include "server/admin/parsing/times.hpp"
#include "server/admin/parsing/values.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

std::string read_state_text(const BlockRegistry& blocks, Words& words) {
    const auto is_known = [&](std::string_view name) { return static_cast<bool>(blocks.parse(name)); };
    return read_catalogue_name(words, is_known).as_state();
}

Result<std::vector<bool>> matching_states(const BlockRegistry& blocks, std::string_view pattern) {
    const StateId id = FARVOX_TRY(blocks.parse(pattern));
    const BlockState& example = blocks[id];
    std::vector<std::string_view> keys;
    if (const size_t bracket = pattern.find('['); bracket != std::string_view::npos) {
        for (const std::string_view property : split(pattern.substr(bracket + 1), ',')) {
            keys.push_back(property.substr(0, property.find('=')));
        }
    }

    std::vector<bool> matches;
    for (const BlockState& state : blocks.states()) {
        const auto agrees = [&](std::string_view key) { return state.property(key) == example.property(key); };
        matches.push_back(state.name == example.name && std::ranges::all_of(keys, agrees));
    }
    return matches;
}

} // namespace

Argument<int64_t> arg::integer(std::string label, int64_t min, int64_t max) {
    const auto read = [=](ParseContext& context) -> Result<int64_t> {
        const Result<int64_t> value = parse_integer(context.words.take(), min, max);
        return value ? value : fail("{}: {}", label, value.error().message);
    };
    return {std::move(label), ArgumentKind::number, read};
}

Argument<size_t> arg::choice(std::string label, const std::vector<std::string>& choices) {
    const auto read = [choices](ParseContext& context) {
        return parse_choice(context.words.take(), {choices.begin(), choices.end()});
    };
    return Argument<size_t>(std::move(label), ArgumentKind::word, read).offering(choices);
}

Argument<bool> arg::keyword(const std::string& word) {
    const auto read = [word](ParseContext& context) -> Result<bool> {
        if (context.words.take_if(word) || context.words.take_if("--" + word)) {
            return true;
        }
        return fail("the last word can only be {}, not \"{}\"", word, context.words.take());
    };
    return Argument<bool>(word, ArgumentKind::word, read).offering(std::vector{word});
}

Argument<std::string> arg::text(std::string label) {
    return {std::move(label), ArgumentKind::text,
            [](ParseContext& context) { return std::string(context.words.take_rest()); }};
}

Argument<int64_t> arg::duration() {
    const auto read = [](ParseContext& context) { return read_duration(context.words); };
    return Argument<int64_t>("DURATION", ArgumentKind::duration, read)
        .offering(std::vector<std::string>{"10m", "1h", "1d"});
}

Argument<BlockPos> arg::position() {
    return {"X Y Z", ArgumentKind::position,
            [](ParseContext& context) { return read_position(context.words, context.origin); }};
}

Argument<StateId> arg::block(const BlockRegistry& blocks, std::string label) {
    return {std::move(label), ArgumentKind::block,
            [&blocks](ParseContext& context) { return blocks.parse(read_state_text(blocks, context.words)); }};
}

Argument<Mix> arg::mix(const BlockRegistry& blocks, std::string label) {
    const auto read_block = [&blocks](Words& words) { return blocks.parse(read_state_text(blocks, words)); };
    return {std::move(label), ArgumentKind::block,
            [read_block](ParseContext& context) { return read_mix(context.words, read_block); }};
}

Argument<std::vector<bool>> arg::block_pattern(const BlockRegistry& blocks, std::string label) {
    return {std::move(label), ArgumentKind::block, [&blocks](ParseContext& context) {
                return matching_states(blocks, read_state_text(blocks, context.words));
            }};
}

Argument<std::string> arg::item(const ItemBook& items) {
    const auto read = [&items](ParseContext& context) -> Result<std::string> {
        const auto is_known = [&](std::string_view name) { return items.find(name) != no_item; };
        const auto [name, brackets] = read_catalogue_name(context.words, is_known);
        if (parse_decimal(name)) {
            return fail("\"{}\" is not an item; write its name, and then the count", name);
        }
        FARVOX_TRY(items.parse_stack(name + brackets, 1));
        return name + brackets;
    };
    return {"ITEM", ArgumentKind::item, read};
}

} // namespace farvox::server
