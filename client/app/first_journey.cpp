#include "client/app/first_journey.hpp"

#include <cstdlib>

namespace farvox::client {

std::optional<FirstJourney> set_out(const Options& options, Profile& profile, const ViewSettings& view,
                                    const std::shared_ptr<IoThread>& io) {
    Destination destination;
    std::string password;
    if (options.link) {
        destination.name = *options.link; // any web page may have chosen it, so it gets no password unasked
    } else if (options.connect) {
        destination.name = *options.connect;
        const char* given = std::getenv("FARVOX_PASSWORD");
        password = given != nullptr ? given : "";
    } else if (options.world || options.seed || options.is_unattended()) {
        destination = profile.local_world(options.world.value_or(std::string(default_world)));
        destination.seed = options.seed;
    } else {
        return std::nullopt;
    }
    return FirstJourney{destination, password, open_connection(destination, password, options, profile, view, io)};
}

Result<std::unique_ptr<Connection>> open_connection(const Destination& destination, const std::string& password,
                                                    const Options& options, Profile& profile, const ViewSettings& view,
                                                    const std::shared_ptr<IoThread>& io) {
    const Settings& settings = profile.settings();
    const ClientOptions player{.name = settings.name,
                               .view = view,
                               .outfit = settings.outfit,
                               .password = password,
                               .start_flying = options.fly};
    return Connection::open(destination, player, profile.folder(), io,
                            options.is_unattended() ? Persistence::none : Persistence::patient);
}

} // namespace farvox::client
