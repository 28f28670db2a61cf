find_package(TBB CONFIG REQUIRED)

farvox_module(jobs PUBLIC farvox_base PRIVATE TBB::tbb)
target_compile_definitions(farvox_jobs PRIVATE FARVOX_PLAIN_THREADS=$<STREQUAL:${FARVOX_SANITIZE},thread>)
