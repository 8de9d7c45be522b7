"""A lecture hall on one server: 100 visitors who speak Streamlit's protocol, on loopback only."""

import asyncio
import json
import random
import time
import urllib.request
import uuid
from http.cookies import SimpleCookie

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.pages import students_csv
from benchmarks.report import duration, print_table
from tests import serving

VISITORS = 100
ARRIVAL_SECONDS = 10
ROUNDS = 7
ROUND_SECONDS = 15
DEADLINE_SECONDS = 300
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(address, **request):
    with DIRECT.open(urllib.request.Request(address, **request), timeout=60) as response:
        response.read()
        return response.headers


class Visitor:
    def __init__(self, address):
        self.address, self.widgets = address, {}

    async def arrive(self):
        """The page, its first scene and plotly.js. Streamlit's own static files are not fetched."""
        await asyncio.to_thread(fetch, self.address)
        health = await asyncio.to_thread(fetch, f"{self.address}/_stcore/health")
        self.token = SimpleCookie(health["Set-Cookie"])["_streamlit_xsrf"].value
        self.cookie = {"Cookie": f"_streamlit_xsrf={self.token}"}
        stream = f"ws{self.address.removeprefix('http')}/_stcore/stream"
        self.socket = await connect(stream, max_size=None, proxy=None, ping_interval=None, open_timeout=60)
        await self.rerun()
        await asyncio.to_thread(fetch, f"{self.address}/{self.envelope['plotly']}")

    async def rerun(self, message=None):
        message = message or BackMsg()
        message.rerun_script.SetInParent()
        await self.socket.send(message.SerializeToString())
        while (reply := ForwardMsg.FromString(await self.socket.recv())).WhichOneof(
            "type"
        ) != "script_finished":
            element = reply.delta.new_element
            match element.WhichOneof("type"):
                case "exception" | "alert":
                    raise RuntimeError(f"A visitor met {element}")
                case "bidi_component":
                    content = element.bidi_component.bytes
                    self.envelope = json.loads(content[4 : 4 + int.from_bytes(content[:4], "little")])
                    self.saw_the_file = b"mark 1" in content
                case "number_input" | "file_uploader" as kind:
                    self.widgets[getattr(element, kind).label] = getattr(element, kind).id
            self.session = reply.new_session.initialize.session_id or getattr(self, "session", "")

    async def change_rate(self):
        rate, message = round(random.uniform(0.05, 0.45), 6), BackMsg()
        message.rerun_script.widget_states.widgets.add(id=self.widgets["Learning rate α"], double_value=rate)
        await self.rerun(message)
        if f"rate={rate}&" not in self.envelope["query"] or self.saw_the_file:
            raise RuntimeError("A visitor got another's scene.")

    async def upload(self, content):
        file_id, edge = str(uuid.uuid4()), "-" * 8 + uuid.uuid4().hex
        head = f'--{edge}\r\nContent-Disposition: form-data; name="file"; filename="marks.csv"\r\n\r\n'
        headers = {
            "Content-Type": f"multipart/form-data; boundary={edge}",
            "X-Xsrftoken": self.token,
            **self.cookie,
        }
        body = head.encode() + content + f"\r\n--{edge}--\r\n".encode()
        address = f"{self.address}/_stcore/upload_file/{self.session}/{file_id}"
        await asyncio.to_thread(fetch, address, data=body, headers=headers, method="PUT")
        message = BackMsg()
        state = message.rerun_script.widget_states.widgets.add(id=self.widgets["CSV, text or Excel file"])
        state.file_uploader_state_value.uploaded_file_info.add(
            file_id=file_id, name="marks.csv", size=len(content)
        )
        await self.rerun(message)
        if not self.saw_the_file:
            raise RuntimeError("The upload did not reach its own scene.")


async def after(delay, action):
    await asyncio.sleep(delay)
    start = time.perf_counter()
    await action
    return time.perf_counter() - start


async def phase(name, process, seconds, actions):
    waits = asyncio.gather(*(after(random.uniform(0, seconds), action) for action in actions))
    peak = 0
    while not waits.done():
        peak = max(peak, process.memory_info().rss)
        await asyncio.sleep(0.02)
    typical, slow, slowest = np.percentile(waits.result(), [50, 95, 100])
    return [
        name,
        *map(duration, (typical, slow, slowest)),
        f"{peak / 1e6:.0f} MB",
        f"{process.memory_info().rss / 1e6:.0f} MB",
    ]


async def lecture(server, large_file):
    process = psutil.Process(server.process.pid)
    lecturer, *hall = (Visitor(server.address) for _ in range(VISITORS + 1))
    rows = [await phase("The lecturer opens a cold server", process, 0, [lecturer.arrive()])]
    rows.append(
        await phase(
            f"{VISITORS} arrive in {ARRIVAL_SECONDS} s", process, ARRIVAL_SECONDS, [v.arrive() for v in hall]
        )
    )
    for number in range(1, ROUNDS + 1):
        actions, name = (
            [visitor.change_rate() for visitor in hall],
            f"All change the rate in {ROUND_SECONDS} s",
        )
        if number % 2 == 0:
            actions.append(lecturer.upload(large_file))
            name += f"; one uploads {len(large_file) / 1e6:.0f} MB"
        rows.append(await phase(name, process, ROUND_SECONDS, actions))
    await asyncio.gather(*(visitor.socket.close() for visitor in (lecturer, *hall)))
    return rows


def main():
    large_file = students_csv(200_000, 17, seed=0)
    with serving.serve() as server:
        rows = asyncio.run(asyncio.wait_for(lecture(server, large_file), DEADLINE_SECONDS))
    print_table(["Phase", "Median wait", "95% within", "Longest", "Peak memory", "Memory after"], rows)


if __name__ == "__main__":
    main()
