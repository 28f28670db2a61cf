"""`restart`: its countdown, and the games and bots that come back by themselves."""

import signal

import farvox
import pytest

from harness import wait_until


@pytest.fixture
def steady(new_server):
    """A server that takes the same port at each start."""
    server = new_server().start(terrain="flat")
    return server.restart(port=server.address.rpartition(":")[2])


def chat_until(bot, last):
    lines = []
    wait_until(lambda: lines.extend(event.text for event in bot.events(0.1)) or last in lines, last)
    return lines


def test_it_counts_down_reads_its_settings_again_and_a_bot_plays_on(steady, join):
    ada = join(steady, "ada")
    x, y, z = ada.block_position
    ada.place((x + 2, y, z), "brick")
    with open(steady.folder / "server.toml", "a") as settings:
        settings.write('\nmotd = "Fresh paint"\n')

    steady.ctl("restart 1h")
    steady.ctl("restart cancel")
    steady.ctl("restart 2s new mods")
    lines = chat_until(ada, "You are connected again.")
    assert [line for line in lines if "restart" in line][-3:] == [
        "The restart is called off.", "The server restarts in 2 seconds: new mods",
        "The server restarts in 1 second: new mods"]
    assert "Fresh paint" in lines and steady.running and steady.log.count("listening on") == 2
    assert ada.block((x + 2, y, z)) == "brick"
    ada.place((x + 2, y + 1, z), "stone")
    assert steady.ctl("getblock", x + 2, y + 1, z) == "stone"

    steady.stop()
    with pytest.raises(farvox.Disconnected, match="shutting down"):
        wait_until(lambda: ada.say("anyone?"))


def test_it_is_refused_while_the_settings_would_not_start(server):
    with open(server.folder / "server.toml", "a") as settings:
        settings.write('\nmax_players = "many"\n')
    assert "would not start again" in server.try_ctl("restart now").stderr
    assert "no restart is planned" in server.try_ctl("restart cancel").stderr


def test_the_game_waits_for_a_server_that_was_stopped_but_not_after_a_kick(steady, desktop):
    game = desktop.start_game("--connect", steady.address, "--name", "ada").wait_until_playing()
    assert steady.stop(signal.SIGTERM) == 0
    game.wait_for_log("reconnecting: The server is shutting down")
    steady.start()
    game.wait_until_playing(count=2)
    steady.ctl("kick ada")
    game.wait_for_log("You were kicked")
    assert game.log.count("reconnecting") == 1
