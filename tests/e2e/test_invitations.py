"""Invitations: the link, its token, and the router. Whatever is not on loopback is in network namespaces."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import farvox
import pytest

from harness import BUILD, ROOT, long_only, run, wait_until
from networks import needs_namespaces

# Where things are in the tests' small window.
OPEN_TO_FRIENDS = (115, 124)
CLOSED, LOCAL_NETWORK, INTERNET = (110, 62), (240, 62), (370, 62)
COPY_FIRST_LINK = (378, 126)

# miniupnpd refuses the addresses that are set aside for examples. This one exists only between two namespaces.
OUTSIDE = "11.22.33.1"


def by_link(link):
    return SimpleNamespace(address=link)


def refusal(join, *arguments, **options):
    with pytest.raises(farvox.Disconnected) as caught:
        join(*arguments, **options)
    return caught.value


def test_a_server_prints_its_link_and_with_invite_only_nothing_else_admits(new_server, join):
    server = new_server().start(terrain="flat", password="sesame")
    key = re.search(r"key is (\w+)", server.log)[1]
    plain = f"farvox://{server.address}/{key}"
    assert f"invitation: {plain}\n" in server.log
    join(by_link(plain), "ada", password="sesame")

    server.ctl("set invite_only true")
    link = server.ctl("invite")
    assert re.fullmatch(re.escape(plain) + "/[0-9a-f]{32}", link)
    assert "by invitation" in run("farvox-server", "status", link).stdout
    for uninvited in (server.address, plain, f"{plain}/{'0' * 32}"):
        assert refusal(join, by_link(uninvited), "bo", password="sesame").reason == "not_invited"
    assert refusal(join, by_link(link), "bo").reason == "wrong_password"
    bo = join(by_link(link), "bo", password="sesame")

    renewed = server.ctl("invite revoke")
    bo.say("still here")
    assert "old or mistyped" in str(refusal(join, by_link(link), "cy", password="sesame"))
    assert server.restart().ctl("invite").rpartition("/")[2] == renewed.rpartition("/")[2]
    assert "/TOKEN; `ctl invite` prints it whole" in server.log and renewed.rpartition("/")[2] not in server.log
    server.ctl("set public_address play.example.org:1234")
    assert server.ctl("invite").startswith(f"farvox://play.example.org:1234/{key}/")


def test_a_server_with_another_key_learns_nothing_on_a_first_visit(new_server, join, tmp_path):
    impostor = new_server().start(terrain="flat", bind="127.0.0.2", password="other")
    error = refusal(join, by_link(f"farvox://{impostor.address}/{'ab' * 32}/secret"), "ada", password="sesame")
    assert error.reason == "changed_server_key" and "secret" not in str(error)
    assert "refused" not in impostor.log  # as it would log a Join with the wrong password
    assert not (tmp_path / "ada" / "known_servers").exists()


def test_a_clicked_link_joins_and_its_token_is_not_logged(new_server, desktop):
    entry = (ROOT / "packaging/farvox.desktop").read_text()
    assert "x-scheme-handler/farvox;" in entry and "Exec=farvox %u" in entry
    link = new_server().start(terrain="flat", invite_only="true").ctl("invite")
    game = desktop.start_game(link).wait_until_playing()
    assert link.rpartition("/")[2] not in game.log


@pytest.fixture
def house(new_host):
    home, router = new_host(), new_host()
    home.wire("lan", "192.168.1.5/24", router, "192.168.1.1/24")
    home.sh("ip route add default via 192.168.1.1")
    return home, router


@needs_namespaces
@pytest.mark.parametrize("outside, temper, words, requests", [
    (OUTSIDE, "fussy", f"invitation: farvox://{OUTSIDE}:27452/",
     ["AddPortMapping UDP 27452 192.168.1.5 27450 0", "DeletePortMapping UDP 27452"]),
    pytest.param(OUTSIDE, "offline", "the router refused with Action Failed", [], marks=long_only),
    pytest.param(OUTSIDE, "refusing", "the router refused with", [], marks=long_only),
    pytest.param("100.64.3.4", "plain", "has no public IPv4 address", [], marks=long_only),
])
def test_a_server_says_what_came_of_asking_the_router(house, new_server, outside, temper, words, requests):
    home, router = house
    mock = router.spawn(sys.executable, Path(__file__).with_name("mock_router.py"), "192.168.1.1", outside, temper,
                        stdout=subprocess.PIPE)
    assert mock.stdout.readline() == "ready\n"
    server = new_server().start(host=home, bind=None, port=None, terrain="flat", upnp="true")
    wait_until(lambda: words in server.log, words)
    assert server.stop() == 0
    mock.terminate()
    assert mock.stdout.read().splitlines() == requests


def find_miniupnpd():
    """It is unpacked, because installing it would start it on this machine's own network."""
    unpacked = BUILD / "miniupnpd"
    if not unpacked.exists():
        os.makedirs(scratch := BUILD / "miniupnpd-download", exist_ok=True)
        if subprocess.run(["apt-get", "download", "miniupnpd-nftables"], cwd=scratch, check=False).returncode != 0:
            pytest.skip("needs Debian's package miniupnpd-nftables")
        subprocess.run(["dpkg-deb", "-x", next(scratch.glob("*.deb")), unpacked], check=True)
        shutil.rmtree(scratch)
    return unpacked / "usr/sbin/miniupnpd"


