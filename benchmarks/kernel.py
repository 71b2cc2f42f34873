"""A kernel behind a Jupyter server, driven over its websocket as a page would drive it."""

import json
import uuid
from typing import Any

import websocket


class Kernel:
    def __init__(self, api_url: str, kernel_id: str, headers: dict[str, str]) -> None:
        url = f"{api_url.replace('http', 'ws', 1)}/kernels/{kernel_id}/channels"
        # The client's own check of a frame's text is plain Python, and takes longer than drawing the frame.
        self.socket = websocket.create_connection(
            url, 300, header=headers, http_no_proxy=["127.0.0.1"], skip_utf8_validation=True
        )
        self.panels: list[dict[str, Any]] = []  # the state of each one's widget

    def send(self, kind: str, **content: Any) -> str:
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "benchmark", "version": "5.3"}
        message = {
            "header": header,
            "parent_header": {},
            "metadata": {},
            "content": content,
            "channel": "shell",
        }
        self.socket.send(json.dumps(message))
        return header["msg_id"]

    def receive(self) -> dict[str, Any]:
        return json.loads(self.socket.recv())

    def run(self, code: str) -> str:
        """Run code, note the panels that it makes, and return what it prints."""
        request, printed = self.send("execute_request", code=code, silent=False, allow_stdin=True), ""
        while True:
            message = self.receive()
            content = message["content"]
            if message["parent_header"].get("msg_id") != request:
                continue
            if message["msg_type"] == "error":
                raise RuntimeError(content["evalue"])
            if message["msg_type"] == "comm_open" and "opening" in content["data"]["state"]:
                self.panels.append(content["data"]["state"])
            printed += content.get("text", "") if message["msg_type"] == "stream" else ""
            if content.get("execution_state") == "idle":
                return printed

    def move(self, index: int) -> None:
        """Move the slider for C of the first panel to this position, and wait for its frame."""
        opening = self.panels[0]["opening"]
        values = opening["defaults"] | {"C": opening["controls"][0]["positions"][index]}
        request = opening["frame"]["request"] | {"id": uuid.uuid4().hex, "values": values, "hurry": True}
        channel = self.panels[0]["channel"].removeprefix("IPY_MODEL_")
        self.send("comm_msg", comm_id=channel, data={"method": "custom", "content": request})
        while "frame" not in self.receive()["content"].get("data", {}).get("state", {}):
            pass
