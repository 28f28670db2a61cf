// Reads the keys of a block that name files of its mod: `model`, `sounds` and `particles`.
#pragma once

#include "server/content/blocks/block_definition.hpp"

namespace farvox::server {

// A model gives the state a shape, a look, a box and a texture, so the table's own keys for those are read after this.
void read_media_keys(const DataValue& table, BlockBasics& basics, Changes<StateDraft>& changes);

} // namespace farvox::server
