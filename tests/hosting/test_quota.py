"""Against a real server, which keeps departed sessions in ways that AppTest does not."""

import asyncio
from pathlib import Path

import numpy as np
import psutil
import pytest

from tests import serving
from tests.protocol import ScriptedVisitor

NOTHING = "0 files, 0 tables, 0 data sets"
SMALL = b"x,y\n1,0\n2,1\n3,0\n4,1\n"
LARGE = b"marks,y\n" + b"".join(b"%d.%s,%d\n" % (i % 97, b"25" * 250, i % 3 % 2) for i in range(2200))


@pytest.fixture
def address(monkeypatch):
    monkeypatch.setenv("PLAYGROUND_FILES_MB", "6")
    monkeypatch.setenv("PYTHONPATH", str(serving.ROOT))
    command = serving.streamlit_command(Path(__file__).with_name("counting_app.py"))
    with serving.serve([*command, "--server.disconnectedSessionTTL=1"]) as server:
        yield server.address


@pytest.mark.slow
def test_a_replaced_file_leaves_the_server_whatever_pages_it_was_seen_on(address):
    async def visit():
        visitor = await ScriptedVisitor(address).arrive()
        await visitor.upload(LARGE)
        for page in ("softmax", "threshold", "data", "results", ""):
            await visitor.go(page)
        await visitor.upload(LARGE + b"1,0\n")
        await visitor.upload(LARGE + b"2,0\n")
        return visitor.texts[-1]

    assert asyncio.run(visit()) == "1 files, 1 tables, 1 data sets"


@pytest.mark.slow
def test_a_full_server_refuses_large_files_until_their_owner_has_left(address):
    async def lecture():
        first, second = [await ScriptedVisitor(address, "https://hall.example").arrive() for _ in range(2)]
        await first.upload(LARGE)
        assert not first.alerts
        await second.upload(SMALL)
        assert not second.alerts
        await second.upload(LARGE)
        assert "fill this server's memory" in second.alerts[0]
        assert "data=own" in second.query

        assert (await first.download("predictions")).count(b"\n") == 2201
        await first.socket.close()
        async with asyncio.timeout(60):
            while second.texts[-1] != NOTHING:
                await asyncio.sleep(0.3)
                await second.go("")
        await second.upload(LARGE)
        assert not second.alerts

        owner = await ScriptedVisitor(address, address).arrive()
        await owner.upload(LARGE)
        assert not owner.alerts

    asyncio.run(lecture())


@pytest.mark.slow
def test_a_small_file_that_expands_too_far_is_refused_by_a_shared_server_before_it_does():
    levels = np.random.RandomState(0).choice(list("abcdefghijkl"), (200_000, 9))
    rows = (",".join(row) + (",Pass\n" if at % 3 else ",Fail\n") for at, row in enumerate(levels.tolist()))
    content = "".join([",".join(f"group {at}" for at in range(9)), ",result\n", *rows]).encode()

    async def visit(server):
        visitor = await ScriptedVisitor(server.address, "https://hall.example").arrive()
        await visitor.upload(content)
        return visitor

    with serving.serve() as server:
        visitor = asyncio.run(visit(server))
        assert psutil.Process(server.process.pid).memory_info().rss < 350e6
    assert "Keep at most 50,505 rows, or leave out columns" in visitor.alerts[0]
    assert "data=twenty" in visitor.query
