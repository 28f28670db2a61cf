// The player's saved blueprints, in a folder of the profile.
//
// Each is a file of encode_blueprint's bytes, STEM.blueprint, with its name in STEM.name. The stem is a hash, so no
// name ever becomes a path. A blueprint that someone has put there without a name goes by its stem. Another
// game's build in the folder goes by its file's name, until it is given one in FILE.name.
#pragma once

#include "common/base/files.hpp"
#include "common/building/blueprint.hpp"

namespace farvox::client {

using BlueprintPtr = std::shared_ptr<const Blueprint>;

// Ready to be shown and to be sent.
struct LoadedBlueprint {
    std::string name; // empty unless it is in the library
    SharedBytes encoded;
    BlueprintPtr blocks;
    std::string source; // the stem of the file, if it came from one
    std::string report; // on what became of another game's blocks; its first line sums it up

    const std::string& title() const { return name.empty() ? source : name; }

    static Result<LoadedBlueprint> decode(std::string name, SharedBytes encoded);
};

struct SavedBlueprint {
    std::string name;
    Path file;

    bool is_foreign() const;

    // Of one that is not foreign, on any thread. The error names the file, which is left as it is.
    Result<LoadedBlueprint> load() const;
};

class BlueprintLibrary {
public:
    explicit BlueprintLibrary(Path folder) : folder_(std::move(folder)) {}

    const Path& folder() const { return folder_; }

    // Reads the folder again.
    Result<> refresh();

    // By name.
    std::span<const SavedBlueprint> entries() const { return entries_; }

    // Gives the name that it got: one that is taken gets a number, so that nothing is ever written over.
    Result<std::string> save(std::string_view name, ByteView encoded);
    Result<> rename(const Path& file, std::string_view name);
    Result<> remove(const Path& file);

private:
    Result<std::string> free_name(std::string_view wanted, const Path& own_file) const;

    Path folder_;
    std::vector<SavedBlueprint> entries_;
};

} // namespace farvox::client
