"""The Kubernetes files: by themselves, and before a real API server in a network namespace of its own. No pod runs."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from harness import PATIENCE, ROOT, long_only, run
from test_hosting import needs_namespaces

MANIFESTS = [ROOT / "docker/kubernetes.yaml", ROOT / "docker/network/kubernetes.yaml"]
PACKAGES = ["etcd", "kubernetes-server", "kubernetes-client"]
INSTALL_PATIENCE = 900

# Applies each file that it is given for real, and leaves kubectl's words beside it.
CLUSTER = """
    ip link set lo up
    openssl genrsa -out account.key 2048 2>/dev/null
    token=$(openssl rand -hex 16)
    echo "$token,admin,1,system:masters" >tokens.csv
    store=http://127.0.0.1:23790
    etcd --data-dir etcd --listen-client-urls $store --advertise-client-urls $store \
        --listen-peer-urls http://127.0.0.1:23800 2>etcd.log &
    kube-apiserver --etcd-servers $store --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port 26443 \
        --cert-dir certs --token-auth-file tokens.csv --service-account-issuer https://localhost \
        --service-account-key-file account.key --service-account-signing-key-file account.key 2>apiserver.log &
    k="kubectl --server https://127.0.0.1:26443 --certificate-authority certs/apiserver.crt --token $token"
    until $k get --raw /readyz >/dev/null 2>&1; do kill -0 $!; sleep 0.5; done
    $k create namespace games
    $k label namespace games pod-security.kubernetes.io/warn=restricted
    for file; do
        $k apply --namespace games --warnings-as-errors --filename $file >$file.out 2>&1 || echo refused >>$file.out
    done
    $k get --namespace games statefulsets --output json >sets.json
"""


def objects_in(path):
    return [item for document in yaml.safe_load_all(path.read_text()) for item in document.get("items", [document])]


@pytest.mark.parametrize("path", MANIFESTS, ids=["one", "network"])
def test_the_names_that_an_api_server_does_not_check_lead_somewhere(path):
    objects = objects_in(path)
    maps = {each["metadata"]["name"] for each in objects if each["kind"] == "ConfigMap"}
    pods = []
    for each in objects:
        if each["kind"] == "StatefulSet":
            [container] = each["spec"]["template"]["spec"]["containers"]
            ports = {port["name"] for port in container["ports"]}
            assert container["readinessProbe"]["httpGet"]["port"] in ports
            assert {source["configMapRef"]["name"] for source in container.get("envFrom", [])} <= maps
            own_name = {"statefulset.kubernetes.io/pod-name": each["metadata"]["name"] + "-0"}
            pods.append((each["spec"]["template"]["metadata"]["labels"] | own_name, ports))

    services = [each["spec"] for each in objects if each["kind"] == "Service"]
    for service in services:
        chosen = [ports for labels, ports in pods if service["selector"].items() <= labels.items()]
        assert len(chosen) == (len(pods) if service.get("clusterIP") == "None" else 1)
        assert all(port["targetPort"] in ports for port in service["ports"] for ports in chosen)
    assert len([service for service in services if service.get("type") == "LoadBalancer"]) == len(pods)


def test_the_networks_variables_are_settings():
    flags = run("farvox-server", "--help").stdout
    names = [name for each in objects_in(MANIFESTS[1]) if each["kind"] == "ConfigMap" for name in each["data"]]
    assert names and all(f"--{name.removeprefix('FARVOX_').lower().replace('_', '-')} " in flags for name in names)


@pytest.fixture
def cluster_path():
    """A PATH with etcd, kube-apiserver and kubectl, which are fetched from conda-forge once if need be."""
    folder = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "farvox/kubernetes"
    path = f"{os.environ['PATH']}:{folder}/bin"
    if not shutil.which("kube-apiserver", path=path):
        if not shutil.which("micromamba"):
            pytest.skip("needs etcd, kube-apiserver and kubectl, or micromamba to fetch them")
        subprocess.run(["micromamba", "create", "--yes", "--quiet", "--prefix", folder, "--override-channels",
                        "--channel", "conda-forge", *PACKAGES], check=True, timeout=INSTALL_PATIENCE)
    return path


@long_only
@needs_namespaces
def test_a_real_api_server_takes_the_files_and_refuses_mistakes_in_them(cluster_path, tmp_path):
    one, network = (path.read_text() for path in MANIFESTS)
    files = {"misspelt.yaml": network.replace("readOnlyRootFilesystem", "readOnlyRoot"),
             "privileged.yaml": network.replace("allowPrivilegeEscalation: false", "allowPrivilegeEscalation: true"),
             "one.yaml": one, "network.yaml": network}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    subprocess.run(["unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc", "sh", "-ec", CLUSTER, "sh",
                    *files], cwd=tmp_path, env={"PATH": cluster_path, "HOME": str(tmp_path)}, check=True,
                   timeout=3 * PATIENCE)

    said = {name: (tmp_path / f"{name}.out").read_text() for name in files}
    assert "unknown field" in said["misspelt.yaml"] and said["misspelt.yaml"].endswith("refused\n")
    assert "PodSecurity" in said["privileged.yaml"] and said["privileged.yaml"].endswith("refused\n")
    for name in ("one.yaml", "network.yaml"):
        assert "refused" not in said[name], said[name]
    stored = json.loads((tmp_path / "sets.json").read_text())["items"]
    sets = {each["metadata"]["name"]: each["spec"] for each in stored}
    assert set(sets) == {"farvox", "farvox-lobby", "farvox-survival", "farvox-creative"}
    assert all(each["replicas"] == 1 and len(each["volumeClaimTemplates"]) == 2 for each in sets.values())
