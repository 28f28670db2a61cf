// The real farvox-server on a new world, as a child process on loopback, behind a relay that plays the internet.
#pragma once

#include "common/base/temporary_folder.hpp"
#include "tests/bench/json_output.hpp"
#include "tests/support/relay.hpp"

#include <functional>
#include <vector>

namespace farvox {

constexpr LinkConditions ordinary_link{.round_trip_ms = 100, .loss = 0.01};

class BenchServer {
public:
    // `flags` are further settings, such as {"--spawn", "0,900,0"}.
    // `prepare` is given the world's folder first.
    static Result<std::unique_ptr<BenchServer>> start(uint64_t seed, std::vector<std::string> flags = {},
                                                      const std::function<Result<>(const std::string&)>& prepare = {});

    // Stops the server and removes its world.
    ~BenchServer();

    // Without the relay.
    Address address() const { return address_; }

    const Relay& relay() const { return *relay_; }
    Relay& relay() { return *relay_; }

    // For a client's key and cache.
    std::string profile_folder() const { return folder_.file("profile"); }

    Result<size_t> resident_bytes() const;
    Result<double> cpu_seconds() const;

    // The answer to a command, which must be JSON.
    Result<nlohmann::json> ask(const std::string& command) const;

    std::string log() const;

private:
    Result<> spawn(std::vector<std::string> arguments);
    Result<Address> wait_until_listening();

    TemporaryFolder folder_;
    int process_ = 0;
    Address address_;
    std::unique_ptr<Relay> relay_;
};

} // namespace farvox
