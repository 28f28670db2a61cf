"""IPv6 beside IPv4, bans of ranges, and a player whose address changes."""

import json
import subprocess
import sys
import time

import farvox
import pytest

from harness import PATIENCE, long_only, python_environment, run, wait_until
from networks import needs_namespaces

QUICK = {"terrain": "flat"}


@pytest.fixture
def street(new_host, new_server):
    """A server with its default address, and a host beside it. The server has two IPv6 addresses on that cable."""
    attic, home = new_host(), new_host()
    attic.wire("lan", "10.9.8.7/24 2001:db8::7/32 2001:db8::8/32", home, "10.9.8.6/24 2001:db8:0:1::6/32")
    return new_server().start(host=attic, bind=None, port=None, **QUICK), home


def test_a_server_on_ipv6_loopback_is_asked_and_joined(new_server, join):
    server = new_server().start(bind="::1", **QUICK)
    assert json.loads(run("farvox-server", "status", server.address, "--json").stdout)["address"] == server.address
    join(server, "ada")
    assert "::1" in server.ctl("players")
    assert server.ctl("invite").startswith(f"farvox://{server.address}/")


def test_a_banned_range_drops_and_keeps_out_those_in_it_also_after_a_restart(new_server, join):
    server = new_server().start(bind="127.0.1.9", **QUICK)
    ada = join(server, "ada")
    assert server.ctl("ban 127.0.2.0/24") == "the range 127.0.2.0/24 is banned for good"
    ada.say("still here")
    assert server.ctl("ban 127.0.1.77/24 2h raid").startswith("the range 127.0.1.0/24 is banned for 2 more hours")
    wait_until(lambda: any(event.kind == "disconnect" for event in ada.events(0.1)), "ada to be dropped")
    with pytest.raises(farvox.JoinRefused, match="raid"):
        join(server.restart(), "bo")
    server.ctl("unban 127.0.1.0/24")
    join(server, "bo")


@needs_namespaces
def test_one_socket_serves_both_versions_and_a_64_counts_as_one_address(street):
    server, home = street
    server.ctl("set max_per_address 1")
    ada, bo, cy = home.guest("ada"), home.guest("bo"), home.guest("cy")
    assert server.address == "[::]:27450"
    assert (ada.join("10.9.8.7"), bo.join("[2001:DB8:0::7]")) == ("in", "in")
    assert "10.9.8.6" in server.ctl("players") and "2001:db8:0:1::6" in server.ctl("players")
    assert (bo.profile / "known_servers").read_text().startswith("[2001:db8::7]:27450 ")
    assert "2 of 100 players" in home.run("farvox-server", "status", "2001:db8::8").stdout

    def send_from(address):
        home.sh(f"ip address add {address}/32 dev lan; ip route replace 2001:db8::8 dev lan src {address}")

    send_from("2001:db8:0:1::99")
    assert cy.join("[2001:db8::8]:27450") == "too_many_requests"
    server.ctl("set max_per_address 16")
    assert server.ctl("ban 2001:db8:0:1::6") == "the range 2001:db8:0:1::/64 is banned for good"
    assert cy.join("[2001:db8::8]:27450") == "banned"
    send_from("2001:db8:0:2::99")
    assert cy.join("[2001:db8::8]:27450") == "in"


@needs_namespaces
def test_a_network_with_only_ipv6_finds_its_server(street):
    _, home = street
    home.sh("ip -4 address flush dev lan")
    address = home.run("farvox-server", "find", "--timeout", "0.5").stdout.partition(" ")[0]
    assert address.startswith("[fe80::") and home.guest("ada").join(address) == "in"


@needs_namespaces
def test_a_player_whose_address_changes_is_back_in_long_before_a_time_out(street):
    server, home = street
    ada = home.guest("ada")
    assert ada.join("10.9.8.7") == "in"
    x, y, z = ada("tuple(bot.block_position)")
    home.sh("ip -4 address flush dev lan; ip address add 10.9.8.99/24 dev lan")
    while "10.9.8.99" not in server.ctl("players"):
        assert "connection_lost" not in server.log
        time.sleep(0.2)
    wait_until(lambda: "You are connected again." in ada("[event.text for event in bot.events(0.1)]"))
    assert ada("tuple(bot.block_position)") == (x, y, z)
    ada(f"bot.place({(x + 2, y, z)}, 'brick')")
    assert server.ctl("getblock", x + 2, y, z) == "brick"


@long_only
@needs_namespaces
def test_a_bot_that_was_cut_off_does_not_take_the_place_of_its_player_elsewhere(new_host, new_server):
    attic, train, home = new_host(), new_host(), new_host()
    attic.wire("air", "10.9.7.7/24", train, "10.9.7.6/24")
    attic.wire("lan", "10.9.8.7/24", home, "10.9.8.6/24")
    server = new_server().start(host=attic, bind=None, port=None, **QUICK)
    away, back = train.guest("ada"), home.guest("ada")
    assert away.join("10.9.7.7") == "in"
    train.sh("ip -4 address flush dev air; ip address add 10.9.7.99/24 dev air")
    assert back.join("10.9.8.7") == "in"
    wait_until(lambda: "refused 10.9.7.99" in server.log, "the first bot to try again")
    assert "10.9.8.6" in server.ctl("players")


def test_a_bot_joins_by_ipv4_in_a_script_that_loaded_enet_first(server, tmp_path):
    script = f"""import enet, farvox
farvox.connect({server.address!r}, view=32).say("in")
farvox.connect("[::1]:{server.address.rpartition(":")[2]}")"""
    done = subprocess.run([sys.executable, "-c", script], env=python_environment(tmp_path), capture_output=True,
                          text=True, timeout=PATIENCE, check=False)
    assert "<bot> in" in server.log and "import farvox before enet" in done.stderr
