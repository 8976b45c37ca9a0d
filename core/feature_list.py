"""Every feature of `core`, and opening the app that runs them.

A game declares its `FEATURE` in its own package. Those that all games rely on are declared here,
as each is spread over several floors.
"""

import time
from collections.abc import Callable, Sequence

from core.card_room import audit as card_room_audit
from core.card_room import personal_data as card_room_data
from core.card_room.schema import announcements, awards
from core.coaching import audit as coaching_audit
from core.coaching import grading, regrading
from core.coaching import personal_data as coaching_data
from core.coaching.leaderboards import SKILL
from core.coaching.schema import gradebooks, mistakes, regrades, ungradable
from core.economy import audit as wallet_audit
from core.economy import personal_data as season_data
from core.economy import seasons
from core.economy.leaderboards import BANKROLL
from core.economy.schema import season_ends, season_leaders
from core.house_rules import HouseRules
from core.modes import audit as game_audit
from core.modes import blackjack, daily, duel, solitaire, solo21, tables
from core.modes.features import Feature, registry_of
from core.players import audit as player_audit
from core.players import purging, tombstones
from core.rankings.rebuilding import build_new
from core.runtime.app import App
from core.servers import audit as server_audit
from core.servers import personal_data as server_data
from core.servers.schema import admin_actions, bans, servers
from core.servers.seasons import END, end_when_due
from core.shuffle import shuffle as fair_shuffle
from core.storage.database import Database
from core.storage.engine import TIMEOUT, parse_url
from core.storage.migrate import migrate
from core.storage.transactions import Shuffle

FEATURES = [
    Feature(
        "players",
        timers={purging.PURGE: purging.purge_some, tombstones.EXPIRY: tombstones.clear},
        audits=[game_audit.check, player_audit.check],
    ),
    Feature(
        "economy",
        tables=[season_ends, season_leaders],
        leaderboards=[BANKROLL],
        timers={seasons.RESET: seasons.finish_season},
        export=season_data.export,
        audits=[wallet_audit.check],
    ),
    Feature(
        "servers",
        tables=[servers, bans, admin_actions],
        timers={END: end_when_due},
        export=server_data.export,
        forget=server_data.forget,
        audits=[server_audit.check],
    ),
    Feature(
        "coaching",
        tables=[gradebooks, mistakes, regrades, ungradable],
        leaderboards=[SKILL],
        jobs={grading.JOB: grading.grade_all, regrading.JOB: regrading.regrade_all},
        on_game_end=grading.ask_for_grades,
        export=coaching_data.export,
        audits=[coaching_audit.check],
    ),
    Feature(
        "card room",  # Its timers need Discord, so its cog adds their handlers.
        tables=[announcements, awards],
        export=card_room_data.export,
        forget=card_room_data.forget,
        audits=[card_room_audit.check],
    ),
    solo21.FEATURE,
    blackjack.FEATURE,
    solitaire.FEATURE,
    daily.FEATURE,
    duel.FEATURE,
    tables.FEATURE,
]


async def open_app(
    url: str,
    rules: HouseRules = HouseRules(),  # noqa: B008 (frozen)
    *,
    clock: Callable[[], float] = time.time,
    shuffle: Shuffle = fair_shuffle,
    timeout: float = TIMEOUT,
    features: Sequence[Feature] = FEATURES,
) -> App:
    """Check the features, migrate the database and connect to it, or raise SetupError."""
    registry, parsed = registry_of(features), parse_url(url)
    await migrate(parsed)
    database = Database(
        parsed,
        rules,
        registry,
        clock=clock,
        shuffle=shuffle,
        timeout=timeout,
        time_limit=3 * timeout,
    )
    app = App(database)
    await build_new(app)
    return app
