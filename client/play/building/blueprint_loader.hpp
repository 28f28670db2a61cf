// Loads blueprints and other games' builds without holding up a frame.
//
// A worker reads the file. For another game's, the server is then asked what its names mean, and a worker converts it.
#pragma once

#include "client/play/building/background_job.hpp"
#include "client/play/building/blueprint_library.hpp"

namespace farvox::client {

class Client;

class BlueprintLoader {
public:
    // Nothing until it is done. Letting go of it cancels the load.
    using Ticket = std::shared_ptr<std::optional<Result<LoadedBlueprint>>>;

    explicit BlueprintLoader(Executor& workers);
    ~BlueprintLoader();

    Ticket load(const SavedBlueprint& saved);

    // Once a frame.
    void update(Client& client);

private:
    struct Load;

    std::optional<Result<LoadedBlueprint>> advance(Load& load, Client& client);

    Executor& workers_;
    std::vector<std::unique_ptr<Load>> loads_;
};

} // namespace farvox::client
