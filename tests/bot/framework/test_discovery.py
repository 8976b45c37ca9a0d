import pytest

from bot.framework.leaderboards import leaderboard_presenters
from bot.framework.modes import presenter_for


def test_a_mode_is_found_by_its_kind_and_an_unknown_kind_is_an_error():
    assert presenter_for("daily").title() == "Daily deal"
    with pytest.raises(KeyError):
        presenter_for("poker")


async def test_the_leaderboard_command_offers_every_leaderboard_in_order(env):
    command = env.bot.tree.get_command("leaderboard").to_dict(env.bot.tree)
    offered = [choice["value"] for choice in command["options"][0]["choices"]]
    assert offered == list(leaderboard_presenters())
    released = ["bankroll", "streak", "solitaire", "skill", "daily"]
    assert [name for name in offered if name in released] == released
