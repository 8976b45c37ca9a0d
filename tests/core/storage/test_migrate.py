import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

import migrations
from core.errors import SetupError
from core.feature_list import open_app
from core.storage.engine import parse_url, run_once
from core.storage.migrate import latest_version, migrate, versions
from core.storage.schema import all_tables, metadata
from tests.support import ALICE, dump, hold_a_round


def definitions(file):
    """Each table and index as a set of clauses, whatever their order."""
    with closing(sqlite3.connect(file)) as connection:
        found = connection.execute("SELECT name, sql FROM sqlite_master WHERE type <> 'trigger'")
        return {
            name: {
                clause.strip(" ,\t")
                for clause in re.split(r"\n|, (?=[a-z_]+ [A-Z]{4,})", sql.replace('"', ""))
            }
            for name, sql in found
            if sql and "alembic" not in name
        }


def add_migration(tmp_path, head, body):
    scripts = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "scripts")
    (scripts / "versions" / "next.py").write_text(
        "import sqlalchemy as sa\nfrom alembic import op\n"
        f"revision = 'next'\ndown_revision = {head!r}\ndef upgrade():\n    {body}\n"
    )
    return str(scripts)


async def version(app, *scripts):
    return (await run_once(app.database.url, lambda each: versions(each, *scripts), writes=False))[
        0
    ]


async def test_the_migrations_equal_the_models(app):
    def differences(connection):
        all_tables()
        return compare_metadata(MigrationContext.configure(connection), metadata)

    assert await run_once(app.database.url, differences, writes=False) == []
    assert await version(app) == latest_version()


async def test_even_in_the_checks_and_partial_indexes_that_alembic_does_not_compare(tmp_path):
    await migrate(parse_url(f"sqlite:///{tmp_path / 'migrated.db'}"))
    engine = sa.create_engine(f"sqlite:///{tmp_path / 'models.db'}")
    metadata.create_all(engine, all_tables())
    engine.dispose()
    assert definitions(tmp_path / "migrated.db") == definitions(tmp_path / "models.db")


async def test_a_new_database_is_in_a_folder_that_other_users_cannot_open(tmp_path):
    await migrate(parse_url(f"sqlite:///{tmp_path}/data/new.db"))
    assert (tmp_path / "data").stat().st_mode & 0o777 == 0o700


async def test_a_database_from_a_newer_release_is_refused(app, database_url):
    newer = sa.text("UPDATE alembic_version SET version_num = '9999'")
    await app.database.write(lambda tx: tx.execute(newer))
    with pytest.raises(SetupError, match="newer release"):
        await open_app(database_url)


async def test_a_failed_migration_changes_nothing(app, tmp_path):
    await hold_a_round(app, ALICE)
    before, head = await dump(app), await version(app)
    scripts = add_migration(tmp_path, head, "op.drop_table('standings'); 1 / 0")
    with pytest.raises(SetupError):
        await migrate(app.database.url, scripts)
    assert (await dump(app), await version(app)) == (before, head)


async def test_sqlite_is_backed_up_first_and_a_rebuilt_table_keeps_its_children(tmp_path):
    app = await open_app(f"sqlite:///{tmp_path / 'bot.db'}")
    await hold_a_round(app, ALICE)
    before, head = await dump(app), await version(app)
    rebuild = (
        "with op.batch_alter_table('games', recreate='always') as games: "
        "games.add_column(sa.Column('extra', sa.Text))"
    )
    scripts = add_migration(tmp_path, head, rebuild)
    await migrate(app.database.url, scripts)
    assert (await dump(app), await version(app, scripts)) == (before, "next")
    await app.close()

    (backup,) = tmp_path.glob("bot.db.*.bak")
    restored = await open_app(f"sqlite:///{backup}")
    assert await dump(restored) == before
    await restored.close()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sqlite:///data/a.db", "sqlite+aiosqlite:///data/a.db"),
        ("sqlite+aiosqlite:///data/a.db", "sqlite+aiosqlite:///data/a.db"),
        ("postgres://u:p%25@h/d", "postgresql+asyncpg://u:p%25@h/d"),
        ("postgresql+psycopg2://u@h/d", "postgresql+asyncpg://u@h/d"),
    ],
)
def test_the_spellings_that_hosts_hand_out(typed, meant):
    assert parse_url(typed).render_as_string(hide_password=False) == meant


@pytest.mark.parametrize(
    "typed",
    [
        *["hunter2", "sqlite://", "sqlite:///:memory:", "sqlite://data/a.db"],
        *["mysql://u:hunter2@h/d", "postgres://u:hunter2@h:port/d", "postgres://u:p@hunter2@h/d"],
    ],
)
def test_a_bad_url_is_explained_without_its_password(typed):
    with pytest.raises(SetupError, match="DATABASE_URL") as caught:
        parse_url(typed)
    assert "hunter2" not in str(caught.value)
