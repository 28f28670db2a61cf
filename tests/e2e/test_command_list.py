"""The list of commands that a client gets for completion, as the plain client reads it."""

import importlib
import sys

from nacl import signing

from harness import ROOT

sys.path.insert(0, str(ROOT / "client/python/examples/plain"))
client, schemas = importlib.import_module("client"), importlib.import_module("schemas")


class Listener(client.Client):
    choices = {}

    def on_commands(self, message):
        self.choices = {}
        for form in schemas.each(message, "Commands"):
            self.choices.setdefault(form.Name().decode(), []).extend(
                choice.decode() for argument in schemas.each(form, "Arguments")
                for choice in schemas.each(argument, "Choices"))


def test_it_follows_the_role_and_the_regions(stage):
    host, port = stage.address.split(":")
    ada = Listener(host, int(port), "ada", signing.SigningKey.generate())
    ada.run_until(lambda: {"help", "players", "fill"} <= set(ada.choices))
    assert "birch" in ada.choices["brush"] and "ban" not in ada.choices

    stage.ctl("role ada moderator")
    ada.run_until(lambda: "ban" in ada.choices)
    assert "forever" in ada.choices["ban"] and ada.choices["trust"] == [] and "setblock" not in ada.choices

    stage.ctl("protect town 0 0 0 1 1 1")
    ada.run_until(lambda: ada.choices["trust"] == ["town"])
    stage.ctl("role ada visitor")
    ada.run_until(lambda: "trust" not in ada.choices)
    ada.link.close()
