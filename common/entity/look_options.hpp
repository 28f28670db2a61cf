// The optional parts that a look shows on a model.
#pragma once

#include "common/entity/entity_model.hpp"
#include "common/entity/pose.hpp"

#include <span>

namespace farvox {

inline ModelOptions options_of(std::span<const std::string> names, const EntityModel& model) {
    ModelOptions options = 0;
    for (const std::string& name : names) {
        options |= model.option(name);
    }
    return options;
}

inline ModelOptions options_of(const EntityLook& look, const EntityModel& model) {
    return look.show ? options_of(*look.show, model) : model.usual_options;
}

} // namespace farvox
