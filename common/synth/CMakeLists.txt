farvox_module(synth PUBLIC farvox_asset)
