"""A person at a Discord client. Each action is sent at once and returns an Interaction."""

from dataclasses import dataclass, field, replace

from tests.loopback import payloads
from tests.loopback.messages import BUTTON, TEXT_INPUT, Interaction, walk

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
SELECT, LABEL = 3, 18
STRING_OPTION, USER_OPTION = 3, 6


@dataclass(frozen=True)
class User:
    discord: object = field(repr=False)
    id: int
    name: str
    place: payloads.Place = payloads.SERVER
    nick: str | None = None

    def at(self, place):
        """The same person, typing somewhere else."""
        return replace(self, place=place)

    def slash(self, name, /, **options):
        """`/name`. An option's value is a string or a User."""
        return self._send(COMMAND, self._command(name, options), self.place)

    def autocomplete(self, name, /, **typed):
        """Type into one option. The answer is in `choices`."""
        data = self._command(name, typed)
        data["options"][-1]["focused"] = True
        return self._send(AUTOCOMPLETE, data, self.place)

    def press(self, message, label, *, attached=None):
        """Press a button of this version of the message.

        Discord attaches a message to each press: the pressed version, unless another is given.
        """
        assert label in message.buttons, f"No button {label!r} on {message}"
        data = {"component_type": BUTTON, "custom_id": message.buttons[label]}
        return self._send(COMPONENT, data, message.place, attached or message)

    def choose(self, message, label):
        """Pick the entry with this label from a menu."""
        for menu in walk(message.data["components"]):
            values = [each["value"] for each in menu.get("options", []) if each["label"] == label]
            if values:
                data = {"component_type": SELECT, "custom_id": menu["custom_id"], "values": values}
                return self._send(COMPONENT, data, message.place, message)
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
        return self._send(MODAL_SUBMIT, data, opener.place, opener.source)

    def _command(self, name, options):
        offered = [each for each in self.discord.offered(self.place) if each["name"] == name]
        assert offered, f"/{name} has not been synced here"
        data = {key: offered[0][key] for key in ("id", "name", "guild_id") if key in offered[0]}
        data |= {"type": 1, "options": [], "resolved": {"users": {}}}
        for option, value in options.items():
            kind = STRING_OPTION
            if isinstance(value, User):
                data["resolved"]["users"][str(value.id)] = payloads.user(value.id, value.name)
                kind, value = USER_OPTION, str(value.id)
            data["options"].append({"name": option, "type": kind, "value": value})
        return data

    def _send(self, kind, data, place, source=None):
        interaction = Interaction(place, source)
        payload = payloads.interaction(interaction.id, interaction.token, kind, data, self, place)
        if source:
            payload["message"] = source.data
        self.discord.interactions[interaction.token] = interaction
        self.discord.gateway.dispatch(place, "INTERACTION_CREATE", payload)
        return interaction
