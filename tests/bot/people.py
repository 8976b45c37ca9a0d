"""Someone using the bot through simcord. Every action must be answered, and returns the answer."""

from dataclasses import dataclass

from simcord import ResponseMessage


def _walk(components):
    for component in components:
        yield component
        yield from _walk(component.get("components", ()))


def _text(message):
    texts = [part["content"] for part in _walk(message.components) if "content" in part]
    return "\n".join(texts) or message.content


ResponseMessage.text = property(_text)  # simcord's `content` is empty under Components V2.


def parts(message):
    """Its buttons and menus."""
    return [part for part in _walk(message.components) if "custom_id" in part]


def colour(message):
    return message.components[0].get("accent_color")


def labels(message):
    return [part["label"] for part in parts(message) if "label" in part]


def _answer(result):
    assert result.acknowledged
    return result.followups[-1] if result.followups else result.response


@dataclass
class Person:
    user: object
    member: object
    channel: object

    @property
    def id(self):
        return self.user.id

    async def slash(self, name, /, **options):
        return _answer(await self.member.slash(self.channel, name, **options))

    async def press(self, message, label):
        return _answer(await self.member.click(message, label=label))

    async def type(self, message, label, text):
        """Press a button that opens a prompt, and fill it in."""
        prompt = await self.member.click(message, label=label)
        return _answer(await self.member.submit_modal(prompt, {"text": text}))

    async def choose(self, message, label):
        """Pick the menu option whose label starts with `label`."""
        (menu,) = [part for part in parts(message) if "options" in part]
        value = next(each["value"] for each in menu["options"] if each["label"].startswith(label))
        return _answer(await self.member.select(message, [value]))

    async def hold_a_round(self, wager="5"):
        return await self.press(await self.slash("21", wager=wager), "Hold")

    async def fill(self, message, slots=range(1, 17)):
        for slot in slots:
            message = await self.press(message, str(slot))
        return message
