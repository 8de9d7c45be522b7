"""A visitor without a browser, who speaks Streamlit's protocol to a server on loopback."""

import asyncio
import json
import urllib.request
import uuid
from http.cookies import SimpleCookie

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from tests.packets import unpacked
from tests.serving import DIRECT


def fetch(address, **request):
    with DIRECT.open(urllib.request.Request(address, **request), timeout=60) as response:
        return response.headers, response.read()


class ScriptedVisitor:
    def __init__(self, address, seen_as=""):
        """`seen_as` is what the browser's address bar would show."""
        self.address, self.seen_as, self.widgets, self.session = address, seen_as, {}, ""
        self.events = 0

    async def arrive(self, page="", query=""):
        health, _ = await asyncio.to_thread(fetch, f"{self.address}/_stcore/health")
        self.token = SimpleCookie(health["Set-Cookie"])["_streamlit_xsrf"].value
        stream = f"ws{self.address.removeprefix('http')}/_stcore/stream"
        self.socket = await connect(stream, max_size=None, proxy=None, ping_interval=None, open_timeout=60)
        await self.go(page, query)
        return self

    async def go(self, page, query=""):
        self.page, message = page, BackMsg()
        message.rerun_script.query_string = query
        await self.rerun(message)

    async def set_number(self, label, value):
        message = BackMsg()
        message.rerun_script.widget_states.widgets.add(id=self.widgets[label], double_value=value)
        await self.rerun(message)

    async def look_ahead(self, name, value):
        """As the tab does before it lets a main setting's field send its value."""
        line = unpacked(self.scene)[0]["express"]
        body = json.dumps(
            {"ticket": line["ticket"], "events": [{"kind": "Set", "name": name, "value": value}]}
        )
        return (await asyncio.to_thread(fetch, f"{self.address}/{line['address']}", data=body.encode()))[1]

    async def download(self, what):
        self.events += 1
        mail = {"id": self.events, "events": [{"number": self.events, "kind": "Download", "what": what}]}
        message = BackMsg()
        message.rerun_script.widget_states.widgets.add(id=self.line, json_value=json.dumps({"mail": mail}))
        await self.rerun(message)
        return self.downloaded

    async def upload(self, content):
        await self.go("data")
        file_id, edge = str(uuid.uuid4()), "-" * 8 + uuid.uuid4().hex
        head = f'--{edge}\r\nContent-Disposition: form-data; name="file"; filename="marks.csv"\r\n\r\n'
        headers = {
            "Content-Type": f"multipart/form-data; boundary={edge}",
            "X-Xsrftoken": self.token,
            "Cookie": f"_streamlit_xsrf={self.token}",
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

    async def rerun(self, message):
        message.rerun_script.page_name = self.page
        message.rerun_script.context_info.url = self.seen_as
        await self.socket.send(message.SerializeToString())
        self.alerts, self.texts = [], []
        while not (reply := ForwardMsg.FromString(await self.socket.recv())).HasField("script_finished"):
            self.session = reply.new_session.initialize.session_id or self.session
            self.take_in(reply.delta.new_element)

    def take_in(self, element):
        match element.WhichOneof("type"):
            case "exception":
                raise RuntimeError(f"A visitor met {element}")
            case "alert":
                self.alerts.append(element.alert.body)
            case "text":
                self.texts.append(element.text.body)
            case "bidi_component" if element.bidi_component.component_name == "player":
                self.scene = element.bidi_component.bytes
            case "bidi_component" if element.bidi_component.id.endswith("-keeper"):
                self.query = json.loads(element.bidi_component.json)["news"]["query"]
            case "bidi_component" if element.bidi_component.id.endswith("-line"):
                self.line = element.bidi_component.id
            case "bidi_component" if element.bidi_component.bytes:
                self.downloaded = unpacked(element.bidi_component.bytes)[1]
            case "number_input" | "file_uploader" as kind:
                self.widgets[getattr(element, kind).label] = getattr(element, kind).id
