"""A large, seeded database, written straight to SQLite because playing it would take hours.

It is written in the first schema and then migrated, so it needs no change when the schema does.
Everyone has played one stored round, and the veteran has played many. Statistics are drawn at
random rather than counted from those rounds, so the file would not pass an audit.
"""

import random
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from core.coaching.grades import GRADES_KEPT, GRADES_NEEDED
from core.days import DAY
from core.feature_list import open_app
from core.modes.daily.leaderboards import DAILY, WEEKLY
from core.rankings.standings import ACTIVE_DAYS
from core.shuffle import shuffle
from core.storage import migrate
from core.storage.migrate import SCRIPTS
from tests.loopback import SERVER

SEED = 21
MILLION = 1_000_000
VETERAN_ROUNDS = 100_000
SERVER_SHARE = 20  # One player in this many is in SERVER. The rest are in small servers.
SMALL_SERVERS = 20_000


def user_id(number):
    return 10**17 + number * 10**11


def person(stage, number):
    return stage.discord.user(f"player{number}", id=user_id(number))


VETERAN, LAST_PLACED = user_id(0), user_id(SERVER_SHARE)

_PEOPLE = """CREATE TEMP TABLE people (
    user_id INTEGER PRIMARY KEY, name, guild, seen_day, rounds,
    bankroll, streak, solitaire, decisions, best, daily
)"""

# The veteran's rounds come first, and then one for each other player.
_ROUNDS = """CREATE TEMP TABLE rounds AS
    WITH RECURSIVE counted(number) AS (
        SELECT 1 UNION ALL SELECT number + 1 FROM counted WHERE number < :rounds
    )
    SELECT :veteran AS user_id, number FROM counted
    UNION ALL SELECT user_id, 1 FROM people WHERE user_id <> :veteran"""

_COPIES = (
    """INSERT INTO players (
        user_id, bankroll, in_play, peak, net, biggest_win, entries, games, wins, ties, losses,
        streak, best_streak, rebuys, solitaire_games, solitaire_total, last_round, last_solitaire,
        solitaire_best, solitaire_ranked, grades, phrase, last_seen, hidden, leaving, next_secret
    ) SELECT
        user_id, bankroll, 0, max(bankroll, 2000), bankroll - 2000, 150, 1 + 2 * rounds, rounds,
        rounds / 2, 0, rounds - rounds / 2, 0, coalesce(streak, 0), 0, solitaire IS NOT NULL,
        coalesce(solitaire, 0), 0, 0, solitaire, solitaire,
        substr(:ones, 1, best) || substr(:zeros, 1, decisions - best), '',
        printf('%d %d %Q %Q', seen_day, guild, name, name), 0, 0,
        CAST(printf('%032d', user_id) AS BLOB)
    FROM people""",
    """INSERT INTO games (id, kind, state, phrase, deck, moves, secret, started_at, ended_at)
    SELECT rowid, '21', 'finished', '', :deck, '0:hold', zeroblob(32), :now, :now FROM rounds""",
    """INSERT INTO seats (game_id, position, user_id, wager, seat_phrase, outcome, number, ungraded)
    SELECT rowid, 0, user_id, 100, '', 'tie', number, 0 FROM rounds""",
    """INSERT INTO ledger (user_id, number, kind, note, amount, bankroll, in_play, at, game_id)
    SELECT user_id, 2 * number + column1, column2, '', column3, 2000 - column4, column4, :now,
        iif(column2 = 'start', NULL, rounds.rowid)
    FROM rounds CROSS JOIN (
        VALUES (-1, 'start', 2000, 0), (0, 'wager', -100, 100), (1, 'tie', 100, 0)
    ) WHERE number = 1 OR column2 <> 'start'""",
    """INSERT INTO members (user_id, scope, name, seen_day)
    SELECT user_id, guild * column1, name, seen_day FROM people CROSS JOIN (VALUES (0), (1))""",
    # In the players' order and with the index in place, which leaves it as scattered as play does.
    """INSERT INTO standings (user_id, scope, board, value, seen_day)
    SELECT user_id, guild * scopes.column1, boards.column1,
        CASE boards.column1
            WHEN 'bankroll' THEN bankroll WHEN 'streak' THEN streak WHEN 'solitaire' THEN solitaire
            WHEN 'skill' THEN iif(decisions < :needed, NULL, best * 10000 / decisions) ELSE daily
        END AS value, seen_day
    FROM people CROSS JOIN (VALUES (0), (1)) AS scopes
    CROSS JOIN (VALUES ('bankroll'), (:daily), ('skill'), ('solitaire'), ('streak')) AS boards
    WHERE value IS NOT NULL""",
)


