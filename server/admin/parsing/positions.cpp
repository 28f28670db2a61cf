#include "server/admin/parsing/positions.hpp"

#include "common/base/limits.hpp"
#include "common/base/text.hpp"
#include "server/admin/parsing/values.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

namespace farvox::server {
namespace {

constexpr std::string_view axis_names = "XYZ";

using Coordinates = std::array<std::string_view, 3>;

// Cuts the three coordinates out of what surrounds them.
class PositionScanner {
public:
    explicit PositionScanner(Words& words) : words_(words) {}

    Result<Coordinates> scan() {
        open();
        Coordinates coordinates;
        for (size_t axis = 0; axis < coordinates.size(); ++axis) {
            coordinates[axis] = FARVOX_TRY(take_coordinate(axis));
            if (axis + 1 == coordinates.size() && !closer_.empty()) {
                FARVOX_TRY(close());
            }
            take_gap(axis + 1 == coordinates.size());
        }

        // In "1,5 64 3" and "1,000,000 64 3" the commas belong to a number, and taking them as gaps would name
        // another place.
        const auto is_thousands = [](std::string_view text) {
            return text.size() == 3 && text.starts_with('0') && text.find('.') == std::string_view::npos;
        };
        if (has_bare_comma_ && (has_bare_space_ || is_thousands(coordinates[1]) || is_thousands(coordinates[2]))) {
            return fail("a comma within a position could be part of a number; write 1.5 and 1000, and part all three "
                        "coordinates alike");
        }
        return coordinates;
    }

private:
    void open() {
        for (const std::string_view pair : {"()", "[]", "{}", "<>", "\"\"", "''"}) {
            if (closer_.empty() && words_.rest().starts_with(pair.front())) {
                closer_ = pair.substr(1);
                words_.skip(1);
            }
        }
    }

    Result<> close() {
        if (!words_.rest().starts_with(closer_)) {
            return fail("a position is X Y Z, and this one lacks its closing {}", closer_);
        }
        take_token(1);
        return {};
    }

    void take_token(size_t bytes) {
        space_follows_ = space_at(words_.rest().substr(bytes)) > 0;
        words_.skip(bytes);
    }

    // Such as "x=" or "X:".
    void take_label(size_t axis) {
        Words after = words_;
        if (!after.empty() && std::toupper(static_cast<unsigned char>(after.rest().front())) == axis_names[axis]) {
            after.skip(1);
            if (after.rest().starts_with('=') || after.rest().starts_with(':')) {
                after.skip(1);
                words_ = after;
            }
        }
    }

    Result<std::string_view> take_coordinate(size_t axis) {
        take_label(axis);
        const std::string_view rest = words_.rest();
        size_t end = 0;
        while (end < rest.size() && !ends_coordinate(rest.substr(end)) && (end == 0 || rest[end] != '~')) {
            ++end;
        }
        const std::string_view text = rest.substr(0, end);
        if (text.empty()) {
            return fail(ErrorCode::not_found, "{} is missing", axis_names[axis]);
        }
        if (text.find_first_of("0123456789+-.~^/") != 0 && !parse_decimal(text)) {
            return fail(ErrorCode::not_found, "{} must be a number, not \"{}\"", axis_names[axis], text);
        }
        take_token(end);
        return text;
    }

    bool ends_coordinate(std::string_view text) const {
        return space_at(text) > 0 || comma_at(text) > 0 || text.starts_with(';') ||
               (!closer_.empty() && text.starts_with(closer_));
    }

    // What follows the position after a space is another argument, such as the text ";)".
    void take_gap(bool is_last) {
        if (is_last && space_follows_) {
            return;
        }
        const std::string_view rest = words_.rest();
        if (const size_t comma = comma_at(rest);
            comma > 0 || rest.starts_with(';') || (!is_last && rest.starts_with("/ "))) {
            const bool digit_follows = rest.size() > 1 && std::isdigit(static_cast<unsigned char>(rest[1])) != 0;
            has_bare_comma_ = has_bare_comma_ || (rest.front() == ',' && digit_follows);
            words_.skip(std::max<size_t>(comma, 1));
        } else if (!is_last) {
            has_bare_space_ = true;
        }
    }

    Words& words_;
    std::string_view closer_;
    bool space_follows_ = false; // the last token
    bool has_bare_comma_ = false;
    bool has_bare_space_ = false;
};

Result<double> value_of_coordinate(std::string_view text, int axis, const Origin& origin) {
    const char name = axis_names[static_cast<size_t>(axis)];
    text = !text.empty() && text == origin.home_folder ? "~" : text;
    const bool is_relative = text.starts_with('~');
    const std::optional<double> number = text == "~" ? 0 : parse_decimal(text.substr(is_relative ? 1 : 0));
    if (!number) {
        const std::string_view hint = text.starts_with('/')   ? "; if your shell made that of a ~, write '~'"
                                      : text.starts_with('^') ? "; ~5 counts from where you stand, and there is no ^"
                                                              : "";
        return fail("{} must be a number, not \"{}\"{}", name, text, hint);
    }
    if (!is_relative) {
        return *number;
    }
    if (!origin.position) {
        return fail("~ is where a player stands, so it means nothing here; write a number for {}", name);
    }
    return (*origin.position)[axis] + *number;
}

Result<BlockPos> position_of(const Coordinates& coordinates, const Origin& origin) {
    std::array<int32_t, 3> cell{};
    for (size_t axis = 0; axis < cell.size(); ++axis) {
        const double exact = FARVOX_TRY(value_of_coordinate(coordinates[axis], static_cast<int>(axis), origin));
        const double value = std::floor(exact);
        const int32_t low = axis == 1 ? limits::world_bottom : -limits::world_radius_blocks;
        const int32_t high = axis == 1 ? limits::world_top : limits::world_radius_blocks - 1;
        if (value < low || value > high) {
            return fail("{} must be inside the world, from {} to {}, not \"{}\"", axis_names[axis], low, high,
                        coordinates[axis]);
        }
        cell[axis] = static_cast<int32_t>(value);
    }
    return BlockPos{cell[0], cell[1], cell[2]};
}

} // namespace

Result<BlockPos> read_position(Words& words, const Origin& origin) {
    const Coordinates coordinates = FARVOX_TRY(PositionScanner(words).scan());
    return position_of(coordinates, origin);
}

Result<BlockPos> parse_block_pos(std::string_view text) {
    Words words(text);
    const Result<Coordinates> coordinates = PositionScanner(words).scan();
    if (!coordinates || !words.empty()) {
        return fail("\"{}\" is not a position; write X,Y,Z, such as 0,80,-20", text);
    }
    return position_of(*coordinates, {});
}

Result<BlockPos> parse_block_pos(std::span<const std::string_view> coordinates) {
    FARVOX_ASSERT(coordinates.size() == 3);
    return position_of({trim(coordinates[0]), trim(coordinates[1]), trim(coordinates[2])}, {});
}

std::string format_position(BlockPos pos) {
    return fmt::format("{} {} {}", pos.x, pos.y, pos.z);
}

} // namespace farvox::server
