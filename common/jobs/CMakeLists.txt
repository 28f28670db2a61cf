find_package(TBB CONFIG REQUIRED)

farvox_module(jobs PUBLIC farvox_base PRIVATE TBB::tbb)

string(COMPARE EQUAL "${FARVOX_SANITIZE}" thread plain_threads)
target_compile_definitions(farvox_jobs PRIVATE FARVOX_PLAIN_THREADS=${plain_threads})
