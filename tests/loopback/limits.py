"""What Discord refuses in a message, a modal or a command. Each function yields the problems."""

from tests.loopback.errors import invalid
from tests.loopback.messages import BUTTON, TEXT_INPUT, walk

ROW, SELECT, LABEL = 1, 3, 18
V2_ONLY = {9, 10, 11, 12, 13, 14, 17}  # section, text, thumbnail, gallery, file, separator, frame
LONGEST = {  # characters, by the type of component
    BUTTON: {"label": 80},
    SELECT: {"placeholder": 150},
    TEXT_INPUT: {"placeholder": 100},
    LABEL: {"label": 45, "description": 100},
}


def in_message(message):
    data, parts = message.data, message.components
    if message.is_v2:
        if data["content"] or data["embeds"]:
            yield "Components V2 with content or embeds"
        if len(parts) > 40:
            yield f"{len(parts)} components"
        if (length := sum(len(part.get("content", "")) for part in parts)) > 4000:
            yield f"{length} characters in components"
    else:
        yield from _in_old_form(message, parts)
    if not (parts or data["content"] or data["embeds"] or message.files):
        yield "an empty message"
    yield from _in_components(parts)
    for part in parts:
        if part["type"] in V2_ONLY:
            yield from _missing_files(part, message.files)


def in_modal(modal):
    if len(modal["title"]) > 45:
        yield f"the title {modal['title']!r} is too long"
    yield from _in_components([modal | {"type": None}, *walk(modal["components"])])


def in_choices(choices):
    if len(choices) > 25 or any(not 0 < len(each["name"]) <= 100 for each in choices):
        yield "too many choices, or a name that does not fit"


def in_command(command):
    translated = command.get("description_localizations") or {}
    for description in (command.get("description", ""), *translated.values()):
        if len(description) > 100:
            yield f"the description {description!r} is too long"
    yield from in_choices(command.get("choices", []))
    for option in command.get("options", []):
        yield from in_command(option)


def _in_old_form(message, parts):
    data = message.data
    if any(part["type"] in V2_ONLY for part in parts):
        yield "Components V2 without their flag"
    if len(data["components"]) > 5:
        yield "more than 5 rows"
    if len(data["content"]) > 2000:
        yield "more than 2,000 characters of content"
    if any(len(embed.get("description", "")) > 4096 for embed in data["embeds"]):
        yield "more than 4,096 characters in a description"
    if data["embeds"] and len(message.text) - len(data["content"]) > 6000:
        yield "more than 6,000 characters in embeds"


def _in_components(parts):
    for key in ("custom_id", "id"):
        ids = [part[key] for part in parts if part.get(key)]
        if len(ids) != len(set(ids)):
            yield f"the same {key} twice"
    for part in parts:
        if len(part.get("custom_id", "")) > 100:
            yield f"the custom_id {part['custom_id']!r} is too long"
        yield from _too_long(part, LONGEST.get(part["type"], {}))
        for option in part.get("options", ()):
            yield from _too_long(option, {"label": 100, "value": 100, "description": 100})
        for picture in part.get("items", ()):
            yield from _too_long(picture, {"description": 1024})
        if part["type"] == ROW and not 1 <= len(part["components"]) <= 5:
            yield f"a row of {len(part['components'])}"
        if len(part.get("options", ())) > 25:
            yield "a menu of more than 25"
        if part.get("content") == "":
            yield "an empty text"


def _too_long(part, longest):
    for key, most in longest.items():
        if len(part.get(key) or "") > most:
            yield f"the {key} {part[key]!r} is too long"


def _missing_files(part, files):
    for item in (part, *part.get("items", ())):
        url = (item.get("media") or item.get("file") or {}).get("url", "")
        if url.startswith("attachment://") and url.removeprefix("attachment://") not in files:
            yield f"{url} is not attached"


def check(problems):
    if problem := next(problems, None):
        raise invalid(problem)
