"""Greets whoever joins, and follows whoever says "follow me" until they say "stay"."""

import argparse
import contextlib
from pathlib import Path

import farvox

PERSONAL_SPACE = 2.5  # blocks


def greet(bot: farvox.Bot) -> None:
    leader = None
    while True:
        for event in bot.events(timeout=1):
            if event.kind == "join":
                bot.say(f"Welcome, {event.player}! Say 'follow me' or 'stay'.")
            elif event.kind == "chat" and event.text.lower() == "follow me":
                with contextlib.suppress(farvox.Refused):  # They have left already.
                    bot.follow(event.player, within=PERSONAL_SPACE)
                    leader = event.player
            elif event.player == leader and (event.kind == "leave" or event.text.lower() == "stay"):
                leader = None
                bot.stop()
                bot.say("I will wait here.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", help="HOST or HOST:PORT")
    parser.add_argument("--name", default="greeter", help="the bot's name (default: %(default)s)")
    parser.add_argument("--profile", type=Path, help="the folder of its key (default: the game's own)")
    arguments = parser.parse_args()
    try:
        with farvox.connect(arguments.address, arguments.name, profile=arguments.profile) as greeter:
            greet(greeter)
    except (farvox.Error, ValueError) as error:
        parser.exit(1, f"greeter: {error}\n")
    except KeyboardInterrupt:
        pass
