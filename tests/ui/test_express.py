import pytest

from playground.hosting import cache
from playground.ui.express import scene_ahead
from tests.packets import unpacked
from tests.ui.visitor import Visitor


def ahead(visitor, name, value):
    return scene_ahead(visitor.envelope["express"]["ticket"], [{"kind": "Set", "name": name, "value": value}])


@pytest.mark.parametrize("page", ["sigmoid", "softmax", "threshold", "results"])
@pytest.mark.parametrize(("name", "value"), [("l2", 0.0123), ("degree", 2)])
def test_it_is_the_scene_that_the_rerun_makes_and_it_leaves_the_state_alone(page, name, value):
    visitor = Visitor().go(page)
    before = visitor.session.state
    envelope, scene = unpacked(ahead(visitor, name, value))
    assert visitor.session.state is before
    visitor.send({"kind": "Set", "name": name, "value": value})
    assert scene == unpacked(visitor.component("player").bytes)[1]
    assert envelope.items() <= (visitor.envelope | {"controls": []}).items()


def test_a_ticket_opens_its_own_visitors_data_alone():
    owner, other = Visitor(), Visitor()
    owner.upload("naps,result\n" + "".join(f"{n},{'Pass' if n % 3 else 'Fail'}\n" for n in range(30)))
    assert b"naps" in ahead(owner, "rate", 0.2)
    assert b"naps" not in ahead(other, "rate", 0.2)
    assert scene_ahead("", []) is None


def test_refusals_long_work_and_a_busy_session_are_left_to_the_rerun():
    visitor = Visitor()
    assert ahead(visitor, "rate", -1) is None
    with visitor.session.lock:
        assert ahead(visitor, "rate", 0.2) is None
    assert ahead(visitor, "epochs", 100_000) is None
    assert (visitor.session.lock.locked(), cache._quick_runs) == (False, set())
    assert ahead(visitor, "rate", 0.2)
