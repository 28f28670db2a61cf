// A block's states are numbered like the digits of a counter: each property is a digit, and the last turns fastest.
// So the state that differs in one property is a fixed stride away.

#include "common/base/text.hpp"
#include "server/content/block_definition.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// Places in a block's properties, and in that property's values.
struct Condition {
    size_t property = 0;
    size_t value = 0;
};

class StateExpander {
public:
    StateExpander(const DataValue& table, const BlockDefinition& block, BlockBasics& basics)
        : table_(table), block_(block), basics_(basics), strides_(block.properties.size()) {
        for (size_t property = strides_.size(); property-- > 0;) {
            strides_[property] = count_;
            count_ *= block.properties[property].values.size();
        }
        for (const DataValue& variant : block.variants) {
            conditions_.push_back(read_conditions(variant["when"]));
        }
        toggled_ = block.toggles.empty() ? std::nullopt : require_property(block.toggles, "toggles");
        part_ = block.second_cell ? require_property(block.second_cell->property, "has a second cell") : std::nullopt;
        if (part_ && (block.properties[*part_].values.size() != 2 || part_ == toggled_)) {
            table.reject("the property of a second cell has two values, and does not toggle");
        }
    }

    size_t count() const { return count_; }

    // `first` is the number of the block's first state.
    BlockState make(size_t index, size_t first) const {
        BlockState state = block_.state;
        for (size_t variant = 0; variant < conditions_.size(); ++variant) {
            const auto holds = [&](Condition each) { return value_of(index, each.property) == each.value; };
            if (std::ranges::all_of(conditions_[variant], holds)) {
                read_variant_keys(block_.variants[variant], basics_, state);
            }
        }
        if (state.shape == Shape::cube && state.boxes != std::vector{Box{}}) {
            table_.reject("a cube fills its cell; give a block with boxes the shape \"model\"");
        }
        link(state, index, first);
        for (size_t place = 0; place < strides_.size(); ++place) {
            const Property& property = block_.properties[place];
            property.values[value_of(index, place)].reshape(state, block_.upper_texture);
            if (index == 0 && property.placed_by) {
                state.placed_properties.push_back({property.name, *property.placed_by});
            }
        }
        state.is_default = index == 0;
        state.faces_player = block_.faces_player.value_or(state.holds_text || state.climbable);
        write_text(state, index);
        check_state(state);
        return state;
    }

private:
    size_t value_of(size_t index, size_t property) const {
        return index / strides_[property] % block_.properties[property].values.size();
    }

    // The state in which `property` has its next value, and after the last its first.
    size_t advanced(size_t index, size_t property) const {
        const size_t value = value_of(index, property);
        const size_t next = (value + 1) % block_.properties[property].values.size();
        return index - value * strides_[property] + next * strides_[property];
    }

    std::optional<size_t> require_property(const std::string& name, std::string_view because) const {
        const std::optional<size_t> place = block_.find_property(name);
        if (!place) {
            table_.reject(fmt::format("a block that {} needs the property \"{}\"", because, name));
        }
        return place;
    }

    // Of "lit=true,half=top".
    std::vector<Condition> read_conditions(const DataValue& when) const {
        std::vector<Condition> conditions;
        const std::string text = when.text();
        for (const std::string_view pair : split(text, ',')) {
            const std::vector<std::string_view> sides = split(pair, '=');
            const std::optional<size_t> property = block_.find_property(trim(sides.front()));
            if (!property || sides.size() != 2 || conditions.size() == strides_.size()) {
                when.reject(fmt::format("write property=value, of the properties that {} has", block_.state.name));
                break;
            }
            const std::vector<PropertyValue>& values = block_.properties[*property].values;
            const auto value = std::ranges::find(values, trim(sides.back()), &PropertyValue::name);
            if (value == values.end()) {
                when.reject(fmt::format("{} has no value '{}'", trim(sides.front()), trim(sides.back())));
            }
            conditions.push_back({*property, static_cast<size_t>(value - values.begin())});
        }
        return conditions;
    }

    void link(BlockState& state, size_t index, size_t first) const {
        if (toggled_) {
            state.toggled = static_cast<StateId>(first + advanced(index, *toggled_));
        }
        if (part_ && block_.second_cell) {
            const bool is_second = value_of(index, *part_) != 0;
            const Face side = block_.second_cell->side;
            state.other_part = {is_second ? opposite(side) : side,
                                static_cast<StateId>(first + advanced(index, *part_)), is_second};
            state.supports = is_second ? 0 : state.supports; // it goes when the main part does
        }
    }

    void write_text(BlockState& state, size_t index) const {
        std::string printed;
        for (size_t place = 0; place < strides_.size(); ++place) {
            const Property& property = block_.properties[place];
            const size_t value = value_of(index, place);
            std::string& pairs = property.is_added && value == 0 ? state.implied : printed;
            pairs += fmt::format("{}{}={}", pairs.empty() ? "" : ",", property.name, property.values[value].name);
        }
        state.text = printed.empty() ? state.name : fmt::format("{}[{}]", state.name, printed);
    }

    void check_state(const BlockState& state) const {
        if (state.boxes.size() > limits::model_boxes) {
            table_.reject(fmt::format("{} has more than {} boxes", state.text, limits::model_boxes));
        }
        if (state.holds_text) {
            require_property("facing", "holds text");
        }
        if (state.tier > 0 && state.tool == Tool::none) {
            table_.reject("a block with a tier needs a tool");
        }
        if (state.text.size() + state.implied.size() + 2 > limits::asset_name_bytes) {
            table_.reject(
                fmt::format("with its properties, a state's name is over {} bytes", limits::asset_name_bytes));
        }
    }

    const DataValue& table_;
    const BlockDefinition& block_;
    BlockBasics& basics_;
    std::vector<size_t> strides_; // by property
    size_t count_ = 1;
    std::vector<std::vector<Condition>> conditions_; // by variant
    std::optional<size_t> toggled_;
    std::optional<size_t> part_;
};

} // namespace

bool expand_states(const DataValue& table, const BlockDefinition& block, BlockBasics& basics,
                   std::vector<BlockState>& states) {
    const StateExpander expander(table, block, basics);
    const size_t first = states.size();
    if (first + expander.count() > limits::block_states) {
        table.reject(fmt::format("this makes more than {} states in all", limits::block_states));
        return false;
    }
    for (size_t index = 0; index < expander.count(); ++index) {
        states.push_back(expander.make(index, first));
    }
    return true;
}

} // namespace farvox::server
