// Reads an entity's model that is written out as coloured boxes, for which no other file is needed.
#pragma once

#include "common/entity/entity_model.hpp"
#include "server/content/data_file.hpp"

namespace farvox::server {

// From the keys `part`, `animation`, `coats`, `show`, `grain` and `units_per_block` of a kind's table.
EntityModel read_box_model(const DataValue& kind);

// Zero if it is absent.
glm::vec3 read_triple(const DataValue& value, float most);

} // namespace farvox::server
