// A block's states are numbered like the digits of a counter: each property is a digit, and the last turns fastest.
// So the state that differs in one property is a fixed stride away.

#include "common/base/text.hpp"
#include "common/voxel/block_transform.hpp"
#include "server/content/blocks/block_definition.hpp"
#include "server/content/limits.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// A place in a block's properties, and a bit for each of that property's values which will do.
struct Condition {
    size_t property = 0;
    uint64_t values = 0;
};

static_assert(limits::property_values <= 64);

class StateExpander {
public:
    StateExpander(const DataValue& table, const BlockDefinition& block, BlockBasics& basics, ModelAssembler& models)
        : table_(table), block_(block), basics_(basics), models_(models), strides_(block.properties.size()) {
        for (size_t property = strides_.size(); property-- > 0;) {
            strides_[property] = count_;
            count_ *= block.properties[property].values.size();
        }
        for (const auto& variant : block.variants) {
            conditions_.push_back(read_conditions(variant->when));
        }
        half_ = block.upper_texture.empty() ? std::nullopt : block.find_property("half");
        toggled_ = block.toggles.empty() ? std::nullopt : require_property(block.toggles, "toggles");
        part_ = block.second_cell ? require_property(block.second_cell->property, "has a second cell") : std::nullopt;
        if (part_ && (block.properties[*part_].values.size() != 2 || part_ == toggled_)) {
            table.reject("the property of a second cell has two values, and does not toggle");
        }
    }

    size_t count() const { return count_; }

    // `first` is the number of the block's first state.
    BlockState make(size_t index, size_t first) {
        StateDraft draft = draft_of(index);
        BlockState& state = draft.state;
        if (state.shape == Shape::cube && (state.boxes.size() != 1 || state.boxes[0] != Box{})) {
            table_.reject("a cube fills its cell; give a block with boxes the shape \"model\"");
        }
        link(state, index, first);
        for (size_t place = 0; place < strides_.size(); ++place) {
            draft.reorientation = draft.reorientation.then(value_at(index, place).reorientation);
        }
        draft.reorientation.apply(state);
        for (size_t place = 0; place < strides_.size(); ++place) {
            value_at(index, place).apply(state);
        }
        if (half_ && value_at(index, *half_).name == "top") {
            for (const Face side : compass) {
                state.textures[static_cast<size_t>(side)] = block_.upper_texture;
            }
        }
        if (!draft.parts.empty()) {
            add_model(draft);
        }
        state.is_default = index == 0;
        if (state.is_default) {
            add_definition(state);
        }
        state.faces_player = block_.faces_player.value_or(state.holds_text || state.climbable);
        write_text(state, index);
        check_state(state);
        return std::move(state);
    }

private:
    StateDraft draft_of(size_t index) const {
        StateDraft draft = static_cast<const StateDraft&>(block_);
        const auto holds = [&](Condition each) { return (each.values >> value_of(index, each.property) & 1U) != 0; };
        for (size_t variant = 0; variant < conditions_.size(); ++variant) {
            if (std::all_of(conditions_[variant].begin(), conditions_[variant].end(), holds)) {
                for (const auto& change : block_.variants[variant]->changes) {
                    change(draft);
                }
            }
        }
        return draft;
    }

    void add_definition(BlockState& state) const {
        state.category = block_.category;
        state.family = block_.family;
        state.joins = block_.joins;
        for (const Property& property : block_.properties) {
            if (property.placed_by) {
                state.placed_properties.push_back({property.name, *property.placed_by});
            }
        }
    }

    void add_model(StateDraft& draft) {
        if (draft.state.shape != Shape::model) {
            table_.reject("a block with parts needs the shape \"model\"");
        }
        if (models_.quad_count() > limits::catalogue_quads) {
            return;
        }
        const BlockParts& whole = models_.assemble(draft.parts, draft.reorientation);
        if (whole.quads->size() > limits::model_quads || whole.textures.size() > limits::model_textures) {
            table_.reject(fmt::format("a model has at most {} quads and {} textures of its own", limits::model_quads,
                                      limits::model_textures));
            return;
        }
        if (models_.quad_count() > limits::catalogue_quads) {
            table_.reject(fmt::format("this makes more than {} quads in all models", limits::catalogue_quads));
        }
        draft.state.model = whole.quads;
        for (const PartTexture& texture : whole.textures) {
            draft.state.model_textures.push_back(worn_for(texture));
        }
    }

    const std::string& worn_for(const PartTexture& texture) {
        const auto [worn, is_new] = worn_textures_.try_emplace(texture.name, texture.name);
        if (is_new) {
            std::optional<DataValue> source = texture.source;
            for (const DataValue& swaps : block_.texture_swaps) {
                source = swaps[texture.name] ? swaps[texture.name] : source;
            }
            worn->second = source ? basics_.texture(*source) : texture.name;
        }
        return worn->second;
    }

    const PropertyValue& value_at(size_t index, size_t property) const {
        return block_.properties[property].values[value_of(index, property)];
    }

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

    // Of "lit=true,facing=west|east".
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
            Condition& condition = conditions.emplace_back(Condition{*property});
            for (const std::string_view name : split(sides.back(), '|')) {
                const auto value = std::ranges::find(values, trim(name), &PropertyValue::name);
                if (value == values.end()) {
                    when.reject(fmt::format("{} has no value '{}'", trim(sides.front()), trim(name)));
                } else {
                    condition.values |= uint64_t{1} << static_cast<unsigned>(value - values.begin());
                }
            }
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
        state.text = state.name;
        for (size_t place = 0; place < strides_.size(); ++place) {
            const Property& property = block_.properties[place];
            const size_t value = value_of(index, place);
            std::string& pairs = property.is_added && value == 0 ? state.implied : state.text;
            if (!pairs.empty()) {
                pairs += &pairs == &state.text && pairs.size() == state.name.size() ? '[' : ',';
            }
            pairs.append(property.name).append(1, '=').append(property.values[value].name);
        }
        if (state.text.size() > state.name.size()) {
            state.text += ']';
        }
    }

    // Whether it is "property=value" of this block.
    bool names_a_value(std::string_view pair) const {
        const size_t equals = pair.find('=');
        const std::optional<size_t> place = block_.find_property(trim(pair.substr(0, equals)));
        return place && equals != std::string_view::npos &&
               std::ranges::count(block_.properties[*place].values, trim(pair.substr(equals + 1)),
                                  &PropertyValue::name) > 0;
    }

    void check_state(const BlockState& state) const {
        if (std::max(state.boxes.size(), state.collision.size()) > limits::model_boxes) {
            table_.reject(fmt::format("{} has more than {} boxes", state.text, limits::model_boxes));
        }
        if (!state.merges_to.empty() && !names_a_value(state.merges_to)) {
            table_.reject(fmt::format("merges_to is property=value, of the properties that {} has", state.name));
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
    ModelAssembler& models_;
    std::vector<size_t> strides_; // by property
    size_t count_ = 1;
    std::vector<std::vector<Condition>> conditions_; // by variant
    std::optional<size_t> toggled_;
    std::optional<size_t> part_;
    std::optional<size_t> half_;                       // if there is an upper texture
    std::map<std::string, std::string> worn_textures_; // by the names that parts use
};

} // namespace

bool expand_states(const DataValue& table, const BlockDefinition& block, BlockBasics& basics, ModelAssembler& models,
                   std::vector<BlockState>& states) {
    StateExpander expander(table, block, basics, models);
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
