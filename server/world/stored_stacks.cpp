#include "server/world/stored_stacks.hpp"

#include "common/base/text.hpp"

#include <algorithm>

namespace farvox::server {

std::string stack_text(const ItemStack& stack, const ItemBook& book) {
    return fmt::format("{} {}{}{}", book[stack.item].name, stack.count, stack.data.empty() ? "" : " ",
                       stack.data.text());
}

ItemStack read_stack(StoredLine& line, const ItemBook& book) {
    const ItemId item = book.find(line.word());
    const auto count = line.number<uint16_t>();
    const Result<ItemData> data = ItemData::parse(line.rest());
    return line.is_sound() && item != no_item && count > 0 && data ? ItemStack{item, count, *data} : ItemStack();
}

StoredStacks StoredStacks::read(std::string_view text, size_t slot_count, const ItemBook& book) {
    StoredStacks stored{std::vector<ItemStack>(slot_count)};
    std::vector<std::pair<std::string_view, ItemStack>> displaced;
    for (const std::string_view line : split(text, '\n')) {
        StoredLine words(line);
        const auto slot = words.number<size_t>();
        ItemStack stack = read_stack(words, book);
        if (stack.empty() || slot >= slot_count) {
            stored.unknown.append(line).append(line.empty() ? "" : "\n");
        } else if (stored.stacks[slot].empty()) {
            stored.stacks[slot] = std::move(stack);
        } else {
            displaced.emplace_back(line, std::move(stack));
        }
    }

    // A stack whose slot was taken while its item was away gets a free one, or else goes on waiting.
    for (auto& [line, stack] : displaced) {
        if (const auto free = std::ranges::find_if(stored.stacks, &ItemStack::empty); free != stored.stacks.end()) {
            *free = std::move(stack);
        } else {
            stored.unknown.append(line).append("\n");
        }
    }
    return stored;
}

std::string StoredStacks::write(const ItemBook& book) const {
    std::string text;
    for (size_t slot = 0; slot < stacks.size(); ++slot) {
        if (!stacks[slot].empty()) {
            text += fmt::format("{} {}\n", slot, stack_text(stacks[slot], book));
        }
    }
    return text + unknown;
}

} // namespace farvox::server