def start_real_router(router, folder):
    router.sh("""echo 1 >/proc/sys/net/ipv4/ip_forward
        nft -f - <<END
table inet filter {
    chain miniupnpd {}
    chain prerouting_miniupnpd {}
    chain postrouting_miniupnpd {}
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
    chain postrouting { type nat hook postrouting priority 100; jump postrouting_miniupnpd; oifname "wan" masquerade; }
}
END""")
    settings = folder / "miniupnpd.conf"
    settings.write_text("ext_ifname=wan\nlistening_ip=lan\nupnp_table_name=filter\nupnp_nat_table_name=filter\n"
                        "uuid=00000000-0000-0000-0000-000000000001\nsecure_mode=yes\n"
                        "allow 1024-65535 192.168.1.0/24 1024-65535\n")
    router.spawn(find_miniupnpd(), "-d", "-f", settings, "-P", folder / "miniupnpd.pid", stderr=subprocess.DEVNULL)
    wait_until(lambda: ":1900" in router.sh("ss -lun"), "miniupnpd")


@long_only
@needs_namespaces
def test_a_world_is_opened_to_the_internet_through_a_real_router(house, new_host, desktop, tmp_path):
    home, router = house
    afar = new_host()
    router.wire("wan", f"{OUTSIDE}/24", afar, "11.22.33.2/24")
    start_real_router(router, tmp_path)

    def is_forwarded():
        return "27450" in router.sh("nft list chain inet filter prerouting_miniupnpd")

    game = desktop.start_game("--world", "isle", "--seed", "1", "--name", "ada", host=home).wait_until_playing()
    world = desktop.profile / "worlds" / "isle"
    game.press("Escape")
    game.click(OPEN_TO_FRIENDS)
    game.click(LOCAL_NETWORK)
    neighbour = router.guest("bo")
    wait_until(lambda: "isle" in router.run("farvox-server", "find", "--timeout", "0.5").stdout, "the world")
    assert neighbour.join("192.168.1.5") == "in" and not is_forwarded()

    game.click(INTERNET)
    link = wait_until(lambda: re.search(f"farvox://{OUTSIDE}:27450/.*", run("farvox-server", "ctl", "--data", world,
                                                                            "invite").stdout), "the router")[0]
    friend = afar.guest("cy")
    assert friend.join(OUTSIDE) == "not_invited"
    assert friend.join(link) == "in"
    assert friend("sorted(player.name for player in bot.players)") == ["ada", "bo"]
    token = link.rpartition("/")[2].encode()
    assert not [file for file in world.rglob("*") if file.is_file() and token in file.read_bytes()]

    game.click(COPY_FIRST_LINK)
    game.catch_up()
    desktop.profile = tmp_path / "other profile"
    pasting = desktop.start_game("--name", "di", host=afar)
    pasting.click((5, 5))
    pasting.press("ctrl+v")
    pasting.wait_until_playing().stop()
    game.xdotool("search", "--onlyvisible", "--name", "Farvox", "windowfocus")  # as a window manager would

    game.click(CLOSED)
    wait_until(lambda: not is_forwarded(), "the mapping to go")
    assert friend("bot.say('hello?')") == "kicked" and "host has closed" in friend.complaint

    game.click(INTERNET)
    wait_until(is_forwarded, "the mapping")
    assert game.log.count("playing as") == 1
    game.process.kill()
    wait_until(lambda: not is_forwarded(), "the mapping to go with the game")
