// The messages of the building tools, as plain types. protocol/schema/tools.fbs says what each means.
#pragma once

#include "common/building/tool_order.hpp"
#include "common/sim/items/items.hpp"
#include "common/translation/translation.hpp"

namespace farvox {

// A client numbers its requests from 1 up.
using RequestId = uint32_t;

namespace message {

struct UseTool {
    RequestId id = 0;
    std::optional<ToolOrder> order; // nothing for a tool that a newer version added
    bool download = false;          // of a copy
};

struct WantBlueprint {
    RequestId id = 0;
};

struct BlueprintPart {
    RequestId id = 0;
    uint32_t size = 0;
    Bytes data;

    // The part of `whole` from `sent` on, and moves that past it.
    static BlueprintPart next(RequestId id, ByteView whole, size_t& sent);
};

struct ToolProgress {
    RequestId id = 0;
    uint8_t percent = 0;
};

struct WantTranslation {
    RequestId id = 0;
    int32_t data_version = 0;
    std::vector<std::string> blocks;
    std::vector<std::string> items;
};

struct Translations {
    RequestId id = 0;
    std::vector<Translation> blocks;
    std::vector<ItemId> items;
    std::string refusal;
};

} // namespace message
} // namespace farvox
