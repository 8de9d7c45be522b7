import pytest

from playground.data import (
    MAX_BYTES,
    MAX_CLASSES,
    MAX_FEATURES,
    MAX_ROWS,
    Choices,
    DataError,
    build,
    read_table,
)


def test_size():
    with pytest.raises(DataError, match="25 MB"):
        read_table(bytes(MAX_BYTES + 1))


def test_rows():
    text = "x,y\n" + "1,0\n2,1\n" * (MAX_ROWS // 2)
    assert len(build(read_table(text + ",\n" * 1_000_000)).y) == MAX_ROWS
    with pytest.raises(DataError, match="200,000 rows"):
        read_table(text + "3,1\n")


@pytest.mark.parametrize("start", ["", "x,y\n" + "1,0\n" * 100])
def test_columns(start):
    with pytest.raises(DataError, match="1,000 columns"):
        read_table(start + "1," * 50_000)


def test_cells():
    with pytest.raises(DataError, match="stray cells"):
        read_table("x,y\n" + "1,0\n" * 100_000 + "1," * 900)


def test_features_are_counted_after_encoding():
    def with_levels(count):
        rows = "".join(f"town {at},{at % 2}\n" for at in range(count))
        return build(read_table("town,y\n" + rows), Choices(features=("town",)))

    assert with_levels(MAX_FEATURES + 1).X.shape[1] == MAX_FEATURES
    with pytest.raises(DataError, match=r"limit is 100.*“town”"):
        with_levels(MAX_FEATURES + 2)


def test_classes():
    def with_classes(count):
        return build(read_table("x,y\n" + "".join(f"{at},kind {at % count}\n" for at in range(3 * count))))

    assert len(with_classes(MAX_CLASSES).class_names) == MAX_CLASSES
    with pytest.raises(DataError, match="limit is 12"):
        with_classes(MAX_CLASSES + 1)
