"""A real Ray head on loopback. By default Ray contacts outside addresses; each setting here stops one of those."""

import http.server
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

from groundplan import demos
from groundplan.harness.jobs import packed
from groundplan.harness.tasks import InstanceReader, read_tasks
from groundplan.options import Settings
from groundplan.runtime.executor import Executor
from tests.support import APARTMENT, APARTMENT_TASKS, command, environment, read_rows, write_rows


class _Sink(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def cluster():
    if not find_spec("ray"):
        pytest.skip("the extra `ray` is not installed")
    # Ray's socket paths must be short, which pytest's folders are not.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        http.server.HTTPServer(("127.0.0.1", 0), _Sink) as sink,
    ):
        threading.Thread(target=sink.serve_forever, daemon=True).start()
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")  # no queries of cloud metadata
        variables = environment(
            HOME=home,
            RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",  # keep 127.0.0.1, and do not look for the outward address
            RAY_USAGE_STATS_ENABLED="0",
            RAY_USAGE_STATS_REPORT_URL=f"http://127.0.0.1:{sink.server_port}",
            RAY_TMPDIR=home,
        )
        ray, port = os.fspath(Path(sys.executable).with_name("ray")), _free_port()
        subprocess.run([ray, "get-auth-token", "--generate"], env=variables, check=True, capture_output=True)
        options = [
            "--node-ip-address",
            "127.0.0.1",
            "--port",
            str(port),
            "--num-cpus",
            "2",
            "--object-store-memory",
            "100000000",
        ]
        options += ["--disable-usage-stats", "--include-dashboard=false", "--block"]
        log = Path(home, "log")
        with (
            log.open("wb") as output,
            subprocess.Popen([ray, "start", "--head", *options], env=variables, stdout=output, stderr=output) as head,
        ):
            try:
                deadline = time.monotonic() + 90
                while "Ray runtime started" not in log.read_text():
                    assert head.poll() is None and time.monotonic() < deadline, log.read_text()
                    time.sleep(0.1)
                yield f"127.0.0.1:{port}", variables
            finally:
                head.terminate()
                sink.shutdown()


def _free_port():
    """Outside 10002-19999, which Ray keeps for its workers."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as server:
            if (port := server.getsockname()[1]) > 19999:
                return port


def test_ray_gives_the_same_answers_as_one_process(cluster, tmp_path):
    address, variables = cluster

    def on_cluster(*arguments):
        finished = subprocess.run(
            command(*arguments, "--ray", address), env=variables, capture_output=True, text=True, timeout=120
        )
        assert finished.returncode == 0, finished.stderr

    on_cluster("demos", "generate", APARTMENT, "--count", 18, "--out", tmp_path / "ray")
    demos.generate(APARTMENT, tmp_path / "local", count=18)
    assert (tmp_path / "ray" / "manifest.json").read_text() == (tmp_path / "local" / "manifest.json").read_text()

    tasks = write_rows(
        tmp_path / "tasks.jsonl", [row | {"scene": str(APARTMENT)} for row in read_rows(APARTMENT_TASKS)[:3]]
    )
    on_cluster("solve", tasks, "--out", tmp_path / "results.jsonl")
    on_cluster("compare", tasks, "--planners", "auto", "--out", tmp_path / "comparison")
    results, runs = read_rows(tmp_path / "results.jsonl"), read_rows(tmp_path / "comparison" / "runs.jsonl")
    assert [row["status"] for row in results] == ["solved"] * 3
    assert [row["actions"] for row in results] == [row["actions"] for row in runs]


def test_a_packed_task_needs_no_shared_file_system(tmp_path):
    (tmp_path / "home.json").write_bytes(APARTMENT.read_bytes())
    (task,) = read_tasks([{"scene": tmp_path / "home.json", "goal": "open(closet)"}], Settings())
    sent = packed(task, Executor(ray="somewhere"))
    (tmp_path / "home.json").unlink()
    assert "closet.140" in InstanceReader(Settings()).read(sent).scene.objects
