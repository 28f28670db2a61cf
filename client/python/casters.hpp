// How the bot library's values cross into Python: as tuples, floats and the records of farvox/records.py.
#pragma once

#include <farvox/bot.hpp>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <array>

namespace farvox::bot {

using WithoutGil = pybind11::call_guard<pybind11::gil_scoped_release>;

template <typename... Fields>
pybind11::handle make_record(const char* type, const Fields&... fields) {
    return pybind11::module_::import("farvox.records").attr(type)(fields...).release();
}

template <typename Value, typename... Listed>
concept OneOf = (std::same_as<Value, Listed> || ...);

template <typename Value>
concept Record = OneOf<Value, Player, Event, BlockKind, Hit, Dropped, Entity, Recipe, Stats>;

template <Record Value>
pybind11::handle to_record(const Value& value);

} // namespace farvox::bot

namespace pybind11::detail {

template <>
struct type_caster<farvox::bot::Seconds> {
    PYBIND11_TYPE_CASTER(farvox::bot::Seconds, const_name("float"));

    bool load(handle source, bool convert) {
        make_caster<double> number;
        const bool loaded = number.load(source, convert);
        value = farvox::bot::Seconds(loaded ? static_cast<double>(number) : 0);
        return loaded;
    }
};

template <>
struct type_caster<farvox::bot::Cell> {
    PYBIND11_TYPE_CASTER(farvox::bot::Cell, const_name("tuple[int, int, int]"));

    // Floats stand for the cell that they lie in.
    bool load(handle source, bool convert) {
        make_caster<std::array<double, 3>> numbers;
        if (!numbers.load(source, convert)) {
            return false;
        }
        const std::array<double, 3>& parts = numbers;
        value = farvox::bot::Point{parts[0], parts[1], parts[2]};
        return true;
    }

    static handle cast(const farvox::bot::Cell& cell, return_value_policy, handle) {
        return pybind11::make_tuple(cell.x, cell.y, cell.z).release();
    }
};

template <>
struct type_caster<farvox::bot::Spot> {
    PYBIND11_TYPE_CASTER(farvox::bot::Spot, const_name("tuple[float, float]"));

    bool load(handle source, bool convert) {
        make_caster<std::array<double, 2>> numbers;
        if (!numbers.load(source, convert)) {
            return false;
        }
        const std::array<double, 2>& parts = numbers;
        value = {farvox::bot::cell_coordinate(parts[0]), farvox::bot::cell_coordinate(parts[1])};
        return true;
    }
};

template <>
struct type_caster<farvox::bot::Point> {
    PYBIND11_TYPE_CASTER(farvox::bot::Point, const_name("tuple[float, float, float]"));

    bool load(handle source, bool convert) {
        make_caster<std::array<double, 3>> numbers;
        if (!numbers.load(source, convert)) {
            return false;
        }
        const std::array<double, 3>& parts = numbers;
        value = {parts[0], parts[1], parts[2]};
        return true;
    }

    static handle cast(const farvox::bot::Point& point, return_value_policy, handle) {
        return pybind11::make_tuple(point.x, point.y, point.z).release();
    }
};

template <farvox::bot::Record Value>
struct type_caster<Value> {
    static constexpr auto name = const_name("object");

    static handle cast(const Value& value, return_value_policy, handle) { return farvox::bot::to_record(value); }
};

} // namespace pybind11::detail

namespace farvox::bot {

template <>
inline pybind11::handle to_record(const Player& value) {
    return make_record("Player", value.name, value.is_bot, value.position);
}

template <>
inline pybind11::handle to_record(const Event& value) {
    constexpr std::array kinds{"chat", "join", "leave", "block", "damage", "death", "item", "disconnect", "form"};
    return make_record("Event", kinds.at(static_cast<size_t>(value.kind)), value.player, value.text, value.cell,
                       value.amount, value.is_private);
}

template <>
inline pybind11::handle to_record(const BlockKind& value) {
    const pybind11::tuple colour = pybind11::make_tuple(value.colour[0], value.colour[1], value.colour[2]);
    return make_record("BlockKind", value.name, value.state, colour, value.solid, value.placeable, value.plain);
}

template <>
inline pybind11::handle to_record(const Hit& value) {
    return make_record("Hit", value.cell, value.block, value.before, value.point, value.distance);
}

template <>
inline pybind11::handle to_record(const Dropped& value) {
    return make_record("Dropped", value.cell, value.item, value.amount);
}

template <>
inline pybind11::handle to_record(const Entity& value) {
    return make_record("Entity", value.id, value.kind, value.position, value.health, value.yaw, value.name_tag,
                       value.owner, value.young, value.coat, pybind11::tuple(pybind11::cast(value.shows)));
}

template <>
inline pybind11::handle to_record(const Recipe& value) {
    return make_record("Recipe", value.item, value.amount, value.needs, value.station);
}

template <>
inline pybind11::handle to_record(const Stats& value) {
    return make_record("Stats", value.round_trip_ms, value.bytes_sent, value.bytes_received, value.columns,
                       value.corrections);
}

} // namespace farvox::bot
