farvox_module(rules PUBLIC farvox_sessions)
