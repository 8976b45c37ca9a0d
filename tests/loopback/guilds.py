"""A server, as its admins change it. The bot hears of each change that Discord would tell it.

    club = discord.guild()
    club.give(alice, club.add_role("Staff", manage_guild=True))
    club.edit_role(club.bot_role, manage_roles=True)
    room = club.add_channel("card-room")
    club.set_bot_permissions(room, send_messages=False)

A channel with `view_channel=False` is hidden from the bot.
Permissions go by discord.py's names. Every user is a member, until `remove_member`.
"""

from dataclasses import dataclass

from discord import PermissionOverwrite, Permissions

from tests.loopback import payloads
from tests.loopback.payloads import APPLICATION_ID, USUAL_PERMISSIONS
from tests.loopback.places import Place

BOT_POSITION = 100
ADMINISTRATOR, EVERYTHING = Permissions.administrator.flag, Permissions.all().value


@dataclass(eq=False)
class Role:
    id: int
    name: str
    position: int
    permissions: int = 0
    managed: bool = False


class Guild:
    def __init__(self, discord, place, name="Card Club", locale="en-US"):
        self.id = place.guild_id
        self.place = place  # its first channel
        self.name = name
        self.locale = locale
        self.owner_id = 1
        self.has_bot = place.has_bot
        self.everyone = Role(self.id, "@everyone", 0, USUAL_PERMISSIONS)
        self.bot_role = Role(discord.clock.snowflake(), "Twenty-One", BOT_POSITION, managed=True)
        self.roles = {role.id: role for role in (self.everyone, self.bot_role)}
        self.given = {APPLICATION_ID: {self.bot_role}}  # user id -> roles
        self.channels = {place.channel_id: place}
        self.channel_names = {}
        self.overwrites = {}  # channel id -> what it allows and denies the bot
        self.role_overwrites = {}  # channel id -> role id -> what it allows
        self._departed = set()
        self._discord = discord

    def add_role(self, name, *, position=None, managed=False, **permissions):
        """It ranks above the earlier ones, and below the bot's unless `position` is over 100."""
        role_id, allowed = self._discord.clock.snowflake(), Permissions(**permissions).value
        role = Role(role_id, name, position or len(self.roles), allowed, managed)
        self.roles[role.id] = role
        self._tell("GUILD_ROLE_CREATE", {"role": payloads.role(role)})
        return role

    def edit_role(self, role, *, position=None, **permissions):
        changed = Permissions(role.permissions)
        changed.update(**permissions)
        role.permissions, role.position = changed.value, position or role.position
        self._tell("GUILD_ROLE_UPDATE", {"role": payloads.role(role)})

    def delete_role(self, role):
        del self.roles[role.id]
        for roles in self.given.values():
            roles.discard(role)
        self._tell("GUILD_ROLE_DELETE", {"role_id": str(role.id)})

    def give(self, user, role):
        self.given.setdefault(user.id, set()).add(role)

    def take(self, user, role):
        self.given.get(user.id, set()).discard(role)

    def holders(self, role):
        """The ids of the members who have it."""
        return {user_id for user_id, roles in self.given.items() if role in roles}

    def has_member(self, user_id):
        return user_id in self._discord.users and user_id not in self._departed

    def remove_member(self, user):
        self._departed.add(user.id)
        self.given.pop(user.id, None)

    def remove_bot(self):
        self._tell("GUILD_DELETE", {"id": str(self.id)})
        self.has_bot = False

    def add_channel(self, name):
        place = Place(self.id, self._discord.clock.snowflake(), self.has_bot)
        self.channels[place.channel_id] = self._discord.places[place.channel_id] = place
        self.channel_names[place.channel_id] = name
        self._tell("CHANNEL_CREATE", payloads.gateway_channel(place, self))
        return place

    def set_bot_permissions(self, place, **permissions):
        """Replace the channel's overwrite for the bot. Name no permission to clear it."""
        allow, deny = PermissionOverwrite(**permissions).pair()
        self.overwrites[place.channel_id] = allow.value, deny.value
        self._tell("CHANNEL_UPDATE", payloads.gateway_channel(place, self))

    def allow_role(self, place, role, **permissions):
        """An overwrite for the bot to see. Members' own permissions ignore it."""
        allowed = self.role_overwrites.setdefault(place.channel_id, {})
        allowed[role.id] = Permissions(**permissions).value
        self._tell("CHANNEL_UPDATE", payloads.gateway_channel(place, self))

    def delete_channel(self, place):
        for message in self._discord.history(place):
            self._discord.delete(message)
        del self.channels[place.channel_id], self._discord.places[place.channel_id]
        self._tell("CHANNEL_DELETE", payloads.channel(place, self))

    def permissions(self, user_id, place=None):
        """A member's permissions in that channel, or else in the server as a whole."""
        allowed = self.everyone.permissions
        for role in self.given.get(user_id, ()):
            allowed |= role.permissions
        if user_id == self.owner_id or allowed & ADMINISTRATOR:
            return EVERYTHING
        if place and user_id == APPLICATION_ID:
            allow, deny = self.overwrites.get(place.thread_of or place.channel_id, (0, 0))
            return allowed & ~deny | allow
        return allowed

    def bot_can_view(self, place):
        return Permissions(self.permissions(APPLICATION_ID, place)).view_channel

    def _tell(self, event, data):
        if self.has_bot:
            self._discord.gateway.announce(self.id, event, data | {"guild_id": str(self.id)})
