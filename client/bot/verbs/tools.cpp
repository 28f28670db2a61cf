// The verbs of the building tools.

#include "client/bot/actions/state_pattern.hpp"
#include "client/bot/conversions.hpp"
#include "client/bot/driver.hpp"

namespace farvox::bot {
namespace {

// For the largest box, on top of the bot's time-out.
constexpr Seconds longest_tool{60};

constexpr double heaviest_weight = 10'000;

using MakeOrder = std::function<ToolOrder(const BlockRegistry&)>;

farvox::Mix to_mix(const Mix& mix, const BlockRegistry& blocks) {
    double heaviest = 0;
    for (const Mix::Part& part : mix.parts) {
        if (!std::isfinite(part.weight) || part.weight <= 0) {
            throw std::invalid_argument(
                fmt::format("the weight of {} is above 0, and is not {}", part.block, part.weight));
        }
        heaviest = std::max(heaviest, part.weight);
    }
    farvox::Mix states;
    for (const Mix::Part& part : mix.parts) {
        const Result<StateId> state = blocks.parse(part.block);
        if (!state) {
            throw refusal(Outcome::bad_block, "build with " + part.block, state.error().message);
        }
        states.push_back({*state, static_cast<uint16_t>(std::ceil(part.weight / heaviest * heaviest_weight))});
    }
    return states;
}

BoxTurn to_turn(const Placing& placing) {
    constexpr int quarter = 90;
    if (placing.turn % quarter != 0) {
        throw std::invalid_argument(fmt::format("a turn is a multiple of 90 degrees, not {}", placing.turn));
    }
    return {static_cast<uint8_t>((placing.turn / quarter % 4 + 4) % 4), placing.mirror};
}

Face to_face(const std::string& direction) {
    const auto* found = std::ranges::find(all_faces, direction, [](Face face) { return name_of(face); });
    if (found == all_faces.end()) {
        throw std::invalid_argument("a direction is west, east, down, up, north or south, not " + direction);
    }
    return *found;
}

// Gives the id of the request, once it has been accepted.
RequestId request_tool(Driver& driver, std::string_view what, const Driver::Sender& send) {
    RequestId id = 0;
    const auto send_if_known = [&](Client& client) {
        if (client.commands()->empty()) { // It would never answer.
            throw refusal(Outcome::failed, what, "the server has no building tools; it needs a newer Farvox");
        }
        return id = send(client);
    };
    driver.request(Driver::Pace::edit, what, send_if_known, longest_tool);
    return id;
}

Changes changes_of(Driver& driver, RequestId id) {
    const event::Answer answer =
        driver.with_client([&](Client& client) { return client.answer(id).value_or(event::Answer()); });
    const ToolReport report = answer.report.value_or(ToolReport());
    return {report.changed,       report.protected_blocks, report.spared, report.unknown,
            report.unknown_names, report.quota_left,       answer.text};
}

// Mixes and brushes differ from call to call, and a script that is run again repeats them.
Changes use_tool(Driver& driver, std::string_view what, const MakeOrder& make) {
    return changes_of(driver, request_tool(driver, what, [&](Client& client) {
                          ToolOrder order = make(client.world().registry());
                          std::visit(
                              [&](auto& each) {
                                  if constexpr (requires { each.seed; }) {
                                      each.seed = driver.next_seed();
                                  }
                              },
                              order);
                          return client.use_tool(std::move(order));
                      }));
}

Changes fill_figure(Driver& driver, std::string_view what, const Figure& figure, const Mix& mix) {
    return use_tool(driver, what, [&](const BlockRegistry& blocks) {
        return order::Fill{figure, to_mix(mix, blocks)};
    });
}

Changes brush_ground(Driver& driver, BrushKind kind, Cell centre, int radius, int strength) {
    return use_tool(driver, fmt::format("{} the ground", name_of(kind)), [&](const BlockRegistry& /*blocks*/) {
        return Brush{kind, to_block(centre), radius, strength};
    });
}

} // namespace

Changes Bot::fill(Cell corner, Cell opposite, const Mix& mix) {
    return fill_figure(*driver_, "fill that box", {FigureKind::box, to_block(corner), to_block(opposite)}, mix);
}

Changes Bot::replace(Cell corner, Cell opposite, const std::string& block, const Mix& mix) {
    return use_tool(*driver_, "replace " + block, [&](const BlockRegistry& blocks) {
        order::Fill fill{{FigureKind::box, to_block(corner), to_block(opposite)}, to_mix(mix, blocks)};
        const std::vector<bool> matches = states_matching(blocks, block);
        for (size_t state = 0; state < matches.size(); ++state) {
            if (matches[state]) {
                fill.only.push_back(static_cast<StateId>(state));
            }
        }
        FARVOX_ASSERT(!fill.only.empty());
        return fill;
    });
}

Changes Bot::walls(Cell corner, Cell opposite, const Mix& mix) {
    return fill_figure(*driver_, "build those walls", {FigureKind::walls, to_block(corner), to_block(opposite)}, mix);
}

Changes Bot::hollow(Cell corner, Cell opposite, const std::optional<Mix>& sides) {
    return use_tool(*driver_, "hollow that box", [&](const BlockRegistry& blocks) {
        return order::Hollow{to_block(corner), to_block(opposite), sides ? to_mix(*sides, blocks) : farvox::Mix()};
    });
}

Changes Bot::line(Cell start, Cell end, const Mix& mix) {
    return fill_figure(*driver_, "draw that line", {FigureKind::line, to_block(start), to_block(end)}, mix);
}

Changes Bot::sphere(Cell centre, int radius, const Mix& mix, bool hollow) {
    check_range("a radius", radius, 0, INT32_MAX);
    return fill_figure(*driver_, "build that sphere", Figure::sphere(to_block(centre), radius, hollow), mix);
}

Changes Bot::cylinder(Cell base, int radius, int height, const Mix& mix, bool hollow) {
    check_range("a radius", radius, 0, INT32_MAX);
    check_range("a height", height, 1, INT32_MAX);
    return fill_figure(*driver_, "build that cylinder", Figure::cylinder(to_block(base), radius, height, hollow), mix);
}

Changes Bot::move(Cell corner, Cell opposite, Cell to, const Placing& placing) {
    const order::Move move{to_block(corner), to_block(opposite), to_block(to), to_turn(placing), placing.air};
    return use_tool(*driver_, "move that box", [&](const BlockRegistry& /*blocks*/) { return move; });
}

Changes Bot::stack(Cell corner, Cell opposite, const std::string& direction, int count, bool with_air) {
    const order::Stack stack{to_block(corner), to_block(opposite), to_face(direction), count, with_air};
    return use_tool(*driver_, "stack that box", [&](const BlockRegistry& /*blocks*/) { return stack; });
}

Blueprint Bot::copy(Cell corner, Cell opposite) {
    const RequestId id = request_tool(*driver_, "copy that box", [&](Client& client) {
        return client.copy({to_block(corner), to_block(opposite)});
    });
    const SharedBytes copied = driver_->with_client([&](Client& client) { return client.take_blueprint(id); });
    if (!copied) {
        throw refusal(Outcome::too_fast, "copy that box", "too many other copies came at the same time");
    }
    return *copied;
}

Changes Bot::paste(const Blueprint& blueprint, Cell corner, const Placing& placing) {
    const order::Paste paste{to_block(corner), to_turn(placing), placing.air};
    return changes_of(*driver_, request_tool(*driver_, "paste that",
                                             [&](Client& client) { return client.paste(paste, share(blueprint)); }));
}

Changes Bot::raise_ground(Cell centre, int radius, int height) {
    return brush_ground(*driver_, BrushKind::raise, centre, radius, height);
}

Changes Bot::lower_ground(Cell centre, int radius, int depth) {
    return brush_ground(*driver_, BrushKind::lower, centre, radius, depth);
}

Changes Bot::smooth_ground(Cell centre, int radius, int strength) {
    return brush_ground(*driver_, BrushKind::smooth, centre, radius, strength);
}

Changes Bot::paint_ground(Cell centre, int radius, const Mix& mix, int depth) {
    return use_tool(*driver_, "paint the ground", [&](const BlockRegistry& blocks) {
        return Brush{BrushKind::paint, to_block(centre), radius, depth, to_mix(mix, blocks)};
    });
}

Changes Bot::plant_trees(Cell centre, int radius, const std::string& tree, int density) {
    return use_tool(*driver_, "plant trees", [&](const BlockRegistry& /*blocks*/) {
        return Brush{BrushKind::trees, to_block(centre), radius, density, {}, tree};
    });
}

Changes Bot::undo() {
    return use_tool(*driver_, "undo", [](const BlockRegistry& /*blocks*/) { return order::Undo(); });
}

Changes Bot::redo() {
    return use_tool(*driver_, "redo", [](const BlockRegistry& /*blocks*/) { return order::Redo(); });
}

} // namespace farvox::bot
