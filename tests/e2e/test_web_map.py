"""The live map: its tiles and marks over HTTP, and its page in Chromium."""

import gzip
import io
import json
import socket
from contextlib import ExitStack

import pytest
from PIL import Image

from harness import PATIENCE, run, wait_until
from test_tools import draw_map, stored_columns
from web_client import chromium, fetch, map_address, marks, needs_chromium, picture, requested_urls, set_screen

SEED = 918273645
HOSTILE = '<img src="x" onerror="document.title=1">Nguyễn'
SHOPS = """
farvox.web_map.set("inn", { layer = "Shops", label = '%s', detail = "<b>open</b>", pos = { x = 90, y = 0, z = 40 } })
for n = 0, 1 do
    local pos = { x = 32 * n - 128, y = 0, z = 32 }
    local to = { x = pos.x + 31, y = 0, z = 63 }
    farvox.web_map.set("plot " .. n, { layer = "Plots", label = "ada", pos = pos, to = to })
end
""" % HOSTILE


def is_brick(pixel):
    return pixel[0] > 1.25 * pixel[1]


@pytest.fixture
def flat(new_server):
    """A flat world with a map, and a mod that marks it."""
    server = new_server()
    (server.folder / "mods/shops").mkdir(parents=True)
    (server.folder / "mods/shops/mod.toml").write_text('name = "shops"\nversion = "1.0.0"\napi = 1\n')
    (server.folder / "mods/shops/main.lua").write_text(SHOPS)
    return server.start(terrain="flat", spawn="0,0,0", web="127.0.0.1:0", name="<i>Attic</i>")


def test_tiles_are_the_map_tools_picture_of_the_running_world_and_store_nothing(new_server):
    server = new_server().start(seed=SEED, web="127.0.0.1:0")
    for level, x, z in (0, 0, 0), (3, -1, 2), (8, 0, -1):
        side = 256 << level
        drawn = draw_map(server.folder, "--size=256x256", f"--scale={1 << level}",
                         f"--centre={x * side + side // 2},{z * side + side // 2}")
        assert picture(server, f"/tiles/{level}/{x}/{z}.png").tobytes() == drawn.tobytes()
        assert len(set(drawn.getdata())) > 20

    answers = [fetch(server, path) for path in ("/", "/state.json", "/tiles/0/0/0.png")]
    assert not any(secret in answer.data + answer.headers.as_bytes() for answer in answers
                   for secret in (b"%d" % SEED, b"%x" % SEED))
    assert server.stop() == 0
    assert stored_columns(server.folder) == 0


def test_a_build_shows_at_every_level_and_a_dig_underground_at_none(flat):
    spots = {"/tiles/0/-1/0.png": (240, 40), "/tiles/2/-1/0.png": (252, 10), "/tiles/5/-1/0.png": (255, 1),
             "/closeups/4/-1/2.png": (8, 136)}
    tags = {path: fetch(flat, path).headers["ETag"] for path in spots}
    assert not any(is_brick(picture(flat, path).getpixel(spot)) for path, spot in spots.items())
    assert all(fetch(flat, path, If_None_Match=tag).status == 304 for path, tag in tags.items())
    elsewhere = fetch(flat, "/tiles/0/1/1.png").headers["ETag"]

    flat.ctl("setblock", 300, -20, 300, "air")
    flat.ctl("fill", -32, 0, 32, -1, 31, 63, "brick")
    for path, spot in spots.items():
        wait_until(lambda: is_brick(picture(flat, path).getpixel(spot)), path)
    assert fetch(flat, "/tiles/0/1/1.png", If_None_Match=elsewhere).status == 304
    assert is_brick(draw_map(flat.folder, "--size=8x8", "--scale=1", "--centre=-16,40").getpixel((4, 4)))

    flat.ctl("fill", -32, 0, 32, -1, 31, 63, "air")
    for path, tag in tags.items():
        wait_until(lambda: fetch(flat, path, If_None_Match=tag).status == 304, path)


