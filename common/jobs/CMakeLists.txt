find_package(TBB CONFIG REQUIRED)

farvox_module(jobs PUBLIC farvox_base PRIVATE TBB::tbb)
