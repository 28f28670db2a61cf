farvox_module(platform PUBLIC Threads::Threads)
