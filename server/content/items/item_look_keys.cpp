#include "server/content/items/item_look_keys.hpp"

#include "common/entity/limits.hpp"

namespace farvox::server {
namespace {

Grip usual_grip(const ItemType& item) {
    if (item.is_shield) {
        return Grip::shield;
    }
    const bool has_handle = item.tool != Tool::none || item.weapon != Weapon() || (item.durability > 0 && !item.armour);
    return has_handle ? Grip::tool : Grip::small;
}

} // namespace

void read_item_look_keys(const DataValue& table, ItemType& item) {
    if (const DataValue grip = table["grip"]) {
        item.grip = static_cast<Grip>(grip.choice({"small", "tool", "pole", "bow", "shield"}));
    } else if (item.grip == Grip::small) {
        item.grip = usual_grip(item);
    }
    if (const DataValue worn = table["worn"]) {
        if (!item.armour) {
            worn.reject("only an item with `armour` is worn");
        }
        item.worn = {.colour = worn["colour"].colour()};
        item.worn.trim = worn["trim"] ? worn["trim"].colour() : item.worn.colour;
        for (const DataValue& name : worn["show"].items(1, limits::model_options)) {
            item.worn.show.push_back(name.name());
        }
    }
}

} // namespace farvox::server
