#include "server/land/land.hpp"

#include <algorithm>

namespace farvox::server {

size_t Land::revoke(const PublicKey& key, UnixTime since) {
    std::vector<Plot> taken;
    if (const Landowner* owner = claims_.find_owner(key)) {
        std::ranges::copy_if(owner->plots, std::back_inserter(taken),
                             [&](Plot plot) { return claims_.all().at(plot).time >= since; });
    }
    for (const Plot plot : taken) {
        claims_.remove(plot);
    }
    return taken.size();
}

} // namespace farvox::server
