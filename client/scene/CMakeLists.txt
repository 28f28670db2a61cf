farvox_module(scene PUBLIC farvox_mesh farvox_jobs)
