#include "server/world/stored_stacks.hpp"

#include "common/base/text.hpp"
#include "server/world/stored_line.hpp"

namespace farvox::server {

StoredStacks StoredStacks::read(std::string_view text, size_t slot_count, const ItemBook& book) {
    StoredStacks stored{std::vector<ItemStack>(slot_count)};
    for (const std::string_view line : split(text, '\n')) {
        StoredLine words(line);
        const auto slot = words.number<size_t>();
        const ItemId item = book.find(words.word());
        const auto count = words.number<uint16_t>();

        // A line whose slot has been taken meanwhile waits like an unknown one.
        if (words.is_sound() && item != no_item && count > 0 && slot < slot_count && stored.stacks[slot].empty()) {
            stored.stacks[slot] = {item, count};
        } else if (!line.empty()) {
            stored.unknown.append(line).append("\n");
        }
    }
    return stored;
}

std::string StoredStacks::write(const ItemBook& book) const {
    std::string text;
    for (size_t slot = 0; slot < stacks.size(); ++slot) {
        if (!stacks[slot].empty()) {
            text += fmt::format("{} {} {}\n", slot, book[stacks[slot].item].name, stacks[slot].count);
        }
    }
    return text + unknown;
}

} // namespace farvox::server
