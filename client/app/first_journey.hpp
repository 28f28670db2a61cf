// The world that the command line names, if any. Its server is started before the renderer, since each takes a while.
#pragma once

#include "client/app/profile.hpp"

namespace farvox::client {

struct FirstJourney {
    Destination destination;
    std::string password;
    Result<std::unique_ptr<Connection>> connection;
};

// Nothing if the game starts at the title.
std::optional<FirstJourney> set_out(const Options& options, Profile& profile, const ViewSettings& view,
                                    const std::shared_ptr<IoThread>& io);

Result<std::unique_ptr<Connection>> open_connection(const Destination& destination, const std::string& password,
                                                    const Options& options, Profile& profile, const ViewSettings& view,
                                                    const std::shared_ptr<IoThread>& io);

} // namespace farvox::client
