#include "server/terrain/places/place_book.hpp"

#include "server/terrain/places/limits.hpp"

#include <numeric>

namespace farvox::server::placing {

std::vector<size_t> weighted_order(std::vector<float> weights, Dice& dice) {
    std::vector<size_t> order(weights.size());
    std::iota(order.begin(), order.end(), 0);
    for (size_t next = 0; next + 1 < order.size(); ++next) {
        float left = dice.unit() * std::accumulate(weights.begin() + static_cast<ptrdiff_t>(next), weights.end(), 0.0F);
        size_t chosen = next;
        for (size_t at = next; at < order.size() && left >= 0; ++at) {
            chosen = weights[at] > 0 ? at : chosen;
            left -= weights[at];
        }
        std::swap(order[next], order[chosen]);
        std::swap(weights[next], weights[chosen]);
    }
    return order;
}

Result<std::vector<WeightedText>> Style::fill_in(const WeightedText& text) const {
    std::vector<WeightedText> filled{{"", text.weight}};
    std::string_view rest = text.text;
    for (size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
        const size_t close = rest.find('}', open);
        if (close == std::string_view::npos) {
            return fail("'{}' lacks its closing brace", text.text);
        }
        const std::string_view key = rest.substr(open + 1, close - open - 1);
        const auto word = words.find(key);
        if (word == words.end()) {
            return name.empty() ? fail("the word '{}' needs a style", key)
                                : fail("the style {} has no word '{}'", name, key);
        }
        if (filled.size() * word->second.size() > limits::paint_choices) {
            return fail("'{}' has more than {} choices", text.text, limits::paint_choices);
        }
        float total = 0;
        for (const WeightedText& value : word->second) {
            total += value.weight;
        }
        std::vector<WeightedText> longer;
        for (const WeightedText& start : filled) {
            for (const WeightedText& value : word->second) {
                longer.push_back({fmt::format("{}{}{}", start.text, rest.substr(0, open), value.text),
                                  start.weight * value.weight / total});
            }
        }
        filled = std::move(longer);
        rest.remove_prefix(close + 1);
    }
    for (WeightedText& each : filled) {
        each.text += rest;
    }
    return filled;
}

} // namespace farvox::server::placing
