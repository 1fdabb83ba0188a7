"""A stand-in for Unity on the loopback interface, and VirtualHome's own client for it."""

import importlib
import importlib.util
import json
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import ModuleType
from unittest import mock

from groundplan.worlds.virtualhome.sim.official import OfficialSimulator
from groundplan.worlds.virtualhome.sim.unity import UNITY
from tests.worlds.virtualhome.homes import read_value


class StandIn:
    """Unity's commands, answered by the official graph simulator. Chosen steps fail, or only seem to run."""

    def __init__(self, scene, failing=(), ignored=()):
        graph = read_value(scene)
        self.simulator = OfficialSimulator(graph, UNITY)
        self.characters = len(graph.characters) - graph.provenance.agent_was_added
        self.failing, self.ignored, self.settings = failing, ignored, None

    def environment_graph(self):
        document, absent = self.simulator.snapshot().to_document(), self.simulator.snapshot().characters
        absent = absent[self.characters :]
        nodes = [node for node in document["nodes"] if node["id"] not in absent]
        edges = [edge for edge in document["edges"] if edge["from_id"] not in absent]
        for edge in edges:
            if edge["relation_type"] == "ON" and edge["from_id"] in self.simulator.snapshot().characters:
                edge["relation_type"] = "SITTING"
        return True, {"nodes": nodes, "edges": edges}

    def add_character(self, _):
        self.characters += 1
        self.simulator = OfficialSimulator(self.simulator.snapshot().with_characters(self.characters), UNITY)
        return True, ""

    def render_script(self, settings, *lines):
        """Every character gets a message. While Unity records, one that has not failed makes the whole a success."""
        self.settings, messages = json.loads(settings), dict.fromkeys(range(self.characters), "Success")
        for part in [part for line in lines for part in line.split("|") if part.startswith("<char")]:
            if any(text in part for text in self.failing):
                messages[int(part[5])] = "Cannot reach it\n\n"
            elif not any(text in part for text in self.ignored):
                messages[int(part[5])] = self.simulator.step(part).reason or "Success"
        enough = any if self.settings["recording"] else all
        replies = {character: {"message": text} for character, text in messages.items()}
        return enough(text == "Success" for text in messages.values()), replies


@contextmanager
def client_of(unity):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            success, message = getattr(unity, request["action"])(*request.get("stringParams", ()))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"success": success, "message": json.dumps(message)}).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server, mock.patch.dict("os.environ", no_proxy="127.0.0.1"):
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield _client_module().UnityCommunication(url="127.0.0.1", port=str(server.server_port))
        finally:
            server.shutdown()


def _client_module():
    """Without the packages above it, which fail on import, or the image libraries, which only cameras use."""
    for library in "numpy", "requests":  # loaded for good, before sys.modules is patched
        importlib.import_module(library)
    root = importlib.util.find_spec("virtualhome").submodule_search_locations[0]
    package = ModuleType("unity_client")
    package.__path__ = [str(Path(root, "simulation", "unity_simulator"))]
    with mock.patch.dict(sys.modules, unity_client=package, cv2=mock.Mock(), PIL=mock.Mock()):
        return importlib.import_module("unity_client.comm_unity")
