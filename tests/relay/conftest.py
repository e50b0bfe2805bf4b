from contextlib import ExitStack

import pytest

from tests.relay.clients import Relay
from web.relay import Limits, running


@pytest.fixture
def start(caplog):
    """Start a relay with some limits changed."""
    with ExitStack() as cleanup:
        yield lambda origins=(), proxies=(), **limits: Relay(
            cleanup.enter_context(
                running(limits=Limits(**limits), origins=origins, proxies=proxies)
            ),
            cleanup,
        )
    # An exception on the relay's thread would only be logged, and look like a dropped connection.
    assert not [record for record in caplog.get_records("call") if record.name == "asyncio"]


@pytest.fixture
def relay(start):
    return start()
