from tests.tables.conftest import version  # noqa: F401
