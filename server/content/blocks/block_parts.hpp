// The parts that a block file draws a block from, and the models that are put together from them.
#pragma once

#include "server/content/blocks/orientation.hpp"

#include <map>

namespace farvox::server {

// A texture that a part names. Each block may swap it for another, so its file is looked for only then.
struct PartTexture {
    std::string name;
    std::optional<DataValue> source; // none if the name is a texture's full name already
};

struct BlockParts {
    Shared<BlockModel> quads;
    std::vector<PartTexture> textures; // for the slots after the faces'
};

using PartsPtr = std::shared_ptr<const BlockParts>;

// Of a list under `parts` or `more_parts`.
PartsPtr read_parts(const DataValue& list);

// Makes each model once, so that the states which look alike share it, whatever their blocks.
class ModelAssembler {
public:
    const BlockParts& assemble(const std::vector<PartsPtr>& parts, const Reorientation& reorientation);

    // Of all the models so far.
    size_t quad_count() const { return quad_count_; }

private:
    std::map<std::vector<PartsPtr>, std::map<Reorientation, BlockParts>> models_;
    size_t quad_count_ = 0;
};

} // namespace farvox::server