def _people(count, today, veteran_rounds):
    """Everyone has a bankroll; 80% have won, 40% played Solitaire, 25% are rated, 5% the daily."""
    rng = random.Random(SEED)

    def score():
        return max(2, min(70, round(rng.gauss(33, 9))))

    for number in range(count):
        user = user_id(number)
        small = 10**17 + int(rng.random() * SMALL_SERVERS)
        guild = small if number % SERVER_SHARE else SERVER.guild_id
        if user in (VETERAN, LAST_PLACED):
            # Both are last on every board, the dearest rank to count. One can still afford a round.
            rounds, cents = (veteran_rounds, 99) if user == VETERAN else (1, 0)
            yield user, f"player{number}", guild, today, rounds, cents, 1, 1, GRADES_KEPT, 0, 1
            continue
        is_rated = rng.random() < 0.25
        least, most = (GRADES_NEEDED, GRADES_KEPT) if is_rated else (1, GRADES_NEEDED - 1)
        decisions = rng.randint(least, most)
        yield (
            user,
            f"player{number}",
            guild,
            today - int(rng.random() * ACTIVE_DAYS),
            1,
            100 + int(rng.lognormvariate(7.6, 1.5)),
            1 + int(rng.expovariate(0.35)) if rng.random() < 0.8 else None,
            score() if rng.random() < 0.4 else None,
            decisions,
            round(decisions * rng.triangular(0.4, 1, 0.8)),
            score() if rng.random() < 0.05 else None,
        )


async def populated(folder, count):
    """The file with this many players, generated once a run."""
    file = folder / f"{count}-players.db"
    if not file.exists():
        _migrate(file, "0001")
        _fill(file, count)
        _migrate(file, "head")
        app = await open_app(f"sqlite:///{file}")  # Its start-up builds what a migration cannot.
        await app.close()
        with closing(sqlite3.connect(file)) as connection, connection:
            connection.execute("DELETE FROM regrades")  # Their made-up grades are to stay.
            connection.execute("DELETE FROM recounts")  # The home benchmark puts these back.
            _add_newer_leaderboards(connection)
    return file


async def copy_of(folder, count):
    """For a benchmark that would spoil the file for the others."""
    return Path(shutil.copy(await populated(folder, count), tempfile.mkdtemp(dir=folder)))


def _add_newer_leaderboards(connection):
    """The week's standings repeat the day's, and the ratings repeat the Solitaire scores."""
    today = int(time.time()) // DAY
    for new, like in ((WEEKLY.key(today), DAILY.key(today)), ("rating", "solitaire")):
        connection.execute(
            """INSERT INTO standings (user_id, scope, board, value, seen_day)
            SELECT user_id, scope, ?, value, seen_day FROM standings WHERE board = ?""",
            (new, like),
        )


def _connect(file):
    """Without the journal, which a throwaway file does not need."""
    connection = sqlite3.connect(file)
    for pragma in ("journal_mode=OFF", "cache_size=-400000", "temp_store=MEMORY"):
        connection.execute(f"PRAGMA {pragma}")
    return connection


def _migrate(file, revision):
    """Without the backup and the checks that the bot would make."""
    engine = sa.create_engine(f"sqlite:///{file}", creator=lambda: _connect(file))
    with engine.begin() as connection:
        migrate.upgrade(connection, SCRIPTS, revision)
    engine.dispose()


def _fill(file, count):
    now = int(time.time())
    values = {
        "now": now,
        "veteran": VETERAN,
        "rounds": min(VETERAN_ROUNDS, count),
        "deck": str(shuffle(bytes(32))),
        "daily": DAILY.key(now // DAY),
        "needed": GRADES_NEEDED,
        "ones": "1" * GRADES_KEPT,
        "zeros": "0" * GRADES_KEPT,
    }
    with closing(_connect(file)) as connection, connection:
        connection.execute(_PEOPLE)
        add = f"INSERT INTO people VALUES ({', '.join('?' * 11)})"
        connection.executemany(add, _people(count, now // DAY, values["rounds"]))
        for statement in (_ROUNDS, *_COPIES):
            connection.execute(statement, values)
