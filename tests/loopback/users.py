"""A person at a Discord client. Each action is sent at once and returns an Interaction."""

from dataclasses import dataclass, field, replace

from tests.loopback import payloads
from tests.loopback.interactions import Interaction
from tests.loopback.messages import BUTTON, TEXT_INPUT, walk
from tests.loopback.options import command_data
from tests.loopback.places import SERVER, Place

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
SELECT, LABEL = 3, 18


@dataclass(frozen=True)
class User:
    discord: object = field(repr=False)
    id: int
    name: str
    place: Place = SERVER
    nick: str | None = None
    locale: str = "en-US"
    is_bot: bool = False

    def at(self, place):
        """The same person, typing somewhere else."""
        return replace(self, place=place)

    def slash(self, name, /, **options):
        """`/name`, or `/name subcommand`. A value may also be a User, a Role or a Place."""
        return self._send(COMMAND, command_data(self, name, options), self.place)

    def autocomplete(self, name, /, **typed):
        """Type into the last option given. The answer is in `choices`."""
        data = command_data(self, name, typed, is_typing=True)
        return self._send(AUTOCOMPLETE, data, self.place)

    def press(self, message, label, *, attached=None):
        """Press a button of this version of the message.

        The press carries Discord's latest copy of the message, unless another is `attached`.
        """
        assert label in message.buttons, f"No button {label!r} on {message}"
        data = {"component_type": BUTTON, "custom_id": message.buttons[label]}
        return self._send(COMPONENT, data, message.place, attached or self._latest(message))

    def choose(self, message, label):
        """Pick the entry with this label from a menu."""
        for menu in message.components:
            values = [each["value"] for each in menu.get("options", []) if each["label"] == label]
            if values:
                data = {"component_type": SELECT, "custom_id": menu["custom_id"], "values": values}
                return self._send(COMPONENT, data, message.place, self._latest(message))
        raise AssertionError(f"No menu entry {label!r} on {message}")

    def submit(self, opener, text):
        """Type `text` into the modal that answered the interaction `opener`."""
        assert opener.modal, f"The answer was not a modal but {opener.message}"
        rows = []
        for row in opener.modal["components"]:
            for box in walk([row]):
                if box["type"] == TEXT_INPUT:
                    filled = {"type": TEXT_INPUT, "custom_id": box["custom_id"], "value": text}
                    inner = (
                        {"component": filled} if row["type"] == LABEL else {"components": [filled]}
                    )
                    rows.append({"type": row["type"], **inner})
        data = {"custom_id": opener.modal["custom_id"], "components": rows}
        return self._send(
            MODAL_SUBMIT, data, opener.place, opener.source and self._latest(opener.source)
        )

    def _latest(self, message):
        return self.discord.messages.get(message.id, message)

    def _send(self, kind, data, place, source=None):
        discord = self.discord
        rights = discord.bot_permissions(place)
        interaction = Interaction(discord.clock.snowflake(), place, rights, source)
        guild = discord.guilds.get(place.guild_id)
        interaction.payload = payloads.interaction(interaction, kind, data, self, guild)
        discord.places.setdefault(place.channel_id, place)
        discord.interactions[interaction.token] = interaction
        discord.gateway.dispatch(place.guild_id, "INTERACTION_CREATE", interaction.payload)
        return interaction
