// How many CPUs this process may really use.
#pragma once

namespace farvox {

// Those that it may run on, or fewer under a quota. Part of a CPU does not count, since to overrun a quota stops every
// thread for the rest of the period. At least 1.
int usable_cpus();

} // namespace farvox
