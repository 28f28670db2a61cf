"""Asks a server's web map over HTTP, and opens it in Chromium."""

import http.client
import io
import json
import os
import re
import shutil
from contextlib import closing, contextmanager

import pytest
from PIL import Image

from harness import PATIENCE

needs_chromium = pytest.mark.skipif(not shutil.which("chromedriver"), reason="needs chromium and chromium-driver")


def map_address(server):
    return "127.0.0.1", int(re.findall(r"serving the map at http://127.0.0.1:(\d+)/", server.log)[-1])


def fetch(server, path, method="GET", source="127.0.0.1", **headers):
    """Gives the response, with its body as `data`."""
    with closing(http.client.HTTPConnection(*map_address(server), PATIENCE, (source, 0))) as connection:
        connection.request(method, path, headers={name.replace("_", "-"): text for name, text in headers.items()})
        response = connection.getresponse()
        response.data = response.read()
        return response


def picture(server, path):
    response = fetch(server, path)
    assert (response.status, response.headers["Content-Type"]) == (200, "image/png")
    return Image.open(io.BytesIO(response.data)).convert("RGB")


def marks(server, layer):
    response = fetch(server, f"/layer.json?name={layer}")
    return json.loads(response.data)["marks"] if response.status == 200 else []


@contextmanager
def chromium():
    """It can resolve no name, so nothing that it does by itself leaves loopback."""
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    for flag in ("--headless=new", "--disable-gpu", "--disable-dev-shm-usage", "--no-proxy-server",
                 "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                 *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as browser:
        yield browser


def set_screen(browser, width, height, is_phone=False):
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": width, "height": height, "deviceScaleFactor": 2 if is_phone else 1, "mobile": is_phone})
    browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": is_phone})


def requested_urls(browser):
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    return [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
