import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """As on the server, so that a scene made here has the same last digits as one made there."""
    threadpool_limits(1)
