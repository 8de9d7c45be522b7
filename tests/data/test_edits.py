import pytest

from playground.data import DataError
from playground.data.edits import Edit, edited
from playground.data.examples import six_students


def test_edits_apply_in_order_and_leave_the_original_alone():
    six = six_students()
    changed = edited(six, [Edit(0), Edit(0, 1, (2.5,)), Edit(None, 0, (9.0,))])
    assert (list(changed.X[:, 0]), list(changed.y)) == ([2.5, 3, 4, 5, 6, 9], [1, 0, 1, 1, 1, 0])
    assert list(six.X[:, 0]) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ([Edit(0)] * 3, "Fail empty"),
        ([Edit(6)], "no row 7"),
        ([Edit(None, 2, (1.0,))], "one of the classes"),
        ([Edit(None, 1, (float("nan"),))], "a number"),
        ([Edit(None, 1, (1.0,))] * 301, "At most 300"),
    ],
)
def test_impossible_edits_are_refused(edits, cause):
    with pytest.raises(DataError, match=cause):
        edited(six_students(), edits)
