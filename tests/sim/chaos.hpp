// One seeded run in which eight players build and trade, among creatures and with a mod, while the network, the disk
// and the server all fail.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace farvox {

struct ChaosReport {
    std::string fault;  // the first broken promise; empty if there is none
    uint64_t trace = 0; // a hash of every answer and its time

    // What happened, so that a run in which nothing did cannot pass for a good one.
    int accepted = 0;
    int confirmed_saved = 0;
    int disconnections = 0;
    int crashes = 0;
    int power_cuts = 0;
    int disk_faults = 0;
    std::map<std::string, int> mod_deeds; // as world.db has them
};

// After each restart and at the end, world.db must hold every edit that was reported saved, and exactly the items that
// were given out. At the end, each client's world, signs, drops and inventory must equal the saved ones.
ChaosReport run_chaos(uint32_t seed);

} // namespace farvox
