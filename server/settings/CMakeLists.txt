farvox_module(settings PUBLIC farvox_admin)
