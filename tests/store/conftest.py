import pytest

from bot.store.migrate import migrate
from bot.store.store import Store


@pytest.fixture
async def stores(database_url):
    """Two stores on one database, as two processes have."""
    both = Store(database_url), Store(database_url)
    await migrate(both[0].engine)
    yield both
    for store in both:
        await store.close()


@pytest.fixture
def store(stores):
    return stores[0]
