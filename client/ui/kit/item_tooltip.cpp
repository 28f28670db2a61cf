#include "client/ui/kit/item_tooltip.hpp"

#include "client/play/items/item_facts.hpp"
#include "client/play/wording.hpp"

namespace farvox::client::ui {

void describe_item(const Tooltip& tooltip, const ItemStack& stack, const ItemBook& book) {
    const ItemType& item = book[stack.item];
    const std::string own_name = stack.data.value("name");
    tooltip.line(display_name(item.name) + (own_name.empty() ? "" : fmt::format(" \"{}\"", own_name)), colour::heading);
    for (const ItemFact& fact : facts_about(stack, book)) {
        tooltip.line(fact.text, fact.is_warning ? colour::trouble : colour::good);
    }
    tooltip.line(item.about, colour::muted);
}

} // namespace farvox::client::ui
