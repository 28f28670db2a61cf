#include "common/building/tool_order.hpp"

#include "common/building/limits.hpp"

namespace farvox {
namespace {

Result<> check_box(const Cuboid& box) {
    FARVOX_TRY(Cuboid::between(box.low, box.high));
    return {};
}

struct OrderChecker {
    const BlockRegistry& blocks;

    Result<> operator()(const order::Fill& fill) const {
        FARVOX_TRY(fill.figure.check());
        if (fill.only.size() > limits::replaced_states) {
            return fail("at most {} states can be replaced at once, not {}", limits::replaced_states, fill.only.size());
        }
        if (!fill.only.empty() && std::ranges::max(fill.only) >= blocks.size()) {
            return fail("there is no block state {}", std::ranges::max(fill.only));
        }
        return check_mix(fill.mix, blocks);
    }

    Result<> operator()(const order::Hollow& hollow) const {
        FARVOX_TRY(check_box({hollow.from, hollow.to}));
        return hollow.mix.empty() ? Result<>() : check_mix(hollow.mix, blocks);
    }

    Result<> operator()(const order::Copy& copy) const { return check_box({copy.from, copy.to}); }

    Result<> operator()(const order::Paste& paste) const {
        if (paste.blueprint && (paste.blueprint->size == 0 || paste.blueprint->size > limits::blueprint_bytes)) {
            return fail("a blueprint has from 1 to {} bytes, not {}", limits::blueprint_bytes, paste.blueprint->size);
        }
        return check_in_world(paste.corner);
    }

    Result<> operator()(const order::Move& move) const {
        const Cuboid box = FARVOX_TRY(Cuboid::between(move.from, move.to));
        return check_box(BoxTransform(box.size(), move.turn, move.corner).target());
    }

    Result<> operator()(const order::Stack& stack) const {
        FARVOX_TRY(check_box({stack.from, stack.to}));
        if (stack.count < 1 || stack.count > limits::stack_copies) {
            return fail("a stack has from 1 to {} copies, not {}", limits::stack_copies, stack.count);
        }
        return check_box(stack.target());
    }

    Result<> operator()(const Brush& brush) const { return brush.check(blocks); }
    Result<> operator()(order::Undo /*undo*/) const { return {}; }
    Result<> operator()(order::Redo /*redo*/) const { return {}; }
};

} // namespace

Cuboid order::Stack::target() const {
    const Cuboid box = Cuboid::around(from, to);
    const auto shifted = [&](int64_t times) {
        const BoxSize size = box.size();
        const auto move = [&](BlockPos pos) {
            return moved_by(pos, times * step_of(direction, 0) * size.x, times * step_of(direction, 1) * size.y,
                            times * step_of(direction, 2) * size.z);
        };
        return Cuboid{move(box.low), move(box.high)};
    };
    return shifted(1).joined(shifted(count));
}

Result<> check_order(const ToolOrder& order, const BlockRegistry& blocks) {
    return std::visit(OrderChecker{blocks}, order);
}

} // namespace farvox
