"""The messages that exist, and how a request makes or changes one."""

from tests.loopback import errors, limits, payloads
from tests.loopback.messages import COMPONENTS_V2, EPHEMERAL, LOADING, Message

EDITABLE = {"content": "", "embeds": [], "components": []}


class MessageStore(dict):
    """The latest Message by id, oldest first."""

    def __init__(self, clock):
        self._clock = clock

    def find(self, message_id):
        if message_id not in self:
            raise errors.Refused(errors.UNKNOWN_MESSAGE)
        return self[message_id]

    def create(self, place, body, files):
        return self.edit(self._blank(place, body), body, files)

    def defer(self, place, body):
        """Show "thinking…". Whether the reply is private is settled here."""
        message = self._blank(place, body, LOADING)
        self[message.id] = message
        return message

    def edit(self, old, body, files):
        data = old.data | {key: body[key] or EDITABLE[key] for key in EDITABLE if key in body}
        # An edit can turn Components V2 on, but never off.
        data["flags"] = data["flags"] & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
        data["attachments"] = self._attachments(old, body, files)
        known = old.files | files
        kept = {each["filename"]: known[each["filename"]] for each in data["attachments"]}
        new = Message(data, old.place, kept, body.get("allowed_mentions"), old.id in self)
        limits.check(limits.in_message(new))
        self[new.id] = new
        return new

    def _blank(self, place, body, flags=0):
        flags |= EPHEMERAL if place.forces_private else (body.get("flags") or 0) & EPHEMERAL
        return Message(payloads.blank_message(self._clock, place, flags), place)

    def _attachments(self, old, body, files):
        """An edit that lists attachments drops those that it leaves out."""
        kept, listed = old.data["attachments"], body.get("attachments")
        by_id = {str(each["id"]): each for each in listed or []}
        if listed is not None:
            kept = [each for each in kept if each["id"] in by_id]
        added = []
        for index, (name, content) in enumerate(files.items()):
            alt_text = by_id.get(str(index), {}).get("description")
            added.append(payloads.attachment(self._clock.snowflake(), name, len(content), alt_text))
        return kept + added