def test_only_players_who_chose_it_are_shown(flat, join):
    ada, _ = join(flat, "ada"), join(flat, "shy")
    assert "not shown" in ada.command("webmap")
    ada.command("webmap show")
    flat.ctl("tp ada 7 0 -9")
    wait_until(lambda: [(mark["label"], mark["x"], mark["z"]) for mark in marks(flat, "Players")] == [("ada", 7, -9)])
    ada.close()
    wait_until(lambda: marks(flat, "Players") == [])

    ada = join(flat, "ada")
    wait_until(lambda: marks(flat, "Players"))
    flat.ctl("role ada moderator")
    ada.command("spectate")
    wait_until(lambda: marks(flat, "Players") == [])
    ada.command("spectate")
    wait_until(lambda: marks(flat, "Players"))
    ada.command("webmap hide")
    wait_until(lambda: marks(flat, "Players") == [])


def test_beacons_claims_and_warps_are_on_it_also_after_a_reload_and_a_restart(flat, join):
    ada = join(flat, "ada")
    ada.place((2, 0, 0), "beacon")
    ada.use((2, 0, 0))
    ada.wait_for_form("base:own_beacon")
    ada.press("light", {"name": "Ada's <b>"})
    flat.ctl("setwarp market 5 0 6")
    flat.ctl("tp ada 330 0 -10")
    wait_until(lambda: ada.block_position[0] == 330 and ada.on_ground)
    ada.command("claim")

    expected = [[("Ada's <b>", 2, 0)], [("market", 5, 6)], [("ada", 320, -32)]]
    for change in (lambda: None, lambda: flat.ctl("reload base"), flat.restart):
        change()
        wait_until(lambda: expected == [[(mark["label"], mark["x"], mark["z"]) for mark in marks(flat, layer)]
                                        for layer in ("Beacons", "Warps", "Claims")])
        assert picture(flat, "/closeups/3/0/0.png").size == (256, 256)


def test_it_is_read_only_and_refuses_what_it_does_not_have(flat):
    for path in ("/tiles/9/0/0.png", "/tiles/-1/0/0.png", "/tiles/0/3906250/0.png", "/tiles/0/99999999999/0.png",
                 "/tiles/0/0.png", "/tiles/0/0/0/0.png", "/tiles/0/x/0.png", "/tiles/.png", "/closeups/6/0/0.png",
                 "/closeups/0/0/0.png", "/../world.db", "/leaflet/%2e%2e/assets/mod.toml", "/metrics", "/layer.json"):
        assert fetch(flat, path).status == 404, path
    for tiles in "0,0,0,33,32", "0,0,0,-1,-1", "9,0,0,1,1", "0,2147483647,0,2,1", "x":
        assert fetch(flat, f"/state.json?tiles={tiles}").status == 400, tiles
    assert {fetch(flat, "/", method).status for method in ("POST", "PUT", "DELETE")} == {405}
    for path in "/tiles/0/3906249/-3906250.png", "/tiles/8/15258/0.png", "/closeups/5/124999999/0.png":
        assert picture(flat, path).size == (256, 256)

    script = fetch(flat, "/leaflet/leaflet.js", Accept_Encoding="gzip")
    assert b"Leaflet" in gzip.decompress(script.data) and fetch(flat, "/", "HEAD").data == b""


def test_one_caller_that_takes_all_connections_keeps_nobody_out(flat):
    with ExitStack() as stack:
        other = stack.enter_context(socket.create_connection(map_address(flat), PATIENCE, ("127.0.0.2", 0)))
        hoard = [stack.enter_context(socket.create_connection(map_address(flat), PATIENCE)) for _ in range(300)]
        assert hoard[0].recv(1) == b""
        other.sendall(b"GET /tiles/1/0/0.png HTTP/1.1\r\n\r\nGET /state.json HTTP/1.1\r\nConnection: close\r\n\r\n")
        assert other.makefile("rb").read().count(b"HTTP/1.1 200 OK") == 2


