#include "server/mapping/block_guesser.hpp"

#include "common/base/text.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// Shorter words, such as "red" and "ore", hide in too many others.
constexpr size_t shortest_part_of_word = 4;

// A voxel whose block is further off in OKLab than this is plainly of another colour.
constexpr float like_colour_distance = 0.1F;

// Luanti's names run words together: a shape ends such a word ("tileswall"), and a material may be anywhere in it.
enum class WordPart : uint8_t { at_end, anywhere };

// "Fir_planks2" has "fir" and "planks".
std::vector<std::string> words_in(std::string_view name) {
    std::vector<std::string> words(1);
    for (const char c : fold_case(name)) {
        if (c >= 'a' && c <= 'z') {
            words.back() += c;
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    return words;
}

// The rule with the most letters, and of those the last, all of whose words are among `words`. Null if there is none.
template <typename Target>
const MappingRule<Target>* best_rule(const std::vector<WordRule<Target>>& rules, std::span<const std::string> words,
                                     WordPart place) {
    const auto is_there = [&](const std::string& wanted) {
        return std::ranges::any_of(words, [&](const std::string& word) {
            return wanted.size() < shortest_part_of_word
                       ? word == wanted
                       : word.ends_with(wanted) ||
                             (place == WordPart::anywhere && word.find(wanted) != std::string::npos);
        });
    };
    const MappingRule<Target>* best = nullptr;
    size_t most_letters = 0;
    for (const WordRule<Target>& rule : rules) {
        size_t letters = 0;
        for (const std::string& word : rule.words) {
            letters += word.size();
        }
        if (letters >= most_letters && std::ranges::all_of(rule.words, is_there)) {
            best = &rule.rule;
            most_letters = letters;
        }
    }
    return best;
}

// As "pink_carpet" is like "pink_plaster", and "spruce_leaves" like "spruce_planks".
bool is_like(const BlockState& block, const BlockState& material) {
    return block.material == material.material || split(block.name, '_').front() == split(material.name, '_').front();
}

} // namespace

BlockGuesser::BlockGuesser(const GuessRules& rules, const BlockRegistry& blocks, const BlockLikeness& likeness)
    : rules_(rules), blocks_(blocks), likeness_(likeness), state_count_(blocks.size()) {}

Translation BlockGuesser::block(const ForeignState& state) const {
    // The namespace counts only where the rest says nothing, since "stairs:slab_wood" is no stairs.
    const std::vector<std::string> own_words = words_in(state.name.substr(state.name.find(':') + 1));
    const std::vector<std::string> all_words = words_in(state.name);
    const BlockRule* material = best_rule(rules_.materials, all_words, WordPart::anywhere);
    const BlockRule* shape = best_rule(rules_.shapes, own_words, WordPart::at_end);
    shape = shape != nullptr ? shape : best_rule(rules_.shapes, all_words, WordPart::at_end);

    if (shape == nullptr && material == nullptr) {
        return {rules_.unknown, {Match::guessed, false, false}, state.name};
    }
    BlockRule rule = shape != nullptr ? *shape : *material;
    if (rule.target == air) {
        rule.grade = {Match::left_out, false, false};
    } else if (shape != nullptr && material != nullptr) {
        rule.target = with_properties_of(shaped(material->target, shape->target), shape->target, blocks_);
        rule.grade.like_material = is_like(blocks_.definition(rule.target), blocks_.definition(material->target));
    } else {
        rule.grade.like_material = material != nullptr;
    }
    return apply_rule(rule, state, blocks_);
}

// Where the shape is a plain cube, as for "grass_block", the material is the answer itself.
StateId BlockGuesser::shaped(StateId material, StateId shape) const {
    const BlockState& model = blocks_.definition(shape);
    if (model.is_opaque_cube() && blocks_.properties_of(shape).empty()) {
        return material;
    }
    const std::scoped_lock lock(mutex_);
    const auto [entry, is_new] = shaped_.try_emplace({material, shape});
    if (is_new) {
        std::vector<StateId> choices{blocks_.default_of(shape)};
        for (size_t id = 0; id < state_count_; ++id) {
            const BlockState& state = blocks_.states()[id];
            if (state.is_default && state.placeable && state.shape == model.shape && state.boxes == model.boxes &&
                blocks_.properties_of(static_cast<StateId>(id)).size() == blocks_.properties_of(shape).size()) {
                choices.push_back(static_cast<StateId>(id));
            }
        }
        entry->second = likeness_.nearest(choices, shape, material);
    }
    return entry->second;
}

Translation BlockGuesser::voxel(Rgb colour) const {
    const BlockLikeness::NearestColour nearest = likeness_.nearest(rules_.colours, colour);
    return {rules_.colours.empty() ? rules_.unknown : nearest.block,
            {Match::stand_in, true, nearest.distance <= like_colour_distance}};
}

std::string_view BlockGuesser::biome(std::string_view name) const {
    const auto* rule = best_rule(rules_.biomes, words_in(name.substr(name.find(':') + 1)), WordPart::anywhere);
    return rule == nullptr ? std::string_view() : rule->target;
}

} // namespace farvox::server
