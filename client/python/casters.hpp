// How the bot library's values cross into Python: as tuples, floats and the records of farvox/records.py.
#pragma once

#include "client/bot/bot.hpp"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <array>
#include <limits>

namespace farvox::bot {

template <typename... Fields>
pybind11::handle make_record(const char* type, const Fields&... fields) {
    return pybind11::module_::import("farvox.records").attr(type)(fields...).release();
}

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

    // A number too large for a coordinate becomes one that is merely outside the world.
    bool load(handle source, bool convert) {
        make_caster<std::array<int64_t, 3>> numbers;
        if (!numbers.load(source, convert)) {
            return false;
        }
        const auto part = [&](size_t axis) {
            using Range = std::numeric_limits<int32_t>;
            const std::array<int64_t, 3>& parts = numbers;
            return static_cast<int32_t>(std::clamp<int64_t>(parts[axis], Range::min(), Range::max()));
        };
        value = {part(0), part(1), part(2)};
        return true;
    }

    static handle cast(const farvox::bot::Cell& cell, return_value_policy, handle) {
        return pybind11::make_tuple(cell.x, cell.y, cell.z).release();
    }
};

template <>
struct type_caster<farvox::bot::Point> {
    PYBIND11_TYPE_CASTER(farvox::bot::Point, const_name("tuple[float, float, float]"));

    static handle cast(const farvox::bot::Point& point, return_value_policy, handle) {
        return pybind11::make_tuple(point.x, point.y, point.z).release();
    }
};

template <>
struct type_caster<farvox::bot::Player> {
    PYBIND11_TYPE_CASTER(farvox::bot::Player, const_name("Player"));

    static handle cast(const farvox::bot::Player& player, return_value_policy, handle) {
        return farvox::bot::make_record("Player", player.name, player.is_bot, player.position);
    }
};

template <>
struct type_caster<farvox::bot::Event> {
    PYBIND11_TYPE_CASTER(farvox::bot::Event, const_name("Event"));

    static handle cast(const farvox::bot::Event& event, return_value_policy, handle) {
        constexpr std::array kinds{"chat", "join", "leave", "block"};
        return farvox::bot::make_record("Event", kinds.at(static_cast<size_t>(event.kind)), event.player, event.text,
                                        event.position);
    }
};

template <>
struct type_caster<farvox::bot::Stats> {
    PYBIND11_TYPE_CASTER(farvox::bot::Stats, const_name("Stats"));

    static handle cast(const farvox::bot::Stats& stats, return_value_policy, handle) {
        return farvox::bot::make_record("Stats", stats.round_trip_ms, stats.bytes_sent, stats.bytes_received,
                                        stats.columns, stats.corrections);
    }
};

} // namespace pybind11::detail
