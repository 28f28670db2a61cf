"""Greets whoever joins, and follows whoever says "follow me" until they say "stay"."""

import argparse
import math
from pathlib import Path

import farvox

PERSONAL_SPACE = 2.5  # blocks


def keep_up(bot: farvox.Bot, leader: str) -> None:
    """Walks for a second at most, so that the leader's next move and next word are not missed."""
    position = next((player.position for player in bot.players if player.name == leader), None)
    if position is None:
        return
    if math.dist(position, bot.position) > PERSONAL_SPACE + 1:
        try:
            bot.walk_to(position, within=PERSONAL_SPACE, timeout=1)
        except farvox.TimedOut:
            return
    x, y, z = position
    bot.look_at((x, y + 1.6, z))


def greet(bot: farvox.Bot) -> None:
    leader = None
    while True:
        for event in bot.events(timeout=0.05):
            if event.kind == "join":
                bot.say(f"Welcome, {event.player}! Say 'follow me' or 'stay'.")
            elif event.kind == "chat" and event.text.lower() == "follow me":
                leader = event.player
            elif event.player == leader and (event.kind == "leave" or event.text.lower() == "stay"):
                leader = None
                bot.say("I will wait here.")
        if leader:
            try:
                keep_up(bot, leader)
            except farvox.NoPath:
                bot.say(f"I cannot get to you, {leader}.")
                leader = None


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
