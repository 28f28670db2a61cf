// What the tables of a block file may name: tools, properties, uses and textures.
#pragma once

#include "common/base/files.hpp"
#include "server/content/properties.hpp"

#include <map>
#include <set>

namespace farvox::server {

// Starts with the game's assets/block_basics.toml.
class BlockBasics {
public:
    // Without a `texture_folder`, every texture's name is taken on trust.
    static Result<BlockBasics> load(std::optional<Path> texture_folder = std::nullopt);

    // Adds the properties and uses that a file declares. The file must outlive this.
    void add(DataFile& declaring);

    // Each of these notes a mistake in the value that it is given.
    Tool tool(const DataValue& name) const;
    Property property(const DataValue& name_or_table) const;
    std::optional<DataValue> use(const DataValue& name) const;
    std::string texture(const DataValue& name);

    const std::map<std::string, DataValue>& uses() const { return uses_; }

    // The first mistake in block_basics.toml, once all of its uses have been read.
    Result<> check() const { return file_->check(); }

private:
    std::unique_ptr<DataFile> file_;
    std::vector<std::string> tools_{"none"};
    std::map<std::string, Property> properties_;
    std::map<std::string, DataValue> uses_;
    std::optional<Path> texture_folder_;
    std::set<std::string> textures_; // that have been looked for
};

} // namespace farvox::server
