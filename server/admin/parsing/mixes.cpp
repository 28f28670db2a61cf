#include "server/admin/parsing/mixes.hpp"

#include "common/base/text.hpp"
#include "common/building/limits.hpp"
#include "server/admin/parsing/values.hpp"

#include <algorithm>
#include <cmath>

namespace farvox::server {
namespace {

constexpr double all_percent = 100;
constexpr double greatest_weight = 10'000;

struct TypedPart {
    StateId state = air;
    std::optional<double> weight;
    bool is_percent = false;
};

size_t find_comma_outside_brackets(std::string_view text) {
    bool is_inside = false;
    for (size_t at = 0; at < text.size(); ++at) {
        is_inside = text[at] == '[' || (is_inside && text[at] != ']');
        if (text[at] == ',' && !is_inside) {
            return at;
        }
    }
    return text.size();
}

Result<> read_weight(Words& words, TypedPart& part) {
    const std::string_view rest = words.rest();
    const size_t mark = rest.find_first_of("%*");
    const std::optional<double> weight =
        mark == std::string_view::npos ? std::nullopt : parse_decimal(trim(rest.substr(0, mark)));
    if (!weight) {
        return {};
    }
    if (*weight <= 0 || *weight > greatest_weight) {
        return fail("a weight in a mix is above 0 and at most {}, not {}", greatest_weight, *weight);
    }
    part = {.weight = weight, .is_percent = rest[mark] == '%'};
    words.skip(mark + 1);
    return words.empty() ? fail("a block is missing after \"{}\"", trim(rest)) : Result<>();
}

Mix weigh(const std::vector<TypedPart>& parts) {
    double left = all_percent;
    for (const TypedPart& part : parts) {
        left -= part.is_percent ? part.weight.value_or(0) : 0;
    }
    const auto unweighted =
        static_cast<double>(std::ranges::count_if(parts, [](const TypedPart& part) { return !part.weight; }));
    const double usual = left > 0 && left < all_percent ? left / std::max(unweighted, 1.0) : 1;
    double heaviest = 0;
    for (const TypedPart& part : parts) {
        heaviest = std::max(heaviest, part.weight.value_or(usual));
    }
    Mix mix;
    for (const TypedPart& part : parts) {
        const double weight = std::ceil(part.weight.value_or(usual) / heaviest * greatest_weight);
        mix.push_back({part.state, static_cast<uint16_t>(weight)});
    }
    return mix;
}

} // namespace

Result<Mix> read_mix(Words& words, const std::function<Result<StateId>(Words&)>& read_block) {
    // In quotes, it is one word.
    const std::string_view first = words.peek();
    const bool is_quoted = first.data() != words.rest().data() && find_comma_outside_brackets(first) < first.size();
    Words quoted(is_quoted ? words.take() : "");
    Words& source = is_quoted ? quoted : words;

    std::vector<TypedPart> parts;
    for (bool goes_on = true; goes_on;) {
        if (parts.size() == limits::mix_blocks) {
            return fail("a mix has at most {} blocks", limits::mix_blocks);
        }
        const size_t comma = find_comma_outside_brackets(source.rest());
        Words item(source.rest().substr(0, comma));
        TypedPart part;
        const Result<> weighed = read_weight(item, part);
        const Result<StateId> state = weighed ? read_block(item) : weighed.error();
        const bool meets_comma = item.empty() && comma < source.rest().size();
        source.skip(meets_comma ? comma + 1 : comma - item.rest().size());
        FARVOX_TRY(state);
        part.state = *state;
        parts.push_back(part);
        goes_on = meets_comma && !source.empty();
    }
    return quoted.empty() ? Result<Mix>(weigh(parts)) : fail("\"{}\" needs a comma before it", quoted.rest());
}

} // namespace farvox::server
