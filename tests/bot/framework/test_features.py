from dataclasses import replace

import pytest

from bot.feature_list import FEATURES
from bot.features.history import HistoryCog
from bot.framework.features import Features
from bot.settings import Settings
from bot.simulated import SimulatedBot
from core import feature_list
from core.errors import SetupError
from core.modes import blackjack
from core.play.modes import Coached, Shared, Staked, Timed


async def test_a_cog_cannot_take_the_name_of_another_job(env):
    with pytest.raises(SetupError, match="two timers or jobs called 'grading'"):
        env.bot.scheduler.add_job("grading", list)


async def test_the_leaderboard_command_offers_every_leaderboard_in_order(env):
    command = env.bot.tree.get_command("leaderboard").to_dict(env.bot.tree)
    offered = [choice["value"] for choice in command["options"][0]["choices"]]
    assert offered == list(FEATURES.leaderboards)
    released = ["bankroll", "streak", "solitaire", "skill", "daily"]
    assert [name for name in offered if name in released] == released


class BorrowsAScorecard(blackjack.BlackjackMode):
    kind = "pontoon"


def without(field, feature):
    return Features(
        [replace(each, **{field: ()}) if each is feature else each for each in FEATURES.listed]
    )


@pytest.mark.parametrize(
    ("field", "problem"),
    [
        ("modes", "The mode '21' is in no `modes`"),
        ("reviews", "The coached mode '21' is in no `reviews`"),
        ("drills", "The topic '21' is in no `drills`"),
        ("leaderboards", "The leaderboard 'streak' is in no `leaderboards`"),
    ],
)
async def test_a_game_that_lacks_a_presenter_stops_the_start(new_bot, field, problem):
    bot = new_bot()
    bot.features = without(field, FEATURES.listed[0])
    with pytest.raises(SetupError, match=problem):
        await bot.setup_hook()


async def test_a_game_that_core_does_not_list_stops_the_start(database_url):
    listed = [each for each in feature_list.FEATURES if each is not blackjack.FEATURE]
    app = await feature_list.open_app(database_url, features=listed)
    with pytest.raises(SetupError, match="The mode 'blackjack' is in no feature of core"):
        await SimulatedBot(app, Settings()).setup_hook()
    await app.close()


async def test_a_button_that_no_cog_handles_stops_the_start(new_bot):
    bot = new_bot()
    bot.features = Features([each for each in FEATURES.listed if each.cog is not HistoryCog])
    with pytest.raises(SetupError, match=r"No cog handles the button 'history\.games'"):
        await bot.setup_hook()


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"export": None}, "The table bans holds players, so servers needs an `export`"),
        ({"forget": None}, "The table bans outlasts players: servers needs a `forget`"),
        ({"tables": ()}, "The table admin_actions is in no feature's `tables`"),
        ({"modes": [blackjack.MODE]}, "two modes called 'blackjack'"),
        ({"modes": [BorrowsAScorecard()]}, "two scorecards called 'blackjack'"),
        ({"jobs": {"daily.deadline": print}}, "two timers or jobs called 'daily.deadline'"),
    ],
)
async def test_an_incomplete_feature_of_core_stops_the_start(tmp_path, change, problem):
    listed = [replace(f, **change) if f.name == "servers" else f for f in feature_list.FEATURES]
    with pytest.raises(SetupError, match=problem):
        await feature_list.open_app(f"sqlite:///{tmp_path / 'new.db'}", features=listed)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("part", "needed"),
    [(Staked, "force_end"), (Timed, "pass_deadline"), (Shared, "release"), (Coached, "review")],
)
def test_a_mode_cannot_be_made_without_what_its_parts_need(part, needed):
    with pytest.raises(TypeError, match=needed):
        type("Unfinished", (part,), {})()
