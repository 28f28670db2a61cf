"""Hosts that exist only for one test: network namespaces that are wired to each other, and to nothing else."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import pytest

from harness import BIN, PATIENCE, environment, python_environment, wait_until


def may_make_namespaces():
    probe = ["unshare", "--mount", "--pid", "--net", "--fork", "true"]
    return os.geteuid() == 0 and subprocess.run(probe, capture_output=True, check=False).returncode == 0


needs_namespaces = pytest.mark.skipif(not may_make_namespaces(), reason="needs root, to make namespaces")

# A bot's sockets belong to its process's namespace, so it gets a process, which evaluates a line at a time.
GUEST = """
import sys, farvox
for line in sys.stdin:
    try:
        print(repr((eval(line), "")), flush=True)
    except farvox.Disconnected as error:
        print(repr((error.reason, str(error))), flush=True)
"""


class Guest:
    def __init__(self, process, profile):
        self.process = process
        self.profile = profile
        self.complaint = ""

    def __call__(self, expression):
        """Gives its value, or the reason why `bot` is not connected."""
        print(expression, file=self.process.stdin, flush=True)
        value, self.complaint = ast.literal_eval(self.process.stdout.readline())
        return value

    def join(self, address):
        """Gives "in", or the reason for the refusal."""
        options = f"{self.profile.name!r}, profile={str(self.profile)!r}, view=32, timeout={PATIENCE}"
        return self(f"(bot := farvox.connect({address!r}, {options})) and 'in'")


class Host:
    def __init__(self, folder):
        self.folder = folder
        holder = subprocess.Popen(["unshare", "--net", "cat"], stdin=subprocess.PIPE)
        self.processes = [holder]
        self.pid = holder.pid
        wait_until(lambda: Path(f"/proc/{self.pid}/ns/net").readlink() != Path("/proc/self/ns/net").readlink())
        self.prefix = ["nsenter", f"--net=/proc/{self.pid}/ns/net"]
        self.sh("ip link set lo up; echo 0 >/proc/sys/net/ipv6/conf/default/accept_dad")

    def sh(self, script):
        return subprocess.run([*self.prefix, "sh", "-ec", script], stdout=subprocess.PIPE, text=True, check=True,
                              timeout=PATIENCE).stdout

    def run(self, program, *arguments):
        return subprocess.run([*self.prefix, BIN / program, *arguments], capture_output=True, text=True, check=False,
                              timeout=PATIENCE, stdin=subprocess.DEVNULL, env=environment())

    def spawn(self, *words, **options):
        self.processes.append(subprocess.Popen([*self.prefix, *words], text=True, **options))
        return self.processes[-1]

    def guest(self, name):
        process = self.spawn(sys.executable, "-c", GUEST, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                             env=python_environment(self.folder))
        return Guest(process, self.folder / name)

    def wire(self, device, addresses, other, other_addresses):
        """The cable's two ends have the same name."""
        self.sh(f"ip link add {device} type veth peer name {device} netns {other.pid}")
        for host, its_addresses in ((self, addresses), (other, other_addresses)):
            host.sh("".join(f"ip address add {each} dev {device};" for each in its_addresses.split())
                    + f"ip link set {device} up")
        for host in (self, other):
            wait_until(lambda: "state UP" in host.sh(f"ip link show {device}"), "the cable")

    def close(self):
        for process in reversed(self.processes):
            process.kill()
            process.communicate()
