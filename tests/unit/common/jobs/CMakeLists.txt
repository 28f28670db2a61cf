farvox_test(jobs farvox_jobs)
