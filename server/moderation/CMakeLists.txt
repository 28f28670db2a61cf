farvox_module(moderation PUBLIC farvox_store farvox_net)