def test_a_flood_for_new_tiles_is_refused_past_its_limit_and_others_get_their_turn(new_server):
    server = new_server().start(web="127.0.0.1:0", workers=1)
    with ExitStack() as stack:
        flood = [stack.enter_context(socket.create_connection(map_address(server), PATIENCE)) for _ in range(120)]
        for number, caller in enumerate(flood):
            caller.sendall(b"GET /tiles/4/%d/7.png HTTP/1.1\r\n\r\n" % number)
        assert flood[-1].recv(100).startswith(b"HTTP/1.1 503 Service Unavailable\r\nRetry-After")
        assert fetch(server, "/tiles/0/0/0.png", source="127.0.0.2").status == 200
        flood[50].setblocking(False)
        with pytest.raises(BlockingIOError):
            flood[50].recv(1)
        assert server.stop() == 0


def test_set_starts_and_stops_it_and_a_taken_port_is_an_error(server, tmp_path):
    assert "no web map" in server.ctl("webmap")
    server.ctl("set web 127.0.0.1:0")
    assert json.loads(fetch(server, "/state.json").data)["name"] == "Farvox"
    second = run("farvox-server", "--data", tmp_path / "other", "--bind=127.0.0.1", "--port=0",
                 "--web=%s:%d" % map_address(server))
    assert second.returncode == 1 and "change the web setting" in second.stderr and not (tmp_path / "other").exists()

    server.ctl("set web off")
    with pytest.raises(ConnectionRefusedError):
        fetch(server, "/")


def shown_pixel(browser, x, y):
    shot = Image.open(io.BytesIO(browser.get_screenshot_as_png())).convert("RGB")
    scale = shot.width / browser.execute_script("return innerWidth")
    return shot.getpixel((x * scale, y * scale))


def texts(browser, selector):
    return browser.execute_script("return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)",
                                  selector)


def pinch_open(browser, x, y):
    for kind, apart in ("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", None):
        points = [{"x": x + side * apart, "y": y, "id": side + 1} for side in (-1, 1)] if apart else []
        browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        browser.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")


@needs_chromium
def test_the_page_in_chromium_on_a_desk_and_on_a_phone(flat):
    home = "http://%s:%d/" % map_address(flat)
    with chromium() as browser:
        set_screen(browser, 760, 480)
        requested_urls(browser)
        browser.get(home)
        wait_until(lambda: sorted(texts(browser, ".label")) == [HOSTILE, "Spawn", "ada"], "the marks")
        assert texts(browser, "h1") == ["<i>Attic</i>"] and texts(browser, "#layers button") == ["Plots1", "Shops1"]

        wait_until(lambda: shown_pixel(browser, 380 + 70, 240 - 50)[1] > 100, "the grass")
        flat.ctl("fill", 60, 0, -60, 80, 0, -40, "brick")
        wait_until(lambda: is_brick(shown_pixel(browser, 380 + 70, 240 - 50)), "the build")

        browser.find_element("css selector", "#layers button").click()
        assert "ada" not in texts(browser, ".label")
        browser.find_element("id", "search").send_keys("nguyen\n")
        wait_until(lambda: texts(browser, ".place > *")[:2] == [HOSTILE, "<b>open</b>"], "the result")
        link = browser.find_element("css selector", ".place a").get_attribute("href")
        assert link == home + "#90,40,2,pin"
        assert browser.title == "<i>Attic</i> · map" and texts(browser, "img[src=x], h1 i, .place small b") == []

        set_screen(browser, 360, 640, is_phone=True)
        browser.get(home + "?phone#70,-50,2,pin")
        wait_until(lambda: texts(browser, ".place b") == ["X 70, Z -50"], "the pin")
        wait_until(lambda: is_brick(shown_pixel(browser, 180, 345)), "the build")
        assert browser.execute_script("return [...document.querySelectorAll('#finder, #position, .leaflet-control')]"
                                      ".every((e) => e.getBoundingClientRect().right <= innerWidth)")
        pinch_open(browser, 180, 420)
        wait_until(lambda: browser.current_url.endswith(",3"), "the zoom")

        urls = requested_urls(browser)
        assert len(urls) > 20 and [url for url in urls if not url.startswith((home, "data:"))] == []
        assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []
