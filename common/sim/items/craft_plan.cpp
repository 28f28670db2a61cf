// The search runs on counts alone, depth first: an ingredient takes what there is, and makes the rest one batch at a
// time by the first recipe that works, undoing each that does not. It is greedy, and may miss a plan that exists. What
// it finds is then tried on the real slots, so it never offers one that fails.

#include "common/sim/items/craft_plan.hpp"

#include <algorithm>

namespace farvox {
namespace {

// Of recipes, for each time that the whole is made.
constexpr int tries_per_time = 300;

std::vector<ItemStack> used_up(std::span<const ItemStack> before, std::span<const ItemStack> after) {
    std::vector<ItemStack> used;
    for (const ItemStack& stack : before) {
        const int lost = count_of(before, stack.item) - count_of(after, stack.item);
        if (lost > 0 && count_of(used, stack.item) == 0) {
            used.push_back({stack.item, static_cast<uint16_t>(lost)});
        }
    }
    return used;
}

} // namespace

Outcome craft(Stacks stacks, std::span<const CraftStep> steps, const ItemBook& book) {
    std::vector<ItemStack> after(stacks.begin(), stacks.end());
    for (const CraftStep& step : steps) {
        FARVOX_ASSERT(step.recipe < book.recipes().size());
        if (const Outcome made = craft(after, book.recipes()[step.recipe], step.times, book);
            made != Outcome::accepted) {
            return made;
        }
    }
    std::ranges::copy(after, stacks.begin());
    return Outcome::accepted;
}

CraftPlanner::CraftPlanner(const ItemBook& book, std::span<const ItemStack> stacks, const Stations& stations)
    : book_(book), stacks_(stacks.begin(), stacks.end()), counts_(book.items().size()), is_spared_(counts_.size()),
      makers_(counts_.size()) {
    for (const ItemStack& stack : stacks) {
        counts_[stack.item] += stack.count;
        is_spared_[stack.item] = is_spared_[stack.item] || !stack.data.empty() || book[stack.item].durability > 0;
    }
    const auto takes_spared = [&](const Ingredient& input) {
        return std::ranges::any_of(input.any_of, [&](ItemId item) { return is_spared_[item]; });
    };
    std::vector<uint16_t> usable;
    for (uint16_t index = 0; const Recipe& recipe : book.recipes()) {
        if (recipe.seconds == 0 && (recipe.at.empty() || stations.contains(recipe.at)) &&
            std::ranges::none_of(recipe.inputs, takes_spared)) {
            usable.push_back(index);
        }
        ++index;
    }
    find_makers(usable);
}

// In rounds, so that the shortest way to an item comes first among its makers.
void CraftPlanner::find_makers(std::span<const uint16_t> usable) {
    std::vector<uint16_t> left(usable.begin(), usable.end());
    for (int round = 0; round < limits::craft_depth; ++round) {
        const auto found = std::ranges::stable_partition(left, [&](uint16_t recipe) {
            return !std::ranges::all_of(book_.recipes()[recipe].inputs,
                                        [&](const Ingredient& input) { return is_obtainable(input); });
        });
        for (const uint16_t recipe : found) {
            makers_[book_.recipes()[recipe].output.item].push_back(recipe);
        }
        left.erase(found.begin(), found.end());
    }
}

bool CraftPlanner::is_obtainable(const Ingredient& ingredient) const {
    return std::ranges::any_of(ingredient.any_of,
                               [&](ItemId item) { return counts_[item] > 0 || !makers_[item].empty(); });
}

std::optional<CraftPlan> CraftPlanner::plan(uint16_t recipe, int times) {
    FARVOX_ASSERT(times >= 1 && times <= UINT16_MAX && goals_.empty());
    const Recipe& wanted = book_.recipes()[recipe];
    if (!std::ranges::all_of(wanted.inputs, [&](const Ingredient& input) { return is_obtainable(input); })) {
        return std::nullopt;
    }
    tries_left_ = tries_per_time * times;
    const bool is_found = gather(wanted, times);
    CraftPlan plan{merged_parts()};
    undo_to(0, 0);

    plan.steps.push_back({recipe, static_cast<uint16_t>(times), wanted.output.item});
    if (!is_found || plan.steps.size() > limits::craft_parts + 1) {
        return std::nullopt;
    }
    std::vector<ItemStack> after = stacks_;
    if (craft(after, plan.steps, book_) != Outcome::accepted) {
        return std::nullopt;
    }
    plan.uses = used_up(stacks_, after);
    return plan;
}

std::optional<CraftPlan> CraftPlanner::plan_most(uint16_t recipe) {
    const ItemStack& output = book_.recipes()[recipe].output;
    std::optional<CraftPlan> best;
    for (int times = 1; times <= std::max(1, book_[output.item].max_stack / output.count); ++times) {
        std::optional<CraftPlan> more = plan(recipe, times);
        if (!more) {
            break;
        }
        best = std::move(more);
    }
    return best;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by craft_depth
bool CraftPlanner::gather(const Recipe& recipe, int times) {
    goals_.push_back(recipe.output.item);
    bool has_all = true;
    for (const Ingredient& input : recipe.inputs) {
        has_all = has_all && gather(input, input.count * times);
    }
    goals_.pop_back();
    return has_all;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by craft_depth
bool CraftPlanner::gather(const Ingredient& ingredient, int count) {
    do {
        for (const ItemId item : ingredient.any_of) {
            const bool is_for_itself = goals_.size() > 1 && std::ranges::count(goals_, item) > 0;
            if (const int taken = std::min(count, counts_[item]); taken > 0 && !is_for_itself) {
                change(item, -taken);
                count -= taken;
            }
        }
    } while (count > 0 && make_one_of(ingredient));
    return count == 0;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by craft_depth
bool CraftPlanner::make_one_of(const Ingredient& ingredient) {
    const auto depth = static_cast<int>(goals_.size());
    const size_t changes = changes_.size();
    const size_t parts = parts_.size();
    for (const ItemId item : ingredient.any_of) {
        for (const uint16_t maker : makers_[item]) {
            if (depth > limits::craft_depth || std::ranges::count(goals_, item) > 0 || --tries_left_ < 0) {
                break;
            }
            if (const Recipe& recipe = book_.recipes()[maker]; gather(recipe, 1)) {
                change(item, recipe.output.count);
                parts_.push_back({maker, depth});
                return true;
            }
            undo_to(changes, parts);
        }
    }
    return false;
}

void CraftPlanner::change(ItemId item, int count) {
    counts_[item] += count;
    changes_.push_back({item, count});
}

void CraftPlanner::undo_to(size_t changes, size_t parts) {
    for (; changes_.size() > changes; changes_.pop_back()) {
        counts_[changes_.back().item] -= changes_.back().count;
    }
    parts_.resize(parts);
}

// Each recipe is made once, as often as it is needed in all, and before whatever needs it.
std::vector<CraftStep> CraftPlanner::merged_parts() const {
    std::vector<Part> parts = parts_;
    std::ranges::stable_sort(parts, std::greater(), &Part::depth);
    std::vector<CraftStep> steps;
    for (const Part& part : parts) {
        if (const auto step = std::ranges::find(steps, part.recipe, &CraftStep::recipe); step != steps.end()) {
            ++step->times;
        } else {
            steps.push_back({part.recipe, 1, book_.recipes()[part.recipe].output.item});
        }
    }
    return steps;
}

} // namespace farvox
