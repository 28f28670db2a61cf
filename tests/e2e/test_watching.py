"""What an admin's tools see of a server: logs, metrics, health and status."""

import http.client
import json
import re
import resource
import socket
import time
from contextlib import closing

import pytest

from harness import PATIENCE, ROOT, run, wait_until


def metrics_port(server):
    return int(re.search(r"http://127.0.0.1:(\d+)/metrics", server.log)[1])


def get(server, path):
    with closing(http.client.HTTPConnection("127.0.0.1", metrics_port(server), timeout=PATIENCE)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read().decode()


def metrics(server):
    return {name: float(value) for name, value in re.findall(r"(?m)^farvox_(\w+) (\S+)$", get(server, "/metrics")[1])}


def test_every_json_line_is_the_servers_own_whatever_players_say(stage, join):
    forged = '"}\\n{"level":"error","message":"forged'
    join(stage.restart(log_format="json")).say(forged)
    second = run("farvox-server", "--data", stage.folder, "--bind=127.0.0.1", "--port=0", "--log-format=json")
    assert stage.stop() == 0

    lines = [json.loads(line) for line in stage.log.splitlines()]
    assert {line["level"] for line in lines} == {"info"}
    assert f"<mason> {forged}" in [line["message"] for line in lines]
    assert json.loads(second.stderr)["level"] == "error"


def test_metrics_follow_the_game(stage, join):
    bot = join(stage.restart(metrics="127.0.0.1:0"))
    bot.place((2, 2000, 0), "brick")
    bot.wait_saved()
    wait_until(lambda: metrics(stage).get("players") == 1 and metrics(stage)["save_delay_seconds"] > 0)

    values = metrics(stage)
    for name in ("tick_p99_seconds", "world_file_bytes", "disk_free_bytes", "sent_bytes_total",
                 "received_bytes_total"):
        assert values[name] > 0, name
    assert "# TYPE farvox_sent_bytes_total counter" in get(stage, "/metrics")[1]
    names = re.findall(r"(?m)^# TYPE (\w+)", get(stage, "/metrics")[1])
    manual = (ROOT / "docs/admins/running-a-server.md").read_text()
    assert "process_cpu_seconds_total" in names
    assert [name for name in names if f"`{name}`" not in manual] == []
    assert get(stage, "/other")[0] == 404


def test_health_fails_while_saving_does(stage, join):
    bot = join(stage.restart(metrics="127.0.0.1:0"))
    wait_until(lambda: get(stage, "/healthz") == (200, "ok\n"))

    usual = resource.prlimit(stage.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(stage.process.pid, resource.RLIMIT_FSIZE, (4096, usual[1]))
    bot.place((2, 2000, 0), "brick")
    wait_until(lambda: get(stage, "/healthz")[0] == 503)
    assert "saving fails" in get(stage, "/healthz")[1] and metrics(stage)["save_failing"] == 1

    resource.prlimit(stage.process.pid, resource.RLIMIT_FSIZE, usual)
    wait_until(lambda: get(stage, "/healthz")[0] == 200)


def test_callers_that_send_nothing_do_not_hold_up_metrics_for_good(new_server, tmp_path):
    server = new_server().start(metrics="127.0.0.1:0")
    address = ("127.0.0.1", metrics_port(server))
    with socket.create_connection(address), socket.create_connection(address):
        assert get(server, "/metrics")[0] == 200

    second = run("farvox-server", "--data", tmp_path / "other", "--bind=127.0.0.1", "--port=0",
                 f"--metrics=127.0.0.1:{address[1]}")
    assert second.returncode == 1 and "already in use; change the metrics setting" in second.stderr
    assert not (tmp_path / "other").exists()


def test_a_request_for_metrics_without_an_end_is_cut_off(new_server):
    server = new_server().start(metrics="127.0.0.1:0")
    with socket.create_connection(("127.0.0.1", metrics_port(server)), PATIENCE) as caller:
        with pytest.raises(ConnectionError):
            caller.sendall(b"GET /metrics HTTP/1.1\r\nX: " + b"x" * 64_000_000)
    assert get(server, "/metrics")[0] == 200


def test_a_request_that_trickles_is_cut_off_and_one_in_two_parts_is_answered(new_server):
    address = ("127.0.0.1", metrics_port(new_server().start(metrics="127.0.0.1:0")))
    with socket.create_connection(address, PATIENCE) as caller, pytest.raises(ConnectionError):
        caller.sendall(b"GET /metrics HTTP/1.1\r\nX: ")
        for _ in range(PATIENCE * 10):
            caller.sendall(b"x")
            time.sleep(0.1)

    with socket.create_connection(address, PATIENCE) as caller:
        caller.sendall(b"GET /metrics HTTP/1.1\r\nRange: bytes=0-1,0-1\r\n")
        time.sleep(0.02)
        caller.sendall(b"\r\n")
        answer = caller.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 200") and answer.count(b"# TYPE farvox_disk_free_bytes") == 1

    with socket.create_connection(address, PATIENCE) as caller:
        caller.sendall(b"POST /metrics HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n")
        assert caller.makefile("rb").read().startswith(b"HTTP/1.1 405")


def test_status_finds_its_own_server_and_shows_the_message_of_the_day(stage, join):
    bot = join(stage.restart(motd="Willkommen, Ζωή!"))
    wait_until(lambda: "Willkommen, Ζωή!" in [event.text for event in bot.events(1)])

    stage.restart(password="sesame")
    (stage.folder / "server.toml").write_text(f"port = {stage.address.split(':')[1]}\r\n", encoding="utf-8-sig")
    status = json.loads(run("farvox-server", "status", "--json", env={"FARVOX_DATA": str(stage.folder)}).stdout)
    assert (status["motd"], status["needs_password"]) == ("Willkommen, Ζωή!", True)
