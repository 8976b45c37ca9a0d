"""Making a write fail at a chosen statement, or at its commit."""

from contextlib import contextmanager
from itertools import count
from unittest.mock import patch

import sqlalchemy as sa


@contextmanager
def failing_statement(app, nth, error):
    """The writer's nth statement runs and then fails. If it has no such one, its commit fails."""
    engine, numbers, failed = app.database.writer.sync_engine, count(1), []

    def after_statement(*_):
        if next(numbers) == nth:
            failed.append("statement")
            raise error

    def commit(_):
        failed.append("commit")
        raise error

    sa.event.listen(engine, "after_cursor_execute", after_statement)
    try:
        with patch.object(engine.dialect, "do_commit", commit):
            yield failed
    finally:
        sa.event.remove(engine, "after_cursor_execute", after_statement)


def losing_the_answer_to_commit(app):
    def commit(connection):
        connection.commit()
        raise ConnectionResetError

    return patch.object(app.database.writer.sync_engine.dialect, "do_commit", commit)
