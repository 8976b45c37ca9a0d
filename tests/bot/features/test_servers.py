"""/server within Discord's limits."""

from bot.features.servers import screens
from core.servers.admin import Overview
from core.servers.schema import Server

SUBCOMMANDS = {
    "show": [],
    "economy": ["mode", "start", "limit", "rounds", "season"],
    "reset": [],
    "adjust": ["user", "amount", "reason"],
    "ban": ["user"],
    "unban": ["user"],
    "channel": ["channel"],
    "prize": ["role"],
    "language": ["language"],
}
MANAGE_SERVER = 32


async def test_it_is_offered_to_managers_in_servers_that_have_the_bot(env):
    sent = env.bot.tree.get_command("server").to_dict(env.bot.tree)
    assert (sent["contexts"], sent["integration_types"]) == ([0], [0])
    assert sent["default_member_permissions"] == MANAGE_SERVER
    offered = {sub["name"]: [each["name"] for each in sub["options"]] for sub in sent["options"]}
    assert offered == SUBCOMMANDS
    for subcommand in sent["options"]:
        for part in (subcommand, *subcommand["options"]):
            assert len(part["description"]) <= 100
            assert not part["description"].endswith("…")


def test_the_oldest_actions_give_way_to_the_size_of_a_message():
    shown = Overview(Server(1, is_own=True, season="weekly"), 10**8, 2**31, 10**6, [])
    actions = [f"{number}" * 600 for number in range(8)]
    text = screens.overview(shown, ["x" * 1_000], actions).text
    assert (len(text) < 4_000, actions[0] in text, actions[-1] in text) == (True, True, False)
