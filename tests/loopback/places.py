"""The kinds of place where someone can use the bot."""

from dataclasses import dataclass

TEXT_CHANNEL, DIRECT, GROUP, THREAD = 0, 1, 3, 12


@dataclass(frozen=True)
class Place:
    """A channel. Without `has_bot`, the user has brought the app along as a user install."""

    guild_id: int | None
    channel_id: int
    has_bot: bool = True
    commands_only: bool = False  # The server added the commands, but not the bot as a member.
    is_group: bool = False
    thread_of: int | None = None  # It is a private thread there, without the bot.
    recipient: int | None = None  # It is a DM that the bot has opened with this user.
    forces_private: bool = False  # A server may do so to a user install's replies.

    @property
    def is_user_install(self):
        return not self.has_bot and not self.commands_only

    @property
    def type(self):
        if self.guild_id:
            return THREAD if self.thread_of else TEXT_CHANNEL
        return GROUP if self.is_group else DIRECT


def _server(number):
    return (200_000_000_000 + number) << 22


# With two shards, SERVER is on shard 0 and OTHER_SERVER on shard 1.
SERVER = Place(_server(0), 800_000_000_000_000_001)
OTHER_SERVER = Place(_server(1), 800_000_000_000_000_002)
USER_INSTALLED = Place(_server(2), 800_000_000_000_000_003, has_bot=False)
DM = Place(None, 800_000_000_000_000_004)
GROUP_DM = Place(None, 800_000_000_000_000_005, has_bot=False, is_group=True)
COMMANDS_ONLY = Place(_server(3), 800_000_000_000_000_006, has_bot=False, commands_only=True)
PRIVATE_THREAD = Place(SERVER.guild_id, 800_000_000_000_000_007, thread_of=SERVER.channel_id)
